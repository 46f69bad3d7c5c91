//! What is painted in an element beyond what Blitz knows: the program's pictures, 2D shaders, SVG
//! and scroll bars. It lies over the element's background, and under its children.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyrender::recording::{FillCommand, RenderCommand};
use anyrender::{Paint, PaintScene, RenderContext, Scene};
use blitz_dom::node::{ComputedStyles, ScrollbarColor, SpecialElementData};
use blitz_dom::{IntrinsicSizes, LocalName, Node, NodeId, Widget};
use style::color::{AbsoluteColor, ColorSpace};
use style::computed_values::object_fit::T as ObjectFit;
use vello_gpu::color::{Srgb, parse_color};
use vello_gpu::kurbo::{Affine, Rect, Shape, Size, Vec2};
use vello_gpu::peniko::{Color, Fill};

use super::Document;
use super::boxes::PaintedBox;
use super::scrolling::thumbs;
use super::svg::Svg;
use crate::asset::Error;
use crate::markup::files::{Files, resolve};
use crate::render::canvas::{Fit, Picture, Shading, overlap};
use crate::view::{Effect, Shader};

#[derive(Default)]
pub struct Decorations {
    elements: HashMap<NodeId, Decoration>,
    /// By path. `None` could not be loaded.
    svgs: HashMap<String, Option<Rc<Svg>>>,
    shaders: HashMap<String, Option<ElementShader>>,
}

#[derive(Clone)]
struct ElementShader {
    shader: Arc<Shader>,
    reads_the_clock: bool,
}

pub struct LiveElement {
    pub element: NodeId,
    pub place: Rect,
    pub picture: Option<String>,
    pub reads_the_clock: bool,
}

/// Blitz holds a copy, and takes the scene as it paints.
#[derive(Clone, Default)]
struct Decoration {
    scene: Rc<Cell<Scene>>,
    svg: Option<Rc<Svg>>,
}

impl Widget for Decoration {
    fn intrinsic_sizes(&self) -> IntrinsicSizes {
        let size = self.svg.as_ref().map(|svg| svg.size);
        IntrinsicSizes {
            width: size.map(|size| size.width as f32),
            height: size.map(|size| size.height as f32),
            ratio: size.map(|size| (size.width / size.height) as f32),
        }
    }

    fn paint(
        &mut self,
        _: &mut dyn RenderContext,
        _: &ComputedStyles,
        _: u32,
        _: u32,
        _: f64,
    ) -> Scene {
        self.scene.take()
    }
}

impl Decorations {
    pub fn forget(&mut self, element: NodeId) {
        self.elements.remove(&element);
    }

    fn shader(&mut self, files: &Files, reference: &str) -> Option<ElementShader> {
        let open = || {
            let path = resolve(&files.page, reference)
                .map_err(|cause| Error::new(files.page_file(), cause))?;
            let wgsl = files.text(&path, None)?;
            let file = files.locate(&path, None);
            let shader = Shader::new(&file.to_string_lossy(), &wgsl).map_err(|error| {
                let message = error.to_string();
                let cause = message.strip_prefix(&*file.to_string_lossy()).unwrap_or(&message);
                let numbered = cause.strip_prefix(':').filter(|rest| !rest.starts_with(' '));
                let cause = numbered.map(|rest| format!("line {rest}"));
                Error::new(&file, cause.unwrap_or(message))
            })?;
            Ok(ElementShader { shader, reads_the_clock: reads_the_clock(&wgsl) })
        };
        if !self.shaders.contains_key(reference) {
            let shader = open().map_err(|mistake| files.note(mistake)).ok();
            self.shaders.insert(reference.to_owned(), shader);
        }
        self.shaders[reference].clone()
    }
}

fn reads_the_clock(wgsl: &str) -> bool {
    let code = wgsl.lines().filter_map(|line| line.split("//").next());
    let goes_on = |letter: char| letter.is_alphanumeric() || letter == '_';
    code.flat_map(|line| line.split(".time").skip(1)).any(|rest| !rest.starts_with(goes_on))
}

pub(super) fn picture_name(node: &Node) -> Option<&str> {
    attribute(node, "data-picture")
}

fn attribute<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    let found = node.attrs()?.iter().find(|attribute| &*attribute.name.local == name)?;
    Some(found.value.as_str()).filter(|value| !value.is_empty())
}

impl Document {
    pub(super) fn show_svg(&mut self, element: NodeId, path: &str) {
        let open =
            || Svg::open(&self.files, path).map_err(|it| self.files.note(it)).ok().map(Rc::new);
        let svg = self.decorations.svgs.entry(path.to_owned()).or_insert_with(open).clone();
        self.attach(element, Decoration { svg, ..Decoration::default() });
    }

    fn attach(&mut self, element: NodeId, decoration: Decoration) {
        self.blitz.set_custom_widget(element, Box::new(decoration.clone()));
        self.decorations.elements.insert(element, decoration);
    }

    /// Compiles the shaders that elements name, shown or not, so that their mistakes are known.
    pub fn check_shaders(&mut self) {
        for element in self.query(None, "[data-shader]").unwrap_or_default() {
            let node = self.blitz.get_node(element);
            if let Some(reference) = node.and_then(|node| node.attr(LocalName::from("data-shader")))
            {
                _ = (!reference.is_empty())
                    .then(|| self.decorations.shader(&self.files, reference));
            }
        }
    }

    /// Those in sight that can change with no change to the page.
    pub fn live_elements(&mut self) -> Vec<LiveElement> {
        let live = |painted: &PaintedBox| {
            let node = self.blitz.get_node(painted.node)?;
            let picture = picture_name(node).map(String::from);
            let shader = attribute(node, "data-shader")
                .and_then(|reference| self.decorations.shader(&self.files, reference));
            let reads_the_clock = shader.is_some_and(|shader| shader.reads_the_clock);
            let place = painted.place().filter(|_| picture.is_some() || reads_the_clock)?;
            Some(LiveElement { element: painted.node, place, picture, reads_the_clock })
        };
        self.boxes.all.iter().filter(|painted| painted.live).filter_map(live).collect()
    }

    /// Fills in the scene of each element that can be seen in `region`.
    pub(super) fn decorate(&mut self, region: Rect) {
        let is_seen =
            |painted: &&PaintedBox| overlap(painted.bounds().intersect(painted.clip), region);
        let seen = self.boxes.all.iter().filter(is_seen);
        for element in seen.map(|painted| painted.node).collect::<Vec<_>>() {
            let scene = self.scene_of(element).unwrap_or_default();
            if scene.commands.is_empty() {
                continue;
            }
            if !self.decorations.elements.contains_key(&element) {
                self.attach(element, Decoration::default());
            }
            self.decorations.elements[&element].scene.set(scene);
        }
    }

    /// In pixels from the corner of the element's content.
    fn scene_of(&mut self, element: NodeId) -> Option<Scene> {
        let node = self.blitz.get_node(element).filter(|node| node.is_element())?;
        // A field, a table or a picture file already fills the place that a widget takes.
        let special = &node.element_data()?.special_data;
        if !matches!(special, SpecialElementData::None | SpecialElementData::CustomWidget(_)) {
            return None;
        }
        let style = node.primary_styles()?;
        let content = self.content_box(node);
        let scale = self.scale();
        let scroll = Vec2::new(node.scroll_offset().x, node.scroll_offset().y) * scale;
        let mut scene = Scene::new();

        let shader = attribute(node, "data-shader")
            .and_then(|reference| self.decorations.shader(&self.files, reference));
        let shading = shader.map(|shader| self.shading(element, shader.shader));
        let texture = picture_name(node).map(String::from);
        if (texture.is_some() || shading.is_some()) && !content.is_zero_area() {
            let fit = match style.clone_object_fit() {
                ObjectFit::Fill => Fit::Stretch,
                ObjectFit::Cover => Fit::Cover,
                _ => Fit::Contain,
            };
            scene.commands.push(fill(content.size(), scroll, Picture { texture, fit, shading }));
        }
        if let Some(svg) = self.decorations.elements.get(&element).and_then(|it| it.svg.as_ref()) {
            svg.draw(&mut scene, content.size(), srgb(style.clone_color()));
        }
        for thumb in thumbs(node) {
            let ink = srgb(style.clone_color());
            let [thumb_color, track_color] = match node.scrollbar_color() {
                ScrollbarColor::Colors { thumb, track } => [thumb, track].map(srgb),
                ScrollbarColor::Auto => [0.6, 0.15].map(|alpha| ink.multiply_alpha(alpha)),
            };
            let transform =
                Affine::scale(scale).then_translate(scroll - content.origin().to_vec2());
            scene.fill(Fill::NonZero, transform, track_color, None, &thumb.track);
            scene.fill(Fill::NonZero, transform, thumb_color, None, &thumb.rect);
        }
        Some(scene)
    }

    /// The parameter `glow_color` is the custom property `--glow-color`: numbers, or a colour.
    fn shading(&self, element: NodeId, shader: Arc<Shader>) -> Shading {
        let compiled = shader.compiled();
        let mut effect = Effect::new(shader.clone());
        for parameter in &compiled.parameters {
            let property = format!("--{}", parameter.name.replace('_', "-"));
            let value = self.blitz.resolved_style_value(element, &property);
            let numbers = match parse_color(value.trim()) {
                Ok(color) => color.to_alpha_color::<Srgb>().components.to_vec(),
                Err(_) => value.split_whitespace().map_while(|word| word.parse().ok()).collect(),
            };
            if let Some(numbers) = numbers.get(..parameter.default.len()) {
                _ = effect.set(&parameter.name, numbers);
            }
        }
        Shading { shader, values: effect.values.packed(&compiled) }
    }
}

fn fill(size: Size, offset: Vec2, picture: Picture) -> RenderCommand {
    RenderCommand::Fill(FillCommand {
        fill: Fill::NonZero,
        transform: Affine::translate(offset),
        brush: Paint::Custom(Arc::new(picture)),
        brush_transform: None,
        shape: size.to_rect().to_path(1.0),
    })
}

fn srgb(color: AbsoluteColor) -> Color {
    Color::new(*color.to_color_space(ColorSpace::Srgb).raw_components())
}

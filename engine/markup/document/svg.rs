//! SVG pictures, which stay sharp at any size and take the element's colour as `currentColor`.

use anyrender::recording::RenderCommand;
use anyrender::{Paint, PaintScene, Scene};
use vello_gpu::kurbo::{Affine, Size};
use vello_gpu::peniko::Color;

use crate::asset::Error;
use crate::markup::files::Files;

/// Stands for `currentColor`, so that a file is parsed once for all colours.
const STAND_IN: Color = Color::from_rgb8(1, 2, 3);

pub struct Svg {
    /// In CSS pixels.
    pub size: Size,
    shapes: Scene,
}

impl Svg {
    pub fn open(files: &Files, path: &str) -> Result<Self, Error> {
        let style_sheet = Some("svg { color: #010203 }".to_owned());
        let mut options = usvg::Options { style_sheet, ..Default::default() };
        // Otherwise `<image>` could name any file on the machine.
        options.image_href_resolver.resolve_string = Box::new(|_, _| None);
        let tree = usvg::Tree::from_str(&files.text(path, None)?, &options)
            .map_err(|error| Error::new(files.locate(path, None), error))?;
        let mut shapes = Scene::new();
        anyrender_svg::render_svg_tree(&mut shapes, &tree, Affine::IDENTITY);
        Ok(Self {
            size: Size::new(tree.size().width().into(), tree.size().height().into()),
            shapes,
        })
    }

    /// As large as fits in `room`, and in the middle of it.
    pub fn draw(&self, scene: &mut Scene, room: Size, color: Color) {
        let mut shapes = self.shapes.clone();
        for command in &mut shapes.commands {
            let brush = match command {
                RenderCommand::Fill(fill) => &mut fill.brush,
                RenderCommand::Stroke(stroke) => &mut stroke.brush,
                _ => continue,
            };
            if let Paint::Solid(own) = brush
                && own.with_alpha(1.0) == STAND_IN
            {
                *own = color.multiply_alpha(own.components[3]);
            }
        }
        let scale = (room.width / self.size.width).min(room.height / self.size.height);
        let margin = (room - self.size * scale).to_vec2() / 2.0;
        scene.append_scene(shapes, Affine::scale(scale).then_translate(margin));
    }
}

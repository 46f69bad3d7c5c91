//! The tree that Blitz styles and lays out. It mirrors the connected part of the script's DOM.

mod animation;
mod boxes;
mod changes;
mod damage;
mod decorations;
mod editing;
mod fonts;
mod looks;
mod pointing;
mod scrolling;
mod sliding;
mod survey;
mod svg;
mod tree;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyrender::recording::RenderCommand;
use anyrender::{PaintScene, Scene};
use blitz_dom::{BaseDocument, DocumentConfig, NodeId, UserAgentStylesheet};
use blitz_traits::shell::{ColorScheme, Viewport};
use style::selector_parser::RestyleDamage;
use style::stylesheets::Origin;
use vello_gpu::kurbo::{Affine, Rect, Vec2};
use web_time::Instant;

use self::boxes::Boxes;
pub use self::changes::Changes;
use self::decorations::Decorations;
use self::scrolling::Scrolling;
pub use self::scrolling::Thumb;
pub use self::survey::Text;
pub use self::tree::Place;
use super::files::{Files, url_of};
use super::resources::{Resources, Sheet};

/// Layout finds pictures to load, and loading one changes the layout.
const MOST_LAYOUTS: usize = 3;

pub struct Document {
    blitz: BaseDocument,
    files: Arc<Files>,
    resources: Arc<Resources>,
    /// Two elements that are never shown: one holds the style sheets, and one whatever the script
    /// wants to search before it is connected.
    sheet_holder: NodeId,
    pub scratch: NodeId,
    /// The program's, and then the page's.
    program_style: String,
    sheets: Vec<Sheet>,
    /// The bytes of text in each part of each node, and their sum.
    weights: HashMap<NodeId, HashMap<String, usize>>,
    weight: usize,
    decorations: Decorations,
    boxes: Boxes,
    scrolling: Scrolling,
    hovered: Vec<NodeId>,
    seconds: f64,
    stale: Stale,
    /// Nodes that have changed in ways that Stylo may not know of.
    touched: HashSet<NodeId>,
    /// How many files had been read at the last layout.
    reads: usize,
    changes: Changes,
    /// Spent on style and layout since it was last taken.
    pub layout_time: Duration,
}

/// The first step that has to be done again. The later ones follow.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stale {
    Sheets,
    Layout,
    /// Time has passed for animations, and nothing else has happened.
    Animations,
    Nothing,
}

impl Document {
    pub fn new(files: Arc<Files>) -> Self {
        static DEFAULTS: LazyLock<UserAgentStylesheet> =
            LazyLock::new(|| UserAgentStylesheet::parse(include_str!("defaults.css")));
        let resources = Arc::new(Resources::new(files.clone()));
        let mut blitz = BaseDocument::new(DocumentConfig {
            base_url: Some(url_of(&files.page).into()),
            net_provider: Some(resources.clone()),
            font_ctx: Some(fonts::built_in()),
            ua_stylesheets: vec![UserAgentStylesheet::default_sheet(), DEFAULTS.clone()],
            ..DocumentConfig::default()
        });
        let [sheet_holder, scratch] =
            ["style", "div"].map(|tag| blitz.mutate().create_element(tree::name(tag), Vec::new()));
        Self {
            blitz,
            files,
            resources,
            sheet_holder,
            scratch,
            program_style: String::new(),
            sheets: Vec::new(),
            weights: HashMap::new(),
            weight: 0,
            decorations: Decorations::default(),
            boxes: Boxes::default(),
            scrolling: Scrolling::default(),
            hovered: Vec::new(),
            seconds: 0.0,
            stale: Stale::Sheets,
            touched: HashSet::new(),
            reads: 0,
            changes: Changes::default(),
            layout_time: Duration::ZERO,
        }
    }

    fn spoil(&mut self, step: Stale) {
        if step < self.stale {
            self.stale = step;
        }
    }

    /// Its box is laid out and painted again.
    fn touch(&mut self, node: NodeId) {
        self.touched.insert(node);
        self.spoil(Stale::Layout);
    }

    /// Pixels to a CSS pixel.
    pub fn scale(&self) -> f64 {
        self.blitz.viewport().scale_f64()
    }

    /// True if that is a change.
    pub fn resize(&mut self, [width, height]: [u32; 2], scale: f32) -> bool {
        let viewport = Viewport::new(width, height, scale, ColorScheme::Dark);
        let changes = *self.blitz.viewport() != viewport;
        if changes {
            self.blitz.set_viewport(viewport);
            // Blitz would keep each transform as it was at the old scale.
            for painted in &self.boxes.all {
                if let Some(node) = self.blitz.get_node_mut(painted.node) {
                    node.insert_damage(RestyleDamage::RECALCULATE_OVERFLOW);
                }
            }
            self.spoil(Stale::Layout);
            self.changes.anywhere = true;
        }
        changes
    }

    pub fn set_time(&mut self, seconds: f64) {
        let passed = seconds - std::mem::replace(&mut self.seconds, seconds);
        if passed > 0.0 && self.blitz.is_animating() {
            self.spoil(Stale::Animations);
        }
        self.glide(passed);
    }

    pub fn set_program_style(&mut self, css: &str) {
        if self.program_style != css {
            css.clone_into(&mut self.program_style);
            self.read_sheets_again();
        }
    }

    pub fn set_sheets(&mut self, sheets: Vec<Sheet>) {
        self.sheets = sheets;
        self.read_sheets_again();
    }

    pub fn read_sheets_again(&mut self) {
        self.spoil(Stale::Sheets);
        self.changes.anywhere = true;
    }

    /// The sheet that is named as the page is applies even if nothing links it.
    fn load_sheets(&mut self) {
        let mut sheets = vec![Sheet::Inline(self.program_style.clone())];
        sheets.extend_from_slice(&self.sheets);
        let page = &self.files.page;
        let own = format!("{}.css", page.rsplit_once('.').map_or(page.as_str(), |(stem, _)| stem));
        let exists = !self.files.holders(&own).is_empty();
        sheets.extend(Some(Sheet::File(own)).filter(|own| exists && !sheets.contains(own)));
        let sheet = self.blitz.make_stylesheet(self.resources.combine(&sheets), Origin::Author);
        self.blitz.add_stylesheet_for_node(sheet, self.sheet_holder);
    }

    /// Does whatever has to be done before anything can be measured.
    pub fn lay_out(&mut self) {
        if self.stale == Stale::Nothing {
            return;
        }
        let started = Instant::now();
        if self.stale == Stale::Sheets {
            self.load_sheets();
        }
        if self.stale != Stale::Animations || self.animate_in_place().is_none() {
            self.resolve();
        }
        self.stale = Stale::Nothing;
        self.layout_time += started.elapsed();
    }

    fn resolve(&mut self) {
        self.spoil(Stale::Layout);
        let mut damaged = if self.changes.anywhere { Vec::new() } else { self.restyle() };
        damaged.extend(self.touched.drain());
        for _ in 0..MOST_LAYOUTS {
            let reads = self.files.reads();
            self.blitz.resolve(self.seconds);
            if self.files.reads() == reads {
                break;
            }
        }
        self.keep_scrolling_in_range();
        let before = std::mem::replace(&mut self.boxes, Boxes::measure(&self.blitz));
        self.keep_thin_borders();
        // A font or a picture that has been read may show anywhere.
        let reads = self.files.reads();
        self.changes.anywhere |= std::mem::replace(&mut self.reads, reads) != reads;
        self.changes.anywhere |= before.filtered;
        if !self.changes.anywhere {
            self.note_changes(&before, &damaged);
        }
    }

    /// Stylo narrows a border to whole pixels, and Taffy may then round it to no CSS pixel at all.
    fn keep_thin_borders(&mut self) {
        for painted in &self.boxes.all {
            if let Some(node) = self.blitz.get_node_mut(painted.node) {
                let widen = |width: f32| if width > 0.0 { width.round().max(1.0) } else { 0.0 };
                node.final_layout_mut().border = node.unrounded_layout().border.map(widen);
            }
        }
    }

    pub fn take_changes(&mut self) -> Changes {
        self.lay_out();
        std::mem::take(&mut self.changes)
    }

    /// A filter's pixels depend on their neighbours, so a page with one is painted whole.
    pub fn has_a_filter(&self) -> bool {
        self.boxes.filtered
    }

    /// What to paint in `region`, and perhaps more.
    pub fn list(&mut self, region: Rect) -> Vec<RenderCommand> {
        let (width, height) = self.blitz.viewport().window_size;
        let screen = Rect::new(0.0, 0.0, width.into(), height.into());
        let region = self.boxes.reaching(region).intersect(screen);
        self.decorate(region);
        // Blitz leaves out what is off its screen, so the page is moved under a smaller one.
        let scale = self.scale();
        let shift = (region.origin().to_vec2() / scale).floor();
        let size = (Vec2::new(region.x1, region.y1) - shift * scale).ceil();
        let mut shifted = Scene::new();
        self.move_root(-shift);
        blitz_paint::paint_scene(
            &mut shifted,
            &mut self.blitz,
            scale,
            size.x as u32,
            size.y as u32,
            0,
            0,
        );
        self.move_root(shift);
        if shift == Vec2::ZERO {
            return shifted.commands;
        }
        let mut list = Scene::new();
        list.append_scene(shifted, Affine::translate(shift * scale));
        list.commands
    }

    fn move_root(&mut self, by: Vec2) {
        let root = self.blitz.try_root_element().map(|root| root.id);
        if let Some(root) = root.and_then(|root| self.blitz.get_node_mut(root)) {
            let corner = &mut root.final_layout_mut().location;
            corner.x += by.x as f32;
            corner.y += by.y as f32;
        }
    }

    pub fn computed_style(&mut self, node: NodeId, property: &str) -> String {
        self.lay_out();
        self.blitz.resolved_style_value(node, property)
    }

    /// The element, and those around it, match `:hover`; and `:active` too while `pressed`.
    pub fn hover(&mut self, element: Option<NodeId>, pressed: bool) {
        let chain = self.ancestry(element);
        let left = std::mem::replace(&mut self.hovered, chain.clone());
        for &id in left.iter().chain(&chain) {
            let Some(node) = self.blitz.get_node(id) else { continue };
            let hovered = chain.contains(&id);
            let active = hovered && pressed;
            if node.is_hovered() == hovered && node.is_active() == active {
                continue;
            }
            self.blitz.snapshot_node_state_only(id);
            let Some(node) = self.blitz.get_node_mut(id) else { continue };
            if hovered {
                node.hover()
            } else {
                node.unhover()
            }
            if active {
                node.active()
            } else {
                node.unactive()
            }
            self.spoil(Stale::Layout);
        }
    }

    /// The element and those around it, outward.
    fn ancestry(&self, element: Option<NodeId>) -> Vec<NodeId> {
        let node = |id: Option<NodeId>| self.blitz.get_node(id?);
        let chain = std::iter::successors(node(element), |inner| node(inner.parent));
        chain.filter(|node| node.is_element()).map(|node| node.id).collect()
    }
}

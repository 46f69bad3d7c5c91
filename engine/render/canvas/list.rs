//! A list of things to paint, and which of them touch a region.

use anyrender::Paint;
use anyrender::recording::{GlyphRunCommand, RenderCommand};
use vello_gpu::kurbo::{Affine, BezPath, Point, Rect};

use super::Picture;

/// From back to front.
#[derive(Default)]
pub(crate) struct List {
    commands: Vec<RenderCommand>,
    /// The pixels that each command can touch. A layer's end has those of its start.
    bounds: Vec<Rect>,
}

impl List {
    pub fn new(commands: Vec<RenderCommand>, whole: Rect) -> Self {
        Self { bounds: bounds_of(&commands, whole), commands }
    }

    /// Those that touch it, with their indices.
    pub(super) fn within(&self, region: Rect) -> impl Iterator<Item = (usize, &RenderCommand)> {
        let all = self.commands.iter().enumerate();
        all.filter(move |(index, _)| overlap(self.bounds[*index], region))
    }
}

pub(crate) fn overlap(first: Rect, second: Rect) -> bool {
    !first.intersect(second).is_zero_area()
}

pub(super) fn picture_of(command: &RenderCommand) -> Option<&Picture> {
    match command {
        RenderCommand::Fill(fill) => match &fill.brush {
            Paint::Custom(custom) => custom.downcast_ref(),
            _ => None,
        },
        _ => None,
    }
}

fn bounds_of(commands: &[RenderCommand], whole: Rect) -> Vec<Rect> {
    /// An open layer: its pixels, and whether a filter spreads what is drawn over all of them.
    #[derive(Clone, Copy)]
    struct Layer {
        bounds: Rect,
        filtered: bool,
    }
    let root = Layer { bounds: whole, filtered: false };
    let mut layers = Vec::new();
    let bounds = |command: &RenderCommand| {
        let around = layers.last().copied().unwrap_or(root);
        let own = || extent(command).inflate(1.0, 1.0).expand().intersect(around.bounds);
        let bounds = if around.filtered { around.bounds } else { own() };
        match command {
            RenderCommand::PushLayer(layer) => {
                layers.push(Layer { bounds, filtered: around.filtered || layer.filter.is_some() })
            }
            RenderCommand::PushClipLayer(_) => layers.push(Layer { bounds, ..around }),
            RenderCommand::PopLayer => return layers.pop().unwrap_or(root).bounds,
            _ => {}
        }
        bounds
    };
    commands.iter().map(bounds).collect()
}

fn extent(command: &RenderCommand) -> Rect {
    let around = |transform: Affine, path: &BezPath, margin: f64| {
        transform.transform_rect_bbox(path.control_box().inflate(margin, margin))
    };
    match command {
        RenderCommand::PushLayer(layer) => around(layer.transform, &layer.clip, 0.0),
        RenderCommand::PushClipLayer(layer) => around(layer.transform, &layer.clip, 0.0),
        RenderCommand::PopLayer => Rect::ZERO,
        RenderCommand::Fill(fill) => around(fill.transform, &fill.shape, 0.0),
        RenderCommand::Stroke(stroke) => {
            let reach = stroke.style.width * stroke.style.miter_limit.max(2.0) / 2.0;
            around(stroke.transform, &stroke.shape, reach)
        }
        RenderCommand::GlyphRun(run) => run.transform.transform_rect_bbox(run_extent(run)),
        RenderCommand::BoxShadow(shadow) => {
            let reach = 2.5 * shadow.std_dev;
            shadow.transform.transform_rect_bbox(shadow.rect.abs().inflate(reach, reach))
        }
    }
}

/// Generous, since measuring each outline would cost more than it saves.
fn run_extent(run: &GlyphRunCommand) -> Rect {
    let size = f64::from(run.font_size);
    let origins = run.glyphs.iter().map(|glyph| Point::new(glyph.x.into(), glyph.y.into()));
    let line = origins.map(|at| Rect::from_points(at, at)).reduce(|all, at| all.union(at));
    line.unwrap_or_default() + vello_gpu::kurbo::Insets::new(size, 1.5 * size, 2.0 * size, size)
}

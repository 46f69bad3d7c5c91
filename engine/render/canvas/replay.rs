//! Hands a canvas's commands to Vello.

use anyrender::Paint;
use anyrender::filters::{Filter, FilterEffect};
use anyrender::recording::{
    ClipCommand, FillCommand, GlyphRunCommand, LayerCommand, RenderCommand,
};
use vello_gpu::filter_effects::{self, EdgeMode, FilterPrimitive};
use vello_gpu::kurbo::{Affine, BezPath, PathEl, Point, Rect};
use vello_gpu::peniko::{Fill, Gradient, Style};
use vello_gpu::{Resources, Scene};

use super::Part;
use super::pictures::Brush;

/// A wider blur would need a layer larger than any texture.
const WIDEST_BLUR: f32 = 200.0;

/// Whatever touches the part's region, cut to it. `brush` is asked by a command's index.
pub(super) fn part<'a>(
    scene: &mut Scene,
    glyphs: &mut Resources,
    part: &Part,
    brush: impl Fn(usize) -> Option<&'a Brush>,
) {
    scene.reset_transform();
    scene.push_clip_rect(&part.region);
    // For each open clip, whether a layer goes with it.
    let mut open = Vec::new();
    let commands: Vec<_> = part.list.within(part.region).collect();
    let mut rest = &commands[..];
    while let [(index, command), later @ ..] = rest {
        if let Some((fill, clip)) = cut_out(rest) {
            if set_paint(scene, &fill.brush, fill.brush_transform) {
                scene.set_transform(clip.transform);
                scene.set_fill_rule(clip.fill);
                scene.fill_path(&clip.clip);
            }
            rest = &rest[3..];
            continue;
        }
        rest = later;
        match command {
            RenderCommand::PushLayer(layer) => {
                push_layer(scene, layer);
                open.push(true);
            }
            RenderCommand::PushClipLayer(layer) => {
                push_clip(scene, layer.fill, layer.transform, &layer.clip);
                open.push(false);
            }
            RenderCommand::PopLayer => {
                let Some(is_layer) = open.pop() else { continue };
                if is_layer {
                    scene.pop_layer();
                }
                scene.pop_clip();
            }
            RenderCommand::Fill(fill) => match brush(*index) {
                Some(brush) => {
                    scene.set_paint(brush.image.clone());
                    scene.set_paint_transform(brush.transform);
                    fill_shape(scene, fill, brush.area);
                }
                None if set_paint(scene, &fill.brush, fill.brush_transform) => {
                    fill_shape(scene, fill, None)
                }
                None => {}
            },
            RenderCommand::Stroke(stroke) => {
                if set_paint(scene, &stroke.brush, stroke.brush_transform) {
                    scene.set_transform(stroke.transform);
                    scene.set_stroke(stroke.style.clone());
                    scene.stroke_path(&stroke.shape);
                }
            }
            RenderCommand::GlyphRun(run) => draw_text(scene, glyphs, run),
            RenderCommand::BoxShadow(shadow) => {
                set_paint(scene, &Paint::Solid(shadow.brush), None);
                scene.set_transform(shadow.transform);
                let radius = shadow.radius as f32;
                scene.fill_blurred_rounded_rect(&shadow.rect, radius, shadow.std_dev as f32, false);
            }
        }
    }
    scene.pop_clip();
}

/// A plain box with a `clip-path` is that path, filled, which costs half as much.
fn cut_out<'a>(
    commands: &[(usize, &'a RenderCommand)],
) -> Option<(&'a FillCommand, &'a ClipCommand)> {
    use RenderCommand::{Fill, PopLayer, PushClipLayer};
    let [(_, PushClipLayer(clip)), (_, Fill(fill)), (_, PopLayer), ..] = commands else {
        return None;
    };
    let is_plain = matches!(fill.brush, Paint::Solid(_)) && fill.transform == clip.transform;
    let covers = as_rectangle(&fill.shape)?.contains_rect(clip.clip.control_box());
    (is_plain && covers && as_rectangle(&clip.clip).is_none()).then_some((fill, clip))
}

/// False if there is nothing to paint with.
fn set_paint(scene: &mut Scene, paint: &Paint, transform: Option<Affine>) -> bool {
    match paint {
        Paint::Solid(color) if color.components[3] > 0.0 => scene.set_paint(*color),
        Paint::Gradient(gradient) => scene.set_paint(in_order(gradient.clone())),
        _ => return false,
    }
    scene.set_paint_transform(transform.unwrap_or_default());
    true
}

/// CSS moves a stop up to the one before it, as in `red 40%, blue 0`, and Blitz does not.
fn in_order(mut gradient: Gradient) -> Gradient {
    let mut least = 0.0;
    for stop in gradient.stops.iter_mut() {
        least = stop.offset.max(least).min(1.0);
        stop.offset = least;
    }
    gradient
}

fn fill_shape(scene: &mut Scene, fill: &FillCommand, area: Option<Rect>) {
    scene.set_transform(fill.transform);
    scene.set_fill_rule(fill.fill);
    match area.or_else(|| as_rectangle(&fill.shape)) {
        Some(rect) => scene.fill_rect(&rect),
        None => scene.fill_path(&fill.shape),
    }
}

fn push_clip(scene: &mut Scene, rule: Fill, transform: Affine, clip: &BezPath) {
    scene.set_transform(transform);
    scene.set_fill_rule(rule);
    match as_rectangle(clip) {
        Some(rect) => scene.push_clip_rect(&rect),
        None => scene.push_clip_path(clip),
    }
}

fn push_layer(scene: &mut Scene, layer: &LayerCommand) {
    push_clip(scene, layer.fill, layer.transform, &layer.clip);
    let filter = layer.filter.as_deref().and_then(blur_or_shadow);
    scene.push_layer(None, Some(layer.blend), Some(layer.alpha), None, filter);
}

/// Vello has these two filters, one to a layer.
fn blur_or_shadow(filter: &Filter) -> Option<filter_effects::Filter> {
    let edge_mode = EdgeMode::None;
    let primitive = filter.nodes().iter().find_map(|node| match &node.effect {
        FilterEffect::GaussianBlur(blur) => {
            let std_deviation = blur.std_deviation.min(WIDEST_BLUR);
            Some(FilterPrimitive::GaussianBlur { std_deviation, edge_mode })
        }
        FilterEffect::DropShadow(shadow) => Some(FilterPrimitive::DropShadow {
            dx: shadow.dx,
            dy: shadow.dy,
            std_deviation: shadow.std_deviation.min(WIDEST_BLUR),
            color: shadow.color,
            edge_mode,
        }),
        _ => None,
    })?;
    Some(filter_effects::Filter::from_primitive(primitive))
}

fn draw_text(scene: &mut Scene, cache: &mut Resources, run: &GlyphRunCommand) {
    if !set_paint(scene, &run.brush, None) {
        return;
    }
    scene.set_transform(run.transform);
    match &run.style {
        Style::Fill(rule) => scene.set_fill_rule(*rule),
        Style::Stroke(stroke) => scene.set_stroke(stroke.clone()),
    }
    let builder = scene
        .glyph_run(cache, &run.font_data)
        .font_size(run.font_size)
        .hint(run.hint)
        .normalized_coords(&run.normalized_coords)
        .glyph_transform(run.glyph_transform.unwrap_or_default())
        .atlas_cache(true);
    let glyphs = run.glyphs.iter().map(|it| glifo::Glyph { id: it.id, x: it.x, y: it.y });
    // A glyph that a broken font cannot give is left out.
    _ = match run.style {
        Style::Fill(_) => builder.fill_glyphs(glyphs),
        Style::Stroke(_) => builder.stroke_glyphs(glyphs),
    };
}

/// Every box comes as a path, and Vello draws a rectangle at a fraction of a path's cost.
fn as_rectangle(path: &BezPath) -> Option<Rect> {
    let mut corners = [Point::ZERO; 5];
    let mut count = 0;
    for (index, element) in path.elements().iter().enumerate() {
        let point = match *element {
            PathEl::MoveTo(point) if index == 0 => point,
            PathEl::LineTo(point) if index == 0 || point != corners[count - 1] => point,
            PathEl::LineTo(_) | PathEl::ClosePath if index > 0 => continue,
            _ => return None,
        };
        *corners.get_mut(count)? = point;
        count += 1;
    }
    let [a, b, c, d, last] = corners;
    let is_upright = (a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x)
        || (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y);
    (is_upright && (count == 4 || count == 5 && last == a)).then(|| Rect::from_points(a, c))
}

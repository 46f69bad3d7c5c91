//! The table of pass timings that F3 shows.

use egui::{Align2, vec2};
use ferrite::render::Profile;

use super::Canvas;
use super::canvas::Type;
use super::widgets::{Column, span};

const WIDTH: f32 = 380.0;

/// `about` names the adapter and the picture's size.
pub fn profiler(canvas: &mut Canvas, profile: Option<&Profile>, about: &str, frame_seconds: f32) {
    let colors = canvas.colors;
    let milliseconds = |value: Option<f32>| value.map_or("unavailable".to_owned(), |value| format!("{value:.2}"));
    let mut column = Column::new(canvas, WIDTH, colors.accent);
    column.rubric("Frame");
    column.paragraph(about, Type::Small, colors.muted);
    column.pair("Between frames, ms", &milliseconds(Some(frame_seconds * 1e3)), colors.text);
    column.pair("Renderer on the CPU, ms", &milliseconds(profile.map(|profile| profile.cpu_ms)), colors.text);
    column.pair("GPU, ms", &milliseconds(profile.and_then(|profile| profile.gpu_ms)), colors.text);
    column.y += 6.0;

    let heads = ["Pass", "GPU ms", "Draws", "Triangles"].map(String::from);
    let passes = profile.iter().flat_map(|profile| &profile.passes).map(|pass| {
        let cells =
            [pass.name.to_string(), milliseconds(pass.gpu_ms), pass.draws.to_string(), pass.triangles.to_string()];
        (cells, Type::Small, colors.text)
    });
    for (cells, style, color) in [(heads, Type::Caption, colors.muted)].into_iter().chain(passes) {
        let row = column.take(17.0);
        column.canvas.clipped(row.left_center(), 0.38 * row.width(), &cells[0], style, color);
        for (cell, edge) in cells[1..].iter().zip([0.58, 0.75, 1.0]) {
            column.canvas.text(span(row, 0.0, edge).right_center(), Align2::RIGHT_CENTER, cell, style, color);
        }
    }
    let safe = canvas.bounds.shrink(canvas.theme.spacing.margin.0);
    column.show(canvas, safe.right_top() + vec2(-WIDTH, 64.0), safe.height() - 64.0);
}

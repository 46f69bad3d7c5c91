//! What the window shows until the game is ready. A page's own loading screen looks the same.

use egui::{Align2, Rect, vec2};
use ferrite::Color;

use super::Canvas;
use super::canvas::Font;

const BAR: egui::Vec2 = vec2(420.0, 4.0);

/// `done` is from 0 to 1.
pub fn loading_screen(canvas: &mut Canvas, activity: &str, done: f32) {
    let colors = canvas.colors;
    let middle = canvas.bounds.center();
    canvas.fill(canvas.bounds, colors.glass.with_alpha(1.0));
    let above = middle - vec2(0.0, 24.0);
    canvas.text(above, Align2::CENTER_BOTTOM, "CircuitMind", Font::Title, colors.text);
    let bar = Rect::from_center_size(middle, BAR);
    canvas.fill(bar, Color::WHITE.with_alpha(0.12));
    canvas.fill(bar.with_max_x(bar.left() + BAR.x * done), colors.accent);
    canvas.text(middle + vec2(0.0, 20.0), Align2::CENTER_TOP, activity, Font::Body, colors.muted);
}

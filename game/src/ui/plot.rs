//! A gun's chance to hit by range, standing and jumping.

use circuitmind_sim::HitChance;
use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::canvas::Font;
use super::widgets::Column;

/// `worn` is the gun that this one would replace, drawn faintly behind; it may be empty.
pub fn hit_chances(column: &mut Column, chances: &[HitChance], worn: &[HitChance]) {
    let Some(farthest) = chances.last().map(|chance| chance.range) else { return };
    column.subheading("Chance to hit");
    let area = column.take(84.0);
    let legend = column.take(16.0);
    let colors = column.canvas.colors;
    let canvas = &mut column.canvas;
    let axes = Rect::from_min_max(area.min + vec2(34.0, 6.0), area.max - vec2(4.0, 20.0));

    for (share, label) in [(0.0, "0"), (0.5, ""), (1.0, "100%")] {
        let y = axes.bottom() - share * axes.height();
        canvas.line([pos2(axes.left(), y), pos2(axes.right(), y)], 1.0, colors.edge);
        let at = pos2(axes.left() - 4.0, y);
        canvas.text(at, Align2::RIGHT_CENTER, label, Font::Small, colors.muted);
    }
    for metres in (5..farthest as u32).step_by(if farthest > 32.0 { 10 } else { 5 }) {
        let at = pos2(axes.left() + axes.width() * metres as f32 / farthest, axes.bottom() + 2.0);
        canvas.text(at, Align2::CENTER_TOP, &format!("{metres} m"), Font::Small, colors.muted);
    }

    let curve = |chances: &[HitChance], share: fn(&HitChance) -> f32| -> Vec<Pos2> {
        let shown = chances.iter().filter(|chance| chance.range <= farthest);
        shown
            .map(|chance| axes.lerp_inside([chance.range / farthest, 1.0 - share(chance)]))
            .collect()
    };
    let standing = curve(chances, |chance| chance.standing);
    for pair in standing.windows(2) {
        let under =
            [pair[0], pair[1], pos2(pair[1].x, axes.bottom()), pos2(pair[0].x, axes.bottom())];
        canvas.gradient(&under, |point| {
            colors.accent.with_alpha(0.25 * (axes.bottom() - point.y) / axes.height())
        });
    }
    let jumping = curve(chances, |chance| chance.jumping);
    let worn = curve(worn, |chance| chance.standing);
    let mut key = legend.left_center();
    let mut plot = |name: &str, points: Vec<Pos2>, color, dashed: bool| {
        if points.len() < 2 {
            return;
        }
        for line in [points, vec![key, key + vec2(14.0, 0.0)]] {
            if dashed { canvas.dashes(&line, 1.6, color) } else { canvas.line(line, 2.0, color) }
        }
        let at = key + vec2(18.0, 0.0);
        key.x = canvas.text(at, Align2::LEFT_CENTER, name, Font::Small, colors.muted).right() + 9.0;
    };
    plot("Standing", standing, colors.accent, false);
    plot("Jumping", jumping, colors.text, true);
    plot("Worn", worn, colors.muted.with_alpha(0.55), false);
}

//! The parts that screens are made of: glass, cells, bars, buttons and key prompts.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use ferrite::Color;

use super::canvas::{Canvas, Font};
use crate::controls::Binding;

/// Bars and buttons lean by this much of their height, as the display type does.
const LEAN: f32 = 0.2;

pub fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

/// Two opposite corners are cut, like a chip's index mark.
pub fn chamfered(rect: Rect, cut: f32) -> [Pos2; 6] {
    let Rect { min, max } = rect;
    let cut = cut.min(rect.size().min_elem() / 2.0);
    [
        pos2(min.x + cut, min.y),
        pos2(max.x, min.y),
        pos2(max.x, max.y - cut),
        pos2(max.x - cut, max.y),
        pos2(min.x, max.y),
        pos2(min.x, min.y + cut),
    ]
}

pub fn leaning(rect: Rect) -> [Pos2; 4] {
    let lean = vec2(rect.height() * LEAN / 2.0, 0.0);
    [
        rect.left_top() + lean,
        rect.right_top() + lean,
        rect.right_bottom() - lean,
        rect.left_bottom() - lean,
    ]
}

/// The part of a bar between two fractions of its length.
pub fn span(bar: Rect, from: f32, to: f32) -> Rect {
    let x = |fraction: f32| bar.left() + bar.width() * fraction.clamp(0.0, 1.0);
    Rect::from_x_y_ranges(x(from)..=x(to), bar.y_range())
}

impl Canvas<'_> {
    /// Dark glass, with `tint` catching its top edge.
    pub fn panel(&mut self, rect: Rect, tint: Color) {
        let corners = chamfered(rect, self.theme.spacing.chamfer.0);
        self.polygon(corners, self.colors.glass);
        let sheen = rect.top() + rect.height().min(90.0);
        let lit = corners.map(|corner| pos2(corner.x, corner.y.min(sheen)));
        self.gradient(&lit, |corner| {
            tint.with_alpha(0.1 * (sheen - corner.y) / (sheen - rect.top()))
        });
        self.outline(corners, 1.0, self.colors.edge);
        let points =
            [corners[5], corners[0], corners[0] + vec2(rect.width().min(160.0) * 0.35, 0.0)];
        self.line(points, 2.0, tint);
    }

    /// A small piece of glass behind a label.
    pub fn plate(&mut self, rect: Rect) {
        self.polygon(chamfered(rect, 5.0), self.colors.glass);
    }

    pub fn focus_ring(&mut self, rect: Rect) {
        let color = self.colors.accent.with_alpha(0.1 + 0.2 * self.pulse(0.8));
        self.outline(chamfered(rect.expand(4.0), 9.5), 4.0, color);
        self.outline(chamfered(rect.expand(1.0), 7.5), 2.0, self.colors.accent);
    }

    pub fn bar(&mut self, bar: Rect, from: f32, to: f32, color: Color) {
        let part = span(bar, from, to);
        if part.width() > 0.5 {
            self.polygon(leaning(part), color);
        }
    }

    /// Diagonal stripes, `pitch` apart, that have crawled by `phase` of a pitch.
    pub fn hatch(&mut self, area: Rect, pitch: f32, phase: f32, color: Color) {
        let height = area.height();
        for stripe in 0..=((area.width() + height) / pitch) as usize {
            let foot = area.left() - height + (stripe as f32 + phase.fract()) * pitch;
            let from = (area.left() - foot).max(0.0);
            let to = (area.right() - foot).min(height);
            if from < to {
                let points = [from, to].map(|along| pos2(foot + along, area.bottom() - along));
                self.line(points, pitch / 4.0, color);
            }
        }
    }

    pub fn button(&mut self, rect: Rect, label: &str, chosen: bool) {
        let lit = self.animate(label, f32::from(chosen), self.theme.motion.seconds.0 / 2.0);
        self.polygon(leaning(rect), self.colors.glass);
        self.outline(leaning(rect), 1.0, self.colors.edge);
        self.bar(rect, 0.0, lit, self.colors.accent);
        let color = if lit > 0.5 { self.colors.on_accent } else { self.colors.text };
        let at = rect.left_center() + vec2(22.0 + 6.0 * lit, 0.0);
        self.text(at, Align2::LEFT_CENTER, &label.to_uppercase(), Font::Heading, color);
    }

    /// The cap of the key for `binding`, from the middle of its left edge. Gives its width.
    pub fn key(&mut self, at: Pos2, binding: Binding) -> f32 {
        let Some(label) = self.bindings.label(binding, self.device) else { return 0.0 };
        let size = vec2((self.measure(&label, Font::Caption).x + 9.0).max(18.0), 18.0);
        let cap = Align2::LEFT_CENTER.anchor_size(at, size);
        self.polygon(chamfered(cap, 4.0), self.colors.text);
        let at = cap.center();
        self.text(at, Align2::CENTER_CENTER, &label, Font::Caption, self.colors.on_accent);
        size.x
    }

    /// A row of keys, each with what it does, on a plate of glass.
    pub fn hints(&mut self, at: Pos2, anchor: Align2, hints: &[(Binding, &str)]) -> Rect {
        let mut row = self.layer();
        let mut x = 8.0;
        for &(binding, text) in hints {
            if self.bindings.label(binding, self.device).is_none() {
                continue;
            }
            x += row.key(pos2(x, 15.0), binding) + 3.0;
            if !text.is_empty() {
                let start = pos2(x + 3.0, 15.0);
                let words =
                    row.text(start, Align2::LEFT_CENTER, text, Font::Small, self.colors.text);
                x = words.right() + 14.0;
            }
        }
        let plate = anchor.anchor_size(at, vec2(x - 4.0, 30.0));
        self.plate(plate);
        self.paste(row, plate.min.to_vec2(), 1.0);
        plate
    }

    /// A section's name, with a rule from it to the right edge.
    pub fn subheading(&mut self, at: Pos2, width: f32, text: &str) {
        let name = self.text(at, Align2::LEFT_CENTER, text, Font::Caption, self.colors.muted);
        if name.width() + 12.0 < width {
            let points = [pos2(name.right() + 8.0, at.y), pos2(at.x + width, at.y)];
            self.line(points, 1.0, self.colors.edge);
        }
    }
}

/// A panel that is written from the top down, and is as tall as what it holds.
pub struct Column<'a> {
    pub canvas: Canvas<'a>,
    pub left: f32,
    /// Between the paddings.
    pub width: f32,
    pub y: f32,
    tint: Color,
}

impl<'a> Column<'a> {
    pub fn new(parent: &Canvas<'a>, width: f32, tint: Color) -> Self {
        let padding = parent.theme.spacing.padding.0;
        Self {
            canvas: parent.layer(),
            left: padding,
            width: (width - 2.0 * padding).max(40.0),
            y: padding,
            tint,
        }
    }

    /// The next `height` of the column.
    pub fn take(&mut self, height: f32) -> Rect {
        self.y += height;
        rect(self.left, self.y - height, self.width, height)
    }

    pub fn paragraph(&mut self, text: &str, font: Font, color: Color) {
        let at = pos2(self.left, self.y);
        self.y = self.canvas.paragraph(at, self.width, text, font, color).bottom() + 2.0;
    }

    pub fn subheading(&mut self, text: &str) {
        let row = self.take(if self.y > self.left { 28.0 } else { 18.0 });
        self.canvas.subheading(row.left_bottom() - vec2(0.0, 11.0), self.width, text);
    }

    /// A label at the left and its value at the right. Gives the value's place.
    pub fn pair(&mut self, label: &str, value: &str, color: Color) -> Rect {
        let row = self.take(self.canvas.theme.sizes.body.0 + 4.5);
        let value =
            self.canvas.text(row.right_center(), Align2::RIGHT_CENTER, value, Font::Strong, color);
        let room = row.width() - value.width() - 18.0;
        self.canvas.clipped(row.left_center(), room, label, Font::Small, self.canvas.colors.muted);
        value
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width + 2.0 * self.left, self.y + self.left)
    }

    /// Draws the panel from `corner`, smaller if it would be taller than `most`.
    pub fn show(self, parent: &mut Canvas<'a>, corner: Pos2, most: f32) {
        let mut whole = parent.layer();
        let size = self.size();
        whole.panel(Rect::from_min_size(Pos2::ZERO, size), self.tint);
        whole.paste(self.canvas, Vec2::ZERO, 1.0);
        parent.paste_scaled(whole, corner.to_vec2(), (most / size.y).min(1.0), 1.0);
    }
}

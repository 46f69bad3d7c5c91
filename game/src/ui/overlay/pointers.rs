//! Arrows at the screen's edge toward what is out of sight. Neighbours share one.

use std::mem::discriminant;

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use ferrite::Color;

use crate::glyph::Glyph;
use crate::ui::canvas::Font;
use crate::ui::{Canvas, Labels, Rank};

/// Arrows that would be within this many points of each other become one.
const NEIGHBOURLY: f32 = 130.0;
const MOST_GLYPHS: usize = 4;
const GLYPH_PITCH: f32 = 21.0;

struct Pointer {
    at: Pos2,
    way: Vec2,
    color: Color,
    count: usize,
    /// One of each kind. Enemies have none.
    glyphs: Vec<(Glyph, Color)>,
}

pub struct Pointers {
    screen: Rect,
    pointers: Vec<Pointer>,
}

impl Pointers {
    pub fn new(screen: Rect) -> Self {
        Self { screen, pointers: Vec::new() }
    }

    /// False if `target` is in sight, and needs none. An enemy has no `glyph`.
    pub fn point_at(&mut self, target: Pos2, glyph: Option<Glyph>, color: Color) -> bool {
        if self.screen.contains(target) {
            return false;
        }
        let room = (self.screen.size() - vec2(52.0, 220.0)).max(Vec2::ZERO);
        let at = Rect::from_center_size(self.screen.center(), room).clamp(target);
        let neighbour = self.pointers.iter_mut().find(|other| {
            other.glyphs.is_empty() == glyph.is_none() && other.at.distance(at) < NEIGHBOURLY
        });
        let badge = glyph.map(|glyph| (glyph, color));
        if let Some(shared) = neighbour {
            shared.count += 1;
            let kind = |&(glyph, color): &(Glyph, Color)| (discriminant(&glyph), color);
            let unseen = badge.filter(|new| shared.glyphs.iter().all(|old| kind(old) != kind(new)));
            shared.glyphs.extend(unseen);
            shared.glyphs.truncate(MOST_GLYPHS);
        } else {
            let way = (target - at).normalized();
            self.pointers.push(Pointer { at, way, color, count: 1, glyphs: Vec::from_iter(badge) });
        }
        true
    }

    pub fn draw<'a>(self, canvas: &Canvas<'a>, labels: &mut Labels<'a>) {
        for (index, pointer) in self.pointers.iter().enumerate() {
            let mut layer = canvas.layer();
            pointer.draw(&mut layer);
            let rank = if pointer.glyphs.is_empty() { Rank::Warning } else { Rank::Name };
            labels.add(rank, ("pointer", index), layer);
        }
    }
}

impl Pointer {
    fn draw(&self, canvas: &mut Canvas) {
        let Self { at, way, color, count, ref glyphs } = *self;
        let (base, side) = (at + way * 9.0, way.rot90() * 8.0);
        let arrow = [at + way * 20.0, base + side, base - side];
        canvas.outline(arrow, 3.0, canvas.colors.glass);
        canvas.polygon(arrow, color);
        if !glyphs.is_empty() {
            let size = vec2(GLYPH_PITCH * glyphs.len() as f32 + 6.0, 26.0);
            let plate = Rect::from_center_size(at + way * (Vec2::splat(6.0) - size / 2.0), size);
            canvas.plate(plate);
            for (index, &(glyph, color)) in glyphs.iter().enumerate() {
                let along = 3.0 + GLYPH_PITCH * (index as f32 + 0.5);
                canvas.glyph(glyph, plate.left_center() + vec2(along, 0.0), 15.0, color);
            }
        } else if count > 1 {
            let centre = at - way * 4.0;
            canvas.disc(centre, 11.0, canvas.colors.glass);
            canvas.text(centre, Align2::CENTER_CENTER, &count.to_string(), Font::Strong, color);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn neighbours_share_an_arrow_but_enemies_and_places_do_not() {
        let mut edge = Pointers::new(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        assert!(!edge.point_at(pos2(600.0, 300.0), None, Color::WHITE));
        for x in [500.0, 520.0, 560.0, 1000.0] {
            assert!(edge.point_at(pos2(x, -50.0), None, Color::WHITE));
        }
        for glyph in [Glyph::Nut, Glyph::Diamond, Glyph::Diamond] {
            edge.point_at(pos2(510.0, -90.0), Some(glyph), Color::WHITE);
        }
        let shown: Vec<_> = edge.pointers.iter().map(|it| (it.count, it.glyphs.len())).collect();
        assert_eq!(shown, [(3, 0), (1, 0), (3, 2)]);
    }
}

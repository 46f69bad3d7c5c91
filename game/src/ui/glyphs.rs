//! How each glyph is drawn.

use std::f32::consts::TAU;

use egui::{Pos2, Vec2, vec2};
use ferrite::Color;

use super::Canvas;
use crate::glyph::Glyph;

/// Convex pieces on a grid from -10 to 10, with y down.
type Pieces = &'static [&'static [[i8; 2]]];

#[rustfmt::skip]
fn pieces(glyph: Glyph) -> Pieces {
    match glyph {
        Glyph::Diamond => &[&[[0, -10], [8, 0], [0, 10], [-8, 0]]],
        Glyph::Up => &[&[[0, -8], [9, 7], [-9, 7]]],
        Glyph::Down => &[&[[0, 8], [-9, -7], [9, -7]]],
        Glyph::Left => &[&[[-7, 0], [6, -9], [6, 9]]],
        Glyph::Right => &[&[[7, 0], [-6, 9], [-6, -9]]],
        Glyph::Blade => &[
            &[[10, -10], [9, -4], [-1, 5], [-5, 1], [4, -9]],
            &[[-7, -1], [1, 7], [-1, 9], [-9, 1]],
            &[[-5, 3], [-3, 5], [-8, 10], [-10, 8]],
        ],
        Glyph::Tick => &[
            &[[-7, -2], [0, 5], [-3, 8], [-10, 1]],
            &[[7, -8], [10, -5], [-3, 8], [-6, 5]],
        ],
        Glyph::Credit => &[&[[0, -5], [4, 0], [0, 5], [-4, 0]]],
        Glyph::Cross => &[
            &[[-3, -9], [3, -9], [3, 9], [-3, 9]],
            &[[-9, -3], [9, -3], [9, 3], [-9, 3]],
        ],
        Glyph::Flame => &[
            &[[2, -10], [7, 1], [7, 6], [3, 10], [-3, 10], [-4, 0]],
            &[[-6, -4], [1, 4], [-3, 10], [-7, 6]],
        ],
        Glyph::Bolt => &[&[[4, -10], [1, 2], [-7, 2]], &[[-4, 10], [-1, -2], [7, -2]]],
        Glyph::Drip => &[&[[0, -10], [6, 2], [6, 6], [2, 10], [-2, 10], [-6, 6], [-6, 2]]],
        Glyph::Gun => &[
            &[[-9, -6], [10, -6], [10, -1], [-9, 1]],
            &[[-7, 0], [-1, 0], [-4, 8], [-10, 8]],
        ],
        Glyph::Shield => &[
            &[[0, -10], [8, -7], [8, 2], [5, 7], [0, 10], [-5, 7], [-8, 2], [-8, -7]],
        ],
        Glyph::Crown => &[
            &[[-10, -6], [2, 7], [-8, 7]],
            &[[0, -9], [6, 7], [-6, 7]],
            &[[10, -6], [8, 7], [-2, 7]],
        ],
        Glyph::Chip => &[&[[-4, -6], [6, -6], [6, 6], [-6, 6], [-6, -4]]],
        Glyph::Skull => &[
            &[[-5, -9], [5, -9], [9, -5], [9, 2], [5, 5], [-5, 5], [-9, 2], [-9, -5]],
            &[[-5, 4], [5, 4], [4, 10], [-4, 10]],
        ],
        Glyph::Lock => &[&[[-8, -1], [8, -1], [8, 10], [-8, 10]]],
        Glyph::Flag => &[
            &[[-8, -10], [-5, -10], [-5, 10], [-8, 10]],
            &[[-5, -10], [10, -4], [-5, 2]],
        ],
        Glyph::Crack => &[
            &[[-9, -7], [0, -10], [-4, -1], [-9, 2]],
            &[[-9, 2], [-4, -1], [0, 3], [-2, 10], [-6, 7]],
            &[[4, -9], [9, -7], [9, 2], [4, 3], [0, -2]],
            &[[4, 3], [9, 2], [6, 7], [1, 10]],
        ],
        Glyph::Ring | Glyph::Star | Glyph::Nut | Glyph::Flake | Glyph::Sight => &[],
    }
}

impl Canvas<'_> {
    pub fn glyph(&mut self, glyph: impl Into<Glyph>, centre: Pos2, side: f32, color: Color) {
        let glyph = glyph.into();
        let unit = side / 20.0;
        let grid = |x: f32, y: f32| centre + vec2(x, y) * unit;
        let polar =
            |turns: f32, radius: f32| centre + Vec2::angled((turns - 0.25) * TAU) * radius * unit;
        let turns = |count: u8| (0..count).map(move |index| f32::from(index) / f32::from(count));
        for piece in pieces(glyph) {
            let corners: Vec<_> = piece.iter().map(|&[x, y]| grid(x.into(), y.into())).collect();
            self.polygon(corners, color);
        }
        match glyph {
            Glyph::Credit => self.circle(centre, 8.0 * unit, 2.4 * unit, color),
            Glyph::Ring => self.circle(centre, 6.0 * unit, 3.0 * unit, color),
            Glyph::Lock => self.circle(grid(0.0, -3.0), 4.0 * unit, 2.6 * unit, color),
            Glyph::Nut => {
                let corners: Vec<_> = turns(6).map(|turn| polar(turn, 7.0)).collect();
                self.outline(corners, 4.5 * unit, color);
            }
            Glyph::Star => {
                for turn in turns(5) {
                    let ray = [polar(turn, 11.0), polar(turn + 0.3, 4.4), polar(turn - 0.3, 4.4)];
                    self.polygon(ray, color);
                }
            }
            Glyph::Flake => {
                for turn in turns(6) {
                    self.line([centre, polar(turn, 10.0)], 2.5 * unit, color);
                }
            }
            Glyph::Sight => {
                self.circle(centre, 6.5 * unit, 2.0 * unit, color);
                for turn in turns(4) {
                    self.line([polar(turn, 3.0), polar(turn, 10.0)], 2.0 * unit, color);
                }
            }
            Glyph::Chip => {
                for pin in [-3.0, 3.0] {
                    self.line([grid(pin, -10.0), grid(pin, 10.0)], 2.0 * unit, color);
                    self.line([grid(-10.0, pin), grid(10.0, pin)], 2.0 * unit, color);
                }
            }
            Glyph::Skull => {
                for eye in [-4.0, 4.0] {
                    self.disc(grid(eye, -1.0), 2.6 * unit, self.colors.glass);
                }
            }
            _ => {}
        }
    }
}

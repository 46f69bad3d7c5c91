//! One glowing atlas: the rooms behind windows, the shelves behind shop fronts, and signs.

use glam::{Vec2, vec2};

use super::materials::{BLUE, CORAL, IVORY, NAVY, TEAL, YELLOW};
use crate::lettering::strokes;
use crate::modelling::{Shape, card};
use crate::painting::{Canvas, Ink, srgb};
use crate::random::Random;

const SIDE: f32 = 16.0;
pub const ROOMS: usize = 16;
/// Each shop's name, the colour of its letters, and of the board behind them.
pub const SHOPS: [(&str, u32, u32); 8] = [
    ("CHIPS", 0xffd860, 0x901c30),
    ("OIL BAR", 0xff70b0, 0x201838),
    ("REPAIR", 0xffffff, 0x087870),
    ("VOLTS", 0x50f0ff, 0x14285c),
    ("SOLDER", 0xffb040, 0x242430),
    ("BYTES", 0xffffff, 0xd04828),
    ("SPARES", 0x70ffc0, 0x103840),
    ("FUSES", 0xfff0b0, 0x58288c),
];

/// A rectangle of the atlas.
#[derive(Clone, Copy)]
pub struct Cell {
    centre: Vec2,
    size: Vec2,
}

impl Cell {
    fn in_grid(corner: Vec2, size: Vec2, columns: usize, index: usize) -> Self {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Self { centre: corner + (place + 0.5) * size, size }
    }

    pub fn room(index: usize) -> Self {
        Self::in_grid(Vec2::ZERO, vec2(2.0, 2.0), 8, index % ROOMS)
    }

    pub fn shelves(index: usize) -> Self {
        Self::in_grid(vec2(0.0, 4.0), vec2(8.0, 3.0), 2, index % 4)
    }

    pub fn sign(index: usize) -> Self {
        Self::in_grid(vec2(0.0, 10.0), vec2(6.0, 1.5), 2, index)
    }

    pub fn poster(index: usize) -> Self {
        Self::in_grid(vec2(12.0, 10.0), vec2(4.0, 3.0), 1, index % 2)
    }

    /// Shows the cell on a shape of this size about the origin, which faces +Z.
    pub fn on(self, shape: Shape, width: f32, height: f32) -> Shape {
        // The margin keeps neighbours from bleeding in.
        let scale = (self.size - 0.12) / vec2(width, -height);
        shape.mapped(|point| (self.centre + point.truncate() * scale) / SIDE)
    }

    pub fn card(self, width: f32, height: f32) -> Shape {
        self.on(card(width, height), width, height)
    }
}

fn lit(color: u32, glow: f32) -> Ink {
    Ink { color: srgb(color) * 0.4, emission: srgb(color) * glow, ..Ink::new(0, 0.12, 0.0) }
}

pub fn atlas() -> Canvas {
    let mut canvas = Canvas::from_fn(1024, SIDE, |_| lit(NAVY, 0.0));
    (0..ROOMS).for_each(|index| room(&mut canvas, index));
    (0..4).for_each(|index| shelves(&mut canvas, index));
    for (index, (name, letters, board)) in SHOPS.into_iter().enumerate() {
        let Cell { centre, size } = Cell::sign(index);
        canvas.rectangle(centre, size, 0.0, lit(board, 0.6));
        canvas.frame(centre, size - 0.3, 0.04, lit(letters, 0.8));
        write(&mut canvas, name, centre, 0.72, lit(letters, 1.0));
    }
    poster(&mut canvas, 0, "REBOOT", CORAL);
    poster(&mut canvas, 1, "BE SMART", BLUE);
    canvas
}

fn write(canvas: &mut Canvas, text: &str, centre: Vec2, height: f32, ink: Ink) {
    for stroke in strokes(text, height) {
        let path: Vec<Vec2> = stroke.iter().map(|point| centre + vec2(point.x, -point.y)).collect();
        canvas.stroke(&path, height * 0.18, ink);
    }
}

fn glow_from_above(canvas: &mut Canvas, Cell { centre, size }: Cell, color: u32, glow: f32) {
    for band in 0..32 {
        let down = (band as f32 + 0.5) / 32.0;
        let middle = centre + vec2(0.0, (down - 0.5) * size.y);
        let ink = lit(color, glow * (1.0 - down * 0.4));
        canvas.rectangle(middle, vec2(size.x, size.y / 20.0), 0.0, ink);
    }
}

fn robot(canvas: &mut Canvas, head: Vec2, size: f32, ink: Ink) {
    let at = |x: f32, y: f32| head + vec2(x, y) * size;
    canvas.rectangle(head, vec2(1.0, 0.75) * size, 0.28 * size, ink);
    canvas.rectangle(at(0.0, 0.85), vec2(0.8, 0.8) * size, 0.2 * size, ink);
    canvas.stroke(&[head, at(0.15, -0.65)], 0.06 * size, ink);
    canvas.disc(at(0.15, -0.65), 0.09 * size, ink);
    canvas.rectangle(head, vec2(0.76, 0.42) * size, 0.18 * size, lit(NAVY, 0.3));
    for side in [-0.18, 0.18] {
        canvas.disc(at(side, 0.0), 0.1 * size, lit(0x50f0ff, 1.0));
    }
}

fn room(canvas: &mut Canvas, index: usize) {
    let cell = Cell::room(index);
    let at = |x: f32, y: f32| cell.centre + vec2(x, y);
    let lights =
        [(0xffc070, 0.95), (0x3c6c98, 0.5), (0xffa858, 0.8), (0x305880, 0.45), (0x78d8e0, 0.65)];
    let (color, glow) = lights[index % lights.len()];
    glow_from_above(canvas, cell, color, glow);
    let shade = lit(color, glow * 0.5);
    match index % 4 {
        0 => robot(canvas, at(0.35, 0.25), 0.55, shade),
        1 => {
            for slat in 0..6 {
                canvas.rectangle(at(0.0, slat as f32 * 0.17 - 0.9), vec2(1.96, 0.1), 0.0, shade);
            }
        }
        2 => {
            canvas.stroke(&[at(-0.35, -0.95), at(-0.35, -0.4)], 0.04, shade);
            canvas.disc(at(-0.35, -0.3), 0.17, lit(IVORY, glow));
            canvas.rectangle(at(0.45, 0.55), vec2(0.7, 0.8), 0.05, shade);
        }
        _ => {
            for side in [-0.76, 0.76] {
                canvas.rectangle(at(side, 0.0), vec2(0.44, 1.96), 0.0, lit(CORAL, glow * 0.8));
            }
        }
    }
}

fn shelves(canvas: &mut Canvas, index: usize) {
    let cell = Cell::shelves(index);
    let mut random = Random::new(index as u64 + 20);
    glow_from_above(canvas, cell, [0xffc078, 0xffa070, 0xffd8a0, 0x80e0e0][index], 0.9);
    for shelf in [-0.6, 0.1, 0.8] {
        canvas.rectangle(cell.centre + vec2(0.0, shelf), vec2(7.6, 0.08), 0.0, lit(0x703820, 0.6));
        for place in -8..=8 {
            let size = vec2(random.between(0.18, 0.38), random.between(0.2, 0.52));
            let centre = cell.centre + vec2(place as f32 * 0.44, shelf - 0.04 - size.y / 2.0);
            let color = random.pick(&[CORAL, TEAL, YELLOW, BLUE, NAVY]);
            canvas.rectangle(centre, size, random.between(0.02, 0.09), lit(color, 0.7));
            canvas.rectangle(centre, size * vec2(0.7, 0.25), 0.0, lit(IVORY, 0.8));
        }
    }
    robot(canvas, cell.centre + vec2(index as f32 - 2.0, 0.35), 0.85, lit(IVORY, 0.75));
}

fn poster(canvas: &mut Canvas, index: usize, words: &str, color: u32) {
    let cell = Cell::poster(index);
    canvas.rectangle(cell.centre, cell.size, 0.0, lit(color, 0.75));
    canvas.disc(cell.centre - vec2(0.0, 0.35), 1.0, lit(YELLOW, 0.85));
    robot(canvas, cell.centre - vec2(0.0, 0.5), 1.05, lit(IVORY, 0.9));
    canvas.rectangle(cell.centre + vec2(0.0, 1.05), vec2(4.0, 0.86), 0.0, lit(NAVY, 0.6));
    write(canvas, words, cell.centre + vec2(0.0, 1.02), 0.44, lit(IVORY, 1.0));
}

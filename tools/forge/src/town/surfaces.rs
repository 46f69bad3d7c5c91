//! The textures that tile. Most are pale, so that a vertex colour can paint them.

use glam::{Vec2, Vec3, vec2};

use crate::painting::{Canvas, Ink, distance_to_box, ramp, srgb};
use crate::palette::GOLD;
use crate::random::Random;
use crate::scenery::{BOARD, Board};

fn grey(lightness: f32, roughness: f32, height: f32) -> Ink {
    Ink { color: Vec3::splat(lightness), ..Ink::new(0, roughness, height) }
}

/// Riveted panels, some with louvres or an embossed trace.
pub fn wall() -> Canvas {
    let mut canvas = Canvas::from_fn(1024, 8.0, |_| grey(0.62, 0.8, 0.0));
    let mut random = Random::new(3);
    for (row, column) in (0..8).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let lightness = random.between(0.88, 1.0);
        let panel = grey(lightness, random.between(0.42, 0.6), 0.012);
        let detail = random.between(0.0, 1.0);
        // Odd rows overhang the edge, so each panel is painted again one tile to the left.
        for wrap in [0.0, -8.0] {
            let centre = vec2((column * 2 + row % 2 + 1) as f32 + wrap, row as f32 + 0.5);
            canvas.rectangle(centre, vec2(1.96, 0.96), 0.05, panel);
            for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                canvas.disc(centre + corner * vec2(0.86, 0.37), 0.03, grey(0.72, 0.3, 0.025));
            }
            for line in [-0.16, 0.0, 0.16] {
                let start = centre + vec2(-0.6, line);
                if detail < 0.15 {
                    canvas.stroke(&[start, start + vec2(0.7, 0.0)], 0.06, grey(0.5, 0.8, 0.0));
                } else if detail < 0.45 {
                    let path = [(0.0, 0.1), (0.5, 0.1), (0.7, -0.1), (1.1 + line, -0.1)];
                    let path = path.map(|(x, y)| start + vec2(x, y));
                    let trace = grey(lightness - 0.1, 0.3, 0.02);
                    canvas.stroke(&path, 0.04, trace);
                    canvas.disc(path[3], 0.055, trace);
                }
            }
        }
    }
    canvas
}

pub fn board() -> Canvas {
    const SIDE: f32 = 4.0;
    let mut canvas = Canvas::from_fn(1024, SIDE, |_| Ink::new(BOARD.deck, 0.68, 0.0));
    for part in Board::paint(&mut canvas, &BOARD, BOARD.deck, Vec2::ZERO, Vec2::splat(SIDE)) {
        let size = part.size + vec2(-0.14, 0.06);
        canvas.rectangle(part.centre, size, 0.02, Ink::new(BOARD.dark, 0.4, 0.02));
    }
    canvas
}

/// Flagstones with their corners cut, and a gold pad where four meet.
pub fn paving() -> Canvas {
    Canvas::from_fn(512, 4.0, |point| {
        let mut random = Random::new((point.x.floor() * 4.0 + point.y.floor()) as u64);
        let offset = (point.fract() - 0.5).abs();
        let from_corner = (offset.element_sum() - 0.86) * 0.707;
        let edge = distance_to_box(offset, Vec2::splat(0.5), 0.0).max(from_corner);
        let inside = ramp(0.006, 0.024, edge.abs());
        let stone = srgb(0xc8c0bc).lerp(srgb(0xa0a8b8), random.between(0.0, 1.0));
        let color = if from_corner > 0.0 { srgb(GOLD) * 0.85 } else { stone };
        let ink = Ink::new(0, random.between(0.35, 0.6), inside * 0.008);
        Ink { color: color * (0.55 + 0.45 * inside), ..ink }
    })
}

pub fn asphalt() -> Canvas {
    let mut canvas = Canvas::from_fn(256, 2.0, |_| Ink::new(0x68707c, 0.5, 0.0));
    let mut random = Random::new(8);
    for _ in 0..1400 {
        let centre = vec2(random.between(0.0, 2.0), random.between(0.0, 2.0));
        let grit = Ink::new(random.pick(&[0x7c8490, 0x565e6c, 0x707884]), 0.5, 0.0);
        canvas.disc(centre, random.between(0.008, 0.02), grit);
    }
    canvas
}

/// A round spray of leaves.
pub fn leaves() -> Canvas {
    let mut canvas = Canvas::from_fn(512, 2.0, |_| Ink { alpha: 0.0, ..grey(0.85, 0.6, 0.0) });
    let mut random = Random::new(4);
    for index in (0..64).rev() {
        let way = Vec2::from_angle(index as f32 * 2.4);
        let stalk = 1.0 + way * (index as f32 / 64.0).sqrt() * 0.76;
        let along = way.rotate(Vec2::from_angle(random.between(-0.7, 0.7)));
        let leaf = grey(random.pick(&[0.76, 0.84, 0.92, 1.0]), 0.6, 0.0);
        for (distance, radius) in [(0.0, 0.06), (0.04, 0.072), (0.09, 0.06), (0.14, 0.04)] {
            canvas.disc(stalk + along * distance, radius, leaf);
        }
        canvas.stroke(&[stalk, stalk + along * 0.2], 0.03, leaf);
    }
    canvas
}

/// Diamond wire mesh.
pub fn mesh() -> Canvas {
    Canvas::from_fn(128, 1.0, |point| {
        let diagonals = vec2(point.x + point.y, point.x - point.y) * 2.0;
        let from_wire = (diagonals - diagonals.round()).abs().min_element();
        Ink { alpha: ramp(0.18, 0.12, from_wire), metalness: 0.5, ..grey(0.95, 0.35, 0.0) }
    })
}

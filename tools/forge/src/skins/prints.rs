//! Flat, opaque patterns that tile. Each gives the colour at a point of the unit square.
//! Mods name their files, so they stay as they are.

use glam::{Vec2, Vec3, vec2};

use crate::Product;
use crate::painting::{Canvas, Ink, ramp, srgb};
use crate::random::Random;

type Print = fn(Vec2) -> Vec3;

const PRINTS: [(&str, Print); 6] = [
    ("midnight", honeycomb),
    ("glacier", shards),
    ("afterglow", sunset),
    ("hazard", chevrons),
    ("porcelain", waves),
    ("prototype", traces),
];

pub fn products() -> Vec<Product> {
    let product = |(name, print)| -> Product {
        (format!("textures/patterns/{name}.png"), Box::new(move || png(print)))
    };
    PRINTS.map(product).into()
}

fn png(print: Print) -> Vec<u8> {
    Canvas::from_fn(256, 1.0, |point| Ink { color: print(point), alpha: 1.0, ..Ink::default() })
        .color_png()
}

fn blend(from: u32, to: u32, amount: f32) -> Vec3 {
    srgb(from).lerp(srgb(to), amount)
}

/// 0 at whole numbers, rising to 1 halfway between them.
pub fn zigzag(value: f32) -> f32 {
    (value - value.round()).abs() * 2.0
}

fn honeycomb(point: Vec2) -> Vec3 {
    let cell = vec2(1.0, 3f32.sqrt());
    let point = point * vec2(7.0, 4.0) * cell;
    let from_centre = |point: Vec2| {
        let offset = (point.rem_euclid(cell) - cell / 2.0).abs();
        offset.x.max(offset.dot(cell / 2.0))
    };
    blend(
        0x1c2030,
        0xb08a3c,
        ramp(0.45, 0.48, from_centre(point).min(from_centre(point + cell / 2.0))),
    )
}

fn chevrons(point: Vec2) -> Vec3 {
    blend(0xffc010, 0x1c1c24, ramp(0.53, 0.58, zigzag((point.x + point.y) * 3.0)))
}

/// Voronoi cells, each in one of a few blues.
fn shards(point: Vec2) -> Vec3 {
    let mut random = Random::new(5);
    let sites =
        [0xf0f8ff, 0xb8e0f8, 0xf0f8ff, 0x70b8e8, 0xd8eefc].repeat(8).into_iter().map(|color| {
            let offset = point - vec2(random.between(0.0, 1.0), random.between(0.0, 1.0));
            ((offset - offset.round()).length(), color)
        });
    sites.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ONE, |(_, color)| srgb(color))
}

fn sunset(point: Vec2) -> Vec3 {
    let glow = zigzag(point.y + 0.2);
    blend(0x5018b0, 0xff3890, glow)
        .lerp(srgb(0x280c58), ramp(0.42, 0.32, zigzag(point.y * 14.0) + glow * 0.3))
}

/// Overlapping fans, as on blue-and-white china.
pub fn waves(point: Vec2) -> Vec3 {
    let point = point * 4.0;
    let fans = (0..4).rev().map(|row| {
        let row = (point.y * 4.0).floor() + row as f32;
        vec2(zigzag(point.x + row / 2.0) / 2.0, point.y - row / 4.0).length()
    });
    let radius = fans.into_iter().find(|&radius| radius < 0.56).unwrap_or(0.0);
    blend(0x1c48b8, 0xf4f6fa, ramp(0.2, 0.42, zigzag(radius * 5.4)))
}

/// Truchet tiles: diagonals that join into endless traces.
fn traces(point: Vec2) -> Vec3 {
    let point = point * 7.0;
    let cell = point.floor();
    let mut within = point.fract();
    if Random::new((cell.x * 7.0 + cell.y) as u64).chance(0.5) {
        within.x = 1.0 - within.x;
    }
    let from_trace = (within.element_sum() - 0.5).abs().min((within.element_sum() - 1.5).abs());
    blend(0x087858, 0xf0b860, ramp(0.11, 0.06, from_trace))
}

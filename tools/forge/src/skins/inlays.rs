//! Tiling patterns with a shape and a relief, to lay over a finish.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::prints::{self, zigzag};
use crate::painting::{Canvas, Ink, distance_to_segment, ramp, srgb};
use crate::random::Random;

const PIXELS: usize = 512;

/// What is at a point of the unit square.
pub type Inlay = fn(Vec2) -> Ink;

pub fn canvas(inlay: Inlay) -> Canvas {
    Canvas::from_fn(PIXELS, 1.0, inlay)
}

/// Raised by `height` where `distance` is negative.
fn raised(color: u32, distance: f32, height: f32) -> Ink {
    let pixel = 1.0 / PIXELS as f32;
    let alpha = ramp(pixel, -pixel, distance);
    Ink { alpha, ..Ink::new(color, 0.0, height * ramp(pixel, -3.0 * pixel, distance)) }
}

/// Arrows that point along the barrel, each with a pinstripe behind it.
pub fn chevrons(point: Vec2) -> Ink {
    let along = (zigzag(point.y) * 0.42 - point.x) * 2.0;
    let band = |middle: f32, width: f32| (zigzag(along - middle) / 2.0 - width) / 2.6;
    raised(0x181820, band(0.0, 0.19).min(band(0.27, 0.022)), 0.002)
}

/// Cut ice: facets that each lean their own way, with white cracks between.
pub fn facets(point: Vec2) -> Ink {
    const COLORS: [u32; 5] = [0xd8f0ff, 0x98d4f8, 0xb8e4fc, 0x58a8ec, 0x7cc0f4];
    let mut random = Random::new(11);
    let mut cells = Vec::new();
    for index in 0..36 {
        let home = vec2((index % 6) as f32, (index / 6) as f32);
        let site = (home + vec2(random.between(0.0, 1.0), random.between(0.0, 1.0))) / 6.0;
        let lean = Vec2::from_angle(random.between(0.0, TAU)) * random.between(0.1, 0.34);
        let offset = point - site;
        cells.push((offset - offset.round(), lean, COLORS[index * 7 % 5]));
    }
    cells.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let (offset, lean, color) = cells[0];
    let to_border = |other: Vec2| {
        (other.length_squared() - offset.length_squared()) / (2.0 * other.distance(offset))
    };
    let crack = cells[1..8].iter().map(|cell| to_border(cell.0)).fold(f32::MAX, f32::min);
    let shaded = srgb(color).lerp(srgb(0xffffff), ramp(-0.02, 0.04, offset.dot(lean)) * 0.6);
    let color = shaded.lerp(srgb(0xffffff), ramp(0.005, 0.001, crack));
    Ink { color, ..Ink::new(0, 0.0, offset.dot(lean) * ramp(0.0, 0.004, crack)) }
}

/// Gold thread, in scales that fan out from a bead.
pub fn fans(point: Vec2) -> Ink {
    const ACROSS: f32 = 3.0;
    let point = point * ACROSS;
    let from_root = |row: f32| vec2(zigzag(point.x + row / 2.0) / 2.0, row / 2.0 - point.y);
    let below = (point.y * 2.0).floor() + 1.0;
    let lower = from_root(below);
    let middle = if lower.length() < 0.5 { lower } else { from_root(below - 1.0) };
    let rim = (lower.length() - 0.5).abs().min((middle.length() - 0.5).abs()) - 0.016;
    let from_tip = middle + vec2(0.0, 0.5);
    let rays = zigzag(from_tip.x.atan2(from_tip.y) * 4.6) * from_tip.length() / 9.2 - 0.0065;
    let rays = rays.max(middle.length() - 0.38);
    let arc = ((middle.length() - 0.4).abs() - 0.006).max(-middle.y);
    raised(0xffd070, rim.min(rays).min(arc) / ACROSS, 0.003)
}

/// The waves of the print, in cobalt alone.
pub fn waves(point: Vec2) -> Ink {
    let white = ramp(0.11, 0.95, prints::waves(point).x);
    Ink { alpha: 1.0 - white, ..Ink::new(0x1038b0, 0.0, -0.0008 * white) }
}

/// Tracks that run along the weapon, step aside, and end in rings.
pub fn tracks(point: Vec2) -> Ink {
    const LANES: i32 = 12;
    let mut random = Random::new(3);
    let mut nearest = f32::MAX;
    let lanes = LANES as f32;
    for lane in 0..LANES {
        let start = random.between(0.0, 1.0);
        let length = random.between(0.55, 0.88);
        // All step aside at the same two places, so that none crosses another.
        let y = |x: f32| {
            let step = (0.25 - (x.rem_euclid(1.0) - 0.5).abs()).clamp(0.0, 1.0 / lanes);
            lane as f32 / lanes + step
        };
        let from = |x: f32| {
            let offset = point - vec2(x, y(x));
            offset - offset.round()
        };
        let ends = [start, start + length].map(|x| from(x).length());
        let hole = ends[0].min(ends[1]);
        let x = start + (point.x - start).rem_euclid(1.0);
        let slope = (y(x + 0.002) - y(x - 0.002)) / 0.004;
        let track =
            distance_to_segment(from(x), -vec2(0.05, 0.05 * slope), vec2(0.05, 0.05 * slope));
        let track = if x < start + length { track - 0.0075 } else { f32::MAX };
        nearest = nearest.min(track.min(hole - 0.023).max(0.01 - hole));
    }
    raised(0xffb468, nearest, 0.003)
}

/// The contours of rolling hills, from cyan in the valleys to pink on the peaks.
pub fn contours(point: Vec2) -> Ink {
    let height = |point: Vec2| {
        let wave = |x: f32, y: f32, phase: f32| (point.dot(vec2(x, y)) * TAU + phase).sin();
        0.5 * wave(1.0, 0.0, 0.3) * wave(0.0, 1.0, 1.1)
            + 0.34 * wave(1.0, 2.0, 2.0)
            + 0.2 * wave(2.0, -1.0, 4.0)
            + 0.07 * wave(3.0, 3.0, 0.7)
    };
    const LEVELS: f32 = 3.5;
    let level = height(point);
    let slope = (Vec2::from(Vec2::AXES.map(|axis| height(point + axis * 1e-3))) - level) / 1e-3;
    let distance = zigzag(level * LEVELS) / (2.0 * LEVELS * slope.length().max(0.6)) - 0.0055;
    let low = srgb(0x10e0ff).lerp(srgb(0xff30c0), ramp(-0.55, 0.1, level));
    let color = low.lerp(srgb(0xffa040), ramp(0.3, 0.9, level));
    Ink { color, ..raised(0, distance, -0.002) }
}

//! The marks that a fight leaves. Each is a function of a point from -1 to 1, with y down.

use glam::{Vec2, vec2};

use crate::painting::{Canvas, Ink, distance_to_box, distance_to_segment, ramp, srgb};
use crate::random::{Random, noise};

pub struct Decal {
    pub name: &'static str,
    pub has_normals: bool,
    ink: fn(Vec2) -> Ink,
}

pub const ALL: &[Decal] = &[
    Decal { name: "footprint", has_normals: true, ink: footprint },
    Decal { name: "scorch", has_normals: true, ink: scorch },
    Decal { name: "bullet-hole", has_normals: true, ink: bullet_hole },
    Decal { name: "coolant", has_normals: false, ink: coolant },
    Decal { name: "oil", has_normals: false, ink: oil },
    Decal { name: "cracks", has_normals: true, ink: cracks },
    Decal { name: "solder", has_normals: true, ink: solder },
    Decal { name: "slash", has_normals: true, ink: slash },
    Decal { name: "frost", has_normals: true, ink: frost },
];

impl Decal {
    pub fn paint(&self) -> Canvas {
        Canvas::from_fn(256, 2.0, |point| {
            let ink = (self.ink)(point - 1.0);
            // Nothing may reach the border, where the decal's box would cut it off.
            Ink { alpha: ink.alpha * ramp(0.99, 0.92, (point - 1.0).abs().max_element()), ..ink }
        })
    }
}

fn mark(dark: u32, light: u32, lightness: f32, alpha: f32, height: f32) -> Ink {
    Ink { color: srgb(dark).lerp(srgb(light), lightness), alpha, height, ..Ink::default() }
}

/// Noise that depends only on the direction from the centre.
fn rays(point: Vec2, count: f32) -> f32 {
    noise(point.normalize_or_zero() * count + 40.0)
}

/// The distance to a puddle with flung drops, which run together as liquid does.
fn splash(point: Vec2, seed: u64, radius: f32) -> f32 {
    let mut random = Random::new(seed);
    let drops = (0..13).map(|index| {
        let way = Vec2::from_angle(index as f32 * 2.4);
        let reach = random.between(radius * 0.7, 0.8);
        let drop = point.distance(way * reach) - random.between(0.03, 0.1) * (1.5 - reach);
        if random.chance(0.4) {
            drop.min(distance_to_segment(point, Vec2::ZERO, way * reach) - 0.02)
        } else {
            drop
        }
    });
    let puddle = point.length() - radius * (1.0 + 0.25 * rays(point, 0.9));
    -drops.chain([puddle]).map(|distance| (-distance * 26.0).exp()).sum::<f32>().ln() / 26.0
}

fn footprint(point: Vec2) -> Ink {
    let toe = distance_to_box(point - vec2(0.3, 0.0), vec2(0.52, 0.46), 0.34);
    let heel = distance_to_box(point + vec2(0.58, 0.0), vec2(0.24, 0.38), 0.16);
    let sole = ramp(0.03, -0.03, toe.min(heel));
    let tread = sole * ramp(-0.6, -0.1, ((point.x + point.y.abs() * 0.45) * 22.0).sin());
    let dust = ramp(0.14, 0.0, toe.min(heel) + noise(point * 6.0) * 0.05);
    mark(0xb0b8b0, 0xf4f4e8, tread, (dust * 0.55).max(tread), tread * 0.018)
}

fn scorch(point: Vec2) -> Ink {
    let radius = point.length();
    let soot = ramp(0.92, 0.4, radius * (1.0 + 0.34 * rays(point, 4.5)));
    let rim = (-((radius - 0.4 - 0.04 * rays(point, 2.0)) / 0.08).powi(2)).exp();
    let height = rim * 0.035 - ramp(0.42, 0.0, radius) * 0.17 + noise(point * 6.0) * 0.012 * soot;
    mark(
        0x0a090b,
        0x4c3426,
        (rim * 0.6 + ramp(0.55, 0.9, radius) * 0.5).min(1.0),
        soot * 0.96,
        height,
    )
}

fn bullet_hole(point: Vec2) -> Ink {
    let radius = point.length();
    let hole = ramp(0.28, 0.22, radius);
    let chipped = ramp(0.5, 0.45, radius * (1.0 + 0.4 * rays(point, 2.2)));
    let soot = ramp(0.9, 0.35, radius * (1.0 + 0.4 * rays(point, 5.0)));
    let height = ramp(0.55, 0.32, radius) * 0.08 - ramp(0.32, 0.05, radius) * 0.25;
    mark(0x08090c, 0xc8ccd0, chipped - hole, chipped.max(soot * 0.75), height)
}

fn coolant(point: Vec2) -> Ink {
    mark(
        0x18b8c8,
        0x60e8e8,
        ramp(-0.1, 0.0, splash(point, 3, 0.52)),
        ramp(0.012, -0.012, splash(point, 3, 0.52)),
        0.0,
    )
}

/// White, for an effect to colour.
fn oil(point: Vec2) -> Ink {
    let distance = splash(point, 7, 0.36);
    mark(0xb0b0b0, 0xffffff, ramp(-0.12, 0.0, distance), ramp(0.012, -0.012, distance), 0.0)
}

/// Fissures that wander out from the centre and thin away.
fn cracks(point: Vec2) -> Ink {
    let radius = point.length();
    let wander = noise(point * 3.5) * 0.5;
    let spoke = ((point.to_angle() + wander) * 4.5).sin().abs() * radius / 4.5;
    let ring = (radius - 0.36 + wander * 0.25).abs() * 1.6;
    let width = 0.05 * (0.85 + 0.3 * rays(point, 1.5) - radius);
    let fissure = ramp(0.008, -0.008, spoke.min(ring) - width);
    mark(0x08080c, 0x08080c, 0.0, fissure, -0.03 * fissure)
}

fn solder(point: Vec2) -> Ink {
    let distance = splash(point, 11, 0.3);
    let meniscus = (1.0 - (distance.min(0.0) * 14.0).exp()) * 0.07;
    mark(0xb8c0cc, 0xf0f4f8, ramp(0.0, -0.08, distance), ramp(0.008, -0.008, distance), meniscus)
}

fn slash(point: Vec2) -> Ink {
    let width = (1.0 - (point.x / 0.9).powi(2)).max(1e-3) * 0.075;
    let across =
        (point.y - point.x * point.x * 0.2 + 0.08).abs() / width * (1.0 + noise(point * 9.0) * 0.2);
    let groove = ramp(0.9, 0.3, across);
    let burr = ramp(1.7, 1.2, across);
    mark(
        0x0a0a0e,
        0xe0d0c0,
        burr - groove,
        burr.max(ramp(4.5, 1.0, across) * 0.55),
        (burr * 0.3 - groove) * width,
    )
}

fn frost(point: Vec2) -> Ink {
    // Folding the plane into one twelfth of a turn draws all six arms at once.
    let sixth = std::f32::consts::FRAC_PI_3;
    let folded =
        Vec2::from_angle((point.to_angle().rem_euclid(sixth) - sixth / 2.0).abs()) * point.length();
    let twigs = [(0.0, 0.88, 0.0), (0.24, 0.2, 1.0), (0.42, 0.26, 1.0), (0.62, 0.16, 1.0)].map(
        |(start, length, angle)| {
            distance_to_segment(
                folded,
                vec2(start, 0.0),
                vec2(start, 0.0) + Vec2::from_angle(angle) * length,
            )
        },
    );
    let crystal =
        ramp(0.04, 0.005, twigs.into_iter().fold(f32::MAX, f32::min) + point.length() * 0.012);
    let rime = ramp(0.9, 0.25, point.length() + noise(point * 5.0) * 0.22);
    mark(
        0xa8d8f8,
        0xffffff,
        crystal,
        crystal.max(rime * 0.7),
        crystal * 0.02 + noise(point * 10.0) * 0.01 * rime,
    )
}

//! The rest of the city, which hides the edge of the ground: rings of plain towers, and clouds.
//! The scenes have no fog, so each ring glows with more of the horizon's colour than the last.

use super::buildings::SIDES;
use crate::modelling::*;
use crate::random::Random;

struct Ring {
    material: Material,
    /// From the town's middle to each side of the square that the towers stand on.
    reach: f32,
    /// The side of one tower's lot.
    lot: f32,
    tallest: f32,
}

const fn hazy(name: &'static str, color: u32, haze: u32) -> Material {
    Material::light(name, haze, 1.0).colored(color)
}

const RINGS: [Ring; 6] = [
    Ring { material: hazy("ring-0", 0xc8c8c8, 0x484058), reach: 300.0, lot: 26.0, tallest: 36.0 },
    Ring { material: hazy("ring-1", 0xb0b0b0, 0x605468), reach: 360.0, lot: 30.0, tallest: 56.0 },
    Ring { material: hazy("ring-2", 0x989898, 0x787088), reach: 430.0, lot: 36.0, tallest: 84.0 },
    Ring { material: hazy("ring-3", 0x787878, 0x9890a8), reach: 560.0, lot: 46.0, tallest: 120.0 },
    Ring { material: hazy("ring-4", 0x585858, 0xb8acbc), reach: 760.0, lot: 60.0, tallest: 170.0 },
    Ring { material: hazy("ring-5", 0x383838, 0xd4c4c8), reach: 1050.0, lot: 76.0, tallest: 230.0 },
];
const CLOUD: Material = hazy("cloud", 0x887c70, 0xd8c4cc);
const COLORS: [u32; 5] = [0xfff0d8, 0x6ca4e8, 0x50c4bc, 0xf89078, 0xffd080];
const WINDOWS: u32 = 0x506888;

pub fn skyline() -> Model {
    let mut model = Model::default();
    let mut random = Random::new(2);
    model.group("skyline", spot(0.0, 0.0, 0.0));
    model.put("plain", spot(0.0, -0.3, 0.0), |model| {
        model.add(RINGS[1].material.tint(0x607088), card(2400.0, 2400.0).flat());
    });
    for ring in &RINGS {
        SIDES.into_iter().for_each(|degrees| towers(&mut model, &mut random, ring, degrees));
    }
    for index in 0..30 {
        let place = spot(0.0, random.between(260.0, 760.0), random.between(1300.0, 1700.0));
        let place = place.swung(index as f32 * 12.0).sized(random.between(40.0, 75.0));
        let seed = index % 3;
        model.put(&format!("cloud-{seed}"), place, |model| cloud(model, seed));
    }
    model
}

/// One side of a ring. Towers are sunk into the ground to vary their heights.
fn towers(model: &mut Model, random: &mut Random, ring: &Ring, degrees: f32) {
    let count = (ring.reach * 2.0 / ring.lot).round();
    for index in 0..count as u32 {
        let x = (index as f32 / count - 0.5) * ring.reach * 2.0;
        let z = ring.reach + random.between(-0.4, 0.4) * ring.lot;
        let top = ring.tallest * random.between(0.35, 1.0);
        let place = spot(x, top, z).swung(degrees).sized(ring.lot * random.between(0.6, 0.9));
        let color = random.pick(&COLORS);
        let make =
            if color == COLORS[1] || color == COLORS[3] { round_tower } else { square_tower };
        let name = format!("tower-{}-{color:x}", ring.reach);
        model.put(&name, place, |model| make(model, ring.material, color));
    }
}

/// A tower is 1 wide, and hangs this far down from its origin.
const DEPTH: f32 = 5.2;

fn floors(shape: Shape) -> Shape {
    shape.row(12, [0.0, 0.26, 0.0]).at(0.0, -1.7, 0.0)
}

fn round_tower(model: &mut Model, material: Material, color: u32) {
    model.add(material.tint(color), cylinder(0.5, DEPTH, 0.08, 12).at(0.0, -DEPTH / 2.0, 0.0));
    model.add(material.tint(WINDOWS), floors(wire(0.48, 0.06, 12)));
    model.add(material, cone(0.05, 0.7, 5));
}

fn square_tower(model: &mut Model, material: Material, color: u32) {
    let windows = card(0.8, 0.1).at(0.0, 0.0, 0.51).ring(4, Shape::turn_y);
    model.add(material.tint(color), brick(1.0, DEPTH, 1.0).at(0.0, -DEPTH / 2.0, 0.0));
    model.add(material.tint(WINDOWS), floors(windows));
    model.add(material, brick(0.06, 0.5, 0.8).row(5, [0.18, 0.0, 0.0]));
}

/// A bank of puffs with a flat underside.
fn cloud(model: &mut Model, seed: u64) {
    let mut random = Random::new(seed);
    for index in -4..=4 {
        let x = index as f32 * 0.62;
        let radius = random.between(0.7, 1.15) * (1.1 - x.abs() * 0.26);
        let puff = dome(radius, radius * 0.8, 16).and(dome(radius, radius * 0.2, 16).turn_x(180.0));
        model.add(CLOUD, puff.at(x, random.between(0.0, 0.12), random.between(-0.4, 0.4)));
    }
}

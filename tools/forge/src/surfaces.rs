//! The pools that are part of the rules. Each is a function of a point from -1 to 1, with y down.
//!
//! The game lays overlapping copies along a span. So a pool has a rim only along its two banks:
//! one round its ends would show as a seam.

use glam::{Vec2, Vec3, vec2};

use crate::Product;
use crate::painting::{Canvas, Ink, distance_to_box, distance_to_segment, ramp, srgb};
use crate::random::{Random, noise};

/// The colour and the height at a point.
type Surface = fn(Vec2) -> (Vec3, f32);

const ALL: [(&str, Surface); 7] = [
    ("coolant", coolant),
    ("live-coolant", live_coolant),
    ("oil", oil),
    ("fire", fire),
    ("frost", frost),
    ("solder", solder),
    ("puddle", |point| (Vec3::ONE, meniscus(point))),
];

pub fn products() -> Vec<Product> {
    let files = ALL.into_iter().flat_map(|(name, surface)| -> [Product; 2] {
        let path = |ending| format!("textures/decals/surface-{name}{ending}.png");
        [
            (path(""), Box::new(move || paint(surface).color_png())),
            (path("-normal"), Box::new(move || paint(surface).normal_png())),
        ]
    });
    files.collect()
}

fn paint(surface: Surface) -> Canvas {
    Canvas::from_fn(256, 2.0, |point| {
        let (color, height) = surface(point - 1.0);
        Ink { color, height, alpha: coverage(point - 1.0), ..Ink::default() }
    })
}

/// How far inside the nearer bank a point is.
fn from_bank(point: Vec2) -> f32 {
    let side = point.y.signum();
    0.88 + 0.035 * (point.x * 4.4 + side).sin() + 0.018 * (point.x * 9.5 - side * 2.0).sin()
        - point.y.abs()
}

fn coverage(point: Vec2) -> f32 {
    let ends = distance_to_box(point, vec2(1.0, 1.02), 0.55);
    ramp(0.0, 0.016, from_bank(point)) * ramp(0.0, -0.035, ends)
}

fn meniscus(point: Vec2) -> f32 {
    0.022 * (1.0 - (-from_bank(point).max(0.0) * 22.0).exp())
}

fn blend(from: u32, to: u32, amount: f32) -> Vec3 {
    srgb(from).lerp(srgb(to), amount)
}

/// The nearest of some scattered sites.
struct Cell {
    offset: Vec2,
    to_border: f32,
    /// The cell's own, for its shade and its lean.
    random: Random,
}

fn cell(point: Vec2) -> Cell {
    let seed = |home: Vec2| Random::new((home.x as i64 * 7919 + home.y as i64 * 104_729) as u64);
    let mut sites: [(Vec2, Vec2); 9] = std::array::from_fn(|index| {
        let home = point.floor() + vec2((index % 3) as f32, (index / 3) as f32) - 1.0;
        let mut random = seed(home);
        (point - home - vec2(random.between(0.1, 0.9), random.between(0.1, 0.9)), home)
    });
    sites.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let (offset, home) = sites[0];
    let borders = sites[1..].iter().map(|(other, _)| {
        (other.length_squared() - offset.length_squared()) / (2.0 * other.distance(offset))
    });
    Cell { offset, to_border: borders.fold(f32::MAX, f32::min), random: seed(home + 100.0) }
}

fn swirled(point: Vec2, amount: f32) -> Vec2 {
    point + vec2(noise(point * 1.6 + 9.0), noise(point * 1.6 + 23.0)) * amount
}

fn coolant(point: Vec2) -> (Vec3, f32) {
    let caustic = ramp(0.16, 0.0, cell(swirled(point, 0.25) * 2.2).to_border);
    let color = blend(0x08a8c0, 0x58f0e8, ramp(0.13, 0.0, from_bank(point)).max(caustic * 0.22));
    (color, meniscus(point) + noise(point * 1.5) * 0.003)
}

/// Darker than still coolant, since a decal glows by its own colours.
fn live_coolant(point: Vec2) -> (Vec3, f32) {
    let mut random = Random::new(5);
    let mut nearest = f32::MAX;
    for lane in [-0.48, 0.02, 0.5] {
        let mut from = vec2(-1.0, lane);
        for step in 1..=10 {
            let swing = if step % 2 == 0 { 1.0 } else { -1.0 } * random.between(0.0, 0.17);
            let to = vec2(step as f32 * 0.2 - 1.0 + random.between(-0.06, 0.06), lane + swing);
            nearest = nearest.min(distance_to_segment(point, from, to));
            if random.chance(0.5) {
                let fork = to + vec2(random.between(-0.1, 0.1), 0.12 * swing.signum());
                let tip = fork + vec2(random.between(-0.18, 0.18), 0.08 * swing.signum());
                nearest = nearest.min(distance_to_segment(point, to, fork) + 0.007);
                nearest = nearest.min(distance_to_segment(point, fork, tip) + 0.012);
            }
            from = to;
        }
    }
    let halo = (-nearest * 16.0).exp().max(ramp(0.1, 0.0, from_bank(point)) * 0.7);
    let color = blend(0x066890, 0x48e8f8, halo).lerp(srgb(0xffffe0), ramp(0.024, 0.01, nearest));
    (color, coolant(point).1)
}

fn oil(point: Vec2) -> (Vec3, f32) {
    let film = noise(swirled(point, 0.6) * vec2(0.9, 1.5) + 4.0);
    let rainbow = (Vec3::new(0.0, 2.1, 4.2) + film * 15.0).map(f32::cos) * 0.5 + 0.5;
    let sheen = ramp(0.34, 0.0, film.abs()).max(ramp(0.12, 0.02, from_bank(point)));
    let color = srgb(0x0a0810)
        + (rainbow * Vec3::new(0.34, 0.32, 0.34) + Vec3::new(0.06, 0.05, 0.16)) * sheen;
    (color, meniscus(point) * 1.4)
}

fn fire(point: Vec2) -> (Vec3, f32) {
    let crack = cell(swirled(point, 0.2) * 2.8 + 7.0).to_border.min(from_bank(point) * 1.6);
    let heat = (-crack.max(0.0) * (9.0 - 6.0 * noise(point * 2.0 + 3.0))).exp();
    let color = blend(0x140808, 0xe02c04, ramp(0.1, 0.5, heat))
        .lerp(srgb(0xff9010), ramp(0.45, 0.75, heat))
        .lerp(srgb(0xffe880), ramp(0.75, 1.0, heat));
    (color, ramp(0.0, 0.25, crack) * 0.02)
}

fn frost(point: Vec2) -> (Vec3, f32) {
    let Cell { offset, to_border, mut random } = cell(point * 3.0 + 20.0);
    let lean = offset.dot(Vec2::from_angle(random.between(0.0, std::f32::consts::TAU)));
    let facet = blend(0x70b4f0, 0xe0f4ff, (random.between(0.1, 0.9) + lean * 0.5).clamp(0.0, 1.0));
    let rime = ramp(0.16, 0.04, from_bank(point) + noise(point * 14.0) * 0.07);
    let color = facet.lerp(Vec3::ONE, ramp(0.04, 0.01, to_border).max(rime));
    (color, lean * 0.06 * ramp(0.0, 0.05, to_border) * (1.0 - rime))
}

/// A silver skin, wrinkled by the flow and torn where it is still hot.
fn solder(point: Vec2) -> (Vec3, f32) {
    let flow = noise(swirled(point, 0.45) * vec2(0.8, 1.9) + 12.0);
    let heat = ramp(0.2, 0.0, flow.abs()).max(ramp(0.16, 0.02, from_bank(point)));
    let skin = blend(0x8890a0, 0xc8d0dc, ramp(-1.0, 1.0, (flow * 22.0).sin()));
    let color =
        skin.lerp(srgb(0xff6810), ramp(0.0, 0.6, heat)).lerp(srgb(0xffc050), ramp(0.7, 1.0, heat));
    (color, meniscus(point) * 2.0 + (flow * 22.0).sin() * 0.003 - heat * 0.01)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_ends_bluntly_at_its_edge_and_has_no_rim_there() {
        for end in [-1.0, 1.0] {
            for y in [-0.45, 0.0, 0.45] {
                let inside = vec2(end * 0.96, y);
                assert_eq!((coverage(inside), coverage(vec2(end, y))), (1.0, 0.0));
                assert!((meniscus(inside) - meniscus(Vec2::ZERO)).abs() < 1e-4);
            }
        }
    }
}

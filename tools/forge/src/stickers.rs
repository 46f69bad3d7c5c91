//! Stickers: those that players earn, and the crest of each line of skins.
//! Each is drawn in a square from -1 to 1, with y up, as shapes in layers inside a die-cut border.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use crate::painting::{Canvas, Ink, distance_to_box, distance_to_segment, ramp};
use crate::{Product, lettering};

const PIXELS: usize = 512;
const BORDER: f32 = 0.085;
const PAPER: u32 = 0xf8f8f4;
const INK: u32 = 0x161826;

/// Negative inside.
type Distance = f32;

/// A colour, and how far a point is from its shape. The first also gives the outline.
type Layers = Vec<(u32, Distance)>;

struct Design {
    name: &'static str,
    border: u32,
    layers: fn(Vec2) -> Layers,
}

const DESIGNS: [Design; 16] = [
    Design { name: "first-boot", border: PAPER, layers: first_boot },
    Design { name: "bolt", border: PAPER, layers: bolt },
    Design { name: "heart", border: PAPER, layers: heart },
    Design { name: "bullseye", border: PAPER, layers: bullseye },
    Design { name: "star", border: 0xffe9a8, layers: star },
    Design { name: "skull", border: PAPER, layers: skull },
    Design { name: "chip", border: 0xd8dce4, layers: chip },
    Design { name: "mascot", border: PAPER, layers: mascot },
    Design { name: "flame", border: PAPER, layers: flame },
    Design { name: "crown", border: 0xffe9a8, layers: crown },
    Design { name: "warning", border: PAPER, layers: warning },
    Design { name: "snowflake", border: 0xe8f6ff, layers: snowflake },
    Design { name: "moon", border: 0xf0c860, layers: moon },
    Design { name: "blossom", border: 0xe8c060, layers: blossom },
    Design { name: "passed", border: PAPER, layers: passed },
    Design { name: "sundown", border: 0x40f0ff, layers: sundown },
];

pub fn products() -> Vec<Product> {
    let files = DESIGNS.iter().flat_map(|design| -> [Product; 2] {
        let path = |ending| format!("textures/stickers/{}{ending}.png", design.name);
        [
            (path(""), Box::new(|| design.paint(PIXELS).color_png())),
            (path("-normal"), Box::new(|| design.paint(PIXELS / 2).normal_png())),
        ]
    });
    files.collect()
}

impl Design {
    fn paint(&self, pixels: usize) -> Canvas {
        let edge = 2.0 / pixels as f32;
        Canvas::from_fn(pixels, 2.0, |point| {
            let layers = (self.layers)(vec2(point.x - 1.0, 1.0 - point.y));
            let outline = layers[0].1 - BORDER;
            let mut ink = Ink::new(self.border, 0.0, 0.02 * ramp(0.01, -0.04, outline));
            ink.alpha = ramp(edge, -edge, outline);
            for (color, distance) in layers {
                let over = Ink::new(color, 0.0, 0.0);
                ink.color = ink.color.lerp(over.color, ramp(edge, -edge, distance));
                ink.height += 0.012 * ramp(0.01, -0.035, distance);
            }
            ink
        })
    }
}

fn disc(point: Vec2, [x, y]: [f32; 2], radius: f32) -> Distance {
    point.distance(vec2(x, y)) - radius
}

fn plate(point: Vec2, [x, y]: [f32; 2], half_size: [f32; 2], radius: f32) -> Distance {
    distance_to_box(point - vec2(x, y), half_size.into(), radius)
}

fn line(point: Vec2, from: [f32; 2], to: [f32; 2], half_width: f32) -> Distance {
    distance_to_segment(point, from.into(), to.into()) - half_width
}

fn polygon(point: Vec2, corners: &[[f32; 2]]) -> Distance {
    let mut nearest = f32::MAX;
    let mut is_inside = false;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [from, to] = [from, to].map(Vec2::from);
        nearest = nearest.min(distance_to_segment(point, from, to));
        let crosses = (from.y > point.y) != (to.y > point.y);
        is_inside ^= crosses && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y);
    }
    if is_inside { -nearest } else { nearest }
}

fn word(point: Vec2, text: &str, height: f32) -> Distance {
    let strokes = lettering::strokes(text, height);
    let pieces = strokes.iter().flat_map(|stroke| stroke.windows(2));
    let nearest = pieces.map(|ends| distance_to_segment(point, ends[0], ends[1]));
    nearest.fold(f32::MAX, f32::min) - height / 9.0
}

fn mirrored(point: Vec2) -> Vec2 {
    vec2(point.x.abs(), point.y)
}

/// Folds the plane into half of one of `count` wedges, which points up.
fn wedge(point: Vec2, count: f32) -> Vec2 {
    let step = TAU / count;
    let angle = (point.x.atan2(point.y) + step / 2.0).rem_euclid(step) - step / 2.0;
    vec2(angle.abs().sin(), angle.cos()) * point.length()
}

fn five_points(point: Vec2, radius: f32) -> Distance {
    let corner = |index: usize| {
        let reach = if index.is_multiple_of(2) { radius } else { radius * 0.48 };
        (Vec2::from_angle(PI / 2.0 + index as f32 * TAU / 10.0) * reach).to_array()
    };
    polygon(point, &std::array::from_fn::<_, 10, _>(corner))
}

fn first_boot(point: Vec2) -> Layers {
    let ring = (disc(point, [0.0, -0.03], 0.44).abs() - 0.085).max(-line(
        point,
        [0.0; 2],
        [0.0, 1.0],
        0.22,
    ));
    let switch = ring.min(line(point, [0.0, 0.08], [0.0, 0.5], 0.085));
    vec![
        (INK, disc(point, [0.0; 2], 0.88)),
        (0x20c878, disc(point, [0.0; 2], 0.79)),
        (PAPER, switch),
    ]
}

fn bolt(point: Vec2) -> Layers {
    let corners =
        [[0.3, 0.76], [-0.5, -0.1], [-0.06, -0.12], [-0.3, -0.76], [0.5, 0.14], [0.06, 0.14]];
    let bolt = polygon(point, &corners);
    vec![
        (INK, bolt - 0.12),
        (0xffd020, bolt - 0.035),
        (0xff9818, (bolt - 0.035).max(point.y * 0.45 - point.x)),
    ]
}

fn heart(point: Vec2) -> Layers {
    let half = mirrored(point);
    let tip = polygon(point, &[[-0.67, -0.03], [0.0, -0.72], [0.67, -0.03], [0.0, 0.35]]);
    let heart = disc(half, [0.36, 0.26], 0.425).min(tip);
    let beat =
        [[-0.6, 0.08], [-0.26, 0.08], [-0.12, 0.34], [0.08, -0.24], [0.22, 0.08], [0.6, 0.08]];
    let beat = beat.windows(2).map(|ends| line(point, ends[0], ends[1], 0.05));
    vec![(INK, heart - 0.09), (0xff3868, heart), (PAPER, beat.fold(f32::MAX, f32::min))]
}

fn bullseye(point: Vec2) -> Layers {
    let ring = |radius| disc(point, [0.0; 2], radius);
    let tick = line(wedge(point, 4.0), [0.0, 0.46], [0.0, 0.82], 0.06);
    let red = 0xf03028;
    vec![
        (INK, ring(0.76).min(tick)),
        (red, ring(0.68)),
        (PAPER, ring(0.48)),
        (red, ring(0.26)),
        (INK, tick),
    ]
}

fn star(point: Vec2) -> Layers {
    let point = point + vec2(0.0, 0.07);
    let star = five_points(point, 0.8);
    let facet = (point.x.atan2(point.y) * 5.0).sin() * point.length() / 5.0;
    vec![(0x784810, star - 0.1), (0xffd850, star - 0.03), (0xe0a020, (star - 0.03).max(facet))]
}

fn skull(point: Vec2) -> Layers {
    let half = mirrored(point);
    let dome = plate(point, [0.0, 0.2], [0.68, 0.56], 0.5);
    let skull = dome.min(plate(point, [0.0, -0.45], [0.4, 0.3], 0.14));
    let eye = disc(half, [0.3, 0.1], 0.22).max((half.y - 0.12 - half.x * 0.35) * 0.94);
    let nose = polygon(point, &[[0.0, -0.12], [-0.08, -0.28], [0.08, -0.28]]) - 0.015;
    let gap =
        line(half, [0.0, -0.5], [0.0, -0.8], 0.03).min(line(half, [0.2, -0.5], [0.2, -0.8], 0.03));
    let pupil = disc(half, [0.3, 0.06], 0.075);
    vec![(INK, skull - 0.1), (0xe0e4ec, skull), (INK, eye.min(nose).min(gap)), (0xff3040, pupil)]
}

fn chip(point: Vec2) -> Layers {
    let side = wedge(point, 4.0);
    let pin = |x: f32| line(side, [x, 0.5], [x, 0.78], 0.06);
    let pins = pin(0.13).min(pin(0.39));
    let body = plate(point, [0.0; 2], [0.6; 2], 0.08);
    let backing = plate(point, [0.0; 2], [0.87; 2], 0.26);
    vec![(0x0c7858, backing), (0xf0c050, pins), (INK, body), (0xf0c050, word(point, "CPU", 0.34))]
}

fn mascot(point: Vec2) -> Layers {
    let half = mirrored(point);
    let head = plate(point, [0.0, -0.2], [0.68, 0.56], 0.36);
    let ear = plate(half, [0.7, -0.2], [0.1, 0.2], 0.08);
    let aerial = line(point, [0.0, 0.3], [0.16, 0.62], 0.02);
    let bulb = disc(point, [0.18, 0.66], 0.11);
    let smile = (disc(half, [0.24, -0.24], 0.14).abs() - 0.045).max(-0.24 - half.y);
    vec![
        (INK, head.min(ear).min(aerial).min(bulb) - 0.08),
        (0xff8020, ear.min(bulb)),
        (0xe8ecf4, head),
        (INK, plate(point, [0.0, -0.18], [0.54, 0.32], 0.24)),
        (0x20e0ff, smile),
    ]
}

fn flame(point: Vec2) -> Layers {
    let tongue = |scale: f32, lift: f32| {
        let point = (point - vec2(0.0, lift)) / scale;
        let swayed =
            vec2(point.x - 0.11 * (point.y * 4.5).sin() * ramp(-0.4, 0.4, point.y), point.y);
        let tips = [
            [-0.5, -0.15],
            [-0.42, 0.36],
            [-0.2, 0.12],
            [0.04, 0.78],
            [0.3, 0.16],
            [0.48, 0.3],
            [0.5, -0.15],
        ];
        polygon(swayed, &tips).min(disc(point, [0.0, -0.26], 0.51)) * scale
    };
    let outer = tongue(1.0, 0.0);
    vec![
        (INK, outer - 0.1),
        (0xf03818, outer - 0.02),
        (0xff9818, tongue(0.7, -0.18)),
        (0xffe860, tongue(0.4, -0.38)),
    ]
}

fn crown(point: Vec2) -> Layers {
    let half = mirrored(point);
    let corners = [
        [-0.54, -0.55],
        [-0.68, 0.3],
        [-0.3, 0.0],
        [0.0, 0.52],
        [0.3, 0.0],
        [0.68, 0.3],
        [0.54, -0.55],
    ];
    let tips = disc(half, [0.68, 0.34], 0.11).min(disc(point, [0.0, 0.56], 0.12));
    let crown = polygon(point, &corners).min(tips);
    let jewels = disc(half, [0.32, -0.42], 0.06).min(disc(point, [0.0, -0.42], 0.06));
    vec![
        (0x583008, crown - 0.09),
        (0xffd040, crown),
        (0xd89018, crown.max(point.y + 0.29)),
        (0x30d0ff, jewels),
        (0xff2858, polygon(point, &[[0.0, 0.16], [0.12, -0.02], [0.0, -0.2], [-0.12, -0.02]])),
    ]
}

fn warning(point: Vec2) -> Layers {
    let sign = polygon(point, &[[0.0, 0.62], [0.7, -0.58], [-0.7, -0.58]]);
    let mark = line(point, [0.0, 0.28], [0.0, -0.14], 0.085).min(disc(point, [0.0, -0.42], 0.1));
    vec![(0xe02818, sign - 0.2), (PAPER, sign - 0.03), (INK, mark)]
}

fn snowflake(point: Vec2) -> Layers {
    let arm = wedge(point, 6.0);
    let twig = |y: f32, reach: f32| line(arm, [0.0, y], [reach, y + reach * 0.75], 0.04);
    let flake = line(arm, [0.0; 2], [0.0, 0.68], 0.05).min(twig(0.44, 0.16)).min(twig(0.2, 0.14));
    let badge = arm.dot(Vec2::from_angle(PI / 3.0)) - 0.76;
    vec![(0x1450c0, badge), (0x2888f0, badge.max(point.x - point.y)), (0xffffff, flake)]
}

fn moon(point: Vec2) -> Layers {
    let crescent = disc(point, [-0.04, 0.0], 0.6).max(-disc(point, [0.22, 0.12], 0.5));
    let specks = [([0.1, 0.3], 0.05), ([0.42, 0.2], 0.07), ([0.24, -0.06], 0.04)];
    let star = specks.map(|(at, size)| disc(point, at, size)).into_iter().fold(f32::MAX, f32::min);
    let ring = disc(point, [0.0; 2], 0.77).abs() - 0.02;
    vec![(0x141838, disc(point, [0.0; 2], 0.88)), (0xffd878, crescent.min(star).min(ring))]
}

fn blossom(point: Vec2) -> Layers {
    let petal = wedge(point, 5.0);
    let flower = disc(petal, [0.0, 0.5], 0.37).max(-disc(petal, [0.0, 0.94], 0.15));
    let flower = flower.min(disc(point, [0.0; 2], 0.4));
    let stamen = line(petal, [0.0; 2], [0.0, 0.42], 0.018).min(disc(petal, [0.0, 0.46], 0.055));
    let heart = disc(point, [0.0; 2], 0.15);
    vec![(0xc81830, flower), (0xf04858, flower + 0.09), (0xffd878, stamen.min(heart))]
}

fn passed(point: Vec2) -> Layers {
    let tick = line(point, [-0.2, -0.34], [-0.04, -0.5], 0.06).min(line(
        point,
        [-0.04, -0.5],
        [0.26, -0.2],
        0.06,
    ));
    let ring = disc(point, [0.0; 2], 0.77).abs() - 0.022;
    let words = word(point - vec2(0.0, 0.18), "TEST", 0.31);
    vec![(0xff7018, disc(point, [0.0; 2], 0.88)), (PAPER, tick.min(ring).min(words))]
}

fn sundown(point: Vec2) -> Layers {
    let bands =
        ((point.y * 5.5).rem_euclid(1.0) - 0.5).abs() / 5.5 - 0.075 * ramp(0.35, -0.9, point.y);
    let sun = disc(point, [0.0; 2], 0.7);
    let sun = if point.y < 0.2 { sun.max(-bands) } else { sun };
    let lower = |y: f32| sun.max(point.y - y);
    vec![
        (0x200848, disc(point, [0.0; 2], 0.88)),
        (0xffe040, sun),
        (0xff8840, lower(0.09)),
        (0xff2890, lower(-0.27)),
    ]
}

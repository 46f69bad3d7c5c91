//! One chip for each family of tags.
//! Package, colour and emblem all differ, since a hologram keeps only the first and last.

use super::{CASING, METAL};
use crate::modelling::*;
use crate::palette::*;

/// A package with gold pins along its edges, a dark die and a lit emblem.
/// Outlines are about 2 across.
fn chip(package: &[Point], color: u32, glow: u32, emblem: Shape) -> Model {
    let mut model = Model::default();
    model.add(CASING.tint(color), slab(package, 0.36, 0.09).sized(0.2));
    model.add(CASING.tint(INK), slab(package, 0.44, 0.04).scaled(0.155, 0.155, 0.2));
    model.add(Material::light("glow", glow, 1.2), emblem.scaled(0.115, 0.115, 0.1));
    for (&[x, y, cut], &[next_x, next_y, next_cut]) in
        package.iter().zip(package.iter().cycle().skip(1))
    {
        let edge = glam::vec2(next_x - x, next_y - y);
        let count = ((edge.length() - (cut + next_cut) * 0.6) / 0.34) as u32;
        let pins = block(0.19, 0.44, 0.14, 0.04)
            .row(count, [0.34, 0.0, 0.0])
            .turn_z(edge.to_angle().to_degrees());
        model
            .add(METAL.tint(GOLD), pins.at((x + next_x) / 2.0, (y + next_y) / 2.0, 0.0).sized(0.2));
    }
    model
}

fn emblem(points: &[[f32; 2]]) -> Shape {
    slab(&points.iter().map(|&[x, y]| [x, y, 0.06]).collect::<Vec<_>>(), 1.05, 0.04)
}

fn bar(length: f32, width: f32) -> Shape {
    block(length, width, 1.05, 0.05)
}

fn oblong(x: f32, y: f32) -> [Point; 4] {
    [[-x, -y, 0.2], [x, -y, 0.2], [x, y, 0.2], [-x, y, 0.2]]
}

pub fn thermal() -> Model {
    let flame = [
        [0.0, -1.05, 0.4],
        [0.85, -0.5, 0.45],
        [0.55, 0.3, 0.3],
        [0.05, 1.05, 0.0],
        [-0.2, 0.05, 0.15],
        [-0.5, 0.4, 0.0],
        [-0.85, -0.5, 0.45],
    ];
    let package = [
        [-1.0, -1.0, 0.2],
        [1.0, -1.0, 0.2],
        [1.0, 0.45, 0.15],
        [0.0, 1.3, 0.15],
        [-1.0, 0.45, 0.15],
    ];
    chip(&package, 0xff5a1e, 0xff8a30, slab(&flame, 1.05, 0.04))
}

pub fn shock() -> Model {
    let bolt =
        [[0.45, 1.1], [-0.65, -0.15], [-0.08, -0.15], [-0.45, -1.1], [0.65, 0.2], [0.08, 0.2]];
    chip(&polygon(4, 1.35, 0.18), 0xffd21e, 0xffe650, emblem(&bolt))
}

pub fn cryo() -> Model {
    let twig = bar(0.34, 0.13).at(0.14, 0.0, 0.0);
    let branch = bar(1.05, 0.16)
        .at(0.52, 0.0, 0.0)
        .and(twig.clone().turn_z(50.0).and(twig.turn_z(-50.0)).at(0.62, 0.0, 0.0));
    chip(&polygon(6, 1.2, 0.12), 0x8cdcff, 0xb0f0ff, branch.ring(6, Shape::turn_z))
}

pub fn kinetic() -> Model {
    let spikes = polygon(16, 1.0, 0.0).into_iter().zip([1.1, 0.45, 0.8, 0.45].into_iter().cycle());
    let burst: Vec<_> = spikes.map(|([x, y, _], reach)| [x * reach, y * reach]).collect();
    chip(&oblong(1.0, 1.0), 0xaab6c8, 0xffffff, emblem(&burst))
}

pub fn dash() -> Model {
    let chevron = emblem(&[
        [-0.45, 0.65],
        [-0.05, 0.65],
        [0.45, 0.0],
        [-0.05, -0.65],
        [-0.45, -0.65],
        [0.05, 0.0],
    ]);
    let package = [[-1.35, -0.8, 0.15], [0.85, -0.8, 0.15], [1.35, 0.8, 0.15], [-0.85, 0.8, 0.15]];
    chip(&package, 0x14d8c0, 0x50ffe0, chevron.row(2, [0.7, 0.0, 0.0]))
}

pub fn minion() -> Model {
    let face =
        collar(0.52, 0.72, 1.05, 20).outward().and(bar(0.18, 0.4).at(0.2, 0.0, 0.0).both_ends());
    let aerials = bar(0.45, 0.14).at(0.88, 0.0, 0.0).turn_z(55.0).both_ends();
    chip(&polygon(10, 1.15, 0.2), 0xa060ff, 0xd0a0ff, face.and(aerials).at(0.0, -0.08, 0.0))
}

pub fn projectile() -> Model {
    let bullet = slab(
        &[
            [-0.3, -0.38, 0.0],
            [0.55, -0.38, 0.25],
            [1.1, 0.0, 0.05],
            [0.55, 0.38, 0.25],
            [-0.3, 0.38, 0.0],
        ],
        1.05,
        0.04,
    );
    let package = [
        [-1.15, -0.8, 0.2],
        [0.7, -0.8, 0.15],
        [1.4, 0.0, 0.15],
        [0.7, 0.8, 0.15],
        [-1.15, 0.8, 0.2],
    ];
    chip(
        &package,
        0x3a7bff,
        0x80b8ff,
        bullet.and(bar(0.6, 0.13).row(3, [0.0, 0.3, 0.0]).at(-0.75, 0.0, 0.0)),
    )
}

pub fn melee() -> Model {
    let blade = emblem(&[[-0.2, -0.4], [0.2, -0.4], [0.2, 0.9], [0.0, 1.3], [-0.2, 0.9]]);
    let hilt = bar(1.0, 0.18).at(0.0, -0.55, 0.0).and(bar(0.2, 0.65).at(0.0, -0.92, 0.0));
    chip(&oblong(0.75, 1.15), 0xf03a6a, 0xff80a0, blade.and(hilt))
}

pub fn defence() -> Model {
    let shield = [
        [0.0, -1.3, 0.15],
        [1.0, -0.4, 0.3],
        [1.0, 1.0, 0.15],
        [-1.0, 1.0, 0.15],
        [-1.0, -0.4, 0.3],
    ];
    let half = emblem(&[[0.06, -1.05], [0.75, -0.35], [0.75, 0.65], [0.06, 0.9]]);
    chip(&shield, WHITE, 0x70d0ff, half.both_ends())
}

pub fn sustain() -> Model {
    let package: Vec<Point> = polygon(8, 1.15, 0.1);
    chip(&package, 0x2fd060, 0x60ff98, bar(1.75, 0.58).crossed())
}

pub fn logic() -> Model {
    let node = bar(0.7, 0.15)
        .at(0.3, 0.0, 0.0)
        .and(collar(0.12, 0.28, 1.05, 12).outward().at(0.8, 0.0, 0.0));
    let package = [[-1.4, -0.85, 0.25], [1.4, -0.85, 0.25], [0.0, 1.6, 0.25]];
    chip(&package, 0xe858d8, 0xffa0f0, node.turn_z(90.0).ring(3, Shape::turn_z).sized(0.98))
}

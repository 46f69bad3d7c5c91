//! What the near hand swings. Each has a lit edge or face that draws the arc of a swing.

use super::{Weapon, bore};
use crate::modelling::*;
use crate::palette::*;

impl Weapon {
    fn hilt(&mut self, length: f32) {
        let middle = 0.08 - length / 2.0;
        self.frame(bore(cylinder(0.022, length, 0.0, 12), middle, 0.0));
        self.rubber(bore(
            collar(0.02, 0.03, 0.022, 12).row((length / 0.032) as u32, [0.0, 0.029, 0.0]),
            middle,
            0.0,
        ));
        self.metal(bore(cylinder(0.038, 0.045, 0.013, 14), 0.07 - length, 0.0));
        self.glow(bore(dome(0.022, 0.016, 10).turn_x(180.0), 0.048 - length, 0.0));
    }
}

pub fn arc_blade() -> Model {
    let mut blade = Weapon::new(WHITE, CYAN, STEEL, 0x00d4ff);
    blade.hilt(0.2);
    blade.glow(slab(
        &[[0.17, -0.062, 0.0], [0.78, -0.085, 0.16], [1.0, 0.062, 0.0], [0.17, 0.02, 0.0]],
        0.014,
        0.006,
    ));
    blade.frame(slab(
        &[[0.12, -0.03, 0.0], [0.72, -0.04, 0.1], [0.9, 0.05, 0.0], [0.12, 0.04, 0.0]],
        0.028,
        0.006,
    ));
    blade.shell(slab(
        &[[0.2, -0.012, 0.0], [0.46, -0.018, 0.0], [0.5, 0.068, 0.0], [0.23, 0.062, 0.0]],
        0.048,
        0.012,
    ));
    blade.shell(slab(
        &[[0.468, -0.018, 0.0], [0.72, -0.016, 0.08], [0.91, 0.078, 0.0], [0.508, 0.068, 0.0]],
        0.042,
        0.012,
    ));
    blade.accent(slab(
        &[[0.27, 0.05, 0.0], [0.3, 0.09, 0.01], [0.4, 0.09, 0.01], [0.46, 0.05, 0.0]],
        0.028,
        0.007,
    ));
    let guard = [
        [0.075, -0.05, 0.02],
        [0.13, -0.115, 0.02],
        [0.26, -0.125, 0.0],
        [0.19, -0.06, 0.02],
        [0.21, 0.06, 0.01],
        [0.1, 0.1, 0.02],
        [0.075, 0.05, 0.01],
    ];
    blade.accent(slab(&guard, 0.066, 0.014));
    blade.metal(collar(0.026, 0.042, 0.08, 18).outward().at(0.142, 0.0, 0.0));
    blade.glow(cylinder(0.024, 0.076, 0.004, 12).outward().at(0.142, 0.0, 0.0));
    blade.gauge(5, [0.35, 0.025, 0.024]);
    blade.vents(4, 0.03, [0.58, 0.026, 0.021]);
    blade.screws(0.021, &[[0.7, 0.028]]);
    blade.finish([1.0, 0.06])
}

pub fn heat_cleaver() -> Model {
    let mut blade = Weapon::new(0x3a4258, 0xff7a1a, STEEL, 0xff8800);
    blade.hilt(0.27);
    blade.glow(slab(
        &[
            [0.22, -0.19, 0.02],
            [0.72, -0.235, 0.2],
            [0.98, -0.15, 0.01],
            [0.9, -0.05, 0.0],
            [0.22, -0.05, 0.0],
        ],
        0.016,
        0.007,
    ));
    blade.metal(slab(
        &[
            [0.2, -0.15, 0.02],
            [0.72, -0.19, 0.18],
            [0.955, -0.12, 0.0],
            [0.89, 0.04, 0.0],
            [0.18, 0.04, 0.0],
        ],
        0.034,
        0.012,
    ));
    blade.shell(slab(
        &[
            [0.17, -0.09, 0.02],
            [0.3, -0.12, 0.02],
            [0.53, -0.13, 0.0],
            [0.57, 0.07, 0.0],
            [0.17, 0.07, 0.0],
        ],
        0.058,
        0.012,
    ));
    blade.shell(slab(
        &[
            [0.538, -0.13, 0.0],
            [0.76, -0.13, 0.08],
            [0.915, -0.08, 0.01],
            [0.87, 0.1, 0.015],
            [0.72, 0.1, 0.0],
            [0.69, 0.07, 0.0],
            [0.578, 0.07, 0.0],
        ],
        0.054,
        0.012,
    ));
    blade.rubber(block(0.2, 0.1, 0.06, 0.008).at(0.4, -0.035, 0.0));
    blade.glow(
        brick(0.014, 0.075, 0.063).turn_z(-14.0).row(6, [0.029, 0.0, 0.0]).at(0.4, -0.035, 0.0),
    );
    blade.accent(collar(0.03, 0.052, 0.066, 18).outward().at(0.8, 0.015, 0.0));
    blade.rubber(cylinder(0.031, 0.057, 0.0, 12).outward().at(0.8, 0.015, 0.0));
    blade.accent(slab(
        &[
            [0.08, -0.1, 0.02],
            [0.16, -0.14, 0.02],
            [0.23, -0.02, 0.02],
            [0.26, 0.1, 0.02],
            [0.08, 0.08, 0.03],
        ],
        0.086,
        0.016,
    ));
    blade.accent(block(0.4, 0.036, 0.07, 0.011).at(0.47, 0.07, 0.0));
    blade.metal(
        collar(0.012, 0.02, 0.09, 10).turn_z(40.0).row(3, [0.07, 0.0, 0.0]).at(0.38, 0.11, 0.0),
    );
    blade.glow(dome(0.022, 0.01, 10).outward().at(0.155, 0.0, 0.043).both_sides());
    blade.screws(0.027, &[[0.6, -0.085], [0.67, -0.085], [0.74, -0.085]]);
    blade.finish([0.98, -0.15])
}

pub fn piston_hammer() -> Model {
    const HEAD: f32 = 0.78;
    let mut hammer = Weapon::new(0x3a68e8, 0xffc21a, STEEL, 0xffb040);
    hammer.hilt(0.3);
    hammer.metal(bore(cylinder(0.022, 0.6, 0.0, 10), 0.38, 0.0));
    hammer.accent(bore(cylinder(0.042, 0.06, 0.014, 14), 0.11, 0.0));
    let neck = [[0.0, 0.0, 0.0], [0.036, 0.0, 0.01], [0.04, 0.14, 0.03], [0.075, 0.22, 0.0]];
    hammer.frame(bore(lathe(&neck, 14), 0.43, 0.0));
    hammer.glow(bore(wire(0.038, 0.008, 12).row(3, [0.0, 0.04, 0.0]), 0.5, 0.0));
    hammer.shell(pillow(0.3, 0.28, 0.22, 0.045).at(HEAD, 0.0, 0.0));
    hammer.accent(bore(cylinder(0.055, 0.06, 0.018, 14), HEAD + 0.16, 0.0));

    // The lower ram is out and the upper is in, as if caught mid-stroke.
    for (way, stroke) in [(1.0, -0.04), (-1.0, 0.04)] {
        let end = |shape: Shape| shape.at(HEAD, stroke, 0.0).scaled(1.0, way, 1.0);
        hammer.glow(end(cylinder(0.07, 0.14, 0.0, 12).at(0.0, 0.16, 0.0)));
        let ram = cylinder(0.018, 0.14, 0.0, 8).at(0.1, 0.16, 0.0).turn_y(45.0);
        hammer.metal(end(ram.ring(4, Shape::turn_y)));
        let face = [[0.0, 0.21, 0.0], [0.13, 0.21, 0.015], [0.17, 0.31, 0.015], [0.0, 0.31, 0.0]];
        hammer.accent(end(lathe(&face, 20)));
        hammer.metal(end(cylinder(0.155, 0.05, 0.016, 20).at(0.0, 0.33, 0.0)));
    }
    hammer.gauge(7, [HEAD, -0.078, 0.11]);
    hammer.screws(0.11, &[[HEAD - 0.095, 0.08], [HEAD + 0.095, 0.08]]);
    hammer.finish([HEAD + 0.17, 0.0])
}

pub fn parry_baton() -> Model {
    let mut sabre = Weapon::new(0x8a50f0, GOLD, 0xdce4f0, 0xd8a8ff);
    sabre.hilt(0.19);
    let edge = [[0.2, -0.04, 0.0], [0.9, -0.04, 0.3], [1.15, 0.08, 0.0], [0.2, 0.0, 0.0]];
    sabre.glow(slab(&edge, 0.014, 0.003));
    let spine = [[0.2, -0.012, 0.0], [0.86, -0.008, 0.2], [1.07, 0.076, 0.0], [0.2, 0.028, 0.0]];
    sabre.metal(slab(&spine, 0.026, 0.005));
    let forte = [[0.2, -0.052, 0.0], [0.4, -0.046, 0.0], [0.48, 0.046, 0.0], [0.2, 0.046, 0.0]];
    sabre.shell(slab(&forte, 0.046, 0.01));

    // The guard is a buckler that faces the camera, so that it is round from the side too.
    let guard = |shape: Shape| shape.outward().at(0.16, 0.0, 0.0);
    sabre.shell(guard(cylinder(0.1, 0.06, 0.018, 24)));
    sabre.glow(guard(cylinder(0.114, 0.03, 0.0, 24)));
    sabre.accent(guard(collar(0.112, 0.138, 0.05, 24)));
    sabre.gauge(3, [0.36, 0.0, 0.022]);
    sabre.finish([1.15, 0.08])
}

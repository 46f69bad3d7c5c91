//! Leg pieces. Each bone is 0.215 m long, and the sole is 0.1 m under the foot's joint.

use super::{BLUE, DARK, Joint, LIT, Outfit, PALE};
use crate::modelling::*;

/// Winged heels and long toes.
pub fn sprinter_legs(outfit: &mut Outfit) {
    outfit.on(Joint::Shin);
    let knee = [[0.02, -0.16, 0.0], [0.12, -0.08, 0.03], [0.15, 0.13, 0.0], [0.0, 0.0, 0.0]];
    outfit.add(BLUE, slab(&knee, 0.09, 0.02));
    outfit.on(Joint::Foot);
    for (degrees, length, paint) in [(128.0, 0.4, LIT), (148.0, 0.36, PALE), (168.0, 0.28, PALE)] {
        let feather = [
            [0.0, -0.02, 0.0],
            [length * 0.6, -0.055, 0.08],
            [length, 0.02, 0.0],
            [0.0, 0.04, 0.0],
        ];
        outfit.add(
            paint,
            slab(&feather, 0.03, 0.008).turn_z(degrees).turn_y(10.0).at(-0.04, 0.01, 0.1),
        );
    }
    outfit.hub(0.05, 0.05, [-0.04, 0.01, 0.11]);
    let toe = [
        [0.1, -0.095, 0.0],
        [0.27, -0.095, 0.06],
        [0.35, 0.0, 0.0],
        [0.22, -0.03, 0.04],
        [0.1, 0.02, 0.0],
    ];
    outfit.add(PALE, slab(&toe, 0.13, 0.02));
}

/// A reel on each hip, and cable in loops and coils.
pub fn cabled_legs(outfit: &mut Outfit) {
    outfit.on(Joint::Thigh);
    outfit.add(PALE, cylinder(0.125, 0.025, 0.008, 16).outward().at(-0.02, -0.05, 0.14));
    outfit.hub(0.085, 0.12, [-0.02, -0.05, 0.1]);
    let slack = [[-0.06, -0.03, 0.08], [-0.46, 0.02, 0.08], [-0.44, -0.3, 0.06], [0.0, -0.2, 0.04]];
    outfit.add(LIT, tube(&slack, 0.034, 0.2, 6));
    outfit.on(Joint::Shin);
    outfit.add(BLUE, torus(0.11, 0.03, 14).row(3, [0.0, 0.055, 0.0]).at(0.0, -0.1, 0.0));
    let slack = [[-0.06, -0.03, 0.0], [-0.38, 0.0, 0.0], [-0.36, -0.18, 0.0], [-0.07, -0.19, 0.0]];
    outfit.add(PALE, tube(&slack, 0.032, 0.12, 6));
}

/// Great square boots, driven by rams.
pub fn piston_legs(outfit: &mut Outfit) {
    outfit.on(Joint::Shin);
    outfit.add(PALE, pillow(0.25, 0.2, 0.21, 0.04).at(0.01, -0.08, 0.01));
    outfit.add(BLUE, pillow(0.13, 0.17, 0.19, 0.04).turn_z(-14.0).at(0.12, 0.02, 0.01));
    let ram = |shape: Shape| shape.turn_z(14.0).at(-0.18, -0.02, 0.02);
    outfit.add(BLUE, ram(cylinder(0.075, 0.22, 0.02, 12).at(0.0, 0.04, 0.0)));
    outfit.add(LIT, ram(cylinder(0.079, 0.04, 0.0, 12).at(0.0, 0.07, 0.0)));
    outfit.add(DARK, ram(cylinder(0.036, 0.16, 0.0, 8).at(0.0, -0.13, 0.0)));
    outfit.on(Joint::Foot);
    let boot = [[-0.2, -0.06, 0.0], [0.28, -0.06, 0.0], [0.25, 0.07, 0.05], [-0.17, 0.07, 0.03]];
    outfit.add(PALE, slab(&boot, 0.23, 0.03).at(0.0, 0.0, 0.01));
    outfit.add(BLUE, block(0.13, 0.13, 0.245, 0.035).at(0.23, 0.01, 0.01));
    outfit
        .add(DARK, block(0.12, 0.06, 0.25, 0.012).row(4, [0.13, 0.0, 0.0]).at(0.045, -0.072, 0.01));
}

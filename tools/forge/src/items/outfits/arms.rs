//! Arm pieces. The upper arm hangs down from its joint, and the forearm points forward.

use super::{BLUE, DARK, Joint, LIT, Outfit, PALE};
use crate::modelling::*;

/// Geared motors, and a blade swept back from each elbow.
pub fn servo_arms(outfit: &mut Outfit) {
    outfit.on(Joint::Arm);
    outfit.hub(0.105, 0.1, [0.0, 0.0, 0.07]);
    let teeth = brick(0.07, 0.055, 0.06).at(0.115, 0.0, 0.0).ring(8, Shape::turn_z);
    outfit.add(PALE, teeth.at(0.0, 0.0, 0.07));
    outfit.on(Joint::Forearm);
    outfit.hub(0.065, 0.16, [0.0, 0.0, 0.0]);
    let blade = [[0.16, -0.03, 0.0], [0.08, -0.19, 0.1], [-0.42, -0.34, 0.0], [-0.03, -0.02, 0.0]];
    outfit.add(PALE, slab(&blade, 0.05, 0.014).at(0.0, 0.0, 0.04));
    let edge = [[0.1, -0.1, 0.0], [0.07, -0.235, 0.06], [-0.52, -0.42, 0.0], [-0.1, -0.12, 0.0]];
    outfit.add(LIT, slab(&edge, 0.025, 0.006).at(0.0, 0.0, 0.04));
}

/// A spanner on a boom from each shoulder, and a drill on each wrist.
pub fn tool_arms(outfit: &mut Outfit) {
    outfit.on(Joint::Arm);
    let boom = [[0.0, 0.0, 0.08], [-0.26, -0.16, 0.13], [-0.48, -0.08, 0.13]];
    outfit.add(DARK, tube(&boom, 0.03, 0.03, 6));
    outfit.hub(0.052, 0.08, boom[1]);
    let jaw = [
        [0.0, -0.05, 0.0],
        [0.14, 0.03, 0.07],
        [0.06, 0.2, 0.01],
        [0.055, 0.07, 0.02],
        [0.0, 0.05, 0.0],
    ];
    outfit.add(
        PALE,
        slab(&jaw, 0.06, 0.012).both_ends().sized(1.2).turn_z(66.0).at(-0.48, -0.08, 0.13),
    );
    outfit.on(Joint::Forearm);
    outfit.add(BLUE, pillow(0.18, 0.13, 0.12, 0.03).at(0.06, -0.085, 0.05));
    outfit.add(LIT, brick(0.1, 0.03, 0.126).at(0.06, -0.09, 0.05));
    let drill = |shape: Shape| shape.forward().at(0.15, -0.11, 0.06);
    outfit.add(PALE, drill(cone(0.065, 0.26, 10)));
    for (along, radius) in [(0.04, 0.058), (0.11, 0.043), (0.18, 0.027)] {
        outfit.add(DARK, drill(wire(radius, 0.014, 10).turn_z(14.0).at(0.0, along, 0.0)));
    }
}

/// Square shoulders, and gauntlets as thick as the waist.
pub fn loader_arms(outfit: &mut Outfit) {
    outfit.on(Joint::Arm);
    outfit.add(PALE, pillow(0.3, 0.2, 0.22, 0.045).at(0.0, 0.0, 0.05));
    outfit.add(BLUE, block(0.32, 0.06, 0.24, 0.02).at(0.0, -0.06, 0.05));
    outfit.on(Joint::Forearm);
    let mut heavy = |paint, shape: Shape| outfit.add(paint, shape.scaled(1.25, 1.35, 1.1));
    let gauntlet =
        [[-0.1, -0.08, 0.03], [0.16, -0.16, 0.02], [0.16, 0.12, 0.02], [-0.08, 0.07, 0.03]];
    heavy(BLUE, slab(&gauntlet, 0.22, 0.04).at(0.0, 0.0, 0.02));
    heavy(PALE, block(0.07, 0.32, 0.25, 0.025).at(0.15, -0.02, 0.02));
    heavy(
        LIT,
        brick(0.03, 0.12, 0.226).turn_z(-20.0).row(2, [0.07, 0.0, 0.0]).at(0.03, -0.01, 0.02),
    );
    let fork = [
        [0.16, -0.18, 0.0],
        [0.36, -0.18, 0.04],
        [0.42, -0.08, 0.0],
        [0.32, -0.115, 0.02],
        [0.16, -0.11, 0.0],
    ];
    heavy(DARK, slab(&fork, 0.06, 0.012).row(2, [0.0, 0.0, 0.14]).at(0.0, 0.0, 0.02));
}

//! The player's minions that keep to the ground, in the player's white and cyan.

use super::moves::{Moves, wave};
use super::parts::{four_legs, hubs, lens};
use crate::modelling::*;
use crate::palette::*;

/// A little gun on a tripod.
pub fn sentry() -> Model {
    let mut model = Model::default();
    model.joint("base", "root", [0.0; 3]);
    let leg = [
        [0.02, 0.2, 0.0],
        [0.16, 0.15, 0.05],
        [0.26, 0.0, 0.0],
        [0.17, 0.0, 0.0],
        [0.02, 0.11, 0.0],
    ];
    model.add(SHELL.tint(CYAN), slab(&leg, 0.06, 0.015).turn_y(60.0).ring(3, Shape::turn_y));
    model.add(FRAME.tint(GRAPHITE), cylinder(0.05, 0.2, 0.0, 8).at(0.0, 0.2, 0.0));
    model.joint("body", "base", [0.0, 0.38, 0.0]);
    model.add(SHELL.tint(WHITE), pillow(0.3, 0.22, 0.22, 0.08));
    hubs(&mut model, [-0.03, 0.0, 0.11], 0.06, CYAN, FRIENDLY_GLOW);
    lens(&mut model, "body", [0.145, 0.04], 0.045, FRIENDLY_EYE);
    model.joint("barrel", "body", [0.12, -0.06, 0.0]);
    model.add(FRAME.tint(GRAPHITE), cylinder(0.028, 0.2, 0.0, 8).forward().at(0.08, 0.0, 0.0));
    model.add(SHELL.tint(CYAN), collar(0.02, 0.045, 0.06, 8).forward().at(0.17, 0.0, 0.0));
    Moves {
        size: 0.12,
        lean: 0.0,
        coiled: Pose::rest().shift("barrel", 0.03, 0.0),
        struck: Pose::rest().shift("barrel", -0.07, 0.0).bend("body", 10.0),
        fidget: |phase| Pose::rest().twist("body", wave(phase) * 18.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A pup with a saw for a snout and an aerial for a tail.
pub fn crawler() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.2, 0.0]);
    model.add(
        SHELL.tint(WHITE),
        ball(0.15, 14).squared(2.6).scaled(1.25, 0.85, 0.95).at(0.0, 0.05, 0.0),
    );
    model.add(SHELL.tint(CYAN), block(0.2, 0.06, 0.1, 0.025).at(-0.02, 0.17, 0.0));
    lens(&mut model, "body", [0.175, 0.09], 0.055, FRIENDLY_EYE);
    model.joint("saw", "body", [0.23, -0.06, 0.0]);
    model.add(FRAME.tint(STEEL), brick(0.13, 0.13, 0.012).ring(3, Shape::turn_z));
    model.add(FRIENDLY_GLOW, cylinder(0.035, 0.03, 0.0, 8).outward());
    model.joint("tail", "body", [-0.15, 0.1, 0.0]);
    model.add(FRAME.tint(GRAPHITE), tube(&[[0.0; 3], [-0.08, 0.18, 0.0]], 0.012, 0.0, 5));
    model.add(FRIENDLY_GLOW, ball(0.03, 6).at(-0.08, 0.18, 0.0));
    four_legs(&mut model, 0.2, 0.24, CYAN);
    Moves {
        size: 0.2,
        stride: 0.16,
        lean: 4.0,
        coiled: Pose::rest().shift("body", -0.06, -0.03).bend("body", 14.0),
        struck: Pose::rest().shift("root", 0.15, 0.04).shift("saw", 0.06, 0.03),
        fidget: |phase| Pose::rest().bend("tail", wave(phase * 4.0) * 18.0),
        swing: |phase| Pose::rest().bend("tail", 20.0 + wave(phase * 2.0) * 15.0),
        machinery: |phase| Pose::rest().bend("saw", phase * -720.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

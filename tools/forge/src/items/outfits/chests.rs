//! Chest pieces. The head hides much of the torso, so each makes its outline behind the back.

use super::{BLUE, DARK, Joint, LIT, Outfit, PALE};
use crate::modelling::*;

/// Three cards a side, fanned like wings.
pub fn bus_frame(outfit: &mut Outfit) {
    outfit.on(Joint::Torso);
    for (degrees, length) in [(152.0, 0.62), (180.0, 0.54), (208.0, 0.42)] {
        let fanned =
            |shape: Shape| shape.turn_z(degrees).turn_y(24.0).at(-0.24, 0.2, 0.1).both_sides();
        let card = [
            [0.0, -0.03, 0.0],
            [length, -0.075, 0.01],
            [length - 0.07, 0.07, 0.01],
            [0.0, 0.03, 0.0],
        ];
        outfit.add(PALE, fanned(slab(&card, 0.04, 0.012)));
        outfit.add(LIT, fanned(brick(length * 0.55, 0.04, 0.05).at(length * 0.58, 0.0, 0.0)));
    }
    outfit.add(DARK, block(0.06, 0.07, 0.24, 0.02).at(0.16, 0.05, 0.0));
    outfit.hub(0.085, 0.36, [-0.25, 0.2, 0.0]);
}

pub fn reactor_housing(outfit: &mut Outfit) {
    outfit.on(Joint::Torso);
    let core = |shape: Shape| shape.at(-0.46, 0.16, 0.0);
    outfit.add(LIT, core(ball(0.2, 16)));
    outfit.add(PALE, core(collar(0.17, 0.27, 0.24, 24).outward()));
    let clamp = block(0.14, 0.1, 0.29, 0.025).at(0.235, 0.0, 0.0);
    outfit.add(BLUE, core(clamp.ring(6, Shape::turn_z)));
    let stacks =
        |shape: Shape| core(shape.turn_x(30.0).turn_z(35.0).at(0.0, 0.0, 0.06).both_sides());
    outfit.add(DARK, stacks(cylinder(0.05, 0.26, 0.0, 10).at(0.0, 0.28, 0.0)));
    outfit.add(PALE, stacks(collar(0.04, 0.07, 0.08, 12).at(0.0, 0.42, 0.0)));
    outfit.add(PALE, collar(0.08, 0.125, 0.08, 18).forward().at(0.2, 0.16, 0.0));
    outfit.add(LIT, dome(0.085, 0.06, 14).forward().at(0.22, 0.16, 0.0));
}

pub fn siege_shell(outfit: &mut Outfit) {
    outfit.on(Joint::Torso);
    let back = |shape: Shape| shape.turn_z(98.0).at(-0.2, 0.1, 0.0);
    outfit.add(PALE, back(dome(0.33, 0.34, 20)));
    outfit.add(BLUE, back(collar(0.2, 0.37, 0.08, 20)));
    let stud = |degrees: f32| cone(0.075, 0.17, 8).at(0.0, 0.3, 0.0).turn_z(degrees);
    let studs: Shape = [-48.0, 0.0, 48.0].map(stud).into_iter().collect();
    outfit.add(BLUE, back(studs.and(stud(52.0).turn_y(90.0).both_sides())));
    let shoulders = |shape: Shape| shape.turn_x(48.0).at(0.0, 0.22, 0.27).both_sides();
    outfit.add(PALE, shoulders(dome(0.17, 0.15, 16)));
    outfit.add(BLUE, shoulders(collar(0.1, 0.185, 0.045, 16)));
    let prow = [
        [0.1, 0.31, 0.0],
        [0.24, 0.29, 0.03],
        [0.32, 0.14, 0.03],
        [0.2, -0.06, 0.03],
        [0.08, -0.03, 0.0],
    ];
    outfit.add(PALE, slab(&prow, 0.32, 0.05));
    outfit.add(LIT, block(0.14, 0.035, 0.33, 0.012).at(0.255, 0.15, 0.0));
    outfit.add(BLUE, lathe(&[[0.1, -0.1, 0.0], [0.26, -0.12, 0.01], [0.17, 0.03, 0.0]], 16));
}

//! The furnace's boss: a pot-bellied stove with chimneys and two drop hammers for fists.

use super::hardware::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES};
use crate::modelling::*;

pub fn smelter() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 1.1, 0.0]);
    model.add(IRON, block(0.8, 0.5, 1.0, 0.15));
    stove(&mut model);
    model.joint("head", "torso", [0.42, 1.62, 0.0]);
    let skull = |shape: Shape| shape.squared(2.8).scaled(0.42, 0.33, 0.38).at(0.0, 0.1, 0.0);
    model.add(BLACK, skull(ball(0.96, 20)));
    model.add(IVORY, skull(plate(1.08, 80.0, 70.0, 3.0).turn_x(90.0).turn_z(112.0)));
    glare(&mut model, "head", [0.41, 0.08], 0.19, RED);
    for (side, z) in SIDES {
        arm(&mut model, side, z);
    }
    let hip = [0.0, -0.1, 0.5];
    Legs { hip, girth: 0.29, knee: Knee::Forward, color: BONE, trim: SOOT }.attach(&mut model);
    Moves {
        size: 0.8,
        stride: 0.7,
        lean: 4.0,
        stance: arms(-12.0, -15.0).shift("foot-near", -0.25, 0.0).shift("foot-far", 0.25, 0.0),
        coiled: arms(165.0, -55.0).bend("torso", 16.0).shift("body", -0.15, 0.0),
        struck: arms(62.0, -48.0)
            .bend("torso", -28.0)
            .shift("body", 0.25, -0.24)
            .bend("head", 16.0),
        fidget: |phase| arms(wave(phase * 2.0 - 0.2) * 3.0, 0.0).twist("head", wave(phase) * 12.0),
        swing: |phase| {
            Pose::rest()
                .twist("torso", wave(phase) * 6.0)
                .bend("arm-near", wave(phase) * 14.0)
                .bend("arm-far", wave(phase) * -14.0)
        },
        airborne: arms(35.0, 10.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn stove(model: &mut Model) {
    model.joint("torso", "body", [0.0, 0.1, 0.0]);
    let belly = |shape: Shape| shape.squared(2.5).scaled(0.92, 0.82, 0.85).at(0.0, 0.75, 0.0);
    model.add(BLACK, belly(ball(1.0, 30)));
    model.add(IVORY, belly(plate(1.06, 75.0, 70.0, 3.0).turn_x(90.0).turn_z(122.0)));
    model.add(IVORY, belly(plate(1.05, 62.0, 30.0, 4.0).turn_z(-14.0)));
    model.add(GLOW, belly(plate(1.075, 54.0, 22.0, 4.0).turn_z(-14.0)));
    let bar = |turn: i32| plate(1.11, 3.2, 25.0, 4.0).turn_y(turn as f32 * 17.0).turn_z(-14.0);
    model.add(BLACK, belly((-2..=2).map(bar).collect()));
    let chimney = [
        [0.17, 0.0, 0.0],
        [0.17, 0.7, 0.0],
        [0.25, 0.8, 0.03],
        [0.25, 1.0, 0.03],
        [0.16, 1.0, 0.0],
        [0.16, 0.9, 0.0],
    ];
    let stacks = |shape: Shape| shape.turn_z(16.0).at(-0.55, 1.2, 0.34).both_sides();
    model.add(BLACK, stacks(lathe(&chimney, 18)));
    model.add(
        IVORY,
        stacks(hoop(0.27, 0.1).at(0.0, 0.9, 0.0).and(hoop(0.2, 0.14).at(0.0, 0.4, 0.0))),
    );
    model.add(RED, hoop(0.74, 0.12).squared(2.5).at(0.0, 0.14, 0.0));
    let pipe = [[-0.5, 0.2, 0.3], [-1.08, 0.3, 0.3], [-1.08, 1.15, 0.3], [-0.6, 1.3, 0.3]];
    model.add(WINDING, tube(&pipe, 0.075, 0.2, 8).both_sides());
    model.add(RED, handwheel(0.2).outward().at(-1.08, 0.72, 0.42).both_sides());
    gauges(model, [0.42, 1.28, 0.52], 0.15);
    model.add(
        GLOW,
        stacks(flame(0.16, 0.42).at(0.0, 0.92, 0.0).and(torus(0.175, 0.025, 12).at(0.0, 0.6, 0.0))),
    );
}

fn arm(model: &mut Model, side: &str, z: f32) {
    let arm = format!("arm-{side}");
    model.joint(&arm, "torso", [-0.15, 1.15, 1.0 * z]);
    model.add(BLACK, ball(0.36, 16).squared(2.6));
    model.add(IVORY, dome(0.44, 0.42, 22).squared(2.5));
    model.add(RED, hoop(0.47, 0.09).squared(2.5));
    model.add(BLACK, rivets(0.42, 0.04, 10).squared(2.5).at(0.0, 0.15, 0.0));
    model.add(IRON, rod([0.0; 3], [0.0, -0.8, 0.08 * z], 0.15));
    model.joint(&format!("fist-{side}"), &arm, [0.0, -0.8, 0.08 * z]);
    model.add(IVORY, cylinder(0.24, 0.7, 0.09, 18).forward().at(0.2, 0.0, 0.0));
    let hammer = |shape: Shape| shape.at(0.8, 0.0, 0.0);
    model.add(BLACK, hammer(block(0.56, 0.66, 0.56, 0.09)));
    model.add(GLOW, hammer(brick(0.3, 0.06, 0.57).row(3, [0.0, 0.14, 0.0])));
    model.add(RED, hammer(block(0.64, 0.17, 0.64, 0.05).row(2, [0.0, 0.74, 0.0])));
}

fn arms(shoulder: f32, elbow: f32) -> Pose {
    Pose::rest()
        .bend("arm-near", shoulder)
        .bend("arm-far", shoulder)
        .bend("fist-near", elbow)
        .bend("fist-far", elbow)
}

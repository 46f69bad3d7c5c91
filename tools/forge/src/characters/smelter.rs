//! The furnace's boss: a pot-bellied stove with chimneys and two drop hammers for fists.

use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES, lens};
use crate::modelling::*;
use crate::palette::*;

pub fn smelter() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 1.1, 0.0]);
    model.add(FRAME.tint(GRAPHITE), block(0.8, 0.5, 1.0, 0.15));
    stove(&mut model);
    model.joint("head", "torso", [0.42, 1.62, 0.0]);
    let skull = |shape: Shape| shape.squared(2.8).scaled(0.42, 0.33, 0.38).at(0.0, 0.1, 0.0);
    model.add(SHELL.tint(INK), skull(ball(0.96, 14)));
    model.add(SHELL.tint(CREAM), skull(plate(1.08, 80.0, 70.0, 3.0).turn_x(90.0).turn_z(112.0)));
    lens(&mut model, "head", [0.39, 0.08], 0.15, HOSTILE_EYE);
    for (side, z) in SIDES {
        arm(&mut model, side, z);
    }
    let hip = [0.0, -0.1, 0.5];
    Legs { hip, girth: 0.29, knee: Knee::Forward, color: GRAPHITE, trim: DANGER }
        .attach(&mut model);
    Moves {
        size: 0.8,
        stride: 0.7,
        lean: 4.0,
        stance: arms(-12.0, -15.0).shift("foot-near", -0.25, 0.0).shift("foot-far", 0.25, 0.0),
        coiled: arms(150.0, 10.0).bend("torso", 16.0).shift("body", -0.15, 0.0),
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
    model.add(SHELL.tint(INK), belly(ball(1.0, 22)));
    model.add(SHELL.tint(DANGER), belly(plate(1.06, 75.0, 70.0, 3.0).turn_x(90.0).turn_z(122.0)));
    model.add(SHELL.tint(CREAM), belly(plate(1.05, 62.0, 30.0, 4.0).turn_z(-14.0)));
    model.add(HOSTILE_GLOW, belly(plate(1.075, 54.0, 22.0, 4.0).turn_z(-14.0)));
    let bar = |turn: i32| plate(1.11, 3.2, 25.0, 4.0).turn_y(turn as f32 * 17.0).turn_z(-14.0);
    model.add(SHELL.tint(INK), belly((-2..=2).map(bar).collect()));
    let chimney = [
        [0.17, 0.0, 0.0],
        [0.17, 0.7, 0.0],
        [0.25, 0.8, 0.03],
        [0.25, 1.0, 0.03],
        [0.16, 1.0, 0.0],
        [0.16, 0.9, 0.0],
    ];
    let stacks = |shape: Shape| shape.turn_z(16.0).at(-0.55, 1.2, 0.34).both_sides();
    model.add(FRAME.tint(STEEL), stacks(lathe(&chimney, 14)));
    model.add(
        HOSTILE_GLOW,
        stacks(
            cone(0.17, 0.3, 10).at(0.0, 0.92, 0.0).and(torus(0.175, 0.025, 12).at(0.0, 0.6, 0.0)),
        ),
    );
}

fn arm(model: &mut Model, side: &str, z: f32) {
    let arm = format!("arm-{side}");
    model.joint(&arm, "torso", [-0.15, 1.15, 1.0 * z]);
    model.add(SHELL.tint(CREAM), ball(0.38, 16).squared(2.6));
    model.add(FRAME.tint(GRAPHITE), rod([0.0; 3], [0.0, -0.8, 0.08 * z], 0.15));
    model.joint(&format!("fist-{side}"), &arm, [0.0, -0.8, 0.08 * z]);
    model.add(SHELL.tint(DANGER), cylinder(0.24, 0.7, 0.09, 14).forward().at(0.2, 0.0, 0.0));
    let hammer = |shape: Shape| shape.at(0.8, 0.0, 0.0);
    model.add(SHELL.tint(GRAPHITE), hammer(block(0.56, 0.66, 0.56, 0.09)));
    model.add(HOSTILE_GLOW, hammer(brick(0.3, 0.06, 0.57).row(3, [0.0, 0.14, 0.0])));
    model.add(SHELL.tint(AMBER), hammer(block(0.64, 0.17, 0.64, 0.05).row(2, [0.0, 0.74, 0.0])));
}

fn arms(shoulder: f32, elbow: f32) -> Pose {
    Pose::rest()
        .bend("arm-near", shoulder)
        .bend("arm-far", shoulder)
        .bend("fist-near", elbow)
        .bend("fist-far", elbow)
}

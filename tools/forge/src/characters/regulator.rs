//! The Dynamo's boss: a towering governor, whose flyballs rise as its temper does.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::SIDES;
use crate::modelling::*;

/// Each flyball's joint, and the way that it swings out as x and z.
const FLYBALLS: [(&str, f32, f32); 4] = [
    ("ball-front", 1.0, 0.0),
    ("ball-back", -1.0, 0.0),
    ("ball-near", 0.0, 1.0),
    ("ball-far", 0.0, -1.0),
];

pub fn regulator() -> Model {
    let mut model = Model::default();
    pedestal(&mut model);
    tower(&mut model);
    let shoulder = [0.0, 1.05, 0.95];
    for side in SIDES {
        Arm { parent: "tower", shoulder, bone: 0.75, girth: 0.22, pauldron: IVORY, cuff: IVORY }
            .attach(&mut model, side);
        model.add(WINDING, coil(0.2, 0.45, 5).forward().at(0.38, 0.0, 0.0));
        model.add(RED, torus(0.3, 0.11, 18).forward().at(0.68, 0.0, 0.0));
        model.add(ARC, orb(0.2).at(0.78, 0.0, 0.0));
    }
    governor(&mut model);
    let joints = [[0.5, -0.1, 0.55], [0.68, 0.05, 0.3], [0.22, -0.8, 0.1]];
    Strut { joints, girth: 0.22, thigh: BLACK, shin: IVORY }
        .four(&mut model, |model| model.add(BLACK, pad(0.3, 0.15)));
    Moves {
        size: 0.7,
        stride: 0.5,
        lean: 2.0,
        stance: flown(58.0).plus(&arms(-14.0, -8.0, 0.0), 1.0),
        coiled: flown(48.0)
            .plus(&arm("near", -75.0, -120.0, 0.0).plus(&arm("far", 100.0, -40.0, 0.0), 1.0), 1.0)
            .bend("tower", 9.0)
            .shift("spindle", 0.0, 0.3)
            .scale("spark", 2.2, 2.0, 2.2),
        struck: flown(14.0)
            .plus(&arms(95.0, -65.0, 0.0), 1.0)
            .bend("tower", -15.0)
            .shift("body", 0.15, -0.22),
        fidget: |phase| flown(wave(phase) * 6.0).plus(&marching(phase, 4.0), 1.0),
        swing: |phase| flown(14.0).plus(&marching(phase, 8.0), 1.0),
        airborne: flown(25.0),
        machinery: |phase| {
            Pose::rest().twist("spindle", phase * 360.0).twist("gear", phase * -90.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn pedestal(model: &mut Model) {
    model.joint("body", "root", [0.0, 1.0, 0.0]);
    model.add(BLACK, turned(&[[0.0, -0.45, 0.0], [0.95, -0.3, 0.2], [1.0, 0.0, 0.0]]));
    model.add(IVORY, turned(&[[1.05, 0.0, 0.0], [0.95, 0.4, 0.25], [0.45, 0.6, 0.0]]));
    model.add(RED, hoop(1.1, 0.14));

    model.joint("gear", "body", [0.0, 0.62, 0.0]);
    let teeth = block(0.2, 0.14, 0.18, 0.03).at(0.78, 0.0, 0.0).ring(12, Shape::turn_y);
    model.add(BLACK, drum(0.72, 0.16).and(teeth));
}

fn tower(model: &mut Model) {
    model.joint("tower", "body", [0.0, 0.7, 0.0]);
    model.add(ARC, drum(0.4, 0.8).at(0.0, 0.35, 0.0));
    model.add(WINDING, torus(0.46, 0.07, 20).row(4, [0.0, 0.18, 0.0]).at(0.0, 0.36, 0.0));
    let chest = [
        [0.0, 0.7, 0.0],
        [0.55, 0.7, 0.08],
        [0.85, 1.25, 0.25],
        [0.55, 1.55, 0.15],
        [0.0, 1.6, 0.0],
    ];
    model.add(BLACK, turned(&chest));
    model.add(IVORY, hoop(0.66, 0.16).flared(0.6).at(0.0, 0.82, 0.0));

    let vanes = [25.0, 55.0, 85.0].map(|degrees| {
        let insulator = cone(0.2, 0.15, 12).row(3, [0.0, 0.16, 0.0]).at(0.0, 0.85, 0.0);
        insulator.turn_z(degrees + 25.0).at(-0.05, 1.05, 0.0)
    });
    model.add(IVORY, vanes.into_iter().collect());
    glare(model, "tower", [0.84, 1.25], 0.38, IVORY);
}

fn governor(model: &mut Model) {
    model.joint("spindle", "tower", [0.0, 3.25, 0.0]);
    model.add(CHROME, drum(0.12, 2.0).at(0.0, -0.95, 0.0));
    model.add(BLACK, coil(0.2, 0.7, 6).at(0.0, -0.85, 0.0));
    model.add(RED, drum(0.34, 0.2).at(0.0, -1.3, 0.0));
    model.add(
        IVORY,
        turned(&[[0.0, -0.25, 0.0], [0.4, -0.1, 0.12], [0.1, 0.25, 0.1], [0.0, 0.28, 0.0]]),
    );
    model.joint("spark", "spindle", [0.0, 0.25, 0.0]);
    model.add(ARC, lightning(0.5).ring(2, |shape, degrees| shape.turn_y(degrees / 2.0)));
    for (name, x, z) in FLYBALLS {
        model.joint(name, "spindle", [0.28 * x, -0.08, 0.28 * z]);
        model.add(IVORY, casing([0.0, -1.1, 0.0], 0.08, 0.13));
        model.add(BLACK, orb(0.38).at(0.0, -1.35, 0.0));
        model.add(RED, hoop(0.41, 0.2).at(0.0, -1.35, 0.0));
    }
}

fn flown(degrees: f32) -> Pose {
    FLYBALLS.into_iter().fold(Pose::rest(), |pose, (name, x, z)| {
        pose.bend(name, degrees * x).roll(name, -degrees * z)
    })
}

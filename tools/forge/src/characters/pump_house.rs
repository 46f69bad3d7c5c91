//! The Pump House's own enemies.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES, hubs};
use crate::modelling::*;

/// A hydrant whose hose arches over its head like a scorpion's tail.
pub fn sprayer() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.3, 0.0]);
    model.add(BLACK, drum(0.38, 0.12));
    model.joint("barrel", "body", [0.0; 3]);
    model.add(IVORY, drum(0.28, 0.7).at(0.0, 0.35, 0.0));
    model.add(COOLANT, hoop(0.29, 0.08).at(0.0, 0.15, 0.0));
    model.add(BLACK, drum(0.14, 0.76).outward().at(0.0, 0.42, 0.0));
    model.add(RED, cylinder(0.08, 0.9, 0.015, 6).outward().at(0.0, 0.42, 0.0));
    glare(&mut model, "barrel", [0.31, 0.44], 0.16, BLACK);
    model.joint("cap", "barrel", [0.0, 0.7, 0.0]);
    model.add(BLACK, drum(0.36, 0.07));
    model.add(RED, dome(0.29, 0.22, 16).and(cylinder(0.07, 0.14, 0.015, 6).at(0.0, 0.24, 0.0)));
    model.joint("hose", "body", [-0.26, 0.25, 0.0]);
    let hose = [[0.0; 3], [-0.4, 0.05, 0.0], [-0.34, 0.98, 0.0], [0.3, 1.0, 0.0]];
    model.add(BLACK, tube(&hose, 0.075, 0.36, 8));
    model.add(IVORY, hoop(0.095, 0.08).row(3, [0.0, 0.16, 0.0]).turn_z(-4.0).at(-0.37, 0.48, 0.0));
    model.joint("nozzle", "hose", [0.3, 1.0, 0.0]);
    model.add(BLACK, tube(&[[0.0; 3], [0.15, 0.0, 0.0], [0.3, -0.06, 0.0]], 0.075, 0.1, 8));
    let tip = |shape: Shape| shape.turn_z(-110.0).at(0.26, -0.05, 0.0);
    model.add(IVORY, tip(funnel(0.09, 0.17, 0.3)));
    model.add(RED, tip(hoop(0.115, 0.08)));
    model.joint("jet", "nozzle", [0.48, -0.13, 0.0]);
    model.add(COOLANT, flame(0.09, 0.2).turn_z(-110.0));
    let hip = [0.0, 0.0, 0.2];
    Legs { hip, girth: 0.1, knee: Knee::Forward, color: SOOT, trim: BONE }.attach(&mut model);
    Moves {
        size: 0.3,
        stride: 0.26,
        lean: 5.0,
        stance: astride(0.12, 0.01),
        coiled: Pose::rest()
            .scale("barrel", 1.35, 0.85, 1.35)
            .shift("cap", 0.0, 0.18)
            .bend("hose", 26.0)
            .bend("nozzle", 18.0)
            .scale("nozzle", 1.4, 1.4, 1.4),
        struck: Pose::rest().bend("body", -18.0).bend("nozzle", 25.0).scale("jet", 4.0, 2.0, 2.0),
        fidget: |phase| {
            Pose::rest().bend("hose", wave(phase) * 4.0).bend("nozzle", wave(phase - 0.2) * 10.0)
        },
        swing: |phase| {
            Pose::rest().roll("body", wave(phase) * 7.0).bend("nozzle", wave(phase * 2.0) * 12.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

const EEL_NECK: [[f32; 3]; 3] = [[0.18, 0.14, 0.0], [0.02, 0.24, 0.0], [0.08, 0.2, 0.0]];
const EEL_TAIL: [[f32; 3]; 5] = [
    [-0.2, 0.07, 0.0],
    [-0.13, 0.18, 0.0],
    [-0.22, 0.0, 0.0],
    [-0.12, -0.2, 0.0],
    [-0.18, -0.07, 0.0],
];

/// A ribbed cable with jaws at one end and a plug at the other.
pub fn eel() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.15, 0.17, 0.0]);
    cable(&mut model, "tail", &EEL_TAIL, 0.15);
    model.add(RED, block(0.2, 0.24, 0.24, 0.06).at(-0.04, 0.0, 0.0));
    model.add(BRASS, brick(0.18, 0.04, 0.07).row(2, [0.0, 0.12, 0.0]).at(-0.2, 0.0, 0.0));
    cable(&mut model, "neck", &EEL_NECK, 0.16);
    let skull = [[-0.2, -0.06, 0.06], [0.48, -0.02, 0.04], [0.3, 0.16, 0.15], [-0.18, 0.22, 0.15]];
    model.add(IVORY, slab(&skull, 0.36, 0.09));
    let crest = [
        [0.0, 0.16, 0.0],
        [-0.36, 0.32, 0.0],
        [-0.26, 0.1, 0.0],
        [-0.4, 0.0, 0.0],
        [-0.1, -0.05, 0.0],
    ];
    model.add(RED, slab(&crest, 0.05, 0.015));
    let fangs = cone(0.035, 0.11, 5).row(3, [0.1, 0.0, 0.0]).at(0.3, 0.0, 0.1).both_sides();
    model.add(RED, fangs.turn_x(180.0));
    glare(&mut model, "neck-3", [0.24, 0.19], 0.125, BLACK);
    model.joint("jaw", "neck-3", [-0.02, -0.08, 0.0]);
    let jaw = [[-0.1, 0.02, 0.0], [0.48, -0.03, 0.0], [0.34, -0.14, 0.08], [-0.06, -0.12, 0.06]];
    model.add(BLACK, slab(&jaw, 0.3, 0.05));
    model.add(GLOW, egg(0.18, 0.04, 0.11).at(0.16, 0.0, 0.0));
    Moves {
        size: 0.15,
        lean: 0.0,
        stance: Pose::rest().bend("jaw", -10.0),
        coiled: Pose::rest()
            .bend("neck-0", 35.0)
            .scale("neck-0", 1.25, 1.25, 1.25)
            .bend("neck-2", -10.0)
            .bend("neck-3", 15.0)
            .bend("jaw", -50.0)
            .bend("tail-3", -60.0),
        struck: Pose::rest()
            .shift("body", 0.15, 0.0)
            .bend("neck-1", -50.0)
            .bend("neck-3", 45.0)
            .bend("jaw", 10.0),
        fidget: |phase| slither(phase * 2.0, 5.0),
        swing: |phase| slither(phase, 13.0).bend("neck-1", -30.0).bend("neck-3", 30.0),
        airborne: Pose::rest()
            .bend("body", 45.0)
            .bend("tail-1", 45.0)
            .bend("tail-3", -45.0)
            .bend("jaw", -35.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A chain of joints from `body`, named `NAME-0` onward, which leaves the model at the last.
fn cable(model: &mut Model, name: &str, steps: &[[f32; 3]], radius: f32) {
    model.joint(&format!("{name}-0"), "body", [0.0; 3]);
    for (index, &step) in steps.iter().enumerate() {
        let radius = radius - index as f32 * 0.01;
        model.add(BLACK, orb(radius));
        model.add(IVORY, aimed(hoop(radius * 1.08, 0.11).at(0.0, 0.11, 0.0), step));
        model.joint(&format!("{name}-{}", index + 1), &format!("{name}-{index}"), step);
    }
}

fn slither(phase: f32, degrees: f32) -> Pose {
    let neck =
        Pose::rest().bend("neck-1", wave(phase) * degrees).bend("neck-3", wave(phase) * -degrees);
    (0..EEL_TAIL.len()).fold(neck, |pose, index| {
        pose.bend(&format!("tail-{index}"), wave(phase - index as f32 * 0.25) * degrees)
    })
}

/// A flying puffer fish, half full of coolant.
pub fn bloater() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.05, 0.7, 0.0]);
    model.add(COOLANT, orb(0.49));
    model.add(IVORY, dome(0.52, 0.52, 20));
    model.add(BLACK, hoop(0.54, 0.1).and(dome(0.3, 0.14, 14).turn_x(180.0).at(0.0, -0.39, 0.0)));
    model.add(RED, torus(0.09, 0.055, 12).forward().at(0.54, -0.17, 0.0));
    glare(&mut model, "body", [0.49, 0.17], 0.19, BLACK);
    model.joint("spines", "body", [0.0; 3]);
    let spine = |degrees: f32| cone(0.075, 0.24, 6).at(0.0, 0.48, 0.0).turn_z(degrees);
    let rim = [-30.0, 10.0, 50.0, 135.0, 180.0, 220.0].map(spine).into_iter();
    let flank = [-25.0, 30.0].map(|degrees| spine(degrees).turn_x(52.0).both_sides());
    model.add(RED, rim.chain(flank).collect());
    model.joint("tail", "body", [-0.48, 0.0, 0.0]);
    let fin = [
        [0.05, 0.05, 0.0],
        [-0.34, 0.32, 0.04],
        [-0.22, 0.0, 0.06],
        [-0.34, -0.32, 0.04],
        [0.05, -0.05, 0.0],
    ];
    model.add(BLACK, slab(&fin, 0.09, 0.03));
    model.add(IVORY, slab(&fin, 0.16, 0.03).sized(0.7));
    for (side, z) in SIDES {
        model.joint(&format!("fin-{side}"), "body", [0.05, -0.02, 0.54 * z]);
        model.add(BLACK, slab(&fin, 0.07, 0.02).sized(0.65).turn_y(25.0 * z));
    }
    Moves {
        size: 1.2,
        lean: 8.0,
        coiled: Pose::rest()
            .scale("body", 1.35, 1.35, 1.35)
            .scale("spines", 1.08, 1.08, 1.08)
            .bend("body", 14.0),
        struck: Pose::rest().scale("body", 1.05, 0.65, 0.7).bend("body", -25.0),
        fidget: |phase| Pose::rest().squash("body", 1.0 + wave(phase * 2.0) * 0.04),
        machinery: |phase| {
            let beat = wave(phase * 3.0) * 22.0;
            Pose::rest().twist("tail", beat).twist("fin-near", beat).twist("fin-far", -beat)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A miniboss: a crab with an eye on a periscope, and an excavator's buckets for claws.
pub fn dredger() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.45, 1.0, 0.0]);
    model.add(BLACK, egg(0.95, 0.42, 0.85));
    model.add(IVORY, dome(1.02, 0.72, 28).scaled(1.0, 1.0, 0.9).at(0.0, 0.1, 0.0));
    model.add(RED, hoop(1.05, 0.12).scaled(1.0, 1.0, 0.9).at(0.0, 0.1, 0.0));
    hubs(&mut model, [-0.3, 0.4, 0.8], 0.2, SOOT, COOLANT);
    let stack = |shape: Shape| shape.turn_z(18.0).at(-0.5, 0.6, 0.28).both_sides();
    model.add(BLACK, stack(funnel(0.12, 0.2, 0.6)));
    model.add(COOLANT, stack(hoop(0.15, 0.08).at(0.0, 0.25, 0.0)));
    model.joint("head", "body", [0.25, 0.7, 0.0]);
    model.add(BLACK, tube(&[[0.0, -0.3, 0.0], [0.0, 0.62, 0.0], [0.25, 0.62, 0.0]], 0.13, 0.2, 10));
    glare(&mut model, "head", [0.34, 0.62], 0.22, IVORY);
    for (side, z) in SIDES {
        claw(&mut model, side, z);
    }
    let joints = [[0.3, -0.15, 0.6], [0.5, 0.1, 0.35], [0.15, -0.87, 0.1]];
    Strut { joints, girth: 0.15, thigh: BLACK, shin: IVORY }
        .four(&mut model, |model| model.add(BLACK, pad(0.15, 0.08)));
    Moves {
        size: 0.6,
        stride: 0.45,
        lean: 2.0,
        stance: arm("far", 22.0, 0.0, 0.0),
        coiled: arms(14.0, 12.0, 0.0)
            .shift("arm-near", 0.1, 0.2)
            .shift("arm-far", 0.1, 0.3)
            .plus(&pincers(42.0), 1.0)
            .bend("body", 14.0)
            .bend("head", 12.0),
        struck: arms(-22.0, 42.0, 0.0)
            .plus(&pincers(-12.0), 1.0)
            .shift("body", 0.3, -0.12)
            .bend("body", -8.0),
        fidget: |phase| pincers(wave(phase * 3.0) * 8.0).twist("head", wave(phase) * 22.0),
        swing: |phase| marching(phase, 6.0),
        airborne: arms(20.0, 10.0, 0.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// Its joints are named as an `Arm`'s are, with the lower bucket for a hand.
fn claw(model: &mut Model, side: &str, z: f32) {
    let [boom, stick, lower] = ["arm", "forearm", "hand"].map(|part| format!("{part}-{side}"));
    model.joint(&boom, "body", [0.6, 0.15, 0.72 * z]);
    model.add(BLACK, casing([0.5, 0.5, 0.0], 0.2, 0.13));
    model.joint(&stick, &boom, [0.5, 0.5, 0.0]);
    model.add(RED, drum(0.17, 0.36).outward());
    model.add(BLACK, casing([0.2, -0.55, 0.0], 0.14, 0.12));
    let bucket = [[0.0, 0.0, 0.0], [0.8, 0.08, 0.0], [0.66, 0.5, 0.25], [0.05, 0.4, 0.2]];
    let teeth = cone(0.075, 0.2, 5).turn_x(180.0).row(3, [0.2, 0.0, 0.0]).at(0.5, 0.08, 0.2);
    for (joint, up, paint) in [(format!("jaw-{side}"), 1.0, IVORY), (lower, -0.8, BLACK)] {
        model.joint(&joint, &stick, [0.16, -0.58, 0.0]);
        let place = |shape: Shape| shape.turn_z(10.0).scaled(1.0, up, 1.0);
        model.add(paint, place(slab(&bucket, 0.58, 0.07)));
        model.add(RED, place(teeth.clone().both_sides()));
    }
}

fn pincers(degrees: f32) -> Pose {
    arms(0.0, 0.0, -degrees).bend("jaw-near", degrees).bend("jaw-far", degrees)
}

//! The Pump House's boss: a snail-shaped pump on four legs, with a turbine for a face.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::hubs;
use crate::modelling::*;

pub fn impeller() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.3, 1.5, 0.0]);
    model.add(BLACK, pillow(2.0, 0.6, 1.7, 0.2));
    volute(&mut model);
    outlet(&mut model);
    face(&mut model);
    let joints = [[0.55, -0.1, 0.85], [0.72, -0.2, 0.3], [0.1, -0.98, 0.05]];
    Strut { joints, girth: 0.3, thigh: BLACK, shin: IVORY }.four(&mut model, |model| {
        model.add(BLACK, pad(0.44, 0.22));
        model.add(RED, hoop(0.46, 0.08).at(0.0, -0.15, 0.0));
    });
    Moves {
        size: 0.9,
        stride: 0.6,
        lean: 2.0,
        coiled: petals(38.0)
            .bend("pump", 18.0)
            .shift("body", -0.3, -0.12)
            .scale("face", 1.0, 1.12, 1.12)
            .shift("rotor", 0.3, 0.0)
            .scale("spout", 1.5, 3.2, 1.5),
        struck: petals(-12.0).bend("pump", -12.0).shift("body", 0.35, -0.2).shift("face", 0.3, 0.0),
        fidget: |phase| {
            petals(wave(phase * 2.0) * 4.0).squash("spout", 1.0 + wave(phase * 4.0) * 0.25)
        },
        swing: |phase| Pose::rest().roll("pump", wave(phase) * 2.5),
        airborne: petals(16.0),
        machinery: |phase| Pose::rest().roll("rotor", phase * 360.0).bend("vanes", phase * -180.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// The casing, with a window in each flank on the vanes that churn the coolant.
fn volute(model: &mut Model) {
    model.joint("pump", "body", [-0.25, 1.1, 0.0]);
    let shell = [[0.9, -0.78, 0.0], [1.45, -0.7, 0.45], [1.45, 0.7, 0.45], [0.9, 0.78, 0.0]];
    model.add(IVORY, turned(&shell).outward());
    model.add(BLACK, hoop(1.52, 0.3).outward());
    model.add(RED, block(0.3, 0.34, 0.44, 0.07).at(1.55, 0.0, 0.0).ring(12, Shape::turn_z));
    model.add(COOLANT, drum(0.92, 1.4).outward());
    model.add(BLACK, collar(0.8, 1.04, 0.22, 28).outward().at(0.0, 0.0, 0.8).both_sides());
    let bolts = dome(0.065, 0.06, 6).outward().at(0.92, 0.0, 0.9).ring(12, Shape::turn_z);
    model.add(CHROME, bolts.both_sides());
    gauges(model, [0.75, 1.3, 0.42], 0.27);
    model.joint("vanes", "pump", [0.0; 3]);
    let vane = [
        [0.1, -0.1, 0.0],
        [0.55, -0.08, 0.2],
        [0.8, 0.32, 0.0],
        [0.45, 0.1, 0.15],
        [0.1, 0.12, 0.0],
    ];
    model.add(BLACK, slab(&vane, 1.6, 0.03).ring(6, Shape::turn_z));
    hubs(model, [0.0, 0.0, 0.84], 0.26, BONE, GLOW);
}

fn outlet(model: &mut Model) {
    model.joint("outlet", "pump", [-1.2, 0.2, 0.0]);
    model.add(BLACK, drum(0.36, 1.3).at(0.0, 0.5, 0.0));
    model.add(IVORY, funnel(0.36, 0.56, 0.6).at(0.0, 1.15, 0.0));
    model.add(RED, hoop(0.46, 0.14).at(0.0, 1.15, 0.0));
    model.add(CHROME, rod([0.0, 0.7, 0.0], [-0.62, 0.7, 0.0], 0.06));
    model.add(RED, handwheel(0.36).forward().at(-0.62, 0.7, 0.0));
    model.joint("spout", "outlet", [0.0, 1.55, 0.0]);
    model.add(COOLANT, flame(0.34, 0.55));
}

const PETALS: [f32; 4] = [40.0, 140.0, 220.0, 320.0];

/// The blades stand proud of the intake, so that they show from the side.
fn face(model: &mut Model) {
    model.joint("face", "pump", [1.1, -0.1, 0.0]);
    model.add(BLACK, funnel(0.75, 1.3, 0.9).forward());
    model.add(IVORY, hoop(1.36, 0.24).forward().at(0.82, 0.0, 0.0));
    model.add(GLOW, drum(1.05, 0.05).forward().at(0.9, 0.0, 0.0));
    model.add(BLACK, casing([0.9, 0.0, 0.0], 0.55, 0.48).at(0.7, 0.0, 0.0));
    glare(model, "face", [1.66, 0.0], 0.46, RED);
    model.joint("rotor", "face", [1.1, 0.0, 0.0]);
    let blade = [[-0.15, 0.4, 0.0], [0.4, 0.4, 0.0], [0.3, 0.9, 0.25], [-0.12, 1.16, 0.05]];
    model.add(IVORY, slab(&blade, 0.07, 0.025).turn_y(35.0).ring(9, Shape::turn_x));
    let fang = [[-0.35, -0.05, 0.0], [0.75, -0.12, 0.0], [0.15, 0.26, 0.2], [-0.35, 0.18, 0.1]];
    for (index, degrees) in PETALS.into_iter().enumerate() {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        model.joint(&format!("petal-{index}"), "face", [0.85, 1.35 * cosine, 1.35 * sine]);
        model.add(RED, slab(&fang, 0.36, 0.08).turn_x(degrees));
    }
}

/// Opens the fangs round the intake.
fn petals(opening: f32) -> Pose {
    PETALS.into_iter().enumerate().fold(Pose::rest(), |pose, (index, degrees)| {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let joint = format!("petal-{index}");
        pose.bend(&joint, opening * cosine).twist(&joint, -opening * sine)
    })
}

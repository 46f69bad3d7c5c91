//! The runner that may turn up in any sector.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::SIDES;
use crate::modelling::*;

/// A capped messenger on one wheel, bent under a golden parcel.
pub fn courier() -> Model {
    let mut model = Model::default();
    model.joint("wheel", "root", [0.0, 0.28, 0.0]);
    model.add(BLACK, cylinder(0.28, 0.18, 0.06, 22).outward());
    model.add(IVORY, drum(0.19, 0.21).outward());
    model.add(RED, spokes(0.17, 0.22));
    model.joint("body", "root", [0.0, 0.28, 0.0]);
    model.add(CHROME, rod([0.0, 0.0, 0.14], [0.06, 0.4, 0.12], 0.03).both_sides());
    model.add(IVORY, egg(0.17, 0.24, 0.18).turn_z(-22.0).at(0.14, 0.5, 0.0));
    model.joint("head", "body", [0.3, 0.8, 0.0]);
    model.add(BLACK, orb(0.17));
    model.add(
        RED,
        dome(0.18, 0.14, 14)
            .and(drum(0.14, 0.03).at(0.15, 0.0, 0.0))
            .turn_z(12.0)
            .at(0.0, 0.1, 0.0),
    );
    glare(&mut model, "head", [0.17, -0.03], 0.115, BLACK);
    let shoulder = [0.16, 0.58, 0.21];
    for side in SIDES {
        Arm { parent: "body", shoulder, bone: 0.17, girth: 0.05, pauldron: BLACK, cuff: BLACK }
            .attach(&mut model, side);
    }
    model.joint("parcel", "body", [-0.02, 0.52, 0.0]);
    let place = |shape: Shape| shape.at(-0.26, 0.28, 0.0).turn_z(-6.0);
    model.add(GILT, place(pillow(0.62, 0.6, 0.6, 0.06)));
    model.add(IVORY, place(block(0.12, 0.62, 0.62, 0.03).and(block(0.64, 0.12, 0.62, 0.03))));
    let bow = torus(0.08, 0.03, 10).outward().scaled(1.4, 0.8, 2.0).at(0.12, 0.0, 0.0).turn_z(28.0);
    model.add(IVORY, place(bow.both_ends().at(0.0, 0.33, 0.0)));
    Moves {
        size: 0.25,
        lean: 18.0,
        coiled: arms(130.0, -40.0, 0.0)
            .bend("body", 26.0)
            .shift("parcel", 0.0, 0.25)
            .bend("parcel", 12.0),
        struck: arms(-70.0, -50.0, 0.0).bend("body", -34.0).shift("root", 0.2, 0.0),
        fidget: |phase| {
            let balance = Pose::rest()
                .shift("root", wave(phase) * 0.06, 0.0)
                .bend("wheel", wave(phase) * -12.0);
            balance.bend("body", wave(phase) * 5.0).twist("head", wave(phase * 2.0) * 30.0)
        },
        swing: |phase| {
            marching(phase, 55.0)
                .bend("wheel", phase * -720.0)
                .bend("parcel", 6.0 + wave(phase * 2.0) * 6.0)
        },
        airborne: arms(90.0, 0.0, 0.0).shift("parcel", 0.0, 0.12),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// It has a little light of its own, so that it is golden in the darkest room.
const GILT: Material = Material::light("gilt", 0xffa810, 0.35).colored(0xffc030).coated();

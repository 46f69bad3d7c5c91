//! The four chassis pieces, in the player's colours.

use super::{CASING, METAL};
use crate::modelling::*;
use crate::palette::*;

const LIGHT: Material = Material::light("glow", 0x10e0ff, 1.3);

/// A lit ring in a dark mount that faces +Z.
fn socket(model: &mut Model, place: impl Fn(Shape) -> Shape) {
    model.add(METAL.tint(GRAPHITE), place(collar(0.6, 1.0, 0.7, 16).outward()));
    model.add(LIGHT, place(cylinder(0.6, 0.6, 0.1, 12).outward()));
}

pub fn head() -> Model {
    let mut model = Model::default();
    let skull = |shape: Shape| shape.turn_y(-90.0).squared(2.45).scaled(0.24, 0.21, 0.24);
    model.add(CASING.tint(WHITE), skull(ball(1.0, 28)));
    model.add(CASING.tint(INK), skull(plate(1.035, 62.0, 30.0, 3.6).turn_z(-5.0)));
    model.add(CASING.tint(CYAN), skull(plate(1.05, 62.0, 14.0, 5.0).turn_x(90.0).turn_z(98.0)));
    model.add(LIGHT, skull(plate(1.07, 10.0, 17.0, 2.8).turn_z(-4.0).turn_y(25.0).both_sides()));
    socket(&mut model, |shape| shape.sized(0.08).turn_y(90.0).at(0.245, 0.0, -0.02).both_ends());
    let fin = [[0.05, 0.0, 0.02], [-0.06, -0.02, 0.02], [-0.16, 0.24, 0.02], [0.0, 0.14, 0.04]];
    model.add(
        CASING.tint(CYAN),
        slab(&fin, 0.04, 0.013).turn_y(-90.0).turn_z(-14.0).at(0.22, 0.05, -0.03).both_ends(),
    );
    model
}

pub fn chest() -> Model {
    let mut model = Model::default();
    let ribs = |shape: Shape| shape.turn_y(-90.0).squared(2.8).scaled(0.19, 0.19, 0.14).flared(1.2);
    model.add(CASING.tint(WHITE), ribs(ball(1.0, 24)));
    model.add(CASING.tint(CYAN), ribs(plate(1.07, 40.0, 32.0, 3.0).turn_z(6.0)));
    socket(&mut model, |shape| shape.sized(0.066).at(0.0, 0.02, 0.15));
    model
        .add(CASING.tint(CYAN), dome(0.115, 0.11, 20).turn_z(-48.0).at(0.21, 0.1, 0.0).both_ends());
    model.add(METAL.tint(GRAPHITE), ball(0.085, 12).at(0.22, 0.08, 0.0).both_ends());
    model.add(METAL.tint(GRAPHITE), collar(0.05, 0.09, 0.05, 16).at(0.0, 0.195, 0.0));
    model.add(
        METAL.tint(GRAPHITE),
        cylinder(0.1, 0.04, 0.012, 16).row(2, [0.0, 0.045, 0.0]).at(0.0, -0.21, 0.0),
    );
    model
}

pub fn arms() -> Model {
    let mut model = Model::default();
    let raised = |shape: Shape| shape.turn_z(-35.0);
    let cuff = [[0.0, -0.26, 0.0], [0.085, -0.26, 0.04], [0.13, 0.0, 0.03], [0.0, 0.0, 0.0]];
    model.add(CASING.tint(WHITE), raised(lathe(&cuff, 22)));
    model.add(CASING.tint(CYAN), raised(collar(0.08, 0.138, 0.05, 22).at(0.0, -0.01, 0.0)));
    model.add(
        METAL.tint(GRAPHITE),
        raised(
            pillow(0.2, 0.17, 0.13, 0.04)
                .at(0.0, 0.11, 0.0)
                .and(ball(0.065, 12).at(0.0, -0.28, 0.0)),
        ),
    );
    model.add(
        CASING.tint(WHITE),
        raised(pillow(0.052, 0.11, 0.15, 0.024).row(4, [0.055, 0.0, 0.0]).at(0.0, 0.2, 0.015)),
    );
    model.add(
        CASING.tint(CYAN),
        raised(pillow(0.13, 0.055, 0.07, 0.026).turn_z(20.0).at(-0.06, 0.1, 0.075)),
    );
    socket(&mut model, |shape| raised(shape.sized(0.048).at(0.0, -0.12, 0.105)));
    model
}

pub fn legs() -> Model {
    let mut model = Model::default();
    let greave = [[0.0, -0.14, 0.0], [0.125, -0.14, 0.03], [0.09, 0.17, 0.04], [0.0, 0.17, 0.0]];
    model.add(CASING.tint(WHITE), lathe(&greave, 22).at(-0.05, 0.0, 0.0));
    model.add(METAL.tint(GRAPHITE), cylinder(0.07, 0.17, 0.015, 14).outward().at(-0.05, 0.2, 0.0));
    model.add(CASING.tint(CYAN), plate(0.12, 50.0, 55.0, 3.0).at(-0.04, 0.17, 0.0));
    let boot = [
        [-0.18, -0.23, 0.02],
        [0.23, -0.23, 0.02],
        [0.2, -0.1, 0.09],
        [0.02, -0.07, 0.03],
        [-0.17, -0.09, 0.04],
    ];
    model.add(CASING.tint(CYAN), slab(&boot, 0.23, 0.04));
    model.add(CASING.tint(INK), block(0.43, 0.04, 0.24, 0.014).at(0.025, -0.24, 0.0));
    model.add(
        CASING.tint(WHITE),
        slab(
            &[[-0.12, 0.0, 0.0], [-0.27, 0.13, 0.01], [-0.2, -0.06, 0.02], [-0.12, -0.1, 0.0]],
            0.05,
            0.015,
        ),
    );
    socket(&mut model, |shape| shape.sized(0.052).at(-0.05, -0.12, 0.12).both_sides());
    model
}

//! The Board's components.

use crate::modelling::*;
use crate::palette::{COPPER, GOLD, STEEL};
use crate::scenery::components::components;
use crate::scenery::motifs::band;
use crate::scenery::theme::{METAL, PLASTIC, Theme};

pub fn props(model: &mut Model, theme: &Theme) {
    components(model, theme);
    model.piece("coil");
    model.add(PLASTIC.tint(theme.dark), block(0.8, 0.1, 0.4, 0.025).at(0.0, 0.05, 0.0));
    model.add(PLASTIC.tint(theme.paints[1]), torus(0.33, 0.105, 18).outward().at(0.0, 0.54, 0.0));
    let winding = wire(0.105, 0.03, 10).at(0.33, 0.0, 0.0);
    model.add(METAL.tint(COPPER), winding.ring(18, Shape::turn_z).at(0.0, 0.54, 0.0));

    model.piece("memory");
    model.add(PLASTIC.tint(theme.dark), block(0.62, 0.08, 0.14, 0.02).at(0.0, 0.04, 0.0));
    model.add(PLASTIC.tint(theme.paints[1]), block(0.54, 0.96, 0.04, 0.015).at(0.0, 0.52, 0.0));
    let cells =
        |shape: Shape| shape.row(2, [0.24, 0.0, 0.0]).row(4, [0.0, 0.2, 0.0]).at(0.0, 0.58, 0.0);
    model.add(PLASTIC.tint(theme.dark), cells(block(0.18, 0.15, 0.08, 0.012)));
    model.add(theme.light(), cells(card(0.03, 0.012).at(-0.05, 0.045, 0.041)));
    model.add(METAL.tint(GOLD), card(0.03, 0.08).row(9, [0.055, 0.0, 0.0]).at(0.0, 0.125, 0.021));

    model.piece("resistor");
    let bone = [
        [0.0, -0.3, 0.0],
        [0.13, -0.3, 0.07],
        [0.13, -0.14, 0.03],
        [0.1, -0.1, 0.0],
        [0.1, 0.1, 0.0],
        [0.13, 0.14, 0.03],
        [0.13, 0.3, 0.07],
        [0.0, 0.3, 0.0],
    ];
    model.add(PLASTIC.tint(0xc8b888), lathe(&bone, 12).at(0.0, 0.48, 0.0));
    model.add(
        PLASTIC.tint(theme.paints[0]),
        band(0.104, 0.04, 12).row(3, [0.0, 0.07, 0.0]).at(0.0, 0.48, 0.0),
    );
    model.add(
        METAL.tint(STEEL),
        tube(&[[0.0; 3], [0.0, 0.98, 0.0], [0.28, 0.98, 0.0], [0.28, 0.0, 0.0]], 0.02, 0.13, 6),
    );
}

//! Electronic components that the first three kits all have, for stage files of mods to name.
//!
//! A prop stands on its origin and is about 1 m tall.
//! There may be a hundred in view, so they are kept near 600 triangles.

use super::motifs::band;
use super::theme::{METAL, PLASTIC, Theme};
use crate::modelling::*;
use crate::palette::{COPPER, STEEL};

pub fn components(model: &mut Model, theme: &Theme) {
    model.piece("capacitor");
    let can = [
        [0.2, 0.03, 0.0],
        [0.25, 0.04, 0.02],
        [0.25, 0.13, 0.01],
        [0.225, 0.16, 0.01],
        [0.25, 0.19, 0.01],
        [0.25, 1.0, 0.045],
        [0.19, 1.0, 0.0],
    ];
    model.add(PLASTIC.tint(theme.paints[0]), lathe(&can, 20));
    model.add(METAL.tint(STEEL), dome(0.2, 0.015, 14).at(0.0, 0.99, 0.0));
    model.add(PLASTIC.tint(theme.dark), block(0.54, 0.05, 0.54, 0.015).at(0.0, 0.025, 0.0));
    model.add(PLASTIC.tint(theme.paints[1]), band(0.253, 0.12, 20).at(0.0, 0.78, 0.0));
    model.add(theme.light(), band(0.253, 0.008, 20).at(0.0, 0.69, 0.0));

    model.piece("choke");
    model.add(
        PLASTIC.tint(theme.dark),
        cylinder(0.3, 0.12, 0.02, 20).row(2, [0.0, 0.74, 0.0]).at(0.0, 0.43, 0.0),
    );
    model
        .add(METAL.tint(COPPER), wire(0.21, 0.036, 16).row(9, [0.0, 0.07, 0.0]).at(0.0, 0.43, 0.0));
    model.add(theme.light(), band(0.302, 0.008, 20).at(0.0, 0.8, 0.0));

    model.piece("heat-sink");
    model.add(PLASTIC.tint(theme.dark), block(0.96, 0.14, 0.6, 0.025).at(0.0, 0.07, 0.0));
    let fin = |index: i32| {
        let height = 0.9 - (index * index) as f32 * 0.014;
        block(0.05, height, 0.54, 0.018).at(index as f32 * 0.105, 0.1 + height / 2.0, 0.0)
    };
    model.add(PLASTIC.tint(theme.paints[1]), (-4..=4).map(fin).collect());
    model.add(
        METAL.tint(COPPER),
        cylinder(0.04, 1.0, 0.0, 8).forward().row(2, [0.0, 0.2, 0.0]).at(0.0, 0.5, 0.2),
    );
    model.add(theme.light(), card(0.8, 0.012).at(0.0, 0.08, 0.301));

    model.piece("jumpers");
    for (index, color) in theme.wires.into_iter().enumerate() {
        let x = 0.85 - index as f32 * 0.1;
        let y = 1.12 - index as f32 * 0.12;
        let arch = tube(
            &[[-x, 0.0, 0.0], [-x, y * 0.7, 0.0], [0.0, y, 0.0], [x, y * 0.7, 0.0], [x, 0.0, 0.0]],
            0.03,
            1.0,
            6,
        );
        model.add(PLASTIC.tint(color), arch);
    }
    model.add(
        PLASTIC.tint(theme.dark),
        block(0.34, 0.26, 0.12, 0.015).at(0.75, 0.13, 0.0).both_ends(),
    );

    model.piece("vent");
    model.add(
        PLASTIC.tint(theme.paints[1]),
        block(0.09, 1.0, 0.14, 0.025).at(0.42, 0.5, 0.0).both_ends(),
    );
    model.add(PLASTIC.tint(theme.paints[1]), block(0.96, 0.09, 0.16, 0.025).at(0.0, 0.97, 0.0));
    model.add(
        PLASTIC.tint(theme.dark),
        block(0.8, 0.08, 0.02, 0.008).turn_x(-35.0).row(7, [0.0, 0.12, 0.0]).at(0.0, 0.5, 0.0),
    );

    model.piece("fan");
    model.add(
        PLASTIC.tint(theme.paints[1]),
        collar(0.38, 0.46, 0.2, 24).outward().at(0.0, 0.54, 0.0),
    );
    model.add(
        PLASTIC.tint(theme.dark),
        block(0.6, 0.14, 0.3, 0.03)
            .at(0.0, 0.07, 0.0)
            .and(brick(0.04, 0.8, 0.03).crossed().at(0.0, 0.54, -0.08)),
    );
    model.add(theme.light(), band(0.372, 0.03, 24).inside_out().outward().at(0.0, 0.54, 0.06));
    // The stage spins a piece named after a prop about that prop's axle.
    model.piece("fan-rotor");
    let blade = slab(
        &[[0.06, -0.03, 0.0], [0.35, -0.1, 0.0], [0.33, 0.11, 0.0], [0.06, 0.04, 0.0]],
        0.012,
        0.0,
    );
    model.add(
        PLASTIC.tint(theme.paints[0]),
        blade.turn_x(25.0).ring(7, Shape::turn_z).and(dome(0.11, 0.08, 12).outward()),
    );
}

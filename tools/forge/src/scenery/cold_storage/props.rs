//! Cold Storage's racks and ice.

use crate::modelling::*;
use crate::scenery::components::components;
use crate::scenery::motifs::band;
use crate::scenery::theme::{METAL, PLASTIC, Theme};

pub fn props(model: &mut Model, theme: &Theme) {
    components(model, theme);
    model.piece("rack");
    model.add(PLASTIC.tint(theme.paints[0]), block(0.42, 1.0, 0.36, 0.03).at(0.0, 0.5, 0.0));
    let shelves = |shape: Shape| shape.row(8, [0.0, 0.11, 0.0]).at(0.0, 0.51, 0.18);
    model.add(PLASTIC.tint(theme.dark), shelves(block(0.34, 0.085, 0.04, 0.01)));
    model.add(
        theme.light(),
        shelves(card(0.022, 0.014).row(2, [0.04, 0.0, 0.0]).at(0.1, 0.0, 0.021)),
    );

    model.piece("platters");
    model.add(PLASTIC.tint(theme.paints[0]), cylinder(0.4, 0.12, 0.02, 16).at(0.0, 0.06, 0.0));
    model.add(
        METAL.tint(theme.paints[1]),
        cylinder(0.36, 0.035, 0.0, 18).row(6, [0.0, 0.13, 0.0]).at(0.0, 0.56, 0.0),
    );
    model.add(theme.light(), band(0.07, 0.8, 8).at(0.0, 0.5, 0.0));
    model.add(
        PLASTIC.tint(theme.dark),
        dome(0.13, 0.1, 10)
            .at(0.0, 0.9, 0.0)
            .and(block(0.1, 0.95, 0.12, 0.02).at(0.42, 0.475, 0.0)),
    );

    model.piece("ice");
    let ice = Material::plastic("ice", 0.12).colored(0xa8d4ff).coated();
    let shard = |[height, lean, turn]: [f32; 3]| {
        let prism = slab(
            &[
                [-0.09, -0.1, 0.0],
                [0.09, -0.1, 0.0],
                [0.12, 0.78, 0.0],
                [0.0, 1.0, 0.0],
                [-0.12, 0.78, 0.0],
            ],
            0.2,
            0.05,
        );
        prism.sized(height).turn_z(lean).at(-lean / 300.0, 0.0, 0.0).turn_y(turn)
    };
    model.add(
        ice,
        [
            [1.0, 5.0, 20.0],
            [0.7, -24.0, -15.0],
            [0.55, 32.0, 10.0],
            [0.4, 35.0, 100.0],
            [0.35, -52.0, -40.0],
        ]
        .map(shard)
        .into_iter()
        .collect(),
    );
}

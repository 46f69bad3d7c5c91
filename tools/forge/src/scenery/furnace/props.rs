//! The Furnace's stacks and boilers.

use crate::modelling::*;
use crate::palette::COPPER;
use crate::scenery::components::components;
use crate::scenery::motifs::band;
use crate::scenery::theme::{METAL, PLASTIC, Theme};

pub fn props(model: &mut Model, theme: &Theme) {
    components(model, theme);
    model.piece("chimney");
    let stack = [
        [0.26, 0.0, 0.0],
        [0.24, 0.16, 0.03],
        [0.14, 0.32, 0.06],
        [0.11, 0.92, 0.0],
        [0.14, 0.94, 0.01],
        [0.14, 1.0, 0.01],
        [0.1, 1.0, 0.0],
    ];
    model.add(PLASTIC.tint(theme.paints[0]), lathe(&stack, 16));
    model.add(
        PLASTIC.tint(theme.dark),
        collar(0.1, 0.15, 0.03, 14).row(2, [0.0, 0.26, 0.0]).at(0.0, 0.56, 0.0),
    );
    model.add(
        theme.light(),
        dome(0.1, 0.02, 10)
            .at(0.0, 0.99, 0.0)
            .and(card(0.02, 0.09).at(0.0, 0.84, 0.119).ring(8, Shape::turn_y)),
    );

    model.piece("boiler");
    model.add(
        PLASTIC.tint(theme.paints[1]),
        lathe(
            &[
                [0.3, 0.0, 0.0],
                [0.3, 0.12, 0.0],
                [0.38, 0.2, 0.04],
                [0.38, 0.8, 0.2],
                [0.0, 0.86, 0.0],
            ],
            18,
        ),
    );
    model.add(theme.light(), band(0.385, 0.13, 18).at(0.0, 0.4, 0.0));
    model.add(
        PLASTIC.tint(theme.dark),
        brick(0.085, 0.17, 0.04).at(0.0, 0.4, 0.385).ring(18, Shape::turn_y),
    );
    model.add(
        METAL.tint(COPPER),
        tube(
            &[[0.0, 0.8, 0.0], [0.0, 1.0, 0.0], [0.54, 1.0, 0.0], [0.54, 0.0, 0.0]],
            0.06,
            0.14,
            8,
        ),
    );

    model.piece("heat-pipes");
    let arch = |size: f32| {
        tube(
            &[
                [-0.4 * size, 0.0, 0.0],
                [-0.4 * size, 0.6 + 0.4 * size, 0.0],
                [0.4 * size, 0.6 + 0.4 * size, 0.0],
                [0.4 * size, 0.0, 0.0],
            ],
            0.05,
            0.3 * size,
            8,
        )
    };
    model.add(METAL.tint(COPPER), [0.4, 0.7, 1.0].map(arch).into_iter().collect());
    model.add(
        PLASTIC.tint(theme.dark),
        block(1.0, 0.1, 0.2, 0.025).row(2, [0.0, 0.42, 0.0]).at(0.0, 0.26, 0.0),
    );
    model.add(theme.light(), card(0.08, 0.02).row(5, [0.16, 0.0, 0.0]).at(0.0, 0.47, 0.101));
}

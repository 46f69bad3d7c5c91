//! Components that stand behind the lane at their own size, and on the skyline at thirty times it.
//!
//! Each stands on its origin and is about 1 m tall.
//! There may be a hundred in view, so they are kept near 600 triangles.

use super::theme::{METAL, PLASTIC, Theme};
use crate::modelling::*;
use crate::palette::{COPPER, GOLD, STEEL};

pub fn board(model: &mut Model, theme: &Theme) {
    common(model, theme);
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

pub fn furnace(model: &mut Model, theme: &Theme) {
    common(model, theme);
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

pub fn cold_storage(model: &mut Model, theme: &Theme) {
    common(model, theme);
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

/// The side of a cylinder alone.
fn band(radius: f32, height: f32, sides: u32) -> Shape {
    lathe(&[[radius, -height / 2.0, 0.0], [radius, height / 2.0, 0.0]], sides)
}

fn common(model: &mut Model, theme: &Theme) {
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

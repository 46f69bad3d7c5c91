//! Arcades, tanks and falling water, and the great cistern.

use super::THEME;
use super::lane::{gauge, handwheel};
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

const WATER: Material = Material::light("water", 0x50e8e0, 1.2);
const FOAM: Material = Material::light("foam", 0xe0fff8, 2.0);

pub fn skyline(model: &mut Model) {
    bays(model);
    tanks(model);
    pipework(model);
    cistern(model);
}

fn bays(model: &mut Model) {
    let stacked = |shape: Shape| shape.row(4, [0.0, 5.0, 0.0]).at(0.0, BAY_MIDDLE, 0.0);
    let main = || {
        vec![
            (paint(THEME.paints[0]), band(0.85, BAY_HEIGHT, 10).at(0.0, BAY_MIDDLE, 0.0)),
            (paint(THEME.paints[1]), stacked(cylinder(1.08, 0.5, 0.12, 10))),
        ]
    };
    let arch = [[0.0, 5.0, 0.0], [2.5, 11.0, 0.0], [15.5, 11.0, 0.0], [BAY, 5.0, 0.0]];
    let arch = vec![
        (
            paint(THEME.paints[0]),
            tube(&arch, 0.55, 4.0, 8).row(2, [0.0, 10.0, 0.0]).at(0.0, -5.0, 0.0),
        ),
        (paint(THEME.trace), handwheel().sized(1.1).at(0.0, 6.5, 1.2)),
    ];
    piece(model, "bay-arch", [main(), arch].concat());

    let bend = [[0.0, 8.2, 0.0], [5.0, 8.2, 0.0], [5.0, 10.4, 0.0], [BAY, 10.4, 0.0]];
    let flanges =
        cylinder(0.62, 0.3, 0.0, 10).forward().row(3, [3.5, 0.0, 0.0]).at(11.0, 10.4, 0.0);
    let pipes =
        vec![(paint(THEME.paints[1]), tube(&bend, 0.45, 1.0, 8)), (paint(THEME.dark), flanges)];
    let pipes = moved(pipes, |shape| shape.row(2, [0.0, 10.0, 0.0]).at(0.0, -5.0, 0.0));
    let dial = moved(gauge(), |shape| shape.sized(0.9).at(0.0, 6.5, 1.1));
    piece(model, "bay-pipes", [main(), pipes, dial].concat());

    let gallery = vec![
        (paint(THEME.paints[1]), brick(1.0, 0.03, 0.5).at(0.5, -0.015, 0.0)),
        (paint(THEME.paints[0]), band(0.07, 1.0, 8).forward().at(0.5, -0.1, 0.18)),
        (paint(THEME.trace), band(0.085, 0.04, 8).forward().at(0.5, -0.1, 0.18)),
    ];
    piece(model, "gallery", gallery);
}

fn tanks(model: &mut Model) {
    let shell =
        [[0.2, 0.0, 0.0], [0.2, 0.06, 0.0], [0.3, 0.12, 0.05], [0.3, 1.0, 0.22], [0.0, 1.0, 0.0]];
    let tank = vec![
        (paint(THEME.paints[1]), lathe(&shell, 14)),
        (paint(THEME.paints[0]), wire(0.3, 0.025, 14).row(2, [0.0, 0.52, 0.0]).at(0.0, 0.48, 0.0)),
        (paint(THEME.dark), block(0.13, 0.42, 0.06, 0.03).at(0.0, 0.48, 0.29)),
        (THEME.light(), card(0.06, 0.26).at(0.0, 0.44, 0.322)),
    ];
    piece(model, "tank", tank);

    let legs = strut([0.3, 0.0], [0.24, 0.6], 0.03).turn_y(45.0).ring(4, Shape::turn_y);
    let globe = vec![
        (paint(THEME.paints[0]), ball(0.33, 14).at(0.0, 0.68, 0.0)),
        (paint(THEME.trace), wire(0.33, 0.025, 14).at(0.0, 0.68, 0.0)),
        (paint(THEME.dark), legs.and(band(0.06, 0.4, 8).at(0.0, 0.2, 0.0))),
    ];
    piece(model, "globe", globe);
}

fn pipework(model: &mut Model) {
    let hoop = [[-0.36, 0.0, 0.0], [-0.36, 0.62, 0.0], [0.36, 0.62, 0.0], [0.36, 0.0, 0.0]];
    let valve = vec![
        (paint(THEME.paints[0]), tube(&hoop, 0.12, 0.3, 10)),
        (
            paint(THEME.paints[1]),
            cylinder(0.16, 0.06, 0.0, 10).row(2, [0.72, 0.0, 0.0]).at(0.0, 0.2, 0.0),
        ),
        (paint(THEME.trace), handwheel().sized(0.24).at(0.0, 0.64, 0.17)),
    ];
    piece(model, "valve", valve);

    let mut dial = moved(gauge(), |shape| shape.sized(0.24).at(0.0, 0.76, 0.0));
    dial.push((paint(THEME.paints[0]), band(0.06, 0.56, 8).at(0.0, 0.28, 0.0)));
    piece(model, "gauge", dial);

    let neck = [[-0.3, 0.0, 0.0], [-0.3, 1.1, 0.0], [0.12, 1.1, 0.0], [0.12, 0.85, 0.0]];
    let outfall = vec![
        (paint(THEME.trace), tube(&neck, 0.085, 0.2, 10)),
        (paint(THEME.paints[0]), cylinder(0.115, 0.15, 0.02, 12).at(0.12, 0.82, 0.0)),
        (WATER, band(0.075, 0.8, 8).at(0.12, 0.4, 0.0)),
        (paint(THEME.paints[1]), cylinder(0.2, 0.24, 0.04, 12).at(0.12, 0.1, 0.0)),
    ];
    piece(model, "outfall", outfall);
    piece(model, "outfall-flow", vec![(FOAM, streaks(0.13, 0.8).at(0.12, 0.85, 0.08))]);
}

/// A glass belly of coolant, which pours from both arms.
fn cistern(model: &mut Model) {
    let flask = [
        [0.1, -1.2, 0.0],
        [0.1, 0.2, 0.05],
        [0.24, 0.32, 0.08],
        [0.24, 0.8, 0.14],
        [0.06, 0.86, 0.02],
        [0.06, 2.0, 0.0],
    ];
    let arm = [[0.2, 0.7, 0.0], [0.46, 0.7, 0.0], [0.46, 0.58, 0.0]];
    let bubble = |[x, y, radius]: [f32; 3]| disc(radius, 10).at(x, y, 0.262);
    let bubbles = [[-0.04, 0.5, 0.018], [0.03, 0.56, 0.026], [-0.015, 0.61, 0.012]].map(bubble);
    let parts = vec![
        (paint(THEME.wall), lathe(&flask, 24)),
        (paint(THEME.trace), wire(0.24, 0.018, 24).row(2, [0.0, 0.32, 0.0]).at(0.0, 0.54, 0.0)),
        (paint(THEME.trace), collar(0.11, 0.145, 0.14, 24).outward().at(0.0, 0.54, 0.22)),
        (THEME.light(), disc(0.115, 20).at(0.0, 0.54, 0.26)),
        (FOAM, bubbles.into_iter().collect()),
        (paint(THEME.trace), tube(&arm, 0.06, 0.1, 12).both_ends()),
        (paint(THEME.wall), cylinder(0.085, 0.13, 0.015, 14).at(0.46, 0.56, 0.0).both_ends()),
        (WATER, band(0.06, 1.7, 10).at(0.46, -0.3, 0.0).both_ends()),
    ];
    piece(model, "landmark", parts);
    piece(
        model,
        "landmark-flow",
        vec![(FOAM, streaks(0.1, 1.5).at(0.46, 0.58, 0.062).both_ends())],
    );
}

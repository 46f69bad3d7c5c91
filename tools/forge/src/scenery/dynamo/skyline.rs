//! Lattice pylons and coils, and the twin towers that an arc joins.

use super::THEME;
use super::lane::{insulator, winding};
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub fn skyline(model: &mut Model) {
    bays(model);
    props(model);

    let towers =
        moved(coil(20, 16), |shape| shape.sized(0.8).row(2, [0.76, 0.0, 0.0]).at(0.0, 0.0, 0.0));
    let legs = lattice([0.3, 0.13], 1.3, 5, 0.012).row(2, [0.76, 0.0, 0.0]).at(0.0, -1.3, 0.0);
    piece(model, "landmark", [towers, vec![(paint(THEME.dark), legs)]].concat());
    let arcs = lightning([-0.24, 0.68], [0.24, 0.68], 0.008, 1)
        .and(lightning([-0.24, 0.66], [0.3, 0.42], 0.004, 2))
        .and(lightning([0.5, 0.7], [0.8, 0.86], 0.004, 5));
    piece(model, "landmark-arc", vec![(THEME.blaze(), arcs)]);
}

/// One face of a tower that stands on the origin, by its half widths at the foot and the top.
fn lattice([foot, top]: [f32; 2], height: f32, storeys: u32, radius: f32) -> Shape {
    let corner = |storey: u32| {
        let along = storey as f32 / storeys as f32;
        [foot + (top - foot) * along, height * along]
    };
    let brace = |storey: u32| {
        let [x, y] = corner(storey + 1);
        struts(&[corner(storey), [-x, y], [0.0, y]], radius * 0.6)
    };
    (0..storeys)
        .map(brace)
        .collect::<Shape>()
        .and(strut(corner(0), corner(storeys), radius))
        .both_ends()
}

fn bays(model: &mut Model) {
    let mast = || {
        let faces = lattice([0.9, 0.9], BAY_HEIGHT, 8, 0.16).row(2, [0.0, 0.0, 1.4]);
        vec![(paint(THEME.paints[0]), faces.at(0.0, BAY_MIDDLE - BAY_HEIGHT / 2.0, 0.0))]
    };
    let twice =
        |parts| moved(parts, |shape: Shape| shape.row(2, [0.0, 10.0, 0.0]).at(0.0, -5.0, 0.0));
    let lines = vec![
        (
            paint(THEME.paints[0]),
            struts(&[[0.9, 11.5], [3.4, 10.3], [0.0, 10.3]], 0.13).both_ends(),
        ),
        (
            paint(THEME.lip),
            insulator(4, 0.34, 8).scaled(1.0, 1.3, 1.0).at(3.2, 8.95, 0.0).both_ends(),
        ),
        (metal(THEME.trace), sagging(8.9, 1.3, 0.07).at(-3.2, 0.0, 0.0)),
        (metal(THEME.trace), sagging(8.9, 0.8, 0.07).at(3.2, 0.0, 0.0)),
    ];
    piece(model, "bay-cables", [mast(), twice(lines)].concat());
    let gantry = vec![
        (paint(THEME.paints[0]), truss(BAY, 1.2, 9, 0.1).at(9.0, 10.4, 0.0)),
        (metal(THEME.trace), winding(0.85, 3.0, 8, 10).forward().at(9.0, 10.4, 0.0)),
    ];
    piece(model, "bay-gantry", [mast(), twice(gantry)].concat());

    let gallery = vec![
        (paint(THEME.paints[0]), brick(1.0, 0.025, 0.5).at(0.5, -0.012, 0.0)),
        (paint(THEME.paints[1]), truss(1.0, 0.14, 4, 0.01).at(0.5, -0.09, 0.24)),
    ];
    piece(model, "gallery", gallery);
}

/// A Tesla coil.
fn coil(sides: u32, turns: u32) -> Parts {
    let crown = [[0.0, 0.78, 0.0], [0.22, 0.76, 0.07], [0.22, 0.92, 0.07], [0.0, 0.9, 0.0]];
    vec![
        (paint(THEME.paints[0]), cylinder(0.17, 0.2, 0.03, sides).flared(-1.5).at(0.0, 0.1, 0.0)),
        (metal(THEME.trace), winding(0.085, 0.48, turns, sides).at(0.0, 0.44, 0.0)),
        (THEME.light(), band(0.07, 0.12, 8).at(0.0, 0.73, 0.0)),
        (metal(THEME.paints[1]), lathe(&crown, sides).and(ball(0.06, 8).at(0.0, 0.94, 0.0))),
    ]
}

fn props(model: &mut Model) {
    piece(model, "coil", coil(12, 8));
    let sparks = lightning([0.18, 0.86], [0.5, 1.05], 0.005, 7).and(lightning(
        [-0.2, 0.82],
        [-0.42, 0.6],
        0.005,
        8,
    ));
    piece(model, "coil-arc", vec![(THEME.light(), sparks)]);

    let stack = vec![
        (paint(THEME.lip), insulator(6, 0.2, 12).scaled(1.0, 0.8, 1.0).at(0.0, 0.08, 0.0)),
        (paint(THEME.dark), cylinder(0.18, 0.1, 0.02, 10).at(0.0, 0.05, 0.0)),
        (metal(THEME.trace), ball(0.09, 8).at(0.0, 0.92, 0.0)),
    ];
    piece(model, "insulator", stack);

    let limbs = |shape: Shape| shape.row(3, [0.34, 0.0, 0.0]);
    let transformer = vec![
        (
            paint(THEME.paints[0]),
            block(1.05, 0.13, 0.3, 0.03).row(2, [0.0, 0.62, 0.0]).at(0.0, 0.375, 0.0),
        ),
        (metal(THEME.trace), limbs(winding(0.12, 0.5, 6, 8).at(0.0, 0.375, 0.0))),
        (paint(THEME.lip), limbs(insulator(3, 0.07, 6).scaled(1.0, 0.24, 1.0).at(0.0, 0.75, 0.0))),
    ];
    piece(model, "transformer", transformer);

    let arm =
        |[y, reach]: [f32; 2]| struts(&[[0.0, y + 0.07], [reach, y], [0.0, y]], 0.008).both_ends();
    let arms: Shape = [[0.68, 0.26], [0.8, 0.21], [0.92, 0.15]].map(arm).into_iter().collect();
    let pylon = vec![
        (paint(THEME.paints[0]), lattice([0.17, 0.02], 1.0, 7, 0.013).and(arms)),
        (THEME.light(), ball(0.016, 6).at(0.0, 1.01, 0.0)),
    ];
    piece(model, "pylon", pylon);
}

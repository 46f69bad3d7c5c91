//! Shelves of tapes under snow, and the great snowflake.

use super::THEME;
use super::lane::{icicles, snowflake};
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

const ICE: u32 = 0xb0dcff;

pub fn skyline(model: &mut Model) {
    let both = |shape: Shape| shape.row(2, [0.0, 10.0, 0.0]).at(9.0, 4.6, 0.0);
    let shelves = || {
        vec![
            (paint(THEME.paints[0]), both(brick(BAY, 0.4, 1.2))),
            (paint(THEME.paints[1]), both(block(BAY, 0.24, 1.3, 0.12).at(0.0, 0.26, 0.0))),
            (paint(ICE), both(icicles(5.0, 0.5).sized(3.0).at(0.0, -0.2, 0.4))),
        ]
    };
    piece(model, "bay-cables", [tower(), shelves()].concat());
    let tapes =
        moved(cassette(), |shape| shape.sized(2.2).row(2, [7.0, 0.0, 0.0]).at(9.0, -0.1, 0.0));
    piece(model, "bay-louvres", [tower(), shelves(), tapes].concat());
    let gable = struts(&[[0.0, 8.0], [9.0, 13.2], [BAY, 8.0]], 0.4);
    piece(model, "bay-pipes", [tower(), vec![(paint(THEME.paints[1]), gable)]].concat());

    let gallery = vec![
        (paint(THEME.lip), block(1.04, 0.05, 0.5, 0.02).at(0.5, -0.025, 0.0)),
        (paint(ICE), icicles(3.0, 0.6).sized(1.0 / 3.0).at(0.5, -0.04, 0.22)),
    ];
    piece(model, "gallery", gallery);
    piece(model, "cassette", cassette());

    let spire = |[x, top, lean]: [f32; 3]| {
        let outline =
            [[-0.1, -1.6], [0.1, -1.6], [0.075, top - 0.12], [0.0, top], [-0.075, top - 0.12]];
        cutout(&outline, 0.14, 0.045).turn_z(lean).at(x, 0.0, -0.08)
    };
    let spires = [
        [0.0, 0.56, 0.0],
        [0.3, 0.5, -14.0],
        [-0.28, 0.42, 16.0],
        [0.46, 0.3, -22.0],
        [-0.46, 0.28, 26.0],
    ];
    piece(
        model,
        "landmark",
        vec![(paint(THEME.paints[0]), spires.map(spire).into_iter().collect())],
    );
    let flake = vec![
        (Material::light("frost", 0x98d8ff, 1.1), snowflake(0.33, 0.045)),
        (paint(THEME.dark), cylinder(0.095, 0.06, 0.01, 6).outward()),
        (THEME.blaze(), disc(0.06, 6).at(0.0, 0.0, 0.032)),
    ];
    piece(model, "landmark-rotor", flake);
}

/// Six-sided cells, one on another.
fn tower() -> Parts {
    let stacked = |shape: Shape| shape.row(8, [0.0, 2.5, 0.0]).at(0.0, BAY_MIDDLE, 0.0);
    let cell = slab(&polygon(6, 1.44, 0.0), 1.5, 0.16);
    vec![
        (paint(THEME.paints[0]), stacked(cell)),
        (paint(THEME.dark), stacked(disc(0.8, 6).at(0.0, 0.0, 0.76))),
        (THEME.light(), card(0.6, 0.12).row(4, [0.0, 5.0, 0.0]).at(0.0, BAY_MIDDLE + 1.25, 0.77)),
    ]
}

fn cassette() -> Parts {
    let hubs = |shape: Shape| shape.row(2, [0.6, 0.0, 0.0]).at(0.0, 0.5, 0.11);
    vec![
        (paint(THEME.paints[0]), block(1.4, 0.9, 0.2, 0.05).at(0.0, 0.45, 0.0)),
        (paint(THEME.paints[1]), pad(1.2, 0.56, 0.02).at(0.0, 0.53, 0.11)),
        (paint(THEME.dark), hubs(cylinder(0.17, 0.02, 0.0, 12).outward())),
        (THEME.light(), hubs(disc(0.06, 6).at(0.0, 0.0, 0.012))),
        (paint(THEME.lip), block(1.44, 0.1, 0.26, 0.05).at(0.0, 0.92, 0.0)),
    ]
}

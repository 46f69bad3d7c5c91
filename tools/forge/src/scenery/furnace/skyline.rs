//! Piers, ladles and molten metal, and the great crucible.

use super::THEME;
use crate::modelling::*;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

const MOLTEN: Material = Material::light("molten", 0xffb810, 3.0);
const WHITE_HOT: Material = Material::light("white-hot", 0xfff0a0, 4.0);

pub fn skyline(model: &mut Model) {
    let ladles = moved(ladle(), |shape| shape.sized(2.0).row(3, [4.2, 0.0, 0.0]).at(9.0, 7.2, 0.0));
    let rail = vec![
        (paint(THEME.dark), brick(BAY, 0.5, 0.5).row(2, [0.0, 11.0, 0.0]).at(9.0, 5.3, 0.0)),
        (paint(THEME.dark), band(0.07, 1.6, 4).row(3, [4.2, 0.0, 0.0]).at(9.0, 9.9, 0.0)),
    ];
    piece(model, "bay-cables", [pier(), ladles, rail].concat());

    let both = |shape: Shape| shape.row(2, [0.0, 11.0, 0.0]).at(9.0, 4.6, 0.0);
    let duct = vec![
        (paint(THEME.paints[1]), both(block(2.9, 1.3, 1.3, 0.25).row(6, [3.0, 0.0, 0.0]))),
        (
            THEME.light(),
            both(
                card(0.12, 0.5).row(3, [0.3, 0.0, 0.0]).row(3, [6.0, 0.0, 0.0]).at(1.5, 0.0, 0.66),
            ),
        ),
    ];
    piece(model, "bay-pipes", [pier(), duct].concat());

    let haunch = cutout(&[[-8.5, 0.0], [-5.0, 0.0], [-8.5, -3.2]], 0.7, 0.1).both_ends();
    let lintel = both(haunch.and(brick(BAY, 0.9, 0.9)));
    piece(model, "bay-louvres", [pier(), vec![(paint(THEME.paints[0]), lintel)]].concat());

    let gallery = vec![
        (paint(THEME.paints[1]), brick(1.0, 0.06, 0.5).at(0.5, -0.03, 0.0)),
        (
            paint(THEME.dark),
            cutout(&[[0.1, 0.0], [0.9, 0.0], [0.7, -0.14], [0.3, -0.14]], 0.4, 0.0),
        ),
    ];
    piece(model, "gallery", gallery);

    piece(model, "ladle", ladle());
    let ingot = block(0.42, 0.16, 0.5, 0.02).flared(-1.6);
    let layer = |row: u32| {
        ingot.clone().row(3 - row, [0.46, 0.0, 0.0]).at(0.0, 0.08 + 0.16 * row as f32, 0.0)
    };
    piece(model, "ingots", vec![(metal(0xc8a858), (0..3).map(layer).collect())]);

    let tower = [[-0.22, 0.0], [0.22, 0.0], [0.15, 1.1], [-0.15, 1.1]];
    let spout = vec![
        (paint(THEME.paints[0]), cutout(&tower, 0.24, 0.02)),
        (paint(THEME.dark), block(0.2, 0.2, 0.3, 0.03).flared(1.5).at(0.0, 0.9, 0.12)),
        (MOLTEN, band(0.024, 0.8, 8).at(0.0, 0.45, 0.18)),
        (paint(THEME.dark), block(0.3, 0.24, 0.24, 0.03).at(0.0, 0.1, 0.18)),
    ];
    piece(model, "spout", spout);
    piece(model, "spout-flow", vec![(WHITE_HOT, streaks(0.04, 0.8).at(0.0, 0.93, 0.207))]);
    crucible(model);
}

/// Tapering blocks, one on another.
fn pier() -> Parts {
    let stacked = |shape: Shape| shape.row(4, [0.0, 5.0, 0.0]).at(0.0, BAY_MIDDLE, 0.0);
    vec![
        (paint(THEME.paints[0]), stacked(block(2.0, 5.0, 1.6, 0.15).flared(-0.09))),
        (paint(THEME.dark), stacked(block(2.7, 0.45, 2.2, 0.1).at(0.0, -2.3, 0.0))),
        (
            THEME.light(),
            stacked(card(0.14, 0.8).row(3, [0.36, 0.0, 0.0]).turn_x(-4.0).at(0.0, -1.0, 0.9)),
        ),
    ]
}

/// A pot 0.62 m deep, brim full, standing on the origin.
fn pot(sides: u32) -> Parts {
    let wall = [
        [0.0, 0.0, 0.0],
        [0.28, 0.0, 0.14],
        [0.4, 0.62, 0.02],
        [0.33, 0.62, 0.0],
        [0.33, 0.58, 0.0],
    ];
    vec![
        (paint(THEME.paints[1]), lathe(&wall, sides)),
        (paint(THEME.dark), wire(0.36, 0.04, sides).at(0.0, 0.4, 0.0)),
        (MOLTEN, dome(0.34, 0.08, 10).at(0.0, 0.59, 0.0)),
    ]
}

fn ladle() -> Parts {
    let bail =
        struts(&[[-0.42, 0.38], [-0.42, 0.75], [0.0, 1.0], [0.42, 0.75], [0.42, 0.38]], 0.035);
    [pot(12), vec![(paint(THEME.dark), bail)]].concat()
}

/// It is tipped in its trestle, and never runs dry.
fn crucible(model: &mut Model) {
    let tipped = moved(pot(28), |shape| {
        shape.at(0.0, -0.4, 0.0).sized(0.62).turn_z(-42.0).turn_y(-20.0).at(-0.08, 0.66, 0.0)
    });
    let leg = struts(&[[-0.75, -1.2], [-0.08, 0.66], [0.3, -1.2]], 0.035);
    let pour = [[0.1, 0.68, 0.07], [0.23, 0.58, 0.1], [0.25, -1.2, 0.1]];
    let frame = vec![
        (paint(THEME.dark), leg.row(2, [0.0, 0.0, 0.5])),
        (paint(THEME.dark), cylinder(0.075, 0.6, 0.015, 12).outward().at(-0.08, 0.66, 0.0)),
        (THEME.blaze(), disc(0.03, 10).at(-0.08, 0.66, 0.302)),
        (THEME.blaze(), tube(&pour, 0.024, 0.12, 8)),
    ];
    piece(model, "landmark", [tipped, frame].concat());
    let teeth = brick(0.19, 0.03, 0.03).ring(5, |tooth, degrees| tooth.turn_z(degrees / 2.0));
    let winch = cylinder(0.07, 0.04, 0.008, 12).outward().and(teeth).at(0.0, 0.0, 0.29);
    piece(model, "landmark-rotor", vec![(metal(THEME.trace), winch)]);
    piece(model, "landmark-flow", vec![(WHITE_HOT, streaks(0.04, 1.5).at(0.237, 0.54, 0.128))]);
}

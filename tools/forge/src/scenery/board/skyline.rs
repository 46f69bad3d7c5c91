//! Ribbon cables between connectors, and the processor.

use super::THEME;
use crate::modelling::*;
use crate::palette::GOLD;
use crate::scenery::kit::*;
use crate::scenery::motifs::*;
use crate::scenery::theme::*;

pub fn skyline(model: &mut Model) {
    let cable = |index: usize| {
        let step = index as f32;
        (paint(THEME.wires[index]), sagging(10.6 + step * 0.3, 2.0 - step * 0.2, 0.11))
    };
    let mut cables: Parts = (0..3).map(cable).collect();
    cables.push((paint(THEME.dark), sagging(1.0, 2.5, 0.2)));
    piece(model, "bay-cables", [pylon(), cables].concat());

    let run = [[0.0, 8.2], [9.0, 8.2], [11.5, 10.7], [BAY, 10.7]];
    let bars = struts(&run, 0.16).row(3, [-0.2, 0.5, 0.0]);
    let bars = vec![(metal(GOLD), bars.row(2, [0.0, 10.0, 0.0]).at(0.0, -5.0, 0.0))];
    piece(model, "bay-pipes", [pylon(), bars].concat());

    let strands = band(0.16, BAY_HEIGHT, 5).row(8, [0.3, 0.0, 0.0]).at(3.4, BAY_MIDDLE, -1.0);
    let ribbon = vec![
        (paint(THEME.paints[1]), strands),
        (paint(THEME.dark), block(3.0, 0.9, 0.8, 0.15).at(3.4, 8.5, -1.0)),
    ];
    piece(model, "bay-louvres", [pylon(), ribbon].concat());

    let gallery = vec![
        (paint(THEME.wall), brick(1.0, 0.05, 0.5).at(0.5, -0.025, 0.0)),
        (metal(GOLD), brick(0.04, 0.07, 0.02).row(10, [0.1, 0.0, 0.0]).at(0.5, -0.05, 0.25)),
    ];
    piece(model, "gallery", gallery);
    piece(model, "landmark", moved(processor(), |shape| shape.at(0.0, 0.54, 0.0)));
    let packets = card(0.016, 0.016).row(3, [0.0, 0.035, 0.0]).at(0.4, 0.0, 0.02);
    piece(model, "landmark-rotor", vec![(THEME.blaze(), packets.ring(5, Shape::turn_z))]);
}

/// Chips on end, one above another.
fn pylon() -> Parts {
    let stacked = |shape: Shape| shape.row(4, [0.0, 5.0, 0.0]).at(0.0, BAY_MIDDLE, 0.0);
    vec![
        (paint(THEME.dark), brick(0.9, BAY_HEIGHT, 0.8).at(0.0, BAY_MIDDLE, 0.0)),
        (paint(THEME.paints[0]), stacked(block(1.5, 4.5, 1.3, 0.2))),
        (metal(GOLD), stacked(tiles(pad(0.4, 0.26, 0.06), [2, 6], [1.8, 0.68]).at(0.0, 0.0, 0.3))),
        (THEME.light(), stacked(disc(0.12, 8).at(-0.3, 1.7, 0.66))),
    ]
}

/// It stands on one corner, and its traces run out to the sky.
fn processor() -> Parts {
    let sides = |shape: Shape| shape.ring(4, Shape::turn_z);
    let trace = |step: f32| {
        let knee = 0.42 - step.abs() * 0.035;
        let [y, far_y] = [step * 0.055, step * 0.11];
        let path = [[0.28, y], [knee, y], [knee + (far_y - y).abs(), far_y], [0.62, far_y]];
        ribbon(&path, 0.007).and(disc(0.013, 8).at(0.62, far_y, 0.0))
    };
    let traces: Shape = [-3.0, -1.5, 0.0, 1.5, 3.0].map(trace).into_iter().collect();
    let chip = vec![
        (paint(THEME.dark), block(0.46, 0.46, 0.08, 0.025)),
        (
            metal(GOLD),
            sides(brick(0.07, 0.022, 0.03).row(9, [0.0, 0.044, 0.0]).at(0.255, 0.0, 0.0)),
        ),
        (paint(THEME.paints[1]), block(0.3, 0.3, 0.12, 0.02)),
        (paint(THEME.dark), card(0.21, 0.21).at(0.0, 0.0, 0.061)),
        (THEME.blaze(), tiles(card(0.05, 0.05), [3, 3], [0.063, 0.063]).at(0.0, 0.0, 0.063)),
        (THEME.blaze().named("pulse").pulsing(12.0, 40.0), sides(traces)),
    ];
    let mut parts = moved(chip, |shape| shape.turn_z(45.0));
    parts.push((paint(THEME.dark), block(0.2, 2.0, 0.06, 0.02).at(0.0, -1.1, -0.05)));
    parts
}

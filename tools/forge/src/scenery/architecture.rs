//! The machine's own body, in true metres: the parapet behind each floor, and the bays of pylons
//! that rise out of sight.

use super::theme::{CIRCUIT, METAL, PLASTIC, Theme};
use crate::modelling::*;
use crate::palette::{COPPER, STEEL};

/// From one pylon to the next.
const BAY: f32 = 18.0;

/// `boards` are two of 4 × 2 m, facing +Z.
pub fn architecture(model: &mut Model, theme: &Theme, boards: &[Shape; 2]) {
    parapets(model, theme, boards);
    model.piece("bay-cables");
    pylon(model, theme, boards);
    for (index, color) in (0..3).map(|index| index as f32).zip(theme.wires) {
        let cable = sagging(11.0 + index * 0.5, 2.6 - index * 0.75, 0.15 - index * 0.025);
        model.add(
            PLASTIC.tint(if index == 1.0 { color } else { theme.dark }),
            cable.at(0.0, 0.0, index * 0.2),
        );
    }
    model.add(PLASTIC.tint(theme.dark), sagging(18.0, 2.5, 0.2));

    model.piece("bay-pipes");
    pylon(model, theme, boards);
    let run = [[0.0, 9.6, 0.0], [10.0, 9.6, 0.0], [12.0, 11.6, 0.0], [BAY, 11.6, 0.0]];
    model.add(PLASTIC.tint(theme.paints[1]), tube(&run, 0.42, 1.0, 10));
    model.add(METAL.tint(COPPER), tube(&run, 0.16, 1.0, 6).at(-0.3, 0.8, 0.2));
    let joints = |shape: Shape| shape.forward().row(3, [3.0, 0.0, 0.0]).at(5.6, 9.6, 0.0);
    model.add(PLASTIC.tint(theme.dark), joints(cylinder(0.54, 0.6, 0.0, 10)));
    model.add(theme.light(), joints(cylinder(0.56, 0.1, 0.0, 10)));

    model.piece("bay-louvres");
    pylon(model, theme, boards);
    model.add(
        PLASTIC.tint(theme.dark),
        brick(BAY, 0.6, 0.7).row(2, [0.0, 7.0, 0.0]).at(BAY / 2.0, 13.0, 0.0),
    );
    let slat = brick(0.7, 6.6, 0.1).turn_y(35.0).row(12, [1.3, 0.0, 0.0]);
    model.add(PLASTIC.tint(theme.bulkhead), slat.at(BAY / 2.0, 13.0, 0.0));
    model.add(theme.light(), card(0.9, 0.08).row(5, [3.0, 0.0, 0.0]).at(BAY / 2.0, 9.5, 0.36));
}

/// A cable across one bay.
fn sagging(height: f32, sag: f32, radius: f32) -> Shape {
    let point = |along: f32| [along * BAY, height - 4.0 * sag * along * (1.0 - along), 0.0];
    tube(&[0.0, 0.17, 0.39, 0.61, 0.83, 1.0].map(point), radius, 3.0, 5)
}

fn pylon(model: &mut Model, theme: &Theme, boards: &[Shape; 2]) {
    model.add(PLASTIC.tint(theme.dark), brick(2.1, 50.0, 1.6).at(0.0, 5.0, -0.1));
    model.add(
        PLASTIC.tint(theme.paints[0]),
        block(0.4, 50.0, 2.0, 0.12).at(1.15, 5.0, 0.0).both_ends(),
    );
    for storey in -1..5 {
        let y = storey as f32 * 4.8 + 3.4;
        let board = boards[(storey & 1) as usize].clone();
        model.add(CIRCUIT, board.turn_z(90.0).scaled(0.9, 1.0, 1.0).at(0.0, y, 0.72));
        model.add(PLASTIC.tint(theme.paints[1]), block(3.0, 0.62, 2.3, 0.14).at(0.0, y + 2.4, 0.0));
        model.add(theme.light(), card(0.36, 0.12).row(3, [0.55, 0.0, 0.0]).at(0.0, y + 2.4, 1.16));
    }
}

/// Lengths of 4 m that stand on their left end.
/// Their faces lie at z = 0, for shadows and marks to fall on.
fn parapets(model: &mut Model, theme: &Theme, boards: &[Shape; 2]) {
    let frame = |model: &mut Model, name: &str, height: f32| {
        model.piece(name);
        let outline = [
            [0.0, 0.0, 0.0],
            [4.0, 0.0, 0.0],
            [4.0, height - 0.4, 0.0],
            [3.6, height, 0.0],
            [0.4, height, 0.0],
            [0.0, height - 0.4, 0.0],
        ];
        model.add(PLASTIC.tint(theme.bulkhead), slab(&outline, 0.5, 0.07).at(0.0, 0.0, -0.3));
        model.add(PLASTIC.tint(theme.dark), block(0.34, 1.3, 0.7, 0.08).at(0.0, 0.6, -0.22));
    };
    for (name, board) in ["parapet-a", "parapet-b"].into_iter().zip(boards) {
        frame(model, name, 2.3);
        model.add(CIRCUIT, board.clone().scaled(0.86, 0.86, 1.0).at(2.0, 1.1, -0.08));
    }

    frame(model, "parapet-vent", 2.3);
    model.add(PLASTIC.tint(theme.dark), block(2.9, 1.3, 0.1, 0.04).at(2.0, 1.15, -0.08));
    let pulse = theme.light().pulsing(5.0, 9.0).named("pulse");
    model.add(pulse, card(2.7, 0.04).row(3, [0.0, 0.3, 0.0]).at(2.0, 1.17, -0.02));
    let slats = brick(2.8, 0.2, 0.04).turn_x(-28.0).row(4, [0.0, 0.3, 0.0]);
    model.add(PLASTIC.tint(theme.bulkhead), slats.at(2.0, 1.15, 0.02));

    frame(model, "parapet-lamp", 3.1);
    let chevron = [[0.0, 0.5], [0.3, 0.5], [0.75, 0.0], [0.3, -0.5], [0.0, -0.5], [0.45, 0.0]];
    let chevrons = slab(&chevron.map(|[x, y]| [x, y, 0.0]), 0.04, 0.0).row(3, [0.62, 0.0, 0.0]);
    model.add(PLASTIC.tint(theme.paints[1]), chevrons.at(1.62, 1.35, -0.05));
    model.add(PLASTIC.tint(theme.dark), block(1.9, 0.3, 0.6, 0.08).at(2.0, 2.72, 0.1));
    model.add(theme.light(), brick(1.6, 0.1, 0.5).at(2.0, 2.62, 0.17));

    model.piece("railing");
    let rail = [[0.2, 0.0, 0.0], [0.2, 0.95, 0.0], [3.8, 0.95, 0.0], [3.8, 0.0, 0.0]];
    model.add(METAL.tint(theme.paints[1]), tube(&rail, 0.06, 0.3, 6).at(0.0, 0.0, -0.1));
    model.add(
        METAL.tint(STEEL),
        brick(0.05, 0.95, 0.05).row(3, [0.9, 0.0, 0.0]).at(2.0, 0.47, -0.1),
    );
}

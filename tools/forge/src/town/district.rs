//! Lays out nine blocks of nine lots. A scene turns and repeats the district to make the town.

use super::buildings::{Kind, SIDES, build};
use super::materials::{ACCENTS, add_sheets};
use super::street::{self, KERB, PITCH, STEP};
use super::trees::{LEAF_COLORS, plant};
use super::vehicles;
use crate::modelling::{Model, Spot, spot};
use crate::random::Random;

const LOT: f32 = 13.0;

/// The lots from above, with -Z at the top: a kind's letter and its storeys, or `..` for a garden.
const PLAN: [&str; 9] = [
    "F3 V2 C4  P4 F3 W2  V2 F4 H2",
    "W2 M7 F2  V3 C7 F3  C5 M5 V2",
    "H2 F3 V2  F4 H3 V2  F2 W2 P3",
    "V2 F2 P3  C5 V3 F3  .. V2 F3",
    "F3 C8 V2  F3 M9 W3  H2 P5 F2",
    "W2 F3 M5  H3 F2 P4  F3 V2 C6",
    "C7 V2 H2  C6 W2 V3  F2 H2 W2",
    "F2 P5 C4  P4 F3 F2  V3 M7 F3",
    "V2 F2 W1  M3 F3 C5  P3 .. V2",
];

pub fn district() -> Model {
    let mut model = Model::default();
    let mut random = Random::new(12);
    add_sheets(&mut model);
    for (row, lots) in PLAN.iter().enumerate() {
        for (column, code) in lots.split_whitespace().enumerate() {
            let lot = spot(middle_of_lot(column), STEP, middle_of_lot(row));
            if code == ".." {
                garden(&mut model, lot);
            } else {
                let storeys = code[1..].parse().expect("a digit follows the letter");
                let lot = lot.turned(facing(column % 3, row % 3));
                build(&mut model, &mut random, kind(&code[..1]), storeys, lot);
            }
        }
    }
    for x in [-PITCH, 0.0, PITCH] {
        for z in [-PITCH, 0.0, PITCH] {
            streets(&mut model, &mut random, spot(x, 0.0, z));
        }
    }
    model
}

fn kind(letter: &str) -> Kind {
    match letter {
        "F" => Kind::Flats,
        "V" => Kind::Villa,
        "W" => Kind::Works,
        "H" => Kind::ValveHouse,
        "P" => Kind::Pagoda,
        "C" => Kind::Capacitor,
        "M" => Kind::MemoryTower,
        _ => panic!("no kind of building is {letter:?}"),
    }
}

fn middle_of_lot(index: usize) -> f32 {
    ((index / 3) as f32 - 1.0) * PITCH + ((index % 3) as f32 - 1.0) * LOT
}

/// Turns a building's signs toward its street.
fn facing(column: usize, row: usize) -> f32 {
    match (column, row) {
        (0, _) => 270.0,
        (2, _) => 90.0,
        (_, 0) => 180.0,
        _ => 0.0,
    }
}

fn garden(model: &mut Model, lot: Spot) {
    model.group("garden", lot);
    for (index, degrees) in SIDES.into_iter().enumerate() {
        let place = spot(3.4, 0.0, 3.4).swung(degrees).sized(1.1 + index as f32 * 0.1);
        plant(model, LEAF_COLORS[index % 2], place);
    }
}

fn streets(model: &mut Model, random: &mut Random, block: Spot) {
    model.group("streets", block);
    model.put("ground", spot(0.0, 0.0, 0.0), street::ground);
    for degrees in SIDES {
        let at = |x: f32, y: f32, z: f32| spot(x, y, z).swung(degrees);
        model.put("kerb", at(0.0, 0.0, 0.0), street::kerb);
        model.put("furniture", at(0.0, STEP, 0.0), street::furniture);
        model.put("festoon", at(4.0, 0.0, PITCH / 2.0), street::festoon);
        for x in [-15.0, 0.0, 15.0] {
            model.put("lamp", at(x, STEP, KERB - 0.7), street::lamp);
        }
        for x in [-6.5, 6.5] {
            let place = at(x, STEP, KERB - 1.1).turned(random.pick(&SIDES));
            plant(model, random.pick(&LEAF_COLORS), place.sized(random.between(0.85, 1.05)));
        }
        for bay in 0..6 {
            park(model, random, at(bay as f32 * 5.6 - 14.0, 0.0, KERB + 1.3).turned(180.0));
        }
    }
}

fn park(model: &mut Model, random: &mut Random, bay: Spot) {
    let color = random.pick(&ACCENTS);
    match random.between(0.0, 1.0) {
        ..0.36 => model.put(&format!("car-{color:x}"), bay, |model| vehicles::car(model, color)),
        ..0.44 => model.put("van", bay, vehicles::van),
        _ => {}
    }
}

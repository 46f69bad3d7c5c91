//! The ground floor of a square building, one side at a time.

use super::fittings::all_round;
use super::materials::*;
use super::pictures::{Cell, SHOPS};
use super::storeys::HALF;
use crate::lettering::neon;
use crate::modelling::*;
use crate::palette::STEEL;

pub const SHOP_HEIGHT: f32 = 5.0;

/// The piers and the beam that all four shops share.
pub fn arcade(model: &mut Model) {
    let corner = HALF - 0.55;
    let pier = block(1.3, SHOP_HEIGHT, 1.3, 0.12).at(corner, SHOP_HEIGHT / 2.0, corner);
    let foot = block(1.5, 0.8, 1.5, 0.1).at(corner, 0.4, corner);
    let beam = block(HALF * 2.0, 1.5, HALF * 2.0, 0.1).at(0.0, SHOP_HEIGHT - 0.8, 0.0);
    let cornice = block(HALF * 2.0 + 0.7, 0.26, HALF * 2.0 + 0.7, 0.08).at(0.0, SHOP_HEIGHT, 0.0);
    model.add(WALL.tint(IVORY), all_round(pier).box_mapped(5.0));
    model.add(WALL.tint(SLATE), beam.box_mapped(5.0));
    model.add(PAINT.tint(NAVY), all_round(foot));
    model.add(PAINT.tint(IVORY), cornice);
}

/// Glazing, with cells for sale behind it.
pub fn front(model: &mut Model) {
    let z = HALF - 0.25;
    let posts = block(0.14, 3.5, 0.2, 0.03).row(6, [1.92, 0.0, 0.0]).at(0.0, 1.75, z);
    let transom = block(9.6, 0.12, 0.16, 0.03).at(0.0, 2.7, z);
    let risers = block(3.9, 0.7, 0.9, 0.06).at(2.9, 0.35, z - 0.3).both_ends();
    let handles = rod([0.12, 0.9, z + 0.1], [0.12, 1.7, z + 0.1], 0.03).both_ends();
    model.add(PAINT.tint(NAVY), posts.and(transom).and(risers));
    model.add(PAINT.tint(STEEL), handles.and(brick(0.05, 2.7, 0.06).at(0.0, 1.35, z)));
    for (index, x) in [-4.2, -3.4, -2.3, -1.5, 1.6, 2.4, 3.4, 4.2].into_iter().enumerate() {
        let height = 0.5 + (index * 5 % 3) as f32 * 0.22;
        let cell = cylinder(0.22, height, 0.05, 10).at(x, 0.7 + height / 2.0, z - 0.4);
        model.add(PAINT.tint(ACCENTS[index % 4]), cell);
        model.add(PAINT.tint(STEEL), dome(0.1, 0.12, 6).at(x, 0.7 + height, z - 0.4));
    }
    model.add(GLASS, card(9.6, 3.5).at(0.0, 1.75, z));
}

/// What makes a shop its own: its shelves and its name.
pub fn trade(model: &mut Model, shop: usize) {
    let sign = Cell::sign(shop % SHOPS.len()).card(5.0, 1.2);
    model.add(PICTURE, Cell::shelves(shop).card(9.8, 3.5).at(0.0, 1.75, 4.9));
    model.add(PICTURE, sign.at(0.0, 4.22, HALF + 0.12));
}

pub fn awning(model: &mut Model, color: u32) {
    let cloth = brick(0.6, 0.04, 1.9).turn_x(20.0).at(0.0, 3.25, HALF + 0.85);
    let hem = [[-0.3, 0.0, 0.0], [-0.3, -0.36, 0.2], [0.3, -0.36, 0.2], [0.3, 0.0, 0.0]];
    let stripe = cloth.and(slab(&hem, 0.04, 0.0).at(0.0, 2.94, HALF + 1.74));
    let stay = rod([4.4, 2.3, HALF - 0.2], [4.4, 2.9, HALF + 1.7], 0.03);
    model.add(PAINT.tint(color), stripe.clone().row(8, [1.2, 0.0, 0.0]));
    model.add(PAINT.tint(IVORY), stripe.row(7, [1.2, 0.0, 0.0]).and(stay.both_ends()));
}

pub const BLADES: [&str; 6] = ["HOTEL", "RAM", "FLUX", "BITS", "OHM", "AMPS"];

/// A sign that juts from an upper floor, to be read along the street.
pub fn blade(model: &mut Model, index: usize) {
    let word = BLADES[index];
    let height = word.len() as f32 * 1.15 + 0.5;
    let mount = |shape: Shape| shape.turn_y(90.0).at(5.3, 0.5 + height / 2.0, HALF + 1.3);
    let letter =
        |at: usize| neon(&word[at..=at], 0.8).at(0.0, height / 2.0 - 0.82 - at as f32 * 1.15, 0.18);
    let letters: Shape = (0..word.len()).map(letter).collect();
    let edge = brick(0.05, height - 0.3, 0.36).row(2, [1.2, 0.0, 0.0]);
    let arms = block(1.0, 0.14, 0.14, 0.03).row(2, [0.0, height - 1.0, 0.0]).at(1.0, 0.0, 0.0);
    model.add(PAINT.tint(NAVY), mount(block(1.45, height, 0.3, 0.1).and(arms)));
    model.add(NEONS[index % 3], mount(letters.ring(2, Shape::turn_y)));
    model.add(NEONS[(index + 1) % 3], mount(edge));
}

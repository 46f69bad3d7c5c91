//! What the town has only one of, as named pieces.

use super::fittings::{all_round, bar};
use super::materials::*;
use crate::lettering::neon;
use crate::modelling::*;
use crate::palette::{COPPER, GOLD};

pub fn landmarks() -> Model {
    let mut model = Model::default();
    model.piece("gate");
    gate(&mut model);
    model.piece("spire");
    spire(&mut model);
    model
}

/// Spans a street that runs along Z.
fn gate(model: &mut Model) {
    let leg = tube(
        &[[6.4, 0.0, 0.0], [6.4, 8.2, 0.0], [4.6, 10.0, 0.0], [0.0, 10.0, 0.0]],
        0.22,
        0.5,
        10,
    );
    let winding = torus(0.3, 0.08, 10).row(10, [0.0, 0.17, 0.0]).at(6.4, 3.4, 0.0);
    let foot = cylinder(0.45, 1.6, 0.15, 14).at(6.4, 0.8, 0.0);
    let pins = block(0.3, 2.6, 0.16, 0.05).row(13, [0.72, 0.0, 0.0]);
    let words = neon("CIRCUITMIND", 0.85).at(0.0, 10.0, 0.4);
    model.add(PAINT.tint(CORAL), leg.both_ends());
    model.add(METAL.tint(COPPER), winding.both_ends());
    model.add(
        PAINT.tint(NAVY),
        foot.both_ends().and(block(10.0, 1.8, 0.7, 0.15).at(0.0, 10.0, 0.0)),
    );
    model.add(METAL.tint(GOLD), pins.at(0.0, 10.0, 0.0));
    model.add(NEON_CYAN, words.ring(2, Shape::turn_y));
}

/// A Tesla coil 150 m tall.
fn spire(model: &mut Model) {
    let buttress = [
        [8.0, 0.0, 0.0],
        [30.0, 0.0, 0.0],
        [16.0, 24.0, 14.0],
        [11.0, 58.0, 1.0],
        [8.0, 58.0, 0.0],
    ];
    let spokes = bar([0.0, 104.0, 0.0], [17.0, 116.0, 0.0], 0.6).ring(12, Shape::turn_y);
    let decks = cylinder(14.0, 3.0, 1.0, 32).row(2, [0.0, 42.0, 0.0]).at(0.0, 79.0, 0.0);
    let bands = |y: f32, radius: f32| wire(radius, 0.6, 32).at(0.0, y, 0.0);
    model.add(PAINT.tint(IVORY), all_round(slab(&buttress, 3.0, 0.6)).turn_y(45.0).and(decks));
    model.add(PAINT.tint(IVORY), spokes);
    model.add(PAINT.tint(BLUE), cylinder(9.0, 104.0, 1.0, 32).at(0.0, 52.0, 0.0));
    model.add(METAL.tint(COPPER), wire(9.2, 1.3, 32).row(15, [0.0, 2.6, 0.0]).at(0.0, 79.0, 0.0));
    model.add(METAL.tint(0xf0f0f8), cylinder(23.0, 9.0, 4.5, 40).at(0.0, 118.0, 0.0));
    model.add(METAL.tint(GOLD), cone(3.0, 30.0, 12).at(0.0, 120.0, 0.0));
    model.add(NEON_CYAN, bands(118.0, 23.0).and(bands(58.0, 14.0)).and(bands(100.0, 14.0)));
    model.add(NEON_CYAN, bands(30.0, 9.0).row(6, [0.0, 8.0, 0.0]));
    model.add(NEON_PINK, ball(2.4, 12).at(0.0, 150.0, 0.0));
}

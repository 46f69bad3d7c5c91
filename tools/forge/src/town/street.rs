//! A block's ground, and the furniture of its pavements. A side of the block faces +Z.

use super::fittings::{along_cable, bar, cable};
use super::materials::*;
use super::pictures::Cell;
use crate::modelling::*;
use crate::palette::STEEL;

/// From the middle of one street to the next.
pub const PITCH: f32 = 58.0;
/// From a block's middle to its kerb.
pub const KERB: f32 = 23.5;
/// The pavement's height.
pub const STEP: f32 = 0.16;

pub fn ground(model: &mut Model) {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let outline = corners.map(|[x, y]| [x * (KERB - 0.1), y * (KERB - 0.1), 0.0]);
    model.add(ASPHALT, card(PITCH, PITCH).flat().box_mapped(2.0));
    model.add(PAVING, slab(&outline, STEP * 2.0, 0.0).flat().box_mapped(3.6));
}

/// Kerbstones, and the markings of half the road.
pub fn kerb(model: &mut Model) {
    let mark = |length: f32, width: f32| card(length, width).flat().at(0.0, 0.012, 0.0);
    let stones = block(1.93, 0.4, 0.36, 0.05).row(24, [1.95, 0.0, 0.0]);
    let zebra = mark(2.8, 0.55).row(5, [0.0, 0.0, 1.1]).at(KERB - 2.0, 0.0, KERB + 2.75);
    let bays = mark(0.12, 2.2).row(7, [5.6, 0.0, 0.0]).at(0.0, 0.0, KERB + 1.3);
    let stop = mark(0.35, 5.0).at(4.4 - KERB, 0.0, KERB + 2.7);
    let middle = PITCH / 2.0 - 0.16;
    model.add(PAINT.tint(0xd8d4d0), stones.at(0.0, 0.0, KERB - 0.14));
    model.add(PAINT.tint(IVORY), zebra.both_ends().and(bays).and(stop));
    model.add(PAINT.tint(YELLOW), mark(36.0, 0.13).at(0.0, 0.0, middle));
}

pub fn lamp(model: &mut Model) {
    let path = [[0.0; 3], [0.0, 5.2, 0.0], [0.0, 6.2, 1.0], [0.0, 6.2, 2.0], [0.0, 5.9, 2.0]];
    let foot = cylinder(0.2, 1.1, 0.08, 10).at(0.0, 0.55, 0.0);
    let bands = wire(0.1, 0.06, 8).row(3, [0.0, 0.2, 0.0]).at(0.0, 2.6, 0.0);
    let shade = dome(0.46, 0.3, 12).at(0.0, 5.68, 2.0);
    model.add(PAINT.tint(NAVY), tube(&path, 0.08, 0.4, 8).and(foot).and(shade));
    model.add(PAINT.tint(YELLOW), bands);
    model.add(BOARD, block(0.04, 1.4, 0.6, 0.02).at(0.0, 4.2, 0.42).box_mapped(2.0));
    model.add(
        PAINT.tint(YELLOW),
        brick(0.06, 0.16, 0.07).row(5, [0.0, 0.0, 0.12]).at(0.0, 3.52, 0.42),
    );
    model.add(NEON_AMBER, ball(0.26, 10).at(0.0, 5.64, 2.0));
}

/// Everything small along one pavement.
pub fn furniture(model: &mut Model) {
    let edge = KERB - 0.8;
    let bollards = |shape: Shape| shape.row(2, [1.3, 0., 0.]).at(KERB - 4.9, 0.0, edge).both_ends();
    model.add(PAINT.tint(NAVY), bollards(cylinder(0.13, 0.8, 0.03, 8).at(0.0, 0.4, 0.0)));
    model.add(NEON_CYAN, bollards(dome(0.12, 0.16, 8).at(0.0, 0.8, 0.0)));
    bench(model, -3.0, edge - 0.3);
    charger(model, 3.2, edge);
    for (x, color) in [(-10.2, BLUE), (-9.4, YELLOW), (10.4, CORAL)] {
        model.add(PAINT.tint(color), cylinder(0.32, 0.9, 0.06, 12).at(x, 0.45, edge));
        model.add(PAINT.tint(STEEL), dome(0.3, 0.14, 12).at(x, 0.9, edge));
    }
}

/// A chip on its legs.
fn bench(model: &mut Model, x: f32, z: f32) {
    let leg = tube(&[[0.0, 0.45, 0.2], [0.0, 0.45, 0.42], [0.0, 0.0, 0.42]], 0.04, 0.08, 4);
    model.add(PAINT.tint(NAVY), block(2.2, 0.18, 0.62, 0.05).at(x, 0.48, z));
    model.add(PAINT.tint(STEEL), leg.row(6, [0.36, 0.0, 0.0]).both_sides().at(x, 0.0, z));
}

fn charger(model: &mut Model, x: f32, z: f32) {
    let screen = Cell::poster(0).card(0.72, 0.54).at(0.0, 1.35, 0.26).ring(2, Shape::turn_y);
    let lead = cable([0.0, 1.2, 0.46], [0.0, 0.9, 0.8], 0.6, 0.035);
    model.add(PAINT.tint(TEAL), block(0.5, 1.8, 0.92, 0.1).at(x, 0.9, z));
    model.add(PAINT.tint(NAVY), lead.at(x, 0.0, z));
    model.add(PICTURE, screen.turn_y(90.0).at(x, 0.0, z));
}

/// A string of diodes and two power lines, across a street that runs along X through the origin.
pub fn festoon(model: &mut Model) {
    let from = [-2.0, 8.3, -10.0];
    let to = [2.0, 8.3, 10.0];
    model.add(PAINT.tint(NAVY), cable(from, to, 1.3, 0.03));
    model.add(PAINT.tint(NAVY), cable([2.0, 8.3, -10.0], [-1.0, 8.3, 10.0], 0.6, 0.04));
    for index in 1..18 {
        let [x, y, z] = along_cable(from, to, 1.3, index as f32 / 18.0);
        model.add(PAINT.tint(NAVY), bar([x, y, z], [x, y - 0.2, z], 0.04));
        model.add(NEONS[index % 3], ball(0.12, 6).scaled(1.0, 1.4, 1.0).at(x, y - 0.32, z));
    }
}

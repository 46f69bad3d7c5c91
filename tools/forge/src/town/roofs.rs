//! Roofs, each an electronic part the size of a house. They stand on y = 0.

use super::fittings::*;
use super::materials::*;
use super::pictures::Cell;
use super::storeys::{DRUM, HALF};
use crate::modelling::*;
use crate::palette::{COPPER, GOLD, STEEL};

/// A flat roof with its parapet and clutter, for the others to stand on.
pub fn terrace(model: &mut Model) {
    let parapet = block(HALF * 2.0 + 0.5, 0.7, 0.5, 0.1).at(0.0, 0.3, HALF + 0.05);
    let corbels = block(0.3, 0.4, 0.4, 0.06).row(9, [1.35, 0.0, 0.0]).at(0.0, -0.2, HALF + 0.1);
    model.add(PAINT.tint(IVORY), all_round(parapet.and(corbels)));
    model.add(BOARD, card(HALF * 2.0, HALF * 2.0).flat().at(0.0, 0.1, 0.0).box_mapped(6.0));
    model.add(PAINT.tint(STEEL), aerial(6.0).at(-5.0, 0.0, 5.0));
    cooler(model, &|shape| shape.sized(1.3).at(3.6, 0.7, 4.7));
    for (x, height, color) in [(-5.0, 2.2, BLUE), (-3.9, 1.5, CORAL)] {
        model.add(PAINT.tint(color), cylinder(0.48, height, 0.1, 12).at(x, height / 2.0, -5.0));
        model.add(PAINT.tint(STEEL), dome(0.38, 0.12, 12).at(x, height, -5.0));
    }
}

pub fn heat_sink(model: &mut Model, color: u32) {
    let fin = |index: u32| {
        let x = index as f32 * 0.7 - 4.2;
        let height = 4.2 - x.abs() * 0.62;
        block(0.22, height, 8.2, 0.08).at(x, 0.5 + height / 2.0, 0.0)
    };
    let base = block(9.0, 0.6, 8.4, 0.1).at(0.0, 0.3, 0.0);
    let path = [[-4.0, 1.3, 0.0], [5.0, 1.3, 0.0], [5.0, 0.0, 0.0]];
    model.add(METAL.tint(color), (0..13).map(fin).collect::<Shape>().and(base));
    model.add(METAL.tint(GOLD), tube(&path, 0.24, 0.7, 8).row(3, [0.0, 0.0, 2.4]));
}

/// A water tank like a resistor, on its own legs.
pub fn resistor(model: &mut Model) {
    let profile = [[0.0, -3.4, 0.0], [1.7, -3.4, 0.9], [1.7, -1.7, 0.4], [1.4, -1.3, 0.3]];
    let mirrored = profile.iter().rev().map(|&[radius, y, cut]| [radius, -y, cut]);
    let body = lathe(&profile.into_iter().chain(mirrored).collect::<Vec<_>>(), 20);
    let mount = |shape: Shape| shape.forward().at(0.0, 3.2, 0.0);
    let leg = tube(&[[3.0, 3.2, 0.0], [4.8, 3.2, 0.0], [4.8, 0.0, 0.0]], 0.26, 1.0, 8);
    model.add(PAINT.tint(0xf0c890), mount(body));
    for (y, radius, color) in [(-2.2, 1.74, CORAL), (-0.7, 1.46, PLUM), (0.5, 1.46, NAVY)] {
        model.add(PAINT.tint(color), mount(collar(1.0, radius, 0.55, 20).at(0.0, y, 0.0)));
    }
    model.add(METAL.tint(GOLD), mount(collar(1.0, 1.74, 0.5, 20).at(0.0, 2.2, 0.0)));
    model.add(METAL.tint(STEEL), leg.and(cone(0.9, 0.9, 10).at(4.8, 0.0, 0.0)).both_ends());
}

/// A wound ferrite ring, between insulators.
pub fn coil(model: &mut Model) {
    let mount = |shape: Shape| shape.outward().at(0.0, 4.3, 0.0);
    let turns = torus(1.0, 0.17, 10).outward().at(2.7, 0.0, 0.0).ring(26, Shape::turn_y);
    let skirt = [[0.2, -0.1, 0.0], [0.6, -0.1, 0.0], [0.2, 0.25, 0.0]];
    let insulator = lathe(&skirt, 10).row(6, [0.0, 0.35, 0.0]).at(0.0, 1.2, 3.4);
    model.add(PAINT.tint(NAVY), mount(torus(2.7, 0.92, 24)));
    model.add(METAL.tint(COPPER), mount(turns));
    model.add(PAINT.tint(IVORY), block(5.0, 1.1, 3.0, 0.2).at(0.0, 0.55, 0.0));
    model.add(PAINT.tint(IVORY), insulator.both_sides());
    model.add(PAINT.tint(NAVY), cable([0.0, 2.3, 3.4], [0.0, 7.0, 0.9], 0.8, 0.06).both_sides());
}

/// A radio valve, lit.
pub fn valve(model: &mut Model) {
    let bulb =
        [[3.2, 1.4, 0.0], [3.7, 5.5, 2.0], [3.2, 10.0, 2.4], [0.4, 10.8, 0.3], [0.0, 11.8, 0.0]];
    let ribs = block(0.3, 1.3, 0.3, 0.06).at(0.0, 0.75, 3.6).ring(20, Shape::turn_y);
    let plates = block(1.0, 5.0, 0.16, 0.05).at(0.0, 5.2, 2.0).ring(5, Shape::turn_y);
    let leads = bar([0.0, 1.5, 2.0], [0.0, 8.6, 2.0], 0.08).ring(5, Shape::turn_y);
    let spacers = cylinder(2.4, 0.14, 0.04, 20).row(2, [0.0, 5.8, 0.0]).at(0.0, 5.3, 0.0);
    model.add(PAINT.tint(NAVY), cylinder(3.6, 1.6, 0.2, 28).at(0.0, 0.8, 0.0));
    model.add(METAL.tint(GOLD), ribs.and(leads).and(torus(3.3, 0.2, 28).at(0.0, 1.65, 0.0)));
    model.add(METAL.tint(STEEL), plates.and(spacers));
    model.add(NEON_AMBER, torus(1.1, 0.14, 14).row(8, [0.0, 0.62, 0.0]).at(0.0, 5.2, 0.0));
    model.add(GLASS, lathe(&bulb, 28));
}

/// The crimp and the scored lid of a capacitor.
pub fn lid(model: &mut Model, color: u32) {
    let crimp = [[DRUM, 0.0, 0.0], [DRUM - 0.6, 0.5, 0.4], [DRUM, 1.0, 0.3], [DRUM, 2.4, 0.7]];
    let lip = [[DRUM - 0.9, 2.4, 0.1], [DRUM - 0.9, 2.0, 0.0]];
    let quarter = [[0.14, 0.14, 0.0], [4.2, 0.14, 0.1], [3.9, 3.9, 3.0], [0.14, 4.2, 0.1]];
    model.add(PAINT.tint(color), lathe(&[&crimp[..], &lip].concat(), 36));
    model.add(PAINT.tint(NAVY), cylinder(DRUM - 0.8, 0.1, 0.0, 18).at(0.0, 2.0, 0.0));
    model.add(METAL.tint(0xe0e4ec), all_round(slab(&quarter, 0.4, 0.1).flat().at(0.0, 2.15, 0.0)));
}

/// The die that crowns a chip pagoda.
pub fn finial(model: &mut Model) {
    let rings =
        (0..5).map(|ring| torus(1.1 - ring as f32 * 0.17, 0.12, 14).at(0., ring as f32 * 0.7, 0.));
    model.add(PAINT.tint(NAVY), block(10.4, 0.8, 10.4, 0.2).at(0.0, -0.1, 0.0));
    model.add(METAL.tint(GOLD), block(5.0, 1.2, 5.0, 0.2).flared(-0.25).at(0.0, 0.8, 0.0));
    model.add(METAL.tint(GOLD), rings.collect::<Shape>().at(0.0, 2.4, 0.0).and(cone(0.3, 6.6, 8)));
    model.add(NEON_PINK, ball(0.35, 10).at(0.0, 6.8, 0.0));
}

/// A lattice mast with a mesh dish.
pub fn mast(model: &mut Model) {
    let reach = |level: u32| 1.5 - level as f32 * 0.22;
    for level in 0..6 {
        let low = [reach(level), level as f32 * 2.0, reach(level)];
        let high = [reach(level + 1), low[1] + 2.0, reach(level + 1)];
        let across = [-high[0], high[1], high[2]];
        let bay = bar(low, high, 0.1).and(bar(low, across, 0.05)).and(bar(high, across, 0.05));
        model.add(PAINT.tint([CORAL, IVORY][level as usize % 2]), all_round(bay));
    }
    let mount = |shape: Shape| shape.turn_x(60.0).at(0.0, 6.0, 1.2);
    let bowl = lathe(&[[0.0; 3], [1.4, 0.1, 1.2], [2.4, 1.0, 0.0]], 16);
    let bowl = bowl.mapped(|point| glam::vec2(point.x, point.z) / 1.2);
    let feed = bar([2.4, 1.0, 0.0], [0.0, 2.4, 0.0], 0.04).ring(3, Shape::turn_y);
    model.add(MESH, mount(bowl.clone().and(bowl.inside_out())));
    model.add(PAINT.tint(IVORY), mount(feed.and(torus(2.4, 0.08, 16).at(0.0, 1.0, 0.0))));
    model.add(NEON_PINK, ball(0.35, 10).at(0.0, 12.3, 0.0));
}

pub fn billboard(model: &mut Model, poster: usize) {
    let mount = |shape: Shape| shape.at(0.0, 4.2, 3.6);
    let legs = bar([2.4, -4.2, -0.2], [2.4, 2.0, -0.2], 0.12).and(bar(
        [2.4, -4.2, -2.6],
        [2.4, 1.5, -0.2],
        0.08,
    ));
    let picture = Cell::poster(poster).card(6.4, 4.8).at(0.0, 0.0, 0.16);
    model.add(PAINT.tint(NAVY), mount(block(6.9, 5.3, 0.3, 0.1).and(legs.both_ends())));
    model.add(PICTURE, mount(picture.ring(2, Shape::turn_y)));
}

//! Hover vehicles. They face +X, and float above their origin.

use super::materials::*;
use super::pictures::Cell;
use crate::modelling::*;
use crate::palette::STEEL;

/// Four thrusters, this far fore and aft.
fn thrusters(model: &mut Model, reach: f32) {
    let corners = |shape: Shape| shape.at(reach, 0.5, 0.78).both_ends().both_sides();
    model.add(PAINT.tint(IVORY), corners(cylinder(0.4, 0.34, 0.14, 14)));
    model.add(NEON_CYAN, corners(wire(0.3, 0.07, 14).at(0.0, -0.21, 0.0)));
}

fn lamps_and_bumpers(model: &mut Model, end: f32) {
    let lens = dome(0.15, 0.1, 10).forward().at(end - 0.06, 0.88, 0.48);
    let bumper =
        tube(&[[-0.4, 0., -0.8], [0., 0., -0.7], [0., 0., 0.7], [-0.4, 0., 0.8]], 0.08, 0.2, 6);
    model.add(NEON_AMBER, lens.both_sides());
    model.add(NEON_PINK, block(0.1, 0.1, 0.34, 0.03).at(0.02 - end, 0.9, 0.4).both_sides());
    model.add(METAL.tint(STEEL), bumper.at(end + 0.05, 0.6, 0.0).both_ends());
    model
        .add(METAL.tint(STEEL), brick(0.06, 0.04, 0.5).row(3, [0.0, 0.09, 0.0]).at(end, 0.84, 0.0));
}

pub fn car(model: &mut Model, color: u32) {
    let fin = [[-1.9, 1.0, 0.0], [-0.7, 1.05, 0.0], [-1.9, 1.65, 0.1], [-2.1, 1.6, 0.05]];
    let seat = block(0.2, 0.6, 0.48, 0.08).turn_z(12.0).at(-0.35, 1.25, 0.28);
    let canopy = |shape: Shape| shape.scaled(1.5, 1.0, 1.0).at(0.05, 1.12, 0.0);
    model.add(PAINT.tint(color), pillow(3.8, 0.68, 1.7, 0.33).at(0.0, 0.82, 0.0));
    model.add(PAINT.tint(color), slab(&fin, 0.12, 0.04).at(0.0, 0.0, 0.6).both_sides());
    model.add(PAINT.tint(IVORY), block(3.0, 0.1, 1.74, 0.04).at(0.0, 0.85, 0.0));
    model.add(PAINT.tint(IVORY), seat.both_sides());
    model.add(PAINT.tint(NAVY), canopy(dome(0.7, 0.08, 16)));
    model.add(METAL.tint(STEEL), canopy(torus(0.7, 0.05, 20).at(0.0, 0.04, 0.0)));
    model.add(GLASS, canopy(dome(0.7, 0.7, 20)));
    thrusters(model, 1.2);
    lamps_and_bumpers(model, 1.9);
}

pub fn van(model: &mut Model) {
    let sign = Cell::sign(2).card(2.2, 0.55).at(0.0, 0.0, 0.91).ring(2, Shape::turn_y);
    let load = cylinder(0.25, 1.8, 0.08, 10).forward().row(3, [0.0, 0.0, 0.52]);
    let doors = block(0.1, 0.5, 0.55, 0.04).at(-2.08, 1.75, 0.32).both_sides();
    model.add(PAINT.tint(TEAL), pillow(4.2, 0.8, 1.86, 0.25).at(0.0, 0.9, 0.0));
    model.add(PAINT.tint(IVORY), pillow(4.15, 1.5, 1.8, 0.35).at(0.0, 1.6, 0.0));
    model.add(PAINT.tint(NAVY), pillow(1.2, 0.62, 1.84, 0.25).at(1.52, 1.72, 0.0).and(doors));
    model.add(METAL.tint(0xf0925a), load.at(-0.4, 2.58, 0.0));
    model.add(PICTURE, sign.at(-0.55, 1.68, 0.0));
    thrusters(model, 1.4);
    lamps_and_bumpers(model, 2.1);
}

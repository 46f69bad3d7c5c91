//! Headgear: one tall, one long and one wide. The skull's top is 0.52 m above its joint.

use super::{BLUE, DARK, Joint, LIT, Outfit, PALE};
use crate::modelling::*;

/// Fits a shape of radius 1 to the skull.
fn on_skull(shape: Shape) -> Shape {
    shape.squared(2.45).scaled(0.315, 0.265, 0.3).at(0.02, 0.255, 0.0)
}

pub fn sensor_dome(outfit: &mut Outfit) {
    outfit.on(Joint::Head);
    outfit.add(BLUE, cylinder(0.19, 0.1, 0.025, 20).at(0.06, 0.52, 0.0));
    outfit.add(LIT, dome(0.155, 0.17, 18).at(0.06, 0.56, 0.0));
    outfit.add(
        DARK,
        tube(&[[-0.12, 0.48, 0.0], [-0.2, 0.66, 0.0], [-0.14, 0.84, 0.0]], 0.026, 0.08, 6),
    );
    let aimed = |shape: Shape| shape.turn_z(-55.0).turn_y(-25.0).at(-0.15, 0.83, 0.0);
    let dish = [[0.0, -0.02, 0.0], [0.12, 0.0, 0.06], [0.2, 0.09, 0.01], [0.18, 0.09, 0.0]];
    outfit.add(PALE, aimed(lathe(&dish, 18)));
    outfit.add(BLUE, aimed(lathe(&[[0.18, 0.09, 0.0], [0.11, 0.03, 0.05], [0.0, 0.02, 0.0]], 18)));
    outfit.add(DARK, aimed(rod([0.0; 3], [0.0, 0.18, 0.0], 0.014)));
    outfit.add(LIT, aimed(ball(0.036, 8).at(0.0, 0.2, 0.0)));
}

pub fn logic_cowl(outfit: &mut Outfit) {
    outfit.on(Joint::Head);
    outfit.add(BLUE, on_skull(plate(1.13, 62.0, 80.0, 3.5).turn_z(122.0)));
    let hood = [
        [0.42, 0.47, 0.01],
        [0.1, 0.64, 0.2],
        [-0.44, 0.6, 0.25],
        [-0.76, 0.06, 0.01],
        [-0.42, 0.26, 0.12],
        [-0.26, 0.12, 0.0],
        [-0.05, 0.44, 0.0],
    ];
    outfit.add(BLUE, slab(&hood, 0.24, 0.06));
    outfit.add(LIT, ball(0.065, 10).at(-0.75, 0.05, 0.0));
    // Memory cards stand in a crest.
    for degrees in [-14.0, 6.0, 26.0, 46.0] {
        let in_crest = |shape: Shape| shape.turn_z(degrees).at(-0.04, 0.14, 0.0);
        outfit.add(PALE, in_crest(block(0.115, 0.2, 0.1, 0.02).at(0.0, 0.53, 0.0)));
        outfit.add(LIT, in_crest(brick(0.06, 0.07, 0.11).at(0.0, 0.57, 0.0)));
    }
}

/// A round pot whose brim flares down over the neck.
pub fn blast_helm(outfit: &mut Outfit) {
    outfit.on(Joint::Head);
    let tipped = |shape: Shape| shape.turn_z(20.0).at(-0.02, 0.33, 0.0);
    outfit.add(PALE, tipped(dome(0.39, 0.36, 24).scaled(1.0, 1.0, 0.95)));
    let brim = [[0.0, 0.0, 0.0], [0.52, -0.11, 0.01], [0.53, -0.07, 0.01], [0.37, 0.06, 0.0]];
    let short_in_front = |point: glam::Vec3| {
        let out = (point.with_y(0.0).length() - 0.37).max(0.0);
        point + glam::Vec3::new(-0.3 * out, 1.3 * out * point.x, 0.0)
    };
    outfit.add(BLUE, tipped(lathe(&brim, 24).warped(short_in_front).scaled(1.0, 1.0, 0.95)));
    let ridge = [[-0.42, 0.04, 0.0], [-0.38, 0.44, 0.3], [0.38, 0.44, 0.3], [0.42, 0.04, 0.0]];
    outfit.add(BLUE, tipped(slab(&ridge, 0.12, 0.03)));
    outfit.add(LIT, tipped(cylinder(0.075, 0.1, 0.015, 12).forward().at(0.39, 0.16, 0.0)));
    let bolt = |degrees: f32| ball(0.032, 6).at(0.0, 0.13, 0.345).turn_y(degrees);
    let bolts: Shape = [-45.0, 0.0, 45.0].map(bolt).into_iter().collect();
    outfit.add(DARK, tipped(bolts.both_sides()));
    outfit.add(BLUE, on_skull(plate(1.2, 62.0, 13.0, 5.0).turn_z(-47.0)));
}

//! The one great machine on each sector's skyline.
//! Like a prop it is about 1 m tall, and its rotor turns at 0.54 m.

use super::theme::{METAL, PLASTIC, Theme};
use crate::modelling::*;
use crate::palette::COPPER;

/// Bright enough to show through a hundred metres of haze.
fn blaze(theme: &Theme) -> Material {
    Material::light("blaze", theme.glow, 3.0)
}

fn hoop(radius: f32, width: f32) -> Shape {
    lathe(&[[radius + width / 2.0, 0.0, 0.0], [radius - width / 2.0, 0.0, 0.0]], 48).outward()
}

/// A ring on a tapering foot, facing +Z.
fn housing(model: &mut Model, theme: &Theme) {
    model.piece("landmark");
    model.add(
        PLASTIC.tint(theme.paints[0]),
        collar(0.37, 0.47, 0.14, 40).outward().at(0.0, 0.54, 0.0),
    );
    let foot = [[-0.42, -0.8, 0.0], [0.42, -0.8, 0.0], [0.2, 0.16, 0.0], [-0.2, 0.16, 0.0]];
    model.add(PLASTIC.tint(theme.dark), slab(&foot, 0.2, 0.02));
    let clamps = |shape: Shape| shape.turn_z(15.0).ring(12, Shape::turn_z).at(0.0, 0.54, 0.0);
    model.add(PLASTIC.tint(theme.dark), clamps(block(0.15, 0.08, 0.2, 0.012).at(0.44, 0.0, 0.0)));
    model.add(blaze(theme), clamps(card(0.07, 0.012).at(0.45, 0.0, 0.101)));
}

/// The clock: a core of light in a cage of copper windings.
pub fn clock(model: &mut Model, theme: &Theme) {
    housing(model, theme);
    model.add(
        blaze(theme),
        hoop(0.355, 0.014).and(dome(0.075, 0.05, 20).outward()).at(0.0, 0.54, 0.03),
    );
    model.piece("landmark-rotor");
    model.add(
        PLASTIC.tint(theme.dark),
        collar(0.09, 0.14, 0.08, 24).and(collar(0.25, 0.28, 0.05, 32)).outward(),
    );
    model.add(
        METAL.tint(COPPER),
        block(0.2, 0.055, 0.07, 0.015).at(0.23, 0.0, 0.0).ring(9, Shape::turn_z),
    );
    model.add(
        blaze(theme),
        card(0.012, 0.08).at(0.19, 0.0, 0.0).turn_z(20.0).ring(9, Shape::turn_z),
    );
}

/// The blower: a turbine, black against the fire behind it.
pub fn blower(model: &mut Model, theme: &Theme) {
    housing(model, theme);
    model.add(blaze(theme), cylinder(0.38, 0.01, 0.0, 32).outward().at(0.0, 0.54, -0.06));
    let flue = [[0.4, 0.6, 0.0], [0.75, 0.6, 0.0], [0.75, 1.6, 0.0]];
    model.add(PLASTIC.tint(theme.paints[1]), tube(&flue, 0.085, 0.2, 10).both_ends());
    model.piece("landmark-rotor");
    let blade = [
        [0.08, -0.02, 0.0],
        [0.25, -0.07, 0.08],
        [0.375, -0.03, 0.0],
        [0.36, 0.1, 0.0],
        [0.08, 0.03, 0.0],
    ];
    let hub = dome(0.12, 0.1, 20).outward();
    model.add(PLASTIC.tint(theme.dark), slab(&blade, 0.01, 0.0).ring(11, Shape::turn_z).and(hub));
}

/// The reel: a tape drive that has never stopped.
pub fn reel(model: &mut Model, theme: &Theme) {
    housing(model, theme);
    model
        .add(PLASTIC.tint(theme.dark), cylinder(0.3, 0.02, 0.0, 32).outward().at(0.0, 0.54, -0.04));
    let tracks: Shape =
        [0.17, 0.21, 0.25, 0.35].map(|radius| hoop(radius, 0.008)).into_iter().collect();
    model.add(blaze(theme), tracks.at(0.0, 0.54, -0.02));
    model.piece("landmark-rotor");
    let web = [
        [0.08, -0.05, 0.0],
        [0.31, -0.14, 0.0],
        [0.34, 0.0, 0.0],
        [0.31, 0.14, 0.0],
        [0.08, 0.05, 0.0],
    ];
    let rims = collar(0.31, 0.34, 0.03, 32).and(collar(0.05, 0.12, 0.08, 20)).outward();
    model
        .add(METAL.tint(theme.paints[1]), slab(&web, 0.02, 0.004).ring(3, Shape::turn_z).and(rims));
    model.add(blaze(theme), dome(0.05, 0.03, 12).outward());
}

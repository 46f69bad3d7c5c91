//! The small things that fly.

use super::hardware::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{hubs, lens, thruster};
use crate::modelling::*;
use crate::palette::*;

/// A wasp slung between two ducted fans.
pub fn drone() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.34, 0.0]);
    let hull = |shape: Shape| shape.scaled(0.27, 0.21, 0.21);
    model.add(BLACK, hull(ball(0.96, 14)));
    model.add(IVORY, hull(plate(1.06, 92.0, 74.0, 3.0).turn_x(90.0).turn_z(118.0)));
    model.add(IRON, rod([0.0, 0.12, 0.0], [0.2, 0.22, 0.0], 0.035).both_ends());
    hubs(&mut model, [-0.03, 0.0, 0.21], 0.075, SOOT, GLOW);
    glare(&mut model, "body", [0.25, -0.02], 0.12, RED);
    for (end, x) in [("front", 1.0), ("back", -1.0)] {
        let duct = format!("duct-{end}");
        model.joint(&duct, "body", [0.32 * x, 0.26, 0.0]);
        model.add(IVORY, collar(0.16, 0.21, 0.11, 18));
        model.add(GLOW, torus(0.17, 0.018, 14).at(0.0, -0.06, 0.0));
        model.joint(&format!("fan-{end}"), &duct, [0.0, 0.03, 0.0]);
        model.add(
            BLACK,
            brick(0.15, 0.01, 0.07)
                .turn_x(20.0)
                .at(0.08, 0.0, 0.0)
                .ring(3, Shape::turn_y)
                .and(dome(0.05, 0.08, 8)),
        );
    }
    model.joint("sting", "body", [-0.06, -0.16, 0.0]);
    model.add(RED, ball(0.09, 12).scaled(1.7, 1.0, 1.0).at(0.0, -0.06, 0.0));
    model.add(CHROME, collar(0.02, 0.04, 0.26, 8).forward().at(0.22, -0.07, 0.0));
    let ducts = |degrees: f32| Pose::rest().bend("duct-front", degrees).bend("duct-back", degrees);
    Moves {
        size: 1.0,
        lean: 14.0,
        stance: Pose::rest().roll("duct-front", 16.0).roll("duct-back", 16.0),
        coiled: ducts(-20.0).bend("body", 18.0).shift("body", -0.1, 0.08).bend("sting", -35.0),
        struck: ducts(20.0)
            .bend("body", -20.0)
            .shift("body", 0.12, -0.05)
            .shift("sting", -0.08, 0.0),
        fidget: |phase| {
            Pose::rest().bend("body", wave(phase) * 5.0).bend("sting", wave(phase - 0.15) * 8.0)
        },
        machinery: |phase| {
            Pose::rest().twist("fan-front", phase * 1080.0).twist("fan-back", phase * -1080.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// The player's flying minion: a white bead in a spinning ring.
pub fn spark_drone() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.27, 0.0]);
    model.add(SHELL.tint(WHITE), ball(0.15, 16));
    let fin = [[0.06, 0.12, 0.0], [-0.16, 0.25, 0.02], [-0.11, 0.06, 0.0]];
    model.add(SHELL.tint(CYAN), slab(&fin, 0.03, 0.01).turn_x(25.0).both_sides());
    thruster(&mut model, FRIENDLY_GLOW, |shape| shape.sized(0.06).at(0.0, -0.14, 0.0));
    lens(&mut model, "body", [0.135, 0.02], 0.06, FRIENDLY_EYE);
    model.joint("ring", "body", [0.0, -0.05, 0.0]);
    model.add(SHELL.tint(CYAN), torus(0.23, 0.018, 18));
    model.add(FRIENDLY_GLOW, ball(0.035, 6).at(0.23, 0.0, 0.0).ring(3, Shape::turn_y));
    Moves {
        size: 0.8,
        lean: 16.0,
        coiled: Pose::rest().scale("ring", 0.75, 1.0, 0.75).bend("body", 12.0),
        struck: Pose::rest().scale("ring", 1.3, 1.0, 1.3).shift("body", -0.07, 0.0),
        machinery: |phase| Pose::rest().twist("ring", phase * 360.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

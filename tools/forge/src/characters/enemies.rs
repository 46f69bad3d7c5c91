//! The common enemies that keep to the ground. Any sector may have them.

use super::hardware::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES, four_legs, hubs, lens};
use crate::modelling::*;
use crate::palette::*;

/// A hunched egg on a bird's legs, with two sickles.
pub fn scout() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.74, 0.0]);
    model.add(IRON, cylinder(0.11, 0.3, 0.03, 10).outward());
    model.joint("head", "body", [0.0, 0.06, 0.0]);
    let egg = |shape: Shape| shape.scaled(0.37, 0.29, 0.29).at(0.03, 0.24, 0.0);
    model.add(BLACK, egg(ball(0.96, 16)));
    model.add(IVORY, egg(plate(1.05, 88.0, 68.0, 3.0).turn_x(90.0).turn_z(108.0)));
    model.add(RED, egg(plate(1.03, 62.0, 30.0, 3.5).turn_z(-58.0)));
    let crest = [[0.24, 0.44, 0.0], [0.0, 0.62, 0.1], [-0.42, 0.66, 0.02], [-0.2, 0.4, 0.0]];
    model.add(RED, slab(&crest, 0.06, 0.02));
    hubs(&mut model, [-0.06, 0.3, 0.29], 0.085, SOOT, GLOW);
    glare(&mut model, "head", [0.35, 0.24], 0.15, RED);

    for (side, z) in SIDES {
        let arm = format!("arm-{side}");
        let sickle = format!("sickle-{side}");
        model.joint(&arm, "head", [0.0, 0.11, 0.29 * z]);
        model.add(IRON, ball(0.06, 8).and(rod([0.0; 3], [0.06, -0.17, 0.03 * z], 0.03)));
        model.joint(&sickle, &arm, [0.06, -0.17, 0.03 * z]);
        model.add(BLACK, ball(0.07, 10).scaled(1.7, 1.0, 1.0).at(0.05, 0.0, 0.0));
        let blade = [
            [0.1, 0.05, 0.0],
            [0.36, 0.07, 0.14],
            [0.5, -0.17, 0.0],
            [0.31, -0.04, 0.08],
            [0.1, -0.04, 0.0],
        ];
        model.add(RED, slab(&blade, 0.035, 0.014));
    }
    let hip = [0.0, 0.0, 0.17];
    Legs { hip, girth: 0.092, knee: Knee::Backward, color: BONE, trim: SOOT }.attach(&mut model);

    Moves {
        size: 0.6,
        stride: 0.5,
        stance: Pose::rest()
            .shift("foot-near", -0.06, 0.0)
            .shift("foot-far", 0.12, 0.0)
            .shift("body", 0.0, -0.1),
        coiled: sickles(130.0, -10.0).shift("body", -0.14, -0.12).bend("head", 26.0),
        struck: sickles(55.0, -50.0)
            .shift("body", 0.26, -0.1)
            .bend("head", -24.0)
            .shift("foot-far", 0.25, 0.0),
        fidget: |phase| {
            sickles(wave(phase * 2.0 - 0.2) * 6.0, 0.0).twist("head", wave(phase) * 16.0)
        },
        swing: |phase| {
            sickles(10.0, 15.0)
                .bend("arm-near", wave(phase) * 25.0)
                .bend("arm-far", wave(phase) * -25.0)
        },
        airborne: sickles(60.0, 0.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn sickles(shoulder: f32, wrist: f32) -> Pose {
    Pose::rest()
        .bend("arm-near", shoulder)
        .bend("arm-far", shoulder * 1.1)
        .bend("sickle-near", wrist)
        .bend("sickle-far", wrist)
}

/// A beetle that is mostly jaws.
pub fn mite() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.2, 0.0]);
    model.add(BLACK, ball(0.17, 8).scaled(1.3, 0.7, 1.0));
    model.add(IVORY, dome(0.22, 0.21, 16).scaled(1.15, 1.0, 0.95).turn_z(8.0).at(-0.04, 0.0, 0.0));
    let spines =
        [-5.0, 28.0, 60.0].map(|degrees| cone(0.045, 0.11, 5).at(0.0, 0.2, 0.0).turn_z(degrees));
    model.add(RED, spines.into_iter().collect::<Shape>().at(-0.05, 0.0, 0.0));
    lens(&mut model, "body", [0.19, 0.08], 0.079, HOSTILE_EYE);
    model.joint("jaw", "body", [0.12, -0.06, 0.0]);
    let tusk = [
        [0.0, 0.02, 0.0],
        [0.13, -0.005, 0.0],
        [0.22, 0.07, 0.0],
        [0.17, -0.06, 0.0],
        [0.0, -0.04, 0.0],
    ];
    model.add(RED, slab(&tusk, 0.03, 0.008).at(0.0, 0.0, 0.08).both_sides());
    four_legs(&mut model, 0.2, 0.27, SOOT);
    Moves {
        size: 0.2,
        stride: 0.16,
        lean: 4.0,
        coiled: Pose::rest()
            .shift("body", -0.07, -0.03)
            .shift("body", 0.0, 0.08)
            .bend("body", 36.0)
            .bend("jaw", -55.0)
            .scale("jaw", 1.4, 1.4, 1.2),
        struck: Pose::rest().shift("root", 0.18, 0.05).bend("body", -12.0).bend("jaw", 22.0),
        fidget: |phase| Pose::rest().bend("jaw", wave(phase * 4.0) * 9.0),
        swing: |phase| {
            Pose::rest().roll("body", wave(phase) * 7.0).bend("jaw", wave(phase * 2.0) * 15.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// Huge shoulders behind a tower shield; the lit pack on its back says where to hit it.
pub fn bulwark() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 0.62, 0.0]);
    model.add(IRON, block(0.4, 0.3, 0.5, 0.1));
    let chest =
        |shape: Shape| shape.squared(3.0).scaled(0.4, 0.42, 0.42).flared(0.45).at(0.0, 0.5, 0.0);
    model.add(BLACK, chest(ball(1.0, 16)));
    model.add(BLACK, block(0.22, 0.52, 0.5, 0.06).at(-0.44, 0.52, 0.0));
    model.add(GLOW, brick(0.16, 0.05, 0.52).row(4, [0.0, 0.1, 0.0]).at(-0.48, 0.52, 0.0));
    model.joint("head", "body", [0.12, 0.94, 0.0]);
    model.add(IVORY, ball(0.21, 12).squared(2.8).scaled(1.1, 0.9, 1.0).at(0.0, 0.04, 0.0));
    glare(&mut model, "head", [0.23, 0.08], 0.11, RED);

    model.joint("arms", "body", [0.0, 0.66, 0.0]);
    model.add(
        IVORY,
        plate(0.27, 80.0, 62.0, 3.0).turn_y(-90.0).turn_x(-30.0).at(-0.03, 0.0, 0.4).both_sides(),
    );
    model.add(
        IRON,
        tube(&[[0.0, 0.0, 0.5], [0.0, -0.36, 0.54], [0.45, -0.34, 0.36]], 0.08, 0.1, 8)
            .both_sides(),
    );
    model.add(
        BLACK,
        cylinder(0.14, 0.34, 0.05, 12).forward().turn_y(20.0).at(0.24, -0.35, 0.46).both_sides(),
    );
    model.joint("shield", "arms", [0.52, -0.5, 0.0]);
    // It wraps far round, so that from the side it is a wall and not a line.
    let wrap = |shape: Shape| shape.squared(3.4).scaled(0.42, 0.8, 0.6).at(-0.2, 0.0, 0.0);
    model.add(BLACK, wrap(plate(1.0, 76.0, 54.0, 6.0)));
    model.add(BLACK, wrap(plate(0.9, 76.0, 54.0, 6.0).inside_out()));
    model.add(IVORY, wrap(plate(1.05, 68.0, 46.0, 5.0)));
    model.add(RED, wrap(plate(1.11, 60.0, 13.0, 5.0)));
    model.add(BLACK, cone(0.08, 0.17, 8).forward().row(3, [0.0, 0.42, 0.0]).at(0.22, 0.0, 0.0));
    let hip = [0.0, -0.04, 0.24];
    Legs { hip, girth: 0.15, knee: Knee::Forward, color: BONE, trim: SOOT }.attach(&mut model);

    Moves {
        stride: 0.36,
        lean: 4.0,
        stance: Pose::rest().shift("foot-near", -0.14, 0.0).shift("foot-far", 0.14, 0.0),
        coiled: Pose::rest()
            .shift("body", -0.14, -0.06)
            .bend("body", 14.0)
            .shift("shield", 0.1, 0.1)
            .bend("arms", 18.0),
        struck: Pose::rest()
            .shift("body", 0.22, -0.08)
            .bend("body", -14.0)
            .bend("arms", 16.0)
            .shift("arms", 0.18, 0.0),
        fidget: |phase| {
            Pose::rest()
                .twist("head", wave(phase) * 20.0)
                .bend("arms", wave(phase * 2.0 - 0.2) * 1.5)
        },
        swing: |phase| {
            Pose::rest()
                .roll("body", wave(phase) * 3.0)
                .bend("arms", 8.0 + wave(phase * 2.0 - 0.2) * 3.0)
        },
        airborne: Pose::rest().bend("arms", 14.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A ball with two barrels, in a yoke on a bolted plinth.
pub fn turret() -> Model {
    let mut model = Model::default();
    model.joint("base", "root", [0.0; 3]);
    let plinth = [
        [0.46, 0.0, 0.0],
        [0.44, 0.13, 0.04],
        [0.26, 0.2, 0.03],
        [0.2, 0.36, 0.03],
        [0.0, 0.36, 0.0],
    ];
    model.add(BLACK, lathe(&plinth, 20));
    model.add(GLOW, torus(0.25, 0.02, 16).at(0.0, 0.24, 0.0));
    let clamp = [[0.25, 0.0, 0.0], [0.54, 0.0, 0.0], [0.48, 0.17, 0.05], [0.25, 0.26, 0.03]];
    model.add(IVORY, slab(&clamp, 0.16, 0.03).turn_y(45.0).ring(4, Shape::turn_y));
    model.add(CHROME, cylinder(0.1, 0.44, 0.0, 10).at(0.0, 0.49, 0.0));

    model.joint("body", "base", [0.0, 0.76, 0.0]);
    let hull = |shape: Shape| shape.squared(2.6).scaled(0.35, 0.29, 0.29);
    model.add(BLACK, hull(ball(0.96, 16)));
    model.add(IVORY, hull(plate(1.05, 98.0, 72.0, 4.0).turn_x(90.0).turn_z(122.0)));
    model.add(RED, cylinder(0.15, 0.4, 0.04, 14).outward().at(-0.36, -0.04, 0.0));
    hubs(&mut model, [-0.02, 0.0, 0.3], 0.14, SOOT, GLOW);
    glare(&mut model, "body", [0.32, 0.14], 0.11, RED);
    model.joint("hackles", "body", [-0.2, 0.12, 0.0]);
    let hackle = |degrees: f32| teardrop(0.05, 0.26).turn_z(degrees);
    model.add(RED, [45.0, 70.0, 95.0].map(hackle).into_iter().collect());
    model.joint("barrels", "body", [0.24, -0.08, 0.0]);
    let pair = |shape: Shape, x: f32| shape.forward().at(x, 0.0, 0.1).both_sides();
    model.add(CHROME, pair(cylinder(0.05, 0.44, 0.0, 10), 0.2));
    model.add(BLACK, pair(cylinder(0.085, 0.2, 0.025, 12), 0.1));
    model.add(RED, pair(collar(0.04, 0.08, 0.12, 12), 0.42));
    model.add(GLOW, pair(dome(0.042, 0.02, 8), 0.43));
    Moves {
        size: 0.2,
        lean: 0.0,
        coiled: Pose::rest()
            .shift("barrels", 0.08, 0.0)
            .shift("body", -0.04, 0.1)
            .scale("barrels", 1.2, 1.6, 1.4)
            .scale("hackles", 2.2, 2.2, 1.5)
            .bend("hackles", -40.0),
        struck: Pose::rest()
            .shift("barrels", -0.15, 0.0)
            .shift("body", -0.08, 0.0)
            .bend("body", 9.0),
        fidget: |phase| Pose::rest().twist("body", wave(phase) * 14.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A walking bomb, split by glowing seams, that swells before it throws.
pub fn bomber() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.3, 0.0]);
    model.add(IRON, cylinder(0.16, 0.14, 0.03, 10));
    model.joint("belly", "body", [0.0, 0.26, 0.0]);
    model.add(GLOW, ball(0.345, 16));
    let segments = |turn: f32| plate(0.385, 41.0, 36.0, 5.0).turn_y(turn).ring(2, Shape::turn_y);
    model.add(BLACK, segments(0.0));
    model.add(IVORY, segments(90.0));
    model.add(BLACK, plate(0.39, 48.0, 48.0, 2.0).turn_z(90.0).ring(2, Shape::turn_z));
    model.add(
        RED,
        cone(0.07, 0.12, 8)
            .outward()
            .at(0.0, 0.0, 0.37)
            .both_sides()
            .and(cone(0.07, 0.12, 8).at(0.0, 0.37, 0.0).turn_z(90.0)),
    );
    glare(&mut model, "belly", [0.39, 0.03], 0.135, RED);
    model.joint("fuse", "belly", [-0.04, 0.35, 0.0]);
    model.add(IVORY, cylinder(0.1, 0.12, 0.025, 12).turn_z(8.0));
    model.add(IRON, tube(&[[0.0; 3], [-0.02, 0.17, 0.0], [-0.16, 0.18, 0.0]], 0.02, 0.08, 6));
    model.add(HOSTILE_EYE, ball(0.05, 8).at(-0.18, 0.18, 0.0));
    let hip = [0.0, 0.0, 0.17];
    Legs { hip, girth: 0.08, knee: Knee::Forward, color: SOOT, trim: BONE }.attach(&mut model);
    Moves {
        size: 0.3,
        stride: 0.26,
        lean: 8.0,
        coiled: Pose::rest()
            .scale("belly", 1.25, 1.25, 1.25)
            .shift("belly", 0.0, 0.06)
            .bend("body", 16.0),
        struck: Pose::rest().squash("belly", 0.8).bend("body", -22.0).bend("fuse", -40.0),
        fidget: |phase| {
            Pose::rest()
                .bend("fuse", wave(phase * 3.0) * 12.0)
                .squash("belly", 1.0 + wave(phase * 2.0) * 0.03)
        },
        swing: |phase| {
            Pose::rest()
                .roll("belly", wave(phase) * 10.0)
                .bend("fuse", wave(phase * 2.0 - 0.3) * 20.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

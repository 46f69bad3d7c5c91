//! The Dynamo's own enemies.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES, hubs};
use crate::modelling::*;

/// A horseshoe magnet on legs, with its eye between the poles. It gapes to pull.
pub fn magnet() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.3, 0.55, 0.0]);
    model.add(BLACK, drum(0.2, 0.26).at(0.0, 0.05, 0.0));
    model.joint("yoke", "body", [-0.2, 0.62, 0.0]);

    model.add(WINDING, coil(0.25, 0.3, 4));
    model.add(BLACK, drum(0.3, 0.06).row(2, [0.0, 0.34, 0.0]));
    model.add(BLACK, orb(0.2).at(0.3, 0.0, 0.0));
    glare(&mut model, "yoke", [0.48, 0.0], 0.18, IVORY);
    let horn = [
        [-0.17, -0.1, 0.0],
        [-0.12, 0.18, 0.2],
        [0.25, 0.46, 0.25],
        [0.9, 0.42, 0.0],
        [0.9, 0.1, 0.0],
        [0.3, 0.13, 0.15],
        [0.16, -0.1, 0.0],
    ];
    for (pole, up) in [("upper", 1.0), ("lower", -1.0)] {
        model.joint(pole, "yoke", [0.0, 0.22 * up, 0.0]);
        let place = |shape: Shape| shape.scaled(1.0, up, 1.0);
        model.add(RED, place(slab(&horn, 0.4, 0.06)));
        model.add(BLACK, place(block(0.1, 0.37, 0.45, 0.02).at(0.86, 0.26, 0.0)));
        model.add(IVORY, place(block(0.36, 0.35, 0.43, 0.05).at(1.08, 0.26, 0.0)));
    }
    model.joint("field", "yoke", [1.12, 0.0, 0.0]);
    model.add(ARC, lightning(0.6).at(0.0, -0.3, 0.0));
    let hip = [0.0, 0.0, 0.28];
    Legs { hip, girth: 0.13, knee: Knee::Backward, color: SOOT, trim: BONE }.attach(&mut model);
    let gape = |degrees: f32| Pose::rest().bend("upper", degrees).bend("lower", -degrees);
    Moves {
        lean: 4.0,
        stance: astride(0.16, 0.04),
        coiled: gape(28.0).bend("body", 14.0).scale("field", 2.0, 2.6, 2.0),
        struck: gape(-13.0)
            .shift("body", 0.22, -0.04)
            .bend("body", -8.0)
            .scale("field", 1.0, 0.3, 1.0),
        fidget: |phase| Pose::rest().bend("yoke", wave(phase) * 4.0),
        swing: |phase| Pose::rest().roll("yoke", wave(phase) * 5.0),
        machinery: |phase| Pose::rest().twist("field", wave(phase * 5.0) * 50.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

const SHEDS: usize = 4;

/// A fixed tower of insulators, with a spark between its horns. It stretches to cast its ward.
pub fn pylon() -> Model {
    let mut model = Model::default();
    model.joint("base", "root", [0.0; 3]);
    let girder = rod([0.36, 0.05, 0.36], [0.14, 0.62, 0.14], 0.055).and(rod(
        [0.32, 0.12, 0.32],
        [-0.19, 0.48, 0.19],
        0.03,
    ));
    model.add(BLACK, girder.ring(4, Shape::turn_y));
    model.add(RED, block(0.24, 0.12, 0.24, 0.04).at(0.38, 0.06, 0.38).ring(4, Shape::turn_y));
    model.add(BLACK, block(0.48, 0.12, 0.48, 0.04).at(0.0, 0.64, 0.0));
    model.joint("body", "base", [0.0, 0.7, 0.0]);
    let mut parent = "body".to_owned();
    for shed in 0..SHEDS {
        let name = format!("shed-{shed}");
        let radius = 0.44 - shed as f32 * 0.05;
        model.joint(&name, &parent, [0.0, if shed == 0 { 0.06 } else { 0.21 }, 0.0]);
        model.add(GLOW, cylinder(0.1, 0.3, 0.0, 8).at(0.0, -0.06, 0.0));
        model.add(
            IVORY,
            turned(&[[0.0, 0.02, 0.0], [radius, 0.0, 0.03], [0.14, 0.14, 0.05], [0.0, 0.14, 0.0]]),
        );
        parent = name;
    }
    model.joint("head", &parent, [0.0, 0.34, 0.0]);
    model.add(BLACK, orb(0.23));
    glare(&mut model, "head", [0.22, 0.0], 0.155, RED);
    for (horn, x) in [("horn-front", 1.0), ("horn-back", -1.0)] {
        model.joint(horn, "head", [0.06 * x, 0.18, 0.0]);
        let prong = [[0.0; 3], [0.36 * x, 0.12, 0.0], [0.32 * x, 0.42, 0.0]];
        model.add(BLACK, tube(&prong, 0.04, 0.14, 6));
        model.add(RED, orb(0.09).at(0.32 * x, 0.43, 0.0));
    }
    model.joint("spark", "head", [0.0, 0.58, 0.0]);
    model.add(ARC, lightning(0.62).at(0.0, -0.31, 0.0).forward());
    let stretched = |gap: f32, horns: f32| {
        let horns = Pose::rest().bend("horn-front", -horns).bend("horn-back", horns);
        (0..SHEDS).fold(horns, |pose, shed| pose.shift(&format!("shed-{shed}"), 0.0, gap))
    };
    Moves {
        size: 0.15,
        lean: 0.0,
        coiled: stretched(0.11, 38.0).scale("spark", 1.9, 2.6, 2.0),
        struck: stretched(-0.05, -14.0).scale("shed-0", 1.2, 1.0, 1.2),
        fidget: |phase| Pose::rest().twist("head", wave(phase) * 16.0),
        machinery: |phase| Pose::rest().roll("spark", wave(phase * 5.0) * 50.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A wide-mouthed frog on two coil springs.
pub fn hopper() -> Model {
    let mut model = Model::default();
    for (side, z) in SIDES {
        model.joint(&format!("spring-{side}"), "root", [-0.36, 0.0, 0.38 * z]);
        model.add(
            WINDING,
            torus(0.17, 0.036, 12).turn_z(9.0).row(4, [0.0, 0.135, 0.0]).at(0.0, 0.36, 0.0),
        );
        model.add(BLACK, drum(0.05, 0.6).at(0.0, 0.35, 0.0));
        model.add(BLACK, pad(0.22, 0.07).scaled(1.5, 1.0, 1.0).at(0.08, 0.07, 0.0));
    }
    model.joint("body", "root", [-0.2, 0.78, 0.0]);
    let hull = |shape: Shape| shape.scaled(0.6, 0.36, 0.42).turn_z(14.0).at(0.2, 0.12, 0.0);
    model.add(IVORY, hull(dome(1.0, 1.0, 20)));
    model.add(RED, hull(drum(1.03, 0.12)));
    model.add(BLACK, egg(0.32, 0.24, 0.17).turn_z(25.0).at(-0.16, 0.0, 0.38).both_sides());
    hubs(&mut model, [-0.16, 0.0, 0.52], 0.11, BONE, GLOW);
    glare(&mut model, "body", [0.5, 0.47], 0.18, BLACK);
    model.joint("jaw", "body", [-0.25, 0.0, 0.0]);
    model.add(BLACK, hull(dome(0.98, 0.8, 20).turn_x(180.0)).at(0.25, 0.0, 0.0));
    model.add(GLOW, hull(dome(0.9, 0.08, 14)).at(0.25, 0.0, 0.0));
    let joints = [[0.4, -0.02, 0.26], [-0.02, -0.36, 0.08], [0.2, -0.35, 0.0]];
    Strut { joints, girth: 0.065, thigh: BLACK, shin: IVORY }.pair(&mut model, |model| {
        let toes =
            [-35.0, 0.0, 35.0].map(|degrees| rod([0.0; 3], [0.15, 0.0, 0.0], 0.05).turn_y(degrees));
        model.add(RED, toes.into_iter().collect());
    });
    Moves {
        size: 0.4,
        stride: 0.25,
        lean: 0.0,
        coiled: sprung(0.4).bend("body", -12.0).scale("body", 1.15, 0.9, 1.15),
        struck: sprung(1.7)
            .bend("body", 22.0)
            .bend("jaw", -32.0)
            .shift("foot-near", 0.4, 0.9)
            .shift("foot-far", 0.45, 1.0),
        fidget: |phase| Pose::rest().bend("jaw", -4.0 + wave(phase * 3.0) * 4.0),
        swing: |phase| {
            Pose::rest()
                .shift("root", 0.0, (phase * std::f32::consts::PI).sin() * 0.25)
                .plus(&sprung(1.0 + wave(phase) * 0.2), 1.0)
        },
        airborne: sprung(1.3).bend("jaw", -22.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// Stretches the hopper's springs to a share of their length, and its body rides on them.
fn sprung(length: f32) -> Pose {
    Pose::rest().scale("spring-near", 1.0, length, 1.0).scale("spring-far", 1.0, length, 1.0).shift(
        "body",
        0.0,
        (length - 1.0) * 0.62,
    )
}

/// A miniboss: a plumed knight on stilts, with a reel of cable and a live pole.
pub fn lineman() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.15, 1.85, 0.0]);
    model.add(BLACK, turned(&[[0.0, -0.2, 0.0], [0.4, -0.24, 0.04], [0.22, 0.15, 0.0]]));
    model.add(IVORY, casing([0.05, 0.78, 0.0], 0.22, 0.44).at(0.0, 0.05, 0.0));
    model.add(RED, hoop(0.29, 0.1).at(0.0, 0.14, 0.0));
    let reel = |shape: Shape| shape.outward().at(-0.58, 0.42, 0.0);
    model.add(WINDING, reel(coil(0.26, 0.36, 4)));
    model.add(BLACK, reel(drum(0.36, 0.06).row(2, [0.0, 0.42, 0.0])));
    hubs(&mut model, [-0.58, 0.42, 0.25], 0.15, BONE, GLOW);
    model.joint("head", "body", [0.1, 1.05, 0.0]);
    model.add(IVORY, turned(&[[0.26, -0.22, 0.0], [0.27, 0.16, 0.12], [0.0, 0.34, 0.0]]));
    model.add(BLACK, hoop(0.285, 0.17));
    let plume = [
        [0.08, 0.25, 0.0],
        [-0.05, 0.6, 0.2],
        [-0.55, 0.46, 0.2],
        [-0.72, 0.08, 0.0],
        [-0.3, 0.3, 0.15],
    ];
    model.add(RED, slab(&plume, 0.12, 0.04));
    glare(&mut model, "head", [0.3, 0.0], 0.155, IVORY);
    let shoulder = [0.03, 0.62, 0.5];
    let limb =
        Arm { parent: "body", shoulder, bone: 0.48, girth: 0.14, pauldron: BLACK, cuff: IVORY };
    limb.attach(&mut model, SIDES[1]);
    limb.attach(&mut model, SIDES[0]);
    model.add(BLACK, rod([0.0, -1.2, 0.0], [0.0, 1.0, 0.0], 0.05));
    model.add(IVORY, cone(0.17, 0.12, 12).row(3, [0.0, 0.14, 0.0]).at(0.0, 0.6, 0.0));
    let tine = tube(&[[0.0, 0.92, 0.0], [0.26, 1.0, 0.0], [0.18, 1.42, 0.0]], 0.05, 0.14, 6);
    model.add(RED, tine.both_ends());
    model.joint("spark", "hand-near", [0.0, 1.0, 0.0]);
    model.add(ARC, lightning(0.6));
    let joints = [[0.0, -0.1, 0.24], [0.14, -0.55, 0.04], [-0.14, -1.12, 0.0]];
    Strut { joints, girth: 0.12, thigh: IVORY, shin: BLACK }.pair(&mut model, |model| {
        model.add(IVORY, cone(0.15, 0.11, 12).row(3, [0.0, 0.13, 0.0]).at(0.0, 0.14, 0.0));
        model.add(RED, pad(0.15, 0.08));
    });
    Moves {
        size: 0.9,
        stride: 1.0,
        lean: 6.0,
        stance: astride(0.42, 0.08).plus(&arm("near", 42.0, -42.0, -14.0), 1.0),
        coiled: arm("near", 125.0, -25.0, -60.0)
            .plus(&arm("far", 80.0, -70.0, 0.0), 1.0)
            .plus(&astride(0.2, 0.2), 1.0)
            .bend("body", 16.0)
            .scale("spark", 2.0, 1.8, 2.0),
        struck: arm("near", 40.0, -35.0, -62.0)
            .plus(&astride(0.3, 0.5), 1.0)
            .shift("body", 0.35, 0.0)
            .bend("body", -24.0)
            .scale("spark", 2.0, 1.8, 2.0),
        fidget: |phase| Pose::rest().twist("head", wave(phase) * 16.0),
        swing: |phase| marching(phase, 8.0),
        airborne: arms(40.0, 0.0, -30.0),
        machinery: |phase| Pose::rest().twist("spark", wave(phase * 5.0) * 50.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

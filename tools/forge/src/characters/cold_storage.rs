//! Cold Storage's own enemies. They wear more black and red, to stand out from its frost.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES, hubs, thruster};
use crate::modelling::*;

const SILVERING: Material = Material::metal("mirror", 0.06).colored(0xbfe4ff).coated();

/// A speed skater with a teardrop helmet, a scarf and long blades.
pub fn skater() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 1.12, 0.0]);
    model.add(BLACK, egg(0.15, 0.13, 0.19));
    model.joint("chest", "body", [0.0; 3]);
    model.add(BLACK, casing([0.22, 0.5, 0.0], 0.09, 0.21));
    model.add(IVORY, aimed(hoop(0.19, 0.14).flared(1.0).at(0.0, 0.32, 0.0), [0.22, 0.5, 0.0]));
    model.joint("head", "chest", [0.32, 0.64, 0.0]);
    model.add(BLACK, orb(0.16));
    model.add(IVORY, egg(0.32, 0.14, 0.18).turn_z(-8.0).at(-0.12, 0.08, 0.0));
    model.add(RED, egg(0.36, 0.16, 0.05).turn_z(-8.0).at(-0.16, 0.1, 0.0));
    glare(&mut model, "head", [0.17, -0.03], 0.12, RED);
    model.joint("scarf", "chest", [0.16, 0.5, 0.0]);
    let scarf = [
        [0.1, 0.05, 0.0],
        [-0.3, -0.02, 0.15],
        [-0.74, 0.1, 0.0],
        [-0.6, -0.03, 0.0],
        [-0.72, -0.14, 0.0],
        [-0.3, -0.14, 0.15],
        [0.1, -0.05, 0.0],
    ];
    model.add(RED, slab(&scarf, 0.05, 0.015));
    let shoulder = [0.16, 0.38, 0.23];
    for side in SIDES {
        Arm { parent: "chest", shoulder, bone: 0.27, girth: 0.06, pauldron: RED, cuff: IVORY }
            .attach(&mut model, side);
    }
    let joints = [[0.0, 0.0, 0.13], [0.14, -0.44, 0.0], [-0.1, -0.46, 0.0]];
    Strut { joints, girth: 0.09, thigh: BLACK, shin: IVORY }.pair(&mut model, |model| {
        model.add(BLACK, egg(0.18, 0.08, 0.08).at(0.06, -0.02, 0.0));
        let blade = [
            [-0.32, -0.22, 0.0],
            [0.4, -0.22, 0.14],
            [0.52, 0.04, 0.0],
            [0.32, -0.1, 0.08],
            [-0.2, -0.08, 0.0],
        ];
        model.add(RED, slab(&blade, 0.04, 0.014));
        model.add(GLOW, brick(0.56, 0.025, 0.045).at(0.0, -0.205, 0.0));
    });
    Moves {
        size: 0.6,
        stride: 0.8,
        lean: 28.0,
        stance: astride(0.2, 0.05).plus(&arm("near", -45.0, -20.0, 0.0), 1.0),
        coiled: astride(0.22, 0.42)
            .bend("chest", -62.0)
            .bend("head", 55.0)
            .bend("scarf", 25.0)
            .plus(&arms(-70.0, -55.0, 0.0), 1.0),
        struck: Pose::rest()
            .shift("body", 0.25, -0.14)
            .shift("foot-near", -0.35, 0.6)
            .bend("foot-near", -80.0)
            .bend("chest", -58.0)
            .bend("head", 55.0)
            .bend("scarf", 55.0)
            .plus(&arm("far", 140.0, -80.0, 0.0), 1.0),
        fidget: |phase| {
            Pose::rest().bend("scarf", wave(phase * 3.0) * 8.0).shift(
                "foot-far",
                wave(phase) * 0.08,
                0.0,
            )
        },
        swing: |phase| {
            marching(phase, 50.0).bend("head", 24.0).bend("scarf", 24.0 + wave(phase * 2.0) * 8.0)
        },
        airborne: arms(60.0, -40.0, 0.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A thin footman behind a tall looking glass, which it lets drop after a blow given or taken.
pub fn mirror() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.42, 0.8, 0.0]);
    model.add(BLACK, casing([0.0, 0.7, 0.0], 0.14, 0.26).at(0.0, -0.08, 0.0));
    let tails = [[0.0, 0.2, 0.0], [-0.18, 0.25, 0.1], [-0.42, -0.36, 0.0], [-0.1, -0.1, 0.1]];
    model.add(RED, slab(&tails, 0.26, 0.04));
    model.add(GLOW, orb(0.11).at(0.17, 0.36, 0.0));
    model.add(IVORY, drum(0.26, 0.07).at(0.0, 0.64, 0.0));
    model.joint("head", "body", [0.0, 0.86, 0.0]);
    model.add(IVORY, egg(0.2, 0.21, 0.19));
    model.add(BLACK, teardrop(0.1, 0.32).turn_z(35.0).at(-0.06, 0.13, 0.0));
    glare(&mut model, "head", [0.2, 0.0], 0.125, BLACK);
    let shoulder = [0.0, 0.48, 0.3];
    for side in SIDES {
        Arm { parent: "body", shoulder, bone: 0.34, girth: 0.075, pauldron: RED, cuff: IVORY }
            .attach(&mut model, side);
    }
    looking_glass(&mut model);
    let hip = [0.0, 0.0, 0.14];
    Legs { hip, girth: 0.09, knee: Knee::Forward, color: BONE, trim: SOOT }.attach(&mut model);
    Moves {
        lean: 2.0,
        stance: astride(0.15, 0.04).plus(&arms(20.0, -20.0, 0.0), 1.0),
        coiled: arms(70.0, -35.0, 0.0)
            .shift("glass", 0.3, 0.75)
            .bend("glass", 14.0)
            .bend("body", 16.0)
            .plus(&astride(0.14, 0.14), 1.0),
        struck: arms(40.0, -40.0, 0.0)
            .shift("glass", 0.2, 0.1)
            .shift("body", 0.22, -0.1)
            .bend("body", -10.0),
        exposed: arms(0.0, -40.0, 0.0)
            .bend("glass", -74.0)
            .shift("glass", -0.35, 0.22)
            .bend("head", -14.0),
        fidget: |phase| {
            Pose::rest().twist("head", wave(phase) * 25.0).twist("glass", wave(phase) * 4.0)
        },
        swing: |phase| Pose::rest().shift("glass", 0.0, 0.08 + wave(phase * 2.0) * 0.02),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// Two leaves in a V, so that one faces the camera whichever way its bearer looks.
fn looking_glass(model: &mut Model) {
    model.joint("glass", "body", [0.85, -0.68, 0.0]);
    let leaf = |shape: Shape| shape.at(-0.42, 1.0, 0.0).turn_y(36.0).at(0.3, 0.0, 0.0).both_sides();
    let arch = [
        [0.0, -1.0, 0.04],
        [0.42, -0.7, 0.15],
        [0.42, 0.6, 0.25],
        [0.0, 1.05, 0.02],
        [-0.42, 0.6, 0.25],
        [-0.42, -0.7, 0.15],
    ];
    model.add(BLACK, leaf(slab(&arch, 0.09, 0.03)));
    model.add(SILVERING, leaf(slab(&arch, 0.06, 0.02).scaled(0.8, 0.88, 1.0).at(0.0, 0.0, 0.03)));
    let glint = |width: f32, y: f32| brick(0.62, width, 0.01).turn_z(42.0).at(0.0, y, 0.062);
    model.add(IVORY, leaf(glint(0.14, 0.3).and(glint(0.05, 0.08)).and(glint(0.05, -0.4))));
    model
        .add(RED, leaf(teardrop(0.08, 0.24).at(0.0, 0.94, 0.0).and(orb(0.07).at(0.0, -0.96, 0.0))));
}

/// A hovering plague doctor, beaked and robed, that carries a lantern on a crook.
pub fn custodian() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.15, 1.0, 0.0]);
    model.add(
        IVORY,
        turned(&[[0.0, -0.12, 0.0], [0.36, -0.12, 0.04], [0.2, 0.22, 0.12], [0.0, 0.24, 0.0]]),
    );
    model.joint("robe", "body", [0.0; 3]);
    model.add(
        BLACK,
        turned(&[[0.0, -0.72, 0.0], [0.44, -0.76, 0.04], [0.28, -0.4, 0.2], [0.22, 0.0, 0.0]]),
    );
    model.add(IVORY, hoop(0.445, 0.07).at(0.0, -0.74, 0.0));
    let cross = brick(0.24, 0.08, 0.1).crossed().turn_x(-12.0).at(0.0, -0.38, 0.27);
    model.add(COOLANT, cross.both_sides());
    thruster(&mut model, COOLANT, |shape| shape.sized(0.15).at(0.0, -0.72, 0.0));
    model.joint("head", "body", [0.03, 0.4, 0.0]);
    model.add(BLACK, orb(0.2).at(0.04, 0.0, 0.0));
    model.add(IVORY, casing([0.42, -0.14, 0.0], 0.12, 0.02).at(0.06, -0.09, 0.0));
    let hat = |shape: Shape| shape.at(0.0, 0.2, 0.0).turn_z(12.0);
    model.add(BLACK, hat(drum(0.4, 0.04).and(drum(0.19, 0.2).at(0.0, 0.1, 0.0))));
    model.add(RED, hat(hoop(0.205, 0.08).at(0.0, 0.06, 0.0)));
    glare(&mut model, "head", [0.21, 0.06], 0.115, BLACK);
    model.joint("crook", "body", [0.1, -0.05, 0.0]);
    model.add(IVORY, casing([0.3, -0.08, -0.22], 0.07, 0.1).at(-0.04, 0.0, 0.28).both_sides());
    let staff = [[0.15, -0.35, 0.0], [0.56, 0.26, 0.0], [0.76, 0.26, 0.0], [0.76, 0.1, 0.0]];
    model.add(BRASS, tube(&staff, 0.03, 0.15, 6));
    model.joint("lantern", "crook", [0.76, 0.1, 0.0]);
    model
        .add(RED, cone(0.18, 0.13, 8).at(0.0, -0.12, 0.0).and(drum(0.14, 0.05).at(0.0, -0.4, 0.0)));
    model.add(COOLANT, egg(0.125, 0.16, 0.125).at(0.0, -0.25, 0.0));
    model.add(BLACK, brick(0.025, 0.28, 0.025).at(0.125, -0.25, 0.0).ring(4, Shape::turn_y));
    Moves {
        size: 1.1,
        lean: 10.0,
        coiled: Pose::rest()
            .shift("crook", 0.22, 0.3)
            .bend("crook", 32.0)
            .scale("crook", 1.2, 1.2, 1.2)
            .bend("lantern", 25.0)
            .scale("lantern", 1.5, 1.5, 1.5)
            .bend("head", 20.0)
            .scale("robe", 1.35, 0.85, 1.35),
        struck: Pose::rest()
            .bend("crook", -15.0)
            .bend("lantern", 85.0)
            .scale("lantern", 1.5, 1.5, 1.5)
            .bend("robe", -16.0),
        fidget: |phase| {
            Pose::rest().bend("lantern", wave(phase) * 14.0).bend("robe", wave(phase - 0.2) * 4.0)
        },
        swing: |phase| Pose::rest().bend("robe", -12.0).bend("lantern", wave(phase) * 8.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

const ROAD_WHEELS: [f32; 3] = [-0.82, 0.0, 0.82];

/// A miniboss: a ship's bow for a plough, on treads, under a wheelhouse and a funnel.
pub fn icebreaker() -> Model {
    let mut model = Model::default();
    treads(&mut model);
    model.joint("body", "root", [-0.5, 0.9, 0.0]);
    model.add(BLACK, pillow(2.1, 0.7, 1.3, 0.2).at(0.0, 0.15, 0.0));
    model.add(RED, block(2.3, 0.12, 1.9, 0.05).at(-0.05, 0.04, 0.0));
    model.add(GLOW, brick(0.08, 0.2, 1.32).row(4, [0.17, 0.0, 0.0]).at(-0.5, 0.28, 0.0));
    let stack = |shape: Shape| shape.turn_z(14.0).at(-0.68, 0.45, 0.0);
    model.add(BLACK, stack(funnel(0.24, 0.33, 1.1)));
    model.add(IVORY, stack(hoop(0.3, 0.22).at(0.0, 0.62, 0.0)));
    model.joint("exhaust", "body", [-0.9, 1.35, 0.0]);
    model.add(GLOW, flame(0.2, 0.42).turn_z(14.0));
    model.joint("head", "body", [0.28, 0.5, 0.0]);
    model.add(IVORY, pillow(0.95, 0.85, 1.0, 0.22).at(0.0, 0.38, 0.0));
    model.add(BLACK, block(1.15, 0.1, 1.1, 0.04).at(0.06, 0.84, 0.0));
    model.add(GLOW, dome(0.12, 0.2, 10).at(0.0, 0.88, 0.0));
    hubs(&mut model, [-0.08, 0.44, 0.5], 0.19, SOOT, GLOW);
    glare(&mut model, "head", [0.54, 0.46], 0.26, RED);
    plough(&mut model);
    Moves {
        size: 0.4,
        lean: -2.0,
        coiled: Pose::rest()
            .bend("root", 11.0)
            .shift("root", -0.15, 0.28)
            .bend("plough", 24.0)
            .shift("head", -0.1, -0.1)
            .scale("exhaust", 1.8, 3.0, 1.8),
        struck: Pose::rest()
            .shift("root", 0.25, 0.0)
            .shift("plough", 0.3, 0.0)
            .bend("head", -10.0)
            .scale("exhaust", 1.5, 2.0, 1.5),
        fidget: |phase| {
            Pose::rest()
                .squash("exhaust", 1.0 + wave(phase * 6.0) * 0.25)
                .twist("head", wave(phase) * 8.0)
        },
        swing: |phase| {
            let wheels = 0..ROAD_WHEELS.len();
            wheels.fold(Pose::rest(), |pose, wheel| {
                pose.bend(&format!("wheel-{wheel}"), phase * -360.0)
            })
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn treads(model: &mut Model) {
    model.joint("treads", "root", [-0.5, 0.43, 0.0]);
    let belt = [[-1.2, -0.38, 0.38], [1.2, -0.38, 0.38], [1.2, 0.38, 0.38], [-1.2, 0.38, 0.38]];
    model.add(BLACK, slab(&belt, 0.44, 0.05).at(0.0, 0.0, 0.68).both_sides());
    let cleat = brick(0.12, 0.08, 0.46).at(0.0, 0.39, 0.68);
    let end = (1..5).map(|step| cleat.clone().turn_z(step as f32 * 36.0).at(-0.83, 0.0, 0.0));
    let runs = cleat.clone().row(7, [0.27, 0.0, 0.0]).ring(2, Shape::turn_z);
    model.add(IRON, end.collect::<Shape>().both_ends().and(runs).both_sides());
    for (index, x) in ROAD_WHEELS.into_iter().enumerate() {
        model.joint(&format!("wheel-{index}"), "treads", [x, 0.0, 0.0]);
        model.add(IVORY, drum(0.29, 1.88).outward());
        model.add(BLACK, spokes(0.24, 1.91));
        model.add(RED, drum(0.09, 1.96).outward());
    }
}

fn plough(model: &mut Model) {
    model.joint("plough", "body", [0.7, -0.1, 0.0]);
    model.add(CHROME, rod([-0.3, 0.0, 0.4], [0.7, -0.1, 0.3], 0.1).both_sides());
    let wing = |shape: Shape| shape.turn_y(42.0).at(1.25, 0.0, 0.0).both_sides();
    let share = [
        [0.35, -0.76, 0.0],
        [-0.12, 0.0, 0.5],
        [0.12, 0.8, 0.0],
        [-1.3, 0.35, 0.25],
        [-1.3, -0.76, 0.1],
    ];
    model.add(IVORY, wing(slab(&share, 0.14, 0.04)));
    let stripe = [[-0.1, -0.56, 0.0], [0.1, -0.56, 0.0], [-0.14, 0.25, 0.0], [-0.34, 0.25, 0.0]];
    model.add(BLACK, wing(slab(&stripe, 0.17, 0.015).row(3, [0.36, 0.0, 0.0]).at(-0.52, 0.0, 0.0)));
    model.add(RED, wing(block(1.6, 0.18, 0.22, 0.05).at(-0.5, -0.69, 0.0)));
    let stem = [
        [1.7, -0.78, 0.0],
        [1.32, -0.2, 0.3],
        [1.52, 0.95, 0.0],
        [1.05, 0.3, 0.2],
        [1.1, -0.78, 0.0],
    ];
    model.add(RED, slab(&stem, 0.2, 0.06));
}

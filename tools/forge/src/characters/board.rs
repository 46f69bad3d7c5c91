//! The Board's own enemies.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES};
use crate::modelling::*;
use crate::palette::DANGER;

/// A bulging capacitor with flailing leads and a lit fuse. Its lid lifts before it bursts.
pub fn sapper() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.4, 0.0]);
    model.joint("can", "body", [0.0; 3]);
    let sleeve = [[0.0, -0.04, 0.0], [0.28, -0.04, 0.05], [0.37, 0.3, 0.25], [0.28, 0.6, 0.0]];
    model.add(BLACK, turned(&sleeve));
    model.add(IVORY, hoop(0.365, 0.26).at(0.0, 0.31, 0.0));
    model.add(RED, hoop(0.32, 0.07).at(0.0, 0.03, 0.0));
    model.add(BLACK, brick(0.17, 0.05, 0.74).at(0.0, 0.31, 0.0));
    model.add(GLOW, drum(0.26, 0.3).at(0.0, 0.5, 0.0));
    glare(&mut model, "can", [0.37, 0.3], 0.16, RED);
    for (lead, x, z) in [("lead-front", 1.0, -0.2), ("lead-back", -1.0, 0.2)] {
        model.joint(lead, "can", [0.25 * x, 0.1, z]);
        let bent = [[0.0; 3], [0.34 * x, -0.06, 0.0], [0.42 * x, 0.22, 0.0]];
        model.add(CHROME, tube(&bent, 0.028, 0.06, 6));
        model.add(RED, orb(0.07).at(0.42 * x, 0.26, 0.0));
    }
    model.joint("lid", "can", [-0.28, 0.62, 0.0]);
    let lid = [[0.0, 0.0, 0.0], [0.33, 0.0, 0.02], [0.31, 0.08, 0.03], [0.0, 0.12, 0.0]];
    model.add(IVORY, turned(&lid).at(0.28, 0.0, 0.0));
    model.add(RED, drum(0.08, 0.1).at(0.28, 0.13, 0.0));
    model.joint("fuse", "lid", [0.28, 0.14, 0.0]);
    let cord = [[0.0; 3], [-0.05, 0.18, 0.0], [-0.32, -0.02, 0.0], [-0.48, 0.06, 0.0]];
    model.add(BLACK, tube(&cord, 0.028, 0.12, 6));
    model.joint("spark", "fuse", [-0.5, 0.07, 0.0]);
    model.add(ARC, cone(0.05, 0.15, 4).ring(6, Shape::turn_z));
    let joints = [[0.0, -0.02, 0.14], [0.06, -0.15, 0.0], [-0.06, -0.16, 0.0]];
    Strut { joints, girth: 0.045, thigh: CHROME, shin: CHROME }.pair(&mut model, |model| {
        model.add(IVORY, pad(0.11, 0.07).scaled(1.6, 1.0, 1.0).at(0.06, 0.0, 0.0));
    });
    Moves {
        size: 0.36,
        stride: 0.4,
        lean: 20.0,
        stance: astride(0.1, 0.03).bend("can", -7.0),
        coiled: astride(0.06, 0.1)
            .scale("can", 1.5, 1.25, 1.5)
            .bend("can", 12.0)
            .bend("lid", 42.0)
            .scale("spark", 1.6, 1.6, 1.6),
        struck: Pose::rest().scale("can", 1.7, 0.85, 1.7).shift("lid", 0.0, 0.5).bend("lid", 70.0),
        fidget: |phase| Pose::rest().bend("lid", wave(phase * 6.0).max(0.0) * 7.0),
        swing: |phase| {
            Pose::rest()
                .roll("can", wave(phase) * 9.0)
                .bend("lid", 7.0 + wave(phase * 2.0) * 7.0)
                .bend("lead-front", wave(phase) * 30.0)
                .bend("lead-back", wave(phase) * 30.0)
        },
        machinery: |phase| Pose::rest().bend("spark", phase * 360.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A hunched figure in a welding mask, with a torch, a ladle and a pot of solder on its back.
pub fn welder() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.05, 0.62, 0.0]);
    model.add(BLACK, egg(0.3, 0.4, 0.3).at(0.0, 0.3, 0.0));
    model.add(
        RED,
        plate(1.06, 55.0, 45.0, 5.0).turn_z(-15.0).scaled(0.3, 0.4, 0.3).at(0.0, 0.3, 0.0),
    );
    model.joint("pot", "body", [-0.42, 0.35, 0.0]);
    let pot = [[0.0, 0.0, 0.0], [0.27, 0.0, 0.16], [0.24, 0.42, 0.0]];
    model.add(IVORY, turned(&pot));
    model.add(BLACK, hoop(0.28, 0.08).at(0.0, 0.42, 0.0));
    model.add(GLOW, dome(0.23, 0.1, 14).at(0.0, 0.43, 0.0).and(orb(0.06).at(-0.08, 0.62, 0.0)));
    model.joint("head", "body", [0.14, 0.86, 0.0]);
    model.add(BLACK, orb(0.22));
    let mask = [[-0.1, 0.33, 0.1], [0.3, 0.3, 0.14], [0.34, -0.36, 0.06], [0.0, -0.2, 0.1]];
    model.add(IVORY, slab(&mask, 0.5, 0.08));
    model.add(BLACK, block(0.3, 0.22, 0.52, 0.04).at(0.19, 0.06, 0.0));
    model.add(RED, drum(0.08, 0.56).outward().at(-0.04, 0.08, 0.0));
    glare(&mut model, "head", [0.35, 0.05], 0.135, BLACK);
    let shoulder = [0.0, 0.5, 0.36];
    let limb =
        Arm { parent: "body", shoulder, bone: 0.28, girth: 0.09, pauldron: BLACK, cuff: IVORY };
    limb.attach(&mut model, SIDES[0]);
    model.add(BRASS, tube(&[[0.0; 3], [0.2, 0.1, 0.0], [0.3, 0.04, 0.0]], 0.035, 0.05, 6));
    model.add(ARC, teardrop(0.06, 0.22).turn_z(-115.0).at(0.3, 0.04, 0.0));
    limb.attach(&mut model, SIDES[1]);
    model.add(CHROME, rod([0.0; 3], [0.4, 0.0, 0.0], 0.035));
    model.add(IVORY, dome(0.19, 0.18, 14).turn_x(180.0).at(0.52, 0.03, 0.0));
    model.joint("solder", "hand-far", [0.52, 0.03, 0.0]);
    model.add(GLOW, egg(0.16, 0.11, 0.16));
    let hip = [0.0, 0.0, 0.18];
    Legs { hip, girth: 0.115, knee: Knee::Forward, color: BONE, trim: SOOT }.attach(&mut model);
    Moves {
        lean: 7.0,
        stance: astride(0.14, 0.05)
            .plus(&arm("far", -25.0, -5.0, 35.0), 1.0)
            .plus(&arm("near", 20.0, 15.0, 0.0), 1.0),
        coiled: arm("far", 200.0, -65.0, -20.0)
            .shift("arm-far", 0.0, 0.15)
            .scale("solder", 1.2, 1.8, 1.2)
            .plus(&arm("near", 35.0, -70.0, 0.0), 1.0)
            .bend("body", 22.0)
            .shift("body", -0.1, -0.06),
        struck: arm("far", 105.0, -55.0, -25.0)
            .plus(&arm("near", -40.0, 0.0, 0.0), 1.0)
            .bend("body", -22.0)
            .shift("body", 0.12, -0.05),
        fidget: |phase| {
            arm("near", 0.0, wave(phase * 2.0) * 9.0, 0.0).twist("head", wave(phase) * 12.0)
        },
        swing: |phase| marching(phase, 18.0).bend("pot", wave(phase * 2.0) * 6.0),
        airborne: arms(35.0, 0.0, 0.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A surveyor's tripod with a long lens slung at knee height. It sinks down its mast to fire.
pub fn lancer() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 1.6, 0.0]);
    model.add(BLACK, drum(0.22, 0.16));
    model.add(IVORY, egg(0.3, 0.2, 0.22).squared(2.2).at(0.0, 0.2, 0.0));
    glare(&mut model, "body", [0.29, 0.19], 0.145, RED);
    model.joint("barrel", "body", [0.0, -1.1, 0.0]);
    model.add(CHROME, rod([0.0; 3], [0.0, 1.4, 0.0], 0.04));
    model.add(RED, teardrop(0.06, 0.2).at(0.0, 1.36, 0.0));
    model.add(IVORY, casing([0.8, 0.0, 0.0], 0.2, 0.16).at(-0.42, 0.0, 0.0));
    model.add(BLACK, hoop(0.21, 0.22).forward());
    model.add(GLOW, hoop(0.2, 0.04).row(2, [0.0, 0.44, 0.0]).forward());
    model.joint("lens", "barrel", [0.62, 0.0, 0.0]);
    model.add(BLACK, drum(0.11, 0.6).forward().at(-0.25, 0.0, 0.0));
    model.add(RED, funnel(0.11, 0.2, 0.2).forward());
    model.joint("charge", "lens", [0.2, 0.0, 0.0]);
    model.add(GLOW, orb(0.12));
    let shoe = |model: &mut Model| model.add(BLACK, pad(0.11, 0.06));
    let joints = [[0.08, 0.0, 0.16], [0.34, -0.5, 0.14], [0.1, -1.04, 0.1]];
    Strut { joints, girth: 0.065, thigh: BLACK, shin: IVORY }.pair(&mut model, shoe);
    let joints = [[-0.12, 0.0, 0.0], [-0.36, -0.48, 0.0], [-0.08, -1.06, 0.0]];
    Strut { joints, girth: 0.065, thigh: BLACK, shin: IVORY }.attach(&mut model, "back", 1.0, 0.25);
    shoe(&mut model);
    let sunk = |metres: f32| Pose::rest().shift("body", 0.0, -metres).shift("barrel", 0.0, metres);
    Moves {
        lean: 3.0,
        coiled: sunk(0.6)
            .shift("lens", 0.25, 0.0)
            .scale("lens", 1.0, 1.4, 1.4)
            .scale("charge", 2.0, 1.4, 1.4),
        struck: sunk(0.45)
            .shift("body", -0.2, 0.0)
            .shift("lens", -0.15, 0.0)
            .scale("charge", 3.0, 0.8, 0.8),
        fidget: |phase| Pose::rest().shift("lens", wave(phase * 2.0) * 0.04, 0.0),
        swing: |phase| Pose::rest().bend("barrel", wave(phase * 2.0) * 3.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A barrel-chested miniboss in a hard hat and a safety vest, with a huge wrench and a siren.
pub fn foreman() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.2, 0.95, 0.0]);
    model.add(BLACK, drum(0.5, 0.3));
    model.add(BRASS, block(0.14, 0.24, 0.34, 0.04).at(0.48, 0.0, 0.0));
    let chest = [[0.45, 0.1, 0.0], [0.78, 0.8, 0.4], [0.6, 1.32, 0.25], [0.0, 1.36, 0.0]];
    model.add(BLACK, turned(&chest));
    model.add(RED, hoop(0.73, 0.4).flared(0.3).at(0.0, 0.58, 0.0));
    model.add(IVORY, hoop(0.75, 0.13).flared(0.3).at(0.0, 0.58, 0.0));
    model.joint("siren", "body", [-0.6, 1.1, 0.0]);
    model.add(IRON, rod([0.0; 3], [-0.08, 0.42, 0.0], 0.05));
    model.add(IVORY, funnel(0.07, 0.24, 0.42).turn_z(65.0).at(0.02, 0.42, 0.0));
    model.add(GLOW, orb(0.1).at(-0.3, 0.57, 0.0));
    model.joint("head", "body", [0.28, 1.42, 0.0]);
    model.add(BLACK, egg(0.38, 0.32, 0.36));
    model.add(IVORY, pillow(0.7, 0.26, 0.72, 0.1).at(0.14, -0.24, 0.0));
    glare(&mut model, "head", [0.38, 0.04], 0.19, BLACK);
    model.joint("hat", "head", [0.0, 0.24, 0.0]);
    model.add(
        YELLOW,
        dome(0.45, 0.38, 20).and(drum(0.52, 0.06).scaled(1.2, 1.0, 1.0).at(0.1, 0.0, 0.0)),
    );
    model.add(IVORY, dome(0.48, 0.42, 16).scaled(1.0, 1.0, 0.25));
    model.add(GLOW, drum(0.09, 0.14).forward().at(0.44, 0.18, 0.0));
    let shoulder = [0.0, 1.0, 0.8];
    let limb =
        Arm { parent: "body", shoulder, bone: 0.6, girth: 0.23, pauldron: IVORY, cuff: IVORY };
    limb.attach(&mut model, SIDES[1]);
    limb.attach(&mut model, SIDES[0]);
    wrench(&mut model);
    let hip = [0.0, -0.05, 0.36];
    Legs { hip, girth: 0.24, knee: Knee::Forward, color: BONE, trim: DANGER }.attach(&mut model);
    Moves {
        size: 0.8,
        stride: 0.65,
        lean: 6.0,
        stance: astride(0.28, 0.08).plus(&arm("near", -22.0, -18.0, -28.0), 1.0),
        coiled: arm("near", 190.0, -50.0, -35.0)
            .plus(&arm("far", 70.0, -50.0, 0.0), 1.0)
            .bend("body", 16.0)
            .shift("body", -0.1, -0.25)
            .shift("hat", 0.0, 0.2)
            .scale("siren", 1.4, 1.4, 1.4),
        struck: arm("near", 85.0, -45.0, -40.0)
            .bend("arm-far", -50.0)
            .bend("body", -28.0)
            .shift("body", 0.25, -0.22),
        fidget: |phase| {
            arm("near", 0.0, wave(phase * 2.0) * 5.0, 0.0).twist("head", wave(phase) * 14.0)
        },
        swing: |phase| marching(phase, 14.0).shift("hat", 0.0, wave(phase * 2.0).max(0.0) * 0.06),
        airborne: arms(80.0, 0.0, 0.0).shift("hat", 0.0, 0.15),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn wrench(model: &mut Model) {
    model.add(RED, block(0.2, 1.3, 0.16, 0.05).at(0.0, 0.25, 0.0));
    let jaws = [
        [0.1, 0.75, 0.0],
        [0.42, 1.0, 0.2],
        [0.3, 1.5, 0.04],
        [0.15, 1.5, 0.0],
        [0.15, 1.12, 0.06],
        [-0.15, 1.12, 0.06],
        [-0.15, 1.5, 0.0],
        [-0.3, 1.5, 0.04],
        [-0.42, 1.0, 0.2],
        [-0.1, 0.75, 0.0],
    ];
    model.add(CHROME, slab(&jaws, 0.22, 0.04));
    model.add(BLACK, drum(0.08, 0.26).outward().at(0.0, 0.96, 0.0));
}

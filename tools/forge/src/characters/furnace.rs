//! The Furnace's own enemies. They are mostly ivory and black, to stand out from its fire.

use super::hardware::*;
use super::limbs::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{Legs, SIDES, four_legs, hubs};
use crate::modelling::*;

/// A crawling oil can with a plunger and a long spout.
pub fn oiler() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 0.32, 0.0]);
    model.add(BLACK, drum(0.54, 0.2));
    model.joint("tank", "body", [0.0, 0.08, 0.0]);
    let tank = [[0.52, 0.0, 0.0], [0.5, 0.36, 0.2], [0.16, 0.56, 0.05], [0.0, 0.58, 0.0]];
    model.add(IVORY, turned(&tank));
    model.add(RED, hoop(0.545, 0.06).at(0.0, 0.04, 0.0));
    let drop = teardrop(0.11, 0.3).scaled(1.0, 1.0, 0.6).turn_x(-10.0).at(0.0, 0.09, 0.51);
    model.add(BLACK, drop.both_sides());
    let handle = [[-0.3, 0.42, 0.0], [-0.7, 0.62, 0.0], [-0.74, 0.14, 0.0], [-0.5, 0.1, 0.0]];
    model.add(BLACK, tube(&handle, 0.05, 0.2, 8));
    glare(&mut model, "tank", [0.53, 0.17], 0.17, BLACK);
    model.joint("plunger", "tank", [0.0, 0.56, 0.0]);
    model.add(CHROME, drum(0.04, 0.5).at(0.0, -0.1, 0.0));
    model.add(RED, drum(0.16, 0.08).at(0.0, 0.17, 0.0));
    model.joint("spout", "tank", [0.24, 0.4, 0.0]);
    model.add(BLACK, casing([0.56, 0.46, 0.0], 0.15, 0.05).at(-0.04, -0.03, 0.0));
    model.add(RED, tube(&[[0.46, 0.38, 0.0], [0.6, 0.48, 0.0], [0.7, 0.38, 0.0]], 0.06, 0.08, 8));
    model.add(BLACK, teardrop(0.06, 0.19).at(0.72, 0.12, 0.0));
    four_legs(&mut model, 0.32, 0.68, BONE);
    Moves {
        size: 0.3,
        stride: 0.24,
        lean: 2.0,
        coiled: Pose::rest()
            .squash("tank", 1.25)
            .bend("tank", 20.0)
            .bend("spout", 22.0)
            .shift("plunger", 0.0, 0.28),
        struck: Pose::rest().squash("tank", 0.7).bend("spout", -30.0).shift("plunger", 0.0, -0.1),
        fidget: |phase| Pose::rest().shift("plunger", 0.0, wave(phase * 2.0) * 0.05),
        swing: |phase| {
            Pose::rest().roll("tank", wave(phase) * 4.0).bend("spout", wave(phase * 2.0) * 5.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A pear-shaped boiler in a stovepipe hat, with a flamethrower.
pub fn stoker() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.15, 0.45, 0.0]);
    model.joint("belly", "body", [0.0, 0.38, 0.0]);
    model.add(IVORY, orb(0.5));
    model.add(BLACK, plate(0.53, 58.0, 30.0, 4.0).turn_z(8.0));
    model.add(GLOW, plate(0.545, 50.0, 21.0, 4.0).turn_z(8.0));
    let bar = |index: i32| plate(0.57, 4.0, 24.0, 4.0).turn_y(index as f32 * 26.0).turn_z(8.0);
    model.add(BLACK, (-1..=1).map(bar).collect());
    gauges(&mut model, [-0.16, 0.16, 0.44], 0.13);
    model.joint("head", "body", [0.04, 0.95, 0.0]);
    model.add(BLACK, drum(0.24, 0.34));
    glare(&mut model, "head", [0.26, 0.0], 0.145, IVORY);
    model.joint("hat", "head", [0.0, 0.19, 0.0]);
    model.add(BLACK, drum(0.33, 0.05).and(funnel(0.17, 0.26, 0.42)));
    model.add(IVORY, hoop(0.2, 0.12).at(0.0, 0.1, 0.0));
    model.joint("smoke", "hat", [0.0, 0.3, 0.0]);
    model.add(GLOW, flame(0.14, 0.3));
    model.joint("gun", "body", [0.0, 0.2, 0.0]);
    let yoke = [[-0.1, 0.1, 0.5], [0.3, -0.05, 0.56], [0.55, 0.0, 0.05]];
    model.add(BLACK, tube(&yoke, 0.07, 0.2, 6).both_sides());
    model.add(RED, ball(0.13, 10).at(-0.1, 0.1, 0.5).both_sides());
    model.add(BLACK, drum(0.12, 0.34).forward().at(0.6, 0.0, 0.0));
    model.add(RED, funnel(0.11, 0.22, 0.26).forward().at(0.7, 0.0, 0.0));
    model.joint("flame", "gun", [0.88, 0.0, 0.0]);
    model.add(GLOW, flame(0.1, 0.26).forward());
    let hip = [0.0, 0.0, 0.24];
    Legs { hip, girth: 0.13, knee: Knee::Forward, color: SOOT, trim: BONE }.attach(&mut model);
    Moves {
        size: 0.4,
        stride: 0.3,
        lean: 4.0,
        stance: astride(0.14, 0.02),
        coiled: Pose::rest()
            .scale("belly", 1.25, 1.2, 1.25)
            .bend("body", 18.0)
            .bend("gun", 14.0)
            .shift("gun", 0.14, -0.04)
            .scale("gun", 1.15, 1.3, 1.25)
            .scale("flame", 1.6, 1.6, 1.6)
            .shift("head", 0.0, 0.12)
            .shift("hat", 0.0, 0.14)
            .scale("smoke", 1.6, 2.6, 1.6),
        struck: Pose::rest()
            .squash("belly", 0.9)
            .bend("body", -12.0)
            .bend("gun", 12.0)
            .shift("gun", 0.1, 0.08)
            .scale("flame", 4.0, 2.4, 2.4),
        fidget: |phase| {
            Pose::rest()
                .squash("smoke", 1.0 + wave(phase * 6.0) * 0.25)
                .twist("head", wave(phase) * 14.0)
        },
        swing: |phase| {
            Pose::rest().roll("body", wave(phase) * 6.0).bend("hat", wave(phase * 2.0) * 6.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// A moth with an ember for an abdomen. Its wings beat in every clip.
pub fn cinder() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.12, 0.36, 0.0]);
    model.add(IVORY, egg(0.19, 0.19, 0.19));
    model.add(BLACK, orb(0.14).at(0.19, 0.0, 0.0));
    let feeler = [[0.0, 0.0, 0.0], [0.2, 0.14, 0.08], [0.24, 0.34, 0.0], [0.05, 0.2, 0.08]];
    model.add(RED, slab(&feeler, 0.025, 0.008).turn_x(22.0).at(0.2, 0.1, 0.04).both_sides());
    let leg = tube(&[[0.0, -0.1, 0.08], [0.1, -0.22, 0.12], [0.02, -0.33, 0.1]], 0.018, 0.03, 5);
    model.add(BLACK, leg.row(2, [0.12, 0.0, 0.0]).both_sides());
    glare(&mut model, "body", [0.31, -0.01], 0.11, BLACK);
    model.joint("abdomen", "body", [-0.1, -0.04, 0.0]);
    model.add(GLOW, teardrop(0.15, 0.6).turn_z(115.0));
    model.add(
        BLACK,
        hoop(0.19, 0.07).at(0.0, 0.14, 0.0).and(hoop(0.155, 0.07).at(0.0, 0.28, 0.0)).turn_z(115.0),
    );
    for (side, z) in SIDES {
        model.joint(&format!("wing-{side}"), "body", [-0.02, 0.1, 0.1 * z]);
        let fore = [[0.06, 0.0, 0.0], [0.2, 0.62, 0.12], [-0.36, 0.56, 0.16], [-0.08, 0.0, 0.0]];
        let hind = [[-0.04, 0.0, 0.0], [-0.36, 0.42, 0.1], [-0.7, 0.2, 0.04], [-0.36, -0.02, 0.1]];
        for outline in [fore, hind] {
            model.add(BLACK, slab(&outline, 0.025, 0.01));
            model.add(IVORY, slab(&outline, 0.06, 0.015).sized(0.82));
        }
        model.add(RED, drum(0.095, 0.065).outward().at(-0.05, 0.34, 0.0));
        model.add(GLOW, drum(0.05, 0.08).outward().at(-0.05, 0.34, 0.0));
    }
    Moves {
        size: 0.9,
        lean: 14.0,
        coiled: Pose::rest()
            .bend("body", 40.0)
            .shift("body", -0.12, 0.12)
            .bend("abdomen", 55.0)
            .scale("abdomen", 1.3, 1.5, 1.5)
            .scale("wing-near", 1.3, 1.3, 1.3)
            .scale("wing-far", 1.3, 1.3, 1.3),
        struck: Pose::rest()
            .bend("body", -30.0)
            .shift("body", 0.2, -0.08)
            .bend("wing-near", 40.0)
            .bend("wing-far", 40.0),
        fidget: |phase| spread(wave(phase * 8.0) * 16.0).bend("abdomen", wave(phase * 2.0) * 8.0),
        machinery: |phase| spread(24.0 + wave(phase * 2.0) * 14.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn spread(degrees: f32) -> Pose {
    Pose::rest().roll("wing-near", degrees).roll("wing-far", -degrees)
}

/// A miniboss: a brimming foundry ladle that swings between two legs, and tips to pour.
pub fn crucible() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [-0.1, 1.55, 0.0]);
    hubs(&mut model, [0.0, 0.0, 1.12], 0.3, BONE, GLOW);
    let bail = [[0.0, 0.0, 1.05], [-0.25, 1.0, 1.05], [-0.35, 1.3, 0.0]];
    model.add(BLACK, tube(&bail, 0.08, 0.4, 8).both_sides());
    model.add(RED, torus(0.14, 0.055, 12).outward().at(-0.37, 1.4, 0.0));
    model.joint("ladle", "body", [0.0; 3]);
    let pot = [[0.0, -0.85, 0.0], [0.74, -0.85, 0.35], [1.0, 0.65, 0.0]];
    model.add(IVORY, turned(&pot));
    model.add(
        BLACK,
        dome(0.72, 0.36, 22)
            .turn_x(180.0)
            .at(0.0, -0.62, 0.0)
            .and(hoop(0.8, 0.14).at(0.0, -0.6, 0.0)),
    );
    model.add(
        BLACK,
        hoop(1.08, 0.24).at(0.0, 0.66, 0.0).and(hoop(0.95, 0.3).flared(0.15).at(0.0, -0.1, 0.0)),
    );
    model.add(CHROME, rivets(1.08, 0.055, 14).at(0.0, 0.66, 0.0));
    let lip = [[0.8, 0.2, 0.0], [1.52, 0.72, 0.04], [1.5, 0.8, 0.0], [0.8, 0.78, 0.0]];
    model.add(RED, slab(&lip, 0.5, 0.08));
    model.add(GLOW, block(0.8, 0.08, 0.28, 0.03).at(1.12, 0.79, 0.0));
    for (degrees, length) in [(48.0, 0.5), (68.0, 0.3), (125.0, 0.42)] {
        let drip = teardrop(0.09, length).at(0.0, -length, 0.0).turn_z(-9.0).at(1.01, 0.64, 0.0);
        model.add(GLOW, drip.turn_y(degrees).both_sides());
    }
    glare(&mut model, "ladle", [1.0, -0.1], 0.3, RED);
    model.joint("melt", "ladle", [0.0, 0.72, 0.0]);
    let bubbles = orb(0.18).at(0.35, 0.2, 0.2).and(orb(0.12).at(-0.4, 0.2, -0.1));
    model.add(GLOW, dome(0.9, 0.22, 24).and(bubbles));
    model.joint("stream", "ladle", [1.46, 0.78, 0.0]);
    model.add(GLOW, teardrop(0.1, 0.36).at(0.0, -0.34, 0.0));
    let joints = [[0.0, 0.0, 1.0], [-0.62, -0.6, 0.06], [0.62, -0.75, 0.0]];
    Strut { joints, girth: 0.23, thigh: BLACK, shin: BLACK }.pair(&mut model, |model| {
        model.add(IVORY, pad(0.34, 0.2).scaled(1.5, 1.0, 1.0).at(0.1, 0.0, 0.0));
        model.add(RED, cone(0.1, 0.26, 6).forward().row(2, [0.0, 0.0, 0.24]).at(0.5, -0.1, 0.0));
    });
    Moves {
        size: 0.8,
        stride: 0.7,
        lean: 2.0,
        stance: astride(0.32, 0.0),
        coiled: Pose::rest()
            .bend("ladle", 38.0)
            .shift("body", -0.25, 0.1)
            .scale("melt", 1.0, 3.4, 1.0),
        struck: Pose::rest()
            .bend("ladle", -58.0)
            .shift("body", 0.25, -0.12)
            .bend("stream", 70.0)
            .scale("stream", 2.6, 2.6, 2.6),
        fidget: |phase| {
            Pose::rest().bend("ladle", wave(phase) * 4.0).scale(
                "melt",
                1.0,
                1.0 + wave(phase * 3.0) * 0.3,
                1.0,
            )
        },
        swing: |phase| {
            Pose::rest().bend("ladle", wave(phase * 2.0) * 5.0).roll("body", wave(phase) * 3.0)
        },
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

//! Cold storage's boss: a tall, hooded figure robed in stacked disks, with tablets in orbit.

use super::hardware::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{SIDES, hubs, thruster};
use crate::modelling::*;

pub fn archivist() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 1.75, 0.0]);
    let chest =
        |shape: Shape| shape.squared(2.6).scaled(0.34, 0.42, 0.42).flared(0.9).at(0.0, 0.3, 0.0);
    model.add(BLACK, chest(ball(1.0, 22)));
    model.add(IVORY, chest(plate(1.08, 60.0, 40.0, 3.0)));
    model.add(GLOW, dome(0.1, 0.07, 12).forward().at(0.36, 0.34, 0.0));
    let pauldron = [[0.3, 0.45, 0.08], [0.15, 0.75, 0.12], [-0.62, 1.0, 0.02], [-0.3, 0.42, 0.1]];
    model.add(RED, slab(&pauldron, 0.24, 0.07).turn_x(14.0).at(0.0, 0.0, 0.33).both_sides());
    let reel = |shape: Shape| shape.outward().at(-0.52, 0.1, 0.2).both_sides();
    model.add(IVORY, reel(drum(0.3, 0.1)));
    model.add(BLACK, spokes(0.24, 0.52).at(-0.52, 0.1, 0.0));
    model.add(
        IVORY,
        slab(&pauldron, 0.3, 0.06)
            .sized(0.72)
            .at(0.0, 0.14, 0.0)
            .turn_x(14.0)
            .at(0.0, 0.0, 0.33)
            .both_sides(),
    );
    robe(&mut model);
    head(&mut model);

    for (side, z) in SIDES {
        model.joint(&format!("hand-{side}"), "body", [0.6, -0.1, 0.62 * z]);
        let cuff = [[0.0, -0.36, 0.0], [0.1, -0.3, 0.06], [0.19, 0.05, 0.03], [0.0, 0.05, 0.0]];
        model.add(BLACK, lathe(&cuff, 16).forward());
        let talon = [
            [0.03, 0.08, 0.0],
            [0.24, 0.13, 0.05],
            [0.48, 0.06, 0.0],
            [0.24, 0.22, 0.08],
            [0.03, 0.16, 0.0],
        ];
        model.add(RED, slab(&talon, 0.06, 0.018).ring(3, Shape::turn_x));
        model.add(IVORY, hoop(0.2, 0.08).forward());
        model.add(GLOW, ball(0.085, 8).at(0.2, 0.0, 0.0));
    }
    model.joint("tablets", "body", [0.0, -0.5, 0.0]);
    let orbit = |shape: Shape| shape.turn_x(12.0).at(0.0, 0.0, 1.0).ring(5, Shape::turn_y);
    model.add(BLACK, orbit(block(0.28, 0.42, 0.06, 0.025)));
    model.add(GLOW, orbit(brick(0.17, 0.035, 0.07).row(3, [0.0, 0.09, 0.0])));
    Moves {
        size: 1.4,
        lean: 6.0,
        coiled: hands(0.0, 0.9, 70.0)
            .shift("hand-near", -1.45, 0.1)
            .bend("hand-near", 50.0)
            .shift("hand-far", 0.2, 0.0)
            .bend("body", 8.0)
            .scale("tablets", 0.75, 1.0, 0.75)
            .shift("tablets", 0.0, 0.5),
        struck: hands(0.45, 0.2, 0.0)
            .bend("body", -12.0)
            .scale("tablets", 1.35, 1.0, 1.35)
            .plus(&sway(-6.0), 1.0),
        fidget: |phase| {
            hands(0.0, wave(phase * 2.0 - 0.2) * 0.06, wave(phase) * 8.0)
                .plus(&sway(wave(phase) * 2.5), 1.0)
        },
        swing: |phase| sway(-4.0 + wave(phase) * 1.5),
        airborne: hands(-0.1, 0.3, 40.0),
        machinery: |phase| Pose::rest().twist("tablets", phase * 72.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

/// Each tier hangs from the one above, so that a sway travels down to the hem.
fn robe(model: &mut Model) {
    let mut parent = "body".to_owned();
    for (tier, paint) in [BLACK, IVORY, BLACK, IVORY].into_iter().enumerate() {
        let name = format!("tier-{tier}");
        let radius = 0.36 + tier as f32 * 0.14;
        model.joint(&name, &parent, [0.0, if tier == 0 { -0.05 } else { -0.36 }, 0.0]);
        let skirt =
            [[0.0, -0.3, 0.0], [radius, -0.3, 0.04], [radius - 0.13, 0.0, 0.04], [0.0, 0.0, 0.0]];
        model.add(paint, lathe(&skirt, 28));
        let slot = brick(0.04, 0.15, 0.06).turn_z(23.0).at(radius - 0.07, -0.15, 0.0);
        model.add(
            if tier % 2 == 0 { GLOW } else { BLACK },
            slot.ring(10 + tier as u32 * 2, Shape::turn_y),
        );
        model.add(RED, wire(radius - 0.01, 0.025, 28).at(0.0, -0.28, 0.0));
        model.add(GLOW, lathe(&[[radius - 0.1, -0.37, 0.0], [radius - 0.1, -0.29, 0.0]], 22));
        parent = name;
    }
    thruster(model, GLOW, |shape| shape.scaled(0.42, 0.14, 0.42).at(0.0, -0.34, 0.0));
}

fn head(model: &mut Model) {
    model.joint("head", "body", [0.08, 0.95, 0.0]);
    let skull = |shape: Shape| shape.scaled(0.3, 0.33, 0.27);
    model.add(BLACK, skull(ball(0.96, 20)));
    model.add(IVORY, skull(plate(1.14, 105.0, 74.0, 3.0).turn_x(90.0).turn_z(140.0)));
    model.add(BRASS, torus(0.46, 0.03, 32).outward().at(-0.14, 0.08, 0.0));
    let ray = |index: i32| cone(0.05, 0.2, 6).at(0.0, 0.46, 0.0).turn_z(index as f32 * 28.0);
    model.add(RED, (-1..4).map(ray).collect::<Shape>().at(-0.14, 0.08, 0.0));
    hubs(model, [-0.05, 0.0, 0.3], 0.1, SOOT, GLOW);
    glare(model, "head", [0.29, -0.02], 0.15, RED);
}

fn hands(x: f32, y: f32, degrees: f32) -> Pose {
    Pose::rest()
        .shift("hand-near", x, y)
        .shift("hand-far", x, y)
        .bend("hand-near", degrees)
        .bend("hand-far", degrees)
}

fn sway(degrees: f32) -> Pose {
    (0..4).fold(Pose::rest(), |pose, tier| pose.bend(&format!("tier-{tier}"), degrees))
}

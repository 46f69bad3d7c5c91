//! The board's boss: a hovering eye with heavy lids, a crown of fins and two floating cannon.

use super::hardware::*;
use super::livery::*;
use super::moves::{Moves, wave};
use super::parts::{SIDES, hubs, thruster};
use crate::modelling::*;

pub fn overseer() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 1.15, 0.0]);
    model.add(BLACK, ball(0.8, 32));
    model.add(IVORY, plate(0.86, 44.0, 38.0, 4.0).turn_y(-100.0).both_sides());
    model.add(BLACK, plate(0.86, 30.0, 44.0, 4.0).turn_y(180.0));
    hubs(&mut model, [-0.14, 0.05, 0.86], 0.26, SOOT, GLOW);
    let flank = |shape: Shape| shape.outward().at(-0.14, 0.05, 0.0).both_sides();
    model.add(RED, flank(torus(0.31, 0.045, 24).at(0.0, 0.83, 0.0)));
    let vent =
        |index: i32| plate(0.875, 2.5, 9.0, 4.0).turn_z(-8.0).turn_y(-132.0 + index as f32 * 7.0);
    model.add(BLACK, (0..2).map(vent).collect::<Shape>().both_sides());
    let cable = |z: f32, drop: f32| {
        tube(&[[-0.3, -0.6, z], [-0.45, -drop, z], [-1.0, -drop + 0.05, z]], 0.035, 0.25, 6)
            .and(drum(0.07, 0.16).forward().at(-1.0, -drop + 0.05, z))
    };
    model.add(BLACK, cable(0.25, 1.0).and(cable(-0.2, 0.88)));
    thruster(&mut model, GLOW, |shape| {
        shape.sized(0.2).turn_z(14.0).at(0.3, -0.76, 0.0).turn_y(60.0).ring(3, Shape::turn_y)
    });
    glare(&mut model, "body", [0.78, 0.0], 0.36, BLACK);

    model.joint("lid-upper", "body", [0.0; 3]);
    model.add(IVORY, plate(0.95, 58.0, 36.0, 4.0).turn_z(62.0));
    let fin = [[0.5, 0.72, 0.0], [0.2, 1.12, 0.15], [-0.62, 1.22, 0.03], [-0.25, 0.8, 0.0]];
    let crown = [-26.0, 0.0, 26.0].map(|degrees| slab(&fin, 0.09, 0.03).turn_x(degrees));
    model.add(RED, crown.into_iter().collect());
    model.joint("lid-lower", "body", [0.0; 3]);
    model.add(IVORY, plate(0.92, 50.0, 20.0, 4.0).turn_z(-52.0));

    model.joint("halo", "body", [-0.7, 0.0, 0.0]);
    model.add(BLACK, torus(0.92, 0.06, 36).forward());
    let vane = [[0.1, 0.8, 0.0], [0.1, 1.06, 0.05], [-0.5, 1.14, 0.03], [-0.2, 0.8, 0.0]];
    model.add(IVORY, slab(&vane, 0.16, 0.035).ring(6, Shape::turn_x));
    model.add(GLOW, brick(0.2, 0.06, 0.17).at(-0.08, 0.96, 0.0).ring(6, Shape::turn_x));

    for (side, z) in SIDES {
        model.joint(&format!("cannon-{side}"), "body", [0.45, -0.68, 0.92 * z]);
        let pod = [[0.0, -0.45, 0.0], [0.25, -0.35, 0.15], [0.25, 0.25, 0.06], [0.14, 0.32, 0.0]];
        model.add(BLACK, lathe(&pod, 22).forward());
        model.add(IVORY, hoop(0.275, 0.16).row(2, [0.0, 0.28, 0.0]).forward());
        model.add(BLACK, rivets(0.275, 0.028, 8).at(0.0, 0.14, 0.0).forward());
        let tail = [[-0.2, 0.2, 0.0], [-0.6, 0.36, 0.02], [-0.42, 0.08, 0.0]];
        model.add(RED, slab(&tail, 0.05, 0.015).ring(3, Shape::turn_x));
        model.add(
            GLOW,
            torus(0.245, 0.025, 16).forward().and(dome(0.1, 0.05, 10).forward().at(0.66, 0.0, 0.0)),
        );
        model.add(IRON, collar(0.1, 0.15, 0.4, 12).forward().at(0.5, 0.0, 0.0));
        model.add(RED, collar(0.12, 0.19, 0.14, 18).forward().at(0.68, 0.0, 0.0));
    }
    Moves {
        size: 1.6,
        lean: 7.0,
        coiled: lids(20.0)
            .plus(&cannon(-0.1, 0.1), 1.0)
            .bend("cannon-near", -18.0)
            .shift("cannon-far", 0.5, 1.3)
            .bend("body", 10.0)
            .scale("halo", 1.0, 1.25, 1.25),
        struck: lids(-7.0).plus(&cannon(0.3, 0.1), 1.0).shift("body", -0.2, 0.0).bend("body", -6.0),
        fidget: |phase| {
            cannon(0.0, wave(phase * 2.0 - 0.2) * 0.06)
                .plus(&lids(wave(phase) * 3.0), 1.0)
                .twist("body", wave(phase) * 7.0)
        },
        airborne: lids(-10.0),
        machinery: |phase| Pose::rest().roll("halo", phase * 60.0),
        ..Moves::default()
    }
    .animate(&mut model);
    model
}

fn lids(opening: f32) -> Pose {
    Pose::rest().bend("lid-upper", opening).bend("lid-lower", -opening)
}

fn cannon(x: f32, y: f32) -> Pose {
    Pose::rest().shift("cannon-near", x, y).shift("cannon-far", x, y)
}

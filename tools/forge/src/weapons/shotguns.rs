//! Three shotguns: a pump gun, a fat bell and a pair of rails.

use super::{Weapon, bore};
use crate::modelling::*;
use crate::palette::*;

pub fn scatter_gun() -> Model {
    let mut gun = Weapon::new(0xffc21a, WHITE, STEEL, 0xffa030);
    gun.pistol_grip();
    gun.frame(block(0.36, 0.12, 0.078, 0.012).at(0.08, 0.115, 0.0));
    gun.shell(slab(
        &[
            [-0.09, 0.075, 0.015],
            [0.2, 0.075, 0.01],
            [0.25, 0.14, 0.0],
            [0.25, 0.215, 0.01],
            [0.0, 0.215, 0.07],
            [-0.09, 0.165, 0.01],
        ],
        0.104,
        0.018,
    ));
    gun.accent(slab(
        &[
            [-0.096, 0.08, 0.0],
            [-0.096, 0.165, 0.0],
            [-0.25, 0.155, 0.01],
            [-0.25, 0.0, 0.01],
            [-0.19, 0.015, 0.02],
            [-0.15, 0.08, 0.03],
        ],
        0.074,
        0.016,
    ));
    gun.rubber(block(0.028, 0.175, 0.08, 0.012).at(-0.26, 0.078, 0.0));
    gun.metal(bore(collar(0.022, 0.031, 0.42, 14).row(2, [0.064, 0.0, 0.0]), 0.43, 0.145));
    gun.shell(slab(
        &[[0.256, 0.165, 0.0], [0.5, 0.165, 0.0], [0.46, 0.215, 0.02], [0.256, 0.215, 0.0]],
        0.086,
        0.014,
    ));
    gun.vents(7, 0.02, [0.36, 0.189, 0.043]);
    gun.frame(pillow(0.19, 0.07, 0.088, 0.025).at(0.38, 0.085, 0.0));
    gun.rubber(block(0.016, 0.08, 0.1, 0.007).row(6, [0.027, 0.0, 0.0]).at(0.38, 0.083, 0.0));
    gun.accent(pillow(0.07, 0.155, 0.09, 0.028).at(0.585, 0.145, 0.0));
    gun.glow(
        bore(dome(0.022, 0.008, 10).row(2, [0.064, 0.0, 0.0]), 0.625, 0.145)
            .and(block(0.025, 0.02, 0.012, 0.004).at(0.585, 0.228, 0.0)),
    );
    // Spare shells ride on the flank.
    let saddle = |shape: Shape| shape.row(4, [0.032, 0.0, 0.0]).at(0.13, 0.145, 0.058).both_sides();
    gun.glow(saddle(cylinder(0.011, 0.07, 0.0, 8)));
    gun.metal(saddle(cylinder(0.014, 0.018, 0.0, 8).row(2, [0.0, 0.07, 0.0])));
    gun.frame(block(0.145, 0.022, 0.146, 0.006).at(0.13, 0.145, 0.0));
    gun.screws(0.052, &[[-0.05, 0.115], [0.01, 0.115], [0.01, 0.175]]);
    gun.finish([0.64, 0.145])
}

pub fn flak_cannon() -> Model {
    let mut gun = Weapon::new(0xe8402a, CREAM, 0x8e98a8, 0xffb428);
    gun.pistol_grip();
    gun.frame(bore(cylinder(0.075, 0.5, 0.02, 16), 0.14, 0.15));
    gun.shell(bore(
        lathe(&[[0.0, -0.2, 0.0], [0.1, -0.19, 0.07], [0.1, 0.05, 0.01], [0.07, 0.05, 0.0]], 20),
        0.02,
        0.15,
    ));
    gun.accent(bore(collar(0.07, 0.104, 0.035, 20), 0.094, 0.15));
    gun.glow(bore(cylinder(0.08, 0.14, 0.0, 16), 0.19, 0.15));
    gun.frame(bore(
        block(0.024, 0.16, 0.034, 0.007).at(0.086, 0.0, 0.0).ring(8, Shape::turn_y),
        0.19,
        0.15,
    ));
    let bell =
        [[0.07, 0.0, 0.0], [0.1, 0.0, 0.012], [0.1, 0.1, 0.04], [0.135, 0.2, 0.0], [0.1, 0.2, 0.0]];
    gun.shell(bore(lathe(&bell, 20), 0.265, 0.15));
    gun.metal(bore(
        lathe(
            &[
                [0.13, 0.0, 0.0],
                [0.145, 0.0, 0.006],
                [0.145, 0.05, 0.015],
                [0.115, 0.05, 0.008],
                [0.085, 0.004, 0.0],
            ],
            20,
        ),
        0.465,
        0.15,
    ));
    gun.rubber(bore(dome(0.1, 0.008, 14), 0.466, 0.15));
    gun.glow(bore(
        dome(0.02, 0.012, 8).at(0.052, 0.0, 0.0).ring(6, Shape::turn_y).and(dome(0.02, 0.016, 8)),
        0.472,
        0.15,
    ));
    gun.accent(cylinder(0.078, 0.12, 0.02, 18).outward().at(0.24, 0.01, 0.0));
    gun.metal(cylinder(0.026, 0.134, 0.006, 10).outward().at(0.24, 0.01, 0.0));
    gun.rubber(
        brick(0.02, 0.012, 0.122).at(0.043, 0.0, 0.0).ring(8, Shape::turn_z).at(0.24, 0.01, 0.0),
    );
    gun.metal(tube(
        &[[-0.07, 0.23, 0.0], [-0.03, 0.305, 0.0], [0.26, 0.305, 0.0], [0.32, 0.23, 0.0]],
        0.012,
        0.035,
        8,
    ));
    gun.rubber(bore(cylinder(0.02, 0.15, 0.006, 10), 0.11, 0.305));
    gun.gauge(4, [-0.02, 0.15, 0.1]);
    gun.screws(0.099, &[[0.3, 0.15]]);
    gun.finish([0.52, 0.15])
}

pub fn coil_shotgun() -> Model {
    let mut gun = Weapon::new(0x7a48e8, WHITE, COPPER, 0x70e8ff);
    gun.pistol_grip();
    gun.frame(block(0.34, 0.125, 0.07, 0.012).at(0.05, 0.12, 0.0));
    gun.shell(slab(
        &[
            [-0.12, 0.08, 0.02],
            [0.14, 0.068, 0.0],
            [0.19, 0.13, 0.01],
            [0.14, 0.205, 0.0],
            [-0.07, 0.205, 0.06],
        ],
        0.1,
        0.018,
    ));
    gun.frame(
        tube(
            &[[-0.09, 0.16, 0.0], [-0.26, 0.16, 0.0], [-0.26, 0.03, 0.0], [-0.09, 0.1, 0.0]],
            0.012,
            0.03,
            8,
        )
        .scaled(1.0, 1.0, 1.6),
    );
    gun.accent(pillow(0.045, 0.17, 0.066, 0.02).at(-0.27, 0.1, 0.0));
    gun.glow(bore(cylinder(0.018, 0.42, 0.008, 10), 0.39, 0.135));
    for x in [0.25, 0.35, 0.45] {
        gun.metal(bore(torus(0.042, 0.009, 12).row(3, [0.0, 0.016, 0.0]), x, 0.135));
        gun.frame(bore(collar(0.018, 0.056, 0.01, 12), x - 0.03, 0.135));
    }
    let rail = [
        [0.15, 0.07, 0.0],
        [0.185, 0.05, 0.0],
        [0.5, 0.05, 0.01],
        [0.54, 0.026, 0.01],
        [0.7, 0.026, 0.0],
        [0.56, 0.088, 0.04],
        [0.2, 0.092, 0.02],
    ];
    let rails = |shape: Shape| shape.clone().and(shape.scaled(1.0, -1.0, 1.0)).at(0.0, 0.135, 0.0);
    gun.accent(rails(slab(&rail, 0.066, 0.01)));
    gun.shell(rails(block(0.16, 0.03, 0.074, 0.009).at(0.3, 0.082, 0.0)));
    gun.glow(rails(brick(0.09, 0.007, 0.068).at(0.575, 0.044, 0.0)));
    gun.metal(cylinder(0.016, 0.05, 0.005, 10).row(3, [0.04, 0.0, 0.0]).at(0.03, 0.215, 0.0));
    gun.gauge(6, [0.04, 0.158, 0.05]);
    gun.vents(4, 0.026, [0.07, 0.11, 0.05]);
    gun.screws(0.05, &[[-0.07, 0.118], [-0.02, 0.11]]);
    gun.finish([0.68, 0.135])
}

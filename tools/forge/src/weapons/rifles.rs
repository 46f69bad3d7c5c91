//! Two guns that fire a straight line: one long and thin, one all lens and fins.

use super::{Weapon, bore};
use crate::modelling::*;
use crate::palette::*;

pub fn rail_driver() -> Model {
    let mut gun = Weapon::new(0x0fa89a, WHITE, STEEL, 0x80fff0);
    gun.pistol_grip();
    gun.frame(block(0.46, 0.11, 0.066, 0.012).at(0.11, 0.115, 0.0));
    let receiver = [
        [-0.12, 0.075, 0.015],
        [0.16, 0.07, 0.0],
        [0.2, 0.065, 0.01],
        [0.36, 0.065, 0.015],
        [0.32, 0.135, 0.0],
        [0.37, 0.225, 0.01],
        [0.16, 0.225, 0.01],
        [0.12, 0.195, 0.01],
        [-0.1, 0.195, 0.04],
    ];
    gun.shell(slab(&receiver, 0.1, 0.016));
    let stock = [
        [-0.11, 0.1, 0.0],
        [-0.11, 0.175, 0.0],
        [-0.33, 0.19, 0.015],
        [-0.31, 0.04, 0.015],
        [-0.26, 0.05, 0.01],
        [-0.24, 0.11, 0.04],
    ];
    gun.accent(slab(&stock, 0.062, 0.014));
    gun.rubber(block(0.026, 0.165, 0.07, 0.011).turn_z(7.0).at(-0.328, 0.115, 0.0));

    let rails = |shape: Shape| shape.clone().and(shape.scaled(1.0, -1.0, 1.0)).at(0.0, 0.132, 0.0);
    let rail = [[0.3, 0.03, 0.0], [1.1, 0.03, 0.0], [1.02, 0.066, 0.02], [0.3, 0.078, 0.0]];
    gun.metal(rails(slab(&rail, 0.046, 0.008)));
    let sheath = [[0.34, 0.046, 0.0], [0.8, 0.046, 0.0], [0.74, 0.088, 0.015], [0.37, 0.094, 0.0]];
    gun.accent(rails(slab(&sheath, 0.07, 0.011)));
    gun.glow(rails(brick(0.72, 0.012, 0.034).at(0.7, 0.026, 0.0)));
    gun.shell(rails(block(0.05, 0.05, 0.08, 0.01).row(2, [0.13, 0.0, 0.0]).at(0.55, 0.076, 0.0)));
    gun.frame(block(0.03, 0.15, 0.03, 0.008).at(0.87, 0.132, 0.0));
    gun.glow(bore(cone(0.022, 0.12, 8), 0.32, 0.132));

    let scope = [[0.0, 0.0, 0.0], [0.026, 0.0, 0.006], [0.024, 0.14, 0.0], [0.04, 0.22, 0.0]];
    gun.frame(bore(lathe(&scope, 14), 0.09, 0.268));
    gun.frame(block(0.07, 0.06, 0.026, 0.006).at(0.2, 0.23, 0.0));
    gun.accent(bore(collar(0.03, 0.045, 0.03, 14), 0.315, 0.268));
    gun.glow(bore(dome(0.032, 0.016, 12), 0.322, 0.268));
    let cells = |shape: Shape| shape.row(3, [0.048, 0.0, 0.0]).at(0.27, 0.045, 0.0);
    gun.glow(cells(cylinder(0.016, 0.07, 0.0, 8)));
    gun.metal(cells(cylinder(0.021, 0.02, 0.005, 10).at(0.0, -0.04, 0.0)));
    gun.gauge(7, [0.03, 0.152, 0.05]);
    gun.vents(4, 0.024, [0.06, 0.108, 0.05]);
    gun.screws(0.05, &[[-0.075, 0.11], [0.2, 0.095]]);
    gun.finish([1.08, 0.132])
}

pub fn prism_beam() -> Model {
    const BORE: f32 = 0.16;
    let mut gun = Weapon::new(0xf0489c, WHITE, STEEL, 0xffb8f0);
    gun.pistol_grip();
    gun.frame(block(0.2, 0.06, 0.06, 0.012).at(0.04, 0.075, 0.0));
    let body = [[-0.17, 0.15, 0.04], [-0.07, 0.075, 0.04], [0.1, 0.075, 0.01], [0.1, 0.245, 0.01]];
    gun.shell(slab(&[&body[..], &[[-0.09, 0.245, 0.07]]].concat(), 0.116, 0.026));
    gun.glow(bore(cylinder(0.045, 0.24, 0.0, 12), 0.21, BORE));
    for (index, height) in [0.36, 0.31, 0.26, 0.21].into_iter().enumerate() {
        let x = 0.125 + 0.045 * index as f32;
        let half = height / 2.0;
        let fin = [
            [-0.05, half, 0.006],
            [0.014, 0.05, 0.0],
            [0.014, -0.05, 0.0],
            [-0.02, -half * 0.7, 0.006],
            [-0.036, -half * 0.66, 0.004],
            [-0.012, -0.05, 0.0],
            [-0.012, 0.05, 0.0],
            [-0.068, half - 0.012, 0.004],
        ];
        gun.metal(slab(&fin, 0.12, 0.004).at(x, BORE, 0.0));
    }
    let hood = [[0.0, 0.0, 0.0], [0.055, 0.0, 0.01], [0.12, 0.085, 0.0], [0.0, 0.085, 0.0]];
    gun.shell(bore(lathe(&hood, 22), 0.29, BORE));
    gun.accent(bore(collar(0.1, 0.134, 0.04, 22), 0.39, BORE));
    gun.glow(bore(dome(0.102, 0.06, 20), 0.4, BORE));

    // Two claws hold the prism out in front of the lens.
    let claw = [
        [0.37, 0.122, 0.0],
        [0.5, 0.11, 0.04],
        [0.57, 0.04, 0.0],
        [0.53, 0.14, 0.05],
        [0.38, 0.156, 0.01],
    ];
    let claw = slab(&claw, 0.04, 0.008);
    gun.accent(claw.clone().and(claw.scaled(1.0, -1.0, 1.0)).at(0.0, BORE, 0.0));
    gun.glow(slab(&polygon(3, 0.075, 0.0), 0.06, 0.006).at(0.565, BORE, 0.0));
    gun.accent(bore(cylinder(0.04, 0.05, 0.014, 14), -0.16, BORE - 0.005));
    gun.gauge(5, [-0.01, 0.105, 0.056]);
    gun.screws(0.058, &[[-0.1, 0.16], [0.06, 0.205]]);
    gun.finish([0.64, BORE])
}

//! Two guns that throw something large, and show it: a saw and a tank of oil.

use super::{Weapon, bore};
use crate::modelling::*;
use crate::palette::*;

const SAW_LIGHT: u32 = 0x40e0ff;

impl Weapon {
    /// A circular saw in the XY plane, whose teeth cut as it turns clockwise.
    fn saw(&mut self, radius: f32, [x, y]: [f32; 2]) {
        const TEETH: u32 = 12;
        let place = |shape: Shape| shape.sized(radius).at(x, y, 0.0);
        let corner = |tooth: u32, (lag, reach): (f32, f32)| {
            let angle = std::f32::consts::TAU * (tooth as f32 + lag) / TEETH as f32;
            [angle.cos() * reach, angle.sin() * reach, 0.0]
        };
        let teeth = (0..TEETH)
            .flat_map(|tooth| [(0.0, 1.0), (0.6, 0.92), (1.14, 0.76)].map(|at| corner(tooth, at)));
        self.metal(place(slab(&teeth.collect::<Vec<_>>(), 0.06, 0.015)));
        self.glow(place(cylinder(0.66, 0.075, 0.0, 24).outward()));
        self.frame(place(cylinder(0.57, 0.1, 0.015, 24).outward()));
        let spoke = brick(0.26, 0.11, 0.12).turn_z(25.0).at(0.38, 0.0, 0.0);
        self.accent(place(spoke.ring(3, Shape::turn_z)));
    }
}

/// The saw in flight.
pub fn saw() -> Model {
    let mut saw = Weapon::new(0xff8a1c, WHITE, 0xdce4f0, SAW_LIGHT);
    saw.saw(0.45, [0.0, 0.0]);
    saw.shell(collar(0.04, 0.1, 0.08, 16).outward());
    saw.model
}

pub fn saw_disc() -> Model {
    const AXLE: [f32; 2] = [0.43, 0.24];
    let mut gun = Weapon::new(0xff8a1c, WHITE, 0xdce4f0, SAW_LIGHT);
    gun.pistol_grip();
    gun.saw(0.22, AXLE);
    gun.frame(block(0.3, 0.11, 0.07, 0.012).at(0.05, 0.11, 0.0));
    let motor = [[-0.15, 0.07, 0.03], [0.19, 0.07, 0.02], [0.19, 0.29, 0.0], [-0.15, 0.29, 0.07]];
    gun.shell(slab(&motor, 0.12, 0.02));
    let guard = [
        [0.15, 0.2, 0.0],
        [0.24, 0.2, 0.0],
        [0.27, 0.39, 0.09],
        [0.47, 0.435, 0.0],
        [0.42, 0.49, 0.02],
        [0.18, 0.46, 0.14],
    ];
    gun.shell(slab(&guard, 0.08, 0.016));
    let fork = [[0.1, 0.2, 0.02], [0.46, 0.2, 0.03], [0.46, 0.275, 0.03], [0.13, 0.275, 0.02]];
    gun.accent(slab(&fork, 0.026, 0.008).at(0.0, 0.0, 0.055).both_sides());
    gun.shell(cylinder(0.052, 0.14, 0.012, 16).outward().at(AXLE[0], AXLE[1], 0.0));
    gun.glow(cylinder(0.024, 0.148, 0.004, 10).outward().at(AXLE[0], AXLE[1], 0.0));
    let handle = [[-0.1, 0.27, 0.0], [-0.1, 0.38, 0.0], [0.2, 0.38, 0.0]];
    gun.rubber(tube(&handle, 0.016, 0.06, 8));
    gun.frame(bore(cylinder(0.045, 0.06, 0.012, 12), -0.165, 0.17));
    gun.vents(4, 0.09, [-0.07, 0.17, 0.06]);
    gun.screws(0.068, &[[0.17, 0.238], [0.3, 0.238]]);
    gun.finish([0.65, AXLE[1]])
}

pub fn glob_launcher() -> Model {
    let mut gun = Weapon::new(0x38a848, 0xffd23c, COPPER, 0xc070ff);
    gun.pistol_grip();
    gun.frame(block(0.24, 0.06, 0.07, 0.012).at(0.05, 0.07, 0.0));
    gun.shell(ball(1.0, 20).squared(2.4).scaled(0.19, 0.125, 0.12).at(0.08, 0.18, 0.0));

    // The barrel tips up, as a mortar's does.
    let tipped = |shape: Shape| shape.forward().turn_z(18.0).at(0.2, 0.17, 0.0);
    let barrel = [[0.1, 0.0, 0.0], [0.082, 0.1, 0.05], [0.11, 0.24, 0.0]];
    gun.shell(tipped(lathe(&barrel, 20)));
    gun.metal(tipped(collar(0.08, 0.104, 0.028, 20).at(0.0, 0.075, 0.0)));
    let lip = [[0.09, 0.2, 0.0], [0.145, 0.21, 0.03], [0.145, 0.3, 0.04], [0.09, 0.29, 0.0]];
    gun.accent(tipped(lathe(&lip, 20)));
    gun.rubber(tipped(dome(0.095, 0.1, 14).at(0.0, 0.28, 0.0)));
    let drip = [[0.0, -0.1, 0.0], [0.034, -0.085, 0.03], [0.01, -0.02, 0.02], [0.03, 0.04, 0.0]];
    gun.rubber(lathe(&drip, 10).at(0.5, 0.155, 0.0));

    let canister = |shape: Shape| shape.at(0.0, 0.37, 0.0);
    gun.rubber(canister(cylinder(0.074, 0.17, 0.0, 16)));
    gun.glow(canister(cylinder(0.077, 0.045, 0.0, 16).at(0.0, 0.02, 0.0)));
    gun.accent(canister(cylinder(0.088, 0.045, 0.014, 16).row(2, [0.0, 0.17, 0.0])));
    gun.metal(canister(cylinder(0.03, 0.3, 0.008, 10).at(0.0, -0.01, 0.0)));
    let hose = [[0.0, 0.5, 0.0], [-0.19, 0.5, 0.0], [-0.19, 0.17, 0.0], [-0.09, 0.17, 0.0]];
    gun.frame(tube(&hose, 0.017, 0.08, 8));
    gun.frame(pillow(0.07, 0.13, 0.06, 0.024).turn_z(14.0).at(0.3, 0.07, 0.0));
    gun.gauge(3, [0.02, 0.18, 0.118]);
    gun.finish([0.56, 0.27])
}

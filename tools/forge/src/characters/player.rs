//! The player: a big white head on a small body, so that the face reads at an eighth of the screen.

use super::parts::{Legs, SIDES, hubs, thruster};
use crate::modelling::*;
use crate::palette::*;

pub fn player() -> Model {
    let mut model = Model::default();
    model.joint("body", "root", [0.0, 0.56, 0.0]);
    model.add(FRAME.tint(GRAPHITE), ball(0.13, 12).scaled(1.0, 0.8, 1.2));
    torso(&mut model);
    head(&mut model);
    arms(&mut model);
    let hip = [0.0, -0.03, 0.115];
    Legs { hip, girth: 0.1, knee: Knee::Forward, color: WHITE, trim: CYAN }.attach(&mut model);
    super::player_clips::animate(&mut model);
    model
}

fn torso(model: &mut Model) {
    model.joint("torso", "body", [0.0, 0.05, 0.0]);
    let chest =
        |shape: Shape| shape.squared(2.7).scaled(0.18, 0.17, 0.2).flared(1.1).at(0.0, 0.16, 0.0);
    model.add(SHELL.tint(WHITE), chest(ball(1.0, 16)));
    model.add(SHELL.tint(CYAN), chest(plate(1.07, 30.0, 28.0, 3.0)));
    model.add(FRIENDLY_GLOW, dome(0.048, 0.03, 10).forward().at(0.188, 0.17, 0.0));
    model.add(SHELL.tint(CYAN), block(0.17, 0.25, 0.28, 0.05).turn_z(-8.0).at(-0.22, 0.18, 0.0));
    model.add(
        FRIENDLY_GLOW,
        brick(0.07, 0.022, 0.29).row(3, [0.0, 0.045, 0.0]).turn_z(-8.0).at(-0.23, 0.19, 0.0),
    );
    thruster(model, FRIENDLY_GLOW, |shape| {
        shape.sized(0.065).turn_z(-35.0).at(-0.27, 0.05, 0.075).both_sides()
    });
}

fn head(model: &mut Model) {
    model.joint("head", "torso", [0.0, 0.32, 0.0]);
    let skull = |shape: Shape| shape.squared(2.45).scaled(0.315, 0.265, 0.3);
    let centred = |shape: Shape| skull(shape).at(0.02, 0.255, 0.0);
    model.add(SHELL.tint(WHITE), centred(ball(1.0, 26)));
    model.add(SHELL.tint(INK), centred(plate(1.035, 78.0, 33.0, 3.6).turn_z(-5.0)));
    model.add(SHELL.tint(CYAN), centred(plate(1.045, 62.0, 13.0, 5.0).turn_x(90.0).turn_z(100.0)));
    hubs(model, [-0.11, 0.25, 0.285], 0.095, CYAN, FRIENDLY_GLOW);

    model.joint("eye", "head", [0.02, 0.24, 0.0]);
    model.add(FRIENDLY_EYE, skull(plate(1.08, 14.0, 21.0, 2.8).turn_y(-34.0)).both_sides());

    model.joint("fins", "head", [-0.09, 0.3, 0.0]);
    let fin = [[0.05, 0.0, 0.02], [-0.06, -0.04, 0.02], [-0.33, 0.25, 0.03], [-0.07, 0.16, 0.06]];
    model.add(
        SHELL.tint(WHITE),
        slab(&fin, 0.04, 0.014).turn_x(8.0).at(0.0, 0.0, 0.285).both_sides(),
    );
    let tip = [[-0.2, 0.135, 0.0], [-0.345, 0.268, 0.02], [-0.17, 0.205, 0.0]];
    model.add(FRIENDLY_GLOW, slab(&tip, 0.048, 0.008).turn_x(8.0).at(0.0, 0.0, 0.285).both_sides());
}

/// At rest the forearms point forward, as the weapons do.
/// The gun is in the far hand, where the body does not hide it.
fn arms(model: &mut Model) {
    for ((side, z), hand) in SIDES.into_iter().zip(["blade-hand", "gun-hand"]) {
        let arm = format!("arm-{side}");
        let forearm = format!("forearm-{side}");
        model.joint(&arm, "torso", [0.0, 0.24, 0.25 * z]);
        model.add(SHELL.tint(CYAN), ball(0.088, 12));
        model.add(FRAME.tint(GRAPHITE), rod([0.0; 3], [0.0, -0.18, 0.0], 0.036));
        model.joint(&forearm, &arm, [0.0, -0.18, 0.0]);
        let gauntlet =
            [[0.0, -0.03, 0.0], [0.05, -0.03, 0.03], [0.078, 0.15, 0.02], [0.0, 0.15, 0.0]];
        model.add(SHELL.tint(WHITE), lathe(&gauntlet, 12).forward());
        model.joint(hand, &forearm, [0.2, 0.0, 0.0]);
        model.add(FRAME.tint(GRAPHITE), block(0.11, 0.1, 0.1, 0.035));
    }
}

//! How the player moves. The near arm holds the blade and the far arm the gun.

use super::moves::{Moves, eye, wave};
use crate::modelling::Ease::{In, Out, Smooth, Spring};
use crate::modelling::{Clip, Model, Pose};

/// Bends the shoulder, elbow and wrist of the blade arm.
fn blade_arm(shoulder: f32, elbow: f32, wrist: f32) -> Pose {
    // A raised arm swings out to clear the head, and the wrist swings back so that the blade stays
    // in view.
    let clearance = ((shoulder - 80.0) * 0.7).clamp(0.0, 50.0);
    let arm = Pose::rest()
        .bend("arm-near", shoulder)
        .roll("arm-near", -clearance)
        .bend("forearm-near", elbow);
    arm.roll("forearm-near", clearance).bend("blade-hand", wrist)
}

fn gun_arm(shoulder: f32, elbow: f32, wrist: f32) -> Pose {
    Pose::rest().bend("arm-far", shoulder).bend("forearm-far", elbow).bend("gun-hand", wrist)
}

/// Leans and turns the chest, while the head keeps looking ahead and its fins trail.
fn chest(lean: f32, twist: f32) -> Pose {
    let pose = Pose::rest().bend("torso", -lean).twist("torso", twist);
    pose.bend("head", lean * 0.55).twist("head", -twist * 0.85).bend("fins", lean * 0.6)
}

fn stance() -> Pose {
    let feet = Pose::rest()
        .shift("foot-near", -0.11, 0.0)
        .shift("foot-far", 0.12, 0.0)
        .shift("body", 0.0, -0.035);
    feet.plus(&chest(3.0, 0.0), 1.0)
        .plus(&blade_arm(-28.0, -38.0, -108.0), 1.0)
        .plus(&gun_arm(35.0, -38.0, -6.0), 1.0)
}

/// A pose of the combo: the blade arm replaces the stance's, the rest adds to it.
fn swordplay(arm: Pose, lean: f32, twist: f32, [forward, up]: [f32; 2]) -> Pose {
    let body = stance().without("arm-near").without("forearm-near").without("blade-hand");
    let body = body
        .plus(&chest(lean, twist), 1.0)
        // The wrist keeps a long gun out of the floor.
        .plus(&gun_arm(-twist * 1.4, twist.max(0.0), lean.max(0.0)), 1.0)
        .plus(&eye(0.6), 1.0);
    let stepping = body.shift("body", forward, up).shift(
        "foot-far",
        forward.max(0.0) * 1.3,
        up.max(0.0) * 1.4,
    );
    // Unwinding the shoulder keeps the blade in the plane of play, where its whole length shows.
    stepping
        .shift("foot-near", 0.0, up.max(0.0) * 1.2)
        .plus(&arm, 1.0)
        .twist("arm-near", -twist * 0.3)
}

pub fn animate(model: &mut Model) {
    let raised = swordplay(blade_arm(150.0, -25.0, 25.0), -12.0, -22.0, [-0.04, -0.02]);
    let cut = swordplay(blade_arm(78.0, -78.0, 0.0), 18.0, 26.0, [0.12, -0.08]);
    let moves = Moves {
        size: 0.56,
        stride: 0.5,
        lean: 14.0,
        stance: stance(),
        coiled: raised.clone().plus(&stance(), -1.0).plus(&eye(0.6), -1.0),
        struck: cut.clone().plus(&stance(), -1.0),
        fidget: |phase| {
            let breath = wave(phase * 2.0 - 0.12);
            let pose = chest(breath * 1.8, 0.0)
                .bend("head", wave(phase) * 3.0)
                .bend("arm-near", breath * 3.0);
            pose.bend("fins", wave(phase * 2.0 - 0.3) * 5.0).bend("forearm-far", breath * 2.5)
        },
        swing: |phase| {
            let pump = wave(phase + 0.25);
            let pose = chest(0.0, -pump * 12.0).bend("head", 9.0 + wave(phase * 2.0 - 0.2) * 3.0);
            let pose = pose.plus(&blade_arm(-12.0 - pump * 22.0, 0.0, 22.0 + pump * 14.0), 1.0);
            pose.plus(&gun_arm(12.0 + pump * 16.0, 4.0 - pump * 10.0, 0.0), 1.0)
                .bend("fins", 14.0 + wave(phase * 2.0 - 0.35) * 10.0)
        },
        airborne: blade_arm(-45.0, 10.0, 15.0)
            .plus(&gun_arm(40.0, -25.0, 0.0), 1.0)
            .bend("fins", -24.0)
            .bend("head", -7.0),
        ..Moves::default()
    };
    moves.animate(model);
    combo(model, &raised, &cut);
    hammer_blows(model);
    plunge(model);
    parry(model);

    let level = gun_arm(88.0, -84.0, 0.0);
    let kicked = gun_arm(62.0, -36.0, 8.0).shift("arm-far", -0.04, 0.0);
    model.clip(Clip::keyed(
        "shoot",
        &level,
        &[(0.04, Out, &kicked), (0.2, Spring, &level), (0.3, Smooth, &level)],
    ));

    model.clip(Clip::from_fn("charge", 0.4, |phase| {
        let [shake, shiver] = [wave(phase * 4.0), wave(phase * 3.0 + 0.2)];
        gun_arm(66.0 + shake * 2.0, -62.0 - shake * 2.0, shiver * 1.6).shift(
            "arm-far",
            shiver * 0.006 - 0.03,
            0.0,
        )
    }));

    let crouch = stance()
        .shift("body", 0.0, -0.13)
        .squash("root", 0.88)
        .plus(&chest(14.0, 0.0), 1.0)
        .plus(&eye(0.5), 1.0);
    model.clip(Clip::keyed("land", &stance(), &[(0.04, Out, &crouch), (0.2, Spring, &stance())]));
}

/// Each cut draws back, lands, carries on past its mark and only then recovers.
fn combo(model: &mut Model, raised: &Pose, cut: &Pose) {
    let low = swordplay(blade_arm(22.0, -66.0, -22.0), 26.0, 34.0, [0.14, -0.11]);
    let keys = [(0.05, Out, raised), (0.1, In, cut), (0.2, Out, &low), (0.36, Smooth, &stance())];
    model.clip(Clip::keyed("attack-1", &stance().plus(raised, 0.7).plus(&stance(), -0.7), &keys));

    let drawn = swordplay(blade_arm(-35.0, -55.0, -45.0), 22.0, -20.0, [0.0, -0.13]);
    let rising = swordplay(blade_arm(88.0, -72.0, 0.0), 4.0, 24.0, [0.12, -0.03]);
    let high = swordplay(blade_arm(150.0, -62.0, 18.0), -16.0, 30.0, [0.1, 0.03]);
    let keys =
        [(0.05, Out, &drawn), (0.1, In, &rising), (0.21, Out, &high), (0.36, Smooth, &stance())];
    model.clip(Clip::keyed("attack-2", &low, &keys));

    let leap =
        swordplay(blade_arm(185.0, -30.0, 35.0), -24.0, -26.0, [-0.03, 0.2]).squash("root", 1.08);
    let slam =
        swordplay(blade_arm(92.0, -76.0, 4.0), 34.0, 28.0, [0.18, -0.17]).squash("root", 0.92);
    let buried = swordplay(blade_arm(76.0, -72.0, 6.0), 40.0, 32.0, [0.2, -0.2]);
    let keys =
        [(0.11, Out, &leap), (0.18, In, &slam), (0.36, Out, &buried), (0.55, Smooth, &stance())];
    model.clip(Clip::keyed("attack-3", &high, &keys));
}

/// The weight leads: the body leans against it first, and is dragged after it.
fn hammer_blows(model: &mut Model) {
    let dragged = swordplay(blade_arm(-55.0, -60.0, -50.0), 20.0, -34.0, [-0.08, -0.14]);
    let swung = swordplay(blade_arm(84.0, -78.0, 0.0), 2.0, 30.0, [0.16, -0.07]);
    let flung = swordplay(blade_arm(150.0, -68.0, 8.0), -24.0, 40.0, [0.14, 0.06]);
    let keys =
        [(0.11, Out, &dragged), (0.2, In, &swung), (0.38, Out, &flung), (0.6, Smooth, &stance())];
    model.clip(Clip::keyed("hammer-1", &stance(), &keys));

    let hoisted =
        swordplay(blade_arm(180.0, -40.0, 5.0), -26.0, -24.0, [-0.05, 0.24]).squash("root", 1.1);
    let slam =
        swordplay(blade_arm(100.0, -78.0, 17.0), 36.0, 26.0, [0.18, -0.18]).squash("root", 0.88);
    let rebound = swordplay(blade_arm(104.0, -76.0, 14.0), 30.0, 26.0, [0.18, -0.1]);
    let spent = swordplay(blade_arm(98.0, -76.0, 19.0), 38.0, 28.0, [0.18, -0.17]);
    let keys = [
        (0.13, Out, &hoisted),
        (0.2, In, &slam),
        (0.28, Out, &rebound),
        (0.4, Smooth, &spent),
        (0.6, Smooth, &stance()),
    ];
    model.clip(Clip::keyed("hammer-2", &stance(), &keys));
}

fn plunge(model: &mut Model) {
    let tucked = |pose: Pose| pose.shift("foot-near", -0.1, 0.24).shift("foot-far", -0.1, 0.16);
    let lifted = tucked(swordplay(blade_arm(160.0, -50.0, 0.0), -14.0, -10.0, [0.0, 0.0]));
    let falling = tucked(swordplay(blade_arm(96.0, -84.0, -72.0), 28.0, 20.0, [0.0, 0.06]))
        .bend("head", -22.0)
        .bend("fins", -50.0)
        .squash("root", 1.08);
    model.clip(Clip::keyed("plunge", &lifted, &[(0.1, In, &falling), (0.2, Out, &falling)]));
}

fn parry(model: &mut Model) {
    let guard = swordplay(blade_arm(80.0, -84.0, 66.0), -8.0, 22.0, [-0.06, -0.1]);
    let thrust = swordplay(blade_arm(104.0, -86.0, 4.0), 22.0, 40.0, [0.24, -0.13]);
    let keys = [
        (0.135, Out, &guard.clone().shift("body", -0.02, -0.02)),
        (0.2, Out, &thrust),
        (0.3, Smooth, &thrust),
        (0.45, Smooth, &stance()),
    ];
    model.clip(Clip::keyed("parry", &guard, &keys));
}

//! Parts that several characters share.

use crate::modelling::*;
use crate::palette::*;

/// A name for joints, and the sign of z.
pub const SIDES: [(&str, f32); 2] = [("near", 1.0), ("far", -1.0)];

/// A lens in a dark socket that looks along +X, on a joint named `eye`.
pub fn lens(model: &mut Model, parent: &str, [x, y]: [f32; 2], radius: f32, light: Material) {
    let sides = if radius < 0.08 { 10 } else { 20 };
    let socket = [
        [1.42, -0.7, 0.0],
        [1.42, 0.22, 0.12],
        [1.16, 0.22, 0.0],
        [1.1, 0.0, 0.0],
        [0.0, 0.0, 0.0],
    ];
    model.add(SHELL.tint(INK), lathe(&socket, sides).sized(radius).forward().at(x, y, 0.0));
    model.joint("eye", parent, [x, y, 0.0]);
    // It bulges well out of its socket, so that it shows from the side.
    model.add(light, dome(radius, radius * 0.8, sides).forward());
    model.add(
        SHELL.tint(INK),
        dome(radius * 0.36, radius * 0.16, sides / 2).forward().at(radius * 0.72, 0.0, 0.0),
    );
}

/// A hub seen from the side: a disc with a lit centre, on both flanks.
pub fn hubs(model: &mut Model, [x, y, z]: [f32; 3], radius: f32, color: u32, light: Material) {
    let place = |shape: Shape| shape.sized(radius).outward().at(x, y, z).both_sides();
    let disc = [[1.0, -0.6, 0.0], [1.0, 0.3, 0.14], [0.6, 0.3, 0.0], [0.52, 0.12, 0.0]];
    model.add(SHELL.tint(color), place(lathe(&disc, 16)));
    model.add(light, place(dome(0.54, 0.16, 12).at(0.0, 0.1, 0.0)));
}

/// A flared nozzle that points down, with fire in its throat.
pub fn thruster(model: &mut Model, light: Material, place: impl Fn(Shape) -> Shape) {
    let bell = [[0.7, -0.8, 0.0], [0.8, -1.0, 0.0], [1.0, -1.0, 0.0], [0.6, 0.3, 0.0]];
    model.add(FRAME.tint(GRAPHITE), place(lathe(&bell, 12)));
    model.add(light, place(cone(0.72, 1.0, 10).turn_x(180.0).at(0.0, -0.75, 0.0)));
}

/// A thin jointed leg with a pointed, coloured shin, hung from `body`.
/// `knee` and `foot` are offsets from above.
pub fn insect_leg(
    model: &mut Model,
    name: &str,
    [hip, knee, foot]: [[f32; 3]; 3],
    radius: f32,
    color: u32,
    beat: f32,
) {
    let [thigh_joint, shin_joint, foot_joint] =
        ["thigh", "shin", "foot"].map(|part| format!("{part}-{name}"));
    model.joint(&thigh_joint, "body", hip);
    model.add(FRAME.tint(GRAPHITE), tube(&[[0.0; 3], knee], radius * 0.6, 0.0, 5));
    model.joint(&shin_joint, &thigh_joint, knee);
    let length = glam::Vec3::from(foot).length();
    let claw = [[0.0, -length, 0.0], [radius * 1.5, 0.0, radius], [0.0, radius * 1.6, 0.0]];
    let slant = foot[0].atan2(-foot[1]).to_degrees();
    model.add(
        SHELL.tint(color),
        lathe(&claw, 6).turn_x(-(foot[2] / length).asin().to_degrees()).turn_z(slant),
    );
    model.joint(&foot_joint, &shin_joint, foot);
    model.leg(
        &foot_joint,
        Leg { knee: if knee[0] > 0.0 { Knee::Forward } else { Knee::Backward }, beat },
    );
}

/// Four insect legs that trot, for a body `height` above the floor.
pub fn four_legs(model: &mut Model, height: f32, spread: f32, color: u32) {
    for (side, z) in SIDES {
        for (end, x) in [("front", 1.0), ("back", -1.0)] {
            let hip = [x * spread * 0.35, -height * 0.15, z * spread * 0.45];
            let knee = [x * spread * 0.5, height * 0.05, z * spread * 0.35];
            let foot = [x * spread * 0.1, -height * 0.9, z * spread * 0.15];
            let beat = if x * z > 0.0 { 0.0 } else { 0.5 };
            insect_leg(
                model,
                &format!("{end}-{side}"),
                [hip, knee, foot],
                spread * 0.11,
                color,
                beat,
            );
        }
    }
}

/// The measurements of a pair of armoured legs.
pub struct Legs {
    /// From `body` to the near hip.
    pub hip: [f32; 3],

    /// The thickness of the shin, which is also the height of the ankle.
    pub girth: f32,
    pub knee: Knee,
    pub color: u32,
    pub trim: u32,
}

impl Legs {
    pub fn attach(&self, model: &mut Model) {
        let &Self { hip: [x, y, z], girth, knee, color, trim } = self;
        let bone = (model.height_of("body") + y - girth) / 2.0;
        let greave = [
            [0.0, -bone, 0.0],
            [girth * 0.98, -bone, girth * 0.3],
            [girth * 0.7, -0.12 * bone, girth * 0.4],
            [0.0, -0.12 * bone, 0.0],
        ];
        let boot = [
            [-1.0, -0.8, 0.2],
            [1.9, -0.8, 0.2],
            [1.7, 0.1, 0.7],
            [0.3, 0.45, 0.3],
            [-0.9, 0.35, 0.4],
        ];
        for (side, sign) in SIDES {
            let [thigh, shin, foot] =
                ["thigh", "shin", "foot"].map(|part| format!("{part}-{side}"));
            model.joint(&thigh, "body", [x, y, z * sign]);
            model.add(FRAME.tint(GRAPHITE), rod([0.0; 3], [0.0, -bone, 0.0], girth * 0.42));
            model.add(
                SHELL.tint(color),
                ball(girth * 0.72, 10).scaled(1.0, bone * 0.6 / girth, 1.0).at(
                    0.0,
                    -bone * 0.3,
                    0.0,
                ),
            );
            model.joint(&shin, &thigh, [0.0, -bone, 0.0]);
            model.add(
                FRAME.tint(GRAPHITE),
                cylinder(girth * 0.55, girth * 1.3, girth * 0.1, 10).outward(),
            );
            model.add(SHELL.tint(color), lathe(&greave, 12));
            model.joint(&foot, &shin, [0.0, -bone, 0.0]);
            model.add(SHELL.tint(trim), slab(&boot, 1.8, 0.3).sized(girth));
            model
                .add(SHELL.tint(INK), block(3.0, 0.3, 1.86, 0.1).at(0.45, -0.85, 0.0).sized(girth));
            model.leg(&foot, Leg { knee, beat: if sign > 0.0 { 0.0 } else { 0.5 } });
        }
    }
}

//! Arms and legs whose hands and feet are left to the character.

use super::hardware::{casing, drum, orb};
use super::livery::*;
use super::moves::wave;
use crate::modelling::*;

/// An arm that hangs to its elbow and then points forward.
pub struct Arm {
    pub parent: &'static str,
    /// From the parent to the near shoulder.
    pub shoulder: [f32; 3],
    /// The length of each half.
    pub bone: f32,
    pub girth: f32,
    pub pauldron: Material,
    pub cuff: Material,
}

impl Arm {
    /// Leaves the model at the joint `hand-SIDE`, ready for what it holds.
    pub fn attach(&self, model: &mut Model, (side, sign): (&str, f32)) {
        let &Self { parent, shoulder: [x, y, z], bone, girth, pauldron, cuff } = self;
        let [arm, forearm, hand] = ["arm", "forearm", "hand"].map(|part| format!("{part}-{side}"));
        model.joint(&arm, parent, [x, y, z * sign]);
        model.add(pauldron, orb(girth * 1.35).squared(2.5));
        model.add(IRON, rod([0.0; 3], [0.0, -bone, 0.0], girth * 0.55));
        model.joint(&forearm, &arm, [0.0, -bone, 0.0]);
        let casing = casing([bone, 0.0, 0.0], girth * 0.8, girth * 1.1);
        model.add(cuff, casing.at(-girth * 0.6, 0.0, 0.0));
        model.joint(&hand, &forearm, [bone, 0.0, 0.0]);
        model.add(BLACK, block(1.7, 1.8, 1.7, 0.5).sized(girth));
    }
}

/// Swings one `Arm` forward at each of its joints.
pub fn arm(side: &str, shoulder: f32, elbow: f32, wrist: f32) -> Pose {
    Pose::rest()
        .bend(&format!("arm-{side}"), shoulder)
        .bend(&format!("forearm-{side}"), elbow)
        .bend(&format!("hand-{side}"), wrist)
}

pub fn arms(shoulder: f32, elbow: f32, wrist: f32) -> Pose {
    arm("near", shoulder, elbow, wrist).plus(&arm("far", shoulder, elbow, wrist), 1.0)
}

/// Arms that swing against the stride.
pub fn marching(phase: f32, degrees: f32) -> Pose {
    Pose::rest().bend("arm-near", wave(phase) * degrees).bend("arm-far", wave(phase) * -degrees)
}

/// Two feet apart, and knees bent.
pub fn astride(reach: f32, crouch: f32) -> Pose {
    Pose::rest()
        .shift("foot-near", -reach, 0.0)
        .shift("foot-far", reach, 0.0)
        .shift("body", 0.0, -crouch)
}

/// A leg with a tapering shin, hung from `body`.
pub struct Strut {
    /// The hip, knee and ankle of a near leg, each as an offset from the one above.
    pub joints: [[f32; 3]; 3],
    pub girth: f32,
    pub thigh: Material,
    pub shin: Material,
}

impl Strut {
    /// Leaves the model at the joint `foot-NAME`, ready for its foot.
    pub fn attach(&self, model: &mut Model, name: &str, sign: f32, beat: f32) {
        let [hip, knee, ankle] = self.joints.map(|[x, y, z]| [x, y, z * sign]);
        let [thigh, shin, foot] = ["thigh", "shin", "foot"].map(|part| format!("{part}-{name}"));
        let girth = self.girth;
        model.joint(&thigh, "body", hip);
        model.add(self.thigh, casing(knee, girth * 1.1, girth * 0.65));
        model.joint(&shin, &thigh, knee);
        model.add(RED, drum(girth * 0.9, girth * 2.0).outward());
        model.add(self.shin, casing(ankle, girth * 1.15, girth * 0.45));
        model.joint(&foot, &shin, ankle);
        let points_forward = knee[1] * ankle[0] > knee[0] * ankle[1];
        let knee = if points_forward { Knee::Forward } else { Knee::Backward };
        model.leg(&foot, Leg { knee, beat });
    }

    /// One on each side, stepping in turn.
    pub fn pair(&self, model: &mut Model, shoe: impl Fn(&mut Model)) {
        for (name, sign, beat) in [("near", 1.0, 0.0), ("far", -1.0, 0.5)] {
            self.attach(model, name, sign, beat);
            shoe(model);
        }
    }

    /// This leg at the front and its mirror image at the back, trotting.
    pub fn four(&self, model: &mut Model, shoe: impl Fn(&mut Model)) {
        self.pair(model, &shoe);
        let hind = Self { joints: self.joints.map(|[x, y, z]| [-x, y, z]), ..*self };
        for (name, sign, beat) in [("back-near", 1.0, 0.5), ("back-far", -1.0, 0.0)] {
            hind.attach(model, name, sign, beat);
            shoe(model);
        }
    }
}

/// A round foot under an ankle this high.
pub fn pad(radius: f32, ankle: f32) -> Shape {
    let profile = [[0.0, -ankle, 0.0], [radius, -ankle, 0.0], [radius * 0.8, ankle * 0.4, ankle]];
    let [sole, rim, shoulder] = profile;
    super::hardware::turned(&[sole, rim, shoulder, [0.0, ankle * 0.4, 0.0]])
}

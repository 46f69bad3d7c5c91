//! The nine clips that every character has, made from a few poses that are its own.
//!
//! They rely on the joints `body` and `eye`, and work with any number of legs, none included.

use std::f32::consts::{PI, TAU};

use crate::modelling::Ease::{In, Linear, Out, Smooth, Spring};
use crate::modelling::{Clip, Leg, Model, Pose};

pub fn wave(phase: f32) -> f32 {
    (phase * TAU).sin()
}

pub struct Moves {
    /// The height of the hips, or of a flyer's bob times ten: it scales every crouch and hop.
    pub size: f32,
    /// How far a foot travels on the ground.
    pub stride: f32,
    /// Degrees that the body leans into a run.
    pub lean: f32,
    pub stance: Pose,
    /// Added to the stance at the end of the telegraph.
    pub coiled: Pose,
    /// Added to the stance as the strike lands.
    pub struck: Pose,
    /// Added to the stance when hurt and after a strike, and held: a dropped guard.
    pub exposed: Pose,
    /// Added to the stance while standing, by phase.
    pub fidget: fn(f32) -> Pose,
    /// Added to the stance while running, by phase.
    pub swing: fn(f32) -> Pose,
    /// Added to the stance in the air.
    pub airborne: Pose,
    /// Rotors and the like, by phase. They turn in every clip, and must end as they began.
    pub machinery: fn(f32) -> Pose,
}

impl Default for Moves {
    fn default() -> Self {
        Self {
            size: 0.5,
            stride: 0.4,
            lean: 10.0,
            stance: Pose::rest(),
            coiled: Pose::rest(),
            struck: Pose::rest(),
            exposed: Pose::rest(),
            fidget: |_| Pose::rest(),
            swing: |_| Pose::rest(),
            airborne: Pose::rest(),
            machinery: |_| Pose::rest(),
        }
    }
}

/// Opens the eye wide (above 1) or narrows it.
pub fn eye(openness: f32) -> Pose {
    Pose::rest().scale("eye", 1.0, openness, 1.0)
}

impl Moves {
    pub fn animate(&self, model: &mut Model) {
        let legs = model.legs();
        let stance = self.stance.clone().plus(&feet(&legs, |_| [0.0; 3]), 1.0);
        let moving = [self.idle(&stance), self.run(&stance, &legs)].into_iter();
        for clip in moving.chain(self.leaps(&stance, &legs)).chain(self.fighting(&stance)) {
            model.clip(clip.layered(self.machinery));
        }
        let jolt = stance
            .clone()
            .bend("body", 22.0)
            .shift("body", 0.0, 0.12 * self.size)
            .plus(&eye(1.4), 1.0);
        let heap = jolt.clone().scale("eye", 0.2, -0.35, 0.2).wrecked(1.0);
        model.clip(Clip::keyed("death", &stance, &[(0.1, Out, &jolt), (0.9, Linear, &heap)]));
    }

    fn idle(&self, stance: &Pose) -> Clip {
        Clip::from_fn("idle", 2.4, |phase| {
            let blink = (1.0 - ((phase - 0.75) * 22.0).abs()).max(0.0);
            let breathing =
                stance.clone().shift("body", 0.0, (wave(phase * 2.0) - 1.0) * 0.025 * self.size);
            breathing.plus(&eye(0.08), blink).plus(&(self.fidget)(phase), 1.0)
        })
    }

    fn run(&self, stance: &Pose, legs: &[(String, Leg)]) -> Clip {
        /// The part of a stride for which a foot is down.
        /// Under a half, there is a moment of flight.
        const CONTACT: f32 = 0.36;
        Clip::from_fn("run", 0.5, |phase| {
            let steps = feet(legs, |leg| {
                let phase = (phase - leg.beat).rem_euclid(1.0);
                if phase < CONTACT {
                    return [self.stride * (0.5 - phase / CONTACT), 0.0, 0.0];
                }
                let swing = (phase - CONTACT) / (1.0 - CONTACT);
                let reach = -0.5 * (swing * PI).cos() - 0.3 * wave(swing);
                [
                    self.stride * reach,
                    (swing.powf(0.8) * PI).sin() * 0.45 * self.size,
                    -45.0 * wave(swing.powf(0.7)),
                ]
            });
            let bounce = if legs.is_empty() {
                wave(phase) * 0.04
            } else {
                -0.08 - wave(phase * 2.0 - 0.05) * 0.08
            };
            let mut pose = stance.clone();
            for (foot, _) in legs {
                pose = pose.without(foot);
            }
            let pose = pose.shift("body", 0.0, bounce * self.size).bend("body", -self.lean);
            pose.plus(&steps, 1.0).plus(&(self.swing)(phase), 1.0)
        })
    }

    fn leaps(&self, stance: &Pose, legs: &[(String, Leg)]) -> [Clip; 3] {
        let size = self.size;
        let split = |leading: [f32; 3], trailing: [f32; 3]| {
            feet(legs, |leg| {
                let [x, y, degrees] = if leg.beat < 0.25 { leading } else { trailing };
                [x * size, y * size, degrees]
            })
        };
        let launch =
            split([0.0, -0.1, -50.0], [-0.1, -0.1, -60.0]).plus(stance, 1.0).squash("root", 1.2);
        let tuck = split([0.25, 0.45, -15.0], [-0.25, 0.2, -55.0])
            .plus(stance, 1.0)
            .plus(&self.airborne, 0.4);
        let jump = Clip::keyed("jump", &launch, &[(0.35, Smooth, &tuck.bend("body", -6.0))]);

        let falling = split([0.15, 0.12, -20.0], [-0.15, 0.25, -35.0])
            .plus(stance, 1.0)
            .plus(&self.airborne, 1.0);
        let pedal = split([0.08, 0.06, 8.0], [-0.08, -0.06, -8.0]).plus(&self.airborne, 0.15);
        let fall = Clip::from_fn("fall", 0.6, |phase| {
            falling.clone().plus(&eye(1.2), 1.0).plus(&pedal, wave(phase))
        });

        let flung =
            split([-0.3, 0.4, -60.0], [-0.7, 0.35, -95.0]).plus(stance, 1.0).plus(&eye(0.5), 1.0);
        let flung = flung.bend("body", -self.lean * 2.4).shift("body", 0.1 * size, -0.15 * size);
        let stretched = flung.clone().scale("root", 1.25, 0.88, 0.95);
        [
            jump,
            fall,
            Clip::keyed("dash", stance, &[(0.05, Out, &stretched), (0.25, Smooth, &flung)]),
        ]
    }

    fn fighting(&self, stance: &Pose) -> [Clip; 3] {
        let with = |pose: &Pose, amount: f32| stance.clone().plus(pose, amount);
        let coiled = with(&self.coiled, 1.0).scale("eye", 1.2, 1.2, 1.2);
        let alarmed = with(&self.coiled, -0.12).plus(&eye(1.35), 1.0);
        let tremble = |phase: f32| Pose::rest().bend("body", wave(phase * 6.0) * phase * 1.5);
        let windup = Clip::keyed("windup", stance, &[(0.1, Out, &alarmed), (0.5, Out, &coiled)])
            .layered(tremble);

        let exposed = with(&self.exposed, 1.0);
        let struck = with(&self.struck, 1.0);
        let carried = with(&self.struck, 1.12);
        let attack = Clip::keyed(
            "attack",
            &coiled,
            &[(0.08, In, &struck), (0.2, Out, &carried), (0.45, Smooth, &exposed)],
        );

        let reeling =
            with(&self.airborne, 0.7).plus(&eye(0.15), 1.0).bend("body", self.lean + 10.0);
        let reeling =
            reeling.shift("body", -0.18 * self.size, -0.08 * self.size).squash("root", 0.92);
        let reeling = reeling.plus(&self.exposed, 0.8);
        [
            windup,
            attack,
            Clip::keyed("hurt", stance, &[(0.05, Out, &reeling), (0.3, Spring, &exposed)]),
        ]
    }
}

/// Moves each foot forward and up, and tips its toe up, as a function of its leg says.
fn feet(legs: &[(String, Leg)], place: impl Fn(Leg) -> [f32; 3]) -> Pose {
    legs.iter().fold(Pose::rest(), |pose, (foot, leg)| {
        let [x, y, degrees] = place(*leg);
        pose.shift(foot, x, y).bend(foot, degrees)
    })
}

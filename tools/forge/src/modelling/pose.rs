//! Poses, and clips that move from one to the next.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::{Vec3, vec3};

/// How far a joint is from rest. All zeros is rest, so that changes add and blend. Angles are kept
/// in degrees rather than as a quaternion, so that a key can ask for more than half a turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub shift: Vec3,
    pub degrees: Vec3,
    pub growth: Vec3,
}

#[derive(Clone, Default)]
#[must_use]
pub struct Pose {
    pub(super) changes: BTreeMap<String, Change>,
    /// From 0, whole, to 1, a heap of parts on the floor.
    pub(super) wreckage: f32,
}

impl Pose {
    pub fn rest() -> Self {
        Self::default()
    }

    fn change(mut self, joint: &str, edit: impl FnOnce(&mut Change)) -> Self {
        edit(self.changes.entry(joint.to_owned()).or_default());
        self
    }

    /// Turns about Z, anticlockwise as the camera sees it: a hanging limb swings forward, a torso
    /// leans back.
    pub fn bend(self, joint: &str, degrees: f32) -> Self {
        self.change(joint, |change| change.degrees.z += degrees)
    }

    /// Turns about Y: the near shoulder comes forward.
    pub fn twist(self, joint: &str, degrees: f32) -> Self {
        self.change(joint, |change| change.degrees.y += degrees)
    }

    /// Turns about X: the top tips toward the camera.
    pub fn roll(self, joint: &str, degrees: f32) -> Self {
        self.change(joint, |change| change.degrees.x += degrees)
    }

    /// Moves a joint forward and up. For a foot, this moves the place that its leg reaches for.
    pub fn shift(self, joint: &str, x: f32, y: f32) -> Self {
        self.change(joint, |change| change.shift += vec3(x, y, 0.0))
    }

    pub fn scale(self, joint: &str, x: f32, y: f32, z: f32) -> Self {
        self.change(joint, |change| change.growth += vec3(x, y, z) - 1.0)
    }

    /// Scales height and keeps volume.
    pub fn squash(self, joint: &str, height: f32) -> Self {
        self.scale(joint, height.powf(-0.5), height, height.powf(-0.5))
    }

    /// Puts one joint back at rest.
    pub fn without(self, joint: &str) -> Self {
        self.change(joint, |change| *change = Change::default())
    }

    pub fn wrecked(self, wreckage: f32) -> Self {
        Self { wreckage, ..self }
    }

    /// This pose with some amount of another added.
    pub fn plus(mut self, other: &Self, amount: f32) -> Self {
        for (joint, added) in &other.changes {
            let change = self.changes.entry(joint.clone()).or_default();
            change.shift += added.shift * amount;
            change.degrees += added.degrees * amount;
            change.growth += added.growth * amount;
        }
        self.wreckage += other.wreckage * amount;
        self
    }
}

/// How a key is approached.
#[derive(Clone, Copy)]
pub enum Ease {
    Linear,
    Smooth,
    /// Gathers speed and arrives hard: a strike.
    In,
    /// Leaves at once and settles: a recoil.
    Out,
    /// Overshoots and comes back.
    Spring,
}

impl Ease {
    fn apply(self, along: f32) -> f32 {
        match self {
            Self::Linear => along,
            Self::Smooth => along * along * (3.0 - 2.0 * along),
            Self::In => along * along,
            Self::Out => 1.0 - (1.0 - along).powi(3),
            Self::Spring => 1.0 - (1.0 - along).powi(2) * (along * PI * 1.5).cos(),
        }
    }
}

/// Poses at even steps of time, the first at 0 and the last at `seconds`.
#[must_use]
pub struct Clip {
    pub(super) name: &'static str,
    pub(super) seconds: f32,
    pub(super) frames: Vec<Pose>,
}

impl Clip {
    /// Samples a function of the phase, 0 to 1.
    /// Short clips hold the fast moves, so they get the finer steps.
    pub fn from_fn(name: &'static str, seconds: f32, pose: impl Fn(f32) -> Pose) -> Self {
        let steps = (seconds * if seconds < 0.58 { 50.0 } else { 20.0 }).round();
        Self {
            name,
            seconds,
            frames: (0..=steps as u32).map(|step| pose(step as f32 / steps)).collect(),
        }
    }

    /// Starts in one pose and passes through keys of (seconds, approach, pose).
    pub fn keyed(name: &'static str, start: &Pose, keys: &[(f32, Ease, &Pose)]) -> Self {
        let seconds = keys[keys.len() - 1].0;
        Self::from_fn(name, seconds, |phase| {
            let now = phase * seconds;
            let next = keys.iter().position(|key| now <= key.0).unwrap_or(keys.len() - 1);
            let (since, from) =
                next.checked_sub(1).map_or((0.0, start), |last| (keys[last].0, keys[last].2));
            let (until, ease, to) = keys[next];
            let along = ease.apply((now - since) / (until - since));
            Pose::rest().plus(from, 1.0 - along).plus(to, along)
        })
    }

    /// Adds a function of the phase to every frame.
    pub fn layered(mut self, pose: impl Fn(f32) -> Pose) -> Self {
        let steps = (self.frames.len() - 1) as f32;
        for (step, frame) in self.frames.iter_mut().enumerate() {
            *frame = pose(step as f32 / steps).plus(frame, 1.0);
        }
        self
    }
}

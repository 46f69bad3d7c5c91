//! Projectiles, areas of damage and loot on the floor.

use serde::{Deserialize, Serialize};

use super::Timer;
use crate::id::Uid;
use crate::items::Item;
use crate::math::{Rect, Vec2};
use crate::rules::Tags;
use crate::stats::Blow;

/// Whose side something is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Team {
    Player,
    Enemy,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projectile {
    pub uid: Uid,
    pub team: Team,
    pub kind: ProjectileKind,
    pub position: Vec2,
    /// Where it was a step ago, for interpolation and trails.
    pub previous: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// Steps since it was fired.
    pub age: u32,
    pub(crate) blow: Blow,
    pub(crate) flight: Flight,
}

impl Projectile {
    /// Its element, among other tags.
    pub fn tags(&self) -> Tags {
        self.blow.tags
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProjectileKind {
    Bullet,
    /// One of a shotgun's many, or a fragment of a split shot.
    Pellet,
    /// It steers toward enemies.
    Missile,
    /// An enemy's slow, bright shot.
    Orb,
    /// It falls in an arc and explodes.
    Bomb,
    /// It runs along the floor, to be jumped.
    Wave,
    /// A charged shot. Draw this and a beam from [`Event::Ray`](crate::Event::Ray).
    Rail,
    Beam,
    /// It comes back.
    Disc,
}

/// What a projectile has left to do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Flight {
    /// Metres.
    pub range: f32,
    pub gravity: f32,
    /// Degrees a second.
    pub homing: f32,
    pub blast_radius: f32,
    pub pierce: u32,
    pub ricochet: u32,
    pub split: u32,
    pub chain: u32,
    pub struck: Vec<Uid>,
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub returning: bool,
    /// Steps that a disc waits before it returns.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub hanging: u32,
}

/// A ring that grows and thins. It damages each target once, when `radius` reaches it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shockwave {
    pub uid: Uid,
    pub team: Team,
    pub centre: Vec2,
    /// The outer radius: draw exactly this.
    pub radius: f32,
    pub previous_radius: f32,
    pub max_radius: f32,
    pub timer: Timer,
    pub(crate) blow: Blow,
    pub(crate) struck: Vec<Uid>,
}

impl Shockwave {
    pub fn tags(&self) -> Tags {
        self.blow.tags
    }
}

/// A box that hurts the other team while it is active.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hazard {
    pub uid: Uid,
    pub team: Team,
    pub kind: HazardKind,
    pub area: Rect,
    /// The telegraph: it is harmless until this ends.
    pub warning: Timer,
    /// Runs after the warning.
    pub life: Timer,
    /// Metres a second to the right.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub speed: f32,
    pub(crate) blow: Blow,
}

impl Hazard {
    pub fn is_active(&self) -> bool {
        self.warning.remaining() == 0.0
    }

    pub fn tags(&self) -> Tags {
        self.blow.tags
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HazardKind {
    /// A low pool on the floor.
    Field,
    /// A tall beam called down by a boss.
    Pillar,
    /// From one of the room's vents: see [`Sector::hazard`](crate::Sector::hazard).
    Vent,
    /// A level band from an enemy.
    Beam,
    /// It sweeps along, to be dashed through.
    Wall,
}

/// An item on the floor. Drops keep apart from each other, so that their labels can be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    pub item: Item,
    /// Its resting place, on a floor.
    pub position: Vec2,
    /// Where it came from: toss it from here to `position` during its first half second.
    pub origin: Vec2,
    /// Steps since it dropped: the hologram's clock.
    pub age: u32,
}

impl Drop {
    /// A room's reward has its `origin` this far over the pedestal.
    pub const REWARD_HEIGHT: f32 = 0.9;
}

//! The effects file, `effects/effects.toml`.

use std::collections::BTreeMap;

use ferrite::Color;
use ferrite::scene::ParticleShape;
use glam::Vec3;
use serde::Deserialize;

use crate::content::{Positive, Version};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    #[serde(rename = "version")]
    _version: Version,
    pub(super) camera: CameraTuning,
    #[serde(rename = "effect")]
    pub(super) recipes: BTreeMap<Name, Recipe>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraTuning {
    pub fov_degrees: Positive,
    pub pitch_degrees: f32,
    pub height: Positive,
    pub look_ahead: f32,
    pub follow: Positive,
    pub shake: f32,
    pub shake_recovery: Positive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Name {
    Footstep, Jump, AirJump, Land, Dash, DashTrail,
    Muzzle, LightHit, HeavyHit, BlockedHit, Hurt, Slam, Impact, Blast, Frost, Shockwave, Arc, Kill, Execute,
    Trigger, Skill, Heal, Appear, Telegraph, Phase,
    Drop, Scrap, Equip,
    Burning, Shocked, Chilled, Stunned, Corroded, Marked, Elite, Trail, Wave, Pool, Jet, Loot,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// From 0 to 1.
    pub shake: f32,
    pub light: Option<Flash>,
    pub particles: Vec<Burst>,
    pub marks: Vec<Mark>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flash {
    pub intensity: Positive,
    pub range: Positive,
    pub seconds: Positive,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Burst {
    pub shape: ParticleShape,
    /// The event's own colour if absent.
    pub color: Option<Color>,
    pub brightness: f32,
    pub opacity: f32,
    /// A fraction is the chance of one more.
    pub count: f32,
    pub size: [f32; 2],
    pub seconds: f32,
    /// Along the event's direction; negative goes against it.
    pub speed: f32,
    pub cone_degrees: f32,
    pub gravity: f32,
    pub drag: f32,
    pub stretch: f32,
    /// Half the box in which they are born.
    pub scatter: Vec3,
}

impl Default for Burst {
    fn default() -> Self {
        Self {
            shape: ParticleShape::Glow,
            color: None,
            brightness: 1.0,
            opacity: 1.0,
            count: 1.0,
            size: [0.2; 2],
            seconds: 0.3,
            speed: 0.0,
            cone_degrees: 180.0,
            gravity: 0.0,
            drag: 0.0,
            stretch: 0.0,
            scatter: Vec3::ZERO,
        }
    }
}

/// A decal. It writes only the channels that it names.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    /// In `textures/decals`.
    pub texture: String,
    pub size: f32,
    pub albedo: bool,
    pub normal: bool,
    pub roughness: Option<f32>,
    pub metalness: Option<f32>,
    pub opacity: f32,
    pub seconds: f32,
    /// On the floor under the event, or else on the surface that the event struck.
    pub on_floor: bool,
    /// Turned at random, or else pointing the way that the event does.
    pub turn: bool,
    pub scatter: f32,
    pub chance: f32,
}

impl Default for Mark {
    fn default() -> Self {
        Self {
            texture: "scorch".to_owned(),
            size: 1.0,
            albedo: false,
            normal: false,
            roughness: None,
            metalness: None,
            opacity: 1.0,
            seconds: 20.0,
            on_floor: true,
            turn: true,
            scatter: 0.0,
            chance: 1.0,
        }
    }
}

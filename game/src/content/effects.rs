//! The effects file, `effects/effects.toml`.

use std::collections::BTreeMap;

use anyhow::Result;
use circuitmind_sim::{Family, Rules};
use ferrite::Color;
use ferrite::asset::Assets;
use ferrite::scene::ParticleShape;
use glam::Vec3;
use serde::Deserialize;

use crate::typed_file::{Positive, Version, read};

pub const PATH: &str = "effects/effects.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    #[serde(rename = "version")]
    _version: Version,
    pub camera: CameraTuning,
    #[serde(rename = "effect")]
    pub recipes: BTreeMap<Name, Recipe>,
    families: BTreeMap<Family, Color>,
}

impl Library {
    /// A mod's file takes the game's own recipe for any that came after the first release.
    pub fn load(assets: &Assets) -> Result<Self> {
        let mut library: Self = read(assets, PATH)?;
        if let [own, _, ..] = assets.packs() {
            let mut own: Self = read(&Assets::new([own.clone()]), PATH)?;
            for (name, recipe) in own.recipes.split_off(&Name::Splash) {
                library.recipes.entry(name).or_insert(recipe);
            }
        }
        Ok(library)
    }

    /// The colour in which an affix shows when it fires: its family's. A chip has none.
    pub fn affix_color(&self, rules: &Rules, id: &str) -> Option<Color> {
        self.families.get(&rules.affix(id)?.family).copied()
    }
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
    Muzzle, Casing, LightHit, HeavyHit, BlockedHit, Hurt, Slam, Impact,
    Blast, Fireball, Frost, Shatter, Shockwave, Arc, Kill, Execute, Wreck,
    Trigger, Skill, Heal, Appear, Telegraph, Phase,
    Drop, Scrap, Equip,
    Burning, Shocked, Chilled, Stunned, Corroded, Marked, Elite, Trail, Wave, Pool, Jet, Loot,
    // A mod inherits those from here on.
    Splash, Steam, Ignite, Electrify, Freeze, Shards, Harden, Flames, Glitter, Bubbles, Cinders,
    Sputter, Eruption, Gush, Rubble, Fuse, Cracked, Warded, Aid, Reflect, Parry, Quake, Rail, Prize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// From 0 to 1.
    pub shake: f32,
    /// The share of its distance by which the camera jumps in.
    pub punch: f32,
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
    /// At High quality.
    #[serde(default)]
    pub shadows: bool,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Burst {
    pub shape: ParticleShape,
    /// Takes the place of the flat shape.
    pub solid: Option<Solid>,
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
            solid: None,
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

/// A lit, solid particle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solid {
    /// A named node of `models/kit/debris.glb`.
    pub piece: String,
    /// The share of its life for which it glows.
    #[serde(default)]
    pub heat: f32,
    /// Its colour once it has cooled, if that is not the burst's.
    pub cools_to: Option<Color>,
    /// Radians a second.
    #[serde(default)]
    pub spin: f32,
    /// The share of its speed that it keeps off floors and walls.
    /// If absent, it passes through them.
    pub bounce: Option<f32>,
}

/// A decal. It writes only the channels that it names.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    /// In `textures/decals`.
    pub texture: String,
    pub size: f32,
    pub albedo: bool,
    /// Multiplies the texture's colour.
    pub color: Option<Color>,
    pub normal: bool,
    /// It gives off this much of `color`, or of the event's own, and cools for as long as it lasts.
    pub glow: f32,
    pub roughness: Option<f32>,
    pub metalness: Option<f32>,
    pub opacity: f32,
    pub seconds: f32,
    pub on: Surface,
    /// Turned at random, or else pointing the way that the event does.
    pub turn: bool,
    pub scatter: f32,
    pub chance: f32,
}

/// Where a mark goes.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Surface {
    /// Under the event.
    Floor,
    /// Behind the event.
    Parapet,
    /// Whatever the event struck.
    Struck,
}

impl Default for Mark {
    fn default() -> Self {
        Self {
            texture: "scorch".to_owned(),
            size: 1.0,
            albedo: false,
            color: None,
            normal: false,
            glow: 0.0,
            roughness: None,
            metalness: None,
            opacity: 1.0,
            seconds: 20.0,
            on: Surface::Floor,
            turn: true,
            scatter: 0.0,
            chance: 1.0,
        }
    }
}

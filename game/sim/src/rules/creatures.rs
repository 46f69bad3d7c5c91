//! The data of enemies, elites and minions.

use serde::Deserialize;
use toml::Spanned;

use super::attack::Attack;
use super::gear::usual_weight;
use super::surface::Spill;
use super::text::{capitalised, change, number};
use super::{Operation, Status, Tag, Word};
use crate::id::Id;
use crate::math::{Vec2, vec2};

/// A kind of enemy or a boss.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    pub id: Id,
    pub name: Id,
    /// Width and height.
    pub size: [f32; 2],
    #[serde(default)]
    pub boss: bool,
    #[serde(default)]
    pub miniboss: bool,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
    /// Sectors whose waves it joins, with this `weight`.
    #[serde(default)]
    pub(crate) sectors: Vec<Spanned<Id>>,
    #[serde(default = "usual_weight")]
    pub(crate) weight: f32,
    pub(crate) hp: f32,
    pub(crate) movement: Movement,
    pub(crate) speed: f32,
    /// How far away it notices the player.
    pub(crate) sight: f32,
    /// The distance that it tries to keep.
    pub(crate) standoff: f32,
    /// A flyer's height above the floor that the player is on.
    #[serde(default)]
    pub(crate) altitude: f32,
    /// Knockback is divided by this.
    pub(crate) mass: f32,
    /// Percent of damage from the front that its shield blocks.
    #[serde(default)]
    pub(crate) guard: f32,
    /// The least and most seconds between attacks.
    pub(crate) rest: [f32; 2],
    /// Its share of a wave's budget. Scrap and the chance of a drop grow with it.
    pub(crate) cost: f32,
    /// How many come at once.
    #[serde(default = "one")]
    pub(crate) pack: u8,
    /// The HP percentages at which later phases begin.
    #[serde(default)]
    pub(crate) phases: Vec<f32>,
    /// Its shield sends back the shots that it blocks.
    #[serde(default)]
    pub reflects: bool,
    /// It runs from the player.
    #[serde(default)]
    pub(crate) flees: bool,
    /// With each of its hits, besides what the attack inflicts.
    pub(crate) hits_inflict: Option<Status>,
    /// The surfaces that do nothing to it.
    #[serde(default)]
    pub(crate) immune: Vec<Word>,
    /// A surface that it leaves as it walks.
    pub(crate) trail: Option<Word>,
    pub(crate) death_spill: Option<Spill>,
    /// An enemy kind of which a pack is released at its death.
    pub(crate) death_spawn: Option<Spanned<Id>>,
    #[serde(default, rename = "attack")]
    pub(crate) attacks: Vec<Attack>,
}

pub(super) fn one() -> u8 {
    1
}

impl EnemyKind {
    /// The HP fractions at which later phases begin, for the boss's bar.
    pub fn phase_marks(&self) -> impl Iterator<Item = f32> {
        self.phases.iter().map(|percent| percent / 100.0)
    }

    /// The ids of its attacks.
    pub fn attacks(&self) -> impl Iterator<Item = &Id> {
        self.attacks.iter().map(|attack| &attack.id)
    }

    /// A boss or a miniboss: nothing moves it, and it has a bar of its own.
    pub fn is_chief(&self) -> bool {
        self.boss || self.miniboss
    }

    pub(crate) fn body_size(&self) -> Vec2 {
        vec2(self.size[0], self.size[1])
    }

    pub(crate) fn attack(&self, id: &str) -> Option<&Attack> {
        self.attacks.iter().find(|attack| attack.id == id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Movement {
    /// Runs, jumps and drops after its quarry.
    Run,
    /// Keeps to the floor that it is on.
    March,
    Fly,
    Fixed,
}

/// A rule that makes an enemy an elite. Percentages are increases.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EliteAffix {
    pub id: Id,
    pub name: Id,
    #[serde(default)]
    pub(crate) hp: f32,
    #[serde(default)]
    pub(crate) damage: f32,
    #[serde(default)]
    pub(crate) speed: f32,
    /// Percent of its HP each second.
    #[serde(default)]
    pub(crate) regeneration: f32,
    pub(crate) inflict: Option<Status>,
    /// The radius of a bomb tossed up at its death.
    pub(crate) death_bomb: Option<f32>,
    /// An enemy kind of which a pack is released at its death.
    pub(crate) death_spawn: Option<Spanned<Id>>,
}

impl EliteAffix {
    pub fn text(&self) -> String {
        let increases = [(self.hp, "HP"), (self.damage, "damage"), (self.speed, "speed")];
        let parts = (increases.into_iter().filter(|(percent, _)| *percent != 0.0))
            .map(|(percent, what)| format!("{} {what}", change(Operation::Increase, percent)))
            .chain(
                (self.regeneration > 0.0)
                    .then(|| format!("repairs {}% a second", number(self.regeneration))),
            )
            .chain(self.inflict.map(|status| format!("its hits leave you {}", status.name())))
            .chain(
                self.death_bomb
                    .map(|radius| format!("leaves a bomb with a {} m blast", number(radius))),
            )
            .chain(
                self.death_spawn
                    .as_ref()
                    .map(|kind| format!("releases a {} pack at death", kind.get_ref())),
            );
        capitalised(&parts.collect::<Vec<_>>().join(", "))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MinionKind {
    pub id: Id,
    pub name: Id,
    pub movement: Movement,
    pub speed: f32,
    pub seconds: f32,
    /// Percent of the player's power in each attack.
    pub power: f32,
    pub element: Tag,
    pub attacks_per_second: f32,
    pub range: f32,
    /// It bites if this is absent.
    pub projectile_speed: Option<f32>,
}

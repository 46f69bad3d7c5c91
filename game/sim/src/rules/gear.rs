//! The data of things that are worn: weapons, chassis bases, chips and affixes.

use serde::Deserialize;
use toml::Spanned;

use super::law::Law;
use super::surface::Spill;
use super::text::Writer;
use super::vocabulary::*;
use super::{Family, Rarity, Rules, Slot, Stat, Tag, Tags, Weight};
use crate::id::Id;

/// The share of a full charge's time for which the next one waits.
pub(crate) const CHARGE_RECOIL: f32 = 0.2;

pub(super) fn usual_weight() -> f32 {
    100.0
}

pub(super) fn first_tier() -> usize {
    1
}

/// One file of `data/weapons/`. It has a `[gun]` or a `[blade]` table.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub name: Id,
    /// The name of its moveset, such as "pistol", for the card.
    pub class: String,
    pub element: Tag,
    /// Of one projectile or an ordinary swing, at level 1.
    pub damage: f32,
    pub knockback: f32,
    #[serde(default = "usual_weight")]
    pub weight: f32,
    pub gun: Option<Gun>,
    pub blade: Option<Blade>,
    /// Where a shot lands, or where a combo's last swing does.
    pub leaves: Option<Spill>,
    #[serde(default)]
    pub look: toml::Table,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gun {
    pub shots_per_second: f32,
    pub projectiles: u8,
    pub speed: f32,
    pub range: f32,
    /// Degrees by which the pattern's centre falls below the horizontal.
    pub drift: f32,
    /// The most degrees by which a projectile leaves the pattern's centre.
    pub spread: f32,
    #[serde(default)]
    pub pierce: u8,
    pub impact: Weight,
    /// Without one, it fires plain shots for as long as the button is held.
    pub action: Option<GunAction>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum GunAction {
    /// It charges while the button is held, and fires when that is let go or the charge is full.
    /// An empty charge deals `least` percent.
    Charge { least: f32 },
    /// A ray whose damage grows by `ramp` percent over `seconds`. It then has to cool.
    Beam { seconds: f32, cooling: f32, ramp: f32 },
    /// It cuts through everything, turns back at the end of its range, and cuts again.
    /// Catching it readies the next throw.
    Return { radius: f32 },
    /// It flies in an arc, and bursts.
    Lob { gravity: f32, radius: f32 },
}

/// How a weapon is used, for posing whoever holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moveset {
    Shots,
    Charge,
    Beam,
    Disc,
    Lob,
    Cuts,
    Hammer,
    Parry,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blade {
    pub reach: f32,
    pub combo: Vec<Swing>,
    pub plunge: Option<Plunge>,
    pub parry: Option<Parry>,
}

/// A strike in the air dives to the floor, and slams it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plunge {
    pub radius: f32,
    /// Percent of the weapon's damage.
    pub power: f32,
}

/// A fresh press of the button turns away any blow that comes within `seconds`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Parry {
    pub seconds: f32,
    /// Seconds before a parry that met nothing can be tried again.
    pub rest: f32,
    /// Of the riposte, in percent of the weapon's damage.
    pub power: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Swing {
    pub seconds: f32,
    /// Percent of the weapon's damage and knockback.
    pub power: f32,
    /// Metres a second of forward step.
    pub lunge: f32,
    pub impact: Weight,
    /// The radius of a blast where it meets the floor, in place of a cut.
    pub slam: Option<f32>,
}

impl Weapon {
    pub fn slot(&self) -> Slot {
        if self.gun.is_some() { Slot::Gun } else { Slot::Blade }
    }

    pub fn moveset(&self) -> Moveset {
        match (self.gun.as_ref().map(|gun| gun.action), &self.blade) {
            (Some(None), _) => Moveset::Shots,
            (Some(Some(GunAction::Charge { .. })), _) => Moveset::Charge,
            (Some(Some(GunAction::Beam { .. })), _) => Moveset::Beam,
            (Some(Some(GunAction::Return { .. })), _) => Moveset::Disc,
            (Some(Some(GunAction::Lob { .. })), _) => Moveset::Lob,
            (None, Some(Blade { parry: Some(_), .. })) => Moveset::Parry,
            (None, Some(Blade { plunge: Some(_), .. })) => Moveset::Hammer,
            (None, _) => Moveset::Cuts,
        }
    }

    pub fn tags(&self) -> Tags {
        let tags = Tags::of([Tag::Weapon, self.element]);
        match self.moveset() {
            Moveset::Cuts | Moveset::Hammer | Moveset::Parry => tags.with(Tag::Melee),
            Moveset::Lob => tags.with(Tag::Gun).with(Tag::Projectile).with(Tag::Area),
            _ => tags.with(Tag::Gun).with(Tag::Projectile),
        }
    }

    /// Multiples of `damage` dealt in a second, if everything hits.
    pub fn hits_per_second(&self) -> f32 {
        match (&self.gun, &self.blade) {
            (Some(gun), _) => gun.shots_per_second * f32::from(gun.projectiles) * gun.mean_worth(),
            (_, Some(blade)) => {
                let power: f32 = blade.combo.iter().map(|swing| swing.power / 100.0).sum();
                power / blade.combo.iter().map(|swing| swing.seconds).sum::<f32>()
            }
            _ => 0.0,
        }
    }
}

impl Gun {
    /// What a shot comes to over a long burst, in multiples of the weapon's damage.
    pub fn mean_worth(&self) -> f32 {
        match self.action {
            Some(GunAction::Beam { seconds, cooling, ramp }) => {
                (1.0 + ramp / 200.0) * seconds / (seconds + cooling)
            }
            Some(GunAction::Charge { .. }) => 1.0 / (1.0 + CHARGE_RECOIL),
            Some(GunAction::Return { .. }) => 2.0,
            _ => 1.0,
        }
    }
}

/// A kind of head, chest, arms or legs.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chassis {
    pub id: Id,
    pub name: Id,
    pub slot: Slot,
    pub sockets: u8,
    /// Maximum HP for each item level.
    #[serde(default)]
    pub plating: f32,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    #[serde(default = "usual_weight")]
    pub weight: f32,
    #[serde(default)]
    pub look: toml::Table,
}

impl Chassis {
    pub fn plating_at(&self, level: u32) -> Modifier {
        Modifier::plain(Stat::MaxHp, Operation::Flat, self.plating * level as f32)
    }

    pub fn grants(&self) -> Grants<'_> {
        Grants { modifiers: &self.modifiers, ..Grants::default() }
    }
}

/// A thing for a socket. It provides; chassis affixes amplify it by its tags.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chip {
    pub id: Id,
    pub name: Id,
    pub tags: Tags,
    pub rarity: Rarity,
    #[serde(default = "usual_weight")]
    pub(crate) weight: f32,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    #[serde(default)]
    triggers: Vec<Trigger>,
    #[serde(default)]
    imbues: Vec<Imbue>,
    #[serde(default)]
    laws: Vec<Law>,
    skill: Option<Skill>,
    #[serde(default)]
    pub(crate) look: toml::Table,
}

impl Chip {
    pub(crate) fn grants(&self) -> Grants<'_> {
        let Self { modifiers, triggers, imbues, laws, skill, .. } = self;
        Grants { modifiers, triggers, imbues, laws, skill: skill.as_ref(), amplifiers: &[] }
    }

    pub fn text(&self, rules: &Rules) -> String {
        Writer { rules, strength: None }.grants(self.grants())
    }
}

/// A rule that can be rolled on a weapon or a chassis piece.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affix {
    pub id: Id,
    pub name: Id,
    pub family: Family,
    pub slots: Vec<Slot>,
    /// The weapon or chassis base of the unique item that has it. It rolls on no other.
    pub(crate) unique_to: Option<Spanned<Id>>,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
    /// An item never has two affixes of one group.
    group: Option<Id>,
    /// The first sector in which it drops, counted from 1.
    #[serde(default = "first_tier")]
    pub tier: usize,
    #[serde(default = "usual_weight")]
    pub(crate) weight: f32,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    #[serde(default)]
    triggers: Vec<Trigger>,
    #[serde(default)]
    amplifiers: Vec<Amplifier>,
    #[serde(default)]
    imbues: Vec<Imbue>,
    #[serde(default)]
    laws: Vec<Law>,
}

impl Affix {
    pub(crate) fn grants(&self) -> Grants<'_> {
        let Self { modifiers, triggers, amplifiers, imbues, laws, .. } = self;
        Grants { modifiers, triggers, amplifiers, imbues, laws, skill: None }
    }

    /// What it does, with its range.
    pub fn text(&self, rules: &Rules) -> String {
        Writer { rules, strength: None }.grants(self.grants())
    }

    /// The base of the unique item that it makes, if it makes one.
    pub fn unique_to(&self) -> Option<&Id> {
        self.unique_to.as_ref().map(Spanned::get_ref)
    }

    pub fn is_override(&self) -> bool {
        self.family == Family::Override
    }

    /// All System Overrides are one group; any other affix that names none is a group of its own.
    pub fn group(&self) -> &str {
        if self.is_override() { "system-override" } else { self.group.as_ref().unwrap_or(&self.id) }
    }

    /// The lowest and highest roll.
    pub fn range(&self) -> Option<[f32; 2]> {
        self.grants().ranges().next()
    }

    pub(crate) fn middle_roll(&self) -> f32 {
        self.range().map_or(0.0, |[low, high]| (low + high) / 2.0)
    }

    /// Whether it is only a stat or tag bonus, with no condition, trigger or change of behaviour.
    pub fn is_plain(&self) -> bool {
        use Stat::*;
        let plain = |modifier: &Modifier| {
            let behaviour = [
                Execute,
                AirJumps,
                Projectiles,
                Pierce,
                Ricochet,
                Split,
                Chain,
                Homing,
                ReservedHp,
            ];
            modifier.when.is_empty()
                && modifier.per.is_none()
                && !behaviour.contains(&modifier.stat)
        };
        self.triggers.is_empty()
            && self.imbues.is_empty()
            && self.laws.is_empty()
            && self.modifiers.iter().all(plain)
    }
}

//! The game's data, checked and ready to run.

pub(crate) mod attack;
pub(crate) mod creatures;
mod feat;
pub(crate) mod gear;
pub(crate) mod law;
pub(crate) mod map;
mod perk;
pub(crate) mod room;
pub(crate) mod sector;
pub(crate) mod surface;
pub(crate) mod text;
pub(crate) mod tier;
pub(crate) mod tuning;
pub(crate) mod vocabulary;
mod word;
mod words;

use std::collections::BTreeMap;

pub use self::attack::Threat;
pub use self::creatures::{EliteAffix, EnemyKind};
pub use self::feat::Feat;
pub use self::gear::{Affix, Chip, Moveset};
pub use self::perk::Perk;
pub use self::room::{Room, RoomKind};
pub use self::sector::Sector;
pub use self::surface::{SectorHazard, Surface};
pub use self::tier::Tier;
pub use self::tuning::StatusTuning;
pub use self::vocabulary::Operation;
pub use self::word::{Status, Word};
pub(crate) use self::words::Unit;
pub use self::words::{Family, Rarity, Reward, Slot, Stat, Tag, Tags, Weight};
use crate::hash::Digest;
use crate::id::Id;

/// Everything in the data files.
/// Entries are kept in id order, so the order of the files matters only for overriding.
#[derive(Debug)]
pub struct Rules {
    pub(crate) player: tuning::PlayerTuning,
    pub(crate) combat: tuning::CombatTuning,
    pub(crate) run: tuning::RunTuning,
    pub(crate) loot: tuning::LootTuning,
    pub(crate) trade: Option<tuning::TradeTuning>,
    /// [`Status::STANDARD`], and then the rest.
    pub(crate) statuses: Vec<tuning::StatusTuning>,
    pub(crate) sectors: Vec<Sector>,
    pub(crate) weapons: BTreeMap<Id, gear::Weapon>,
    pub(crate) chassis: BTreeMap<Id, gear::Chassis>,
    pub(crate) chips: BTreeMap<Id, Chip>,
    pub(crate) affixes: BTreeMap<Id, Affix>,
    pub(crate) perks: BTreeMap<Id, Perk>,
    pub(crate) enemies: BTreeMap<Id, EnemyKind>,
    pub(crate) elites: BTreeMap<Id, EliteAffix>,
    pub(crate) minions: BTreeMap<Id, creatures::MinionKind>,
    pub(crate) rooms: BTreeMap<Id, Room>,
    pub(crate) surfaces: Vec<Surface>,
    pub(crate) hazards: BTreeMap<Id, SectorHazard>,
    pub(crate) feats: BTreeMap<Id, Feat>,
    /// From tier 1 up, each with only what it adds.
    pub(crate) tiers: Vec<Tier>,
    /// From tier 0 up, each with all that holds there.
    pub(crate) difficulties: Vec<Tier>,
    pub(crate) digest: Digest,
}

impl Rules {
    /// Identifies the data and the version of the code that runs it.
    /// Looks, comments and layout do not count.
    pub fn hash(&self) -> String {
        self.digest.to_string()
    }

    /// Those of the main route in the order of a run, and then its branches.
    pub fn sectors(&self) -> &[Sector] {
        &self.sectors
    }

    pub fn room(&self, id: &str) -> Option<&Room> {
        self.rooms.get(id)
    }

    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.rooms.values()
    }

    pub fn affix(&self, id: &str) -> Option<&Affix> {
        self.affixes.get(id)
    }

    pub fn affixes(&self) -> impl Iterator<Item = &Affix> {
        self.affixes.values()
    }

    pub fn chip(&self, id: &str) -> Option<&Chip> {
        self.chips.get(id)
    }

    pub fn chips(&self) -> impl Iterator<Item = &Chip> {
        self.chips.values()
    }

    pub fn perks(&self) -> impl Iterator<Item = &Perk> {
        self.perks.values()
    }

    pub fn enemy(&self, id: &str) -> Option<&EnemyKind> {
        self.enemies.get(id)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &EnemyKind> {
        self.enemies.values()
    }

    pub fn elite(&self, id: &str) -> Option<&EliteAffix> {
        self.elites.get(id)
    }

    pub fn statuses(&self) -> impl Iterator<Item = &StatusTuning> {
        self.statuses.iter()
    }

    pub fn surface(&self, id: Word) -> Option<&Surface> {
        self.surfaces().find(|surface| surface.id == id)
    }

    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.surfaces.iter()
    }

    pub fn hazards(&self) -> impl Iterator<Item = &SectorHazard> {
        self.hazards.values()
    }

    pub fn feats(&self) -> impl Iterator<Item = &Feat> {
        self.feats.values()
    }

    /// From tier 1 up.
    pub fn tiers(&self) -> &[Tier] {
        &self.tiers
    }

    /// How a weapon is used, or `None` for anything else.
    pub fn moveset(&self, base: &str) -> Option<Moveset> {
        self.weapons.get(base).map(gear::Weapon::moveset)
    }

    /// The `[look]` table of a weapon, chassis base or chip. The simulation does not read it.
    pub fn look(&self, base: &str) -> Option<&toml::Table> {
        self.looks().find(|(id, _)| **id == base).map(|(_, look)| look)
    }

    /// Every weapon, chassis base and chip, with its look.
    pub fn looks(&self) -> impl Iterator<Item = (&Id, &toml::Table)> {
        (self.weapons.iter().map(|(id, weapon)| (id, &weapon.look)))
            .chain(self.chassis.iter().map(|(id, chassis)| (id, &chassis.look)))
            .chain(self.chips.iter().map(|(id, chip)| (id, &chip.look)))
    }

    /// The name of a weapon, chassis base or chip, or the id itself if its mod is absent.
    pub fn base_name<'a>(&'a self, base: &'a Id) -> &'a Id {
        (self.weapons.get(base).map(|weapon| &weapon.name))
            .or_else(|| self.chassis.get(base).map(|chassis| &chassis.name))
            .or_else(|| self.chips.get(base).map(|chip| &chip.name))
            .unwrap_or(base)
    }

    pub(crate) fn first_room(&self) -> &Room {
        &self.rooms[self.run.first_room.get_ref()]
    }

    pub(crate) fn status(&self, status: Status) -> &tuning::StatusTuning {
        &self.statuses[self.status_index(status)]
    }

    /// Loading has checked that every status that the data names is there.
    pub(crate) fn status_index(&self, status: Status) -> usize {
        self.statuses.iter().position(|it| it.id == status).unwrap_or_default()
    }

    /// What a weapon's damage is multiplied by at an item level.
    pub(crate) fn level_factor(&self, level: u32) -> f32 {
        1.0 + self.combat.damage_per_level / 100.0 * level.saturating_sub(1) as f32
    }
}

//! Items, where they are kept and how they are rolled.

mod inventory;
pub(crate) mod loot;

use serde::{Deserialize, Serialize};

pub use self::inventory::*;
use crate::id::{Id, Uid};
use crate::rules::{Rarity, Rules, Slot};

/// A weapon, a chassis piece or a chip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub uid: Uid,
    /// The id of its weapon, chassis base or chip in the rules.
    pub base: Id,
    /// `None` for a chip.
    pub slot: Option<Slot>,
    pub rarity: Rarity,
    pub level: u32,
    pub affixes: Vec<RolledAffix>,
    /// A chassis piece's sockets, and the chips in them.
    pub sockets: Vec<Option<Item>>,
}

/// An affix on an item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RolledAffix {
    pub id: Id,
    /// The number rolled within the affix's range, in the units of its text; 0 if it has no range.
    pub roll: f32,
    /// A bench has locked it.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub locked: bool,
}

impl RolledAffix {
    pub fn new(id: Id, roll: f32) -> Self {
        Self { id, roll, locked: false }
    }

    /// Whether a reroll leaves it: it is locked, is a unique item's own, or is of an absent mod.
    pub fn stays(&self, rules: &Rules) -> bool {
        self.locked || rules.affix(&self.id).is_none_or(|affix| affix.unique_to.is_some())
    }
}

impl Item {
    pub fn is_chip(&self) -> bool {
        self.slot.is_none()
    }

    pub fn chips(&self) -> impl Iterator<Item = &Item> {
        self.sockets.iter().flatten()
    }

    /// Its label, such as "Terminating Slug Pistol".
    pub fn name(&self, rules: &Rules) -> String {
        let base = rules.base_name(&self.base);
        match self.affixes.first().and_then(|rolled| rules.affix(&rolled.id)) {
            Some(affix) if affix.unique_to.is_some() => affix.name.to_string(),
            Some(affix) => format!("{} {base}", affix.name),
            None => base.to_string(),
        }
    }
}

//! Everything that there is to meet, and how much of it a career has met.

use circuitmind_sim::{Id, Rules, State};

use crate::career::Career;
use crate::shop::Shop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chapter {
    Enemies,
    /// Minibosses too.
    Bosses,
    Sectors,
    Surfaces,
    Weapons,
    Chips,
    Uniques,
}

impl Chapter {
    /// As pages spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enemies => "enemies",
            Self::Bosses => "bosses",
            Self::Sectors => "sectors",
            Self::Surfaces => "surfaces",
            Self::Weapons => "weapons",
            Self::Chips => "chips",
            Self::Uniques => "uniques",
        }
    }

    /// The ledger's deeds: meeting an entry, and what is counted beside it.
    fn deeds(self) -> [&'static str; 2] {
        match self {
            Self::Enemies | Self::Bosses => ["met", "kill"],
            Self::Sectors => ["sector", "room"],
            Self::Surfaces => ["surface", "reaction"],
            Self::Weapons | Self::Chips => ["found", "found"],
            Self::Uniques => ["unique", "unique"],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CodexEntry {
    pub chapter: Chapter,
    /// In the rules.
    pub id: Id,
    pub name: Id,
    /// Every run begins with it, or in it.
    is_given: bool,
}

impl CodexEntry {
    /// In the order of the chapters.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let start = State::new(rules, 0);
        let mut entries = Vec::new();
        let mut add = |chapter, id: &Id, name: &Id| {
            let is_given = match chapter {
                Chapter::Sectors => start.sector(rules).id == *id,
                Chapter::Weapons => start.inventory.equipment().any(|item| item.base == *id),
                _ => false,
            };
            entries.push(Self { chapter, id: id.clone(), name: name.clone(), is_given });
        };
        for enemy in rules.enemies() {
            let is_boss = enemy.boss || enemy.miniboss;
            add(if is_boss { Chapter::Bosses } else { Chapter::Enemies }, &enemy.id, &enemy.name);
        }
        for sector in rules.sectors() {
            add(Chapter::Sectors, &sector.id, &sector.name);
        }
        for surface in rules.surfaces() {
            add(Chapter::Surfaces, &surface.id.as_str().into(), &surface.name);
        }
        for weapon in Shop::weapons(rules) {
            add(Chapter::Weapons, weapon, rules.base_name(weapon));
        }
        for chip in rules.chips() {
            add(Chapter::Chips, &chip.id, &chip.name);
        }
        for unique in rules.affixes().filter(|affix| affix.unique_to().is_some()) {
            add(Chapter::Uniques, &unique.id, &unique.name);
        }
        entries.sort_by_key(|entry| entry.chapter);
        entries
    }

    pub fn is_known(&self, career: &Career) -> bool {
        let is_gear = matches!(self.chapter, Chapter::Weapons | Chapter::Chips);
        self.is_given
            || is_gear && career.owned.contains_key(&self.id)
            || self.chapter.deeds().iter().any(|deed| self.total(deed, career) > 0)
    }

    /// An enemy's kills, a sector's cleared rooms, a surface's reactions or an item's finds.
    pub fn count(&self, career: &Career) -> u64 {
        let [_, counted] = self.chapter.deeds();
        self.total(counted, career)
    }

    fn total(&self, deed: &str, career: &Career) -> u64 {
        career.total(&format!("{deed}:{}", self.id))
    }
}

//! What a career's runs have done and met, under the keys of the simulation's ledger.

use std::collections::BTreeMap;

use circuitmind_sim::Id;
use serde::{Deserialize, Serialize};

use crate::career::Career;

/// Past this many, only a key that a feat counts is added.
pub(crate) const MOST_KEYS: usize = 2000;
const LONGEST_KEY: usize = 100;

/// What every win had done before ledgers were kept, when there was one route.
const DEEDS_OF_AN_EARLY_WIN: [&str; 9] = [
    "boss",
    "boss",
    "boss",
    "kill:overseer",
    "kill:smelter",
    "kill:archivist",
    "sector:board",
    "sector:furnace",
    "sector:cold-storage",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// Over every run.
    pub totals: BTreeMap<Id, u64>,
    /// The most in one run, of each deed in general and of whatever a feat counts.
    pub bests: BTreeMap<Id, u32>,
}

impl Ledger {
    pub(crate) fn is_empty(&self) -> bool {
        self.totals.is_empty() && self.bests.is_empty()
    }

    pub(crate) fn add(&mut self, run: &BTreeMap<Id, u32>, is_counted: impl Fn(&Id) -> bool) {
        for (key, &count) in run {
            // Affixes are most of the keys, and are not in the codex.
            let is_of_interest = key.len() <= LONGEST_KEY && !key.starts_with("affix:");
            let has_room = self.totals.len() < MOST_KEYS || self.totals.contains_key(key);
            if !(is_counted(key) || is_of_interest && has_room) {
                continue;
            }
            let total = self.totals.entry(key.clone()).or_default();
            *total = total.saturating_add(count.into());
            if is_counted(key) || !key.contains(':') {
                let best = self.bests.entry(key.clone()).or_default();
                *best = count.max(*best);
            }
        }
    }

    fn total(&self, key: &str) -> u64 {
        self.totals.get(key).copied().unwrap_or(0)
    }
}

impl Career {
    /// How often a deed has been done. The records speak for runs that kept no ledger.
    pub fn total(&self, key: &str) -> u64 {
        let Self { ledger, records, .. } = self;
        let early_wins = records.wins.saturating_sub(ledger.total("win"));
        let in_each = DEEDS_OF_AN_EARLY_WIN.iter().filter(|deed| **deed == key).count();
        let recorded = match key {
            "run" => records.runs,
            "win" => records.wins,
            "kill" => records.kills,
            "room" => records.most_rooms.into(),
            _ => 0,
        };
        ledger.total(key).saturating_add(early_wins.saturating_mul(in_each as u64)).max(recorded)
    }

    /// The most that one run has done of it.
    pub fn best(&self, key: &str) -> u64 {
        let recorded = if key == "room" { self.records.most_rooms } else { 0 };
        let best = self.ledger.bests.get(key).copied().unwrap_or(0).max(recorded);
        u64::from(best).max(self.total(key).min(1))
    }
}

//! What is kept between runs, and the [`Store`] that keeps it.
//! Players know it as their profile, so its files and messages call it that.

mod files;
mod mending;
mod settings;
mod store;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typed_tests;

use std::collections::{BTreeMap, BTreeSet};

use circuitmind_sim::{Checkpoint, Id};
use serde::{Deserialize, Serialize};

pub use settings::{Comfort, Settings, WindowMode};
pub use store::Store;

/// Keys that this version does not know. They are written back as they were read.
type Unknown = serde_json::Map<String, serde_json::Value>;

/// Everything is named by id and never pruned, so what came from a mod is still here when the mod
/// returns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub credits: u64,
    /// What has been bought in the shop, with what was paid.
    pub owned: BTreeMap<Id, u32>,
    /// The tree's unlocked nodes, with what was paid, which is what a refund gives back.
    pub nodes: BTreeMap<Id, u32>,
    /// The skin that each weapon wears.
    pub skins: BTreeMap<Id, Id>,
    /// What a run begins with, under `gun`, `blade` and `chip`.
    pub loadout: BTreeMap<Id, Id>,
    pub records: Records,
    /// The controls that the first room no longer needs to teach.
    pub learned: BTreeSet<Id>,
    pub settings: Settings,
    /// The run that was left unfinished.
    pub run: Option<Checkpoint>,
    #[serde(flatten)]
    unknown: Unknown,
}

/// Totals over every run that has ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    pub runs: u64,
    pub wins: u64,
    pub kills: u64,
    pub most_rooms: u32,
    pub credits_earned: u64,
    #[serde(flatten)]
    unknown: Unknown,
}

/// How many more credits it would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall(pub u64);

impl Career {
    pub fn shortfall(&self, price: u32) -> Option<Shortfall> {
        (self.credits < price.into()).then(|| Shortfall(u64::from(price) - self.credits))
    }

    pub fn pay(&mut self, price: u32) -> Result<(), Shortfall> {
        self.shortfall(price).map_or(Ok(()), Err)?;
        self.credits -= u64::from(price);
        Ok(())
    }

    pub fn earn(&mut self, credits: u64) {
        self.credits = self.credits.saturating_add(credits);
        self.records.credits_earned = self.records.credits_earned.saturating_add(credits);
    }
}

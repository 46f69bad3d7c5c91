//! What a player has.

use std::collections::{BTreeMap, BTreeSet};

use circuitmind_sim::Id;
use serde::{Deserialize, Serialize};

use crate::ledger::Ledger;
use crate::stickers::Spot;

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
    /// By weapon, and then by sticker.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub stickers: BTreeMap<Id, BTreeMap<Id, Spot>>,
    /// What a run begins with, under `gun`, `blade` and `chip`.
    pub loadout: BTreeMap<Id, Id>,
    pub records: Records,
    /// The keystone that was last chosen in each group.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keystones: BTreeMap<Id, Id>,
    /// Those that have been announced and paid for.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub feats: BTreeSet<Id>,
    #[serde(skip_serializing_if = "Ledger::is_empty")]
    pub ledger: Ledger,
    /// As chosen. [`Goals::tier`](crate::Goals::tier) gives the next run's.
    #[serde(skip_serializing_if = "is_zero")]
    pub tier: u8,
    /// The highest that has been won.
    #[serde(skip_serializing_if = "is_zero")]
    pub best_tier: u8,
}

pub(crate) fn is_zero(tier: &u8) -> bool {
    *tier == 0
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
    /// Keys that this version does not know. They are written back as they were read.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

/// How many more credits it would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall(pub u64);

impl Career {
    pub fn earn(&mut self, credits: u64) {
        self.credits = self.credits.saturating_add(credits);
        self.records.credits_earned = self.records.credits_earned.saturating_add(credits);
    }

    pub(crate) fn shortfall(&self, price: u32) -> Option<Shortfall> {
        (self.credits < price.into()).then(|| Shortfall(u64::from(price) - self.credits))
    }

    pub(crate) fn pay(&mut self, price: u32) -> Result<(), Shortfall> {
        self.shortfall(price).map_or(Ok(()), Err)?;
        self.credits -= u64::from(price);
        Ok(())
    }
}

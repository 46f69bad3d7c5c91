//! What is earned by playing, and never sold: feats, the codex and tiers.

use circuitmind_sim::{Id, Rules};

use crate::career::Career;
use crate::codex::CodexEntry;
use crate::command::Refusal;
use crate::feats::{Feat, Unlock};
use crate::payout::Tally;

pub struct Goals {
    pub feats: Vec<Feat>,
    pub codex: Vec<CodexEntry>,
    /// The highest that the rules have.
    pub top_tier: u8,
}

/// What a run has added to a career, besides credits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gains {
    pub feats: Vec<Id>,
    /// What those feats let drop.
    pub unlocks: Vec<Unlock>,
    /// The tier that it opened.
    pub tier: Option<u8>,
    pub codex: Vec<CodexEntry>,
}

impl Goals {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            feats: Feat::all(rules),
            codex: CodexEntry::all(rules),
            top_tier: rules.tiers().len().try_into().unwrap_or(u8::MAX),
        }
    }

    pub fn feat(&self, id: &Id) -> Option<&Feat> {
        self.feats.iter().find(|feat| feat.id == *id)
    }

    /// The feat that has yet to be done before a weapon, a chip or the like can drop.
    pub fn lock_on(&self, id: &Id, career: &Career) -> Option<&Feat> {
        let opens = |feat: &&Feat| feat.unlocks.iter().any(|unlock| unlock.id == *id);
        let mut keys = self.feats.iter().filter(opens);
        keys.clone().next().filter(|_| !keys.any(|feat| feat.is_done(career)))
    }

    /// The highest that may be chosen: one above the highest that has been won.
    pub fn open_tier(&self, career: &Career) -> u8 {
        let won = (career.records.wins > 0).then_some(career.best_tier);
        won.map_or(0, |tier| tier.saturating_add(1)).min(self.top_tier)
    }

    /// Of the next run. The choice outlives an absent mod's tiers.
    pub fn tier(&self, career: &Career) -> u8 {
        career.tier.min(self.open_tier(career))
    }

    pub(crate) fn choose_tier(&self, tier: u8, career: &mut Career) -> Result<(), Refusal> {
        if tier > self.top_tier {
            return Err(Refusal::NoSuchTier(tier));
        }
        if tier > self.open_tier(career) {
            return Err(Refusal::TierClosed(tier));
        }
        career.tier = tier;
        Ok(())
    }

    /// Adds a run to the records and the ledger, and judges the feats.
    pub(crate) fn record(&self, tally: &Tally, career: &mut Career) -> Gains {
        let before = career.clone();
        let records = &mut career.records;
        records.runs = records.runs.saturating_add(1);
        records.wins = records.wins.saturating_add(tally.won.into());
        records.kills = records.kills.saturating_add(tally.kills.into());
        records.most_rooms = records.most_rooms.max(tally.rooms);
        if tally.won {
            career.best_tier = career.best_tier.max(tally.tier);
        }
        career.ledger.add(&tally.ledger, |key| self.feats.iter().any(|feat| feat.count == *key));

        // One that the records had met already is announced, and paid for, with this run.
        let is_new = |feat: &&Feat| feat.is_done(career) && !career.feats.contains(&feat.id);
        let feats: Vec<_> = self.feats.iter().filter(is_new).collect();
        career.feats.extend(feats.iter().map(|feat| feat.id.clone()));
        let is_met = |entry: &&CodexEntry| entry.is_known(career) && !entry.is_known(&before);
        Gains {
            feats: feats.iter().map(|feat| feat.id.clone()).collect(),
            unlocks: feats.iter().flat_map(|feat| feat.unlocks.clone()).collect(),
            tier: Some(self.open_tier(career)).filter(|tier| *tier > self.open_tier(&before)),
            codex: self.codex.iter().filter(is_met).cloned().collect(),
        }
    }
}

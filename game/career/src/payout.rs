//! What a run is worth when it ends.

use std::collections::BTreeMap;

use circuitmind_sim::{Id, Outcome, State};
use serde::{Deserialize, Serialize};

use crate::career::{Career, is_zero};
use crate::goals::Gains;
use crate::shop::Shop;

/// The shop file's `[earnings]`, in credits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Earnings {
    kill: u32,
    room: u32,
    boss: u32,
    victory: u32,
    /// For each hundred scrap earned in the run, spent or not.
    hundred_scrap: u32,
    /// Once, so that even a short first run can afford something.
    first_run: u32,
    #[serde(default)]
    feat: u32,
    /// What each tier adds to the pay for play.
    #[serde(default)]
    tier_percent: u32,
}

/// [`Earnings`] from a server, which may be newer and pay for more. A typed file is read strictly.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Earnings")]
pub(crate) struct ServersEarnings {
    kill: u32,
    room: u32,
    boss: u32,
    victory: u32,
    hundred_scrap: u32,
    first_run: u32,
    #[serde(default)]
    feat: u32,
    #[serde(default)]
    tier_percent: u32,
}

/// What a run is paid for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub won: bool,
    pub rooms: u32,
    pub kills: u32,
    pub bosses: u32,
    pub scrap: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tier: u8,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ledger: BTreeMap<Id, u32>,
}

impl Tally {
    pub fn of(state: &State) -> Self {
        let summary = &state.summary;
        Self {
            won: state.outcome == Some(Outcome::Won),
            rooms: summary.rooms,
            kills: summary.kills,
            bosses: summary.bosses,
            scrap: summary.scrap_earned,
            tier: state.inventory.tier,
            ledger: summary.ledger.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payout {
    /// Credits, by what they were for.
    pub lines: Vec<(&'static str, u64)>,
    pub gains: Gains,
}

impl Payout {
    pub fn total(&self) -> u64 {
        sum(&self.lines)
    }
}

fn sum(lines: &[(&str, u64)]) -> u64 {
    lines.iter().fold(0, |total, (_, credits)| total.saturating_add(*credits))
}

impl Shop {
    /// Pays for a run, and adds it to the records, the feats and the codex.
    pub fn settle(&self, tally: &Tally, career: &mut Career) -> Payout {
        let rates = &self.earnings;
        let is_first = career.records.runs == 0;
        let gains = self.goals.record(tally, career);
        let each = |count: u32, rate: u32| u64::from(count) * u64::from(rate);
        let for_play = [
            ("Kills", each(tally.kills, rates.kill)),
            ("Rooms", each(tally.rooms, rates.room)),
            ("Bosses", each(tally.bosses, rates.boss)),
            ("Scrap", each(tally.scrap, rates.hundred_scrap) / 100),
            ("Victory", each(tally.won.into(), rates.victory)),
        ];
        let percent = each(tally.tier.into(), rates.tier_percent);
        let bonuses = [
            ("Tier", sum(&for_play).saturating_mul(percent) / 100),
            ("Feats", each(gains.feats.len() as u32, rates.feat)),
            ("First run", each(is_first.into(), rates.first_run)),
        ];
        let lines = for_play.into_iter().chain(bonuses).filter(|(_, credits)| *credits > 0);
        let payout = Payout { lines: lines.collect(), gains };
        career.earn(payout.total());
        payout
    }
}

//! What a run is worth when it ends.

use circuitmind_sim::{Outcome, State};
use serde::Deserialize;

use crate::career::Career;

/// The shop file's `[earnings]`, in credits.
#[derive(Clone, Copy, Default, Deserialize)]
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
}

/// Credits, by what they were for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payout(pub Vec<(&'static str, u64)>);

impl Payout {
    pub fn total(&self) -> u64 {
        self.0.iter().fold(0, |total, (_, credits)| total.saturating_add(*credits))
    }
}

impl Earnings {
    /// Pays for a run and forgets it in one change, so that it can be neither paid twice nor lost.
    pub fn settle(&self, state: &State, career: &mut Career) -> Payout {
        let summary = &state.summary;
        let won = state.outcome == Some(Outcome::Won);
        let each = |count: u32, rate: u32| u64::from(count) * u64::from(rate);
        let lines = [
            ("Kills", each(summary.kills, self.kill)),
            ("Rooms", each(summary.rooms, self.room)),
            ("Bosses", each(summary.bosses, self.boss)),
            ("Scrap", each(summary.scrap_earned, self.hundred_scrap) / 100),
            ("Victory", each(won.into(), self.victory)),
            ("First run", each((career.records.runs == 0).into(), self.first_run)),
        ];
        let payout = Payout(lines.into_iter().filter(|(_, credits)| *credits > 0).collect());
        career.earn(payout.total());
        career.run = None;
        let records = &mut career.records;
        records.runs = records.runs.saturating_add(1);
        records.wins = records.wins.saturating_add(won.into());
        records.kills = records.kills.saturating_add(summary.kills.into());
        records.most_rooms = records.most_rooms.max(summary.rooms);
        payout
    }
}

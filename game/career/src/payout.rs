//! What a run is worth when it ends.

use circuitmind_sim::{Outcome, State};
use serde::{Deserialize, Serialize};

use crate::career::Career;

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
}

/// What a run is paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub won: bool,
    pub rooms: u32,
    pub kills: u32,
    pub bosses: u32,
    pub scrap: u32,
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
        }
    }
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
    /// Pays for a run, and adds it to the records.
    pub fn settle(&self, tally: &Tally, career: &mut Career) -> Payout {
        let each = |count: u32, rate: u32| u64::from(count) * u64::from(rate);
        let lines = [
            ("Kills", each(tally.kills, self.kill)),
            ("Rooms", each(tally.rooms, self.room)),
            ("Bosses", each(tally.bosses, self.boss)),
            ("Scrap", each(tally.scrap, self.hundred_scrap) / 100),
            ("Victory", each(tally.won.into(), self.victory)),
            ("First run", each((career.records.runs == 0).into(), self.first_run)),
        ];
        let payout = Payout(lines.into_iter().filter(|(_, credits)| *credits > 0).collect());
        career.earn(payout.total());
        let records = &mut career.records;
        records.runs = records.runs.saturating_add(1);
        records.wins = records.wins.saturating_add(tally.won.into());
        records.kills = records.kills.saturating_add(tally.kills.into());
        records.most_rooms = records.most_rooms.max(tally.rooms);
        payout
    }
}

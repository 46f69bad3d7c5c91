//! Runs for the server to verify, played by the bot.

use std::sync::LazyLock;

use circuitmind_sim::{Bot, Outcome, Replay, Rules, Start, State, step};
use serde_json::Value;

use crate::client::{Client, Reply};

/// This and the rates in [`Played::worth`] are read off assets/shop by eye.
pub const FIRST_RUN_BONUS: u64 = 150;
pub const WHOLE_RUN: u32 = 200_000;

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let is_data = |path: &str| path.starts_with("data/") && path.ends_with(".toml");
    let files = circuitmind_assets::FILES.iter().filter(|(path, _)| is_data(path));
    Rules::load(files.map(|(path, bytes)| (*path, str::from_utf8(bytes).unwrap()))).unwrap()
});

pub struct Ticket {
    pub id: String,
    pub seed: u64,
}

impl From<Value> for Ticket {
    fn from(json: Value) -> Self {
        Self { id: json["id"].as_str().unwrap().into(), seed: json["seed"].as_u64().unwrap() }
    }
}

pub struct Played {
    pub replay: Replay,
    pub state: State,
}

impl Played {
    /// A run that is abandoned after `ticks`, if it lasts that long.
    pub fn new(seed: u64, start: &Start, ticks: u32) -> Self {
        Self::by(Bot::new(seed), seed, start, ticks)
    }

    /// One that is abandoned with this many kills.
    pub fn to_kills(seed: u64, kills: u32) -> Self {
        Self::until(Bot::new(seed), seed, &Start::default(), |state| state.summary.kills >= kills)
    }

    pub fn by(bot: Bot, seed: u64, start: &Start, ticks: u32) -> Self {
        Self::until(bot, seed, start, |state| state.tick >= ticks)
    }

    fn until(mut bot: Bot, seed: u64, start: &Start, stops: impl Fn(&State) -> bool) -> Self {
        let mut state = State::starting(&RULES, seed, start).unwrap();
        let mut replay = Replay::starting(&RULES, seed, start);
        while state.outcome.is_none() && state.tick < WHOLE_RUN && !stops(&state) {
            let input = bot.input(&RULES, &state);
            replay.record(&input);
            step(&RULES, &mut state, &input);
        }
        replay.finish(&state);
        Self { replay, state }
    }

    pub fn worth(&self) -> u64 {
        let summary = &self.state.summary;
        let victory = if self.state.outcome == Some(Outcome::Won) { 150 } else { 0 };
        let fighting = summary.kills + 8 * summary.rooms + 50 * summary.bosses;
        (fighting + summary.scrap_earned / 10 + victory).into()
    }
}

impl Ticket {
    pub fn play(&self, ticks: u32) -> Played {
        Played::new(self.seed, &Start::default(), ticks)
    }
}

impl Client {
    #[track_caller]
    pub fn ticket(&self) -> Ticket {
        self.send("POST /v1/runs", "").json(201).into()
    }

    pub fn hand_in(&self, ticket: &Ticket, replay: &Replay) -> Reply {
        self.send(&format!("PUT /v1/runs/{}", ticket.id), replay.to_json())
    }

    /// A new account that has [`FIRST_RUN_BONUS`], for a run that was abandoned at once.
    pub fn sign_up_with_credits(&self, name: &str) -> Self {
        let player = self.sign_up(name);
        let ticket = player.ticket();
        let career = player.hand_in(&ticket, &ticket.play(0).replay).json(200);
        assert_eq!(career["credits"], FIRST_RUN_BONUS);
        player
    }
}

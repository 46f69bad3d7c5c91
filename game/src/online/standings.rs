//! The daily leaderboard, and the replays on it.

use circuitmind_career::protocol::{Entry, Leaderboard, Token};
use circuitmind_sim::Replay;

use super::client::{Client, Failure, Request};
use super::lane::{Lane, json};

#[derive(Default)]
pub struct Standings {
    pub board: Option<Leaderboard>,
    /// The day that the player has turned to. `None` is today.
    day: Option<String>,
    wants_board: bool,
    board_lane: Lane<Leaderboard>,
    /// The entry whose replay is on its way.
    pub fetching: Option<Entry>,
    replay_lane: Lane<Replay>,
}

impl Standings {
    pub fn turn_to(&mut self, day: Option<String>) {
        self.day = day;
        self.ask_again();
    }

    /// Whatever is on its way may be out of date, so it is forgotten.
    pub fn ask_again(&mut self) {
        self.wants_board = true;
        self.board_lane = Lane::default();
    }

    /// `None` gives up on any that is on its way.
    pub fn fetch_replay(&mut self, entry: Option<Entry>) {
        self.fetching = entry;
        self.replay_lane = Lane::default();
    }

    pub fn outage(&self) -> Option<&str> {
        self.board_lane.outage()
    }

    pub fn is_idle(&self) -> bool {
        !self.wants_board
    }

    /// Gives a replay that has come, with its player's name, or what the player should be told.
    pub fn update(
        &mut self,
        seconds: f32,
        client: &Client,
        token: Option<&Token>,
    ) -> Option<Result<(String, Replay), String>> {
        if let Some(outcome) = self.board_lane.poll(seconds) {
            self.wants_board = false;
            self.board = outcome.ok().or(self.board.take());
        }
        if self.wants_board && self.board_lane.is_free() {
            let day = self.day.as_ref().map_or(String::new(), |day| format!("/{day}"));
            let request = Request::get(format!("/v1/daily{day}")).signed(token.cloned());
            self.board_lane.send(client, request, json);
        }

        let Some(outcome) = self.replay_lane.poll(seconds) else {
            if let Some(entry) = self.fetching.as_ref().filter(|_| self.replay_lane.is_free()) {
                let request = Request::get(format!("/v1/replays/{}", entry.replay));
                self.replay_lane.send(client, request, read_replay);
            }
            return None;
        };
        let name = self.fetching.take()?.name;
        match outcome {
            Ok(replay) => Some(Ok((name, replay))),
            Err(Failure::Refused(cause)) => Some(Err(format!("It cannot be watched: {cause}"))),
            Err(_) => None,
        }
    }
}

fn read_replay(body: &[u8]) -> Result<Replay, Failure> {
    Replay::from_json(&String::from_utf8_lossy(body))
        .map_err(|error| Failure::Refused(error.to_string()))
}

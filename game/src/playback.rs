//! A replay that is being watched: where it has got to, and how fast it goes.

use std::sync::Arc;

use anyhow::Result;
use circuitmind_sim::{Input, Replay, Rules};

use crate::run::Run;

pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub struct Playback {
    /// Whose run it is, or its file's name.
    pub title: String,
    pub paused: bool,
    /// One of [`SPEEDS`].
    pub speed: f32,
    /// The tick that it ends on.
    pub last_tick: u32,
    rules: Arc<Rules>,
    replay: Replay,
    inputs: Vec<Input>,
    /// How many of them have been played.
    played: usize,
}

impl Playback {
    /// With the run at its first instant.
    pub fn new(title: String, replay: Replay, rules: Arc<Rules>) -> Result<(Self, Run)> {
        let run = Run::new(rules.clone(), replay.seed, &replay.start)?;
        let inputs: Vec<_> = replay.inputs().collect();
        let last_tick = run.state.tick + inputs.iter().filter(|input| !input.paused).count() as u32;
        let playback =
            Self { title, paused: false, speed: 1.0, last_tick, rules, replay, inputs, played: 0 };
        Ok((playback, run))
    }

    pub fn next_input(&mut self) -> Option<Input> {
        let input = self.inputs.get(self.played)?;
        self.played += 1;
        Some(input.clone())
    }

    pub fn has_ended(&self) -> bool {
        self.played == self.inputs.len()
    }

    /// The run as it was at `tick`. The only way back is to play it again from its beginning.
    pub fn seek(&mut self, tick: u32) -> Result<Run> {
        let mut run = Run::new(self.rules.clone(), self.replay.seed, &self.replay.start)?;
        self.played = 0;
        while run.state.tick < tick
            && let Some(input) = self.next_input()
        {
            run.step(&input);
        }
        Ok(run)
    }
}

//! Watching a replay. It takes the world's stage, and touches no career.

use std::sync::Arc;

use anyhow::Result;
use circuitmind_sim::{Input, Replay, Rules};

use super::Game;
use crate::playback::Playback;
use crate::ui::screens::Screen;
use crate::ui::{MenuName, Notices};
use crate::world::Framing;

/// So that a replay padded with inputs that take no time cannot freeze whoever watches it.
const MOST_INPUTS_IN_A_STEP: usize = 64;

impl Game {
    pub fn watch(&mut self, title: String, replay: Replay, rules: Arc<Rules>) -> Result<()> {
        let (playback, run) = Playback::new(title, replay, rules)?;
        self.stage(run, true)?;
        self.playback = Some(playback);
        self.notices.enter_room(&self.run, &self.content.theme);
        self.show(Screen::Menu(MenuName::Replay));
        Ok(())
    }

    /// Seconds of the world to a second of the clock.
    pub(super) fn pace(&self) -> f32 {
        match &self.playback {
            Some(playback) if playback.paused => 0.0,
            Some(playback) => playback.speed,
            None => 1.0,
        }
    }

    /// What was done in the inventory took no time, so it comes with the step that follows it.
    pub(super) fn step_replay(&mut self) -> Result<()> {
        for _ in 0..MOST_INPUTS_IN_A_STEP {
            let Some(input) = self.playback.as_mut().and_then(Playback::next_input) else {
                return self.linger();
            };
            self.show_step(&input)?;
            if !input.paused {
                break;
            }
        }
        Ok(())
    }

    fn linger(&mut self) -> Result<()> {
        // The last blow's sparks and pieces still have to settle.
        if self.run.state.outcome.is_some() {
            self.show_step(&Input::default())?;
        } else if let Some(playback) = &mut self.playback {
            playback.paused = true;
            self.world.step(&self.content, &self.run, Framing::Play);
        }
        Ok(())
    }

    pub(super) fn seek(&mut self, tick: u32) -> Result<()> {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        let run = playback.seek(tick)?;
        self.notices = Notices::default();
        self.notices.set_time(self.clock);
        self.stage(run, true)
    }
}

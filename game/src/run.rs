//! One run: the simulation's state, and the recording of every input that made it.

use std::path::Path;
use std::sync::Arc;

use circuitmind_sim::{Event, Input, Replay, Rules, Start, State, Tags, step};
use web_time::SystemTime;

pub struct Run {
    pub rules: Arc<Rules>,
    pub state: State,
    /// Counts changes to what is worn, for whatever is worked out from it.
    pub gear_changes: u32,
    pub last_swing: Option<Swing>,
    replay: Replay,
    replay_name: String,
}

/// A cut of the blade.
#[derive(Clone, Copy)]
pub struct Swing {
    pub reach: f32,
    pub tags: Tags,
}

impl Run {
    pub fn new(rules: Arc<Rules>, seed: u64, start: &Start) -> anyhow::Result<Self> {
        let began = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Ok(Self {
            state: State::starting(&rules, seed, start)?,
            gear_changes: 0,
            last_swing: None,
            replay: Replay::starting(&rules, seed, start),
            replay_name: format!("{began}-seed-{seed}.json"),
            rules,
        })
    }

    /// Where a recording leaves off. It goes on in the same recording.
    pub fn resumed(rules: Arc<Rules>, replay: &Replay) -> anyhow::Result<Self> {
        let mut run = Self::new(rules, replay.seed, &replay.start)?;
        for input in replay.inputs() {
            run.step(&input);
        }
        Ok(run)
    }

    pub fn step(&mut self, input: &Input) -> Vec<Event> {
        self.replay.record(input);
        let events = step(&self.rules, &mut self.state, input);
        for event in &events {
            match *event {
                Event::Equipped { .. } | Event::Unequipped { .. } | Event::Crafted { .. } => {
                    self.gear_changes += 1
                }
                Event::Swung { reach, tags, .. } => self.last_swing = Some(Swing { reach, tags }),
                _ => {}
            }
        }
        events
    }

    /// The run so far, as JSON.
    pub fn recording(&mut self) -> String {
        self.replay.finish(&self.state);
        self.replay.to_json()
    }

    /// Writes the run so far into `folder`, over any earlier part of it.
    pub fn save_replay(&mut self, folder: &Path) -> anyhow::Result<()> {
        let path = folder.join(&self.replay_name);
        crate::save::keep_replay(&path, &self.recording())?;
        tracing::debug!("saved {}", path.display());
        Ok(())
    }
}

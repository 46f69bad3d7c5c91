//! The inputs of the unfinished run, which lead back to the very step at which it was left.

use std::sync::Arc;

use circuitmind_sim::{Replay, Rules};
use serde::{Deserialize, Serialize};

use super::Save;
use crate::run::Run;

/// Hours of play, and half of what a profile may hold.
const LARGEST_RECORDING: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// Of the checkpoint that was saved with it. An older game changes that, and leaves this.
    run_hash: String,
    replay: Arc<str>,
}

impl Save {
    /// Keeps the run as inputs, and as a checkpoint for when they can no longer be played.
    pub fn keep_run(&mut self, run: &mut Run) {
        let entrance = self.run.take();
        self.run = run.state.checkpoint().or_else(|| Some(entrance?.with_losses_of(&run.state)));
        let replay = run.recording();
        let checkpoint = self.run.as_ref().filter(|_| replay.len() <= LARGEST_RECORDING);
        self.recording =
            checkpoint.map(|it| Recording { run_hash: it.hash(), replay: replay.into() });
    }

    pub fn forget_run(&mut self) {
        self.run = None;
        self.recording = None;
    }

    /// `None` unless the inputs lead, under these rules, to the state that was left.
    pub fn exact_run(&self, rules: &Arc<Rules>) -> Option<Run> {
        let run_hash = self.run.as_ref()?.hash();
        let recording = self.recording.as_ref().filter(|it| it.run_hash == run_hash)?;
        let replay = Replay::from_json(&recording.replay).ok();
        let replay = replay.filter(|replay| replay.rules_hash == rules.hash())?;
        let run = Run::resumed(rules.clone(), &replay).ok()?;
        (replay.state_hash == Some(run.state.hash())).then_some(run)
    }
}

//! Recorded runs: a seed and every input, with hashes to check them by.

use serde::{Deserialize, Serialize};

use crate::{Buttons, Command, Input, Rules, Start, StartError, State, TICKS_PER_SECOND, step};

const VERSION: u32 = 1;
const LONGEST_HOURS: u64 = 12;

/// Everything needed to play a run again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    version: u32,
    /// The [`Rules::hash`] that it was recorded under.
    pub rules_hash: String,
    pub seed: u64,
    #[serde(default)]
    pub start: Start,
    /// The [`State::hash`] at its end, once it is finished.
    pub state_hash: Option<String>,
    inputs: Vec<Stretch>,
}

/// One input, repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stretch {
    steps: u32,
    buttons: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<Command>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    #[error("not a replay")]
    Malformed(#[from] serde_json::Error),
    #[error("it is a version {0} replay, and this game reads up to version {VERSION}")]
    Newer(u32),
    #[error("it is longer than {LONGEST_HOURS} hours")]
    TooLong,
    #[error("it cannot start under these rules")]
    Start(#[from] StartError),
}

/// What playing a replay showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Verified,
    /// The same rules led to another state.
    Mismatch,
    /// It was recorded under other rules, so it cannot be verified.
    OtherRules,
    /// It has no final hash to check.
    Unfinished,
}

impl Replay {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self::starting(rules, seed, &Start::default())
    }

    /// For a run begun by [`State::starting`].
    pub fn starting(rules: &Rules, seed: u64, start: &Start) -> Self {
        Self {
            version: VERSION,
            rules_hash: rules.hash(),
            seed,
            start: start.clone(),
            state_hash: None,
            inputs: Vec::new(),
        }
    }

    /// Call this with every input that is given to [`step`].
    pub fn record(&mut self, input: &Input) {
        let Input { buttons, commands, paused } = input;
        match self.inputs.last_mut() {
            _ if *paused && commands.is_empty() => {}
            Some(last)
                if (last.buttons, last.paused) == (buttons.bits(), *paused)
                    && last.commands.is_empty()
                    && commands.is_empty() =>
            {
                last.steps += 1;
            }
            _ => self.inputs.push(Stretch {
                steps: 1,
                buttons: buttons.bits(),
                commands: commands.clone(),
                paused: *paused,
            }),
        }
    }

    /// Notes the state that the inputs so far have led to.
    pub fn finish(&mut self, state: &State) {
        self.state_hash = Some(state.hash());
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.iter().flat_map(|Stretch { steps, buttons, commands, paused }| {
            let input = Input {
                buttons: Buttons::from_bits(*buttons),
                commands: commands.clone(),
                paused: *paused,
            };
            std::iter::repeat_n(input, *steps as usize)
        })
    }

    /// A step with several commands counts once for each.
    pub fn steps(&self) -> u64 {
        let steps = |it: &Stretch| u64::from(it.steps) * it.commands.len().max(1) as u64;
        self.inputs.iter().map(steps).sum()
    }

    /// The state before the first input.
    pub fn initial_state(&self, rules: &Rules) -> Result<State, ReplayError> {
        Ok(State::starting(rules, self.seed, &self.start)?)
    }

    /// Plays it to the end.
    pub fn play(&self, rules: &Rules) -> Result<(State, Verdict), ReplayError> {
        let mut state = self.initial_state(rules)?;
        for input in self.inputs() {
            step(rules, &mut state, &input);
        }
        let verdict = match &self.state_hash {
            _ if self.rules_hash != rules.hash() => Verdict::OtherRules,
            None => Verdict::Unfinished,
            Some(hash) if *hash == state.hash() => Verdict::Verified,
            Some(_) => Verdict::Mismatch,
        };
        Ok((state, verdict))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a replay has only string keys")
    }

    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        let Header { version } = serde_json::from_str(text)?;
        if version > VERSION {
            return Err(ReplayError::Newer(version));
        }
        let replay: Self = serde_json::from_str(text)?;
        if replay.steps() > LONGEST_HOURS * 3600 * u64::from(TICKS_PER_SECOND) {
            return Err(ReplayError::TooLong);
        }
        Ok(replay)
    }
}

//! What is kept between runs, and the [`Store`] that keeps it.
//! Players know it as their profile, so its files and messages call it that.

mod files;
mod mending;
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
#[cfg_attr(target_family = "wasm", path = "local_storage.rs")]
mod place;
mod recording;
mod settings;
mod store;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typed_tests;
mod writer;

use std::collections::BTreeSet;

use circuitmind_career::Career;
use circuitmind_sim::{Checkpoint, Id};
use serde::{Deserialize, Serialize};

pub use files::Document;
pub use mending::Loss;
pub use place::{keep_replay, make_private_folder};
pub use settings::{Comfort, Settings, WindowMode};
pub use store::Store;

/// Keys that this version does not know. They are written back as they were read.
pub type Unknown = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    /// The local one. A server's is kept apart.
    #[serde(flatten)]
    pub career: Career,
    /// The controls that need no more prompting.
    pub learned: BTreeSet<Id>,
    pub settings: Settings,
    /// The local career's run that was left unfinished.
    pub run: Option<Checkpoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recording: Option<recording::Recording>,
    #[serde(flatten)]
    unknown: Unknown,
}

impl From<Career> for Save {
    fn from(career: Career) -> Self {
        Self { career, ..Self::default() }
    }
}

impl Document for Save {
    const STEM: &str = "profile";
    const LARGEST_FILE: u64 = 4 << 20;

    fn read(mut keys: Unknown) -> serde_json::Result<(Self, Vec<Loss>)> {
        let losses = mending::mend(&mut keys, &[]);
        let mut save: Self = serde_json::from_value(keys.into())?;
        save.settings.clamp();
        Ok((save, losses))
    }
}

impl Store<Save> {
    pub fn settings(&self) -> &Settings {
        &self.get().settings
    }
}

//! The sound table: every TOML file under `audio/`, a later pack's entries over an earlier one's.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ferrite::asset::{Assets, suggestion};
use serde::Deserialize;

use super::{Cue, Sound};
use crate::typed_file::{self, Version, read};

const OWN_FILES: [&str; 2] = ["audio/sounds.toml", "audio/more-sounds.toml"];
/// A mod that sets one of these means it for every boss or enemy, over the game's own details.
const SET_AS_A_WHOLE: [Cue; 2] = [Cue::BossMusic, Cue::Kill];

pub struct Table {
    pub(super) assets: Arc<Assets>,
    pub(super) entries: BTreeMap<Sound, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Version,
    sounds: BTreeMap<Sound, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    /// Played in turn. None is silence.
    pub clips: Vec<String>,
    #[serde(default)]
    pub gain_db: f32,
    /// Each playing is up to this far off pitch, so that a repeat does not sound like one.
    #[serde(default)]
    pub semitones: f32,
    /// How many may sound together.
    pub voices: Option<usize>,
}

impl TryFrom<String> for Sound {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let mut parts = key.splitn(2, '/');
        let name = parts.next().unwrap_or_default();
        let detail = parts.next();
        let Some(&cue) = Cue::ALL.iter().find(|cue| cue.name() == name) else {
            let suggestion = suggestion(name, Cue::ALL.iter().map(|cue| cue.name()));
            return Err(format!("`{name}` is not a cue{suggestion}"));
        };
        Ok(detail.map_or(cue.into(), |detail| cue.of(detail)))
    }
}

impl Table {
    pub fn load(assets: &Arc<Assets>) -> Result<Self> {
        let mut entries = BTreeMap::<Sound, Entry>::new();
        let mut added = BTreeMap::new();
        for path in typed_file::list(assets, "audio") {
            let into = if OWN_FILES.contains(&path.as_str()) { &mut entries } else { &mut added };
            for (sound, entry) in read::<File>(assets, &path)?.sounds {
                entry.check(assets).with_context(|| format!("{path}: `{}`", sound.cue.name()))?;
                into.insert(sound, entry);
            }
        }
        for cue in SET_AS_A_WHOLE.into_iter().filter(|&cue| added.contains_key(&cue.into())) {
            entries.retain(|sound, _| sound.cue != cue);
        }
        entries.append(&mut added);
        Ok(Self { assets: assets.clone(), entries })
    }

    /// The entry for this very sound, or else its cue's, and a number that no other entry has.
    pub(super) fn find(&self, sound: &Sound) -> Option<(usize, &Entry)> {
        let (key, entry) =
            self.entries.get_key_value(sound).or(self.entries.get_key_value(&sound.cue.into()))?;
        Some((self.entries.range(..key).count(), entry))
    }
}

impl Entry {
    fn check(&self, assets: &Assets) -> Result<()> {
        ensure!((-60.0..=24.0).contains(&self.gain_db), "gain_db must be from -60 to 24");
        ensure!((0.0..=12.0).contains(&self.semitones), "semitones must be from 0 to 12");
        Ok(self.clips.iter().try_for_each(|clip| assets.path(clip).map(drop))?)
    }
}

//! What is in a pack right now. A file that has not changed is not read again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::STATE_FOLDER;
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{SUFFIX, Sidecar};
use crate::asset::stamp::Stamp;
use crate::asset::{AssetId, Folder, Kind, Pack, content, gltf, reference, text};

#[derive(Default)]
pub struct Survey {
    /// Assets, and the buffers of models.
    pub files: BTreeMap<String, Arc<Facts>>,
    /// By the path of the asset, which may be gone. `None` is an `.asset` file that cannot be read.
    pub sidecars: BTreeMap<String, Option<Arc<Sidecar>>>,
    pub folders: Vec<String>,
    pub problems: Vec<Error>,
    pub littered: Vec<String>,
}

/// What reading a file showed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Facts {
    /// `None` for a buffer.
    pub kind: Option<Kind>,
    pub hash: String,
    /// Of its very bytes, if their line ends make that differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exact_hash: Option<String>,
    /// The URIs of a model's files, or the references in a typed file, as written.
    /// `None` if it does not parse.
    pub names: Option<Vec<String>>,
}

/// What earlier surveys read. Losing it costs only time.
#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    pub ids: HashSet<AssetId>,
    facts: HashMap<String, (Stamp, Arc<Facts>)>,
    #[serde(skip)]
    sidecars: HashMap<String, (Stamp, Arc<Sidecar>)>,
    #[serde(skip)]
    unsaved: bool,
}

impl Survey {
    pub fn of(pack: &Pack, memory: &mut Memory) -> Self {
        let settled_before = Stamp::settled_before();
        let listing = pack.list("");
        let mut survey = Self {
            folders: listing.folders,
            problems: listing.problems,
            littered: listing.littered,
            ..Self::default()
        };
        let (sidecars, others): (Vec<_>, Vec<_>) =
            listing.files.into_iter().partition(|file| file.0.ends_with(SUFFIX));
        let is_buffer = |path: &str| path.to_ascii_lowercase().ends_with(".bin");
        let is_wanted = |path: &str| Kind::of(path).is_some() || is_buffer(path);
        let files = others.into_iter().filter(|(path, _)| is_wanted(path)).collect();

        let read_facts = |path: &str, bytes: &[u8]| Ok(Facts::of(path, bytes));
        let (files, learned) = read_all(pack, files, &mut memory.facts, settled_before, read_facts);
        memory.unsaved |= learned;
        for (path, facts) in files {
            match facts {
                Ok(facts) => drop(survey.files.insert(path, facts)),
                Err(error) => survey.problems.push(error),
            }
        }
        let read_sidecar = |_: &str, bytes: &[u8]| Sidecar::parse(bytes);
        let (sidecars, _) =
            read_all(pack, sidecars, &mut memory.sidecars, settled_before, read_sidecar);
        for (mut path, sidecar) in sidecars {
            path.truncate(path.len() - SUFFIX.len());
            survey.sidecars.insert(path, sidecar.map_err(|error| survey.problems.push(error)).ok());
        }
        survey.accept_exact_hashes();
        survey
    }

    /// Ferrite 0.1.0 recorded hashes with the line ends in them. Such a file has not changed.
    fn accept_exact_hashes(&mut self) {
        let exact =
            self.files.values().filter_map(|facts| Some((facts.exact_hash.as_ref()?, &facts.hash)));
        let exact: HashMap<_, _> = exact.collect();
        for sidecar in self.sidecars.values_mut().flatten() {
            if let Some(hash) = exact.get(&sidecar.hash) {
                Arc::make_mut(sidecar).hash.clone_from(hash);
            }
        }
    }

    pub fn assets(&self) -> impl Iterator<Item = (&String, Kind, &Arc<Facts>)> {
        self.files.iter().filter_map(|(path, facts)| Some((path, facts.kind?, facts)))
    }

    pub fn sidecar(&self, asset: &str) -> Option<&Arc<Sidecar>> {
        self.sidecars.get(asset)?.as_ref()
    }
}

type Readings<T> = Vec<(String, Result<Arc<T>, Error>)>;

/// Also says whether anything new was remembered.
fn read_all<T: Send + Sync>(
    pack: &Pack,
    files: Vec<(String, Stamp)>,
    memory: &mut HashMap<String, (Stamp, Arc<T>)>,
    settled_before: u64,
    read: impl Fn(&str, &[u8]) -> Result<T, String> + Sync,
) -> (Readings<T>, bool) {
    let old = std::mem::take(memory);
    let recall = |path: &str, stamp: &Stamp| {
        old.get(path).filter(|known| known.0 == *stamp).map(|known| known.1.clone())
    };
    let read = |path: &str| {
        let value =
            pack.peek(path).map_err(|error| error.to_string()).and_then(|bytes| read(path, &bytes));
        value.map(Arc::new).map_err(|cause| Error::new(pack.locate(path), cause))
    };
    let values: Vec<_> = files
        .par_iter()
        .map(|(path, stamp)| recall(path, stamp).map_or_else(|| read(path), Ok))
        .collect();
    let mut learned = false;
    for ((path, stamp), value) in files.iter().zip(&values) {
        if stamp.touched < settled_before
            && let Ok(value) = value
        {
            learned |= recall(path, stamp).is_none();
            memory.insert(path.clone(), (*stamp, value.clone()));
        }
    }
    (files.into_iter().map(|(path, _)| path).zip(values).collect(), learned)
}

/// A game's own files have cameras and skies too, so those make a scene only with nothing foreign
/// beside them.
fn is_scene(table: &toml::Table) -> bool {
    const SURROUNDINGS: [&str; 7] = ["version", "clear", "camera", "sun", "sky", "fog", "settings"];
    let has = |keys: &[&str]| keys.iter().any(|key| table.contains_key(*key));
    has(&["object", "light", "decal", "emitter"])
        || has(&["camera", "sky"]) && table.keys().all(|key| SURROUNDINGS.contains(&key.as_str()))
}

impl Facts {
    pub fn of(path: &str, bytes: &[u8]) -> Self {
        let mut kind = Kind::of(path);
        let names = match kind {
            Some(Kind::Model) => gltf::linked_files(bytes),
            Some(typed) if typed.is_toml() => text::table(bytes).ok().map(|table| {
                if typed == Kind::Data && is_scene(&table) && !path.starts_with("data/") {
                    kind = Some(Kind::Scene);
                }
                reference::all(table)
            }),
            _ => Some(Vec::new()),
        };
        let hash = content_hash(path, bytes);
        let may_differ = content::is_text(path, bytes) && bytes.contains(&b'\r');
        let exact_hash = may_differ
            .then(|| content::shortened(blake3::hash(bytes)))
            .filter(|exact| *exact != hash);
        Self { kind, hash, exact_hash, names }
    }
}

pub fn content_hash(path: &str, bytes: &[u8]) -> String {
    content::shortened(content::hash(path, bytes))
}

impl Memory {
    /// The number in the name is the format's version.
    const FILE: &str = "scan-2.json";

    pub fn recall(project: &Folder) -> Self {
        let read = |name| {
            serde_json::from_slice::<Self>(&project.read(format!("{STATE_FOLDER}/{name}")).ok()?)
                .ok()
        };
        // Version 1 hashed line ends and decoded URIs, so only its ids still hold.
        let migrated = || {
            read("scan-1.json").map(|old| Self { ids: old.ids, unsaved: true, ..Self::default() })
        };
        read(Self::FILE).or_else(migrated).unwrap_or_default()
    }

    pub fn note_ids(&mut self, survey: &Survey) {
        let ids = super::identity::ids(survey).map(|(id, _)| id).collect();
        self.unsaved |= ids != self.ids;
        self.ids = ids;
    }

    pub fn keep(&mut self, project: &Folder) {
        if std::mem::take(&mut self.unsaved) {
            let file = format!("{STATE_FOLDER}/{}", Self::FILE);
            let json = serde_json::to_vec(self).in_file(&file);
            if let Err(error) = json.and_then(|json| project.write(&file, json)) {
                tracing::debug!("the next scan will be slower: {error}");
            }
        }
    }
}

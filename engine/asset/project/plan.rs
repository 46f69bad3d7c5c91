//! What a scan has to write to bring `.asset` files and typed paths up to date.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use toml::Value;

use super::document::Document;
use super::identity::{self, MovedAsset};
use super::links::Places;
use super::survey::{Facts, Survey};
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{self, Sidecar};
use crate::asset::{AssetId, Folder, Kind, Pack, reference, text};

const FORMER_PATHS: usize = 8;

/// Something that a scan found or did. Paths are from the top of the project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A file was given its first id.
    Added {
        /// The new asset.
        path: String,
    },
    /// An asset's content differs from what the last scan saw.
    Changed {
        /// Where it is now.
        path: String,
    },
    /// An asset is elsewhere, and has kept its id.
    Moved {
        /// Where the last scan saw it.
        from: String,
        /// Where it is now.
        to: String,
    },
    /// A file came with another's id, and was given its own.
    Copied {
        /// The original, which keeps the id.
        from: String,
        /// The copy.
        to: String,
    },
    /// An asset's references now name where their targets have gone.
    Relinked {
        /// The asset that was rewritten, or whose `.asset` file was.
        path: String,
    },
    /// A file was copied in.
    Imported {
        /// The source, anywhere on the disk.
        from: PathBuf,
        /// The copy.
        to: String,
        /// A model or a link named it, from outside the folder that was being imported.
        is_foreign: bool,
    },
}

impl Event {
    /// What the user should be told before sharing the project.
    pub fn warning(&self) -> Option<Error> {
        let Self::Imported { from, to, is_foreign: true } = self else { return None };
        let cause =
            format!("it lies outside the imported model's folder, and was copied in as {to}");
        Some(Error::new(from, cause))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Added { path } => write!(formatter, "added {path}"),
            Self::Changed { path } => write!(formatter, "changed {path}"),
            Self::Moved { from, to } => write!(formatter, "moved {from} to {to}"),
            Self::Copied { from, to } => write!(formatter, "copied {from} to {to}, with a new id"),
            Self::Relinked { path } => write!(formatter, "relinked {path}"),
            Self::Imported { from, to, .. } => {
                write!(formatter, "imported {to} from {}", from.display())
            }
        }
    }
}

/// Carried out in the order of its fields.
/// `.asset` files come last, since they hold the evidence of a move.
#[derive(Default)]
pub struct Plan {
    moved: Vec<MovedAsset>,
    typed_files: Vec<(String, Vec<u8>)>,
    sidecars: Vec<(String, Vec<u8>)>,
    pub events: Vec<Event>,
}

/// Why a plan was not carried out.
pub enum Unfinished {
    NothingWritten(Error),
    /// The next scan goes on from where it stopped.
    PartlyWritten(Error),
}

/// One of the project's assets, as its `.asset` file has it and as it should.
pub struct Record {
    pub kind: Kind,
    pub facts: Arc<Facts>,
    pub old: Arc<Sidecar>,
    pub new: Sidecar,
    /// The asset whose name its `.asset` file bears at present, if there is one.
    filed_under: Option<String>,
}

impl Record {
    fn is_outdated(&self) -> bool {
        self.new != *self.old
    }

    /// Elsewhere, and otherwise as it was: what it names, it names from its old folder.
    pub fn only_moved(&self) -> bool {
        self.old.id == self.new.id
            && self.old.path != self.new.path
            && self.old.hash == self.facts.hash
    }
}

impl Plan {
    /// Leaves `survey` as the pack will be once the plan is carried out.
    pub fn new(
        pack: &Pack,
        survey: &mut Survey,
        beneath: &[Survey],
        own_ids: &HashSet<AssetId>,
    ) -> Self {
        let moved = identity::moved_without_sidecars(pack, survey);
        let mut plan = Self { moved, ..Self::default() };
        for MovedAsset { old, new } in &plan.moved {
            let sidecar = survey.sidecars.remove(old).flatten();
            survey.sidecars.insert(new.clone(), sidecar);
        }
        let mut records = plan.records(survey, &identity::copies(pack, survey, beneath, own_ids));
        let places = Places::new(pack, survey, beneath, &records);
        let failures =
            records.iter_mut().filter_map(|record| plan.settle(record, pack, &places).err());
        let failures: Vec<_> = failures.collect();
        survey.problems.extend(failures);
        for Record { facts, new, .. } in records.into_iter().filter(Record::is_outdated) {
            survey.files.insert(new.path.clone(), facts);
            survey.sidecars.insert(new.path.clone(), Some(Arc::new(new)));
        }
        plan
    }

    /// Every asset but those whose `.asset` file cannot be read, which is never overwritten.
    fn records(&mut self, survey: &Survey, copies: &HashMap<String, String>) -> Vec<Record> {
        let filed: HashMap<_, _> =
            self.moved.iter().map(|moved| (&moved.new, &moved.old)).collect();
        let mut records = Vec::new();
        for (path, kind, facts) in survey.assets() {
            let has_sidecar = survey.sidecars.contains_key(path);
            let filed_under = has_sidecar.then(|| filed.get(path).unwrap_or(&path).to_string());
            let Some(old) = survey.sidecars.get(path).cloned().unwrap_or(Some(Arc::default()))
            else {
                continue;
            };
            let mut new =
                Sidecar { path: path.clone(), hash: facts.hash.clone(), ..Sidecar::clone(&old) };
            if old.id.is_none() || copies.contains_key(path) {
                new.id = Some(AssetId::random());
                new.former_paths = Vec::new();
                self.events.push(match copies.get(path) {
                    Some(original) => Event::Copied { from: original.clone(), to: path.clone() },
                    None => Event::Added { path: path.clone() },
                });
            } else if old.path != *path && !old.path.is_empty() {
                new.former_paths.retain(|former| *former != old.path);
                new.former_paths.insert(0, old.path.clone());
                self.events.push(Event::Moved { from: old.path.clone(), to: path.clone() });
            }
            if old.id == new.id && old.hash != new.hash {
                self.events.push(Event::Changed { path: path.clone() });
            }
            // A path that another file has taken means that file from now on.
            new.former_paths.retain(|former| !survey.files.contains_key(former));
            new.former_paths.truncate(FORMER_PATHS);
            records.push(Record { kind, facts: facts.clone(), old, new, filed_under });
        }
        records
    }

    /// Points one asset's references at where things are now, and writes down what has changed.
    fn settle(&mut self, record: &mut Record, pack: &Pack, places: &Places) -> Result<(), Error> {
        let path = record.new.path.clone();
        let mut relinked = false;
        let mut names = record.facts.names.iter().flatten();
        if record.kind == Kind::Model {
            record.new.links = places.links(record);
        } else if names.any(|name| places.retarget(record, name).is_some()) {
            let mut document = Document::read(pack, &path)?;
            document.replace_references(|name| places.retarget(record, name));
            let bytes = document.to_bytes();
            record.facts = Arc::new(Facts::of(&path, &bytes));
            record.new.hash.clone_from(&record.facts.hash);
            self.typed_files.push((path.clone(), bytes));
            relinked = true;
        }
        for table in record.new.materials.values_mut() {
            reference::replace_all(table, &mut |name| {
                places.moved_to(name).unwrap_or_else(|| name.to_owned())
            });
        }
        let has_moved_pictures = moved_pictures(&record.old, places).next().is_some();
        if relinked || has_moved_pictures || record.new.materials != record.old.materials {
            self.events.push(Event::Relinked { path: path.clone() });
        }
        // A preview moves no `.asset` file, so it needs a draft of one that lies elsewhere.
        let is_misfiled = record.filed_under.as_ref() != Some(&path);
        if has_moved_pictures || is_misfiled || record.is_outdated() {
            self.sidecars.push((sidecar::beside(&path), sidecar_text(record, pack, places)?));
        }
        Ok(())
    }

    /// Every file is drafted before any is replaced, so a full disk changes nothing.
    pub fn commit(&self, folder: &Folder) -> Result<(), Unfinished> {
        let locate = |path: &str| folder.root().join(path);
        let stage = |(path, bytes): &(String, Vec<u8>)| {
            let draft = folder.stage(path.as_ref(), bytes).in_file(locate(path))?;
            Ok((locate(path), draft))
        };
        let files = self.typed_files.par_iter().chain(&self.sidecars);
        let drafts: Vec<_> =
            files.map(stage).collect::<Result<_, _>>().map_err(Unfinished::NothingWritten)?;
        for MovedAsset { old, new } in &self.moved {
            let old = sidecar::beside(old);
            folder
                .rename(&old, &sidecar::beside(new))
                .in_file(locate(&old))
                .map_err(Unfinished::PartlyWritten)?;
        }
        let published =
            drafts.into_iter().try_for_each(|(file, draft)| draft.publish().in_file(file));
        published.map_err(Unfinished::PartlyWritten)
    }

    /// The files that it would write.
    pub fn drafts(&self) -> BTreeMap<String, Vec<u8>> {
        self.typed_files.iter().chain(&self.sidecars).cloned().collect()
    }
}

fn sidecar_text(record: &Record, pack: &Pack, places: &Places) -> Result<Vec<u8>, Error> {
    let Record { new, filed_under, .. } = record;
    let mut document = match filed_under {
        Some(asset) => Document::read(pack, &sidecar::beside(asset))?,
        None => Document::default(),
    };
    let former_paths = Some(new.former_paths.clone()).filter(|paths| !paths.is_empty());
    let values: [(&str, Option<Value>); 6] = [
        ("version", Some(text::VERSION.into())),
        ("id", new.id.map(|id| id.to_string().into())),
        ("path", Some(new.path.as_str().into())),
        ("hash", Some(new.hash.as_str().into())),
        ("former_paths", former_paths.map(Value::from)),
        ("links", Value::try_from(&new.links).ok().filter(|_| !new.links.is_empty())),
    ];
    for (key, value) in values {
        document.set(&[key], value.as_ref()).in_file(pack.locate(&sidecar::beside(&new.path)))?;
    }
    document.replace_references_under("materials", |name| places.moved_to(name));
    for (keys, path) in moved_pictures(new, places) {
        document.set(keys, Some(&path.into())).in_file(pack.locate(&sidecar::beside(&new.path)))?;
    }
    Ok(document.to_bytes())
}

/// The keys of its recipe whose pictures have moved, each with the new path.
fn moved_pictures(
    sidecar: &Sidecar,
    places: &Places,
) -> impl Iterator<Item = (&'static [&'static str], String)> {
    let moved = |keys| Some((keys, places.moved_to(sidecar.recipe_picture(keys)?)?));
    sidecar::RECIPE_PICTURES.into_iter().filter_map(moved)
}

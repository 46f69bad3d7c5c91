//! Following references to where their files have gone.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use super::plan::Record;
use super::survey::{Facts, Survey};
use crate::asset::sidecar::Link;
use crate::asset::{AssetId, Kind, Pack, gltf, path};

/// Where files are, and where they used to be.
pub struct Places<'a> {
    pack: &'a Pack,
    /// The project's, then those of the packs beneath it.
    surveys: Vec<&'a Survey>,
    by_former_path: HashMap<String, String>,
    by_hash: OnceCell<HashMap<&'a str, &'a String>>,
}

impl<'a> Places<'a> {
    pub fn new(
        pack: &'a Pack,
        survey: &'a Survey,
        beneath: &'a [Survey],
        records: &[Record],
    ) -> Self {
        let foreign = beneath
            .iter()
            .flat_map(|survey| survey.sidecars.values().flatten().map(|sidecar| &**sidecar));
        let mut by_former_path = HashMap::new();
        for sidecar in foreign.chain(records.iter().map(|record| &record.new)) {
            for former in &sidecar.former_paths {
                by_former_path.insert(former.clone(), sidecar.path.clone());
            }
        }
        let surveys = [survey].into_iter().chain(beneath.iter().rev()).collect();
        Self { pack, surveys, by_former_path, by_hash: OnceCell::new() }
    }

    fn facts(&self, path: &str) -> Option<&Facts> {
        self.surveys.iter().find_map(|survey| survey.files.get(path)).map(|facts| &**facts)
    }

    /// The disk has the last word, since a survey passes over hidden files and linked folders.
    fn exists(&self, path: &str) -> bool {
        self.facts(path).is_some() || self.pack.stamp(path).is_some()
    }

    fn find(&self, path: String) -> Option<String> {
        if self.exists(&path) { Some(path) } else { self.by_former_path.get(&path).cloned() }
    }

    /// The new spelling of a path from the top of the pack, if it needs one.
    pub fn moved_to(&self, name: &str) -> Option<String> {
        let path = path::clean(name);
        self.by_former_path.get(&path).filter(|_| !self.exists(&path)).cloned()
    }

    /// The new spelling of a reference in a typed file, if it needs one.
    /// Only a scene names files from its own folder.
    pub fn retarget(&self, record: &Record, name: &str) -> Option<String> {
        if record.kind != Kind::Scene {
            return self.moved_to(name);
        }
        if AssetId::parse(name).is_some() || path::is_absolute(name) {
            return None;
        }
        let here = path::folder(&record.new.path);
        let before = path::folder(&record.old.path);
        let before = if record.old.path.is_empty() { here } else { before };
        let folders = if record.only_moved() { [before, here] } else { [here, before] };
        let target = folders.into_iter().find_map(|folder| self.find(path::join(folder, name)))?;
        (target != path::join(here, name)).then(|| path::relative(here, &target))
    }

    /// Where each buffer and texture of a model is now.
    /// A model that does not parse keeps the links it had.
    pub fn links(&self, model: &Record) -> BTreeMap<String, Link> {
        let Some(uris) = &model.facts.names else { return model.old.links.clone() };
        let is_known = |name: &str| {
            model.old.links.contains_key(name)
                || self.exists(&path::join(path::folder(&model.new.path), name))
        };
        let names = uris.iter().map(|uri| gltf::file_name(uri, is_known));
        names.filter_map(|name| self.link(model, &name).map(|link| (name, link))).collect()
    }

    fn link(&self, model: &Record, name: &str) -> Option<Link> {
        let link = |path: String, pinned| Link {
            hash: self.facts(&path).map(|facts| facts.hash.clone()).unwrap_or_default(),
            path,
            pinned,
        };
        let named = Some(path::join(path::folder(&model.new.path), name))
            .filter(|named| self.exists(named));
        let named = named.map(|path| link(path, false));
        let Some(old) = model.old.links.get(name) else { return named };
        let followed = || self.find(old.path.clone()).or_else(|| self.with_hash(&old.hash));
        let Some(named) = named else {
            return Some(followed().map_or_else(|| old.clone(), |path| link(path, false)));
        };

        // The file that it names is a stranger's if the model was put beside it, and has not been
        // exported since.
        let stays_pinned = old.pinned && model.old.hash == model.facts.hash;
        let is_stranger = stays_pinned || named.hash != old.hash && model.only_moved();
        let own = if is_stranger { followed().filter(|own| *own != named.path) } else { None };
        Some(own.map_or(named, |path| link(path, true)))
    }

    fn with_hash(&self, hash: &str) -> Option<String> {
        let index = || {
            self.surveys[0].files.iter().map(|(path, facts)| (facts.hash.as_str(), path)).collect()
        };
        self.by_hash.get_or_init(index).get(hash).map(|&path| path.clone())
    }
}

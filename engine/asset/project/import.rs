//! Copying files into the project.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Value;

use super::Project;
use super::document::Document;
use super::edit::{Step, Undo, numbered};
use super::survey::Facts;
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{self, Link, Sidecar};
use crate::asset::{Assets, Kind, Pack, path, write_atomically};

impl Project {
    /// Copies a file, with the buffers and textures that it names, or a folder's assets, into `folder`. Nothing is
    /// overwritten: a different file of the same name gets a number. Returns the assets' paths.
    pub fn import(&mut self, source: impl AsRef<Path>, folder: &str) -> Result<(Vec<String>, Undo), Error> {
        let source = source.as_ref();
        let _lock = self.lock();
        self.update();
        let mut undo = Undo::default();
        let imported = match path::from_disk(&source.canonicalize().in_file(source)?, &self.root) {
            Some(own) if !path::is_hidden(&own) => {
                let paths = self.entries().iter().filter(|entry| !entry.read_only).map(|entry| entry.path.clone());
                Ok(paths.filter(|path| path::inside(path, &own).is_some()).collect())
            }
            _ if source.is_dir() => self.import_folder(source, folder, &mut undo),
            _ => self.import_file(source, folder, &mut undo).map(|path| vec![path]),
        };
        self.update();
        Ok((imported?, undo))
    }

    fn import_file(&self, source: &Path, folder: &str, undo: &mut Undo) -> Result<String, Error> {
        let (origin, path) = Assets::around(source)?;
        let kind =
            Kind::of(&path).ok_or("not a kind of file that can be an asset; export models as glTF").in_file(source)?;
        match kind {
            Kind::Model => drop(origin.try_model(&path)?),
            Kind::Image => drop(origin.try_image(&path)?),
            _ => {}
        }
        self.copy_asset(&origin, &path, &path::join(folder, path::name(&path)), undo)
    }

    fn import_folder(&self, source: &Path, folder: &str, undo: &mut Undo) -> Result<Vec<String>, Error> {
        let pack = Pack::folder(source)?;
        let folder = path::join(folder, pack.name());
        let origin = Assets::new([pack]);
        let mut assets = origin.list("");
        assets.retain(|path| Kind::of(path).is_some());
        if assets.is_empty() {
            return Err(Error::new(source, "it holds no assets"));
        }
        // Textures first, so that they bring their own `.asset` files.
        assets.sort_by_key(|path| Kind::of(path) == Some(Kind::Model));
        assets.iter().map(|path| self.copy_asset(&origin, path, &path::join(&folder, path), undo)).collect()
    }

    /// The asset's own file lands last, so that it is never in the project without what it needs.
    fn copy_asset(&self, origin: &Assets, path: &str, wanted: &str, undo: &mut Undo) -> Result<String, Error> {
        let (wanted, pack) = (self.own_path(wanted)?, &origin.packs()[0]);
        let mut links = BTreeMap::new();
        for (name, source) in origin.source_links(path).unwrap_or_default() {
            let Ok(bytes) = pack.read(&source) else { continue };
            let named = path::join(path::folder(&wanted), &name);
            let beside = || self.own_path(&path::join(path::folder(&wanted), path::name(&name)));
            let place = self.place_for(&self.own_path(&named).or_else(|_| beside())?, &bytes, |_| true);
            self.put(&place, &bytes, undo)?;
            links.insert(name, Link { pinned: place != named, hash: Facts::of(&place, &bytes).hash, path: place });
        }

        let bytes = pack.read(path).in_file(pack.locate(path))?;
        let targets = |links: &BTreeMap<String, Link>| links.values().map(|link| link.path.clone()).collect::<Vec<_>>();
        let same_links =
            |twin: &str| self.catalogue.survey.sidecar(twin).is_none_or(|seen| targets(&seen.links) == targets(&links));
        let place = self.place_for(&wanted, &bytes, same_links);
        let settings = pack.read(&sidecar::beside(path)).ok();
        if !self.is_taken(&place) && (settings.is_some() || links.values().any(|link| link.pinned)) {
            let seen =
                Sidecar { hash: Facts::of(&place, &bytes).hash, path: place.clone(), links, ..Sidecar::default() };
            let text = self
                .adapt_sidecar(&settings.unwrap_or_default(), &seen)
                .in_file(pack.locate(&sidecar::beside(path)))?;
            write_atomically(self.root.join(sidecar::beside(&place)), text)?;
        }
        self.put(&place, &bytes, undo)?;
        Ok(place)
    }

    /// Keeps the tags, overrides and recipe that came with a file, and its id unless the project has that already.
    fn adapt_sidecar(&self, text: &[u8], seen: &Sidecar) -> Result<Vec<u8>, String> {
        let mut document = Document::parse(text)?;
        if Sidecar::parse(text)?.id.is_some_and(|id| self.entry(&id.to_string()).is_some()) {
            document.set(&["id"], None)?;
        }
        document.set(&["former_paths"], None)?;
        document.set(&["path"], Some(&seen.path.as_str().into()))?;
        document.set(&["hash"], Some(&seen.hash.as_str().into()))?;
        document.set(&["links"], Value::try_from(&seen.links).ok().filter(|_| !seen.links.is_empty()).as_ref())?;
        Ok(document.to_bytes())
    }

    /// The first name that is free or has this content already, so that importing twice, or after a crash, adds nothing.
    fn place_for(&self, wanted: &str, bytes: &[u8], also_matches: impl Fn(&str) -> bool) -> String {
        let hash = Facts::of("", bytes).hash;
        let holds_it = |path: &str| match self.own_pack().read(path) {
            Ok(held) => *held == *bytes,
            Err(_) => self.catalogue.survey.sidecar(path).is_some_and(|waiting| waiting.hash == hash),
        };
        numbered(wanted).find(|path| !self.is_taken(path) || holds_it(path) && also_matches(path)).unwrap_or_default()
    }

    fn put(&self, path: &str, bytes: &[u8], undo: &mut Undo) -> Result<(), Error> {
        if !self.root.join(path).exists() {
            write_atomically(self.root.join(path), bytes)?;
            undo.0.push(Step::discard(path));
        }
        Ok(())
    }
}

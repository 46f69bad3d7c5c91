//! Copying files into the project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Value;

use super::document::Document;
use super::edit::{Step, Undo, numbered};
use super::survey::{Facts, content_hash};
use super::{Event, Project};
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{self, Link, Sidecar};
use crate::asset::store::LinkedFile;
use crate::asset::{Assets, Kind, Pack, path};

/// What an import has done so far.
#[derive(Default)]
struct Progress {
    undo: Vec<Step>,
    events: Vec<Event>,
}

/// Where an import comes from.
struct Origin {
    /// Loose, since importing is how the files that a model names elsewhere come into a project.
    assets: Assets,
    /// The folder that the user chose, or that holds the file they chose.
    /// Anything else is copied with a warning.
    chosen: PathBuf,
    /// When a whole folder comes, the path that each of its assets gets in the project.
    places: BTreeMap<String, String>,
}

impl Origin {
    fn pack(&self) -> &Pack {
        &self.assets.packs()[0]
    }

    fn place(&self, path: &str) -> Option<String> {
        self.places.get(&path::clean(path)).cloned()
    }

    fn imported(&self, path: &str, to: &str) -> Event {
        let named = self.pack().locate(path);
        let from = named.canonicalize().unwrap_or(named);
        Event::Imported { is_foreign: !from.starts_with(&self.chosen), from, to: to.to_owned() }
    }

    /// A typed file goes on naming the assets that come with it.
    /// A scene does so unaided, since its paths are relative.
    fn content(&self, path: &str) -> Result<Vec<u8>, Error> {
        let bytes = self.pack().read(path).in_file(self.pack().locate(path))?;
        let Facts { kind, names, .. } = Facts::of(path, &bytes);
        let names_others = names.iter().flatten().any(|name| self.place(name).is_some());
        if !(names_others && kind.is_some_and(|kind| kind.is_toml() && kind != Kind::Scene)) {
            return Ok(bytes.into_owned());
        }
        let mut document = Document::read(self.pack(), path)?;
        document.replace_references(|name| self.place(name));
        Ok(document.to_bytes())
    }
}

impl Project {
    /// Copies a file, with the buffers and textures that it names, or a folder's assets, into
    /// `folder`. Nothing is overwritten: a different file of the same name gets a number.
    /// Returns the assets' paths.
    pub fn import(
        &mut self,
        source: impl AsRef<Path>,
        folder: &str,
    ) -> Result<(Vec<String>, Undo), Error> {
        let source = source.as_ref();
        let _lock = self.lock();
        self.update();
        let folders = self.catalogue.survey.folders.clone();
        let mut progress = Progress::default();
        let real = source.canonicalize().in_file(source)?;
        let imported = match path::from_disk(&real, self.root()) {
            Some(own) if !path::is_hidden(&own) => {
                let entries = self.entries().iter().filter(|entry| !entry.read_only);
                let paths = entries.map(|entry| entry.path.clone());
                Ok(paths.filter(|path| path::inside(path, &own).is_some()).collect())
            }
            _ if self.root().starts_with(&real) => {
                Err(Error::new(source, "this folder holds the project itself"))
            }
            _ if source.is_dir() => self.import_folder(source, folder, &mut progress),
            _ => self.import_file(source, folder, &mut progress).map(|path| vec![path]),
        };
        self.events.append(&mut progress.events);
        self.update();
        Ok((imported?, self.undo_of(progress.undo, &folders)))
    }

    fn import_file(
        &self,
        source: &Path,
        folder: &str,
        progress: &mut Progress,
    ) -> Result<String, Error> {
        let (around, path) = Assets::around(source)?;
        let assets = Assets::new([Pack::loose(&around.packs()[0].locate(""))?]);
        let chosen = assets.packs()[0].locate(path::folder(&path));
        let advice = "not a kind of file that can be an asset; export models as glTF";
        let kind = Kind::of(&path).ok_or(advice).in_file(source)?;
        if matches!(kind, Kind::Model | Kind::Image | Kind::Environment) {
            assets.examine(&path, kind).0.map_or(Ok(()), Err)?;
        }
        let wanted = path::join(folder, path::name(&path));
        let origin = Origin { assets, chosen, places: BTreeMap::new() };
        self.copy_asset(&origin, &path, &wanted, progress)
    }

    fn import_folder(
        &self,
        source: &Path,
        folder: &str,
        progress: &mut Progress,
    ) -> Result<Vec<String>, Error> {
        let pack = Pack::loose(source)?;
        let chosen = pack.locate("");
        let folder = path::join(folder, pack.name());
        let assets = Assets::new([pack]);
        let paths = assets.list("").into_iter().filter(|path| Kind::of(path).is_some());
        let places = paths.map(|path| (path.clone(), path::join(&folder, &path))).collect();
        let mut origin = Origin { assets, chosen, places };
        // What is named comes before what names it.
        let mut order: Vec<_> = origin.places.clone().into_iter().collect();
        order.sort_by_key(|(path, _)| {
            Kind::of(path).map(|kind| (kind.is_toml(), kind == Kind::Model, kind))
        });
        for (path, wanted) in order {
            let place = self.copy_asset(&origin, &path, &wanted, progress)?;
            origin.places.insert(path, place);
        }
        if origin.places.is_empty() {
            return Err(Error::new(source, "it holds no assets"));
        }
        Ok(origin.places.into_values().collect())
    }

    /// The asset's own file lands last, so that it is never in the project without what it needs.
    fn copy_asset(
        &self,
        origin: &Origin,
        path: &str,
        wanted: &str,
        progress: &mut Progress,
    ) -> Result<String, Error> {
        let wanted = self.own_path(wanted)?;
        let pack = origin.pack();
        let bytes = origin.content(path)?;
        let links = self.copy_links(origin, path, path::folder(&wanted), progress)?;
        let is_same = |(a, b): (&Link, &Link)| a.path == b.path;
        let sidecar_of = |twin: &str| self.catalogue.survey.sidecar(twin);
        let place = self.place_for(&wanted, &bytes, |twin| {
            sidecar_of(twin).is_none_or(|seen| seen.links.values().zip(links.values()).all(is_same))
        });
        let settings = pack.read(&sidecar::beside(path)).ok();
        let has_settings = settings.is_some();
        if !self.is_taken(&place) && (has_settings || links.values().any(|link| link.pinned)) {
            let seen = Sidecar {
                hash: content_hash(path, &bytes),
                path: place.clone(),
                links,
                ..Sidecar::default()
            };
            let mut document = self
                .adapt_sidecar(&settings.unwrap_or_default(), &seen)
                .in_file(pack.locate(&sidecar::beside(path)))?;
            document.replace_references_under("materials", |name| origin.place(name));
            self.files.write(sidecar::beside(&place), document.to_bytes())?;
            if has_settings {
                let event = origin.imported(&sidecar::beside(path), &sidecar::beside(&place));
                progress.events.push(event);
            }
        }
        self.put(&place, &bytes, origin.imported(path, &place), progress)?;
        Ok(place)
    }

    /// Puts a model's buffers and textures where it looks for them from `folder`, or as near as is
    /// free.
    fn copy_links(
        &self,
        origin: &Origin,
        model: &str,
        folder: &str,
        progress: &mut Progress,
    ) -> Result<BTreeMap<String, Link>, Error> {
        let mut links = BTreeMap::new();
        for LinkedFile { name, path: source } in
            origin.assets.source_links(model).unwrap_or_default()
        {
            let Ok(bytes) = origin.pack().read(&source) else { continue };
            let named = path::join(folder, &name);
            let wanted = self.own_path(&origin.place(&source).unwrap_or_else(|| named.clone()));
            let wanted =
                wanted.or_else(|_| self.own_path(&path::join(folder, path::name(&name))))?;
            let place = self.place_for(&wanted, &bytes, |_| true);
            self.put(&place, &bytes, origin.imported(&source, &place), progress)?;
            let hash = content_hash(&place, &bytes);
            links.insert(name, Link { pinned: place != named, hash, path: place });
        }
        Ok(links)
    }

    /// Keeps the tags, overrides and recipe that came with a file, and its id unless the project
    /// has that already.
    pub(super) fn adapt_sidecar(&self, text: &[u8], seen: &Sidecar) -> Result<Document, String> {
        let mut document = Document::parse(text)?;
        if Sidecar::parse(text)?.id.is_some_and(|id| self.entry(&id.to_string()).is_some()) {
            document.set(&["id"], None)?;
        }
        document.set(&["former_paths"], None)?;
        document.set(&["path"], Some(&seen.path.as_str().into()))?;
        document.set(&["hash"], Some(&seen.hash.as_str().into()))?;
        let links = Value::try_from(&seen.links).ok().filter(|_| !seen.links.is_empty());
        document.set(&["links"], links.as_ref())?;
        Ok(document)
    }

    /// The first name that is free or has this content already, so that importing twice, or after a
    /// crash, adds nothing.
    fn place_for(&self, wanted: &str, bytes: &[u8], also_matches: impl Fn(&str) -> bool) -> String {
        let hash = content_hash(wanted, bytes);
        let holds_it = |path: &str| match self.own_pack().read(path) {
            Ok(held) => content_hash(path, &held) == hash,
            Err(_) => {
                self.catalogue.survey.sidecar(path).is_some_and(|waiting| waiting.hash == hash)
            }
        };
        numbered(wanted)
            .find(|path| !self.is_taken(path) || holds_it(path) && also_matches(path))
            .unwrap_or_default()
    }

    fn put(
        &self,
        path: &str,
        bytes: &[u8],
        event: Event,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        if !self.files.has(path) {
            self.files.write(path, bytes)?;
            progress.undo.push(Step::discard(path));
            progress.events.push(event);
        }
        Ok(())
    }
}

//! Copying an asset within the project, or into it from a pack beneath.

use std::collections::BTreeMap;

use super::document::Document;
use super::edit::{Step, Undo, numbered};
use super::survey::content_hash;
use super::{Entry, Project};
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{self, Link, Sidecar};
use crate::asset::store::LinkedFile;
use crate::asset::{AssetId, Kind, path};

/// A file of the copy, waiting for all the others to be read.
struct NewFile {
    path: String,
    bytes: Vec<u8>,
}

impl Project {
    /// Makes a new asset at the free path `to`, with a new id and the original's settings and icon.
    /// A model gets buffers of its own, so that it outlives a re-export, and shares its textures.
    pub fn copy(&mut self, reference: &str, to: &str) -> Result<Undo, Error> {
        self.create_with(to, |project, to| {
            let entry = project.entry(reference).ok_or("no such asset").in_file(reference)?;
            if Kind::of(&entry.path) != Kind::of(to) {
                let cause = format!("the name has to end as {:?} does", path::name(&entry.path));
                return Err(Error::new(to, cause));
            }
            let files = project.files_of_copy(entry, to)?;
            for (index, file) in files.iter().enumerate() {
                if let Err(error) = project.files.write(&file.path, &file.bytes) {
                    files[..index].iter().for_each(|it| _ = project.files.remove_file(&it.path));
                    return Err(error);
                }
            }
            // An `.asset` file goes with its asset.
            let paths = files.iter().map(|file| &file.path);
            let paths = paths.filter(|path| !path.ends_with(sidecar::SUFFIX));
            Ok(paths.map(|path| Step::discard(path)).collect())
        })
    }

    /// The asset's own file is last, so that it is never in the project without what it needs.
    fn files_of_copy(&self, entry: &Entry, to: &str) -> Result<Vec<NewFile>, Error> {
        let pack = &self.assets.packs()[entry.pack];
        let bytes = match entry.kind {
            Kind::Scene => self.scene_as_seen_from(entry, path::folder(to))?,
            _ => pack.read(&entry.path).in_file(pack.locate(&entry.path))?.into_owned(),
        };
        let mut files = Vec::new();
        let links = self.links_of_copy(entry, path::folder(to), &mut files)?;
        let hash = content_hash(to, &bytes);
        let seen = Sidecar { path: to.to_owned(), hash, links, ..Sidecar::default() };

        let id = AssetId::random();
        let original = sidecar::beside(&entry.path);
        let settings = self.adapt_sidecar(&pack.read(&original).unwrap_or_default(), &seen);
        let mut settings = settings.in_file(pack.locate(&original))?;
        settings.set(&["id"], Some(&id.to_string().into())).in_file(to)?;
        if let Ok(icon) = pack.read(&entry.id.thumbnail_path()) {
            files.push(NewFile { path: id.thumbnail_path(), bytes: icon.into_owned() });
        }
        files.push(NewFile { path: sidecar::beside(to), bytes: settings.to_bytes() });
        files.push(NewFile { path: to.to_owned(), bytes });
        Ok(files)
    }

    /// Adds the model's buffers to `files`. A file that is missing stays so.
    fn links_of_copy(
        &self,
        model: &Entry,
        folder: &str,
        files: &mut Vec<NewFile>,
    ) -> Result<BTreeMap<String, Link>, Error> {
        let mut links = BTreeMap::new();
        for LinkedFile { name, path: source } in self.assets.source_links(&model.path)? {
            let Ok(bytes) = self.assets.bytes(&source) else { continue };
            let named = path::join(folder, &name);
            let mut place = source;
            if Kind::of(&place).is_none() {
                let wanted = self.own_path(&named);
                let wanted =
                    wanted.or_else(|_| self.own_path(&path::join(folder, path::name(&name))))?;
                let is_free = |path: &String| {
                    self.assets.packs().iter().all(|pack| pack.stamp(path).is_none())
                        && files.iter().all(|file| file.path != *path)
                };
                place = numbered(&wanted).find(is_free).unwrap_or_default();
                files.push(NewFile { path: place.clone(), bytes: bytes.to_vec() });
            }
            let hash = content_hash(&place, &bytes);
            links.insert(name, Link { pinned: place != named, hash, path: place });
        }
        Ok(links)
    }

    /// A scene's paths start at its own folder, and its ids are looked for in its own pack.
    fn scene_as_seen_from(&self, scene: &Entry, folder: &str) -> Result<Vec<u8>, Error> {
        let pack = &self.assets.packs()[scene.pack];
        let top = pack.locate("").to_string_lossy().into_owned();
        let destination = path::join(&self.root().to_string_lossy(), folder);
        let mut document = Document::read(pack, &scene.path)?;
        document.replace_references(|name| {
            let target = match AssetId::parse(name) {
                Some(_) => self.entry(name).filter(|_| scene.read_only)?.path.clone(),
                None if path::is_absolute(name) => return None,
                None => path::join(path::folder(&scene.path), name),
            };
            Some(path::relative(&destination, &path::join(&top, &target)))
        });
        Ok(document.to_bytes())
    }
}

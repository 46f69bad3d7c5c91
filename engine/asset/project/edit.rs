//! Changes to a project, each of which can be undone.

use std::collections::HashSet;

use toml::{Table, Value};

use super::document::Document;
use super::plan::Unfinished;
use super::{Entry, Project, STATE_FOLDER, portable};
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::{self, Sidecar};
use crate::asset::store::LinkedFile;
use crate::asset::{AssetId, Kind, path, text};

const HOW_TO_FINISH: &str =
    "the edit is half done: put that right, then run `ferrite assets import` to finish it";

/// What takes an edit back. Collect several, in the order they were made, to undo them as one.
#[derive(Clone, Debug, Default)]
pub struct Undo(Vec<Step>);

impl FromIterator<Undo> for Undo {
    fn from_iter<Edits: IntoIterator<Item = Undo>>(edits: Edits) -> Self {
        Self(edits.into_iter().flat_map(|undo| undo.0).collect())
    }
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Deleting is a move to the trash, so nothing is ever destroyed.
    Move { from: String, to: String },
    /// One value and not the whole file, so that an undo keeps what was edited elsewhere in the
    /// meantime.
    Set { asset: AssetId, in_sidecar: bool, keys: Vec<String>, value: Option<Value> },
    /// Removes the folders that an edit made on its way, unless something has been put in them.
    Tidy { folders: Vec<String> },
}

impl Step {
    pub fn discard(path: &str) -> Self {
        Self::Move {
            from: path.to_owned(),
            to: format!("{STATE_FOLDER}/trash/{}/{path}", AssetId::random()),
        }
    }
}

impl Project {
    /// Renames or moves a file or a folder. As with `mv`, a `to` that is a folder means into it.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<Undo, Error> {
        self.edit(|project| {
            let from = project.own_item(from)?;
            let into = to.ends_with(['/', '\\']) || project.is_folder(&path::clean(to));
            let to = if into && !path::is_absolute(to) {
                path::join(to, path::name(&from))
            } else {
                to.into()
            };
            let to = project.own_path(&to)?;
            if from == to {
                return Ok(Vec::new());
            }
            project.check_new_names(&to)?;
            if path::inside(&to, &from).is_some() {
                return Err(Error::new(from, "a folder cannot be moved into itself"));
            }
            if !project.is_folder(&from) && Kind::of(&from) != Kind::of(&to) {
                let cause = format!("the name has to end as {:?} does", path::name(&from));
                return Err(Error::new(to, cause));
            }
            // A buffer goes along if it can, so that other programs still open the model.
            let buffers = project.private_buffers(&from).into_iter().filter_map(|buffer| {
                let to = project.own_path(&path::join(path::folder(&to), &buffer.name)).ok()?;
                (!project.is_taken(&to)).then_some(Step::Move { from: buffer.path, to })
            });
            let buffers: Vec<_> = buffers.collect();
            Ok([Step::Move { from, to }].into_iter().chain(buffers).collect())
        })
    }

    /// Moves a file or a folder to `.ferrite/trash`. Ask [`users`](Self::users) first.
    pub fn delete(&mut self, reference: &str) -> Result<Undo, Error> {
        self.edit(|project| {
            let path = project.own_item(reference)?;
            let buffers = project.private_buffers(&path);
            let buffers = buffers.iter().map(|buffer| Step::discard(&buffer.path));
            Ok([Step::discard(&path)].into_iter().chain(buffers).collect())
        })
    }

    /// With the folders above it. The name must be free.
    pub fn create_folder(&mut self, path: &str) -> Result<Undo, Error> {
        self.create_with(path, |project, path| {
            project.files.create_folder(path).in_file(project.root().join(path))?;
            Ok(vec![Step::discard(path)])
        })
    }

    /// A new skin, material, scene or data file.
    pub fn create(&mut self, path: &str, content: impl AsRef<[u8]>) -> Result<Undo, Error> {
        self.create_with(path, |project, path| {
            project.files.write(path, content)?;
            Ok(vec![Step::discard(path)])
        })
    }

    /// Replaces all of the asset's tags.
    pub fn set_tags(&mut self, reference: &str, tags: &[String]) -> Result<Undo, Error> {
        self.set_setting(reference, &["tags"], Some(tags.to_vec().into()))
    }

    /// Sets or removes a value or a table in the asset's `.asset` file.
    pub fn set_setting(
        &mut self,
        reference: &str,
        keys: &[&str],
        value: Option<Value>,
    ) -> Result<Undo, Error> {
        self.set(reference, true, keys, value)
    }

    /// Sets or removes a value or a table in an asset that is a TOML file.
    /// With no keys, the table is the whole file.
    pub fn set_value(
        &mut self,
        reference: &str,
        keys: &[&str],
        value: Option<Value>,
    ) -> Result<Undo, Error> {
        self.set(reference, false, keys, value)
    }

    /// Returns what redoes the edit.
    pub fn undo(&mut self, undo: Undo) -> Result<Undo, Error> {
        self.edit(|_| Ok(undo.0.into_iter().rev().collect()))
    }

    /// `wanted`, or if that is taken, the same with a number: `gold-2.skin.toml`.
    pub fn free_path(&self, wanted: &str) -> String {
        numbered(&path::clean(wanted))
            .find(|path| !self.is_taken(path) && self.catalogue.at(path).is_none())
            .unwrap_or_default()
    }

    fn set(
        &mut self,
        reference: &str,
        in_sidecar: bool,
        keys: &[&str],
        value: Option<Value>,
    ) -> Result<Undo, Error> {
        let keys = keys.iter().map(|key| key.to_string()).collect();
        self.edit(|project| {
            Ok(vec![Step::Set { asset: project.own_entry(reference)?.id, in_sidecar, keys, value }])
        })
    }

    /// `create` returns the steps that take its files away again.
    pub(super) fn create_with(
        &mut self,
        path: &str,
        create: impl FnOnce(&Self, &str) -> Result<Vec<Step>, Error>,
    ) -> Result<Undo, Error> {
        let path = self.own_path(path)?;
        self.check_new_names(&path)?;
        let _lock = self.lock();
        self.ensure_free(&path)?;
        self.update();
        let folders = self.catalogue.survey.folders.clone();
        let steps = create(self, &path)?;
        self.update();
        Ok(self.undo_of(steps, &folders))
    }

    /// Undoing ends by removing each folder that was not there `before`.
    pub(super) fn undo_of(&self, mut steps: Vec<Step>, before: &[String]) -> Undo {
        let before: HashSet<_> = before.iter().collect();
        let new = self.catalogue.survey.folders.iter().filter(|folder| !before.contains(folder));
        let folders: Vec<_> = new.cloned().collect();
        if !folders.is_empty() {
            steps.insert(0, Step::Tidy { folders });
        }
        Undo(steps)
    }

    /// Takes all the steps or, if one fails, none.
    fn edit(
        &mut self,
        choose: impl FnOnce(&Self) -> Result<Vec<Step>, Error>,
    ) -> Result<Undo, Error> {
        let _lock = self.lock();
        self.update();
        let folders = self.catalogue.survey.folders.clone();
        let mut undo = Vec::new();
        let mut steps = choose(self)?.into_iter();
        if let Err(error) = steps.try_for_each(|step| self.take(step).map(|back| undo.extend(back)))
        {
            return self.roll_back(undo, &folders).and(Err(error));
        }
        // A value is whole once it is written, but a move only once the files that name it have
        // followed.
        let has_moved = undo.iter().any(|step| matches!(step, Step::Move { .. }));
        match self.try_update().err().filter(|_| has_moved) {
            None => Ok(self.undo_of(undo, &folders)),
            Some(Unfinished::PartlyWritten(error)) => Err(with_advice(&error, HOW_TO_FINISH)),
            Some(Unfinished::NothingWritten(error)) => {
                self.roll_back(undo, &folders).and(Err(with_advice(&error, "nothing was moved")))
            }
        }
    }

    /// `folders` are those that were there before the edit.
    fn roll_back(&mut self, undo: Vec<Step>, folders: &[String]) -> Result<(), Error> {
        let undone = undo.iter().rev().try_for_each(|back| self.take(back.clone()).map(drop));
        for step in &undo {
            let Step::Move { from, .. } = step else { continue };
            let mut above = path::folder(from);
            while !above.is_empty() && !folders.iter().any(|old| old == above) {
                self.files.remove_empty_folder(above).ok();
                above = path::folder(above);
            }
        }
        self.update();
        undone.map_err(|stuck| with_advice(&stuck, HOW_TO_FINISH))
    }

    /// Returns the opposite step. Tidying needs none, since a move makes its own folders.
    fn take(&mut self, step: Step) -> Result<Option<Step>, Error> {
        match step {
            Step::Move { from, to } => {
                self.move_files(&from, &to).map(|()| Some(Step::Move { from: to, to: from }))
            }
            Step::Tidy { mut folders } => {
                folders.sort();
                folders.iter().rev().for_each(|folder| _ = self.files.remove_empty_folder(folder));
                Ok(None)
            }
            Step::Set { asset, in_sidecar, keys, value } => {
                // An earlier step may have moved it, or brought it back.
                if self.entry(&asset.to_string()).is_none_or(|entry| !self.files.has(&entry.path)) {
                    self.update();
                }
                let entry = self.own_entry(&asset.to_string())?;
                let old = self.write_value(entry, in_sidecar, &keys, value)?;
                Ok(Some(Step::Set { asset, in_sidecar, keys, value: old }))
            }
        }
    }

    fn move_files(&self, from: &str, to: &str) -> Result<(), Error> {
        // Where names ignore case, the file that seems to be in the way is the one being renamed.
        if from.to_lowercase() != to.to_lowercase()
            || self.catalogue.survey.files.contains_key(to)
            || self.is_folder(to)
        {
            self.ensure_free(to)?;
        }
        if !self.files.has(from) {
            return Err(Error::new(self.root().join(from), "no such file or folder"));
        }
        self.files.create_folder(path::folder(to)).in_file(self.root().join(to))?;
        let mut moves = vec![[from, to].map(sidecar::beside), [from, to].map(str::to_owned)];
        moves.retain(|[from, _]| self.files.has(from));
        // Between the two renames the `.asset` file must be in the project, or a scan would give
        // the asset a new id.
        if path::is_hidden(to) {
            moves.reverse();
        }
        moves
            .iter()
            .try_for_each(|[from, to]| self.files.rename(from, to).in_file(self.root().join(from)))
    }

    /// Returns the value that was there.
    fn write_value(
        &self,
        entry: &Entry,
        in_sidecar: bool,
        keys: &[String],
        value: Option<Value>,
    ) -> Result<Option<Value>, Error> {
        let path = if in_sidecar { sidecar::beside(&entry.path) } else { entry.path.clone() };
        let file = self.root().join(&path);
        if !in_sidecar && !entry.kind.is_toml() {
            return Err("it belongs to the tool that made it, and is never written").in_file(file);
        }
        let before = self.files.read(&path).in_file(&file)?;
        let table: Table = text::table(&before).in_file(&file)?;
        if entry.kind != Kind::Data || in_sidecar {
            text::check_version(&table).in_file(&file)?;
        }
        let mut document = Document::parse(&before).in_file(&file)?;
        let borrowed: Vec<_> = keys.iter().map(String::as_str).collect();
        document.set(&borrowed, value.as_ref()).in_file(&file)?;
        let after = document.to_bytes();
        if in_sidecar {
            Sidecar::parse(&after).in_file(&file)?;
        }
        if after != before {
            self.files.write(&path, after)?;
        }
        Ok(keys.iter().try_fold(&Value::Table(table), |value, key| value.get(key)).cloned())
    }

    /// The buffers that only this model uses.
    fn private_buffers(&self, model: &str) -> Vec<LinkedFile> {
        let survey = &self.catalogue.survey;
        let links = survey.sidecar(model).into_iter().flat_map(|sidecar| &sidecar.links);
        let is_buffer =
            |path: &str| survey.files.get(path).is_some_and(|facts| facts.kind.is_none());
        let private =
            links.filter(|(_, link)| is_buffer(&link.path) && self.users(&link.path) == [model]);
        private
            .map(|(name, link)| LinkedFile { name: name.clone(), path: link.path.clone() })
            .collect()
    }

    fn own_entry(&self, reference: &str) -> Result<&Entry, Error> {
        let entry = self.entry(reference).ok_or("no such asset").in_file(reference)?;
        if entry.read_only {
            let pack = self.assets.packs()[entry.pack].name();
            let cause = format!("it is in the pack {pack:?}, which is read-only here");
            return Err(Error::new(&entry.path, cause));
        }
        Ok(entry)
    }

    /// The path of a file or folder that the project may move.
    fn own_item(&self, reference: &str) -> Result<String, Error> {
        let path = match AssetId::parse(reference) {
            Some(_) => self.own_entry(reference)?.path.clone(),
            None => self.own_path(reference)?,
        };
        if !self.files.has(&path) {
            let cause = self.own_entry(&path).err().filter(|_| self.catalogue.at(&path).is_some());
            return Err(cause
                .unwrap_or_else(|| Error::new(self.root().join(path), "no such file or folder")));
        }
        for (asset, sidecar) in &self.catalogue.survey.sidecars {
            if sidecar.is_none() && path::inside(asset, &path).is_some() {
                let advice = "it cannot be read; repair or remove it first";
                return Err(Error::new(sidecar::beside(asset), advice));
            }
        }
        Ok(path)
    }

    /// The path, cleaned, if an asset may live there.
    pub(super) fn own_path(&self, typed: &str) -> Result<String, Error> {
        let path = path::clean(typed);
        let cause = match path.as_str() {
            _ if path::is_absolute(typed) || path::inside(&path, "..").is_some() => {
                "give a path inside the project, from its top"
            }
            "" => "that is the project itself",
            "thumbnails" => "that folder is kept for thumbnails",
            _ if path::is_hidden(&path) => {
                "a name that starts with a dot is hidden from the project"
            }
            _ if path.ends_with(sidecar::SUFFIX) => {
                "an .asset file goes with its asset; name that instead"
            }
            _ => {
                self.files.path_to_change(path::folder(&path).as_ref()).in_file(typed)?;
                return Ok(path);
            }
        };
        Err(Error::new(typed, cause))
    }

    /// Of the file, and of each folder above it that is not there yet.
    fn check_new_names(&self, path: &str) -> Result<(), Error> {
        let above = std::iter::successors(Some(path), |path| Some(path::folder(path)));
        let mut new = above.take_while(|path| !self.is_folder(path));
        new.try_for_each(|new| portable::check_name(path::name(new))).in_file(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        path.is_empty() || self.catalogue.survey.folders.iter().any(|folder| folder == path)
    }

    /// An `.asset` file alone counts: it is keeping the place for an asset that may come back.
    pub(super) fn is_taken(&self, path: &str) -> bool {
        self.ensure_free(path).is_err()
    }

    fn ensure_free(&self, path: &str) -> Result<(), Error> {
        let taken =
            [path.to_owned(), sidecar::beside(path)].into_iter().find(|path| self.files.has(path));
        taken.map_or(Ok(()), |path| Err(Error::new(self.root().join(path), "it already exists")))
    }
}

fn with_advice(error: &Error, advice: &str) -> Error {
    Error::new(error.file(), format!("{}; {advice}", error.cause()))
}

/// The path, then the path with 2, 3 and so on before its extensions.
pub(super) fn numbered(path: &str) -> impl Iterator<Item = String> + use<> {
    let name = path::name(path);
    let extensions = name.len() - name.find('.').unwrap_or(name.len());
    let (stem, extensions) = path.split_at(path.len() - extensions);
    let stem = stem.to_owned();
    let extensions = extensions.to_owned();
    [path.to_owned()]
        .into_iter()
        .chain((2..).map(move |number: u64| format!("{stem}-{number}{extensions}")))
}

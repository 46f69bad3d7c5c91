//! A scene file being edited.
//! Its text is the truth: each edit changes the text, and the scene is built from that.
//!
//! Unsaved text is kept under `.ferrite/`, so that closing Studio or opening another scene asks
//! nothing and loses nothing.

mod camera;
mod clipping;
mod edit;
mod model;
mod references;

use std::path::PathBuf;

use ferrite::asset::{AssetId, Entry, Error, Folder, Kind, Pack, Project};
use ferrite::scene::SceneFile;
use glam::Vec3;
use toml::{Table, Value};

pub use self::camera::camera_edits;
pub use self::clipping::Clipping;
pub use self::edit::{Edit, Section};
pub use self::references::{file_of, reference};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Object,
    Light,
    Decal,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Object, Self::Light, Self::Decal];

    pub fn key(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Light => "light",
            Self::Decal => "decal",
        }
    }
}

/// One `[[object]]`, `[[light]]` or `[[decal]]` table, by its place among those of its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thing {
    pub group: Group,
    pub index: usize,
}

/// The edits since the mouse button went down.
pub struct Gesture {
    pub label: String,
    /// The text.
    pub before: String,
}

pub struct Document {
    pub id: AssetId,
    pub read_only: bool,
    /// The id is a model's, and `file` does not exist.
    pub is_model: bool,
    pub file: PathBuf,
    /// The last scene that could be built.
    pub built: Option<SceneFile>,
    pub table: Table,
    pub failure: Option<String>,
    /// Rises with each build.
    pub version: u64,
    text: String,
    saved: String,
    gesture: Option<Gesture>,
    project: Folder,
    packs: Vec<Pack>,
    /// Where the project keeps the unsaved text.
    stash: String,
    /// The fingerprints of the scene's models and images, when they were loaded.
    inputs: Vec<Option<String>>,
}

impl Document {
    /// A scene file, or a model that stands for a scene.
    pub fn open(project: &Project, entry: &Entry) -> Self {
        let stash = format!(".ferrite/unsaved/{}.toml", entry.id);
        let mut document = Self {
            id: entry.id,
            read_only: entry.read_only && entry.kind != Kind::Model,
            is_model: entry.kind == Kind::Model,
            file: PathBuf::new(),
            built: None,
            table: Table::new(),
            failure: None,
            version: 0,
            text: String::new(),
            saved: String::new(),
            gesture: None,
            project: project.files().clone(),
            packs: project.assets().packs().to_vec(),
            stash,
            inputs: Vec::new(),
        };
        document.follow(project, entry);
        if let Ok(Ok(unsaved)) = project.files().read(&document.stash).map(String::from_utf8) {
            document.restore(unsaved);
        }
        document
    }

    /// Takes up changes on disk to the scene or its assets. Unsaved edits stay.
    pub fn follow(&mut self, project: &Project, entry: &Entry) {
        let assets = project.assets();
        let own = self.is_model.then_some(&entry.path);
        let inputs = entry.uses.iter().chain(own).map(|path| assets.fingerprint(path).ok());
        let inputs: Vec<_> = inputs.collect();
        let (file, saved) = if !self.is_model {
            let text = assets.text(&entry.path).map(|text| text.to_string());
            (file_of(project, entry), text.map_err(Into::into))
        } else if inputs == self.inputs {
            return;
        } else {
            let place = project.root().join("untitled.toml");
            let text = model::scene_text(project, entry, &place);
            (place, text)
        };
        let saved = match saved {
            Ok(saved) => saved,
            Err(error) => return self.failure = Some(format!("{error:#}")),
        };
        let is_same = (&saved, &inputs, &file) == (&self.saved, &self.inputs, &self.file);
        if is_same && self.failure.is_none() {
            return;
        }
        if !self.is_unsaved() {
            self.text.clone_from(&saved);
        }
        self.saved = saved;
        self.inputs = inputs;
        self.file = file;
        self.take_up(SceneFile::from_text_in(assets.packs(), &self.file, &self.text));
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }

    pub fn things(&self, group: Group) -> impl Iterator<Item = (Thing, &Table)> {
        things_in(&self.table, group)
    }

    pub fn all_things(&self) -> impl Iterator<Item = (Thing, &Table)> {
        Group::ALL.into_iter().flat_map(|group| self.things(group))
    }

    pub fn get(&self, Thing { group, index }: Thing) -> Option<&Table> {
        self.table.get(group.key())?.get(index)?.as_table()
    }

    /// Such as `[sun]`. It is empty if the file has none.
    pub fn section(&self, name: &str) -> Table {
        self.table.get(name).and_then(Value::as_table).cloned().unwrap_or_default()
    }

    /// Returns the text that was there.
    pub fn restore(&mut self, text: String) -> String {
        let old = std::mem::replace(&mut self.text, text);
        self.take_up(match &self.built {
            Some(built) => built.with_text(&self.text),
            None => SceneFile::from_text_in(&self.packs, &self.file, &self.text),
        });
        self.keep_safe();
        old
    }

    pub fn is_mid_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// The edits since the last call, if they changed anything.
    pub fn end_gesture(&mut self) -> Option<Gesture> {
        let gesture = self.gesture.take().filter(|gesture| gesture.before != self.text)?;
        self.keep_safe();
        Some(gesture)
    }

    /// Returns the text that was there.
    pub fn revert(&mut self) -> String {
        self.restore(self.saved.clone())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Call it once the file holds the text.
    pub fn mark_saved(&mut self) {
        self.saved.clone_from(&self.text);
        self.keep_safe();
    }

    fn take_up(&mut self, built: Result<SceneFile, Error>) {
        self.failure = built.as_ref().err().map(Error::to_string);
        if let Ok(built) = built {
            self.built = Some(built);
            self.table = self.text.parse().unwrap_or_default();
        }
        self.version += 1;
    }

    fn keep_safe(&self) {
        if !self.is_unsaved() {
            self.project.remove_file(&self.stash).ok();
        } else if let Err(error) = self.project.write(&self.stash, &self.text) {
            tracing::warn!("{error}");
        }
    }
}

fn things_in(scene: &Table, group: Group) -> impl Iterator<Item = (Thing, &Table)> {
    let tables = scene.get(group.key()).and_then(Value::as_array).into_iter().flatten().enumerate();
    tables.filter_map(move |(index, table)| Some((Thing { group, index }, table.as_table()?)))
}

pub fn vector(value: Vec3) -> Value {
    edit::rounded(&value.to_array().to_vec().into())
}

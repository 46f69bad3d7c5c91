//! A scene file being edited.
//! Its text is the truth: each edit changes the text, and the scene is built from that.
//!
//! Unsaved text is kept under `.ferrite/`, so that closing Studio or opening another scene asks
//! nothing and loses nothing.

use std::path::PathBuf;

use anyhow::Context;
use ferrite::asset::{AssetId, Entry, Folder, Project};
use ferrite::scene::SceneFile;
use toml::{Table, Value};
use toml_edit::{ArrayOfTables, DocumentMut, Item};

use crate::studio::history::Change;
use crate::studio::session::{Session, file_of};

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
pub type Thing = (Group, usize);

pub struct Document {
    pub id: AssetId,
    pub read_only: bool,
    pub file: PathBuf,
    /// The last scene that could be built.
    pub built: Option<SceneFile>,
    pub table: Table,
    pub failure: Option<String>,
    /// Rises with each build.
    pub version: u64,
    text: String,
    saved: String,
    /// The text from before the gesture that is under way.
    before_gesture: Option<String>,
    project: Folder,
    /// Where the project keeps the unsaved text.
    stash: String,
    /// The fingerprints of the scene's models and images, when they were loaded.
    inputs: Vec<Option<String>>,
}

impl Document {
    pub fn open(project: &Project, entry: &Entry) -> Self {
        let stash = format!(".ferrite/unsaved/{}.toml", entry.id);
        let mut document = Self {
            id: entry.id,
            read_only: entry.read_only,
            file: PathBuf::new(),
            built: None,
            table: Table::new(),
            failure: None,
            version: 0,
            text: String::new(),
            saved: String::new(),
            before_gesture: None,
            project: project.files().clone(),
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
        let saved = assets.text(&entry.path).map(|text| text.to_string()).unwrap_or_default();
        let inputs: Vec<_> = entry.uses.iter().map(|path| assets.fingerprint(path).ok()).collect();
        let file = file_of(project, entry);
        if (&saved, &inputs, &file) == (&self.saved, &self.inputs, &self.file) {
            return;
        }
        if !self.is_unsaved() {
            self.text.clone_from(&saved);
        }
        self.saved = saved;
        self.inputs = inputs;
        self.file = file;
        match SceneFile::open_in(assets.packs(), &self.file) {
            Ok(fresh) => self.built = Some(fresh),
            Err(error) => self.failure = Some(error.to_string()),
        }
        self.build();
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }

    pub fn things(&self, group: Group) -> impl Iterator<Item = (Thing, &Table)> {
        let tables = self.table.get(group.key()).and_then(Value::as_array).into_iter().flatten();
        tables
            .enumerate()
            .filter_map(move |(index, table)| Some(((group, index), table.as_table()?)))
    }

    pub fn get(&self, (group, index): Thing) -> Option<&Table> {
        self.table.get(group.key())?.get(index)?.as_table()
    }

    /// Returns the text that was there.
    pub fn restore(&mut self, text: String) -> String {
        let old = std::mem::replace(&mut self.text, text);
        self.build();
        self.keep_safe();
        old
    }

    pub fn set(
        &mut self,
        (group, index): Thing,
        key: &str,
        value: Option<&Value>,
    ) -> anyhow::Result<()> {
        self.rewrite(|toml| {
            let table = toml
                .get_mut(group.key())
                .and_then(|tables| tables.get_mut(index))
                .and_then(Item::as_table_like_mut);
            let table = table.context("it is no longer in the scene")?;
            match (value.map(typed).transpose()?, table.get_mut(key).and_then(Item::as_value_mut)) {
                (Some(mut new), Some(old)) => {
                    new.decor_mut().clone_from(old.decor());
                    *old = new;
                }
                (Some(new), None) => _ = table.insert(key, Item::Value(new)),
                (None, _) => _ = table.remove(key),
            }
            Ok(())
        })
    }

    pub fn add(&mut self, group: Group, fields: &Table) -> anyhow::Result<Thing> {
        let mut table = toml_edit::Table::new();
        let (leading, rest): (Vec<_>, Vec<_>) =
            fields.iter().partition(|(key, _)| ["name", "position"].contains(&key.as_str()));
        for (key, value) in leading.into_iter().chain(rest) {
            table.insert(key, Item::Value(typed(value)?));
        }
        self.rewrite(|toml| tables(toml, group).map(|tables| tables.push(table)))?;
        Ok((group, self.things(group).count().saturating_sub(1)))
    }

    pub fn remove(&mut self, thing: Thing) -> anyhow::Result<()> {
        self.get(thing).context("it is no longer in the scene")?;
        self.rewrite(|toml| Ok(_ = tables(toml, thing.0)?.remove(thing.1)))
    }

    /// Gives what undoes the edits since the last call, if there were any.
    pub fn end_gesture(&mut self) -> Option<Change> {
        let before = self.before_gesture.take().filter(|before| *before != self.text)?;
        self.keep_safe();
        Some(Change::Scene(before))
    }

    pub fn revert(&mut self) -> Change {
        Change::Scene(self.restore(self.saved.clone()))
    }

    /// An edit that would break the scene is refused.
    fn rewrite(
        &mut self,
        edit: impl FnOnce(&mut DocumentMut) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        anyhow::ensure!(!self.read_only, "this scene is in a read-only pack");
        let mut toml: DocumentMut = self.text.parse()?;
        edit(&mut toml)?;
        let text = toml.to_string();
        self.built = Some(
            self.built
                .as_ref()
                .context("the scene has to load before it can be edited")?
                .with_text(&text)?,
        );
        self.table = text.parse()?;
        self.failure = None;
        self.version += 1;
        self.before_gesture.get_or_insert(std::mem::replace(&mut self.text, text));
        Ok(())
    }

    fn build(&mut self) {
        match self.built.as_ref().map(|built| built.with_text(&self.text)) {
            Some(Ok(built)) => {
                self.built = Some(built);
                self.table = self.text.parse().unwrap_or_default();
                self.failure = None;
            }
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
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

/// A group that was typed as an inline array becomes ordinary tables.
fn tables(toml: &mut DocumentMut, group: Group) -> anyhow::Result<&mut ArrayOfTables> {
    let item = toml.entry(group.key()).or_insert(Item::None);
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().context("it is not a list of tables")
}

/// As a person would type it, to a tenth of a millimetre.
fn typed(value: &Value) -> anyhow::Result<toml_edit::Value> {
    fn rounded(value: &Value) -> Value {
        match value {
            Value::Float(number) if number.abs() >= 1e-3 => {
                Value::Float((number * 1e4).round() / 1e4)
            }
            Value::Array(items) => Value::Array(items.iter().map(rounded).collect()),
            other => other.clone(),
        }
    }
    Ok(rounded(value).to_string().parse()?)
}

impl Session {
    /// The file keeps its line endings and byte-order mark. Undo brings back what it held.
    pub fn save_scene(&mut self) {
        self.edit("Save the scene", |session, changes| {
            let scene = session.scene.as_mut().context("no scene is open")?;
            let old = String::from_utf8(scene.project.read(&scene.file).unwrap_or_default())
                .unwrap_or_default();
            let text = if old.contains("\r\n") {
                scene.text.replace('\n', "\r\n")
            } else {
                scene.text.clone()
            };
            let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
            changes.push(Change::write(
                &scene.project,
                scene.file.clone(),
                Some(format!("{mark}{text}").as_bytes()),
            )?);
            scene.saved.clone_from(&scene.text);
            scene.keep_safe();
            Ok(())
        });
    }
}

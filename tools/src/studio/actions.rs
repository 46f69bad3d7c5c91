//! Edits to the project's files, as menus, dialogs and drops ask for them.

use anyhow::Context;
use ferrite::asset::{AssetId, Kind};
use toml::Table;

use super::dialogs::Dialog;
use super::history::Change;
use super::names::{self, count};
use super::session::Session;

const NEW_SCENE: &str = r##"version = 1

[camera]
position = [0, 3, 7]
look_at = [0, 0.5, 0]

[[object]]
name = "ground"
model = "builtin:plane"
scale = [40, 1, 40]
material = { albedo = "#808080", roughness = 0.8 }
"##;

impl Session {
    /// The project's own folder that is being browsed, or its top.
    pub fn current_folder(&self) -> String {
        let own = self.query.folder.as_ref().filter(|(pack, _)| self.is_own(*pack));
        own.map(|(_, folder)| folder.clone()).unwrap_or_default()
    }

    pub fn is_own(&self, pack: usize) -> bool {
        pack + 1 == self.assets().packs().len()
    }

    /// Shows all that is in one of the project's own folders.
    pub fn browse(&mut self, folder: String) {
        self.query.clear_filters();
        self.query.folder = Some((self.assets().packs().len() - 1, folder));
    }

    /// Asks first if anything else uses them.
    pub fn ask_to_delete(&mut self, paths: Vec<String>) {
        let mut users: Vec<_> = paths.iter().flat_map(|path| self.project.users(path)).collect();
        users.retain(|user| !paths.iter().any(|path| names::is_within(user, path)));
        users.sort();
        users.dedup();
        if !users.is_empty() {
            self.dialog = Some(Dialog::Delete { paths, users });
        } else if !paths.is_empty() {
            self.delete(&paths);
        }
    }

    pub fn delete(&mut self, paths: &[String]) -> bool {
        self.edit(&format!("Delete {}", describe(paths)), |session, changes| {
            for path in paths {
                changes.push(Change::Project(session.project.delete(path)?));
            }
            Ok(())
        })
    }

    pub fn create_folder(&mut self, path: &str) -> bool {
        self.edit(&format!("New folder {path}"), |session, changes| {
            changes.push(Change::Project(session.project.create_folder(path)?));
            session.browse(path.to_owned());
            Ok(())
        })
    }

    /// A skin that starts as the model is, or as a copy of another skin.
    pub fn create_skin(&mut self, from: AssetId, name: &str) -> bool {
        self.create("skin", name, |session| {
            let source = session.entry(from).context("the model is gone")?;
            let model = crate::thumb::stored::model_of(session.assets(), &source.path)
                .unwrap_or(source.path.clone());
            let start = match source.kind {
                Kind::Skin => session.assets().text(&source.path)?.to_string(),
                _ => format!("version = 1\nname = \"\"\nmodel = \"{from}\"\n"),
            };
            let mut skin: toml_edit::DocumentMut = start.parse()?;
            skin["name"] = toml_edit::value(name);
            let folder = names::slug(names::stem(&model), "model");
            Ok((
                format!("skins/{folder}/{}.skin.toml", names::slug(name, "skin")),
                skin.to_string(),
            ))
        })
    }

    /// `parent` is a material's id, or `MODEL#MATERIAL`.
    pub fn create_material(&mut self, parent: Option<&str>, name: &str) -> bool {
        let mut table = Table::from_iter([("version".to_owned(), 1.into())]);
        table.extend(parent.map(|parent| ("parent".to_owned(), parent.into())));
        let path = format!("materials/{}.material.toml", names::slug(name, "material"));
        self.create("material", name, |_| Ok((path, table.to_string())))
    }

    pub fn create_scene(&mut self, name: &str) -> bool {
        self.create("scene", name, |_| {
            Ok((format!("scenes/{}.toml", names::slug(name, "scene")), NEW_SCENE.to_owned()))
        })
    }

    /// `draft` gives the path that it would like, and the text.
    fn create(
        &mut self,
        kind: &str,
        name: &str,
        draft: impl FnOnce(&Self) -> anyhow::Result<(String, String)>,
    ) -> bool {
        self.edit(&format!("New {kind} {name}"), |session, changes| {
            let (wanted, text) = draft(session)?;
            let path = session.project.free_path(&wanted);
            changes.push(Change::Project(session.project.create(&path, text)?));
            changes.push(Change::Selection(session.selection.clone()));
            session.open(&path);
            Ok(())
        })
    }

    /// Copies a read-only text asset to the same path in the project, where it takes the original's
    /// place.
    pub fn make_own(&mut self, path: &str, changes: &mut Vec<Change>) -> anyhow::Result<()> {
        if self.project.entry(path).is_some_and(|entry| entry.read_only) {
            let bytes = self.assets().bytes(path)?;
            changes.push(Change::Project(self.project.create(path, &*bytes)?));
        }
        Ok(())
    }

    /// Adds a tag to the selection, or takes it away.
    pub fn tag(&mut self, tag: &str, wanted: bool) {
        let lacking = self
            .selected()
            .filter(|entry| !entry.read_only && entry.tags.iter().any(|own| own == tag) != wanted);
        let lacking: Vec<_> =
            lacking.map(|entry| (entry.path.clone(), entry.tags.clone())).collect();
        self.edit(
            &format!("{} tag {tag}", if wanted { "Add" } else { "Remove" }),
            |session, changes| {
                for (path, mut tags) in lacking {
                    tags.retain(|other| other != tag);
                    tags.extend(wanted.then(|| tag.to_owned()));
                    changes.push(Change::Project(session.project.set_tags(&path, &tags)?));
                }
                Ok(())
            },
        );
    }

    /// Sets a value in one of the project's own TOML files, which is made if it is not there.
    pub fn set_in_file(
        &mut self,
        label: &str,
        file: &str,
        keys: &[&str],
        value: Option<toml::Value>,
    ) -> bool {
        self.edit(label, |session, changes| {
            session.make_own(file, changes)?;
            if session.project.entry(file).is_none() {
                changes.push(Change::Project(session.project.create(file, "version = 1\n")?));
            }
            changes.push(Change::Project(session.project.set_value(file, keys, value)?));
            Ok(())
        })
    }

    /// The paths of the selected assets that may be changed.
    pub fn own_selection(&self) -> Vec<String> {
        self.selected().filter(|entry| !entry.read_only).map(|entry| entry.path.clone()).collect()
    }
}

pub fn describe(paths: &[String]) -> String {
    match paths {
        [path] => names::file_name(path).to_owned(),
        _ => count(paths.len(), "asset"),
    }
}

//! What each question is for: its words, and what is done with the answer.

use std::path::PathBuf;

use ferrite::asset::{AssetId, Kind};
use ferrite::locker::Recipe;
use ferrite::render::Renderer;

use super::system::Wanted;
use crate::studio::history::Change;
use crate::studio::session::Session;
use crate::studio::{actions, names, saved_filters};
use crate::thumb::preset;

pub enum Purpose {
    Rename(String),
    Move(Vec<String>),
    NewFolder { parent: String },
    NewSkin { from: AssetId },
    NewMaterial { parent: Option<String> },
    NewScene,
    NewItem { look: String, copy_of: String },
    SaveFilter,
    SavePreset(Recipe),
    Import,
    ImportFolder,
    ImportForField { field: egui::Id, kind: Kind },
    Export { path: String, recipe: Recipe },
    OpenProject,
}

pub struct Words {
    pub title: String,
    pub button: &'static str,
    pub explanation: &'static str,
}

impl Purpose {
    pub(super) fn words(&self) -> Words {
        let words = |title: &str, button, explanation| Words {
            title: title.to_owned(),
            button,
            explanation,
        };
        match self {
            Self::Rename(path) => words(
                &format!("Rename {}", names::file_name(path)),
                "Rename",
                "Everything that uses it follows.",
            ),
            Self::Move(paths) => words(
                &format!("Move {}", actions::describe(paths)),
                "Move",
                "A folder of the project, or / for its top.",
            ),
            Self::NewFolder { .. } => words("New folder", "Create", ""),
            Self::NewSkin { .. } => {
                words("New skin", "Create", "It starts as what the locker shows now.")
            }
            Self::NewMaterial { parent: None } => {
                words("New material", "Create", "A finish that skins can share.")
            }
            Self::NewMaterial { .. } => {
                words("New instance", "Create", "It follows its parent, but for what you change.")
            }
            Self::NewScene => words("New scene", "Create", ""),
            Self::NewItem { copy_of, .. } => words(
                &format!("New item like {}", names::stem(copy_of)),
                "Create",
                "It fights as that one does, with this model.",
            ),
            Self::SaveFilter => {
                words("Save filter", "Save", "It also finds assets that are added later.")
            }
            Self::SavePreset(_) => {
                words("Save preset", "Save", "Everything in the recipe but the pose.")
            }
            Self::Import => {
                words("Import", "Import", "Dropping files on the window does the same.")
            }
            Self::ImportFolder => {
                words("Import a folder", "Import", "Every asset in it, at any depth.")
            }
            Self::ImportForField { kind, .. } => words(
                &format!("Import the {}", kind.name()),
                "Import",
                "It is copied into the project, and picked.",
            ),
            Self::Export { .. } => words(
                "Export a picture",
                "Export",
                "End the name in .png, .webp or .jpg. The icon stays as it is.",
            ),
            Self::OpenProject => {
                words("Open a project", "Open", "Any folder. Its assets are given .asset files.")
            }
        }
    }

    /// `None` if the answer is a name, and not a path on the disk.
    pub(super) fn wanted(&self) -> Option<Wanted> {
        match self {
            Self::Import => Some(Wanted::Assets),
            Self::ImportFolder | Self::OpenProject => Some(Wanted::Folder),
            Self::ImportForField { kind, .. } => Some(Wanted::Asset(*kind)),
            Self::Export { .. } => Some(Wanted::NewPicture),
            _ => None,
        }
    }

    /// Returns whether it worked.
    pub(super) fn take_text(
        &self,
        answer: &str,
        session: &mut Session,
        renderer: &mut Renderer,
    ) -> bool {
        match self {
            Self::Rename(path) => session.rename(path, answer),
            Self::Move(paths) => session.move_into(paths, answer.trim_matches('/')),
            Self::NewFolder { parent } => session.create_folder(&names::join(parent, answer)),
            Self::NewSkin { from } => session.create_skin(*from, answer),
            Self::NewMaterial { parent } => session.create_material(parent.as_deref(), answer),
            Self::NewScene => session.create_scene(answer),
            Self::NewItem { look, copy_of } => session.give(look, copy_of, Some(answer)),
            Self::SaveFilter => {
                saved_filters::save(session, answer, Some(session.query.pattern.clone()))
            }
            Self::SavePreset(recipe) => save_preset(session, answer, recipe),
            _ => self.take_paths(&[names::on_disk(answer)], session, renderer),
        }
    }

    /// Returns whether it worked.
    pub(super) fn take_paths(
        &self,
        paths: &[PathBuf],
        session: &mut Session,
        renderer: &mut Renderer,
    ) -> bool {
        let Some(first) = paths.first() else { return false };
        let has_worked = match self {
            Self::ImportForField { field, kind } => session.import_for_field(first, *field, *kind),
            Self::Export { path, recipe } => {
                let has_format = first.extension().is_some();
                let file = if has_format { first.clone() } else { first.with_extension("png") };
                session.export(renderer, path, recipe, &file)
            }
            Self::OpenProject => {
                session.next_project = Some(first.clone());
                true
            }
            _ => session.import(paths),
        };
        if let Some(folder) = first.parent().filter(|_| has_worked) {
            session.last_folder = folder.to_owned();
        }
        has_worked
    }
}

fn save_preset(session: &mut Session, name: &str, recipe: &Recipe) -> bool {
    session.edit(&format!("Save preset {name}"), |session, changes| {
        let text = preset::text_with(session.assets(), name, recipe)?;
        let files = session.project.files();
        changes.push(Change::write(files, preset::FILE.into(), Some(text.as_bytes()))?);
        Ok(())
    })
}

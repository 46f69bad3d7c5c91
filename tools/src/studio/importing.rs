//! Bringing files into the project.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use ferrite::asset::{AssetId, Kind};

use super::history::Change;
use super::names::count;
use super::preparing::Preparing;
use super::session::Session;

/// An asset that was imported from a field's picker, and is yet to be given to that field.
pub struct Delivery {
    pub field: egui::Id,
    pub asset: AssetId,
}

impl Session {
    /// Into the folder that is being browsed. Returns whether anything came.
    pub fn import(&mut self, files: &[PathBuf]) -> bool {
        let folder = self.current_folder();
        let imported = self.import_into(files, &folder);
        let model = imported.iter().find(|path| Kind::of(path) == Some(Kind::Model));
        let Some(shown) = model.or(imported.first()) else { return false };
        self.browse(folder);
        self.open(shown);
        if let Some(model) = model {
            self.mention_missing_texture(model);
        }
        true
    }

    /// After whatever the import had to say.
    fn mention_missing_texture(&mut self, path: &str) {
        let Some(model) = self.assets().model_unlogged(path) else { return };
        let Some(cause) = model.missing_textures().next() else { return };
        let said = self.message.take().map(|message| message.text).unwrap_or_default();
        self.warn(format!("{said}. {path}: {cause}"));
    }

    /// The selection stays, so that the field is still there to take the asset.
    pub fn import_for_field(&mut self, file: &Path, field: egui::Id, kind: Kind) -> bool {
        if self.report(check_kind(file, kind)).is_none() {
            return false;
        }
        let imported = self.import_into(&[file.to_owned()], usual_folder(kind));
        let entry = imported.first().and_then(|path| self.project.entry(path));
        self.delivery = entry.map(|entry| Delivery { field, asset: entry.id });
        self.delivery.is_some()
    }

    /// Makes one undoable step, and returns the assets' paths.
    /// One file that cannot be imported does not stop the others.
    pub fn import_into(&mut self, files: &[PathBuf], folder: &str) -> Vec<String> {
        let label = match files {
            [file] => format!("Import {}", file.file_name().unwrap_or_default().display()),
            _ => format!("Import {}", count(files.len(), "file")),
        };
        let mut imported = Vec::new();
        self.edit(&label, |session, changes| {
            let mut failures = Vec::new();
            for file in files {
                match session.project.import(file, folder) {
                    Ok((paths, undo)) => {
                        changes.push(Change::Project(undo));
                        imported.extend(paths);
                    }
                    Err(error) => failures.push(error.to_string()),
                }
            }
            if !changes.is_empty() {
                changes.push(Change::Selection(session.selection.clone()));
            }
            let events = session.project.take_events();
            let warnings = events.iter().filter_map(|event| Some(event.warning()?.to_string()));
            let remarks = [failures.clone(), warnings.collect()].concat().join("; ");
            ensure!(failures.is_empty(), remarks);
            if !remarks.is_empty() {
                session.warn(remarks);
            }
            Ok(())
        });
        self.preparing = Some(Preparing::imported(self.assets().packs(), imported.clone()));
        imported
    }
}

fn check_kind(file: &Path, wanted: Kind) -> anyhow::Result<()> {
    // By its name, a scene is data.
    let named = if wanted == Kind::Scene { Kind::Data } else { wanted };
    Kind::of(&file.to_string_lossy())
        .filter(|&kind| kind == named)
        .map(drop)
        .with_context(|| format!("{}: this is no {}", file.display(), wanted.name()))
}

fn usual_folder(kind: Kind) -> &'static str {
    match kind {
        Kind::Model => "models",
        Kind::Image => "textures",
        Kind::Environment => "panoramas",
        Kind::Material => "materials",
        Kind::Skin => "skins",
        Kind::Scene => "scenes",
        Kind::Shader | Kind::Data | Kind::Sound | Kind::Font => "",
    }
}

//! Opening a model as a scene, and saving the open scene.

use anyhow::Context;

use super::document::Document;
use super::history::Change;
use super::layout::Panel;
use super::names;
use super::session::Session;

impl Session {
    /// Shows a model in the Viewport, under its own camera and lights if it has any.
    pub fn open_as_scene(&mut self, path: &str) {
        let Some(entry) = self.project.entry(path) else { return };
        if self.scene.as_ref().is_none_or(|scene| scene.id != entry.id) {
            self.scene = Some(Document::open(&self.project, entry));
            self.history.forget_scene();
        }
        self.reveal = Some(Panel::Viewport);
    }

    pub fn save_scene(&mut self) {
        match self.scene.as_ref().is_some_and(|scene| scene.is_model) {
            true => self.edit("Save as a scene", Self::save_model_as_scene),
            false => self.edit("Save the scene", Self::save_scene_file),
        };
    }

    /// The file keeps its line endings and byte-order mark. Undo brings back what it held.
    fn save_scene_file(&mut self, changes: &mut Vec<Change>) -> anyhow::Result<()> {
        let scene = self.scene.as_mut().context("no scene is open")?;
        let files = self.project.files();
        let old =
            String::from_utf8(files.read(&scene.file).unwrap_or_default()).unwrap_or_default();
        let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", scene.text().replace('\n', ending));
        changes.push(Change::write(files, scene.file.clone(), Some(text.as_bytes()))?);
        scene.mark_saved();
        Ok(())
    }

    /// The new file is named after the model, and is the open scene from then on.
    fn save_model_as_scene(&mut self, changes: &mut Vec<Change>) -> anyhow::Result<()> {
        let draft = self.scene.as_mut().context("no scene is open")?;
        let model = self.project.entry(&draft.id.to_string()).context("the model is gone")?;
        let name = names::slug(names::stem(&model.path), "scene");
        let path = self.project.free_path(&format!("scenes/{name}.toml"));
        let text = draft.text_for(&self.project, &self.project.root().join(&path))?;
        changes.push(Change::Project(self.project.create(&path, text)?));
        draft.revert();
        self.open(&path);
        self.inform(format!("Saved as {path}"));
        Ok(())
    }
}

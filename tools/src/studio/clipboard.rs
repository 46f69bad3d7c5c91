//! Duplicating, copying, cutting and pasting assets.
//!
//! The system's clipboard holds their files' paths, one to a line. So they paste into another
//! Studio, and what a file manager has copied pastes here.

use std::path::Path;

use anyhow::Context;
use ferrite::asset::{AssetId, Entry, Image};

use super::actions::describe;
use super::history::Change;
use super::names;
use super::session::Session;

impl Session {
    pub fn copy(&mut self, context: &egui::Context) {
        let files = self.selected().map(|entry| names::of_file(&self.file(entry)));
        context.copy_text(Vec::from_iter(files).join("\n"));
        self.cut.clear();
        self.inform(format!("Copied {}", describe(&paths(self.selected()))));
    }

    /// Nothing moves until they are pasted.
    pub fn cut(&mut self, context: &egui::Context) {
        self.copy(context);
        self.cut = self.selection.clone();
        self.inform(format!("Cut {}: paste in a folder to move", describe(&self.own_selection())));
    }

    pub fn duplicate(&mut self) {
        let originals = Vec::from_iter(self.selected().cloned());
        self.make_copies("Duplicate", &originals, None);
    }

    /// Into the folder that is being browsed. With none, a copy goes beside its original.
    pub fn paste(&mut self, text: &str) {
        let files = text.lines().map(names::on_disk).filter(|file| file.is_absolute());
        let files = Vec::from_iter(files);
        if files.is_empty() {
            return self.warn("The clipboard holds no assets, files or picture".to_owned());
        }
        let known: Option<Vec<_>> = files.iter().map(|file| self.entry_at(file).cloned()).collect();
        let Some(entries) = known else {
            self.import(&files);
            return;
        };
        let browsed = self.query.folder.clone().filter(|(pack, _)| self.is_own(*pack));
        let folder = browsed.map(|(_, folder)| folder);
        let ids: Vec<AssetId> = entries.iter().map(|entry| entry.id).collect();
        if ids != self.cut {
            self.make_copies("Paste", &entries, folder.as_deref());
        } else if self.move_into(&paths(&entries), &folder.unwrap_or_default()) {
            self.cut.clear();
            self.selection = ids;
        }
    }

    /// A screenshot, or a picture copied in a paint program, becomes an image asset.
    pub fn paste_picture(&mut self, picture: &egui::ColorImage) {
        if picture.size.contains(&0) {
            return;
        }
        let pixels = picture.pixels.iter().map(egui::Color32::to_srgba_unmultiplied).collect();
        let image = Image::new(picture.size.map(|side| side as u32), pixels);
        let folder = self.current_folder();
        self.edit("Paste a picture", |session, changes| {
            let path = session.project.free_path(&names::join(&folder, "pasted.png"));
            changes.push(Change::Project(session.project.create(&path, image.to_png())?));
            changes.push(Change::Selection(session.selection.clone()));
            session.browse(folder);
            session.open(&path);
            Ok(())
        });
    }

    fn entry_at(&self, file: &Path) -> Option<&Entry> {
        let real = file.canonicalize().ok()?;
        self.assets().packs().iter().rev().find_map(|pack| {
            let path = real.strip_prefix(pack.root()?).ok()?;
            self.project.entry(path.to_str()?).filter(|entry| self.file(entry) == real)
        })
    }

    /// Selects the copies.
    fn make_copies(&mut self, verb: &str, originals: &[Entry], folder: Option<&str>) {
        self.edit(&format!("{verb} {}", describe(&paths(originals))), |session, changes| {
            let mut copies = Vec::new();
            for original in originals {
                let folder = folder.unwrap_or(names::folder(&original.path));
                copies.push(session.make_copy(original, folder, changes)?);
            }
            changes.push(Change::Selection(std::mem::replace(&mut session.selection, copies)));
            // The grid would not show them.
            if session.query.folder.as_ref().is_some_and(|(pack, _)| !session.is_own(*pack)) {
                session.query.folder = None;
            }
            Ok(())
        });
    }

    fn make_copy(
        &mut self,
        original: &Entry,
        folder: &str,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<AssetId> {
        let path = self.path_for_copy(&original.path, folder);
        changes.push(Change::Project(self.project.copy(&original.path, &path)?));
        if let Some(name) = self.inner_name(original) {
            let name = name_for_copy(&name, &original.path, &path);
            let undo = self.project.set_value(&path, &["name"], Some(name.into()))?;
            changes.push(Change::Project(undo));
        }
        Ok(self.project.entry(&path).context("the copy is gone")?.id)
    }

    /// After `gold` and `gold-2` comes `gold-3`, but after `ak-47` comes `ak-47-2`.
    fn path_for_copy(&self, original: &str, folder: &str) -> String {
        let in_folder = |stem| names::join(folder, &format!("{stem}{}", names::ending(original)));
        let wanted = in_folder(names::stem(original));
        let is_taken = |path: &String| self.project.free_path(path) != *path;
        let first = names::numbered(original).map(|numbered| in_folder(numbered.stem));
        let first_of_series = first.filter(|first| is_taken(&wanted) && is_taken(first));
        self.project.free_path(&first_of_series.unwrap_or(wanted))
    }
}

/// `Gold 3` for a copy of `Gold 2` in `gold-3.skin.toml`.
fn name_for_copy(name: &str, original: &str, copy: &str) -> String {
    let new = names::numbered(copy).filter(|_| names::stem(copy) != names::stem(original));
    let Some(new) = new else { return format!("{name} 2") };
    let old = names::numbered(original).filter(|old| old.stem == new.stem);
    let bare = old.and_then(|old| name.strip_suffix(&format!(" {}", old.number)));
    format!("{} {}", bare.unwrap_or(name), new.number)
}

fn paths<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<String> {
    entries.into_iter().map(|entry| entry.path.clone()).collect()
}

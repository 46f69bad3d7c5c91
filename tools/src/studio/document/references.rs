//! How a scene names assets, which depends on where its file lies.

use std::path::{Component, Path, PathBuf};

use ferrite::asset::{AssetId, Entry, Project};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Formatted, Item, KeyMut};

use super::Document;

pub fn file_of(project: &Project, entry: &Entry) -> PathBuf {
    project.assets().packs()[entry.pack].root().unwrap_or(project.root()).join(&entry.path)
}

/// A scene finds ids in its own project only, so another pack's asset is named by its path from the
/// scene.
pub fn reference(project: &Project, scene: &Path, entry: &Entry) -> String {
    if !entry.read_only {
        return entry.id.to_string();
    }
    let file = file_of(project, entry);
    let folder = scene.parent().unwrap_or(scene);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared))
        .collect::<PathBuf>()
        .to_string_lossy()
        .replace('\\', "/")
}

/// What the scene at that path means by a name.
fn asset_named<'a>(project: &'a Project, scene: &Path, name: &str) -> Option<&'a Entry> {
    if AssetId::parse(name).is_some() {
        return project.entry(name);
    }
    let mut file = PathBuf::new();
    for part in scene.with_file_name(name.replace('\\', "/")).components() {
        match part {
            Component::ParentDir => _ = file.pop(),
            part => file.push(part),
        }
    }
    project.entries().iter().find(|entry| file_of(project, entry) == file)
}

/// Gives each asset that text from the scene at `from` names the name that `rename` has for it.
pub(super) fn rename_assets(
    toml: &mut DocumentMut,
    project: &Project,
    from: &Path,
    rename: impl Fn(&Entry) -> String,
) {
    Renamer(|name: &str| asset_named(project, from, name).map(&rename)).visit_document_mut(toml);
}

impl Document {
    /// Its text, with assets named as a scene in that file must name them.
    pub fn text_for(&self, project: &Project, file: &Path) -> anyhow::Result<String> {
        let mut toml: DocumentMut = self.text.parse()?;
        rename_assets(&mut toml, project, &self.file, |entry| reference(project, file, entry));
        Ok(toml.to_string())
    }
}

struct Renamer<F>(F);

impl<F: Fn(&str) -> Option<String>> VisitMut for Renamer<F> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        if key.get() != "name" {
            visit_mut::visit_table_like_kv_mut(self, key, item);
        }
    }

    fn visit_string_mut(&mut self, text: &mut Formatted<String>) {
        if let Some(name) = (self.0)(text.value()) {
            *text = Formatted::new(name);
        }
    }
}

//! A thumbnail as a build product: a recipe in the `.asset` file, and a picture that knows what it
//! was drawn from.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use ferrite::asset::{Assets, Folder, Project, Undo};
pub use ferrite::locker::stored::model_of;
use ferrite::locker::stored::{TABLE, brief_text, own_table, remove_optional_keys, to_table};
use ferrite::locker::{Background, Linked, Recipe};
use ferrite::render::Renderer;
use toml::{Table, Value};

use super::picture;

/// Raise it when the same recipe comes to give another picture, so that every icon goes stale.
const LOOK_VERSION: u32 = 2;
const PRESET_KEY: &str = "preset";
const FLAGS_KEY: &str = "flags";

/// Who made a recipe, which decides whether a command for the whole project may change it.
pub enum Author {
    /// It was captured or typed, so nothing may.
    Artist,
    /// Flags for assets chosen by a path or a tag. Other flags may change it, and a preset may not.
    ChosenFlags,
    /// Anything may. Flags for the whole project are a preset with no name.
    Preset(String),
}

pub fn has_recipe(assets: &Assets, path: &str) -> bool {
    !matches!(own_table(assets, path), Ok(None))
}

/// `None` if it has no recipe.
pub fn author(assets: &Assets, path: &str) -> Option<Author> {
    let table = own_table(assets, path).ok()??;
    Some(match table.get(PRESET_KEY) {
        Some(name) => Author::Preset(name.as_str().unwrap_or_default().to_owned()),
        None if table.get(FLAGS_KEY) == Some(&Value::Boolean(true)) => Author::ChosenFlags,
        None => Author::Artist,
    })
}

/// Lays `top` over `table`, key by key at every depth.
pub fn overlay(table: &mut Table, top: Table) {
    for (key, value) in top {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(value)) => overlay(inner, value),
            (_, value) => _ = table.insert(key, value),
        }
    }
}

/// Keys that this version does not know stay as they are.
pub fn store(
    project: &mut Project,
    path: &str,
    recipe: &Recipe,
    author: Author,
) -> anyhow::Result<Undo> {
    let before = own_table(project.assets(), path)?;
    let mut table = before.clone().unwrap_or_default();
    table.retain(|key, _| ![PRESET_KEY, FLAGS_KEY].contains(&key));
    remove_optional_keys(&mut table);
    overlay(&mut table, to_table(recipe));
    table.extend(match author {
        Author::Artist => None,
        Author::ChosenFlags => Some((FLAGS_KEY.to_owned(), true.into())),
        Author::Preset(name) => Some((PRESET_KEY.to_owned(), name.into())),
    });
    if before.as_ref() == Some(&table) {
        return Ok(Undo::default());
    }
    Ok(project.set_setting(path, &[TABLE], Some(table.into()))?)
}

/// A skin goes back to following its model.
pub fn forget(project: &mut Project, path: &str) -> anyhow::Result<Undo> {
    let has_one = has_recipe(project.assets(), path);
    Ok(if has_one { project.set_setting(path, &[TABLE], None)? } else { Undo::default() })
}

/// Of everything that the picture depends on.
pub fn hash(assets: &Assets, path: &str, recipe: &Recipe) -> anyhow::Result<String> {
    // A picture counts by what it holds, whatever it is called.
    let mut nameless = recipe.clone();
    if recipe.pictures().any(|name| name == recipe.panorama.name()) {
        nameless.panorama = Linked::named(assets.fingerprint(recipe.panorama.name())?);
    }
    if let Background::Image(image) = &mut nameless.background {
        *image = Linked::named(assets.fingerprint(image.name())?);
    }
    let inputs = format!("{LOOK_VERSION}{}{}", assets.fingerprint(path)?, brief_text(&nameless));
    Ok(blake3::hash(inputs.as_bytes()).to_hex().to_string())
}

/// Which shaders drew a picture.
#[derive(Clone, Copy)]
pub enum Shaders {
    BuiltIn,
    Edited,
}

impl Shaders {
    pub fn of(renderer: &Renderer) -> Self {
        if renderer.edited_shaders().is_empty() { Self::BuiltIn } else { Self::Edited }
    }

    /// The hash to store in the picture. An experiment gets none, so it never passes for fresh.
    pub fn vouch_for(self, hash: &str) -> &str {
        match self {
            Self::BuiltIn => hash,
            Self::Edited => "",
        }
    }
}

/// Refuses to export over a picture that the project uses, unless that is an earlier export.
pub fn spare_textures(project: &Project, file: &Path) -> anyhow::Result<()> {
    let Ok(real) = file.canonicalize() else { return Ok(()) };
    let Some(path) = real.strip_prefix(project.root()).ok().and_then(Path::to_str) else {
        return Ok(());
    };
    let is_export =
        project.files().read(path).is_ok_and(|png| picture::stored_hash(&png).is_some());
    match project.users(path).first().filter(|_| !is_export) {
        Some(user) => bail!("{}: {user} uses this picture; name another file", file.display()),
        None => Ok(()),
    }
}

/// Where an asset's picture belongs, and what it should have been drawn from.
pub struct Target {
    pub folder: Folder,
    pub file: PathBuf,
    pub hash: String,
}

impl Target {
    pub fn of(project: &Project, path: &str, recipe: &Recipe) -> anyhow::Result<Self> {
        let entry = project.entry(path).with_context(|| format!("{path}: no such asset"))?;
        let hash = hash(project.assets(), path, recipe)?;
        let folder =
            project.assets().packs()[entry.pack].files().unwrap_or(project.files()).clone();
        Ok(Self { file: folder.root().join(entry.id.thumbnail_path()), folder, hash })
    }

    pub fn is_fresh(&self) -> bool {
        self.folder
            .read(&self.file)
            .is_ok_and(|png| picture::stored_hash(&png).as_ref() == Some(&self.hash))
    }
}

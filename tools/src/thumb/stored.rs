//! A thumbnail as a build product: a recipe in the `.asset` file, and a picture that knows what it was drawn from.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use ferrite::asset::{Assets, Kind, Project, Undo};
use ferrite::locker::{Recipe, Subject};
use toml::{Table, Value};

use super::picture;

/// Raise it when the same recipe comes to give another picture, so that every icon goes stale.
const LOOK_VERSION: u32 = 1;
const TABLE: &str = "thumbnail";
/// Names the preset that wrote a recipe. One without it is an artist's own, which only a deliberate choice replaces.
const PRESET_KEY: &str = "preset";

/// A model, or a model in a skin.
pub fn subject(assets: &Assets, path: &str) -> Result<Subject, ferrite::asset::Error> {
    if Kind::of(path) != Some(Kind::Skin) {
        return assets.try_model(path).map(Subject::from);
    }
    assets.try_skin(path).map(|skin| Subject { model: skin.model.clone(), materials: skin.materials.clone() })
}

/// The path of the model that a skin dresses.
pub fn model_of(assets: &Assets, skin: &str) -> Option<String> {
    let skin = Some(skin).filter(|skin| Kind::of(skin) == Some(Kind::Skin))?;
    assets.path(assets.text(skin).ok()?.parse::<Table>().ok()?.get("model")?.as_str()?).ok()
}

fn own_table(assets: &Assets, path: &str) -> anyhow::Result<Option<Table>> {
    let value = assets.settings(path)?.remove(TABLE);
    value.map(|value| value.try_into().map_err(|_| anyhow!("{path}.asset: `{TABLE}` must be a table"))).transpose()
}

pub fn has_recipe(assets: &Assets, path: &str) -> bool {
    !matches!(own_table(assets, path), Ok(None))
}

pub fn is_artists_own(assets: &Assets, path: &str) -> bool {
    own_table(assets, path).is_ok_and(|table| table.is_some_and(|table| !table.contains_key(PRESET_KEY)))
}

/// A skin with no recipe follows its model's, so that a weapon's skins all match.
pub fn recipe(assets: &Assets, path: &str) -> anyhow::Result<Recipe> {
    match (own_table(assets, path)?, model_of(assets, path)) {
        (Some(table), _) => from_table(table).with_context(|| format!("{path}.asset: [{TABLE}]")),
        (None, Some(model)) if Kind::of(&model) == Some(Kind::Model) => recipe(assets, &model),
        (None, _) => Ok(Recipe::default()),
    }
}

pub fn from_table(table: Table) -> anyhow::Result<Recipe> {
    let recipe: Recipe =
        table.try_into().map_err(|error: toml::de::Error| anyhow!(error.to_string().trim().replace('\n', " ")))?;
    recipe.check().map_err(|cause| anyhow!(cause))?;
    Ok(recipe)
}

pub fn to_table(recipe: &Recipe) -> Table {
    // By way of text, where an f32 is spelt as 0.1 and not as 0.10000000149.
    toml::to_string(recipe).ok().and_then(|text| text.parse().ok()).expect("a recipe is plain TOML")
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
pub fn store(project: &mut Project, path: &str, recipe: &Recipe, preset: Option<&str>) -> anyhow::Result<Undo> {
    let before = own_table(project.assets(), path)?;
    let mut table = before.clone().unwrap_or_default();
    table.retain(|key, _| key != PRESET_KEY && !Recipe::OPTIONAL_KEYS.contains(&key));
    overlay(&mut table, to_table(recipe));
    table.extend(preset.map(|name| (PRESET_KEY.to_owned(), name.into())));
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
    let inputs = format!("{LOOK_VERSION}{}{}", assets.fingerprint(path)?, toml::to_string(recipe)?);
    Ok(blake3::hash(inputs.as_bytes()).to_hex().to_string())
}

/// Where an asset's picture belongs, and what it should have been drawn from.
pub struct Target {
    pub file: PathBuf,
    pub hash: String,
}

impl Target {
    pub fn of(project: &Project, path: &str, recipe: &Recipe) -> anyhow::Result<Self> {
        let entry = project.entry(path).with_context(|| format!("{path}: no such asset"))?;
        let hash = hash(project.assets(), path, recipe)?;
        let root = project.assets().packs()[entry.pack].root().unwrap_or(project.root());
        Ok(Self { file: root.join(entry.id.thumbnail_path()), hash })
    }

    pub fn is_fresh(&self) -> bool {
        std::fs::read(&self.file).is_ok_and(|png| picture::stored_hash(&png).as_ref() == Some(&self.hash))
    }
}

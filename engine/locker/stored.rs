//! Reading recipes from `.asset` files. The `ferrite` command and Studio write them.

use std::path::Path;

use toml::{Table, Value};

use super::Recipe;
use crate::asset::{Assets, Error, Kind};

/// The recipe's key in an `.asset` file.
pub const TABLE: &str = "thumbnail";

impl Recipe {
    /// The recipe that `ferrite thumb` uses for a glTF file or a `.skin.toml` file.
    pub fn open(file: impl AsRef<Path>) -> Result<Self, Error> {
        let (assets, path) = Assets::around(file)?;
        Self::load(&assets, &path)
    }

    /// The recipe in an asset's `.asset` file, or the default if there is none.
    /// A skin without one follows its model, so that a weapon's skins all match.
    pub fn load(assets: &Assets, reference: &str) -> Result<Self, Error> {
        let path = assets.path(reference)?;
        let Some(table) = own_table(assets, &path)? else {
            let model =
                model_of(assets, &path).filter(|model| Kind::of(model) == Some(Kind::Model));
            return model.map_or_else(|| Ok(Self::default()), |model| Self::load(assets, &model));
        };
        from_table(table).map_err(|cause| {
            let file = format!("{path}.asset");
            let with_line = assets.fault_as_typed::<Self>(&file, &[TABLE]);
            Error::new(file, format_args!("[{TABLE}]: {}", with_line.unwrap_or(cause)))
        })
    }
}

/// The path of the model that a skin dresses.
pub fn model_of(assets: &Assets, skin: &str) -> Option<String> {
    if Kind::of(skin) != Some(Kind::Skin) {
        return None;
    }
    let table: Table = assets.text(skin).ok()?.parse().ok()?;
    assets.path(table.get("model")?.as_str()?).ok()
}

/// As it is stored, with any keys that a [`Recipe`] does not have.
pub fn own_table(assets: &Assets, path: &str) -> Result<Option<Table>, Error> {
    match assets.settings(path)?.remove(TABLE) {
        Some(Value::Table(table)) => Ok(Some(table)),
        Some(_) => Err(Error::new(format!("{path}.asset"), format!("`{TABLE}` must be a table"))),
        None => Ok(None),
    }
}

/// Refuses values out of range, and ignores keys that it does not know.
pub fn from_table(table: Table) -> Result<Recipe, String> {
    let on_one_line = |error: toml::de::Error| error.to_string().trim().replace('\n', " ");
    let recipe: Recipe = table.try_into().map_err(on_one_line)?;
    recipe.check()?;
    Ok(recipe)
}

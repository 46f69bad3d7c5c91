//! Recipes as `.asset` files spell them. The `ferrite` command and Studio write them.

use std::path::Path;

use toml::{Table, Value};
use toml_edit::DocumentMut;

use super::{Linked, Recipe};
use crate::asset::{Assets, Error, Kind};

/// The recipe's key in an `.asset` file.
pub const TABLE: &str = "thumbnail";
/// Fields of a recipe that a file has under `light`. They cannot be in a `Rig`, which is `Copy`.
const UNDER_LIGHT: [&str; 2] = ["panorama", "lamps"];
/// These are left out when they are `None`.
const OPTIONAL_KEYS: [&str; 6] =
    ["scale", "animation", "supersample", "quality", "samples", "focus"];
/// These are left out at their defaults, so a recipe that has no use for them is spelt, and hashed,
/// as it was before there were such keys.
const LATER_KEYS: [&str; 15] = [
    "panorama_yaw",
    "panorama",
    "lamps",
    "side_on",
    "lift",
    "background",
    "radial_gradient",
    "background_blur",
    "background_brightness",
    "ground",
    "ground_shadow",
    "ground_reflection",
    "aperture",
    "outline",
    "drop_shadow",
];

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
        let mut recipe = from_table(table).map_err(|cause| {
            let file = format!("{path}.asset");
            let with_line = assets.fault_as_typed::<Self>(&file, &[TABLE]);
            Error::new(file, format_args!("[{TABLE}]: {}", with_line.unwrap_or(cause)))
        })?;
        recipe.link(assets);
        Ok(recipe)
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

/// Refuses values out of range, and ignores keys that it does not know. It reads no picture.
pub fn from_table(mut table: Table) -> Result<Recipe, String> {
    table.retain(|key, _| !UNDER_LIGHT.contains(&key));
    // With a panorama, the other lights have other defaults.
    let mut usual = Recipe::default();
    if let Some(name) = panorama_in(&table) {
        usual.set_panorama(Linked::named(name));
    }
    if let Some(Value::Table(light)) = table.get_mut("light") {
        let rig = usual.light;
        for (key, strength) in [("key", rig.key), ("fill", rig.fill), ("rim", rig.rim)] {
            light.entry(key).or_insert(strength.into());
        }
        let moved = take(light, &UNDER_LIGHT);
        table.extend(moved);
    }
    let on_one_line = |error: toml::de::Error| error.to_string().trim().replace('\n', " ");
    let recipe: Recipe = table.try_into().map_err(on_one_line)?;
    recipe.check()?;
    Ok(recipe)
}

/// What a recipe's table, or part of one, says for `light.panorama`.
pub fn panorama_in(table: &Table) -> Option<&str> {
    table.get("light")?.get("panorama")?.as_str()
}

/// As it is stored.
pub fn to_table(recipe: &Recipe) -> Table {
    spelt(&brief_text(recipe))
}

/// With every key that has a value, even its default.
pub fn to_full_table(recipe: &Recipe) -> Table {
    spelt(&full_text(recipe))
}

/// Takes out of a stored table whatever [`to_table`] may leave out, and so could not replace.
pub fn remove_optional_keys(table: &mut Table) {
    take(table, &OPTIONAL_KEYS);
    take(table, &LATER_KEYS);
    if let Some(Value::Table(light)) = table.get_mut("light") {
        take(light, &LATER_KEYS);
    }
}

/// The text that a picture's hash is made from.
pub fn brief_text(recipe: &Recipe) -> String {
    let text = full_text(recipe);
    let own: Table = text.parse().expect(PLAIN);
    let usual: Table = full_text(&Recipe::default()).parse().expect(PLAIN);
    let mut document: DocumentMut = text.parse().expect(PLAIN);
    for key in LATER_KEYS {
        if own.get(key) == usual.get(key) {
            document.remove(key);
        }
        if own["light"].get(key) == usual["light"].get(key) {
            document["light"].as_table_mut().expect(PLAIN).remove(key);
        }
    }
    document.to_string()
}

const PLAIN: &str = "a recipe is plain TOML";

/// In text an f32 is spelt as 0.1, and not as 0.10000000149.
fn full_text(recipe: &Recipe) -> String {
    toml::to_string(recipe).expect(PLAIN)
}

fn spelt(text: &str) -> Table {
    let mut table: Table = text.parse().expect(PLAIN);
    let moved = take(&mut table, &UNDER_LIGHT);
    table["light"].as_table_mut().expect(PLAIN).extend(moved);
    table
}

fn take(table: &mut Table, keys: &[&str]) -> Table {
    keys.iter().filter_map(|&key| table.remove_entry(key)).collect()
}

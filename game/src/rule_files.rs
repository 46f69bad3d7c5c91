//! The rules that the packs' data files make: today's, or those that a replay was recorded under.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use circuitmind_sim::{Replay, Rules};
use ferrite::asset::{Assets, Pack};
use ferrite_strict_toml::{from_str_at, line_of};
use serde::de::DeserializeOwned;
use toml::de::Error as TomlError;

use crate::typed_file;

/// What messages call a file, and its text.
type DataFile = (String, String);

pub fn rules(assets: &Assets) -> Result<Rules> {
    Ok(Rules::load(all_files(assets)?)?)
}

/// A replay, and the rules that its hash selects: today's, or a release's, under the same mods.
/// Failing both, today's.
pub fn open_replay(file: &Path, assets: &Assets) -> Result<(Replay, Rules)> {
    let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
    ferrite::asset::note_input(file);
    let replay = Replay::from_json(&text).with_context(|| file.display().to_string())?;
    let rules = match rules(assets) {
        Ok(today) if today.hash() == replay.rules_hash => today,
        today => Rules::released(&replay.rules_hash, &mod_files(assets)?).map_or(today, Ok)?,
    };
    Ok((replay, rules))
}

/// The rules of a server's run, which no mod has a part in: `today`'s, or a release's.
pub fn rules_with_hash(hash: &str, today: &Arc<Rules>) -> Option<Arc<Rules>> {
    const NO_MODS: [DataFile; 0] = [];
    (today.hash() == hash)
        .then(|| today.clone())
        .or_else(|| Some(Rules::released(hash, &NO_MODS)?.into()))
}

/// The simulation passes `look` tables on without their places, so the file and line of a bad one
/// are found here.
/// `lists` are those that the entry may be in. A weapon is a file of its own.
pub fn read_look<Look: DeserializeOwned>(
    assets: &Assets,
    lists: &[&str],
    id: &str,
    look: &toml::Table,
) -> Result<Look> {
    let owner = if lists == ["perk"] { "the perk " } else { "" };
    let locate = || {
        let mut files = all_files(assets).ok()?.into_iter().rev();
        files.find_map(|(name, text)| {
            let error = fault_in_look::<Look>(&name, &text, lists, id)?;
            let line = line_of(&text, &error);
            Some(anyhow!("{name}:{line}: the `look` of {owner}`{id}`: {}", error.message()))
        })
    };
    look.clone().try_into().map_err(|error: TomlError| locate().unwrap_or_else(|| error.into()))
}

/// What is wrong with the `look` of `id`, if this file has that entry.
fn fault_in_look<Look: DeserializeOwned>(
    name: &str,
    text: &str,
    lists: &[&str],
    id: &str,
) -> Option<TomlError> {
    let file: toml::Table = text.parse().ok()?;
    let has_id = |entry: &toml::Value| entry.get("id").and_then(toml::Value::as_str) == Some(id);
    for list in lists {
        let entries = file.get(*list).and_then(toml::Value::as_array);
        if let Some(index) = entries.and_then(|entries| entries.iter().position(has_id)) {
            return from_str_at::<Look>(text, &[list, &index.to_string(), "look"]).err();
        }
    }
    let is_its_file = Path::new(name).file_stem()?.eq_ignore_ascii_case(id);
    if is_its_file && file.contains_key("look") {
        from_str_at::<Look>(text, &["look"]).err()
    } else {
        None
    }
}

/// Entries replace each other by id, so every pack's files are read, even where two packs use one
/// file name.
fn all_files(assets: &Assets) -> Result<Vec<DataFile>> {
    Ok([files_under(&assets.packs()[0], "data")?, mod_files(assets)?].concat())
}

/// A mod is searched from its top, for rules that are in the wrong place.
fn mod_files(assets: &Assets) -> Result<Vec<DataFile>> {
    let files: Result<Vec<_>> =
        assets.packs()[1..].iter().map(|pack| files_under(pack, "")).collect();
    Ok(files?.concat())
}

fn files_under(pack: &Pack, folder: &str) -> Result<Vec<DataFile>> {
    let own = Assets::new([pack.clone()]);
    let place = |path: &str| {
        pack.root().map_or_else(|| path.into(), |root| root.join(path).display().to_string())
    };
    let mut files = Vec::new();
    for path in typed_file::list(&own, folder) {
        if path.starts_with("data/") {
            files.push((place(&path), own.text(&path)?.to_string()));
        } else if own.text(&path).is_ok_and(|text| Rules::has_entries(&text)) {
            let file = place(&path);
            bail!("{file}: rules are read only from a mod's `data` folder; move it there");
        }
    }
    Ok(files)
}

//! The rules that the packs' data files make: today's, or those that a replay was recorded under.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use circuitmind_sim::{Replay, Rules};
use ferrite::asset::{Assets, Pack};
use ferrite_strict_toml::{from_str_at, line_of};
use serde::de::DeserializeOwned;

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
    let fault_in = |(name, text): DataFile| {
        let file: toml::Table = text.parse().ok()?;
        let has_id =
            |entry: &toml::Value| entry.get("id").and_then(toml::Value::as_str) == Some(id);
        let listed = lists
            .iter()
            .find_map(|list| Some((*list, file.get(*list)?.as_array()?.iter().position(has_id)?)));
        let error = match listed {
            Some((list, index)) => {
                from_str_at::<Look>(&text, &[list, &index.to_string(), "look"]).err()?
            }
            None if Path::new(&name).file_stem()?.eq_ignore_ascii_case(id)
                && file.contains_key("look") =>
            {
                from_str_at::<Look>(&text, &["look"]).err()?
            }
            None => return None,
        };
        Some(anyhow!(
            "{name}:{}: the `look` of {owner}`{id}`: {}",
            line_of(&text, &error),
            error.message()
        ))
    };
    let locate = || all_files(assets).ok()?.into_iter().rev().find_map(fault_in);
    look.clone()
        .try_into()
        .map_err(|error: toml::de::Error| locate().unwrap_or_else(|| error.into()))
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
    for path in own.list(folder).into_iter().filter(|path| path.to_lowercase().ends_with(".toml")) {
        if path.starts_with("data/") {
            files.push((place(&path), own.text(&path)?.to_string()));
        } else if own.text(&path).is_ok_and(|text| Rules::has_entries(&text)) {
            bail!(
                "{}: rules are read only from a mod's `data` folder; move it there",
                place(&path)
            );
        }
    }
    Ok(files)
}

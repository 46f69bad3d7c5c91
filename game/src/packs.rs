//! The game's own pack and the mods over it, with a word about whatever in a mod will not be read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use circuitmind_sim::Rules;
use ferrite::asset::{Assets, Error, Kind, Pack, checkout};

/// `FERRITE_ROOT` names a checkout to read in place of the embedded copy.
pub fn packs(mods: &[PathBuf]) -> Result<Assets> {
    let mut packs = vec![match checkout::root() {
        Some(root) => Pack::folder(root.join("assets")).context("FERRITE_ROOT")?,
        None => Pack::embedded("circuitmind", circuitmind_assets::FILES),
    }];
    for folder in mods {
        let found = Pack::mods(folder)?;
        let mut warnings = unopened_mods(folder, &found);
        warnings.extend(found.iter().flat_map(unread_files));
        for warning in warnings.iter() {
            tracing::warn!("{warning}");
        }
        packs.extend(found);
    }
    Ok(Assets::new(packs))
}

/// What was meant as a mod in a folder of mods, and is not among those `found`.
fn unopened_mods(folder: &Path, found: &[Pack]) -> Vec<Error> {
    if found.iter().any(|pack| pack.root() == folder.canonicalize().ok().as_deref()) {
        return Vec::new();
    }
    let why_unopened = |file: PathBuf| match file.extension().and_then(|ending| ending.to_str()) {
        _ if !file.exists() => Some(Error::new(file, "it is a link that leads to no mod")),
        Some("zip" | "7z" | "rar" | "gz" | "tar") => {
            Some(Error::new(file, "a mod is a folder, so unpack this"))
        }
        _ => None,
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut warnings: Vec<_> = entries.filter_map(|entry| why_unopened(entry.path())).collect();
    if found.is_empty() && warnings.is_empty() {
        let cause = "there is no mod here; names that start with a dot are not read";
        warnings.push(Error::new(folder, cause));
    }
    warnings
}

fn unread_files(pack: &Pack) -> Vec<Error> {
    let Some(root) = pack.root() else { return Vec::new() };
    let assets = Assets::new([pack.clone()]);
    let paths = assets.list("");
    // An editor's backup, such as `a.toml~`, lies beside the file that is read.
    let is_backup = |path: &str| {
        let original = path.strip_suffix('~').or_else(|| path.strip_suffix(".bak"));
        original.is_some_and(|original| paths.iter().any(|other| other == original))
    };
    let mut warnings = pack.skipped();
    for path in paths.iter().filter(|path| !is_backup(path)) {
        if let Some(cause) = why_unread(&assets, root, path) {
            warnings.push(Error::new(root.join(path), cause));
        }
    }
    if warnings.is_empty() && !paths.iter().any(|path| is_read(path)) {
        let cause = "this mod holds nothing that the game reads; \
             names that start with a dot are hidden from it";
        warnings.push(Error::new(root, cause));
    }
    warnings
}

fn is_read(path: &str) -> bool {
    let is_for_a_page = [".html", ".css", ".js", ".svg"].iter().any(|end| path.ends_with(end));
    Kind::of(path).is_some() || path.starts_with("ui/") && is_for_a_page
}

fn why_unread(assets: &Assets, root: &Path, path: &str) -> Option<&'static str> {
    let lower_case = path.to_lowercase();
    let in_data = path.starts_with("data/");
    let holds_rules = || {
        let in_weapons = root.join(path).with_file_name("").ends_with("weapons");
        let is_weapon = |text: &str| {
            in_weapons && text.parse::<toml::Table>().is_ok_and(|keys| keys.contains_key("damage"))
        };
        assets.text(path).is_ok_and(|text| {
            is_weapon(&text) || Rules::has_tunings(&text) || in_data && Rules::has_entries(&text)
        })
    };
    match Kind::of(path) {
        // Editors add this, and Windows then hides it.
        None if lower_case.strip_suffix(".txt").is_some_and(is_read) => {
            Some("it is not read, since its name ends in .txt; take that off")
        }
        None if in_data && (lower_case.contains(".toml") || holds_rules()) => {
            Some("it is not read, since the name of a data file ends in .toml")
        }
        Some(Kind::Data) if !in_data && holds_rules() => {
            Some("it is not read, since rules come only from a mod's `data` folder; move it there")
        }
        _ => None,
    }
}

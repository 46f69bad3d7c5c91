//! The parts of a pack path, and names for new files.

use std::path::PathBuf;

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `gold` for `skins/gold.skin.toml`, and `rifle.v2` for `rifle.v2.glb`.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".skin").or(stem.strip_suffix(".material")).unwrap_or(stem)
}

/// What follows the [`stem`]: `.skin.toml`.
pub fn ending(path: &str) -> &str {
    &file_name(path)[stem(path).len()..]
}

/// A stem that ends in a number, as `gold-2` does.
pub struct Numbered<'a> {
    pub stem: &'a str,
    pub number: u32,
}

pub fn numbered(path: &str) -> Option<Numbered<'_>> {
    let (stem, number) = stem(path).rsplit_once('-')?;
    Some(Numbered { stem, number: number.parse().ok()? })
}

/// As people write it, and other programs take it: on Windows, with no `\\?\` in front.
pub fn of_file(file: &std::path::Path) -> String {
    dunce::simplified(file).display().to_string()
}

/// A path as a person types it or a file manager copies it: perhaps quoted, or a `file://` URI.
pub fn on_disk(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let uri = url::Url::parse(text).ok().filter(|uri| uri.scheme() == "file");
    in_home.or_else(|| uri?.to_file_path().ok()).unwrap_or(text.into())
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty()
        || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Lower case with hyphens, as ids are. `fallback` serves a name with no Latin letters.
pub fn slug(name: &str, fallback: &str) -> String {
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() { fallback.to_owned() } else { words.join("-").to_ascii_lowercase() }
}

/// `1 asset`, `2 assets`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

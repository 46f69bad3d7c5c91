//! How typed files name assets: by id or by path, in any string of a TOML file.

use toml::{Table, Value};

use super::{AssetId, Kind};

/// Keys whose strings are words for people, or the file's own identity.
const PROSE: [&str; 5] = ["name", "text", "description", "tags", "id"];

/// Parts `MODEL#MATERIAL`. A `#` elsewhere is part of a file's name.
pub fn split(reference: &str) -> (&str, Option<&str>) {
    let is_model =
        |text: &str| Kind::of(text) == Some(Kind::Model) || AssetId::parse(text).is_some();
    let mut marks = reference.match_indices('#').map(|(at, _)| at).take(8);
    match marks.find(|&at| is_model(&reference[..at])) {
        Some(at) => (&reference[..at], Some(&reference[at + 1..])),
        None => (reference, None),
    }
}

/// The id or path in a string found under `key`, if it has the look of one.
pub fn target<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (target, _) = split(text);
    let is_reference = Kind::of(target).is_some() || AssetId::parse(target).is_some();
    (is_reference && !PROSE.contains(&key)).then_some(target)
}

/// Replaces each id or path in the table with what `replace` gives for it.
pub fn replace_all(table: &mut Table, replace: &mut impl FnMut(&str) -> String) {
    fn visit(key: &str, value: &mut Value, replace: &mut impl FnMut(&str) -> String) {
        match value {
            Value::Table(table) => replace_all(table, replace),
            Value::Array(items) => items.iter_mut().for_each(|item| visit(key, item, replace)),
            Value::String(text) => {
                if let Some(old) = target(key, text) {
                    *text = replace(old) + &text[old.len()..];
                }
            }
            _ => {}
        }
    }
    table.iter_mut().for_each(|(key, value)| visit(key, value, replace));
}

/// Each id or path in the table, once.
pub fn all(mut table: Table) -> Vec<String> {
    let mut found = std::collections::BTreeSet::new();
    replace_all(&mut table, &mut |target| {
        found.insert(target.to_owned());
        String::new()
    });
    found.into_iter().collect()
}

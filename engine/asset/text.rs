//! Files that people type.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::error::ensure;
use super::limits;

/// The newest version of the `.asset`, material and skin formats.
pub const VERSION: i64 = 1;

/// Without a byte-order mark, and with `\n` ending each line.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    limits::at_most(bytes.len(), limits::TEXT_BYTES, "bytes of text")?;
    let text = str::from_utf8(bytes).map_err(|_| "not UTF-8 text; save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

pub fn table(bytes: &[u8]) -> Result<Table, String> {
    let text = decode(bytes)?;
    text.parse().map_err(|error| with_line(&text, &error))
}

/// The value that `keys` lead to. An error gives its line.
pub fn parse<T: DeserializeOwned>(text: &str, keys: &[&str]) -> Result<T, String> {
    ferrite_strict_toml::from_str_at(text, keys).map_err(|error| with_line(text, &error))
}

fn with_line(text: &str, error: &toml::de::Error) -> String {
    format!("line {}: {}", ferrite_strict_toml::line_of(text, error), error.message())
}

pub fn at_line(text: &str, offset: usize, cause: &str) -> String {
    format!("line {}: {cause}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1)
}

pub fn check_version(table: &Table) -> Result<(), String> {
    let version = table
        .get("version")
        .map_or(Some(VERSION), Value::as_integer)
        .ok_or("version must be a whole number")?;
    ensure!(
        version <= VERSION,
        "it is version {version}, from a newer Ferrite; this one reads version {VERSION}"
    );
    Ok(())
}

/// Says which key is wrong, on one line.
pub fn typed<T: DeserializeOwned>(table: Table) -> Result<T, String> {
    table.try_into().map_err(|error: toml::de::Error| error.to_string().trim().replace('\n', " "))
}

/// A hint to end a message with, if one of the known words is close.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let likeness = |other: &'a str| (strsim::normalized_damerau_levenshtein(word, other), other);
    let alike = known.into_iter().filter(|other| other.len().max(word.len()) < 256).map(likeness);
    match alike.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, nearest)) if likeness > 0.6 => format!("; did you mean {nearest:?}?"),
        _ => String::new(),
    }
}

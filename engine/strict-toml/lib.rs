//! Reads TOML as the `toml` crate does, but refuses a list that is too long.
//!
//! `toml::from_str` drops whatever a fixed-length list has no room for, so `[0, 1,5, 6]` would read
//! as `[0, 1, 5]`.
//! This is a crate of its own because the engine and the game's simulation both need it.

mod strict;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde::de::Error as _;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Error, ValueDeserializer};

use crate::strict::Strict;

/// Reads a whole document.
pub fn from_str<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T, Error> {
    from_str_at(text, &[])
}

/// Reads only the value that `keys` lead to; a number picks from a list.
/// An error's span is within the whole text.
pub fn from_str_at<'de, T: Deserialize<'de>>(text: &'de str, keys: &[&str]) -> Result<T, Error> {
    let document = DeTable::parse(text)?;
    let mut value = Spanned::new(document.span(), DeValue::Table(document.into_inner()));
    for key in keys {
        let inner =
            value.get_ref().get(*key).or_else(|| value.get_ref().get(key.parse::<usize>().ok()?));
        value = inner.cloned().ok_or_else(|| Error::custom(format!("there is no `{key}`")))?;
    }
    T::deserialize(Strict(ValueDeserializer::from(value)))
}

/// Counted from 1.
pub fn line_of(text: &str, error: &Error) -> usize {
    let before = text.bytes().take(error.span().map_or(0, |span| span.start));
    before.filter(|&byte| byte == b'\n').count() + 1
}

/// Reads a document that is already parsed, and perhaps edited.
pub fn from_document<'de, T: Deserialize<'de>>(
    document: Spanned<DeTable<'de>>,
) -> Result<T, Error> {
    T::deserialize(Strict(toml::de::Deserializer::from(document)))
}

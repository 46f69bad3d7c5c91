//! Where files name statuses and surfaces. Any file may add one, so they are checked last.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::error::{LoadError, Source, unknown};
use crate::rules::Rules;

const STATUS_KEYS: [&str; 4] = ["inflict", "status", "target-is", "hits_inflict"];
const SURFACE_KEYS: [&str; 8] =
    ["surface", "then", "becomes", "meets", "trail", "immune", "standing-on", "target-on"];

pub(super) struct Mention<'a> {
    of_a_status: bool,
    word: String,
    source: Source<'a>,
    span: Range<usize>,
}

pub(super) fn collect<'a>(source: Source<'a>, table: &DeTable, found: &mut Vec<Mention<'a>>) {
    for (key, value) in table.iter().filter(|(key, _)| key.get_ref() != "look") {
        let key: &str = key.get_ref();
        let values = match value.get_ref() {
            DeValue::Array(values) => &values[..],
            _ => std::slice::from_ref(value),
        };
        let of_a_status = STATUS_KEYS.contains(&key);
        for value in values {
            match value.get_ref() {
                DeValue::Table(table) => collect(source, table, found),
                DeValue::String(word) if of_a_status || SURFACE_KEYS.contains(&key) => {
                    let word = word.to_string();
                    found.push(Mention { of_a_status, word, source, span: value.span() });
                }
                _ => {}
            }
        }
    }
}

pub(super) fn check(rules: &Rules, mentions: &[Mention]) -> Result<(), LoadError> {
    let statuses: Vec<_> = rules.statuses().map(|status| status.id.0.as_str()).collect();
    let surfaces: Vec<_> = rules.surfaces().map(|surface| surface.id.as_str()).collect();
    for Mention { of_a_status, word, source, span } in mentions {
        let (what, known) =
            if *of_a_status { ("status", &statuses) } else { ("surface", &surfaces) };
        if !known.contains(&word.as_str()) {
            return Err(source.error(span.clone(), unknown(what, word, known.iter().copied())));
        }
    }
    Ok(())
}

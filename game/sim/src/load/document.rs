//! What holds for every data file: its size, its `format` and the range of its numbers.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{LoadError, Source};

/// The newest `format` of data file that this version reads.
const FORMAT: i64 = 1;
const LARGEST_FILE: usize = 4 << 20;
const LARGEST_NUMBER: f64 = 100_000.0;

/// The file's tables, without its `format` key, and with every number known to be usable.
pub(super) fn parse(source: Source<'_>) -> Result<Spanned<DeTable<'_>>, LoadError> {
    if source.text.len() > LARGEST_FILE {
        return Err(
            source.error(0..0, format!("a data file may be at most {} MB", LARGEST_FILE >> 20))
        );
    }
    let mut document = DeTable::parse(source.text).map_err(|error| source.toml_error(&error))?;
    if let Some(format) = document.get_mut().remove("format") {
        let number = format
            .get_ref()
            .as_integer()
            .and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        if !number.is_some_and(|number| (1..=FORMAT).contains(&number)) {
            return Err(source.error(
                format.span(),
                format!("this version of the game reads only `format = {FORMAT}`"),
            ));
        }
    }
    match document
        .get_ref()
        .iter()
        .filter(|(key, _)| key.get_ref() != "look")
        .find_map(|(_, value)| wild_number(value))
    {
        Some(span) => Err(source.error(span, format!("numbers must lie within ±{LARGEST_NUMBER}"))),
        None => Ok(document),
    }
}

fn wild_number(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    let number = match value.get_ref() {
        DeValue::Array(values) => return values.iter().find_map(wild_number),
        DeValue::Table(table) => return table.values().find_map(wild_number),
        DeValue::Integer(it) => {
            i64::from_str_radix(it.as_str(), it.radix()).ok().map(|number| number as f64)
        }
        DeValue::Float(it) => it.as_str().parse().ok(),
        _ => return None,
    };
    (!number.is_some_and(|number| number.abs() <= LARGEST_NUMBER)).then(|| value.span())
}

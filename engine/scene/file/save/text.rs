//! TOML as a person would type it: no key that has its default, and no digit that a float does not
//! have.

use std::fmt::Write;

use serde::Serialize;
use toml::{Table, Value};

use super::super::checks::check_numbers;

pub(super) struct Text(pub String);

impl Text {
    /// A table with a number that is not finite is left out, as the renderer leaves out what it
    /// describes.
    pub fn table<T: Serialize + Default>(
        &mut self,
        heading: &str,
        table: &T,
    ) -> Result<(), String> {
        let table = unusual(table)?;
        if check_numbers(&table).is_ok() {
            _ = write!(self.0, "\n{heading}\n{}", lines(table));
        }
        Ok(())
    }

    pub fn keys<T: Serialize + Default>(&mut self, table: &T) -> Result<(), String> {
        unusual(table).map(|table| self.0 += &lines(table))
    }
}

/// The keys that differ from their defaults.
pub(super) fn unusual<T: Serialize + Default>(table: &T) -> Result<Table, String> {
    let [given, usual] = [table, &T::default()]
        .map(|table| Table::try_from(table).map_err(|error| error.to_string()));
    let mut given = given?;
    let usual = usual?;
    given.retain(|key, value| usual.get(key) != Some(value));
    Ok(given)
}

fn lines(table: Table) -> String {
    let line = |(key, mut value)| {
        shorten(&mut value);
        format!("{key} = {value}\n")
    };
    table.into_iter().map(line).collect()
}

fn shorten(value: &mut Value) {
    match value {
        Value::Float(number) => *number = (*number as f32).to_string().parse().unwrap_or(*number),
        Value::Array(items) => items.iter_mut().for_each(shorten),
        Value::Table(table) => table.iter_mut().for_each(|(_, value)| shorten(value)),
        _ => {}
    }
}

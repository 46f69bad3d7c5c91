//! Editing a TOML file so that everything not asked for stays as it was typed.

use toml::{Table, Value};
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

use crate::asset::error::{Context, Error};
use crate::asset::{Pack, reference, text};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub struct Document {
    toml: DocumentMut,
    has_byte_order_mark: bool,
    has_carriage_returns: bool,
}

impl Document {
    pub fn read(pack: &Pack, path: &str) -> Result<Self, Error> {
        Self::parse(&pack.read(path).in_file(pack.locate(path))?).in_file(pack.locate(path))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        text::table(bytes)?;
        Ok(Self {
            toml: text::decode(bytes)?.parse().within("invalid TOML")?,
            has_byte_order_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()),
            has_carriage_returns: bytes.windows(2).any(|pair| pair == b"\r\n"),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let text = format!("{mark}{}", self.toml);
        if self.has_carriage_returns { text.replace('\n', "\r\n").into() } else { text.into() }
    }

    /// Makes the tables on the way to the last key. `None` removes it.
    pub fn set(&mut self, keys: &[&str], value: Option<&Value>) -> Result<(), String> {
        match value {
            Some(Value::Table(fields)) if keys.is_empty() => fill(self.toml.as_table_mut(), fields),
            _ => set(self.toml.as_table_mut(), keys, value),
        }
    }

    pub fn replace_references(&mut self, replace: impl Fn(&str) -> Option<String>) {
        replace_in_table(self.toml.as_table_mut(), &replace);
    }

    pub fn replace_references_under(
        &mut self,
        key: &str,
        replace: impl Fn(&str) -> Option<String>,
    ) {
        if let Some(table) = self.toml.as_table_mut().get_mut(key).and_then(Item::as_table_like_mut)
        {
            replace_in_table(table, &replace);
        }
    }
}

fn set(table: &mut dyn TableLike, keys: &[&str], value: Option<&Value>) -> Result<(), String> {
    let (&key, rest) = keys.split_first().ok_or("no key was given")?;
    match (rest, value) {
        ([], None) => drop(table.remove(key)),
        (_, None) if !table.contains_key(key) => {}
        ([], Some(Value::Table(fields))) => {
            if table.get(key).is_some_and(|old| !old.is_table_like()) {
                table.remove(key);
            }
            fill(table_at(table, key)?, fields)?;
            // An empty table is still a table, and has to show.
            if let Some(Item::Table(inner)) = table.get_mut(key).filter(|_| fields.is_empty()) {
                inner.set_implicit(false);
            }
        }
        ([], Some(Value::Array(items))) if wants_headers(items, table.get(key)) => {
            let old = table.get(key).and_then(Item::as_array_of_tables).cloned();
            let items: Vec<_> = items.iter().filter_map(Value::as_table).collect();
            let new = Item::ArrayOfTables(array_of_tables(old.unwrap_or_default(), &items)?);
            match table.get_mut(key).filter(|old| old.is_array_of_tables()) {
                Some(old) => *old = new,
                None => drop(table.insert(key, new)),
            }
        }
        ([], Some(value)) => {
            let new: toml_edit::Value = tidy(value).to_string().parse().within(key)?;
            let is_same = |old: &toml_edit::Value| {
                old.to_string().trim().parse::<Value>().is_ok_and(|old| old == tidy(value))
            };
            match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(old) if is_same(old) => {}
                Some(old) => overwrite(old, new),
                None => drop(table.insert(key, Item::Value(new))),
            }
        }
        _ => {
            set(table_at(table, key)?, rest, value)?;
            if table.get(key).and_then(Item::as_table).is_some_and(is_bare) {
                table.remove(key);
            }
        }
    }
    Ok(())
}

/// Leaves it with these fields and no others.
fn fill(table: &mut dyn TableLike, fields: &Table) -> Result<(), String> {
    let keys = table.iter().map(|(key, _)| key.to_owned());
    let gone: Vec<_> = keys.filter(|key| !fields.contains_key(key)).collect();
    gone.iter().for_each(|key| drop(table.remove(key)));
    fields.iter().try_for_each(|(key, value)| set(table, &[key], Some(value)))
}

/// Whether to write `[[key]]` sections. Tables that were typed on one line stay so.
fn wants_headers(items: &[Value], old: Option<&Item>) -> bool {
    let is_inline = old.and_then(Item::as_array).is_some_and(|old| !old.is_empty());
    !is_inline && !items.is_empty() && items.iter().all(Value::is_table)
}

/// A section that is unchanged keeps its text wherever it has moved to. The rest pair off in order.
fn array_of_tables(old: ArrayOfTables, items: &[&Table]) -> Result<ArrayOfTables, String> {
    let position = old.get(0).and_then(toml_edit::Table::position);
    let mut unused: Vec<_> = old.into_iter().collect();
    let mut take_twin = |item: &&Table| {
        let index = unused.iter().position(|section| holds(section, item))?;
        Some(unused.remove(index))
    };
    let twins: Vec<_> = items.iter().map(&mut take_twin).collect();
    let mut unused = unused.into_iter();
    let mut sections = ArrayOfTables::new();
    for (item, twin) in items.iter().zip(twins) {
        let mut section = twin.or_else(|| unused.next()).unwrap_or_default();
        fill(&mut section, item)?;
        forget_positions(&mut section);
        section.set_position(position.filter(|_| sections.is_empty()));
        sections.push(section);
    }
    Ok(sections)
}

fn holds(section: &toml_edit::Table, fields: &Table) -> bool {
    let written = toml_edit::de::from_document::<Table>(DocumentMut::from(section.clone()));
    written.is_ok_and(|written| tidy(&written.into()) == tidy(&fields.clone().into()))
}

/// A section with no position is written after the one before it.
fn forget_positions(section: &mut toml_edit::Table) {
    section.set_position(None);
    for (_, item) in section.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(forget_positions),
            Item::Value(_) | Item::None => {}
        }
    }
}

fn table_at<'a>(table: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike, String> {
    if !table.contains_key(key) {
        let mut new = toml_edit::Table::new();
        new.set_implicit(true);
        table.insert(key, Item::Table(new));
    }
    table
        .get_mut(key)
        .and_then(Item::as_table_like_mut)
        .ok_or_else(|| format!("{key} is not a table"))
}

/// No keys and no comment.
fn is_bare(table: &toml_edit::Table) -> bool {
    let around = [table.decor().prefix(), table.decor().suffix()];
    let mut texts = around.into_iter().flatten().filter_map(|text| text.as_str());
    table.is_empty() && !texts.any(|text| text.contains('#'))
}

/// Keeps the spaces and the comment around the value.
fn overwrite(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    new.decor_mut().clone_from(old.decor());
    *old = new;
}

/// An `f32` of 0.3 arrives as 0.30000001192092896, and should be written as 0.3.
fn tidy(value: &Value) -> Value {
    match value {
        Value::Float(number) if f64::from(*number as f32) == *number => {
            Value::Float((*number as f32).to_string().parse().unwrap_or(*number))
        }
        Value::Array(items) => Value::Array(items.iter().map(tidy).collect()),
        Value::Table(fields) => {
            Value::Table(fields.iter().map(|(key, value)| (key.clone(), tidy(value))).collect())
        }
        other => other.clone(),
    }
}

fn replace_in_table(table: &mut dyn TableLike, replace: &dyn Fn(&str) -> Option<String>) {
    for (key, item) in table.iter_mut() {
        match item {
            Item::Table(table) => replace_in_table(table, replace),
            Item::ArrayOfTables(tables) => {
                tables.iter_mut().for_each(|table| replace_in_table(table, replace))
            }
            Item::Value(value) => replace_in_value(key.get(), value, replace),
            Item::None => {}
        }
    }
}

fn replace_in_value(
    key: &str,
    value: &mut toml_edit::Value,
    replace: &dyn Fn(&str) -> Option<String>,
) {
    match value {
        toml_edit::Value::InlineTable(table) => replace_in_table(table, replace),
        toml_edit::Value::Array(items) => {
            items.iter_mut().for_each(|item| replace_in_value(key, item, replace))
        }
        _ => {
            let text = value.as_str().unwrap_or_default();
            if let Some(new) = reference::target(key, text)
                .and_then(|old| Some(replace(old)? + &text[old.len()..]))
            {
                overwrite(value, new.into());
            }
        }
    }
}

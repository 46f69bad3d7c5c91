//! Edits to a scene's text, which keep its comments and its layout.

use anyhow::{Context, ensure};
use toml::{Table, Value};
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

use super::{Clipping, Document, Gesture, Group, Thing};
use crate::studio::decimals::to_decimals;

/// A table of the scene file.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Thing(Thing),
    /// Such as `[sun]`, which is made if it is not there.
    Named(&'static str),
}

/// Sets or removes one key.
pub struct Edit {
    pub section: Section,
    pub key: &'static str,
    pub value: Option<Value>,
}

impl Document {
    pub fn set(&mut self, label: &str, edits: &[Edit]) -> anyhow::Result<()> {
        self.rewrite(label, |toml| edits.iter().try_for_each(|edit| edit.apply(toml)))
    }

    /// Returns the new things.
    pub fn add(&mut self, label: &str, clipping: &Clipping) -> anyhow::Result<Vec<Thing>> {
        let mut added = Vec::new();
        self.rewrite(label, |toml| {
            for (name, material) in &clipping.materials {
                let fields = material.as_table().context("a material must be a table")?;
                let materials = table_named(toml, "material")?;
                if !materials.contains_key(name) {
                    materials.insert(name, Item::Table(laid_out(fields)?));
                }
            }
            for (group, fields) in &clipping.things {
                let tables = tables(toml, *group)?;
                added.push(Thing { group: *group, index: tables.len() });
                tables.push(laid_out(fields)?);
            }
            Ok(())
        })?;
        Ok(added)
    }

    pub fn remove(&mut self, label: &str, things: &[Thing]) -> anyhow::Result<()> {
        let mut things = things.to_vec();
        things.retain(|&thing| self.get(thing).is_some());
        things.sort_by_key(|thing| std::cmp::Reverse(thing.index));
        self.rewrite(label, |toml| {
            things.iter().try_for_each(|it| Ok(_ = tables(toml, it.group)?.remove(it.index)))
        })
    }

    /// An edit that would break the scene is refused.
    fn rewrite(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut DocumentMut) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        ensure!(!self.read_only, "this scene is in a read-only pack");
        let mut toml: DocumentMut = self.text.parse()?;
        edit(&mut toml)?;
        let text = toml.to_string();
        if text == self.text {
            return Ok(());
        }
        let built = self.built.as_ref().context("the scene has to load before it can be edited")?;
        self.built = Some(built.with_text(&text)?);
        self.table = text.parse()?;
        self.failure = None;
        self.version += 1;
        let before = std::mem::replace(&mut self.text, text);
        self.gesture.get_or_insert(Gesture { label: label.to_owned(), before });
        Ok(())
    }
}

impl Edit {
    pub(super) fn apply(&self, toml: &mut DocumentMut) -> anyhow::Result<()> {
        let table = match self.section {
            Section::Named(name) => table_named(toml, name)?,
            Section::Thing(Thing { group, index }) => toml
                .get_mut(group.key())
                .and_then(|tables| tables.get_mut(index)?.as_table_like_mut())
                .context("it is no longer in the scene")?,
        };
        let new = self.value.as_ref().map(|value| inline(&rounded(value))).transpose()?;
        match (new, table.get_mut(self.key).and_then(Item::as_value_mut)) {
            (Some(mut new), Some(old)) => {
                new.decor_mut().clone_from(old.decor());
                *old = new;
            }
            (Some(new), None) => _ = table.insert(self.key, Item::Value(new)),
            (None, _) => _ = table.remove(self.key),
        }
        Ok(())
    }
}

/// It has no heading until it has a key.
fn table_named<'a>(toml: &'a mut DocumentMut, name: &str) -> anyhow::Result<&'a mut dyn TableLike> {
    let mut blank = toml_edit::Table::new();
    blank.set_implicit(true);
    let item = toml.entry(name).or_insert(Item::Table(blank));
    item.as_table_like_mut().with_context(|| format!("{name} is not a table"))
}

/// A group that was typed as an inline array becomes ordinary tables.
pub(super) fn tables(toml: &mut DocumentMut, group: Group) -> anyhow::Result<&mut ArrayOfTables> {
    let item = toml.entry(group.key()).or_insert(Item::None);
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().context("it is not a list of tables")
}

/// A key to a line, with those that tell things apart first.
pub(super) fn laid_out(fields: &Table) -> anyhow::Result<toml_edit::Table> {
    const LEADING: [&str; 3] = ["name", "model", "position"];
    let mut fields: Vec<_> = fields.iter().collect();
    fields.sort_by_key(|(key, _)| LEADING.iter().position(|it| it == key).unwrap_or(LEADING.len()));
    fields.into_iter().map(|(key, value)| Ok((key, inline(value)?))).collect()
}

fn inline(value: &Value) -> anyhow::Result<toml_edit::Value> {
    Ok(value.to_string().parse()?)
}

/// As a person would type it: to a tenth of a millimetre, or to three digits if it is smaller.
pub fn rounded(value: &Value) -> Value {
    match value {
        Value::Float(number) => {
            let decimals = (2.0 - number.abs().log10().floor()).clamp(4.0, 6.0);
            Value::Float(to_decimals(*number, decimals as i32))
        }
        Value::Array(items) => Value::Array(items.iter().map(rounded).collect()),
        Value::Table(table) => {
            Value::Table(table.iter().map(|(key, value)| (key.clone(), rounded(value))).collect())
        }
        other => other.clone(),
    }
}

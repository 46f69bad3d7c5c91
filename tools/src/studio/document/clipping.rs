//! Things lifted out of a scene, and their text on the clipboard.

use anyhow::{Context, ensure};
use ferrite::asset::Project;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use super::edit::{laid_out, tables};
use super::references::{reference, rename_assets};
use super::{Document, Group, Thing, things_in};

#[derive(Default)]
pub struct Clipping {
    pub things: Vec<(Group, Table)>,
    /// The `[material.NAME]` tables that they use.
    pub materials: Table,
}

impl Clipping {
    pub fn of_one(group: Group, fields: Table) -> Self {
        Self { things: vec![(group, fields)], ..Self::default() }
    }
}

impl Document {
    pub fn clip(&self, things: &[Thing]) -> Clipping {
        let things = things.iter().filter_map(|&it| Some((it.group, self.get(it)?.clone())));
        let things: Vec<_> = things.collect();
        let chosen = things.iter().filter_map(|(_, fields)| fields.get("materials")?.as_table());
        let names: Vec<_> = chosen.flat_map(Table::values).filter_map(Value::as_str).collect();
        let mut materials = self.section("material");
        materials.retain(|name, _| names.contains(&name));
        Clipping { things, materials }
    }

    /// Scene text that names assets by id, so that it can be pasted into a scene in any folder.
    pub fn copy(&self, project: &Project, things: &[Thing]) -> anyhow::Result<String> {
        let Clipping { things, materials } = self.clip(things);
        let mut toml = DocumentMut::new();
        for (group, fields) in &things {
            tables(&mut toml, *group)?.push(laid_out(fields)?);
        }
        let mut library = toml_edit::Table::new();
        library.set_implicit(true);
        for (name, fields) in materials.iter().filter_map(|(name, it)| Some((name, it.as_table()?)))
        {
            library.insert(name, Item::Table(laid_out(fields)?));
        }
        toml.insert("material", Item::Table(library));
        rename_assets(&mut toml, project, &self.file, |entry| entry.id.to_string());
        Ok(toml.to_string())
    }

    /// The objects, lights and decals in any scene text, made ready to be added to this scene.
    pub fn read_clipping(&self, project: &Project, text: &str) -> anyhow::Result<Clipping> {
        const NOTHING: &str = "the clipboard holds no [[object]], [[light]] or [[decal]] to paste";
        let mut toml: DocumentMut = text.parse().ok().context(NOTHING)?;
        rename_assets(&mut toml, project, &self.file, |it| reference(project, &self.file, it));
        let table: Table = toml.to_string().parse()?;
        let things = Group::ALL.into_iter().flat_map(|group| things_in(&table, group));
        let mut clipping = Clipping {
            things: things.map(|(thing, fields)| (thing.group, fields.clone())).collect(),
            ..Clipping::default()
        };
        ensure!(!clipping.things.is_empty(), NOTHING);

        let own = self.section("material");
        let pasted = table.get("material").and_then(Value::as_table).cloned().unwrap_or_default();
        for (name, material) in &pasted {
            // This scene may have another material of that name.
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let mut names = std::iter::once(name.clone()).chain(numbered);
            let is_free = |new: &String| {
                own.get(new).or(pasted.get(new)).is_none_or(|taken| taken == material)
            };
            let new = names.find(is_free).unwrap_or_default();
            let chosen = clipping.things.iter_mut().filter_map(|(_, it)| it.get_mut("materials"));
            for (_, used) in chosen.filter_map(Value::as_table_mut).flat_map(Table::iter_mut) {
                if used.as_str() == Some(name) {
                    *used = new.clone().into();
                }
            }
            clipping.materials.insert(new, material.clone());
        }
        Ok(clipping)
    }
}

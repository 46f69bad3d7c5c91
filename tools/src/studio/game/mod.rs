//! What Studio knows of the game: where its weapons are, and how one is given a model.

mod hold;

use anyhow::Context;
use ferrite::asset::{Entry, Kind};
use glam::Vec3;
use toml::{Table, Value};

pub use self::hold::{Anchors, Hold, Slot, forward};
use super::history::Change;
use super::names;
use super::session::Session;
use crate::thumb::stored;

pub const ROBOT: &str = "models/characters/player.glb";
const WEAPONS: &str = "data/weapons";

/// The way that a model may point, and the rotation that turns it to +X.
pub const FACINGS: [(&str, Vec3); 6] = [
    ("+X", Vec3::ZERO),
    ("-X", Vec3::new(0.0, 180.0, 0.0)),
    ("+Z", Vec3::new(0.0, 90.0, 0.0)),
    ("-Z", Vec3::new(0.0, -90.0, 0.0)),
    ("+Y", Vec3::new(0.0, 0.0, -90.0)),
    ("-Y", Vec3::new(0.0, 0.0, 90.0)),
];

pub fn is_item(entry: &Entry) -> bool {
    entry.kind == Kind::Data && names::folder(&entry.path) == WEAPONS
}

/// What a weapon's file says of how it looks.
pub struct Item {
    pub slot: Slot,
    pub look: Table,
    /// These are paths, and `None` where the look names nothing that exists.
    pub model: Option<String>,
    pub skin: Option<String>,
}

impl Session {
    pub fn item(&self, path: &str) -> anyhow::Result<Item> {
        let assets = self.assets();
        let file: Table = assets.text(path)?.parse().context(path.to_owned())?;
        let look = file.get("look").and_then(Value::as_table).cloned().unwrap_or_default();
        let named = |key| assets.path(look.get(key)?.as_str()?).ok();
        Ok(Item { slot: Slot::of(&file), model: named("model"), skin: named("skin"), look })
    }

    /// Gives a model or a skin to a weapon or, with a name, to a new weapon that starts as a copy
    /// of it.
    pub fn give(&mut self, look: &str, item: &str, new_name: Option<&str>) -> bool {
        let label =
            format!("Give {} to {}", names::stem(look), new_name.unwrap_or(names::stem(item)));
        self.edit(&label, |session, changes| {
            let table = session.look_for(look, item)?;
            let mut path = item.to_owned();
            if let Some(name) = new_name {
                let mut copy: toml_edit::DocumentMut =
                    session.assets().text(item)?.parse().context(path)?;
                copy["name"] = toml_edit::value(name);
                path = session
                    .project
                    .free_path(&format!("{WEAPONS}/{}.toml", names::slug(name, "weapon")));
                changes.push(Change::Project(session.project.create(&path, copy.to_string())?));
            }
            session.set_look(&path, table, changes)?;
            session.picture_as_weapon(look, changes)
        })
    }

    /// Works out afresh how an item is held, as giving it its model did.
    pub fn fit_again(&mut self, path: &str) -> bool {
        self.edit(&format!("Fit {} to the hand", names::stem(path)), |session, changes| {
            let item = session.item(path)?;
            let model = item.model.as_ref().with_context(|| format!("{path} has no model"))?;
            let mut look = item.look.clone();
            look.retain(|key, _| ["model", "skin"].contains(&key));
            look.extend(session.fitting_keys(model, &item)?);
            session.set_look(path, look, changes)
        })
    }

    fn set_look(
        &mut self,
        item: &str,
        look: Table,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        self.make_own(item, changes)?;
        changes.push(Change::Project(self.project.set_value(
            item,
            &["look"],
            Some(look.into()),
        )?));
        Ok(())
    }

    /// An item that has this model already keeps its grip and facing.
    fn look_for(&self, look: &str, item: &str) -> anyhow::Result<Table> {
        let id = |path: &str| {
            self.project.entry(path).map(|entry| entry.id.to_string()).context("the asset is gone")
        };
        let dressed = stored::model_of(self.assets(), look);
        let model = dressed.as_deref().unwrap_or(look);
        let item = self.item(item)?;
        let has_it = item.model.as_deref() == Some(model);
        let mut table = if has_it { item.look } else { self.fitting_keys(model, &item)? };
        if !has_it {
            table.insert("model".to_owned(), id(model)?.into());
        }
        table.remove("skin");
        if dressed.is_some() {
            table.insert("skin".to_owned(), id(look)?.into());
        }
        Ok(table)
    }

    /// The keys of a `[look]` table that put `model` in the hand, in place of the item's own.
    fn fitting_keys(&self, model: &str, item: &Item) -> anyhow::Result<Table> {
        let model = self.assets().try_model(model)?;
        let replaced = item.model.as_ref().and_then(|old| self.assets().try_model(old).ok());
        let replaced_length = replaced.map_or(0.0, |old| {
            Hold::read(&item.look, &Anchors::of(&old)).size_in_hand(&old).max_element()
        });
        let as_made = Hold::read(&Table::new(), &Anchors::of(&model));
        let keys = Hold::fitted(&model, item.slot, replaced_length).keys_changed_from(&as_made);
        Ok(keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }
}

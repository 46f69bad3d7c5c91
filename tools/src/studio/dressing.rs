//! A skin's stickers and parts: which is in hand, and the edits that the Inspector and the Locker
//! both make to them.

use std::sync::Arc;

use ferrite::asset::{AssetId, Entry, Kind, Placing, Sticker};
use ferrite::locker::Subject;
use glam::Vec3;
use toml::{Table, Value};

use super::decimals::to_decimals;
use super::names;
use super::session::{Place, Session};

/// What a click on the Locker's picture works on.
#[derive(Clone, Default, PartialEq)]
pub enum Tool {
    #[default]
    Orbit,
    /// By its place among the skin's.
    Sticker(usize),
    /// An image that waits for the Locker to find it a place.
    NewSticker(AssetId),
    Part(String),
}

/// The stickers that a skin's own file lists.
pub struct SkinStickers<'a> {
    skin: AssetId,
    subject: &'a Subject,
    pub tables: Vec<Table>,
}

impl<'a> SkinStickers<'a> {
    pub fn of(session: &Session, skin: AssetId, subject: &'a Subject) -> Self {
        let listed = session.table(&Place::inside(skin)).remove("sticker");
        let tables = listed.and_then(|list| list.try_into().ok()).unwrap_or_default();
        Self { skin, subject, tables }
    }

    /// As they are drawn, after any that a material has of its own. None if the skin is broken.
    pub fn loaded(&self) -> &'a [Sticker] {
        let all = self.subject.materials.first().map_or(&[][..], |material| &material.stickers);
        all.len().checked_sub(self.tables.len()).map_or(&[], |first| &all[first..])
    }

    /// Shows the edit at once, and writes it when the mouse button comes up.
    pub fn edit(&mut self, session: &mut Session, index: usize, edit: impl FnOnce(&mut Table)) {
        edit(&mut self.tables[index]);
        session.set(self.place(), self.value());
        let Ok(placing) = self.tables[index].clone().try_into() else { return };
        let from_last = self.tables.len() - 1 - index;
        session.trial_materials = self.subject.materials.clone();
        for material in &mut session.trial_materials {
            if let Some(sticker) = Arc::make_mut(material).stickers.iter_mut().nth_back(from_last) {
                sticker.placing = placing;
            }
        }
    }

    pub fn add(mut self, session: &mut Session, table: Table) {
        if self.tables.len() >= Sticker::MOST {
            return session.warn(format!("A skin can have {} stickers at most", Sticker::MOST));
        }
        self.tables.push(table);
        self.store(session, "Add a sticker", Tool::Sticker(self.tables.len() - 1));
    }

    pub fn remove(mut self, session: &mut Session, index: usize) {
        self.tables.remove(index);
        self.store(session, "Remove a sticker", Tool::Orbit);
    }

    pub fn bring_to_front(mut self, session: &mut Session, index: usize) {
        self.tables[index..].rotate_left(1);
        self.store(session, "Bring a sticker to the front", Tool::Sticker(self.tables.len() - 1));
    }

    fn store(&self, session: &mut Session, label: &str, tool: Tool) {
        session.commit();
        session.edit(label, |session, changes| session.write(&self.place(), self.value(), changes));
        session.tool = tool;
    }

    fn place(&self) -> Place {
        Place::inside(self.skin).key("sticker")
    }

    fn value(&self) -> Option<Value> {
        (!self.tables.is_empty()).then(|| self.tables.clone().into())
    }
}

/// Writes where a sticker lies, to no more digits than matter.
pub fn write_placing(table: &mut Table, placing: &Placing) {
    let decimals = 3 - placing.width.log10().floor() as i32;
    table.insert("position".into(), point(placing.position, decimals));
    table.insert("facing".into(), point(placing.facing, 3));
    table.insert("degrees".into(), to_decimals(placing.degrees, 1).into());
    table.insert("width".into(), to_decimals(placing.width, decimals).into());
}

pub fn point(point: Vec3, decimals: i32) -> Value {
    point.to_array().map(|axis| to_decimals(axis, decimals)).to_vec().into()
}

pub fn parts_of(skin: AssetId) -> Place {
    Place::inside(skin).key("parts")
}

impl Session {
    /// `entry` if it is a skin that can be edited, and otherwise a new one that starts as it is.
    pub fn own_skin(&mut self, entry: &Entry, name: &str) -> Option<AssetId> {
        if entry.kind == Kind::Skin && !entry.read_only {
            return Some(entry.id);
        }
        self.create_skin(entry.id, name).then(|| self.selection.last().copied())?
    }

    /// It starts in a bright finish, so that each piece shows as it is picked. Returns its name.
    pub fn add_part(&mut self, skin: AssetId, subject: &Subject) -> String {
        let mut names = (1..).map(|number| format!("part-{number}"));
        let name = names.find(|name| !has_material(subject, name)).unwrap_or_default();
        self.edit("New part", |session, changes| {
            let nowhere = Some(Value::Array(Vec::new()));
            session.write(&parts_of(skin).key(&name).key("at"), nowhere, changes)?;
            session.write(&material_of(skin, &name).key("finish"), Some("gloss".into()), changes)
        });
        name
    }

    /// With its material's values.
    pub fn rename_part(&mut self, skin: AssetId, subject: &Subject, from: &str, to: &str) -> bool {
        self.edit(&format!("Rename the part {from}"), |session, changes| {
            anyhow::ensure!(!to.is_empty(), "a part needs a name");
            anyhow::ensure!(!has_material(subject, to), "there is already a material {to}");
            for [old, new] in [
                [from, to].map(|name| parts_of(skin).key(name)),
                [from, to].map(|name| material_of(skin, name)),
            ] {
                session.write(&new, Some(session.table(&old).into()), changes)?;
                session.write(&old, None, changes)?;
            }
            Ok(())
        })
    }

    pub fn remove_part(&mut self, skin: AssetId, name: &str) {
        self.edit(&format!("Remove the part {name}"), |session, changes| {
            session.write(&parts_of(skin).key(name), None, changes)?;
            session.write(&material_of(skin, name), None, changes)
        });
        self.tool = Tool::Orbit;
    }

    /// What to call a sticker's image.
    pub fn image_name(&self, sticker: &Table) -> String {
        let reference = sticker.get("image").and_then(Value::as_str).unwrap_or_default();
        let path = self.project.entry(reference).map_or(reference, |entry| &entry.path);
        names::stem(path).to_owned()
    }
}

fn material_of(skin: AssetId, name: &str) -> Place {
    Place::inside(skin).key("materials").key(name)
}

fn has_material(subject: &Subject, name: &str) -> bool {
    subject.drawn_materials().iter().any(|material| material.name == name)
}

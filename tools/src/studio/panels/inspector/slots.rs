//! Which materials of the selected assets are being edited, and copying values between them.

use std::sync::Arc;

use anyhow::Context;
use egui::Ui;
use ferrite::asset::{Entry, Kind, Material, typed};
use ferrite::locker::Subject;
use toml::{Table, Value};

use crate::studio::history::Change;
use crate::studio::place::Peer;
use crate::studio::session::{Place, Session};
use crate::studio::{names, previews, theme, widgets};

/// Keys that say which file this is, and not how it looks.
const IDENTITY: [&str; 2] = ["version", "name"];

/// A model, a skin or a material, loaded.
pub struct Owner {
    pub entry: Entry,
    pub subject: Subject,
}

/// One material of one asset.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub entry: &'a Entry,
    pub material: &'a Arc<Material>,
}

impl Owner {
    /// Materials of one name share their values, and so are one slot.
    fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        let mut seen = std::collections::HashSet::new();
        let materials = self.subject.drawn_materials().iter();
        let distinct = materials.filter(move |material| seen.insert(&material.name));
        distinct.map(|material| Slot { entry: &self.entry, material })
    }

    fn has(&self, name: &str) -> bool {
        self.slots().any(|slot| slot.material.name == name)
    }
}

/// The table of a model's or a skin's materials, by name.
fn overrides(entry: &Entry) -> Place {
    let file = if entry.kind == Kind::Skin { Place::inside } else { Place::beside };
    file(entry.id).key("materials")
}

impl Slot<'_> {
    pub fn place(&self) -> Place {
        match self.entry.kind {
            Kind::Material => Place::inside(self.entry.id),
            _ => overrides(self.entry).key(&self.material.name),
        }
    }

    /// How an instance would name it as its parent. A skin's materials cannot be named.
    pub fn reference(&self) -> Option<String> {
        match self.entry.kind {
            Kind::Material => Some(self.entry.id.to_string()),
            Kind::Model => Some(format!("{}#{}", self.entry.id, self.material.name)),
            _ => None,
        }
    }
}

/// The slots' tables, with what each inherits.
pub fn peers(session: &Session, slots: &[Slot]) -> Vec<Peer> {
    let mut peers = session.peers(&slots.iter().map(Slot::place).collect());
    for (peer, slot) in peers.iter_mut().zip(slots) {
        peer.inherited = shown_values(slot.material);
    }
    peers
}

/// The numbers, colours and words that the material has, wherever they come from.
fn shown_values(material: &Material) -> Table {
    let strength = material.emission.rgb().max_element().max(1.0);
    let mut dimmed = material.clone();
    dimmed.emission = material.emission * strength.recip();
    let mut values = typed::material_table(&dimmed).unwrap_or_default();
    values.insert("emission_strength".to_owned(), strength.into());
    values.retain(|_, value| !value.is_table());
    values
}

/// The chips that choose a material by its name. The choice stays from skin to skin.
#[derive(Default)]
pub struct Chooser {
    name: String,
    wants_all: bool,
}

impl Chooser {
    pub fn choose(&mut self, name: String) {
        *self = Self { name, wants_all: false };
    }

    /// Returns the slots to edit. A material file is always among them.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        owners: &'a [Owner],
    ) -> Vec<Slot<'a>> {
        let dressed = Vec::from_iter(owners.iter().filter(|it| it.entry.kind != Kind::Material));
        let mut names: Vec<&str> = Vec::new();
        for slot in dressed.iter().flat_map(|owner| owner.slots()) {
            if !names.contains(&slot.material.name.as_str()) {
                names.push(&slot.material.name);
            }
        }
        let remembered = names.iter().find(|name| **name == self.name);
        let shared = names.iter().find(|name| dressed.iter().all(|owner| owner.has(name)));
        let chosen = remembered.or(shared).filter(|_| !self.wants_all || names.len() == 1);
        if !dressed.is_empty() {
            self.chips(ui, session, &dressed, &names, chosen.copied());
        }
        if let [owner] = dressed[..] {
            offer_to_forget(ui, session, owner);
        }
        let lacking = dressed.iter().filter(|owner| chosen.is_some_and(|name| !owner.has(name)));
        if let count @ 1.. = lacking.count() {
            let remark = format!("{} without this material", names::count(count, "asset"));
            widgets::note(ui, &format!("{remark} will not change."), theme::MUTED);
        }
        let is_chosen = |slot: &Slot| {
            slot.entry.kind == Kind::Material
                || chosen.is_none_or(|name| slot.material.name == *name)
        };
        owners.iter().flat_map(Owner::slots).filter(is_chosen).collect()
    }

    fn chips(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        owners: &[&Owner],
        names: &[&str],
        chosen: Option<&str>,
    ) {
        let written = owners.iter().map(|owner| session.table(&overrides(&owner.entry)));
        let written = Vec::from_iter(written);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &name in names {
                let label = if name.is_empty() { "unnamed" } else { name };
                let is_overridden = written.iter().any(|table| table.contains_key(name));
                if widgets::marked_chip(ui, label, is_overridden, chosen == Some(name)) {
                    self.choose(name.to_owned());
                }
            }
            if names.len() > 1 && widgets::marked_chip(ui, "All", false, chosen.is_none()) {
                self.wants_all = true;
            }
        });
    }
}

/// Names the overrides whose material has gone from the model. They are kept in case it returns.
fn offer_to_forget(ui: &mut Ui, session: &mut Session, owner: &Owner) {
    let place = overrides(&owner.entry);
    for name in session.table(&place).keys().filter(|name| !owner.has(name)) {
        let remark = format!("The model no longer has a material {name}. Its values are kept.");
        widgets::note(ui, &remark, theme::WARNING);
        if ui.small_button(format!("Forget {name}")).clicked() {
            session.set(place.key(name), None);
        }
    }
}

/// A material's values, on their way to another.
pub struct Copied {
    pub name: String,
    written: Table,
    shown: Table,
}

impl Copied {
    pub fn of(session: &Session, slot: Slot) -> Self {
        let mut written = session.table(&slot.place());
        written.retain(|key, _| !IDENTITY.contains(&key));
        Self { name: slot.material.name.clone(), written, shown: shown_values(slot.material) }
    }

    pub fn paste(&self, session: &mut Session, slots: &[Slot]) {
        session.edit(&format!("Paste the values of {}", self.name), |session, changes| {
            slots.iter().try_for_each(|&slot| self.paste_into(session, slot, changes))
        });
    }

    /// Writes what the original has written, and then whatever else would still look different.
    /// So the copy follows the same parent, and is not buried in keys.
    fn paste_into(
        &self,
        session: &mut Session,
        slot: Slot,
        changes: &mut Vec<Change>,
    ) -> anyhow::Result<()> {
        let place = slot.place();
        let mut table = session.table(&place);
        table.retain(|key, _| IDENTITY.contains(&key));
        table.extend(self.written.clone());
        if descends_from(session, &table, slot.entry) {
            table.remove("parent");
        }
        session.write(&place, Some(table.clone().into()), changes)?;

        let subject = previews::subject(session.assets(), &slot.entry.path, slot.entry.kind)?;
        let mut materials = subject.drawn_materials().iter();
        let material = materials.find(|material| material.name == slot.material.name);
        let now = shown_values(material.context("the material is gone")?);
        let differing = self.shown.iter().filter(|(key, value)| now.get(*key) != Some(value));
        table.extend(differing.map(|(key, value)| (key.clone(), value.clone())));
        session.write(&place, Some(table.into()), changes)
    }
}

/// Whether the table's line of parents leads to `ancestor`, which therefore cannot have it.
fn descends_from(session: &Session, table: &Table, ancestor: &Entry) -> bool {
    let parent_in = |table: &Table| {
        let reference = table.get("parent").and_then(Value::as_str)?;
        let model = || session.project.entry(reference.split_once('#')?.0);
        session.project.entry(reference).or_else(model)
    };
    let next = |entry: &&Entry| {
        let is_instance = entry.kind == Kind::Material;
        is_instance.then(|| parent_in(&session.table(&Place::inside(entry.id))))?
    };
    let line = std::iter::successors(parent_in(table), next);
    // A line that is already a loop would never end.
    line.take(session.project.entries().len()).any(|entry| entry.id == ancestor.id)
}

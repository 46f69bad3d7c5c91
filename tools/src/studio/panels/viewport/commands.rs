//! What is done to the selection by a key or a button.

use egui::{Event, Key, Modifiers, Ui};
use glam::Vec3;
use toml::Table;

use super::placement::Placement;
use super::{Viewport, things};
use crate::studio::document::{Clipping, Document, Group, vector};
use crate::studio::names;
use crate::studio::session::Session;

pub enum Command {
    Frame,
    SelectAll,
    SelectNone,
    Duplicate,
    Copy,
    Cut,
    Paste(String),
    Remove,
    Add { group: Group, fields: Table, at: Vec3 },
}

const KEYS: [(Modifiers, Key, Command); 5] = [
    (Modifiers::NONE, Key::F, Command::Frame),
    (Modifiers::COMMAND, Key::A, Command::SelectAll),
    (Modifiers::NONE, Key::Escape, Command::SelectNone),
    (Modifiers::COMMAND, Key::D, Command::Duplicate),
    (Modifiers::NONE, Key::Delete, Command::Remove),
];

impl Viewport {
    /// While the pointer is on the panel its keys are taken, and never reach the assets. Nor does
    /// Delete while a thing is selected.
    pub(super) fn take_keys(&self, ui: &Ui, is_pointed_at: bool) -> Vec<Command> {
        // Escape would be meant for an open list.
        let is_busy = ui.text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        let mut commands = Vec::new();
        ui.input_mut(|input| {
            if is_busy || input.pointer.any_down() {
                return;
            }
            for (modifiers, key, command) in KEYS {
                let is_ours =
                    is_pointed_at || key == Key::Delete && !self.selection.things.is_empty();
                commands.extend((is_ours && input.consume_key(modifiers, key)).then_some(command));
            }
            input.events.retain(|event| {
                commands.push(match event {
                    _ if !is_pointed_at => return true,
                    Event::Copy => Command::Copy,
                    Event::Cut => Command::Cut,
                    Event::Paste(text) => Command::Paste(text.clone()),
                    _ => return true,
                });
                false
            });
        });
        commands
    }

    pub(super) fn run(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        document: &mut Document,
        command: Command,
    ) -> anyhow::Result<()> {
        ui.request_repaint();
        let selected = self.selection.things.clone();
        let named = things::describe(document, &selected);
        match command {
            Command::Frame => {
                let [width, height] = self.picture.view.size.map(|side| side as f32);
                let Some(mut eye) = self.eye(document) else { return Ok(()) };
                eye.frame(self.selection.bounds(document), width / height);
                self.flown = Some(eye);
            }
            Command::SelectAll => {
                self.selection.things = document.all_things().map(|it| it.0).collect()
            }
            Command::SelectNone => self.selection.things.clear(),
            Command::Add { group, mut fields, at } => {
                fields.insert("position".to_owned(), vector(at));
                let label = format!("Add the {}", group.key());
                self.selection.things = document.add(&label, &Clipping::of_one(group, fields))?;
            }
            Command::Paste(text) => {
                let clipping = document.read_clipping(&session.project, &text)?;
                let label = format!("Paste {}", names::count(clipping.things.len(), "thing"));
                self.selection.things = document.add(&label, &clipping)?;
                session.inform(label);
            }
            _ if selected.is_empty() => {}
            Command::Duplicate => {
                // Beside the originals, where they can be seen.
                let width = self.selection.bounds(document).size().x;
                let shift = Vec3::X * if width.is_normal() { width } else { 1.0 };
                let mut clipping = document.clip(&selected);
                for (_, fields) in &mut clipping.things {
                    fields
                        .insert("position".to_owned(), vector(Placement::position(fields) + shift));
                }
                self.selection.things = document.add(&format!("Duplicate {named}"), &clipping)?;
            }
            Command::Copy => {
                ui.copy_text(document.copy(&session.project, &selected)?);
                session.inform(format!("Copied {named}"));
            }
            Command::Cut => {
                self.run(ui, session, document, Command::Copy)?;
                self.run(ui, session, document, Command::Remove)?;
            }
            Command::Remove => {
                document.remove(&format!("Remove {named}"), &selected)?;
                self.selection.things.clear();
            }
        }
        Ok(())
    }
}

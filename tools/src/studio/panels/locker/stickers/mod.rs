//! Dressing a skin on the locker's picture: its stickers' handles, images that are dropped on it,
//! and the pieces of its parts.

mod dropping;
mod handles;
mod pieces;
mod surface;

use egui::{Key, Modifiers, Ui};
use ferrite::asset::{AssetId, Entry, Kind};
use ferrite::locker::Subject;

use super::seen::Seen;
use crate::studio::dressing::{SkinStickers, Tool, write_placing};
use crate::studio::session::Session;

#[derive(Default)]
pub struct Stickers {
    /// What the session's tool is for.
    skin: Option<AssetId>,
    handles: handles::Handles,
}

impl Stickers {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        entry: &Entry,
        subject: &Subject,
        seen: &Seen,
    ) {
        if self.skin.replace(entry.id).is_some_and(|last| last != entry.id) {
            session.tool = Tool::Orbit;
        }
        if entry.kind == Kind::Material {
            return;
        }
        if let Some(skin) = dropping::take(ui, session, entry, subject, seen) {
            self.skin = Some(skin);
            return;
        }
        if entry.kind != Kind::Skin || entry.read_only {
            return;
        }
        if let Tool::Part(name) = session.tool.clone() {
            return pieces::show(ui, session, entry.id, &name, seen);
        }

        let mut stickers = SkinStickers::of(session, entry.id, subject);
        let edit = self.handles.show(ui, seen, stickers.loaded(), &mut session.tool);
        let Tool::Sticker(index) = session.tool else { return };
        if index >= stickers.tables.len() {
            session.tool = Tool::Orbit;
        } else if let Some(placing) = edit {
            stickers.edit(session, index, |table| write_placing(table, &placing));
            ui.request_repaint();
        } else if is_pressed(ui, session, entry.id, Key::Delete) {
            stickers.remove(session, index);
        } else if is_pressed(ui, session, entry.id, Key::Escape) {
            session.tool = Tool::Orbit;
        }
    }
}

/// The Locker keeps showing a skin while something else is selected, and the keys are then that
/// thing's.
fn is_pressed(ui: &Ui, session: &Session, skin: AssetId, key: Key) -> bool {
    let is_taken = session.selection != [skin]
        || session.dialog.is_some()
        || ui.egui_wants_keyboard_input()
        || egui::Popup::is_any_open(ui.ctx());
    !is_taken && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

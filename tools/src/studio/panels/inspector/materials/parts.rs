//! Making a part of a skin, and the rows that a part has above those of any material.

use egui::Ui;

use crate::studio::dressing::{Tool, parts_of};
use crate::studio::layout::Panel;
use crate::studio::panels::form;
use crate::studio::panels::inspector::slots::Owner;
use crate::studio::session::Session;
use crate::studio::widgets;

/// `chosen` is the material that is being edited. Returns another to choose in its place.
pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    skin: &Owner,
    chosen: Option<&str>,
) -> Option<String> {
    let parts = session.table(&parts_of(skin.entry.id));
    let part = chosen.filter(|name| parts.contains_key(*name));
    if matches!(&session.tool, Tool::Part(name) if Some(name.as_str()) != part) {
        session.tool = Tool::Orbit;
    }
    let mut next = None;
    ui.horizontal_wrapped(|ui| {
        let hint = "Gives some pieces of the model a material of their own";
        if ui.button("New part").on_hover_text(hint).clicked() {
            let name = session.add_part(skin.entry.id, &skin.subject);
            pick_pieces(session, &name);
            next = Some(name);
        } else if let Some(part) = part {
            buttons(ui, session, skin, part);
        }
    });
    let Some(part) = part else { return next };
    form::edit(session, &parts_of(skin.entry.id).key(part), |form| {
        form.switch(ui, "Stop at seams", "stop_at_seams", false);
    });
    let renamed = typed_name(ui, part);
    next.or(renamed.filter(|name| session.rename_part(skin.entry.id, &skin.subject, part, name)))
}

fn buttons(ui: &mut Ui, session: &mut Session, skin: &Owner, part: &str) {
    let is_picking = matches!(session.tool, Tool::Part(_));
    if ui.add(egui::Button::new("Pick pieces").selected(is_picking)).clicked() {
        match is_picking {
            true => session.tool = Tool::Orbit,
            false => pick_pieces(session, part),
        }
    }
    if ui.button("Remove part").clicked() {
        session.remove_part(skin.entry.id, part);
    }
}

fn pick_pieces(session: &mut Session, part: &str) {
    session.tool = Tool::Part(part.to_owned());
    session.reveal = Some(Panel::Locker);
}

/// Another name, once it has been typed.
fn typed_name(ui: &mut Ui, name: &str) -> Option<String> {
    let id = ui.make_persistent_id(("part's name", name));
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(name.to_owned());
    let mut is_done = false;
    widgets::row(ui, "Part's name", false, |ui| {
        let text_box = ui.add(widgets::text_box(&mut typed, "").desired_width(f32::INFINITY));
        is_done = text_box.lost_focus();
        if text_box.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed.clone()));
        }
    });
    Some(typed.trim().to_owned()).filter(|typed| is_done && typed != name)
}

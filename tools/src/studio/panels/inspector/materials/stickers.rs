//! A skin's list of stickers, and the values of the chosen one.

use egui::Ui;
use ferrite::asset::{Kind, Placing, Project};
use glam::Vec3;

use crate::studio::dressing::{SkinStickers, Tool, write_placing};
use crate::studio::icons::Icon;
use crate::studio::layout::Panel;
use crate::studio::panels::form::{Among, Form};
use crate::studio::panels::inspector::slots::Owner;
use crate::studio::session::Session;
use crate::studio::theme;
use crate::studio::widgets::{self, Dial};

/// `last` is the tool as it was when this was last shown.
pub fn show(ui: &mut Ui, session: &mut Session, skin: &Owner, last: &mut Tool) {
    let mut stickers = SkinStickers::of(session, skin.entry.id, &skin.subject);
    for (index, table) in stickers.tables.iter().enumerate() {
        let is_chosen = session.tool == Tool::Sticker(index);
        let name = format!("{}  {}", index + 1, session.image_name(table));
        if widgets::list_row(ui, 0.0, Icon::Picture, &name, is_chosen).clicked() {
            session.tool = if is_chosen { Tool::Orbit } else { Tool::Sticker(index) };
        }
    }
    offer_another(ui, session);
    let is_new = std::mem::replace(last, session.tool.clone()) != session.tool;
    let Tool::Sticker(index) = session.tool else { return };
    let Some(table) = stickers.tables.get(index).cloned() else { return };
    let placing: Placing = table.clone().try_into().unwrap_or_default();

    let mut form = Form::new(&table);
    fields(ui, &mut form, &session.project, placing.width);
    match form.edit {
        Some((key, Some(value))) => {
            stickers.edit(session, index, |table| _ = table.insert(key.into(), value));
        }
        // It cannot do without an image.
        Some(("image", None)) => return stickers.remove(session, index),
        Some((key, None)) => stickers.edit(session, index, |table| _ = table.remove(key)),
        None => {}
    }
    let buttons = ui.horizontal_wrapped(|ui| {
        let is_behind = index + 1 < stickers.tables.len();
        if ui.button("Another").on_hover_text("A copy, beside this one").clicked() {
            let aside = placing.rotation() * Vec3::X * placing.width * 1.05;
            let mut copy = table;
            write_placing(&mut copy, &placing.with(|placing| placing.position += aside));
            stickers.add(session, copy);
        } else if ui.add_enabled(is_behind, egui::Button::new("To the front")).clicked() {
            stickers.bring_to_front(session, index);
        } else if ui.button("Peel off").clicked() {
            stickers.remove(session, index);
        }
    });
    if is_new {
        buttons.response.scroll_to_me(None);
    }
}

fn offer_another(ui: &mut Ui, session: &mut Session) {
    let mut picked = None;
    widgets::row(ui, "Add a sticker", false, |ui| {
        let images = Among::by_id(&session.project, Kind::Image, "choose an image");
        picked = images.pick(ui, "Add a sticker", "").map(|image| image.id);
    });
    if let Some(image) = picked {
        session.tool = Tool::NewSticker(image);
        session.reveal = Some(Panel::Locker);
    } else if !matches!(session.tool, Tool::Sticker(_)) {
        widgets::note(ui, "Or drop an image on the model.", theme::MUTED);
    }
}

fn fields(ui: &mut Ui, form: &mut Form, project: &Project, width: f32) {
    let usual = Placing::default();
    let images = Among::by_id(project, Kind::Image, "none");
    form.asset(ui, "Image", "image", &images);
    form.asset(ui, "Embossing", "normal_map", &images);
    let length = Dial::new(1e-6..=1e6, f64::from(width) / 100.0, "");
    form.number(ui, "Width", "width", usual.width, length);
    form.number(ui, "Angle", "degrees", usual.degrees, Dial::ANGLE);
    form.color(ui, "Sticker tint", "color", usual.color);
    form.number(ui, "Its roughness", "roughness", usual.roughness, Dial::SHARE);
    form.number(ui, "Its metalness", "metalness", usual.metalness, Dial::SHARE);
    form.switch(ui, "On both sides", "both_sides", usual.both_sides);
}

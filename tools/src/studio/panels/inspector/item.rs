//! Giving a model or a skin to a weapon, and saying how it is held.

use egui::Ui;
use ferrite::asset::{AssetId, Entry};
use glam::Vec3;

use crate::studio::game::{self, Anchors, FACINGS, forward};
use crate::studio::layout::Panel;
use crate::studio::panels::form::Form;
use crate::studio::panels::hand::offer;
pub use crate::studio::panels::hand::offer::try_button;
use crate::studio::session::{Memo, Place, Session};
use crate::studio::widgets::{self, Dial};
use crate::studio::{names, theme};

#[derive(Default)]
pub struct Editor {
    /// The paths of the items that show this asset.
    wearers: Memo<(AssetId, u64), Vec<String>>,
    chosen: String,
}

/// In the model's space.
#[derive(Clone, Copy, PartialEq)]
pub struct Markers {
    pub grip: Vec3,
    pub muzzle: Vec3,
    /// The way that the game will point forward.
    pub forward: Vec3,
}

impl Editor {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        entry: &Entry,
        anchors: &Anchors,
    ) -> Option<Markers> {
        let wearers = self.wearers.get((entry.id, session.revision), || {
            let users = session.project.users(&entry.path).into_iter();
            users.filter(|user| session.project.entry(user).is_some_and(game::is_item)).collect()
        });
        let top = ui.cursor().top();
        offer::weapons(ui, session, entry);
        let item = wearers.iter().find(|path| **path == self.chosen).or(wearers.first())?;
        let item = session.project.entry(item)?.clone();
        ui.horizontal_wrapped(|ui| {
            for path in wearers {
                if widgets::chip(ui, names::stem(path), *path == item.path).clicked() {
                    self.chosen.clone_from(path);
                }
            }
            if ui.button("In hand").on_hover_text("Show it in the Hand panel").clicked() {
                session.reveal = Some(Panel::Hand);
            }
            try_button(ui, session, &item.path);
        });
        let markers =
            ui.add_enabled_ui(!item.read_only, |ui| look(ui, session, &item, anchors)).inner;
        let section = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top());
        let dragging_here = ui
            .input(|input| input.pointer.press_origin())
            .is_some_and(|start| section.contains(start));
        (dragging_here || ui.rect_contains_pointer(section)).then_some(markers)
    }
}

fn look(ui: &mut Ui, session: &mut Session, item: &Entry, anchors: &Anchors) -> Markers {
    let place = Place::inside(item.id).key("look");
    let table = session.table(&place);
    let mut form = Form::new(&table);
    let length = anchors.size.max_element();
    let along_model = Dial { step: f64::from(length.max(1e-3)) / 300.0, ..Dial::METRES };
    let grip =
        form.vector(ui, "Grip", "grip", anchors.grip.unwrap_or_default(), along_model.clone());
    let muzzle =
        form.vector(ui, "Muzzle", "muzzle", anchors.muzzle.unwrap_or_default(), along_model);
    form.row(ui, "Points along", "rotation_degrees", Vec3::ZERO, |ui, rotation| {
        let is_it = |(_, turn): &&(&str, Vec3)| forward(*turn).dot(forward(*rotation)) > 0.9999;
        let facing = FACINGS.iter().find(is_it).map_or("custom", |(name, _)| name);
        widgets::choice(ui, "Points along", facing, f32::INFINITY, |ui| {
            FACINGS
                .into_iter()
                .for_each(|(name, turn)| _ = ui.selectable_value(rotation, turn, name));
        });
    });
    let rotation = form.vector(ui, "Rotation", "rotation_degrees", Vec3::ZERO, Dial::ANGLE);
    let scale = form.number(
        ui,
        "Size in hand",
        "scale",
        1.0,
        Dial::new(1e-6..=1e6, 0.004 / f64::from(length.max(1e-3)), "×"),
    );
    let source = match (anchors.grip, anchors.muzzle) {
        (Some(_), Some(_)) => "The grip and muzzle nodes are the defaults.",
        _ => "The Hand panel has handles for all of these.",
    };
    widgets::note(
        ui,
        &format!("{:.2} m long, for a 1.5 m player. {source}", length * scale),
        theme::MUTED,
    );
    if let Some((key, value)) = form.edit {
        session.set(place.key(key), value);
    }
    Markers { grip, muzzle, forward: forward(rotation) * length / 3.0 }
}

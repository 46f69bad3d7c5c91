//! The bars above and below the picture, and the column beside it.

use egui::{Align, Button, Layout, Ui, UiBuilder, vec2};
use ferrite::asset::Kind;
use ferrite::render::Show;
use glam::Vec3;

use super::commands::Command;
use super::{Viewport, surroundings, things};
use crate::studio::dialogs::Purpose;
use crate::studio::document::{Document, Section, camera_edits};
use crate::studio::history::Change;
use crate::studio::icons::Icon;
use crate::studio::panels::Dragged;
use crate::studio::panels::form::Among;
use crate::studio::session::Session;
use crate::studio::{names, theme, widgets};

impl Viewport {
    /// New things go `ahead`. Returns whether Save was pressed.
    pub(super) fn toolbar(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        document: &mut Document,
        ahead: Vec3,
    ) -> bool {
        openers(ui, session, &document.id.to_string());
        ui.add_enabled_ui(!document.read_only, |ui| {
            ui.menu_button("Add", |ui| self.pending.extend(add_menu(ui, session, document, ahead)));
        });
        let shown = self.debug_view.get_or_insert(Show::Final);
        widgets::choice(ui, "Show", &format!("{shown:?}"), 90.0, |ui| {
            for &show in Show::ALL {
                ui.selectable_value(shown, show, format!("{show:?}"));
            }
        });
        let saves = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (save, can_save) = match (document.is_model, document.is_unsaved()) {
                (true, _) => (widgets::primary("Save as a scene"), document.built.is_some()),
                (false, true) => (widgets::primary("Save"), true),
                (false, false) => (Button::new("Saved"), false),
            };
            let is_pressed = ui.add_enabled(can_save, save).clicked();
            if document.is_unsaved() && ui.button("Revert").clicked() {
                session.history.record("Revert the scene", vec![Change::Scene(document.revert())]);
            }
            is_pressed
        });
        saves.inner
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui, session: &mut Session, document: &mut Document) {
        let play = Button::new(if self.is_playing { "Pause" } else { "Play" });
        self.is_playing ^= ui.add(play.min_size(vec2(52.0, 0.0))).clicked();
        if self.is_playing {
            ui.request_repaint();
        }
        let back = ui.add_enabled(self.flown.is_some(), Button::new("Scene's camera"));
        if back.on_hover_text("Go back to it").clicked() {
            self.flown = None;
            ui.request_repaint();
        }
        let keep = ui.add_enabled(
            self.flown.is_some() && !document.read_only,
            Button::new("Keep this view"),
        );
        if keep.on_hover_text("Make it the scene's camera").clicked() {
            self.keep_view(session, document);
        }
        let end = (self.time / 10.0).ceil().max(1.0) * 10.0;
        ui.name_inputs("Time", |ui| widgets::slider(ui, &mut self.time, [0.0, end]));
        self.time = self.time.clamp(0.0, 1e6);
    }

    fn keep_view(&mut self, session: &mut Session, document: &mut Document) {
        let Some(eye) = self.flown else { return };
        let kept = document.set("Keep the view", &camera_edits(eye.camera, eye.distance));
        if session.report(kept).is_some() {
            self.flown = None;
            // A camera that moves starts from there.
            let camera = document.section("camera");
            if camera.contains_key("velocity") || camera.contains_key("orbit_degrees_per_second") {
                self.time = 0.0;
            }
        }
    }

    pub(super) fn column(&mut self, ui: &mut Ui, session: &mut Session, document: &mut Document) {
        widgets::section(ui, "In the scene", true, |ui| {
            things::list(ui, document, &mut self.selection)
        });
        if !self.selection.things.is_empty() {
            widgets::section(ui, "Selected", true, |ui| self.selected(ui, session, document));
        }
        if let Some(edit) = surroundings::show(ui, &session.project, document) {
            // Or the edit could not be seen.
            let is_a_lens_key =
                ["fov_degrees", "orthographic_height", "near", "far"].contains(&edit.key);
            if edit.section == Section::Named("camera") && !is_a_lens_key {
                self.flown = None;
            }
            session.report(document.set(&format!("Set {}", edit.key), &[edit]));
        }
        widgets::section(ui, "2D shader", true, |ui| self.shader.show(ui, session));
    }

    fn selected(&mut self, ui: &mut Ui, session: &mut Session, document: &mut Document) {
        let selected = &self.selection.things;
        if selected.len() > 1 {
            let count = names::count(selected.len(), "thing");
            widgets::note(ui, &format!("{count}, edited together"), theme::MUTED);
        }
        let form = |ui: &mut Ui| things::properties(ui, &session.project, document, selected);
        let edits = ui.add_enabled_ui(!document.read_only, form).inner;
        if let Some(edit) = edits.first() {
            session.report(document.set(&format!("Set {}", edit.key), &edits));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let can_edit = !document.read_only;
            for (name, keys, is_enabled, command) in [
                ("Frame", "F", true, Command::Frame),
                ("Duplicate", "Ctrl+D", can_edit, Command::Duplicate),
                ("Remove", "Delete", can_edit, Command::Remove),
            ] {
                if ui.add_enabled(is_enabled, Button::new(name)).on_hover_text(keys).clicked() {
                    self.pending.push(command);
                }
            }
        });
    }
}

fn add_menu(ui: &mut Ui, session: &Session, document: &Document, ahead: Vec3) -> Option<Command> {
    let mut command = None;
    for (name, group, height, fields) in things::stock() {
        if ui.button(name).clicked() {
            command = Some(Command::Add { group, fields, at: ahead + Vec3::Y * height });
        }
    }
    let asset = session.selected().next_back();
    let asset = asset.and_then(|entry| things::from_asset(&session.project, &document.file, entry));
    if ui.add_enabled(asset.is_some(), Button::new("The selected model or image")).clicked() {
        command = asset.map(|(group, fields)| Command::Add { group, fields, at: ahead });
    }
    command
}

/// The panel with no scene, which opens a scene or a model that is dropped on it.
pub fn invitation(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| openers(ui, session, ""));
    let room = ui.available_rect_before_wrap();
    let target = ui.interact(room, ui.make_persistent_id("empty"), egui::Sense::hover());
    let dropped = target.dnd_release_payload::<Dragged>();
    match dropped.and_then(|dragged| session.project.entry(dragged.0.last()?).cloned()) {
        Some(entry) if entry.kind == Kind::Model => session.open_as_scene(&entry.path),
        Some(entry) if entry.kind == Kind::Scene => session.open(&entry.path),
        _ => {}
    }
    let advice = "Choose one above, make a new one, or drag a scene or a model here.";
    widgets::placeholder(ui, Icon::Scene, "No scene is open", advice);
    if let Some(model) = selected_model(session) {
        ui.add_space(8.0);
        ui.new_child(UiBuilder::new()).vertical_centered(|ui| {
            if ui.button(format!("Open {} as a scene", names::stem(&model))).clicked() {
                session.open_as_scene(&model);
            }
        });
    }
}

/// `open` is the id of what is open.
fn openers(ui: &mut Ui, session: &mut Session, open: &str) {
    let among = Among::by_id(&session.project, Kind::Scene, "Open a scene");
    let picked =
        ui.allocate_ui(vec2(130.0, theme::ROW_HEIGHT), |ui| among.pick(ui, "Scenes", open)).inner;
    if let Some(path) =
        picked.filter(|entry| entry.id.to_string() != open).map(|entry| entry.path.clone())
    {
        session.open(&path);
    }
    let icon_button = |ui: &mut Ui, icon, name| {
        let (_, rect) = ui.allocate_space(vec2(18.0, theme::ROW_HEIGHT));
        widgets::icon_button(ui, rect, icon, name).clicked()
    };
    if icon_button(ui, Icon::Plus, "New scene") {
        session.ask(Purpose::NewScene, "");
    }
    if icon_button(ui, Icon::Model, "Open the selected model as a scene") {
        match selected_model(session) {
            Some(model) => session.open_as_scene(&model),
            None => session.inform("Select a model in Assets first".to_owned()),
        }
    }
}

fn selected_model(session: &Session) -> Option<String> {
    session.selected().rfind(|entry| entry.kind == Kind::Model).map(|entry| entry.path.clone())
}

//! The viewport: fly through a scene file, edit it, and look at any stage of its frame.

mod fly;
mod gizmo;
mod shader;
mod things;

use std::time::Duration;

use egui::{Color32, Key, Modifiers, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use ferrite::asset::{AssetId, Folder, Kind};
use ferrite::render::{AntiAliasing, Renderer, Settings, Show, View};
use ferrite::scene::Camera;
use ferrite::ui::Profiler;
use glam::Vec3;
use toml::Table;

use super::Dragged;
use super::form::{Among, Form};
use crate::studio::dialogs::Purpose;
use crate::studio::document::{Document, Group, Thing};
use crate::studio::icons::Icon;
use crate::studio::preparing::Preparing;
use crate::studio::session::Session;
use crate::studio::{Host, theme, widgets};
use crate::thumb::picture;
use gizmo::{Gizmo, Lens};

/// Temporal anti-aliasing needs this many frames to settle.
const SETTLING_FRAMES: u32 = 12;
/// The renderer looks for edited shaders only now and then, so a change on disk is drawn again
/// after this.
const SECOND_LOOK_SECONDS: f64 = 0.6;

/// What a picture is drawn from: the camera, size, settings, time, and the revisions of what it
/// shows.
type PictureInputs = (Camera, [u32; 2], Settings, f32, [u64; 3]);

pub struct Viewport {
    view: View,
    /// The scene and the revision that were last shown.
    following: Option<(AssetId, u64)>,
    /// The picture waits for it.
    pub(in crate::studio) preparing: Option<Preparing>,
    /// `None` is the scene's own camera.
    flown: Option<Camera>,
    selected: Option<Thing>,
    show: Show,
    time: f32,
    playing: bool,
    gizmo: Gizmo,
    shader: shader::ShaderBench,
    drawn: Option<PictureInputs>,
    frames_left: u32,
    second_look: Option<f64>,
    failure: Option<String>,
    profiler: Profiler,
    /// The interface's passes in which the picture and the Profiler panel were last shown.
    shown_in: Option<u64>,
    profiled_in: Option<u64>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            view: View::new(Camera::default(), [1, 1]),
            following: None,
            preparing: None,
            flown: None,
            selected: None,
            show: Show::Final,
            time: 0.0,
            playing: false,
            gizmo: Gizmo::default(),
            shader: shader::ShaderBench::default(),
            drawn: None,
            frames_left: 0,
            second_look: None,
            failure: None,
            profiler: Profiler::default(),
            shown_in: None,
            profiled_in: None,
        }
    }
}

impl Viewport {
    #[cfg(test)]
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Shows the profiler, which saves runs in the project. False if there is no picture to time.
    pub fn profile(&mut self, ui: &mut Ui, renderer: &mut Renderer, project: &Folder) -> bool {
        self.profiled_in = Some(ui.ctx().cumulative_pass_nr());
        self.profiler.folder = project.root().join(".ferrite/profiles");
        self.profiler.project = Some(project.clone());
        is_recent(ui, self.shown_in)
            .then(|| self.profiler.ui(ui, renderer, &mut self.view))
            .is_some()
    }

    pub fn shader_error(&self) -> Option<&String> {
        self.shader.failure.as_ref()
    }

    pub(in crate::studio) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        host: &mut dyn Host,
    ) {
        self.follow(ui, session);
        let Some(mut document) = session.scene.take() else {
            ui.horizontal(|ui| scene_list(ui, session, ""));
            return widgets::placeholder(
                ui,
                Icon::Scene,
                "No scene is open",
                "Choose one above, or make a new one.",
            );
        };
        super::with_controls(ui, "scene", |ui| {
            super::scrolling(ui, |ui| self.controls(ui, session, &mut document))
        });
        let (_, toolbar) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
        let (rect, timeline) =
            ui.available_rect_before_wrap().split_top_bottom_at_y(ui.max_rect().bottom() - 26.0);
        let row = |rect| {
            egui::UiBuilder::new()
                .max_rect(rect)
                .layout(egui::Layout::left_to_right(egui::Align::Max))
        };
        self.timeline(&mut ui.new_child(row(timeline)));

        let response = ui.interact(rect, ui.make_persistent_id("picture"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene"));
        ui.painter().rect_filled(rect, 0, theme::WELL);
        if self.await_models(ui, rect, &document) {
            self.draw(ui, &response, &mut document, session.revision, host);
        }
        let lens = Lens { camera: self.view.camera, rect };
        self.handle(ui, &response, lens, session, &mut document);
        let failures = document
            .failure
            .iter()
            .chain(&self.failure)
            .cloned()
            .chain(host.renderer().shader_errors());
        failures.take(1).for_each(|failure| widgets::banner(ui, rect, &failure));

        let mut toolbar = ui.new_child(row(toolbar));
        let save = self.toolbar(&mut toolbar, lens, session, &mut document);
        if !ui.input(|input| input.pointer.any_down()) {
            session.history.record("Edit the scene", document.end_gesture().into_iter().collect());
        }
        if self.drawn.is_some_and(|(.., [version, shader, _])| {
            [version, shader] != [document.version, self.shader.version]
        }) {
            ui.request_repaint();
        }
        // The list may have opened another scene meanwhile.
        if session.scene.get_or_insert(document).is_unsaved() && save {
            session.save_scene();
        }
    }

    /// Keeps up with the open scene, the disk, and a shader that has been opened.
    fn follow(&mut self, ui: &Ui, session: &mut Session) {
        if let Some(shader) = session.shader_to_try.take() {
            self.shader.choose(session, Some(&shader));
        }
        let now = session.scene.as_ref().map(|scene| (scene.id, session.revision));
        let before = std::mem::replace(&mut self.following, now);
        let Some((id, _)) = now.filter(|_| now != before) else { return };
        if before.is_none_or(|(old, _)| old != id) {
            self.preparing = None;
            self.flown = None;
            self.selected = None;
            self.time = 0.0;
            self.drawn = None;
            self.view.cut();
        }
        self.shader.retry(session);
        self.second_look = Some(ui.input(|input| input.time) + SECOND_LOOK_SECONDS);
        match session.project.entry(&id.to_string()).zip(session.scene.as_mut()) {
            Some((entry, scene)) => scene.follow(&session.project, entry),
            None => {
                session.scene = None;
                session.history.forget_scene();
            }
        }
    }

    /// Shows a bar in `rect` until the scene's models are prepared, and returns whether they are.
    fn await_models(&mut self, ui: &mut Ui, rect: Rect, document: &Document) -> bool {
        let Some(built) = &document.built else { return false };
        let preparing = self.preparing.get_or_insert_with(|| Preparing::scene(&built.scene));
        let is_busy = preparing.is_busy();
        if is_busy {
            let lower_half = egui::UiBuilder::new().max_rect(rect.with_min_y(rect.center().y));
            ui.new_child(lower_half).vertical_centered(|ui| preparing.show(ui));
        }
        !is_busy
    }

    fn draw(
        &mut self,
        ui: &Ui,
        response: &Response,
        document: &mut Document,
        revision: u64,
        host: &mut dyn Host,
    ) {
        let Some(built) = &mut document.built else { return };
        self.shown_in = Some(ui.ctx().cumulative_pass_nr());
        let profiled = is_recent(ui, self.profiled_in);
        let mut seconds = ui.input(|input| input.unstable_dt);
        host.renderer().set_profiling(profiled);
        if profiled {
            seconds = self.profiler.begin_frame(host.renderer(), seconds);
        }
        if self.playing {
            self.time += seconds.min(0.25);
        }
        if built.scene.time() != self.time {
            built.set_time(self.time);
        }
        let mut camera = self.flown.unwrap_or(built.camera);
        let flying = fly::steer(ui, response, &mut camera);
        self.flown = (self.flown.is_some() || camera != built.camera).then_some(camera);

        let full = widgets::size_px(ui, response.rect);
        let hurried = host.renderer().adapter().software && !profiled && (flying || self.playing);
        let size = if hurried { picture::within(full, 400) } else { full };
        let mut settings = built.settings;
        settings.show = self.show;
        let state = Some((
            camera,
            size,
            settings,
            self.time,
            [document.version, self.shader.version, revision],
        ));
        let now = ui.input(|input| input.time);
        // The profiler's edits last only while it shows, so the picture after them is drawn again.
        let changed = std::mem::replace(&mut self.drawn, state.filter(|_| !profiled)) != state;
        if changed || self.second_look.take_if(|due| *due <= now).is_some() {
            self.frames_left =
                if settings.anti_aliasing == AntiAliasing::Taa { SETTLING_FRAMES } else { 1 };
        }
        if self.frames_left > 0 {
            self.frames_left -= 1;
            self.view.camera = camera;
            self.view.size = size;
            self.view.settings = settings;
            self.view.clear = built.clear;
            let View { quads, effects, .. } = built.view(size);
            self.view.quads = quads;
            self.view.effects = effects.into_iter().chain(self.shader.effect()).collect();
            let drawn = match profiled {
                true => self.profiler.render(host.renderer(), &built.scene, &mut self.view),
                false => host.renderer().render(&built.scene, &self.view),
            };
            self.failure = drawn.err().map(|error| error.to_string());
        }
        if flying || profiled || self.frames_left > 0 {
            ui.request_repaint();
        } else if let Some(due) = self.second_look {
            ui.request_repaint_after(Duration::from_secs_f64((due - now).max(0.0)));
        }
        if let Some(texture) = host.texture(&self.view) {
            ui.painter().image(texture, response.rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
        if profiled {
            self.profiler.over_picture(
                &ui.painter_at(response.rect),
                response.rect,
                host.renderer(),
                &self.view,
            );
        }
    }

    /// Clicks select, arrows move, and assets dropped from the grid are added.
    fn handle(
        &mut self,
        ui: &Ui,
        picture: &Response,
        lens: Lens,
        session: &mut Session,
        document: &mut Document,
    ) {
        if let Some(at) = picture.interact_pointer_pos().filter(|_| picture.clicked()) {
            self.selected = gizmo::pick(document, lens, at);
        }
        if let Some((position, thing)) =
            self.gizmo.show(ui, document, lens, self.selected).zip(self.selected)
        {
            session.report(document.set(
                thing,
                "position",
                Some(&position.to_array().to_vec().into()),
            ));
        }
        if let Some((dragged, at)) =
            picture.dnd_release_payload::<Dragged>().zip(ui.pointer_latest_pos())
        {
            let entry = dragged.0.last().and_then(|path| session.project.entry(path));
            if let Some((group, fields)) =
                entry.and_then(|entry| things::from_asset(&session.project, &document.file, entry))
            {
                self.add(session, document, group, fields, lens.landing(at));
            }
        }
        // While a thing is selected, or the mouse is here, Delete is never meant for the asset in
        // the grid.
        let has_keys = (picture.contains_pointer() || self.selected.is_some())
            && !ui.text_edit_focused()
            && session.dialog.is_none();
        if has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Delete)) {
            self.remove(session, document);
        }
    }

    fn add(
        &mut self,
        session: &mut Session,
        document: &mut Document,
        group: Group,
        mut fields: Table,
        at: Vec3,
    ) {
        fields.insert("position".to_owned(), at.to_array().to_vec().into());
        self.selected = session.report(document.add(group, &fields));
    }

    fn remove(&mut self, session: &mut Session, document: &mut Document) {
        self.selected.take().map(|thing| session.report(document.remove(thing)));
    }

    /// Returns whether Save was pressed.
    fn toolbar(
        &mut self,
        ui: &mut Ui,
        lens: Lens,
        session: &mut Session,
        document: &mut Document,
    ) -> bool {
        scene_list(ui, session, &document.id.to_string());
        let ahead = lens.landing(lens.rect.center());
        ui.add_enabled_ui(!document.read_only, |ui| {
            ui.menu_button("Add", |ui| {
                for (name, group, height, fields) in things::stock() {
                    if ui.button(name).clicked() {
                        self.add(session, document, group, fields, ahead + Vec3::Y * height);
                    }
                }
                let chosen = session.selected().next_back();
                let chosen = chosen
                    .and_then(|entry| things::from_asset(&session.project, &document.file, entry));
                if ui
                    .add_enabled(chosen.is_some(), egui::Button::new("The selected model or image"))
                    .clicked()
                {
                    chosen.into_iter().for_each(|(group, fields)| {
                        self.add(session, document, group, fields, ahead)
                    });
                }
            });
        });
        widgets::choice(ui, "Show", &format!("{:?}", self.show), 100.0, |ui| {
            Show::ALL.iter().for_each(|&show| {
                _ = ui.selectable_value(&mut self.show, show, format!("{show:?}"))
            });
        });
        let saves = ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let save = if document.is_unsaved() {
                widgets::primary("Save")
            } else {
                egui::Button::new("Saved")
            };
            let pressed = ui.add_enabled(document.is_unsaved(), save).clicked();
            if document.is_unsaved() && ui.button("Revert").clicked() {
                session.history.record("Revert the scene", vec![document.revert()]);
            }
            pressed
        });
        saves.inner
    }

    fn timeline(&mut self, ui: &mut Ui) {
        if ui
            .add(
                egui::Button::new(if self.playing { "Pause" } else { "Play" })
                    .min_size(vec2(52.0, 0.0)),
            )
            .clicked()
        {
            self.playing = !self.playing;
        }
        if self.playing {
            ui.request_repaint();
        }
        if ui.add_enabled(self.flown.is_some(), egui::Button::new("Scene's camera")).clicked() {
            self.flown = None;
        }
        let end = (self.time / 10.0).ceil().max(1.0) * 10.0;
        ui.name_inputs("Time", |ui| widgets::slider(ui, &mut self.time, [0.0, end]));
        self.time = self.time.clamp(0.0, 1e6);
    }

    fn controls(&mut self, ui: &mut Ui, session: &mut Session, document: &mut Document) {
        widgets::section(ui, "In the scene", true, |ui| {
            things::list(ui, document, &mut self.selected)
        });
        if let Some((thing, table)) =
            self.selected.and_then(|thing| Some((thing, document.get(thing)?.clone())))
        {
            let mut form = Form::new(&table);
            widgets::section(ui, "Selected", true, |ui| {
                ui.add_enabled_ui(!document.read_only, |ui| {
                    things::properties(ui, &mut form, thing.0, &session.project, &document.file);
                    ui.horizontal(|ui| {
                        if ui.button("Duplicate").clicked() {
                            self.add(
                                session,
                                document,
                                thing.0,
                                table.clone(),
                                gizmo::position(&table) + Vec3::X,
                            );
                        }
                        if ui.button("Remove").clicked() {
                            self.remove(session, document);
                        }
                    });
                });
            });
            form.edit.map(|(key, value)| session.report(document.set(thing, key, value.as_ref())));
        }
        widgets::section(ui, "2D shader", true, |ui| self.shader.show(ui, session));
    }
}

/// The dock may show two panels in either order, so one hears of the other a pass late.
fn is_recent(ui: &Ui, pass: Option<u64>) -> bool {
    pass.is_some_and(|pass| pass + 1 >= ui.ctx().cumulative_pass_nr())
}

fn scene_list(ui: &mut Ui, session: &mut Session, open: &str) {
    let among = Among::by_id(&session.project, Kind::Scene, "Open a scene");
    let picked =
        ui.allocate_ui(vec2(130.0, theme::ROW_HEIGHT), |ui| among.pick(ui, "Scenes", open)).inner;
    if let Some(path) =
        picked.filter(|entry| entry.id.to_string() != open).map(|entry| entry.path.clone())
    {
        session.open(&path);
    }
    let (_, rect): (_, Rect) = ui.allocate_space(vec2(18.0, theme::ROW_HEIGHT));
    if widgets::icon_button(ui, rect, Icon::Plus, "New scene").clicked() {
        session.ask(Purpose::NewScene, "");
    }
}

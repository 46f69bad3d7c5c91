//! The viewport: fly through a scene file, edit it, and look at any stage of its frame.

mod commands;
mod controls;
mod fly;
pub mod gizmo;
mod handles;
pub mod lens;
mod picture;
mod placement;
mod selection;
mod shader;
mod surroundings;
mod things;

use egui::{Align, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use ferrite::asset::AssetId;
use ferrite::render::Show;
use ferrite::scene::Camera;
use glam::Vec3;

use self::commands::Command;
use self::fly::Eye;
use self::handles::Handles;
use self::lens::Lens;
use self::picture::{Picture, Revisions, Shot};
use self::selection::Selection;
use super::Dragged;
use super::form::Form;
use crate::studio::document::Document;
use crate::studio::history::Change;
use crate::studio::preparing::Preparing;
use crate::studio::session::Session;
use crate::studio::{Host, theme, widgets};

#[derive(Default)]
pub struct Viewport {
    pub(super) picture: Picture,
    /// The scene and the revision that were last shown.
    following: Option<(AssetId, u64)>,
    /// The picture waits for it.
    pub(in crate::studio) preparing: Option<Preparing>,
    /// `None` is the scene's own camera.
    flown: Option<Eye>,
    /// The scene's own, as it was last seen.
    own_camera: Camera,
    selection: Selection,
    handles: Handles,
    /// Asked for in this frame, and run at its end.
    pending: Vec<Command>,
    /// The finished picture, until another is chosen.
    debug_view: Option<Show>,
    time: f32,
    is_playing: bool,
    shader: shader::ShaderBench,
}

impl Viewport {
    #[cfg(test)]
    pub fn view(&self) -> &ferrite::render::View {
        &self.picture.view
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
            return controls::invitation(ui, session);
        };
        self.selection.follow(&document);
        if session.dialog.is_none() {
            self.pending = self.take_keys(ui, ui.rect_contains_pointer(ui.max_rect()));
        }
        super::with_controls(ui, "scene", |ui| {
            super::scrolling(ui, |ui| self.column(ui, session, &mut document))
        });
        let (_, toolbar) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
        let (rect, timeline) =
            ui.available_rect_before_wrap().split_top_bottom_at_y(ui.max_rect().bottom() - 26.0);
        let row =
            |rect| UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
        self.timeline(
            &mut ui.new_child(row(timeline.with_min_y(rect.bottom() + 4.0))),
            session,
            &mut document,
        );
        let ahead = self.stage(ui, rect, session, &mut document, host);
        let save = self.toolbar(&mut ui.new_child(row(toolbar)), session, &mut document, ahead);

        for command in std::mem::take(&mut self.pending) {
            let outcome = self.run(ui, session, &mut document, command);
            session.report(outcome);
        }
        if !ui.input(|input| input.pointer.any_down())
            && let Some(gesture) = document.end_gesture()
        {
            session.history.record(&gesture.label, vec![Change::Scene(gesture.before)]);
        }
        if self.picture.revisions().is_some_and(|drawn| drawn != self.revisions(session, &document))
        {
            ui.request_repaint();
        }
        // The list may have opened another scene meanwhile.
        if session.scene.is_none() {
            session.scene = Some(document);
            if save {
                session.save_scene();
            }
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
            self.selection = Selection::default();
            self.time = 0.0;
            self.picture.cut();
        }
        self.shader.retry(session);
        self.picture.look_again_soon(ui);
        match session.project.entry(&id.to_string()).zip(session.scene.as_mut()) {
            Some((entry, scene)) => scene.follow(&session.project, entry),
            None => {
                session.scene = None;
                session.history.forget_scene();
            }
        }
    }

    /// The picture, and all that is done on it. Returns where in it a new thing should go.
    fn stage(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session,
        document: &mut Document,
        host: &mut dyn Host,
    ) -> Vec3 {
        let response = ui.interact(rect, ui.make_persistent_id("picture"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene"));
        ui.painter().rect_filled(rect, 0, theme::WELL);
        let last_seen = Lens { camera: self.picture.view.camera, rect };
        let is_boxing = self.selection.take_input(ui, &response, last_seen, document);
        if self.await_models(ui, rect, document) {
            let revisions = self.revisions(session, document);
            self.draw(ui, &response, document, revisions, !is_boxing, host);
        }
        let lens = Lens { camera: self.picture.view.camera, rect };
        self.selection.paint(ui, lens, document);
        session.report(self.handles.show(ui, lens, document, &mut self.selection));
        if !document.read_only {
            self.handles.tools.show(ui, rect);
        }
        let failure = document.failure.clone().or(self.picture.failure.clone());
        if let Some(failure) = failure.or(host.renderer().shader_errors().into_iter().next()) {
            widgets::banner(ui, rect, &failure);
        }

        let distance = self.eye(document).map_or(6.0, |eye| eye.distance);
        let dropped = response.dnd_release_payload::<Dragged>().zip(ui.pointer_latest_pos());
        self.pending.extend(dropped.and_then(|(dragged, at)| {
            let entry = session.project.entry(dragged.0.last()?)?;
            let (group, fields) = things::from_asset(&session.project, &document.file, entry)?;
            Some(Command::Add { group, fields, at: lens.landing(at, distance) })
        }));
        lens.landing(rect.center(), distance)
    }

    /// Shows a bar in `rect` until the scene's models are prepared, and returns whether they are.
    fn await_models(&mut self, ui: &mut Ui, rect: Rect, document: &Document) -> bool {
        let Some(built) = &document.built else { return false };
        let preparing = self.preparing.get_or_insert_with(|| Preparing::scene(&built.scene));
        let is_busy = preparing.is_busy();
        if is_busy {
            let lower_half = UiBuilder::new().max_rect(rect.with_min_y(rect.center().y));
            ui.new_child(lower_half).vertical_centered(|ui| preparing.show(ui));
        }
        !is_busy
    }

    fn draw(
        &mut self,
        ui: &Ui,
        response: &Response,
        document: &mut Document,
        revisions: Revisions,
        may_steer: bool,
        host: &mut dyn Host,
    ) {
        let seconds = self.picture.begin_frame(ui, host.renderer());
        if self.is_playing {
            self.time += seconds.min(0.25);
        }
        if let Some(built) = document.built.as_mut().filter(|it| it.scene.time() != self.time) {
            built.set_time(self.time);
        }
        let Some(built) = &document.built else { return };
        self.share_lens(built.camera);
        let Some(before) = self.eye(document) else { return };
        let mut eye = before;
        let is_steered = may_steer && eye.steer(ui, response);
        if eye != before {
            self.flown = Some(eye);
        }
        if is_steered {
            ui.request_repaint();
        }
        let is_edited = ui.input(|input| input.pointer.any_down()) && document.is_mid_gesture();
        let shot = Shot {
            camera: eye.camera,
            settings: built
                .settings
                .with(|settings| settings.show = self.debug_view.unwrap_or(Show::Final)),
            revisions,
            is_moving: is_steered || is_edited || self.is_playing,
        };
        self.picture.draw(ui, response.rect, host, built, shot, self.shader.effect());
    }

    /// A camera that has flown away still shows what is done to the lens of the scene's own.
    fn share_lens(&mut self, own: Camera) {
        let before = std::mem::replace(&mut self.own_camera, own);
        let is_changed = (before.projection, before.near) != (own.projection, own.near);
        if let Some(flown) = self.flown.as_mut().filter(|_| is_changed) {
            flown.camera.projection = own.projection;
            flown.camera.near = own.near;
        }
    }

    fn eye(&self, document: &Document) -> Option<Eye> {
        self.flown.or_else(|| {
            let distance = surroundings::subject_distance(&Form::new(&document.section("camera")));
            Some(Eye { camera: document.built.as_ref()?.camera, distance })
        })
    }

    fn revisions(&self, session: &Session, document: &Document) -> Revisions {
        Revisions { scene: document.version, shader: self.shader.version, files: session.revision }
    }
}

//! The scene's picture, which is drawn when what it shows has changed, or always while it is timed.

use std::time::Duration;

use egui::{Color32, Rect, Ui};
use ferrite::asset::Folder;
use ferrite::render::{AntiAliasing, Effect, Renderer, Settings, View};
use ferrite::scene::{Camera, SceneFile};
use ferrite::ui::Profiler;

use crate::studio::compiling::{self, Compiling};
use crate::studio::{Host, widgets};
use crate::thumb::picture;

/// Temporal anti-aliasing needs this many frames to settle.
const SETTLING_FRAMES: u32 = 12;
/// The renderer looks for edited shaders only now and then, so a change on disk is drawn again
/// after this.
const SECOND_LOOK_SECONDS: f64 = 0.6;

/// What a picture is drawn from, besides its size and the time.
#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub camera: Camera,
    pub settings: Settings,
    pub revisions: Revisions,
    /// A software adapter then draws it small.
    pub is_moving: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Revisions {
    pub scene: u64,
    pub shader: u64,
    pub files: u64,
}

pub struct Picture {
    pub view: View,
    pub failure: Option<String>,
    drawn: Option<Drawn>,
    frames_left: u32,
    /// Whether it has bounced light, reflections and the path tracer.
    compiling: Compiling<[bool; 3]>,
    second_look: Option<f64>,
    profiler: Profiler,
    /// The interface's passes in which the picture and the Profiler panel were last shown.
    shown_in: Option<u64>,
    profiled_in: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
struct Drawn {
    shot: Shot,
    size: [u32; 2],
    time: f32,
    /// The profiler's edits last only while it shows, so the picture after them is drawn again.
    is_profiled: bool,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            view: View::new(Camera::default(), [1, 1]),
            failure: None,
            drawn: None,
            frames_left: 0,
            compiling: Compiling::default(),
            second_look: None,
            profiler: Profiler::default(),
            shown_in: None,
            profiled_in: None,
        }
    }
}

impl Picture {
    /// Shows the profiler, which saves runs in the project. False if there is no picture to time.
    pub fn profile(&mut self, ui: &mut Ui, renderer: &mut Renderer, project: &Folder) -> bool {
        if !is_recent(ui, self.profiled_in) {
            self.profiler.interrupt();
        }
        self.profiled_in = Some(ui.ctx().cumulative_pass_nr());
        self.profiler.folder = project.root().join(".ferrite/profiles");
        self.profiler.project = Some(project.clone());
        let is_shown = is_recent(ui, self.shown_in);
        if is_shown {
            self.profiler.ui(ui, renderer, &mut self.view);
        }
        is_shown
    }

    /// Nothing of the last scene is carried over.
    pub fn cut(&mut self) {
        self.drawn = None;
        self.compiling = Compiling::default();
        self.view.cut();
    }

    pub fn look_again_soon(&mut self, ui: &Ui) {
        self.second_look = Some(ui.input(|input| input.time) + SECOND_LOOK_SECONDS);
    }

    pub fn revisions(&self) -> Option<Revisions> {
        self.drawn.map(|drawn| drawn.shot.revisions)
    }

    /// Returns how many seconds should pass in the scene.
    pub fn begin_frame(&mut self, ui: &Ui, renderer: &mut Renderer) -> f32 {
        if !is_recent(ui, self.shown_in) {
            self.profiler.interrupt();
        }
        self.shown_in = Some(ui.ctx().cumulative_pass_nr());
        let is_profiled = is_recent(ui, self.profiled_in);
        let seconds = ui.input(|input| input.unstable_dt);
        renderer.set_profiling(is_profiled);
        if is_profiled { self.profiler.begin_frame(renderer, seconds) } else { seconds }
    }

    pub fn draw(
        &mut self,
        ui: &Ui,
        rect: Rect,
        host: &mut dyn Host,
        file: &SceneFile,
        mut shot: Shot,
        effect: Option<Effect>,
    ) {
        let is_profiled = is_recent(ui, self.profiled_in);
        shot.is_moving &= host.renderer().adapter().software && !is_profiled;
        let full = widgets::size_px(ui, rect);
        let size = if shot.is_moving { picture::within(full, 400) } else { full };
        // A scene that is built afresh is uploaded again, and its shadows are drawn again.
        if self.revisions().map(|it| it.scene) != Some(shot.revisions.scene) {
            self.profiler.interrupt();
        }
        let drawn = Some(Drawn { shot, size, time: file.scene.time(), is_profiled });
        let is_changed = std::mem::replace(&mut self.drawn, drawn) != drawn;
        let now = ui.input(|input| input.time);
        if is_changed || is_profiled || self.second_look.take_if(|due| *due <= now).is_some() {
            let is_temporal = shot.settings.anti_aliasing == AntiAliasing::Taa;
            self.frames_left = if is_temporal { SETTLING_FRAMES } else { 1 };
        }
        if self.frames_left > 0 {
            let View { quads, effects, clear, .. } = file.view(size);
            self.view.camera = shot.camera;
            self.view.size = size;
            self.view.settings = shot.settings;
            self.view.clear = clear;
            self.view.quads = quads;
            self.view.effects = effects.into_iter().chain(effect).collect();
            let Settings { bounced_light, reflections, reference, .. } = shot.settings;
            let needs = [bounced_light.enabled, reflections.enabled, reference.enabled];
            let compile = |renderer: &mut Renderer| renderer.compile_ahead(&file.scene, &self.view);
            self.compiling.start(ui, host.renderer(), needs, compile);
        }
        // The status bar asks for frames until the shaders are ready.
        let is_ready = compiling::is_done(host.renderer());
        if self.frames_left > 0 && is_ready {
            self.frames_left -= 1;
            let outcome = match is_profiled {
                true => self.profiler.render(host.renderer(), &file.scene, &mut self.view),
                false => host.renderer().render(&file.scene, &self.view),
            };
            self.failure = outcome.err().map(|error| error.to_string());
        }
        if is_ready && (shot.is_moving || is_profiled || self.frames_left > 0) {
            ui.request_repaint();
        } else if let Some(due) = self.second_look {
            ui.request_repaint_after(Duration::from_secs_f64((due - now).max(0.0)));
        }
        if let Some(texture) = host.texture(&self.view) {
            ui.painter().image(texture, rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
        if is_profiled {
            self.profiler.over_picture(&ui.painter_at(rect), rect, host.renderer(), &self.view);
        }
    }
}

/// The dock may show two panels in either order, so one hears of the other a pass late.
fn is_recent(ui: &Ui, pass: Option<u64>) -> bool {
    pass.is_some_and(|pass| pass + 1 >= ui.ctx().cumulative_pass_nr())
}

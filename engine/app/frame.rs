//! What an app works with during one frame.

use std::sync::Arc;

use egui::{Color32, LayerId, Pos2, Rect, pos2, vec2};

use super::runner::Runner;
use super::{Button, Input};
use crate::asset::{Image, ViewTarget};
use crate::render::{Error, Renderer, View};
use crate::scene::Scene;

/// One turn of the main loop: the input, the clock, the renderer and the window.
pub struct Frame<'a> {
    /// For views that are not shown themselves, such as one that a material reads.
    pub renderer: &'a mut Renderer,
    /// Without what the profiler has taken, while that is open.
    pub input: &'a Input,
    /// The picture's size in pixels, never zero.
    pub size: [u32; 2],
    /// Since the last frame: 0 on the first and while the profiler pauses, and long after a stall.
    pub seconds: f32,
    pub(super) runner: &'a mut Runner,
    /// No view has been shown yet.
    pub(super) blank: bool,
}

impl Frame<'_> {
    /// Sizes `view` to the window, draws it, and presents it when the frame ends. The picture never
    /// leaves the GPU.
    ///
    /// A second view lies over the first, which shows through a transparent [`View::clear`].
    /// A frame that shows nothing is black.
    pub fn show(&mut self, scene: &Scene, view: &mut View) -> Result<(), Error> {
        view.size = self.size;
        let is_first = std::mem::take(&mut self.blank);
        match self.runner.profiler.as_mut().filter(|_| is_first) {
            Some(profiler) => profiler.render(self.renderer, scene, view)?,
            None => self.renderer.render(scene, view)?,
        }
        self.cover_with(&view.target);
        let Runner { gui, profiler, .. } = &mut *self.runner;
        if let Some(profiler) = profiler.as_mut().filter(|_| is_first) {
            profiler.overlay(&gui.context, None, self.renderer, view);
        }
        Ok(())
    }

    /// Lays a view's or a page's picture over the whole window.
    pub(crate) fn cover_with(&mut self, target: &ViewTarget) {
        let gui = &mut self.runner.gui;
        if let Some(texture) = gui.view_texture(self.renderer, target) {
            let pixels = vec2(self.size[0] as f32, self.size[1] as f32);
            let window = Rect::from_min_size(Pos2::ZERO, pixels / gui.context.pixels_per_point());
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            let painter = gui.context.layer_painter(LayerId::background());
            painter.image(texture, window, whole, Color32::WHITE);
        }
    }

    /// What the profiler is painted with.
    #[cfg(feature = "markup")]
    pub(crate) fn overlay(&self) -> &egui::Context {
        &self.runner.gui.context
    }

    /// The display's pixels to a point: 2 on a display at 200%.
    pub fn scale(&self) -> f32 {
        self.runner.gui.context.native_pixels_per_point().unwrap_or(1.0)
    }

    /// Opens or closes the profiler if `button` was pressed. Call it on every frame.
    pub fn toggle_profiler_with(&mut self, button: impl Into<Button>) {
        if self.input.pressed(button) {
            self.set_profiler(self.runner.profiler.is_none());
        }
    }

    /// Opens or closes the profiler's overlay. It times every view, lists the errors of shaders
    /// that were edited, and inspects the first view that is [shown](Self::show).
    pub fn set_profiler(&mut self, open: bool) {
        if open != self.runner.profiler.is_some() {
            self.runner.profiler = open.then(Default::default);
            self.renderer.set_profiling(open);
        }
    }

    /// Hides the cursor and keeps it in the window, so that [`Input::mouse_motion`] can turn a
    /// camera; or lets it go.
    ///
    /// It is free while the window lacks the focus. It is captured again once the focus is back and
    /// the player presses a key or points into the window.
    pub fn capture_cursor(&mut self, capture: bool) {
        self.runner.requests.capture_cursor = capture;
    }

    /// Whether the cursor was really captured as this frame began.
    pub fn cursor_captured(&self) -> bool {
        self.runner.cursor_captured
    }

    /// Whether later frames wait for the display, as they do at first.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.runner.requests.vsync = vsync;
    }

    /// Whether the window fills its monitor, or has just been asked to.
    pub fn fullscreen(&self) -> bool {
        self.runner.requests.fullscreen
    }

    /// Fills the monitor with no border and no change of its mode, or goes back to a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.runner.requests.fullscreen = fullscreen;
    }

    /// Renames the window.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.runner.requests.title = Some(title.into());
    }

    /// Holds the next frame back until a key, the mouse or the window does something, so that a
    /// tool uses no power while idle. Otherwise frames come without pause. Gamepads do not wake it.
    pub fn sleep_until_input(&mut self) {
        self.runner.requests.sleep = true;
    }

    /// Ends the app after this frame.
    pub fn close(&mut self) {
        self.runner.requests.close = true;
    }
}

#[doc(hidden)]
impl Frame<'_> {
    /// The interface that is painted into the window. A request to repaint ends any sleep.
    /// It may repeat this frame to settle a layout: the repeat has no presses and no time.
    pub fn egui(&mut self) -> egui::Context {
        self.runner.may_repeat = true;
        self.runner.gui.context.clone()
    }

    /// Between two of the display's pictures: a sixtieth, if that is not known.
    pub fn display_seconds(&self) -> f32 {
        self.runner.display_hertz.unwrap_or(60.0).recip()
    }

    /// What `view` drew last, or `None` before its first picture.
    /// Ask again each frame, after rendering it.
    pub fn view_texture(&mut self, view: &View) -> Option<egui::TextureId> {
        self.runner.gui.view_texture(self.renderer, &view.target)
    }

    /// Uploads `image` the first time, and keeps the texture until the image is dropped.
    pub fn image_texture(&mut self, image: &Arc<Image>) -> egui::TextureId {
        self.runner.gui.image_texture(image)
    }
}

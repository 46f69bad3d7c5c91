//! egui on the renderer's device.
//! One [`App`] runs the same in a window and, through [`Headless`], with no display.

mod fonts;
mod gui;
mod headless;
mod profiler;
mod textures;

pub use fonts::fonts;
pub(crate) use gui::Gui;
pub use headless::Headless;
pub use profiler::Profiler;

use std::sync::Arc;

use crate::asset::Image;
use crate::platform::Input;
use crate::render::{Renderer, View};

/// Whatever stops an app. `?` turns any error into one, `anyhow`'s too.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A program with a picture.
pub trait App {
    /// Advances, renders its views and lays out its interface. The next frame comes with the next
    /// input, or when egui is asked to repaint.
    /// egui may repeat a frame to settle a layout: the repeat has no presses and no time.
    fn frame(&mut self, ui: &mut egui::Ui, frame: &mut Frame) -> Result<(), Failure>;

    /// The window is about to close, for whatever reason.
    fn closing(&mut self) {}
}

/// What an app works with during one frame.
pub struct Frame<'a> {
    pub renderer: &'a mut Renderer,
    pub input: &'a Input,
    /// The picture's size in pixels, never zero.
    pub size: [u32; 2],
    /// Seconds since the last frame.
    pub seconds: f32,
    gui: &'a mut Gui,
}

impl Frame<'_> {
    /// What `view` drew last, or `None` before its first picture.
    /// Ask again each frame, after rendering it.
    pub fn view_texture(&mut self, view: &View) -> Option<egui::TextureId> {
        self.gui.textures.view(&mut self.gui.painter, self.renderer, view)
    }

    /// Uploads `image` the first time, and keeps the texture until the image is dropped.
    pub fn image_texture(&mut self, image: &Arc<Image>) -> egui::TextureId {
        self.gui.textures.image(&self.gui.context, image)
    }

    /// Whether later frames wait for the display, as they do at first.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.gui.vsync = vsync;
    }

    /// Ends the app after this frame.
    pub fn close(&mut self) {
        self.gui.closed = true;
    }
}

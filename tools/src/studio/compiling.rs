//! DX12 takes up to minutes over a picture's shaders, so there they are compiled on other threads.
//! The picture waits, the window stays alive, and the status bar says how far they have got.

use egui::Ui;
use ferrite::render::{Error, GraphicsApi, Renderer};

use super::preparing;

/// One picture's wait. `Needs` is whatever chooses its slow shaders.
pub struct Compiling<Needs>(Option<Needs>);

impl<Needs> Default for Compiling<Needs> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Needs: PartialEq> Compiling<Needs> {
    /// If the needs are new, calls `start` and returns true: the picture must then be drawn afresh.
    pub fn start(
        &mut self,
        ui: &Ui,
        renderer: &mut Renderer,
        needs: Needs,
        start: impl FnOnce(&mut Renderer) -> Result<(), Error>,
    ) -> bool {
        if renderer.adapter().api != GraphicsApi::Dx12 || self.0.as_ref() == Some(&needs) {
            return false;
        }
        self.0 = Some(needs);
        // Drawing the picture reports the same error.
        start(renderer).ok();
        ui.request_repaint();
        true
    }
}

pub fn is_done(renderer: &mut Renderer) -> bool {
    renderer.compiled() == 1.0
}

pub fn show(ui: &mut Ui, renderer: &mut Renderer) {
    let done = renderer.compiled();
    if done < 1.0 {
        preparing::show_progress(ui, "Compiling shaders", done);
    }
}

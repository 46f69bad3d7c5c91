//! Capturing the cursor in a browser, which grants that only after a click and ends it on Escape.

use glam::Vec2;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use winit::event::{ElementState, WindowEvent};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

#[wasm_bindgen]
extern "C" {
    /// web-sys drops the promise that a request returns, and its refusal is then logged.
    type Lockable;
    #[wasm_bindgen(method, js_name = requestPointerLock)]
    fn request(this: &Lockable) -> Option<js_sys::Promise>;
}

#[derive(Default)]
pub(super) struct Cursor {
    pub captured: bool,
    was_clicked: bool,
}

impl Cursor {
    pub fn lose_focus(&mut self, window: &Window) {
        self.capture(window, false);
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        self.was_clicked |=
            matches!(event, WindowEvent::MouseInput { state: ElementState::Pressed, .. });
    }

    pub fn true_motion(&self, counts: Vec2) -> Vec2 {
        counts
    }

    pub fn capture(&mut self, window: &Window, wanted: bool) {
        let Some(canvas) = window.canvas() else { return };
        let Some(document) = canvas.owner_document() else { return };
        let is_locked = document.pointer_lock_element().is_some();
        let was_clicked = std::mem::take(&mut self.was_clicked);
        if wanted && was_clicked && !is_locked {
            if let Some(request) = canvas.unchecked_ref::<Lockable>().request() {
                // After a refusal, the next click asks again.
                spawn_local(async { _ = JsFuture::from(request).await });
            }
        } else if is_locked && !wanted {
            document.exit_pointer_lock();
        }
        self.captured = wanted && is_locked;
    }
}

//! Capturing the cursor, and giving it back while the player is in another window.

use glam::Vec2;
use winit::event::WindowEvent;
use winit::window::{CursorGrabMode, Window};

#[derive(Default)]
pub(super) struct Cursor {
    pub captured: bool,
    /// Captured, but free to move within the window.
    confined: bool,
    /// The player left, and has not come back to the picture yet. The focus alone does not say so:
    /// it also comes back with a drag of the title bar.
    away: bool,
}

impl Cursor {
    pub fn lose_focus(&mut self, window: &Window) {
        self.away = true;
        self.capture(window, false);
    }

    /// Takes an event that came while the window had the focus.
    pub fn notice(&mut self, event: &WindowEvent) {
        self.away &= !matches!(
            event,
            WindowEvent::CursorMoved { .. }
                | WindowEvent::MouseInput { .. }
                | WindowEvent::KeyboardInput { is_synthetic: false, .. }
        );
    }

    /// What a report of raw motion is worth. X11 sends each twice while winit confines the cursor:
    /// once for the grab, and once for the root window.
    pub fn true_motion(&self, counts: Vec2) -> Vec2 {
        let is_x11 = self.confined && !cfg!(windows);
        if is_x11 { counts / 2.0 } else { counts }
    }

    /// A capture fails while the window manager holds the pointer, and is then tried again by the
    /// next call.
    pub fn capture(&mut self, window: &Window, wanted: bool) {
        let wanted = wanted && !self.away;
        if wanted == self.captured {
            return;
        }
        let grab = |mode| window.set_cursor_grab(mode).is_ok();
        if wanted {
            // X11 cannot lock a cursor, and macOS cannot confine one.
            self.confined = !grab(CursorGrabMode::Locked);
            self.captured = !self.confined || grab(CursorGrabMode::Confined);
        } else {
            grab(CursorGrabMode::None);
            self.captured = false;
        }
        window.set_cursor_visible(!self.captured);
    }
}

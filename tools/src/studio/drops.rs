//! Files that are dropped on the window.

use egui::{DroppedFileHandle, Ui};

/// How long to wait for a pointer that may not come back.
const POINTER_SECONDS: f64 = 0.5;

/// A window hears where the pointer is only after the drop. So the files are held back until then,
/// and whatever they fell on can take them from the input.
#[derive(Default)]
pub struct Drops {
    held: Vec<DroppedFileHandle>,
    dropped_at: f64,
}

impl Drops {
    /// Before the panels.
    pub fn wait_for_pointer(&mut self, ui: &Ui) {
        ui.input_mut(|input| {
            if !input.raw.dropped_files.is_empty() {
                self.held.append(&mut input.raw.dropped_files);
                self.dropped_at = input.time;
            }
            let has_waited = input.time - self.dropped_at > POINTER_SECONDS;
            if input.pointer.hover_pos().is_some() || has_waited {
                input.raw.dropped_files.append(&mut self.held);
            }
        });
        if !self.held.is_empty() {
            ui.request_repaint();
        }
    }
}

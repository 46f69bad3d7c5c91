//! The profiler as a window over a game.

use egui::{Color32, Context, Id, LayerId};

use super::Profiler;
use crate::profile::PAGE;
use crate::render::{Renderer, View};

const WIDTH: f32 = 420.0;
const MARGIN: f32 = 8.0;

/// The input that belongs to the overlay in this frame, and not to the game under it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claims {
    /// The pointer is on it, or is dragging one of its widgets.
    pub pointer: bool,
    /// One of its fields is being typed in.
    pub typing: bool,
}

impl Claims {
    /// Call it as each frame begins, while the overlay is open.
    pub fn of_overlay(context: &Context) -> Self {
        let under_pointer = context.pointer_hover_pos().and_then(|at| context.layer_id_at(at));
        let is_pointed_at = under_pointer.is_some_and(|layer| layer != LayerId::background());
        let typing = context.text_edit_focused();
        // Tab and Space belong to the game, and must not move the overlay's focus or press its
        // buttons.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        Self { pointer: is_pointed_at || context.dragged_id().is_some(), typing }
    }
}

impl Profiler {
    /// Shows the profiler over `view`, which fills the screen. `keys` lists the host's shortcuts.
    pub fn overlay(
        &mut self,
        context: &Context,
        keys: Option<&str>,
        renderer: &mut Renderer,
        view: &mut View,
    ) {
        // The window may be folded away, and show nothing.
        self.note_cpu_time();
        let screen = context.content_rect();
        let backing = egui::Frame::window(&context.global_style())
            .fill(Color32::from_rgba_unmultiplied(12, 14, 18, 250))
            .shadow(egui::Shadow::NONE);
        egui::Window::new("Profiler")
            .id(Id::unique("profiler"))
            .frame(backing)
            .default_pos(screen.right_top() + egui::vec2(-WIDTH - 3.0 * MARGIN, MARGIN))
            .default_size([WIDTH, screen.height() - 3.0 * MARGIN])
            .show(context, |ui| {
                if let Some(keys) = keys {
                    ui.small(keys);
                }
                for error in renderer.shader_errors() {
                    ui.colored_label(ui.visuals().error_fg_color, error);
                }
                self.ui(ui, renderer, view);
            });
        self.over_picture(&context.layer_painter(LayerId::background()), screen, renderer, view);
    }

    /// For a frame that shows only pages, which then stand as the main view.
    pub(crate) fn overlay_without_a_view(
        &mut self,
        context: &Context,
        renderer: &mut Renderer,
        size: [u32; 2],
    ) {
        let mut stand_in = View::new(crate::scene::Camera::default(), size);
        PAGE.clone_into(&mut stand_in.name);
        PAGE.clone_into(&mut self.history.main_view);
        self.overlay(context, None, renderer, &mut stand_in);
    }
}

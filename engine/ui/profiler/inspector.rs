//! Outlines a page's elements, and names the one under the pointer.

use egui::{Align2, Button, Color32, Context, FontId, Id, LayerId, Pos2, Rect, Shape, Stroke, Ui};
use glam::Vec2;

const BOX: Color32 = Color32::from_rgba_premultiplied(120, 40, 100, 130);
const POINTED_AT: Color32 = Color32::from_rgb(255, 200, 60);

/// An element's box.
pub(crate) struct Outline {
    /// In pixels, in order round it.
    pub corners: [Vec2; 4],
    /// Only the element under the pointer has one.
    pub label: Option<String>,
}

/// The page and the profiler are drawn by different hands, so each leaves the other a note of the
/// pass in which it was last there.
#[derive(Clone, Copy, Debug, Hash)]
enum Note {
    PageShown,
    Inspecting,
}

impl Note {
    fn leave(self, context: &Context) {
        let pass = context.cumulative_pass_nr();
        context.data_mut(|data| data.insert_temp(Id::unique(self), pass));
    }

    fn is_fresh(self, context: &Context) -> bool {
        let pass: Option<u64> = context.data(|data| data.get_temp(Id::unique(self)));
        pass.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
    }
}

/// The button, while a page is shown.
pub(super) fn switch(ui: &mut Ui, inspecting: &mut bool) {
    if Note::PageShown.is_fresh(ui.ctx()) {
        let button = ui.add(Button::new("Inspect").selected(*inspecting));
        *inspecting ^= button.on_hover_text("Outline the page's elements").clicked();
    }
    if *inspecting {
        Note::Inspecting.leave(ui.ctx());
    }
}

/// Call it after showing a page. `outlines` is called only while the inspector is on.
pub(crate) fn outline_elements(context: &Context, outlines: impl FnOnce() -> Vec<Outline>) {
    Note::PageShown.leave(context);
    if !Note::Inspecting.is_fresh(context) {
        return;
    }
    let painter = context.layer_painter(LayerId::background());
    let mut outlines = outlines();
    outlines.sort_by_key(|outline| outline.label.is_some());
    for Outline { corners, label } in outlines {
        let point = |pixel: Vec2| Pos2::new(pixel.x, pixel.y) / context.pixels_per_point();
        let corners = corners.map(point).to_vec();
        let Some(label) = label else {
            painter.add(Shape::closed_line(corners, Stroke::new(1.0, BOX)));
            continue;
        };
        let above = Rect::from_points(&corners).left_top();
        let fill = POINTED_AT.gamma_multiply(0.2);
        painter.add(Shape::convex_polygon(corners, fill, Stroke::new(1.5, POINTED_AT)));
        let text = painter.layout_no_wrap(label, FontId::monospace(11.0), Color32::BLACK);
        let plate = Align2::LEFT_BOTTOM.anchor_size(above, text.size() + egui::Vec2::splat(6.0));
        let screen = context.content_rect();
        let corner = plate.min.min(screen.max - plate.size()).max(screen.min);
        painter.rect_filled(Rect::from_min_size(corner, plate.size()), 2.0, POINTED_AT);
        painter.galley(corner + egui::Vec2::splat(3.0), text, Color32::BLACK);
    }
}

//! The locker's picture, and the mouse on it.
//! It is drawn roughly while it moves, and exactly once it has settled.

use std::sync::Arc;

use egui::{
    Align2, Color32, PointerButton, Rect, Response, Role, Sense, TextureHandle, Ui, WidgetInfo,
    vec2,
};
use ferrite::asset::Image;
use ferrite::locker::{Framing, Locker, Orbit, Recipe, Subject};
use ferrite::render::{Error, Quality};
use glam::Vec2;

use super::in_game::{self, InGame};
use super::seen::Seen;
use crate::studio::panels::inspector::Markers;
use crate::studio::{Host, previews, theme, widgets};
use crate::thumb::picture;

/// Larger outputs are previewed at this size.
const LARGEST_PREVIEW: u32 = 2048;

#[derive(Default)]
pub struct Stage {
    locker: Locker,
    orbit: Orbit,
    /// Fill the panel and keep one size while turning, as the game's locker does, in place of the
    /// output frame.
    free: bool,
    /// Where the picture lay in the window.
    frame: Option<Rect>,
    drawn: Option<(Subject, Recipe, Framing)>,
    /// The output, once it has settled: the very pixels that Capture saves.
    pub settled: Option<(Arc<Image>, TextureHandle)>,
    in_game: InGame,
    pub failure: Option<String>,
}

impl Stage {
    /// Returns whether the pose may still be changing.
    pub(in crate::studio) fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        host: &mut dyn Host,
        subject: &Subject,
        recipe: &mut Recipe,
        markers: Option<Markers>,
    ) -> bool {
        let response = ui.interact(room, ui.make_persistent_id("stage"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Model"));
        let (left, beside) = room.split_left_right_at_x(room.right() - in_game::WIDTH);
        let frame = if self.free { room } else { widgets::fitted(left.shrink(10.0), recipe.size) };
        self.frame = Some(frame);
        self.steer(ui, &response, frame, recipe);
        let moving =
            self.orbit.is_moving() || ui.input(|input| input.pointer.is_decidedly_dragging());
        if self.orbit.is_moving() {
            ui.request_repaint();
        }

        let size_px = widgets::size_px(ui, frame);
        let wanted =
            self.recipe_to_draw(recipe, size_px, moving, host.renderer().adapter().software);
        // Unless the hand has changed something, the settled picture is still right.
        let exact = self.recipe_to_draw(recipe, size_px, false, false);
        let framing = if self.free { Framing::Turning } else { Framing::Still };
        let is_refining =
            self.failure.is_none() && host.renderer().progress(self.locker.view()) < 1.0;
        let is_shown =
            self.shows(subject, &wanted, framing) || self.shows(subject, &exact, framing);
        if is_refining || !is_shown {
            let drawn = self.draw(
                ui,
                host,
                subject,
                &wanted,
                framing,
                (!moving && !self.free).then_some(size_px),
            );
            self.failure = drawn.err().map(|error| error.to_string());
            self.drawn = Some((subject.clone(), wanted, framing));
        }

        let painter = ui.painter_at(room);
        painter.rect_filled(room, 6, theme::WELL);
        if self.free {
            glow(&painter, room);
        } else {
            widgets::checkerboard(&painter, frame);
            let size = format!("{} × {}", recipe.size[0], recipe.size[1]);
            painter.text(
                frame.left_bottom() + vec2(6.0, -4.0),
                Align2::LEFT_BOTTOM,
                size,
                theme::small(),
                theme::MUTED,
            );
            self.in_game.show(ui, beside.with_min_y(beside.top() + 34.0), host);
        }
        let texture = self
            .settled
            .as_ref()
            .map(|(_, texture)| texture.id())
            .or_else(|| host.texture(self.locker.view()));
        if let Some(texture) = texture.filter(|_| self.failure.is_none()) {
            painter.image(texture, frame, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
        if let Some((seen, markers)) = self.seen().zip(markers) {
            mark(&painter, &seen, markers);
        }
        self.mode_switch(ui, beside);
        moving || ui.input(|input| input.pointer.any_down())
    }

    /// The picture as it was last shown, unless it failed.
    pub fn seen(&self) -> Option<Seen<'_>> {
        Seen::new(&self.locker, self.frame.filter(|_| self.failure.is_none())?)
    }

    fn steer(&mut self, ui: &Ui, response: &Response, frame: Rect, recipe: &mut Recipe) {
        let (seconds, modifiers) = ui.input(|input| (input.stable_dt.min(0.25), input.modifiers));
        let moved =
            Vec2::new(response.drag_delta().x, response.drag_delta().y) / frame.height().max(1.0);
        let primary = response.dragged_by(PointerButton::Primary);
        if primary && modifiers.is_none() {
            return self.orbit.drag(recipe, moved, seconds);
        }
        if primary && modifiers.command {
            recipe.roll = (recipe.roll - moved.x * 180.0).clamp(-360.0, 360.0);
        } else if response.dragged() && !self.free {
            let across = Vec2::new(moved.x / frame.aspect_ratio(), -moved.y);
            recipe.offset = (recipe.offset + across)
                .clamp(Vec2::splat(*Recipe::OFFSET.start()), Vec2::splat(*Recipe::OFFSET.end()));
        }
        if response.double_clicked() {
            recipe.zoom = 1.0;
            recipe.offset = Vec2::ZERO;
        }
        if response.hovered() {
            self.orbit.zoom(
                ui.input(|input| (input.smooth_scroll_delta.y / 500.0).exp() * input.zoom_delta()),
            );
        }
        self.orbit.coast(recipe, seconds);
    }

    fn recipe_to_draw(
        &self,
        recipe: &Recipe,
        size_px: [u32; 2],
        moving: bool,
        software: bool,
    ) -> Recipe {
        let mut recipe = recipe.clone();
        recipe.size = picture::within(
            if self.free || moving { size_px } else { recipe.size },
            LARGEST_PREVIEW,
        );
        if self.free {
            recipe.offset = Vec2::ZERO;
            recipe.scale = None;
        }
        if moving {
            // Anything higher starts afresh with each turn.
            recipe.quality =
                recipe.quality.min(if software { None } else { Some(Quality::Medium) });
        }
        if moving && software {
            recipe.size = picture::within(recipe.size, 400);
            recipe.supersample = Some(1);
        }
        recipe
    }

    fn shows(&self, subject: &Subject, recipe: &Recipe, framing: Framing) -> bool {
        self.drawn.as_ref().is_some_and(|(old, old_recipe, old_framing)| {
            let materials =
                |subject: &Subject| subject.materials.iter().map(Arc::as_ptr).collect::<Vec<_>>();
            let same_subject =
                Arc::ptr_eq(&old.model, &subject.model) && materials(old) == materials(subject);
            same_subject && old_recipe == recipe && *old_framing == framing
        })
    }

    /// With `keep_at`, the size that it is shown at, the picture is read back and kept.
    fn draw(
        &mut self,
        ui: &Ui,
        host: &mut dyn Host,
        subject: &Subject,
        recipe: &Recipe,
        framing: Framing,
        keep_at: Option<[u32; 2]>,
    ) -> Result<(), Error> {
        self.settled = None;
        self.locker.draw(host.renderer(), subject, recipe, framing)?;
        if host.renderer().progress(self.locker.view()) < 1.0 {
            ui.request_repaint();
        } else if let Some([width, height]) = keep_at {
            let image = Arc::new(host.renderer().read(self.locker.view())?);
            // The interface has no mipmaps, and can halve a picture at most.
            let texture =
                previews::texture(ui.ctx(), &picture::shrunk(&image, 2 * width.max(height)));
            self.in_game.set_picture(ui, &image);
            self.settled = Some((image, texture));
        }
        Ok(())
    }

    fn mode_switch(&mut self, ui: &mut Ui, column: Rect) {
        let place = Rect::from_min_size(
            column.min + vec2(0.0, 10.0),
            vec2(column.width() - 10.0, theme::ROW_HEIGHT),
        );
        let button = egui::Button::new("Output frame").selected(!self.free);
        if ui
            .place(place, button)
            .on_hover_text("Off, the model fills the panel and keeps its size as it turns")
            .clicked()
        {
            self.free = !self.free;
            ui.request_repaint();
        }
    }
}

fn mark(painter: &egui::Painter, seen: &Seen, Markers { grip, muzzle, forward }: Markers) {
    if let Some((from, to)) = seen.project(grip).zip(seen.project(grip + forward)) {
        painter.arrow(from, to - from, (2.0, theme::ACCENT));
    }
    for (name, point, color) in [("grip", grip, theme::ACCENT), ("muzzle", muzzle, theme::WARNING)]
    {
        let Some(at) = seen.project(point) else { continue };
        painter.circle(at, 4.5, color, (1.5, theme::WELL));
        let text = painter.layout_no_wrap(name.to_owned(), theme::small(), color);
        let label = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 10.0), text.size());
        painter.rect_filled(label.expand2(vec2(4.0, 1.0)), 3, theme::WELL);
        painter.galley(label.min, text, color);
    }
}

/// A pool of light behind the model, so that a dark one shows.
fn glow(painter: &egui::Painter, room: Rect) {
    const SPOKES: u32 = 48;
    let mut mesh = egui::Mesh::default();
    mesh.colored_vertex(room.center(), Color32::from_rgb(0x3c, 0x40, 0x48));
    for spoke in 0..SPOKES {
        let direction = egui::Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
        mesh.colored_vertex(room.center() + direction * room.size() * 0.7, theme::WELL);
        mesh.add_triangle(0, 1 + spoke, 1 + (spoke + 1) % SPOKES);
    }
    painter.add(mesh);
}

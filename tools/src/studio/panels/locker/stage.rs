//! The locker's picture.
//! It is drawn roughly while it moves, and exactly once it has settled.

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, Layout, Rect, Role, Sense, TextureHandle, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use ferrite::asset::Image;
use ferrite::locker::{Framing, Locker, Recipe, Subject};
use ferrite::render::{Error, Quality};
use glam::Vec2;

use super::in_game::{self, InGame};
use super::seen::Seen;
use super::steering::{Steering, Tool};
use crate::studio::compiling::{self, Compiling};
use crate::studio::panels::hand::handles::paint_points;
use crate::studio::panels::inspector::Markers;
use crate::studio::{Host, previews, theme, widgets};
use crate::thumb::picture;

/// A larger output is a shot, which is previewed at the size that it is shown at.
const LARGEST_ICON: u32 = 1024;
const LARGEST_PREVIEW: u32 = 2048;
const BAR_HEIGHT: f32 = 32.0;
const FOOT_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct Stage {
    locker: Locker,
    pub steering: Steering,
    /// Fill the panel and keep one size while turning, as the game's locker does, in place of the
    /// output frame.
    free: bool,
    /// Where the picture lay in the window.
    frame: Option<Rect>,
    drawn: Option<(Subject, Recipe, Framing)>,
    compiling: Compiling<Option<Quality>>,
    /// The output, once it has settled. For an icon, these are the very pixels that Capture saves.
    pub settled: Option<(Arc<Image>, TextureHandle)>,
    in_game: InGame,
    pub failure: Option<String>,
    /// Why the settled picture shows nothing.
    pub blank: Option<String>,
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
        let (bar, below) = room.split_top_bottom_at_y(room.top() + BAR_HEIGHT);
        let (middle, foot) = below.split_top_bottom_at_y(below.bottom() - FOOT_HEIGHT);
        let is_icon = recipe.size.iter().all(|&side| side <= LARGEST_ICON);
        let column = if is_icon { in_game::WIDTH } else { 0.0 };
        let (left, beside) = middle.split_left_right_at_x(middle.right() - column);
        let frame = match self.free {
            true => room,
            false => widgets::fitted(left.shrink2(vec2(8.0, 2.0)), recipe.size),
        };
        self.frame = Some(frame);
        if let Some(seen) = Seen::new(&self.locker, frame) {
            self.steering.point(ui, &response, &seen, recipe);
        }
        self.steering.steer(ui, &response, frame, !self.free, recipe);
        let moving =
            self.steering.is_coasting() || ui.input(|input| input.pointer.is_decidedly_dragging());
        if self.steering.is_coasting() {
            ui.request_repaint();
        }

        let size_px = widgets::size_px(ui, frame);
        let wanted =
            self.recipe_to_draw(recipe, size_px, moving, host.renderer().adapter().software);
        // Unless the hand has changed something, the settled picture is still right.
        let exact = self.recipe_to_draw(recipe, size_px, false, false);
        let framing = if self.free { Framing::Turning } else { Framing::Still };
        let compile = |renderer: &mut _| self.locker.compile_ahead(renderer, subject, &exact);
        if self.compiling.start(ui, host.renderer(), exact.quality, compile) {
            self.drawn = None;
        }
        let is_refining =
            self.failure.is_none() && host.renderer().progress(self.locker.view()) < 1.0;
        let is_shown =
            self.shows(subject, &wanted, framing) || self.shows(subject, &exact, framing);
        if (is_refining || !is_shown) && compiling::is_done(host.renderer()) {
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
            if is_icon {
                self.in_game.show(ui, beside, host);
            }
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
        let focus = recipe.focus.filter(|_| self.steering.tool == Tool::Focus);
        if let Some(at) = focus.and_then(|focus| self.seen()?.project(focus)) {
            painter.circle_stroke(at, 7.0, (1.5, theme::ACCENT));
        }
        self.toolbar(ui, bar.shrink2(vec2(8.0, 0.0)));
        let done = host.renderer().progress(self.locker.view());
        let refined = (done < 1.0 && self.failure.is_none()).then_some(done);
        self.caption(ui, foot.shrink2(vec2(8.0, 0.0)), recipe.size, refined);
        moving || ui.input(|input| input.pointer.any_down())
    }

    /// The picture as it was last shown, unless it failed.
    pub fn seen(&self) -> Option<Seen<'_>> {
        Seen::new(&self.locker, self.frame.filter(|_| self.failure.is_none())?)
    }

    fn recipe_to_draw(
        &self,
        recipe: &Recipe,
        size_px: [u32; 2],
        moving: bool,
        software: bool,
    ) -> Recipe {
        let mut recipe = recipe.clone();
        if self.free || moving || recipe.size.iter().any(|&side| side > LARGEST_ICON) {
            recipe.size = picture::within(size_px, LARGEST_PREVIEW);
        }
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
        self.blank = None;
        self.locker.draw(host.renderer(), subject, recipe, framing)?;
        if host.renderer().progress(self.locker.view()) < 1.0 {
            ui.request_repaint();
        } else if let Some([width, height]) = keep_at {
            let image = Arc::new(host.renderer().read(self.locker.view())?);
            self.blank = self.locker.why_blank(host.renderer(), recipe, &image)?;
            // The interface has no mipmaps, and can halve a picture at most.
            let texture =
                previews::texture(ui.ctx(), &picture::shrunk(&image, 2 * width.max(height)));
            self.in_game.set_picture(ui, &image);
            self.settled = Some((image, texture));
        }
        Ok(())
    }

    fn toolbar(&mut self, ui: &mut Ui, bar: Rect) {
        let builder = UiBuilder::new().max_rect(bar).layout(Layout::left_to_right(Align::Center));
        let mut ui = ui.new_child(builder);
        ui.set_clip_rect(bar.intersect(ui.clip_rect()));
        ui.spacing_mut().item_spacing.x = 3.0;
        self.steering.tool_chips(&mut ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::chip(ui, "Output frame", !self.free)
                .on_hover_text("Off, the model fills the panel and keeps its size as it turns")
                .clicked()
            {
                self.free = !self.free;
                ui.request_repaint();
            }
        });
    }

    /// Along the foot of the stage: the size, then how far the picture has refined or what a
    /// click does.
    fn caption(&self, ui: &Ui, foot: Rect, size: [u32; 2], refined: Option<f32>) {
        let painter = ui.painter_at(foot);
        let size = format!("{} × {}", size[0], size[1]);
        let taken = painter.text(
            foot.left_center(),
            Align2::LEFT_CENTER,
            size,
            theme::small(),
            theme::MUTED,
        );
        let rest = foot.with_min_x(taken.right() + 12.0);
        let text = match refined {
            Some(done) => {
                let track = Rect::from_x_y_ranges(foot.x_range(), foot.top()..=foot.top() + 2.0);
                painter.rect_filled(track, 1, theme::RAISED);
                painter.rect_filled(track.split_left_right_at_fraction(done).0, 1, theme::ACCENT);
                format!("Refining: {:.0}%", 100.0 * done)
            }
            None if self.steering.tool == Tool::Turn => return,
            None => self.steering.tool.hint().to_owned(),
        };
        ui.interact(rest, ui.make_persistent_id("caption"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Status, true, &text));
        let at = rest.right_center();
        widgets::line(
            &painter,
            at,
            Align2::RIGHT_CENTER,
            &text,
            theme::small(),
            theme::ACCENT,
            rest.width(),
        );
    }
}

fn mark(painter: &egui::Painter, seen: &Seen, Markers { grip, muzzle, forward }: Markers) {
    if let Some((from, to)) = seen.project(grip).zip(seen.project(grip + forward)) {
        painter.arrow(from, to - from, (2.0, theme::ACCENT));
    }
    paint_points(painter, seen.project(grip), seen.project(muzzle));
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

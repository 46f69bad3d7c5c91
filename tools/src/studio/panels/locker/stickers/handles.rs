//! The frame around a sticker: drag it to move, a corner to scale, and the knob to turn.

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Shape, Ui, Vec2, WidgetInfo};
use ferrite::asset::{Placing, Sticker};
use glam::Vec3;

use super::surface;
use crate::studio::dressing::Tool;
use crate::studio::panels::locker::seen::Seen;
use crate::studio::theme;

const HANDLE: f32 = 14.0;
const STALK: f32 = 20.0;
const SNAP_DEGREES: f32 = 15.0;
/// In radii of the model.
const WIDTHS: [f32; 2] = [0.01, 4.0];

#[derive(Default)]
pub struct Handles {
    /// The sticker that is being dragged, as it was.
    held: Option<Outline>,
}

/// A sticker in the picture.
#[derive(Clone, Copy)]
struct Outline {
    /// On the side that is seen.
    placing: Placing,
    middle: Pos2,
    /// Clockwise from its top left.
    corners: [Pos2; 4],
}

impl Outline {
    /// `None` if it faces away.
    fn of(seen: &Seen, sticker: &Sticker) -> Option<Self> {
        let mut placing = sticker.placing;
        if placing.facing.dot(surface::from_camera(seen, Vec3::Z)) < 0.0 {
            let top = placing.both_sides.then(|| placing.rotation() * Vec3::Y)?;
            placing.facing = -placing.facing;
            placing.degrees = placing.degrees_toward(top);
        }
        let half = (sticker.size() / 2.0).extend(0.0);
        let corner = |[x, y]: [f32; 2]| {
            seen.project(placing.position + placing.rotation() * (half * Vec3::new(x, y, 0.0)))
        };
        let [a, b, c, d] = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(corner);
        Some(Self { placing, middle: seen.project(placing.position)?, corners: [a?, b?, c?, d?] })
    }

    fn top(&self) -> Pos2 {
        self.corners[0].lerp(self.corners[1], 0.5)
    }

    fn moved(&self, seen: &Seen, from: Pos2, to: Pos2) -> Option<Placing> {
        let radius = self.middle.distance(self.corners[0]) * 0.6;
        let picked = surface::under(seen, self.middle + (to - from), radius)?;
        let mut placing = self.placing;
        placing.position = picked.point;
        placing.facing = picked.normal;
        placing.degrees = placing.degrees_toward(self.placing.rotation() * Vec3::Y);
        Some(placing)
    }

    fn scaled(&self, seen: &Seen, from: Pos2, to: Pos2) -> Placing {
        let factor = self.middle.distance(to) / self.middle.distance(from).max(1.0);
        let [least, most] = WIDTHS.map(|width| width * surface::model_radius(seen));
        self.placing.with(|placing| placing.width = (placing.width * factor).clamp(least, most))
    }

    fn turned(&self, from: Pos2, to: Pos2, snaps: bool) -> Placing {
        let clockwise = (to - self.middle).angle() - (from - self.middle).angle();
        let degrees = (self.placing.degrees - clockwise.to_degrees() + 180.0).rem_euclid(360.0);
        let step = if snaps { SNAP_DEGREES } else { 0.1 };
        self.placing.with(|placing| placing.degrees = ((degrees - 180.0) / step).round() * step)
    }
}

impl Handles {
    /// Chooses a sticker as `tool`, and returns where a drag has put it.
    pub fn show(
        &mut self,
        ui: &Ui,
        seen: &Seen,
        stickers: &[Sticker],
        tool: &mut Tool,
    ) -> Option<Placing> {
        let painter = ui.painter_at(seen.frame);
        let mut chosen = None;
        let mut is_under_pointer = false;
        for (index, sticker) in stickers.iter().enumerate() {
            let Some(outline) = Outline::of(seen, sticker) else { continue };
            let rect = Rect::from_points(&outline.corners).scale_from_center(0.85);
            let body = handle(ui, seen, rect, format!("Sticker {}", index + 1), CursorIcon::Move);
            if body.is_pointer_button_down_on() || body.clicked() {
                *tool = Tool::Sticker(index);
            }
            is_under_pointer |= body.contains_pointer();
            if *tool == Tool::Sticker(index) {
                chosen = Some((outline, body));
            } else if body.hovered() {
                painter.add(Shape::closed_line(outline.corners.into(), (1.0, theme::TEXT)));
            }
        }
        let (outline, body) = chosen?;
        let knob_at = outline.top() + (outline.top() - outline.middle).normalized() * STALK;
        for stroke in [(3.0, theme::WELL), (1.5, theme::ACCENT)] {
            painter.add(Shape::closed_line(outline.corners.into(), stroke));
            painter.line_segment([outline.top(), knob_at], stroke);
        }
        let dot = |at: Pos2, name: String, cursor| {
            let dot =
                handle(ui, seen, Rect::from_center_size(at, Vec2::splat(HANDLE)), name, cursor);
            let fill = if dot.hovered() { theme::TEXT } else { theme::ACCENT };
            painter.circle(at, 4.0, fill, (1.0, theme::WELL));
            dot
        };
        let corners = (1..).zip(outline.corners);
        let corners = corners.map(|(n, at)| dot(at, format!("Corner {n}"), CursorIcon::ResizeNeSw));
        let corner = corners.reduce(|all, corner| all.union(corner))?;
        let knob = dot(knob_at, "Turn the sticker".to_owned(), CursorIcon::Grab);

        let pointer = ui.input(|input| input.pointer.clone());
        is_under_pointer |= corner.contains_pointer() || knob.contains_pointer();
        if pointer.primary_clicked() && ui.rect_contains_pointer(seen.frame) && !is_under_pointer {
            *tool = Tool::Orbit;
        }
        if !(body.dragged() || corner.dragged() || knob.dragged()) {
            self.held = None;
            return None;
        }
        let held = self.held.get_or_insert(outline);
        let from = pointer.press_origin()?;
        let to = pointer.interact_pos()?;
        if body.dragged() {
            held.moved(seen, from, to)
        } else if corner.dragged() {
            Some(held.scaled(seen, from, to))
        } else {
            Some(held.turned(from, to, ui.input(|input| input.modifiers.command)))
        }
    }
}

fn handle(ui: &Ui, seen: &Seen, rect: Rect, name: String, cursor: CursorIcon) -> Response {
    let id = ui.make_persistent_id(&name);
    let response = ui.interact(rect.intersect(seen.frame), id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    response.on_hover_cursor(cursor)
}

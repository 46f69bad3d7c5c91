//! Picking the pieces of a part: a click adds the piece under it, or takes its dot away.

use egui::{Align2, CursorIcon, Key, Pos2, Ui, vec2};
use ferrite::asset::AssetId;
use glam::Vec3;
use toml::Value;

use super::surface;
use crate::studio::dressing::{self, Tool, parts_of};
use crate::studio::panels::locker::seen::Seen;
use crate::studio::session::Session;
use crate::studio::{theme, widgets};

const DOT_REACH: f32 = 8.0;

pub fn show(ui: &Ui, session: &mut Session, skin: AssetId, part: &str, seen: &Seen) {
    let place = parts_of(skin).key(part);
    let listed = session.table(&place).remove("at");
    let mut points: Vec<Value> = listed.and_then(|list| list.try_into().ok()).unwrap_or_default();
    let dot_of = |point: &Value| seen.project(point.clone().try_into::<Vec3>().ok()?);

    let painter = ui.painter_at(seen.frame);
    for at in points.iter().filter_map(dot_of) {
        painter.circle(at, 4.0, theme::ACCENT, (1.5, theme::WELL));
    }
    let advice = format!("Click the pieces of {part}, or a dot to remove one. Esc ends.");
    let at = seen.frame.center_top() + vec2(0.0, 6.0);
    let width = seen.frame.width();
    widgets::line(&painter, at, Align2::CENTER_TOP, &advice, theme::small(), theme::ACCENT, width);
    if super::is_pressed(ui, session, skin, Key::Escape) {
        session.tool = Tool::Orbit;
    }

    if !ui.rect_contains_pointer(seen.frame) {
        return;
    }
    ui.set_cursor_icon(CursorIcon::Crosshair);
    let is_click = ui.input(|input| input.pointer.primary_clicked());
    let Some(click) = ui.pointer_interact_pos().filter(|_| is_click) else { return };
    let is_hit = |at: Pos2| at.distance(click) < DOT_REACH;
    if let Some(index) = points.iter().position(|point| dot_of(point).is_some_and(is_hit)) {
        points.remove(index);
    } else if let Some(picked) = seen.pick(click) {
        let decimals = 4 - surface::model_radius(seen).log10().floor() as i32;
        points.push(dressing::point(picked.point, decimals));
    } else {
        return;
    }
    session.set(place.key("at"), Some(points.into()));
    ui.request_repaint();
}

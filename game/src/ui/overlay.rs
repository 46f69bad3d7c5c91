//! What is pinned to places in the world: enemies' bars and telegraphs, and the labels of drops,
//! doors and stations.

mod places;
mod pointers;
mod telegraphs;

use circuitmind_sim::{Enemy, EnemyAction, Focus, Moveset, Slot, Stage, Vec2, vec2 as metres};
use egui::{Align2, Pos2, Rect, pos2, vec2};
use ferrite::Color;
use ferrite::scene::Camera;

use super::canvas::Font;
use super::widgets::{chamfered, span};
use super::{Canvas, Labels, Rank};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::world::{HOLOGRAM_SIDE, Moment, hologram_centre, in_lane};
use pointers::Pointers;

const LABEL_HEIGHT: f32 = 22.0;

/// From the lane to the screen, as the world was last drawn.
pub struct Lens {
    pub camera: Camera,
    pub size: egui::Vec2,
    pub moment: Moment,
}

impl Lens {
    /// Where the point `above` metres over `place` is.
    pub fn point(&self, place: Vec2, above: f32) -> Pos2 {
        let point = in_lane(place) + glam::Vec3::Y * above;
        let size = [self.size.x as u32, self.size.y as u32];
        let on_screen = self.camera.project(point, size).unwrap_or_default();
        pos2(on_screen.x, on_screen.y)
    }
}

pub fn overlay<'a>(canvas: &mut Canvas<'a>, labels: &mut Labels<'a>, run: &Run, lens: &Lens) {
    let state = &run.state;
    let robot = &state.player.body;
    let (feet, side) = (lens.moment.feet(robot), metres(robot.size.x / 2.0, 0.0));
    let corners = [lens.point(feet - side, 0.3), lens.point(feet + side, robot.size.y)];
    labels.keep_readable(Rect::from_points(&corners));
    telegraphs::telegraphs(canvas, labels, run, lens);
    heat_gauge(canvas, run, lens.point(feet, robot.size.y + 0.4));
    let mut pointers = Pointers::new(canvas.bounds);
    for enemy in &state.enemies {
        let is_buried = enemy.pounce.is_some_and(|pounce| pounce.underground);
        if is_buried || matches!(enemy.action, EnemyAction::Spawning(_)) {
            continue;
        }
        let feet = lens.moment.feet(&enemy.body);
        let head = lens.point(feet, enemy.body.size.y + 0.45);
        let middle = lens.point(feet, enemy.body.size.y / 2.0);
        let mut warning = canvas.layer();
        if !pointers.point_at(middle, None, canvas.colors.danger) {
            let mut plate = canvas.layer();
            nameplate(&mut plate, run, enemy, head);
            alert(&mut warning, enemy, pos2(head.x, plate.extent().top().min(head.y)));
            let rank = if enemy.elite.is_empty() { Rank::Bar } else { Rank::Name };
            labels.add(rank, enemy.uid, plate);
        }
        labels.add(Rank::Warning, enemy.uid, warning);
    }
    places::places(canvas, labels, &mut pointers, run, lens);
    drop_labels(canvas, labels, &mut pointers, run, lens);
    pointers.draw(canvas, labels);
}

/// The bar, once it is hurt; its statuses; and an elite's name.
fn nameplate(canvas: &mut Canvas, run: &Run, enemy: &Enemy, head: Pos2) {
    let colors = canvas.colors;
    let elite = !enemy.elite.is_empty();
    let width = if elite { 72.0 } else { 26.0 + 24.0 * enemy.body.size.x };
    let bar = Rect::from_center_size(head, vec2(width, 5.0));
    if !enemy.boss && (elite || enemy.hp < enemy.max_hp) {
        let share = enemy.hp / enemy.max_hp;
        canvas.bar(bar.expand(1.5), 0.0, 1.0, colors.glass);
        canvas.bar(bar, share, canvas.animate(enemy.uid, share, 0.35), colors.text);
        canvas.bar(bar, 0.0, share, colors.danger);
        execute_mark(canvas, bar, run.state.execute_mark(&run.rules, enemy));
    }
    let mut top = bar.center_top() - vec2(0.0, 11.0);
    if elite {
        let size = canvas.measure(&enemy.name, Font::Caption) + vec2(30.0, 4.0);
        let plate = Rect::from_center_size(top - vec2(0.0, 2.0), size);
        canvas.plate(plate);
        canvas.glyph(Glyph::Crown, plate.left_center() + vec2(12.0, 0.0), 13.0, colors.danger);
        let end = plate.right_center() - vec2(7.0, 0.0);
        canvas.text(end, Align2::RIGHT_CENTER, &enemy.name, Font::Caption, colors.text);
        top.y = plate.top() - 10.0;
    }
    let count = enemy.statuses.iter().count() as f32;
    for (index, affliction) in enemy.statuses.iter().enumerate() {
        let at = top + vec2(18.0 * (index as f32 - (count - 1.0) / 2.0), 0.0);
        canvas.disc(at, 8.5, colors.glass);
        let glyph = canvas.theme.status_glyph(affliction.status);
        canvas.glyph(glyph, at, 11.0, canvas.theme.status(affliction.status));
    }
}

fn alert(canvas: &mut Canvas, enemy: &Enemy, top: Pos2) {
    let colors = canvas.colors;
    match enemy.action {
        EnemyAction::Noticing(_) => {
            _ = canvas.outlined_text(top, Align2::CENTER_BOTTOM, "?", Font::Heading, colors.text)
        }
        EnemyAction::Attacking { stage: Stage::Windup, .. } => {
            canvas.outlined_text(top, Align2::CENTER_BOTTOM, "!", Font::Title, colors.danger);
        }
        _ => {}
    }
}

/// A notch at the share of HP below which a hit kills.
pub fn execute_mark(canvas: &mut Canvas, bar: Rect, share: f32) {
    if share > 0.0 {
        let zone = span(bar, 0.0, share);
        canvas.bar(bar, 0.0, share, canvas.colors.system_override);
        let points = [zone.right_top() - vec2(0.0, 3.0), zone.right_bottom() + vec2(0.0, 3.0)];
        canvas.line(points, 1.5, canvas.colors.text);
    }
}

/// Over the robot's head, where the eye is: a beam's heat or a rail's charge.
fn heat_gauge(canvas: &mut Canvas, run: &Run, at: Pos2) {
    let colors = canvas.colors;
    let arms = run.state.player.arms;
    let gun = run.state.inventory.worn(Slot::Gun).and_then(|gun| run.rules.moveset(&gun.base));
    let (share, color) = match gun {
        Some(Moveset::Charge) => (arms.charge, colors.accent),
        Some(Moveset::Beam) if arms.overheated => (arms.heat, colors.danger),
        Some(Moveset::Beam) => {
            (arms.heat, if arms.heat > 0.7 { colors.scrap } else { colors.accent })
        }
        _ => return,
    };
    if share > 0.0 {
        let bar = Rect::from_center_size(at, vec2(54.0, 6.0));
        canvas.bar(bar.expand(2.0), 0.0, 1.0, colors.glass);
        canvas.bar(bar, 0.0, share, color);
        if arms.overheated {
            canvas.glyph(Glyph::Flame, bar.right_center() + vec2(11.0, -2.0), 14.0, color);
        }
    }
}

/// Until the room is clear, only the drop at the robot's feet is named.
fn drop_labels<'a>(
    canvas: &Canvas<'a>,
    labels: &mut Labels<'a>,
    pointers: &mut Pointers,
    run: &Run,
    lens: &Lens,
) {
    let state = &run.state;
    for drop in &state.drops {
        let is_in_focus = state.focus() == Some(Focus::Drop(drop.item.uid));
        if !state.room.cleared && !is_in_focus {
            continue;
        }
        let name = drop.item.name(&run.rules);
        let rarity = drop.item.rarity;
        let tint = canvas.theme.rarity(rarity);
        let centre = hologram_centre(drop, state, lens.moment);
        let mut layer = canvas.layer();
        if !pointers.point_at(lens.point(centre, 0.0), Some(rarity.into()), tint) {
            let place = label_rect(canvas, lens.point(centre, 0.62 * HOLOGRAM_SIDE), &name, true);
            label(&mut layer, place, &name, Some(rarity.into()), tint);
            if is_in_focus {
                layer.outline(chamfered(place, 5.0), 2.0, tint);
            }
        }
        labels.add(Rank::Name, drop.item.uid, layer);
    }
}

fn label_rect(canvas: &Canvas, centre: Pos2, text: &str, with_glyph: bool) -> Rect {
    let width = canvas.measure(text, Font::Strong).x + if with_glyph { 34.0 } else { 18.0 };
    Rect::from_center_size(centre, vec2(width, LABEL_HEIGHT))
}

fn label(canvas: &mut Canvas, place: Rect, text: &str, glyph: Option<Glyph>, color: Color) {
    canvas.plate(place);
    if let Some(glyph) = glyph {
        canvas.glyph(glyph, place.left_center() + vec2(13.0, 0.0), 12.0, color);
    }
    let at = place.right_center() - vec2(9.0, 0.0);
    canvas.text(at, Align2::RIGHT_CENTER, text, Font::Strong, color);
}

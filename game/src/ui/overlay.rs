//! What is pinned to places in the world: enemies' bars and telegraphs, and the labels of drops,
//! doors and stations.

use circuitmind_sim::{
    Enemy, EnemyAction, Focus, Hazard, Reward, Stage, Team, Threat, Vec2, vec2 as metres,
};
use egui::{Align2, Pos2, Rect, pos2, vec2};
use ferrite::Color;
use ferrite::scene::Camera;

use super::canvas::Font;
use super::widgets::{chamfered, span};
use super::{Canvas, Labels, Rank};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::world::{HOLOGRAM_SIDE, Moment, hologram_centre, in_lane};

const LABEL_HEIGHT: f32 = 22.0;
const DOOR_HEIGHT: f32 = 3.5;
/// Metres of a telegraph that has no end of its own, and between its chevrons.
const SIGHT_LENGTH: f32 = 8.0;
const CHEVRON_PITCH: f32 = 0.55;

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

    fn area(&self, area: circuitmind_sim::Rect) -> Rect {
        Rect::from_two_pos(self.point(area.min, 0.0), self.point(area.max, 0.0))
    }
}

pub fn overlay<'a>(canvas: &mut Canvas<'a>, labels: &mut Labels<'a>, run: &Run, lens: &Lens) {
    let state = &run.state;
    let robot = &state.player.body;
    let (feet, side) = (lens.moment.feet(robot), metres(robot.size.x / 2.0, 0.0));
    let corners = [lens.point(feet - side, 0.3), lens.point(feet + side, robot.size.y)];
    labels.keep_readable(Rect::from_points(&corners));
    for hazard in &state.hazards {
        if hazard.team == Team::Enemy && !hazard.is_active() {
            warn_of(canvas, hazard, lens);
        }
    }
    for enemy in &state.enemies {
        if let EnemyAction::Spawning(_) = enemy.action {
            continue;
        }
        let feet = lens.moment.feet(&enemy.body);
        telegraph(canvas, run, enemy, feet, lens);
        let head = lens.point(feet, enemy.body.size.y + 0.45);
        let middle = lens.point(feet, enemy.body.size.y / 2.0);
        let mut warning = canvas.layer();
        if !point_beyond_edge(&mut warning, middle, None, canvas.colors.danger) {
            let mut plate = canvas.layer();
            nameplate(&mut plate, run, enemy, head);
            alert(&mut warning, enemy, pos2(head.x, plate.extent().top().min(head.y)));
            let rank = if enemy.elite.is_empty() { Rank::Bar } else { Rank::Name };
            labels.add(rank, enemy.uid, plate);
        }
        labels.add(Rank::Warning, enemy.uid, warning);
    }
    places(canvas, labels, run, lens);
    drop_labels(canvas, labels, run, lens);
}

/// An arrow at the screen's edge toward something out of sight. False if it is in sight.
fn point_beyond_edge(
    canvas: &mut Canvas,
    target: Pos2,
    glyph: Option<Glyph>,
    color: Color,
) -> bool {
    if canvas.bounds.contains(target) {
        return false;
    }
    let room = (canvas.bounds.size() - vec2(52.0, 220.0)).max(vec2(0.0, 0.0));
    let at = Rect::from_center_size(canvas.bounds.center(), room).clamp(target);
    let way = (target - at).normalized();
    let arrow =
        [at + way * 20.0, at + way * 9.0 + way.rot90() * 8.0, at + way * 9.0 - way.rot90() * 8.0];
    canvas.outline(arrow, 3.0, canvas.colors.glass);
    canvas.polygon(arrow, color);
    if let Some(glyph) = glyph {
        canvas.disc(at - way * 5.0, 13.0, canvas.colors.glass);
        canvas.glyph(glyph, at - way * 5.0, 15.0, color);
    }
    true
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
        let name = canvas.outlined_text(
            top,
            Align2::CENTER_CENTER,
            &enemy.name,
            Font::Caption,
            colors.danger,
        );
        canvas.glyph(Glyph::Crown, name.left_center() - vec2(11.0, 0.0), 13.0, colors.danger);
        top.y -= 17.0;
    }
    let count = enemy.statuses.iter().count() as f32;
    for (index, affliction) in enemy.statuses.iter().enumerate() {
        let at = top + vec2(18.0 * (index as f32 - (count - 1.0) / 2.0), 0.0);
        canvas.disc(at, 8.5, colors.glass);
        canvas.glyph(affliction.status, at, 11.0, canvas.theme.status(affliction.status));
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

/// Where the attack being wound up will land.
fn telegraph(canvas: &mut Canvas, run: &Run, enemy: &Enemy, feet: Vec2, lens: &Lens) {
    let EnemyAction::Attacking { ref attack, stage: Stage::Windup, timer } = enemy.action else {
        return;
    };
    let progress = timer.fraction();
    let danger = canvas.colors.danger;
    let centre = feet + (enemy.body.centre() - enemy.body.position);
    let sight = |canvas: &mut Canvas, way: Vec2, length: f32| {
        let ends =
            [0.6 * enemy.body.size.x, length].map(|along| lens.point(centre + way * along, 0.0));
        canvas.dashes(&ends, 2.0, danger.with_alpha(0.25 + 0.65 * progress));
    };
    let chevrons = |canvas: &mut Canvas, way: f32, reach: f32| {
        for chevron in 1..=(reach / CHEVRON_PITCH) as u8 {
            let along = CHEVRON_PITCH * f32::from(chevron);
            let tip = lens.point(feet + metres(way * along, 0.0), 0.12);
            let alpha = if along / reach < 1.3 * progress { 0.95 } else { 0.3 };
            let points = [tip + vec2(-9.0 * way, -6.0), tip, tip + vec2(-9.0 * way, 6.0)];
            canvas.line(points, 3.5, danger.with_alpha(alpha));
        }
    };
    match run.rules.enemy(&enemy.kind).and_then(|kind| kind.threat(attack)) {
        Some(Threat::Lunge { reach }) => chevrons(canvas, enemy.body.facing.sign(), reach),
        Some(Threat::Quake) => {
            [-1.0, 1.0].into_iter().for_each(|way| chevrons(canvas, way, SIGHT_LENGTH))
        }
        Some(Threat::Swoop { reach }) => sight(canvas, enemy.aim, reach),
        Some(Threat::Shot { fan_degrees }) => {
            let edges = if fan_degrees > 0.0 { vec![-0.5, 0.5] } else { vec![0.0] };
            for side in edges {
                sight(canvas, enemy.aim.rotated(side * fan_degrees), SIGHT_LENGTH);
            }
        }
        Some(Threat::Bomb { radius }) => {
            let quarry = lens.moment.feet(&run.state.player.body);
            let ends = [-radius, radius]
                .map(|side| lens.point(quarry + metres(side * progress, 0.0), 0.0));
            canvas.hatch(Rect::from_two_pos(ends[0], ends[1] + vec2(0.0, 8.0)), 10.0, 0.0, danger);
        }
        Some(Threat::Slam { radius }) => {
            let middle = lens.point(feet, 0.5);
            let rim = lens.point(feet, 0.5 + radius);
            canvas.disc(middle, middle.distance(rim) * progress, danger.with_alpha(0.2));
            canvas.circle(middle, middle.distance(rim), 2.0, danger.with_alpha(0.8));
        }
        _ => {}
    }
}

/// The outline of a hazard to come, which fills as its warning runs out.
fn warn_of(canvas: &mut Canvas, hazard: &Hazard, lens: &Lens) {
    let area = lens.area(hazard.area);
    let progress = hazard.warning.fraction();
    let danger = canvas.colors.danger;
    let color = danger.with_alpha(0.08 + 0.2 * progress);
    canvas.fill(area.scale_from_center2(vec2(progress, 1.0)), color);
    for edge in [[area.left_bottom(), area.left_top()], [area.right_bottom(), area.right_top()]] {
        canvas.dashes(&edge, 1.5, danger.with_alpha(0.8));
    }
    canvas.hatch(area.with_min_y(area.bottom() - 9.0), 10.0, 2.0 * canvas.time, danger);
}

/// Each door with its reward, and the repair station.
fn places<'a>(screen: &Canvas<'a>, labels: &mut Labels<'a>, run: &Run, lens: &Lens) {
    let colors = screen.colors;
    let visit = &run.state.room;
    for (index, door) in visit.doors.iter().enumerate() {
        let mut layer = screen.layer();
        let canvas = &mut layer;
        let color = match door.reward {
            _ if !visit.cleared => colors.muted,
            Reward::Elite | Reward::Boss => colors.danger,
            Reward::Repair => colors.good,
            _ => colors.accent,
        };
        let at = lens.point(door.position, DOOR_HEIGHT);
        let middle = lens.point(door.position, 1.5);
        if !visit.cleared {
            canvas.disc(at, 13.0, colors.glass);
            canvas.glyph(door.reward, at, 15.0, color);
        } else if !point_beyond_edge(canvas, middle, Some(door.reward.into()), color) {
            let badge = at - vec2(0.0, 34.0);
            canvas.disc(badge, 20.0, colors.glass);
            canvas.circle(badge, 20.0, 2.0, color);
            canvas.glyph(door.reward, badge, 22.0, color);
            let text = door.reward.label();
            label(canvas, label_rect(canvas, at, text, false), text, None, color);
        }
        labels.add(Rank::Name, ("door", index), layer);
    }
    if let Some(station) = visit.station {
        let at = lens.point(station.position, 2.9);
        let text = "Repair station";
        let mut layer = screen.layer();
        let place = label_rect(screen, at, text, true);
        label(&mut layer, place, text, Some(Glyph::Cross), colors.good);
        labels.add(Rank::Name, "station", layer);
    }
}

fn drop_labels<'a>(canvas: &Canvas<'a>, labels: &mut Labels<'a>, run: &Run, lens: &Lens) {
    let state = &run.state;
    for drop in &state.drops {
        let name = drop.item.name(&run.rules);
        let rarity = drop.item.rarity;
        let tint = canvas.theme.rarity(rarity);
        let centre = hologram_centre(drop, state, lens.moment);
        let mut layer = canvas.layer();
        if !point_beyond_edge(&mut layer, lens.point(centre, 0.0), Some(rarity.into()), tint) {
            let place = label_rect(canvas, lens.point(centre, 0.62 * HOLOGRAM_SIDE), &name, true);
            label(&mut layer, place, &name, Some(rarity.into()), tint);
            if state.focus() == Some(Focus::Drop(drop.item.uid)) {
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

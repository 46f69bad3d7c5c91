//! What a visit adds to its room: stalls, the secret chest and the objective.

use circuitmind_sim::{Drop, Goal, Mission, Rect, StallKind, Vec2, vec2};
use ferrite::Color;
use ferrite::render::Quad;
use ferrite::scene::ParticleShape;
use glam::{Mat4, Vec3, vec3};

use super::effects::streak;
use super::frame::{Frame, srgb};
use super::props::Key;
use super::{floor_depths, in_lane, surfaces};
use crate::easing::ease_out;

/// Metres of the flood that are drawn, each way from the player and down from its top.
const FLOOD_REACH: f32 = 40.0;
/// Its waves rise this far over its level.
const SWELL: f32 = 0.4;
const RISING_SECONDS: f32 = 0.45;

pub fn draw(frame: &mut Frame) {
    let run = frame.run;
    let visit = &run.state.room;
    let room = run.state.layout(&run.rules);
    let colors = frame.content.theme.colors;
    for (index, stall) in visit.stalls.iter().enumerate() {
        let (name, color) = match stall.kind {
            StallKind::Merchant => ("merchant", colors.scrap),
            StallKind::Bench => ("bench", colors.scrap),
            StallKind::Shrine => ("shrine", colors.accent),
            StallKind::Bargain => ("bargain", colors.system_override),
        };
        let is_open = visit.cleared && !stall.is_spent();
        stand(frame, Key::Stall(index), name, stall.position, is_open.then_some(color));
    }
    pedestals(frame);
    if let Some(cache) = room.cache {
        let name = if visit.secret_found { "cache-open" } else { "cache" };
        let is_seen = visit.secret_found || room.is_veiled(run.state.player.body.position);
        stand(frame, Key::Chest, name, cache, is_seen.then_some(colors.scrap));
    }
    match visit.mission {
        Some(mission @ Mission { goal: Goal::Hold { radius }, .. }) => {
            point(frame, mission, radius)
        }
        Some(Mission { goal: Goal::Escape { level }, .. }) => flood(frame, level),
        Some(Mission { goal: Goal::Vault, won, .. }) => {
            let name = if won == Some(true) { "vault-open" } else { "vault" };
            let lamp = (won != Some(false)).then_some(colors.scrap);
            stand(frame, Key::Objective, name, room.pedestal, lamp);
        }
        _ => {}
    }
}

/// One rises out of the floor under each of the room's rewards, and is gone when that is.
fn pedestals(frame: &mut Frame) {
    let Frame { run, moment, .. } = *frame;
    let source = run.state.layout(&run.rules).pedestal + vec2(0.0, Drop::REWARD_HEIGHT);
    for drop in run.state.drops.iter().filter(|drop| drop.origin.distance(source) < 0.01) {
        let risen = ease_out(moment.age(drop.age as f32) / RISING_SECONDS);
        let foot = in_lane(drop.position) - vec3(0.0, 0.25 * (1.0 - risen), 0.3);
        let place = Mat4::from_translation(foot) * Mat4::from_scale(vec3(risen, 1.0, risen));
        frame.prop(Key::Pedestal(drop.item.uid), "pedestal", place);
    }
}

/// Behind the lane, as far as its floor allows. With no `lamp` it stands dark. Gives its foot.
fn stand(frame: &mut Frame, key: Key, name: &str, at: Vec2, lamp: Option<Color>) -> Vec3 {
    let [back, _] = floor_depths(frame.run.state.layout(&frame.run.rules), at);
    let foot = in_lane(at).with_z((back + 0.5).max(-1.5));
    if let Some(object) = frame.prop(key, name, Mat4::from_translation(foot)) {
        object.tint = Color::WHITE * if lamp.is_some() { 1.0 } else { 0.45 };
    }
    if let Some(color) = lamp {
        frame.shine(foot + vec3(0.0, 1.8, 1.6), color, 4.0, 5.0);
    }
    foot
}

/// The beacon, whose beam climbs as the point is held, and a dome of lights at the point's edge.
fn point(frame: &mut Frame, mission: Mission, radius: f32) {
    const LIGHTS: u16 = 40;
    let run = frame.run;
    let colors = frame.content.theme.colors;
    let centre = run.state.layout(&run.rules).pedestal;
    let is_held = run.state.is_holding(&run.rules) || mission.won.is_some();
    let color = if is_held { colors.good } else { colors.accent };
    let lamp = stand(frame, Key::Objective, "beacon", centre, Some(color)) + Vec3::Y * 2.12;
    let progress = mission.timer.fraction();
    let top = lamp + Vec3::Y * (1.0 + 9.0 * progress);
    frame.scene.particles.add(streak(lamp, top, 0.09, color * 3.0, 0.0));
    frame.sprite(ParticleShape::Glow, lamp + Vec3::Z * 0.4, 2.0, color * 1.2);
    if mission.won.is_some() {
        return;
    }
    for side in [-radius, radius] {
        let foot = in_lane(centre + vec2(side, 0.0));
        frame.sprite(ParticleShape::Star, foot + Vec3::Y * 0.2, 1.2, color * 2.5);
    }
    for light in 0..LIGHTS {
        let share = f32::from(light) / f32::from(LIGHTS);
        let [from, to] = [0.15, 0.85].map(|end| {
            let degrees = 180.0 * (share + end / f32::from(LIGHTS));
            in_lane(centre + vec2(-radius, 0.0).rotated(-degrees))
        });
        let (width, color) = if share < progress { (0.2, color * 3.0) } else { (0.1, color * 1.5) };
        frame.scene.particles.add(streak(from, to, width, color, 0.0));
    }
}

/// It is of the sector's own surface, under a crest in the colour of danger.
fn flood(frame: &mut Frame, level: f32) {
    let Frame { content, run, .. } = *frame;
    let danger = content.theme.colors.danger;
    let surface = run.state.sector(&run.rules).surface;
    let color = surface.map_or(danger, |surface| surfaces::color(content, run, surface));
    let x = run.state.player.body.position.x;
    let area = Rect {
        min: vec2(x - FLOOD_REACH, level - FLOOD_REACH),
        max: vec2(x + FLOOD_REACH, level + SWELL),
    };
    let values: [(_, &[f32]); _] = [
        ("color", &srgb(color)),
        ("rim", &srgb(danger)),
        ("corner", &[area.min.x, -SWELL]),
        ("metres", &[area.size().x, area.size().y]),
    ];
    let place = frame.covering(area, level);
    frame.quads.push(Quad::new(content.effect("flood", &values), place));
    frame.shine(vec3(x, level + 0.8, 2.5), color, 14.0, 10.0);
}

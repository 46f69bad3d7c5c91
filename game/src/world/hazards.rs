//! Boxes that hurt: enemies' beams, walls and pillars, and each sector's hazard with its emitter.

use circuitmind_sim::{Event, Hazard, HazardKind, Rect, Room, TICK_SECONDS, Tag, Tags, vec2};
use ferrite::Color;
use ferrite::render::Quad;
use glam::{Mat4, Quat, Vec3, vec3};

use super::effects::{EffectPlayer, Emitter};
use super::frame::{Frame, deepened, srgb};
use super::in_lane;
use super::props::Key;
use crate::content::effects::Name;
use crate::content::{Content, Form, HazardLook};
use crate::easing::ease_out;
use crate::run::Run;

/// The values of `form` in `band.wgsl` that come after those of [`Form`].
const WALL: f32 = 4.0;
const BLAZE: f32 = 5.0;
pub const WARNING: f32 = 6.0;
/// A wall's quad has room for this much of a wake behind it.
const WAKE: f32 = 1.6;

fn vent_look<'a>(content: &'a Content, run: &Run, kind: HazardKind) -> Option<&'a HazardLook> {
    let hazard = run.state.sector(&run.rules).hazard(&run.rules);
    content.figures.hazard(&hazard.filter(|_| kind == HazardKind::Vent)?.id)
}

fn form_of(tags: Tags) -> Form {
    match tags.element() {
        Some(Tag::Thermal) => Form::Flame,
        Some(Tag::Shock) => Form::Lightning,
        _ => Form::Laser,
    }
}

/// The colour inside the rim, which is always that of danger.
fn heart(content: &Content, look: Option<&HazardLook>, tags: Tags) -> Color {
    let element = tags.element().and_then(|element| content.theme.element(element));
    look.and_then(|look| look.color).or(element).unwrap_or(content.theme.colors.danger)
}

pub fn draw(frame: &mut Frame) {
    let Frame { content, run, .. } = *frame;
    emitters(frame);
    for hazard in run.state.hazards.iter().filter(|hazard| hazard.is_active()) {
        let look = vent_look(content, run, hazard.kind);
        let form = look.and_then(|look| look.form).unwrap_or(form_of(hazard.tags()));
        let color = match hazard.kind {
            HazardKind::Field => content.theme.blow(hazard.team, hazard.tags()),
            _ => heart(content, look, hazard.tags()),
        };
        match (hazard.kind, form) {
            (HazardKind::Field, _) => {}
            (HazardKind::Wall, _) => wall(frame, hazard, color),
            (_, Form::Spike) => spike(frame, hazard, color),
            _ => band(frame, hazard, form, color),
        }
        let Rect { min, max } = hazard.area;
        let feet = run.state.player.body.position;
        let nearest = vec3(feet.x.clamp(min.x, max.x), (feet.y + 0.8).clamp(min.y, max.y), 0.9);
        frame.shine(nearest, color, 10.0, 6.0);
    }
}

/// A pillar reaches down through the ground, where there is nobody to hurt.
pub fn above_ground(room: &Room, mut area: Rect) -> Rect {
    let x = area.centre().x;
    let is_buried = |solid: &&Rect, y: f32| {
        (solid.min.x..solid.max.x).contains(&x) && (solid.min.y..solid.max.y).contains(&y)
    };
    while let Some(solid) = room.solids.iter().find(|solid| is_buried(solid, area.min.y)) {
        area.min.y = solid.max.y;
    }
    Rect { min: vec2(area.min.x, area.min.y.min(area.max.y - 0.01)), ..area }
}

fn emitters(frame: &mut Frame) {
    let Frame { content, run, .. } = *frame;
    let Some(hazard) = run.state.sector(&run.rules).hazard(&run.rules) else { return };
    let named = content.figures.hazard(&hazard.id).and_then(|look| look.emitter.as_deref());
    for (index, &vent) in run.state.layout(&run.rules).vents.iter().enumerate() {
        let is_here = |it: &&Hazard| {
            it.kind == HazardKind::Vent
                && vec2(it.area.centre().x, it.area.min.y).distance(vent) < 0.1
        };
        let strain = run.state.hazards.iter().find(is_here).map_or(0.0, |it| it.warning.fraction());
        let shudder = 0.04 * strain * (frame.moment.seconds * 70.0).sin();
        let place = Mat4::from_translation(in_lane(vent) + Vec3::X * shudder)
            * Mat4::from_scale(vec3(1.15, 1.15 + 0.25 * strain, 1.15));
        if let Some(emitter) = frame.prop(Key::Emitter(index), named.unwrap_or(&hazard.id), place) {
            emitter.flash =
                (deepened(content.theme.colors.danger) * 1.5).with_alpha(0.4 * strain * strain);
        }
    }
}

pub fn add_band(frame: &mut Frame, area: Rect, form: f32, flow: [f32; 2], life: f32, color: Color) {
    let content = frame.content;
    let values: [(_, &[f32]); _] = [
        ("color", &srgb(color)),
        ("rim", &srgb(content.theme.colors.danger)),
        ("metres", &[area.size().x, area.size().y]),
        ("flow", &flow),
        ("form", &[form]),
        ("life", &[life]),
    ];
    let mut effect = content.effect("band", &values);
    effect.time = Some(frame.moment.seconds * if content.comfort.flicker { 1.0 } else { 0.15 });
    let feet = frame.moment.feet(&frame.run.state.player.body);
    // It is truest where the player is.
    let place = frame.covering(area, feet.y.max(area.min.y).min(area.max.y));
    frame.quads.push(Quad::new(effect, place));
}

/// Tongues of flame that rise from the bottom of `area`.
pub fn blaze(frame: &mut Frame, area: Rect, color: Color) {
    add_band(frame, area, BLAZE, [area.min.x, 0.0], 0.0, color);
}

fn band(frame: &mut Frame, hazard: &Hazard, form: Form, color: Color) {
    let run = frame.run;
    let area = match hazard.kind {
        HazardKind::Pillar => above_ground(run.state.layout(&run.rules), hazard.area),
        _ => hazard.area,
    };
    let flow = if hazard.kind == HazardKind::Beam {
        let mut enemies = run.state.enemies.iter();
        let source = enemies.find(|enemy| run.state.beam_of(&run.rules, enemy) == Some(area));
        [source.map_or(1.0, |enemy| enemy.body.facing.sign()), 0.0]
    } else if area.size().x > area.size().y {
        [1.0, 0.0]
    } else {
        [0.0, 1.0]
    };
    // A flame as long as a room would not read as one.
    let form =
        if hazard.kind == HazardKind::Pillar && form == Form::Flame { Form::Laser } else { form };
    add_band(frame, area, form as u8 as f32, flow, hazard.life.fraction(), color);
}

fn wall(frame: &mut Frame, hazard: &Hazard, color: Color) {
    let way = hazard.speed.signum();
    let lag = hazard.speed * TICK_SECONDS * (frame.moment.blend - 1.0);
    let Rect { min, max } = hazard.area;
    let area = Rect {
        min: min + vec2(lag - WAKE * way.max(0.0), 0.0),
        max: max + vec2(lag - WAKE * way.min(0.0), 0.0),
    };
    add_band(frame, area, WALL, [way, WAKE], hazard.life.fraction(), color);
}

/// A tall crystal between two short ones.
fn spike(frame: &mut Frame, hazard: &Hazard, color: Color) {
    let size = hazard.area.size();
    let danger = frame.content.theme.colors.danger;
    let risen = ease_out(frame.moment.age(hazard.life.elapsed + 1.0) / 0.06);
    for (part, (side, share)) in [(0.0, 1.0), (-0.3, 0.45), (0.3, 0.6)].into_iter().enumerate() {
        let foot = vec3(hazard.area.centre().x + side * size.x, hazard.area.min.y, 0.2 * side);
        let height = size.y * share * risen;
        let scale = vec3(2.2 * size.x * share, 1.25 * height, 2.2 * size.x * share);
        let centre = foot + Vec3::Y * 0.375 * height;
        let place =
            Mat4::from_scale_rotation_translation(scale, Quat::from_rotation_y(side), centre);
        if let Some(crystal) = frame.prop(Key::Part(hazard.uid, part), "crystal", place) {
            crystal.tint = deepened(color);
            crystal.flash = (danger * 1.5).with_alpha(0.15);
        }
    }
}

/// One step's sparks, and the signs at an emitter that it is about to go off.
pub fn sustain(effects: &mut EffectPlayer, run: &Run) {
    let content = effects.content;
    for hazard in &run.state.hazards {
        let look = vent_look(content, run, hazard.kind);
        let color = heart(content, look, hazard.tags());
        let (centre, size) = (hazard.area.centre(), hazard.area.size());
        let foot = vec2(centre.x, hazard.area.min.y);
        match hazard.kind {
            HazardKind::Vent if !hazard.is_active() => {
                let name = look.and_then(|look| look.warning).unwrap_or(Name::Sputter);
                let urgency = 0.4 + 1.2 * hazard.warning.fraction();
                effects.play(
                    name,
                    Emitter::new(foot + vec2(0.0, 0.5), color).over(vec2(0.4, 0.0), urgency),
                );
            }
            _ if !hazard.is_active() => {}
            HazardKind::Field => {
                let color = content.theme.blow(hazard.team, hazard.tags());
                effects.play(Name::Pool, Emitter::new(centre, color).over(size, size.x));
            }
            HazardKind::Wall => effects.play(Name::Wave, Emitter::new(foot, color)),
            HazardKind::Beam => {
                let area = (size.x * size.y).min(30.0);
                effects.play(Name::Cinders, Emitter::new(centre, color).over(size, area));
            }
            _ if look.is_some_and(|look| look.form == Some(Form::Spike)) => {}
            HazardKind::Pillar | HazardKind::Vent => {
                let area = (0.4 * size.x * size.y).min(8.0);
                effects.play(Name::Jet, Emitter::new(centre, color).over(size * 0.85, area));
            }
        }
    }
}

pub fn react(effects: &mut EffectPlayer, event: &Event, run: &Run) {
    let Event::HazardWentOff { kind, area, tags } = *event else { return };
    let look = vent_look(effects.content, run, kind);
    let color = heart(effects.content, look, tags);
    let Rect { min, max } = area;
    if let Some(name) = look.and_then(|look| look.effect) {
        let width = area.size().x;
        let foot = vec2(area.centre().x, min.y + 0.2);
        effects.play(name, Emitter::new(foot, color).over(vec2(width, 0.0), width.max(2.0)));
    } else if kind == HazardKind::Beam {
        for x in [min.x, max.x] {
            effects.play(Name::Arc, Emitter::new(vec2(x, area.centre().y), color).scaled(2.0));
        }
    }
}

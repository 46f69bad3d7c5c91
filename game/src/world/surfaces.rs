//! What lies on the floors: decals over exactly the simulation's spans, and steps as solid blocks.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use circuitmind_sim::{Event, Patch, Rect, Room, Surface, TICK_SECONDS, Uid, Word, vec2};
use ferrite::Color;
use ferrite::scene::{Decal, Id, Scene};
use glam::{FloatExt, Mat4, Quat, Vec3, vec3};

use super::effects::{EffectPlayer, Emitter};
use super::floor_depths;
use super::frame::{Frame, deepened, scatter};
use super::hazards::blaze;
use super::props::Key;
use crate::content::effects::Name;
use crate::content::{Content, Pool};
use crate::easing::ease_out;
use crate::run::Run;

/// Over every mark of the fight.
const PRIORITY: i32 = 10;
/// The longest copy of a picture, and the share of each that the next one covers.
const TILE: f32 = 3.8;
const OVERLAP: f32 = 0.35;
/// The width of a pool's rim.
const RIM: f32 = 0.09;
/// The share of the way to its true ends that a new pool runs in a step.
const SPREAD: f32 = 0.3;
/// A pool that has gone fades for this many steps, under whatever took its place.
const LINGER: f32 = 10.0;
const DRYING_SECONDS: f32 = 1.6;
/// Metres between the runs down the front of a floor.
const RUN_PITCH: f32 = 0.55;
/// Further from the player than this, a pool has no particles and no light.
const IN_SIGHT: f32 = 20.0;

/// A patch, as far as it has spread.
struct Spread {
    patch: Patch,
    span: [f32; 2],
    /// Steps since it left the simulation.
    gone: f32,
}

#[derive(Default)]
pub struct Surfaces {
    spreads: BTreeMap<Uid, Spread>,
    decals: Vec<Id<Decal>>,
}

impl Surfaces {
    pub fn step(&mut self, patches: &[Patch]) {
        self.spreads.values_mut().for_each(|spread| spread.gone += 1.0);
        for &patch in patches {
            let ends = [patch.left, patch.right];
            // One that is old already was split off another, or is in a run taken up again.
            let span = if patch.age > 1 { ends } else { [patch.middle().x; 2] };
            let spread = self.spreads.entry(patch.uid).or_insert(Spread { patch, span, gone: 0.0 });
            let run_on = |side: usize| {
                let end = spread.span[side].clamp(patch.left, patch.right).lerp(ends[side], SPREAD);
                if (end - ends[side]).abs() < 0.02 { ends[side] } else { end }
            };
            *spread = Spread { patch, span: [0, 1].map(run_on), gone: 0.0 };
        }
        self.spreads.retain(|_, spread| spread.gone < LINGER);
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let Frame { content, run, .. } = *frame;
        let room = run.state.layout(&run.rules);
        let mut decals = Vec::new();
        for spread in self.spreads.values() {
            let id = spread.patch.surface;
            let Some((surface, pool)) = run.rules.surface(id).zip(content.figures.pool(id)) else {
                continue;
            };
            if surface.step > 0.0 {
                block(frame, spread, surface, pool);
                continue;
            }
            let [rim, mut body, drip] = paints(content, surface, pool);
            body.emission = body.emission.map(|it| it * frame.flicker(0.2, spread.patch.left));
            decals.extend(spread.decals(room, [rim, body, drip]));
            if spread.gone == 0.0 && is_near(run, &spread.patch) {
                if glow(surface, pool) >= 1.0 {
                    light(frame, spread, color(content, run, id));
                }
                if let Some(height) = pool.look.flames {
                    let (floor, [left, right]) = (spread.patch.floor, spread.span);
                    let top = floor + height.0 * (1.0 - 0.6 * spread.dryness());
                    let area = Rect { min: vec2(left, floor - 0.1), max: vec2(right, top) };
                    blaze(frame, area, color(content, run, id));
                }
            }
        }
        self.lay(frame.scene, decals);
    }

    /// Reuses the last frame's decals, so that the fight's own marks are not pushed out.
    fn lay(&mut self, scene: &mut Scene, decals: Vec<Decal>) {
        let mut spare = std::mem::take(&mut self.decals).into_iter();
        for decal in decals {
            let id = match spare.next().and_then(|id| Some((id, scene.decals.get_mut(id)?))) {
                Some((id, old)) => {
                    *old = decal;
                    id
                }
                None => scene.decals.add(decal),
            };
            self.decals.push(id);
        }
        spare.for_each(|id| _ = scene.decals.remove(id));
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        self.spreads.clear();
        self.lay(scene, Vec::new());
    }
}

impl Spread {
    /// From 0 while it is fresh to 1 as its time runs out.
    fn dryness(&self) -> f32 {
        let life = self.patch.life;
        let drying = DRYING_SECONDS.min(0.35 * life.length * TICK_SECONDS).max(TICK_SECONDS);
        (1.0 - life.remaining() * TICK_SECONDS / drying).max(0.0)
    }

    /// As it dries it draws in toward the lane and dulls, but its ends stay where they are.
    fn decals(&self, room: &Room, mut paints: [Decal; 3]) -> Vec<Decal> {
        let [left, right] = self.span;
        let floor = self.patch.floor;
        let dryness = self.dryness();
        for paint in &mut paints {
            paint.opacity = 1.0 - self.gone / LINGER;
            paint.priority += 2 * i32::from(self.gone == 0.0);
            paint.roughness = paint.roughness.map(|wet| wet.lerp(0.7, dryness));
            paint.emission = paint.emission.map(|hot| hot * (1.0 - 0.7 * dryness));
        }
        let [rim, body, drip] = &paints;
        let on_top = |paint: &Decal, x: f32, length: f32, inset: f32| {
            let [back, front] = floor_depths(room, vec2(x, floor));
            // It reaches past the front, so that it wets the edge.
            let depth = 2.0 * (front + 0.65).min(0.4 - back) * (1.0 - 0.75 * dryness);
            paint.clone().with(|decal| {
                decal.position = vec3(x, floor, 0.0);
                decal.size = vec3((length - inset).max(0.0), 0.3, depth - 2.0 * inset);
                // So that no two neighbours are alike.
                decal.size.x *= (scatter(x.round()) - 0.5).signum();
            })
        };
        let on_front = |paint: &Decal, x: f32, length: f32, drop: f32| {
            paint.clone().with(|decal| {
                decal.position = vec3(x, floor, floor_depths(room, vec2(x, floor))[1]);
                decal.rotation = Quat::from_rotation_x(FRAC_PI_2);
                decal.size = vec3(length, 0.7, 2.0 * drop * (1.0 - 2.0 * dryness).max(0.0));
            })
        };
        let trickle = ease_out(self.patch.age as f32 * TICK_SECONDS / 1.5);
        let mut decals = Vec::new();
        for (x, length) in tiles(left, right) {
            decals.push(on_top(rim, x, length, 0.0));
            decals.push(on_top(body, x, length, 2.0 * RIM));
            decals.push(on_front(drip, x, 0.85 * length, 0.32));
        }
        let margin = 0.2 * (right - left).min(TILE);
        for run in (left / RUN_PITCH) as i32..=(right / RUN_PITCH) as i32 {
            let chance = |salt: f32| scatter(run as f32 + salt + 0.37 * floor);
            let x = (run as f32 + 0.6 * chance(0.0)) * RUN_PITCH;
            if (left + margin..right - margin).contains(&x) {
                let width = margin.min(0.14 + 0.16 * chance(0.3));
                decals.push(on_front(drip, x, width, 0.3 + 0.7 * chance(0.6) * trickle));
            }
        }
        decals
    }
}

/// The middles and the length of overlapping copies that reach exactly from `left` to `right`.
fn tiles(left: f32, right: f32) -> impl Iterator<Item = (f32, f32)> {
    let count = (((right - left) / TILE - OVERLAP) / (1.0 - OVERLAP)).ceil().max(1.0);
    let length = (right - left) / (count * (1.0 - OVERLAP) + OVERLAP);
    (0..count as u32)
        .map(move |tile| (left + length * (0.5 + tile as f32 * (1.0 - OVERLAP)), length))
}

fn is_near(run: &Run, patch: &Patch) -> bool {
    patch.middle().distance(run.state.player.body.position) < IN_SIGHT
}

fn glow(surface: &Surface, pool: &Pool) -> f32 {
    pool.look.glow.unwrap_or(if surface.hurts_player() { 1.0 } else { 0.1 })
}

fn color_of(content: &Content, surface: &Surface) -> Color {
    let own = content.figures.pool(surface.id).and_then(|pool| pool.look.color);
    let colors = content.theme.colors;
    let plain = if surface.hurts_player() { colors.danger } else { colors.muted };
    own.or_else(|| content.theme.element(surface.element?)).unwrap_or(plain)
}

pub fn color(content: &Content, run: &Run, surface: Word) -> Color {
    run.rules.surface(surface).map_or(Color::WHITE, |surface| color_of(content, surface))
}

/// Decals with the channels of a pool's rim, body and drips, yet to be placed.
/// Whatever hurts the player has a rim in the colour of danger.
pub fn paints(content: &Content, surface: &Surface, pool: &Pool) -> [Decal; 3] {
    let color = color_of(content, surface);
    let glow = glow(surface, pool);
    let plain = Decal::new(Vec3::ZERO, Vec3::ONE).with(|decal| {
        decal.shape_map = Some(content.figures.outline.clone());
        decal.roughness = Some(pool.look.roughness.unwrap_or(0.08));
        decal.metalness = Some(pool.look.metalness);
        decal.priority = PRIORITY;
    });
    let flat = |color: Color, glow: f32| {
        plain.clone().with(|decal| {
            decal.albedo = Some(color * (1.0 - 0.8 * glow.min(1.0)));
            decal.emission = Some(color * glow);
        })
    };
    let drip = flat(color, glow.clamp(0.35, 1.1));
    let danger = deepened(content.theme.colors.danger);
    let rim = if surface.hurts_player() { flat(danger, 1.1) } else { drip.clone() };
    let body = plain.with(|decal| {
        // What glows is dark under its light, or the two would add up to white.
        let tint = if pool.picture.is_some() { Color::WHITE } else { color * 0.5 };
        decal.albedo = Some(tint * (1.0 - 0.7 * glow.min(1.0)));
        decal.albedo_map = pool.picture.clone();
        decal.normal_map = pool.normals.clone();
        decal.emission =
            Some(if pool.picture.is_some() { color } else { deepened(color) * 0.4 } * glow);
        decal.priority += 1;
    });
    [rim, body, drip]
}

fn light(frame: &mut Frame, spread: &Spread, color: Color) {
    let [left, right] = spread.span;
    let lamps = ((right - left) / 4.0).ceil();
    for lamp in 0..lamps as u32 {
        let x = left.lerp(right, (lamp as f32 + 0.5) / lamps);
        let intensity = 5.0 * frame.flicker(0.3, x) * (1.0 - 0.7 * spread.dryness());
        frame.shine(vec3(x, spread.patch.floor + 0.9, 0.9), color, intensity, 5.0);
    }
}

/// It comes up hot, stands at its true height, trembles at the last, and sinks once it has gone.
fn block(frame: &mut Frame, spread: &Spread, surface: &Surface, pool: &Pool) {
    let Patch { uid, left, right, age, .. } = spread.patch;
    let age = frame.moment.age(age as f32);
    let height = surface.step * ease_out(age / 0.15) * (1.0 - spread.gone / LINGER);
    let tremble = 0.03 * spread.dryness() * (age * 60.0).sin();
    let tint = pool.look.color.unwrap_or(Color::WHITE);
    let count = ((right - left) / 1.3).ceil();
    let width = (right - left) / count;
    for part in 0..count as usize {
        let foot = vec3(left + width * (part as f32 + 0.5), spread.patch.floor, tremble - 0.1);
        let place = Mat4::from_translation(foot) * Mat4::from_scale(vec3(width, height, 1.8));
        if let Some(block) = frame.prop(Key::Part(uid, part), "solder-step", place) {
            block.tint = tint;
            block.flash = (Color::hex(0xff7018) * 2.0).with_alpha((0.8 - age).clamp(0.0, 1.0));
        }
    }
}

fn along(content: &Content, run: &Run, patch: &Patch, surface: Word) -> Emitter {
    let width = patch.right - patch.left;
    let middle = patch.middle() + vec2(0.0, 0.1);
    Emitter::new(middle, color(content, run, surface))
        .over(vec2((width - 0.3).max(0.0), 0.0), width)
}

/// One step's flames, arcs and glitter.
pub fn sustain(effects: &mut EffectPlayer, run: &Run) {
    let content = effects.content;
    for patch in run.state.patches.iter().filter(|patch| is_near(run, patch)) {
        let Some(Pool { look, .. }) = content.figures.pool(patch.surface) else { continue };
        if let Some(name) = look.effect {
            effects.play(name, along(content, run, patch, patch.surface));
        }
        if effects.roll() < look.arcs * (patch.right - patch.left) * TICK_SECONDS {
            let from = patch.left.lerp(patch.right, effects.roll());
            let to = (from + 3.6 * (effects.roll() - 0.5)).clamp(patch.left, patch.right);
            let peak = vec2(from.midpoint(to), patch.floor + 0.7 + 0.8 * effects.roll());
            for end in [from, to] {
                effects.bolt(vec2(end, patch.floor), peak, color(content, run, patch.surface));
            }
        }
    }
}

pub fn react(effects: &mut EffectPlayer, event: &Event, run: &Run) {
    let content = effects.content;
    let look = |surface| content.figures.pool(surface).map(|pool| &pool.look);
    let (patch, surface, name) = match *event {
        Event::Spilled { surface, position } => {
            let emitter = Emitter::new(position, color(content, run, surface));
            return effects.play(Name::Splash, emitter);
        }
        Event::Reacted { patch, becomes: Some(next) }
        | Event::Hardened { patch, becomes: next } => {
            (patch, next, look(next).and_then(|look| look.begins))
        }
        Event::Reacted { patch, becomes: None } => {
            (patch, patch.surface, look(patch.surface).and_then(|look| look.ends))
        }
        _ => return,
    };
    effects.play(name.unwrap_or(Name::Steam), along(content, run, &patch, surface));
}

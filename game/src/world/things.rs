//! What is drawn afresh each frame from the state: projectiles, beams, rings, the blade's trail and
//! the holograms.

use circuitmind_sim::{
    Drop, Moveset, PlayerAction, Projectile, ProjectileKind, Rarity, Shockwave, Slot, State, Team,
    Vec2, vec2,
};
use ferrite::Color;
use ferrite::render::{Placement, Quad};
use ferrite::scene::{Particle, ParticleShape, Scene};
use glam::{FloatExt, Mat4, Vec3};

use super::arms::moveset;
use super::effects::{Effects, streak};
use super::frame::{Frame, deepened, srgb};
use super::props::Key;
use super::{Moment, in_lane};
use crate::content::{Content, Theme};
use crate::easing::ease_out;
use crate::run::{Run, Swing};
use crate::stage::lamp;

pub const HOLOGRAM_SIDE: f32 = 1.35;
/// The share of the hologram's quad that its picture fills, across.
const HOLOGRAM_FILL: f32 = 0.8;
/// Scanlines and a dark item take light away, and a drop must outshine the room.
const HOLOGRAM_GAIN: f32 = 1.3;
const TOSS_SECONDS: f32 = 0.5;
/// The part of a swing during which the trail shows.
const CUT: [f32; 2] = [0.26, 0.8];

/// A drop is tossed to its place and hovers there.
/// It rises over the player's head, so as not to hide the robot.
pub fn hologram_centre(drop: &Drop, state: &State, moment: Moment) -> Vec2 {
    let age = moment.age(drop.age as f32);
    let toss = (age / TOSS_SECONDS).min(1.0);
    let distance = moment.feet(&state.player.body).distance(drop.position);
    let nearness = ((2.0 - distance) / 0.9).clamp(0.0, 1.0);
    let arc = 6.0 * toss * (1.0 - toss);
    let bob = 0.06 * (2.2 * age).sin();
    let over_the_robot = 1.45 * nearness * nearness * (3.0 - 2.0 * nearness);
    let lift = arc + bob + over_the_robot;
    drop.origin.lerp(drop.position, toss) + vec2(0.0, 0.95 * toss + lift)
}

/// Particles and lights that last for this frame.
pub fn glow(
    scene: &mut Scene,
    effects: &mut Effects,
    theme: &Theme,
    state: &State,
    moment: Moment,
) {
    for drop in &state.drops {
        let tint = theme.rarity(drop.item.rarity);
        loot_beam(scene, drop, tint, moment);
        // A hologram is made of light, and needs something dark behind it to read against a bright
        // sky.
        let centre = in_lane(hologram_centre(drop, state, moment)) - Vec3::Z * 0.4;
        let shade = Particle::new(centre, 1.9 * HOLOGRAM_SIDE, Color::BLACK.with_alpha(0.8), 0.0);
        scene.particles.add(shade.with(|shade| shade.shape = ParticleShape::Smoke));
        effects.shine(scene, lamp(in_lane(drop.position) + Vec3::Y * 0.6, tint, 3.5, 3.0));
    }
    if state.player.barrier > 0.0 {
        let centre = in_lane(moment.feet(&state.player.body)) + Vec3::new(0.0, 0.8, 0.6);
        let bubble = Particle::new(centre, 2.1, theme.colors.barrier * 0.4, 0.0);
        scene.particles.add(bubble.with(|bubble| bubble.shape = ParticleShape::Ring));
    }
    for projectile in &state.projectiles {
        shot(scene, effects, projectile, theme.blow(projectile.team, projectile.tags()), moment);
    }
}

fn soft(particle: Particle) -> Particle {
    particle.with(|particle| particle.shape = ParticleShape::Glow)
}

/// The rarer the drop, the taller.
fn loot_beam(scene: &mut Scene, drop: &Drop, tint: Color, moment: Moment) {
    let tallest = [0.6, 3.5, 7.0, 10.0][drop.item.rarity as usize];
    let height = ease_out(moment.age(drop.age as f32) - TOSS_SECONDS) * tallest;
    let foot = in_lane(drop.position) - Vec3::Z * 0.5;
    let top = foot + Vec3::Y * height;
    scene.particles.add(soft(streak(foot - Vec3::Y * 0.15 * height, top, 0.7, tint * 1.3, 0.0)));
    scene.particles.add(streak(foot, top, 0.05, (tint * 3.0).with_alpha(0.7), 0.0));
}

/// A hump that travels over whatever is burrowing.
pub fn mounds(frame: &mut Frame) {
    let Frame { content, run, moment, .. } = *frame;
    for enemy in run.state.enemies.iter().filter(|it| it.pounce.is_some_and(|it| it.underground)) {
        for (part, (behind, size)) in [(0.0, 1.0), (0.55, 0.7), (1.0, 0.45)].into_iter().enumerate()
        {
            let heave = 1.0 + 0.2 * (moment.seconds * 22.0 - 2.0 * part as f32).sin();
            let width = enemy.body.size.x.min(2.5) * 0.7;
            let foot =
                moment.feet(&enemy.body) - vec2(enemy.body.facing.sign() * behind * width, 0.0);
            let scale = Vec3::new(1.0, 0.7 * heave, 1.0) * width * size;
            let place = Mat4::from_translation(in_lane(foot)) * Mat4::from_scale(scale);
            if let Some(mound) = frame.prop(Key::Part(enemy.uid, part), "puff", place) {
                mound.tint = Color::hex(0x59647a);
                mound.flash = deepened(content.theme.colors.danger).with_alpha(0.35 * size.powi(4));
            }
        }
    }
}

fn shot(
    scene: &mut Scene,
    effects: &mut Effects,
    projectile: &Projectile,
    color: Color,
    moment: Moment,
) {
    let head = in_lane(projectile.previous.lerp(projectile.position, moment.blend));
    let tracer = |seconds: f32| {
        head - in_lane(projectile.velocity) * seconds.min(moment.age(projectile.age as f32))
    };
    let (tail, width) = match projectile.kind {
        // These are weapons' own: see `arms`.
        ProjectileKind::Rail | ProjectileKind::Beam | ProjectileKind::Disc => return,
        ProjectileKind::Bomb if projectile.team == Team::Player => return,
        ProjectileKind::Bullet => (tracer(0.035), 0.11),
        ProjectileKind::Pellet => (tracer(0.02), 0.07),
        ProjectileKind::Missile => (tracer(0.025), 0.16),
        ProjectileKind::Orb | ProjectileKind::Bomb => (head, 1.7 * projectile.radius),
        ProjectileKind::Wave => (head - Vec3::Y * 2.0 * projectile.radius, 0.8 * projectile.radius),
    };
    scene.particles.add(soft(streak(tail, head, 3.5 * width, color * 1.6, 0.0)));
    // What can hurt has a dark rim and a white core, and so reads on any ground, with or without
    // colour.
    let hostile = [(1.35, Color::BLACK), (1.0, color * 2.0), (0.5, Color::WHITE * 3.0)];
    let layers = if projectile.team == Team::Enemy { &hostile[..] } else { &[(1.0, color * 5.0)] };
    for (index, &(share, color)) in layers.iter().enumerate() {
        let nearer = Vec3::Z * 0.03 * (index + 1) as f32;
        scene.particles.add(streak(tail + nearer, head + nearer, share * width, color, 0.0));
    }
    if projectile.kind != ProjectileKind::Pellet {
        effects.shine(scene, lamp(head, color, 2.5, 3.0));
    }
}

/// The 2D shaders that stand in the world.
pub fn quads(content: &Content, run: &Run, moment: Moment) -> Vec<Quad> {
    let state = &run.state;
    let rings = state.shockwaves.iter().map(|wave| ring(content, wave, moment));
    let holograms = state.drops.iter().map(|drop| hologram(content, drop, state, moment));
    rings.chain(blade_trail(content, run, moment)).chain(holograms).collect()
}

fn ring(content: &Content, wave: &Shockwave, moment: Moment) -> Quad {
    // The ring ends at the quad's edge, so what is drawn is what does damage.
    let side = 2.0 * wave.previous_radius.lerp(wave.radius, moment.blend);
    let progress = wave.timer.fraction();
    let color = srgb(content.theme.blow(wave.team, wave.tags()));
    let values: [(_, &[f32]); _] =
        [("color", &color), ("progress", &[progress]), ("opacity", &[1.0 - progress.powi(4)])];
    Quad::new(content.effect("shockwave", &values), upright(wave.centre, side, side))
}

fn blade_trail(content: &Content, run: &Run, moment: Moment) -> Option<Quad> {
    let player = &run.state.player;
    let PlayerAction::Striking { combo, timer } = player.action else { return None };
    let Swing { reach, tags } = run.last_swing?;
    let progress = f32::inverse_lerp(CUT[0], CUT[1], timer.fraction());
    if !(0.0..1.0).contains(&progress) {
        return None;
    }
    let is_rising = combo == usize::from(moveset(run, Slot::Blade) != Some(Moveset::Hammer));
    let values: [(_, &[f32]); _] = [
        ("color", &srgb(content.theme.blow(Team::Player, tags))),
        ("progress", &[progress]),
        ("facing", &[player.body.facing.sign()]),
        ("falling", &[if is_rising { -1.0 } else { 1.0 }]),
    ];
    let centre = moment.feet(&player.body) + vec2(0.0, 0.95);
    let height = match moveset(run, Slot::Blade) {
        Some(Moveset::Hammer) => [2.2, 3.6][combo % 2],
        // A thrust.
        Some(Moveset::Parry) => 0.7,
        _ => [2.0, 2.0, 2.9][combo % 3],
    };
    Some(Quad::new(content.effect("slash", &values), upright(centre, 2.0 * reach, height)))
}

fn hologram(content: &Content, drop: &Drop, state: &State, moment: Moment) -> Quad {
    let age = moment.age(drop.age as f32);
    let rarity = drop.item.rarity;
    let signal = match rarity {
        Rarity::Common => 0.0,
        Rarity::Magic => 1.0,
        Rarity::Rare | Rarity::Unique => 2.0,
    };
    let values: [(_, &[f32]); _] = [
        ("tint", &srgb(content.theme.rarity(rarity)).map(|channel| channel * HOLOGRAM_GAIN)),
        ("signal", &[signal]),
        ("flicker", &[content.comfort.flicker.into()]),
    ];
    let mut effect = content.effect("hologram", &values);
    // Its own clock, so that drops do not flicker in step.
    effect.time = Some(age);
    let scale = if drop.item.slot.is_some_and(Slot::is_weapon) { 1.25 } else { 0.9 };
    let side = HOLOGRAM_SIDE * scale * (0.3 + 0.7 * ease_out(age / TOSS_SECONDS));
    let place = upright(hologram_centre(drop, state, moment), side / HOLOGRAM_FILL, side);
    let mut quad = Quad::new(effect, place);
    quad.texture = content.icon(&drop.item.base).map(Into::into);
    quad
}

fn upright(centre: Vec2, width: f32, height: f32) -> Placement {
    Placement::World { center: in_lane(centre), size: [width, height].into() }
}

//! What the player's weapons show beyond plain shots and cuts: charges, rays, discs, globs, guards.

use circuitmind_sim::{
    Event, Facing, Moveset, Projectile, ProjectileKind, Slot, Team, Vec2, Weight, vec2,
};
use ferrite::Color;
use ferrite::scene::{ParticleShape, Scene};
use glam::{Mat4, Quat, Vec3};

use super::effects::{EffectPlayer, Emitter, streak};
use super::frame::{Frame, ray};
use super::in_lane;
use super::props::Key;
use crate::content::Content;
use crate::content::effects::Name;
use crate::run::Run;

pub const SAW: &str = "models/items/saw.glb";
const SAW_RADIUS: f32 = 0.45;
/// A beam is dealt in pulses. It is drawn steady for this many steps after each.
const BEAM_STEPS: u32 = 10;
/// A ray that starts this near the player's middle came out of the gun.
const FROM_THE_GUN: f32 = 1.5;

/// Where the beam's last pulse ended.
struct Beam {
    end_x: f32,
    /// How far above the feet.
    end_height: f32,
    facing: Facing,
    color: Color,
}

#[derive(Default)]
pub struct Arms {
    beam: Option<Beam>,
}

pub fn moveset(run: &Run, slot: Slot) -> Option<Moveset> {
    run.rules.moveset(&run.state.inventory.worn(slot)?.base)
}

impl Arms {
    pub fn hear(
        &mut self,
        event: &Event,
        content: &Content,
        run: &Run,
        scene: &mut Scene,
        muzzle: Vec2,
    ) {
        let Event::Ray { from, to, kind, weight, tags } = *event else { return };
        let color = content.theme.blow(Team::Player, tags);
        let body = &run.state.player.body;
        let is_direct = from.distance(body.centre()) < FROM_THE_GUN;
        let is_past_the_muzzle = (to.x - muzzle.x) * body.facing.sign() > 0.0;
        match kind {
            ProjectileKind::Beam if is_direct => {
                let end_height = to.y - body.position.y;
                self.beam = Some(Beam { end_x: to.x, end_height, facing: body.facing, color });
            }
            ProjectileKind::Beam => ray(scene, from, to, 0.1, color, 0.16),
            _ => {
                let from = if is_direct && is_past_the_muzzle { muzzle } else { from };
                let width = if weight == Weight::Heavy { 0.34 } else { 0.12 };
                ray(scene, from, to, width, color, 0.15 + 0.6 * width);
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, muzzle: Vec2) {
        let Frame { content, run, moment, .. } = *frame;
        let player = &run.state.player;
        let feet = moment.feet(&player.body);
        let muzzle = muzzle + (feet - player.body.position);
        let is_firing = player.since_shot < BEAM_STEPS
            && !player.arms.overheated
            && moveset(run, Slot::Gun) == Some(Moveset::Beam);
        if let Some(beam) =
            self.beam.as_ref().filter(|it| is_firing && it.facing == player.body.facing)
        {
            let reach = ((beam.end_x - muzzle.x) * beam.facing.sign()).max(0.1);
            let end = vec2(muzzle.x + reach * beam.facing.sign(), feet.y + beam.end_height);
            let width = (0.16 + 0.2 * player.arms.heat) * frame.flicker(0.15, 0.0);
            ray(frame.scene, muzzle, end, width, beam.color, 0.0);
            for point in [muzzle, end].map(|point| in_lane(point) + Vec3::Z * 0.5) {
                frame.sprite(ParticleShape::Star, point, 0.5 + 4.0 * width, beam.color * 3.0);
                frame.shine(point, beam.color, 3.0, 4.0);
            }
        }
        if player.arms.charge > 0.0 {
            charge(frame, muzzle, player.arms.charge);
        }
        if player.arms.parry > 0 {
            guard(frame, feet, player.body.facing, content.theme.colors.accent);
        }
        for projectile in &run.state.projectiles {
            match projectile.kind {
                ProjectileKind::Disc => saw(frame, projectile),
                ProjectileKind::Bomb if projectile.team == Team::Player => glob(frame, projectile),
                _ => {}
            }
        }
    }
}

/// A ring closes on a ball of light, and meets it as the shot goes.
fn charge(frame: &mut Frame, muzzle: Vec2, charge: f32) {
    let color = frame.content.theme.colors.accent;
    let point = in_lane(muzzle) + Vec3::Z * 0.5;
    frame.sprite(ParticleShape::Glow, point, 0.5 + 1.3 * charge, color * 2.0);
    frame.sprite(ParticleShape::Spark, point, 0.08 + 0.26 * charge, Color::WHITE * 4.0);
    frame.sprite(ParticleShape::Ring, point, 2.0 - 1.6 * charge, color * 3.0 * charge);
    frame.shine(point, color, 5.0 * charge, 4.0);
}

/// An arc of light before the robot.
fn guard(frame: &mut Frame, feet: Vec2, facing: Facing, color: Color) {
    let point = |step: i32| {
        let out = vec2(1.15, 0.0).rotated(step as f32 * 13.0);
        in_lane(feet + vec2(out.x * facing.sign(), 0.85 + out.y)) + Vec3::Z * 0.5
    };
    for step in -4..=4 {
        let width = 0.15 - 0.025 * (step as f32).abs();
        frame.scene.particles.add(streak(
            point(step - 1),
            point(step + 1),
            width,
            color * 3.0,
            0.0,
        ));
    }
    frame.sprite(ParticleShape::Glow, point(0), 2.2, color * 0.7);
}

fn head(frame: &Frame, projectile: &Projectile) -> Vec3 {
    in_lane(projectile.previous.lerp(projectile.position, frame.moment.blend))
}

fn saw(frame: &mut Frame, disc: &Projectile) {
    let centre = head(frame, disc) + Vec3::Z * 0.4;
    let spin = Quat::from_rotation_z(-26.0 * frame.moment.age(disc.age as f32));
    let scale = Vec3::splat(disc.radius / SAW_RADIUS);
    let place = Mat4::from_scale_rotation_translation(scale, spin, centre);
    frame.props.show(frame.scene, Key::Part(disc.uid, 0), frame.content.assets.model(SAW), place);
    let color = frame.content.theme.blow(disc.team, disc.tags());
    frame.sprite(ParticleShape::Ring, centre, 2.5 * disc.radius, color * 1.5);
    frame.shine(centre + Vec3::Z * 0.6, color, 2.0, 3.0);
}

/// A wobbling drop, drawn out along its flight.
fn glob(frame: &mut Frame, glob: &Projectile) {
    let centre = head(frame, glob);
    let wobble = 0.1 * (frame.moment.age(glob.age as f32) * 30.0).sin();
    let scale = Vec3::new(0.62 + wobble, 0.46 - wobble, 0.46);
    let along = Quat::from_rotation_z(glob.velocity.y.atan2(glob.velocity.x));
    let place = Mat4::from_scale_rotation_translation(scale, along, centre);
    let color = frame.content.theme.blow(glob.team, glob.tags());
    if let Some(drop) = frame.prop(Key::Part(glob.uid, 0), "puff", place) {
        drop.tint = color * 0.4;
        drop.flash = color.with_alpha(0.25);
    }
    frame.shine(centre + Vec3::Z * 0.6, color, 2.5, 3.0);
}

/// One step of a charge drawing in, or of a gun cooling off.
pub fn sustain(effects: &mut EffectPlayer, run: &Run, muzzle: Vec2) {
    let arms = run.state.player.arms;
    let emitter = Emitter::new(muzzle, effects.content.theme.colors.accent);
    if arms.charge > 0.0 {
        effects.play(Name::Shocked, emitter.scaled(0.4 + 0.5 * arms.charge));
    }
    if arms.overheated {
        effects.play(Name::Steam, emitter.scaled(0.45).over(Vec2::ZERO, 0.12 * arms.heat));
    }
}

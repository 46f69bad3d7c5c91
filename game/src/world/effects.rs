//! Plays the library's recipes into the scene: particles, flashes of light, marks and shake.

use std::f32::consts::TAU;

use anyhow::Context;
use circuitmind_sim::{Room, Vec2};
use ferrite::Color;
use ferrite::scene::{Decal, Id, Light, Particle, ParticleShape, Scene};
use glam::{Quat, Vec3};

use super::camera::Knock;
use super::chunks::Chunks;
use super::dice::Dice;
use super::{floor_under, in_lane};
use crate::content::Content;
use crate::content::effects::{Burst, Mark, Name, PATH, Surface};
use crate::run::Run;
use crate::stage::{BACK_Z, Kit, lamp};

const DEBRIS: &str = "models/kit/debris.glb";
const MOST_LAMPS: usize = 48;
/// The lamp that throws shadows is never quite out, since a new lamp's take 12 frames to fade in.
const PILOT_LIGHT: f32 = 0.02;
const MOST_IN_A_BURST: f32 = 500.0;
/// Nothing that happens higher above a floor than this marks it.
const MARKING_HEIGHT: f32 = 2.6;
/// Effects play a little in front of the lane, clear of the characters' bodies.
const FOREGROUND: Vec3 = Vec3::new(0.0, 0.0, 0.45);
/// Explosions and dust play this much further back, so that the fighters stand out against them.
const BEHIND_FIGHTERS: Vec3 = Vec3::new(0.0, 0.0, -1.0);
/// Copies of one effect this near in space and time pile up, and each has a share of the last's
/// strength.
const PILE_METRES: f32 = 1.6;
const PILE_SECONDS: f32 = 0.12;
const PILE_SHARE: f32 = 0.3;

/// Where and how a recipe is played.
#[derive(Clone, Copy)]
pub struct Emitter {
    position: Vec3,
    direction: Vec3,
    color: Color,
    scale: f32,
    /// Multiplies the number of particles.
    density: f32,
    /// Half the box over which they are spread.
    extent: Vec3,
}

impl Emitter {
    pub fn new(position: Vec2, color: Color) -> Self {
        Self {
            position: in_lane(position),
            direction: Vec3::Y,
            color,
            scale: 1.0,
            density: 1.0,
            extent: Vec3::ZERO,
        }
    }

    pub fn toward(self, direction: Vec2) -> Self {
        Self { direction: in_lane(direction).normalize_or(Vec3::Y), ..self }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub fn over(self, size: Vec2, density: f32) -> Self {
        Self { extent: in_lane(size) / 2.0, density, ..self }
    }
}

/// A recipe that is to be played at `time`.
struct Delayed {
    time: f32,
    name: Name,
    emitter: Emitter,
}

/// An effect that later copies may pile on.
struct Played {
    time: f32,
    name: Name,
    position: Vec3,
}

/// A light that fades from its birth to its end.
struct Flash {
    light: Light,
    has_shadows: bool,
    born: f32,
    end: f32,
}

pub struct Effects {
    debris: Kit,
    chunks: Chunks,
    delayed: Vec<Delayed>,
    played: Vec<Played>,
    dice: Dice,
    flashes: Vec<Flash>,
    /// This frame's lights.
    lamps: Vec<Id<Light>>,
    /// It stands in for the brightest flash that has shadows.
    shadow_lamp: Option<Id<Light>>,
    knock: Knock,
}

fn is_backdrop(name: Name) -> bool {
    use Name::*;
    matches!(
        name,
        Kill | Blast | Fireball | Wreck | Drop | Slam | Land | Jump | Dash | Quake | Ignite | Steam
    )
}

/// It is gone before a shadow could fade in, or bounced light follow it.
fn fleeting(light: Light) -> Light {
    light.with(|light| {
        light.dynamic = true;
        light.casts_shadows = false;
    })
}

impl Effects {
    pub fn new(content: &Content) -> anyhow::Result<Self> {
        let debris = Kit::load(&content.assets, &[DEBRIS])?;
        // An inherited recipe makes do without a piece that a mod's kit lacks.
        let recipes = content.library.recipes.range(..Name::Splash);
        let bursts = recipes.flat_map(|(_, recipe)| &recipe.particles);
        for solid in bursts.flat_map(|burst| &burst.solid) {
            debris.piece(&solid.piece).context(PATH)?;
        }
        Ok(Self {
            debris,
            chunks: Chunks::default(),
            delayed: Vec::new(),
            played: Vec::new(),
            dice: Dice::default(),
            flashes: Vec::new(),
            lamps: Vec::new(),
            shadow_lamp: None,
            knock: Knock::default(),
        })
    }

    pub fn on<'a>(
        &'a mut self,
        scene: &'a mut Scene,
        content: &'a Content,
        run: &'a Run,
    ) -> EffectPlayer<'a> {
        self.flashes.retain(|flash| scene.time() < flash.end);
        self.played.retain(|played| scene.time() < played.time + PILE_SECONDS);
        EffectPlayer { effects: self, scene, content, room: run.state.layout(&run.rules) }
    }

    pub fn leave(mut self, scene: &mut Scene) {
        self.chunks.clear(scene);
        for lamp in self.lamps.into_iter().chain(self.shadow_lamp) {
            scene.lights.remove(lamp);
        }
    }

    /// The hardest knock since this was last asked.
    pub fn take_knock(&mut self) -> Knock {
        std::mem::take(&mut self.knock)
    }

    /// Places the chunks, puts out the last frame's lights, and lights the flashes that are still
    /// going.
    pub fn begin_frame(&mut self, scene: &mut Scene, blend: f32) {
        self.chunks.pose(scene, blend);
        for lamp in self.lamps.drain(..) {
            scene.lights.remove(lamp);
        }
        let now = scene.time();
        let faded = |flash: &Flash| {
            let left = ((flash.end - now) / (flash.end - flash.born)).max(0.0);
            (flash.has_shadows, fleeting(flash.light).with(|light| light.intensity *= left))
        };
        let mut lit: Vec<_> = self.flashes.iter().rev().take(MOST_LAMPS / 2).map(faded).collect();
        lit.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.intensity.total_cmp(&b.1.intensity)));
        self.throw_shadows(scene, lit.pop_if(|(has_shadows, _)| *has_shadows).map(|it| it.1));
        self.lamps.extend(lit.into_iter().map(|(_, light)| scene.lights.add(light)));
    }

    fn throw_shadows(&mut self, scene: &mut Scene, flash: Option<Light>) {
        if let Some(flash) = flash {
            let lamp = *self.shadow_lamp.get_or_insert_with(|| scene.lights.add(flash));
            scene.lights[lamp] = flash.with(|light| light.casts_shadows = true);
        } else if let Some(lamp) = self.shadow_lamp {
            scene.lights[lamp].intensity = PILOT_LIGHT;
        }
    }

    /// A light for this frame only.
    pub fn shine(&mut self, scene: &mut Scene, light: Light) {
        if self.lamps.len() < MOST_LAMPS {
            self.lamps.push(scene.lights.add(fleeting(light)));
        }
    }
}

/// The effects, with all that they need to be played.
pub struct EffectPlayer<'a> {
    pub content: &'a Content,
    effects: &'a mut Effects,
    scene: &'a mut Scene,
    room: &'a Room,
}

impl EffectPlayer<'_> {
    pub fn play(&mut self, name: Name, emitter: Emitter) {
        let Some(recipe) = self.content.library.recipes.get(&name) else { return };
        if recipe.shake > self.effects.knock.shake {
            self.effects.knock = Knock {
                shake: recipe.shake,
                punch: recipe.punch,
                way: emitter.direction.truncate(),
            };
        }
        let strength = self.strength_in_pile(name, emitter.position);
        if let Some(flash) = recipe.light.as_ref().filter(|_| self.content.comfort.flashes) {
            let position = emitter.position + 2.0 * FOREGROUND + Vec3::Y * 0.2;
            let intensity = flash.intensity.0 * strength;
            let light = lamp(position, emitter.color, intensity, flash.range.0 * emitter.scale);
            let born = self.scene.time();
            let end = born + flash.seconds.0;
            self.effects.flashes.push(Flash { light, has_shadows: flash.shadows, born, end });
        }
        let position = emitter.position + BEHIND_FIGHTERS * f32::from(is_backdrop(name));
        for burst in &recipe.particles {
            self.burst(burst, Emitter { position, density: emitter.density * strength, ..emitter });
        }
        for mark in &recipe.marks {
            if let Some(decal) = self.mark(mark, emitter)
                && self.effects.dice.between(0.0, 1.0) < mark.chance
            {
                self.scene.decals.add(decal);
            }
        }
    }

    /// Light adds up, so a pack that dies to one cut would otherwise be a white blot.
    fn strength_in_pile(&mut self, name: Name, position: Vec3) -> f32 {
        use Name::*;
        let is_blow = matches!(name, LightHit | HeavyHit | Kill | Execute | Arc | Trigger);
        if !is_blow && !matches!(name, Blast | Fireball | Shockwave | Drop) {
            return 1.0;
        }
        let is_under =
            |it: &&Played| it.name == name && it.position.distance(position) < PILE_METRES;
        let under = self.effects.played.iter().filter(is_under).count();
        self.effects.played.push(Played { time: self.scene.time(), name, position });
        PILE_SHARE.powi(under as i32)
    }

    /// Every burst and every mark, however unlikely.
    pub fn rehearse(&mut self, emitter: Emitter) {
        for recipe in self.content.library.recipes.values() {
            for burst in &recipe.particles {
                self.burst(burst, emitter);
            }
            for mark in &recipe.marks {
                if let Some(decal) = self.mark(mark, emitter) {
                    self.scene.decals.add(decal);
                }
            }
        }
    }

    pub fn play_later(&mut self, seconds: f32, name: Name, emitter: Emitter) {
        self.effects.delayed.push(Delayed { time: self.scene.time() + seconds, name, emitter });
    }

    /// Moves the chunks on by a step, and plays what has come due.
    pub fn step(&mut self) {
        self.effects.chunks.step(self.scene, self.room);
        let now = self.scene.time();
        let due: Vec<_> =
            self.effects.delayed.extract_if(.., |effect| effect.time <= now).collect();
        for Delayed { name, emitter, .. } in due {
            self.play(name, emitter);
        }
    }

    /// From 0 to 1.
    pub fn roll(&mut self) -> f32 {
        self.effects.dice.between(0.0, 1.0)
    }

    /// A straight line of light that thins away.
    pub fn link(&mut self, from: Vec2, to: Vec2, color: Color) {
        super::frame::ray(self.scene, from, to, 0.12, color, 0.5);
    }

    /// A jagged bolt between two points.
    pub fn bolt(&mut self, from: Vec2, to: Vec2, color: Color) {
        let from = in_lane(from) + FOREGROUND;
        let to = in_lane(to) + FOREGROUND;
        let joints = (from.distance(to) / 0.6).ceil().clamp(2.0, 40.0);
        let mut last = from;
        for joint in 1..=joints as u32 {
            let kink = if joint < joints as u32 {
                self.effects.dice.in_box(Vec3::splat(0.28))
            } else {
                Vec3::ZERO
            };
            let next = from.lerp(to, joint as f32 / joints) + kink;
            self.scene.particles.add(streak(last, next, 0.08, color * 7.0, 0.16));
            last = next;
        }
    }

    fn burst(&mut self, burst: &Burst, emitter: Emitter) {
        let dice = &mut self.effects.dice;
        let color =
            (burst.color.unwrap_or(emitter.color) * burst.brightness).with_alpha(burst.opacity);
        // A lone flash keeps its exact length; the members of a crowd vary.
        let least = if burst.count == 1.0 { 1.0 } else { 0.55 };
        let count = (burst.count * emitter.density + dice.between(0.0, 1.0)).min(MOST_IN_A_BURST);
        for _ in 0..count as u32 {
            let position = emitter.position
                + FOREGROUND
                + dice.in_box(burst.scatter * emitter.scale + emitter.extent);
            let mut particle =
                Particle::new(position, 0.0, color, burst.seconds * dice.between(least, 1.0));
            particle.velocity =
                dice.in_cone(emitter.direction, burst.cone_degrees) * burst.speed * emitter.scale;
            // Kept near the lane, so that sparks end in the floor and do not fall past its front
            // edge.
            particle.velocity *= dice.between(0.45, 1.0) * Vec3::new(1.0, 1.0, 0.2);
            particle.acceleration = Vec3::NEG_Y * burst.gravity;
            particle.size = burst.size.map(|size| size * emitter.scale);
            particle.shape = burst.shape;
            particle.drag = burst.drag;
            particle.stretch = burst.stretch;
            if let Some(solid) = &burst.solid
                && let Ok(model) = self.effects.debris.piece(&solid.piece)
            {
                let girth = dice.between(least, 1.0);
                particle.size = particle.size.map(|size| size * girth);
                let paint = solid.cools_to.or(burst.color).unwrap_or(emitter.color);
                self.effects.chunks.add(self.scene, model, solid, particle, paint);
            } else {
                self.scene.particles.add(particle);
            }
        }
    }

    fn mark(&mut self, mark: &Mark, emitter: Emitter) -> Option<Decal> {
        let dice = &mut self.effects.dice;
        let scatter = dice.in_box(Vec3::splat(mark.scatter));
        let at = emitter.position;
        let floor =
            |at: Vec3| floor_under(self.room, at).filter(|floor| at.y - floor < MARKING_HEIGHT);
        let (position, normal) = match mark.on {
            Surface::Floor => {
                let at = at + scatter * Vec3::new(f32::from(mark.turn), 0.0, 1.0);
                (at.with_y(floor(at)?), Vec3::Y)
            }
            Surface::Parapet => ((at + scatter * Vec3::new(1.0, 0.4, 0.0)).with_z(BACK_Z), Vec3::Z),
            Surface::Struck => (at.with_z(scatter.z), emitter.direction),
        };
        let turns = if mark.turn {
            dice.between(0.0, 1.0)
        } else {
            0.5 * f32::from(emitter.direction.x < 0.0)
        };
        let side = mark.size * emitter.scale;
        let picture = |suffix: &str| {
            self.content.assets.image(&format!("textures/decals/{}{suffix}.png", mark.texture))
        };

        let mut decal = Decal::new(position, Vec3::new(side, 0.5, side));
        decal.rotation =
            Quat::from_rotation_arc(Vec3::Y, normal) * Quat::from_rotation_y(turns * TAU);
        if mark.albedo {
            decal.albedo_map = Some(picture(""));
        } else {
            decal.shape_map = Some(picture(""));
        }
        decal.normal_map = mark.normal.then(|| picture("-normal"));
        decal.roughness = mark.roughness;
        decal.metalness = mark.metalness;
        decal.opacity = mark.opacity;
        decal.lifetime = Some(mark.seconds);
        decal.fade_seconds = mark.seconds / 4.0;
        decal.albedo = mark.color.filter(|_| mark.albedo);
        if mark.glow > 0.0 {
            decal.emission = Some(mark.color.unwrap_or(emitter.color) * mark.glow);
            decal.fade_seconds = mark.seconds;
        }
        Some(decal)
    }
}

/// A line of light that stays where it is.
pub fn streak(from: Vec3, to: Vec3, width: f32, color: Color, seconds: f32) -> Particle {
    // Particles stretch along their velocity, so this one creeps, and is stretched over a long
    // time.
    const CREEP: f32 = 0.01;
    Particle::new(from.midpoint(to), width, color, seconds).with(|particle| {
        particle.velocity = (to - from) * CREEP;
        particle.stretch = 1.0 / CREEP;
        particle.shape = ParticleShape::Spark;
    })
}

//! Particles that are solid: puffs of dust, balls of fire, and scrap that bounces and lies where it
//! falls.
//!
//! They are ordinary objects, so the sun lights them and they cast shadows, as the toys around them
//! do.

use std::collections::VecDeque;
use std::sync::Arc;

use circuitmind_sim::{Room, TICK_SECONDS};
use ferrite::Color;
use ferrite::asset::Model;
use ferrite::scene::{Id, Object, Particle, Scene};
use glam::{FloatExt, Mat4, Quat, Vec3};

use super::floor_under;
use crate::content::effects::Solid;
use crate::easing::ease_out;
use crate::stage::{ALWAYS, FINE};

const MOST_CHUNKS: usize = 240;
/// A chunk shrinks away over the last part of its life, but over no more than this.
const SHRINKING_SECONDS: f32 = 0.5;
/// The part of the floor's depth that platforms share, where bouncing things stay.
const LANE: [f32; 2] = [-1.1, 0.3];
/// What a bounce leaves of the speed along the floor, and of the spin.
const GRIP: f32 = 0.6;

struct Chunk {
    object: Id<Object>,
    /// Its position and velocity are the present ones.
    flight: Particle,
    previous: Vec3,
    rotation: Quat,
    /// Radians a second.
    spin: Vec3,
    age: f32,
    heat: f32,
    bounce: Option<f32>,
}

/// Oldest first.
#[derive(Default)]
pub struct Chunks {
    live: VecDeque<Chunk>,
    odd: bool,
}

impl Chunks {
    /// It glows with the colour of `flight` while it is hot, and is painted `paint` underneath.
    pub fn add(
        &mut self,
        scene: &mut Scene,
        model: Arc<Model>,
        solid: &Solid,
        flight: Particle,
        paint: Color,
    ) {
        if self.live.len() == MOST_CHUNKS
            && let Some(oldest) = self.live.pop_front()
        {
            scene.objects.remove(oldest.object);
        }
        self.odd = !self.odd;
        let object = Object::new(model, Mat4::ZERO).with(|object| {
            object.dynamic = true;
            object.receives_decals = false;
            object.tint = paint;
            object.layers = if self.odd { ALWAYS } else { FINE };
            object.casts_shadows = solid.bounce.is_some();
        });
        // Its velocity is random already, and serves to choose the axis.
        let axis = (flight.velocity * 37.0).map(f32::sin);
        self.live.push_back(Chunk {
            object: scene.objects.add(object),
            flight,
            previous: flight.position,
            rotation: Quat::from_scaled_axis(axis * solid.spin),
            spin: axis * solid.spin,
            age: 0.0,
            heat: solid.heat,
            bounce: solid.bounce,
        });
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        for chunk in self.live.drain(..) {
            scene.objects.remove(chunk.object);
        }
    }

    pub fn step(&mut self, scene: &mut Scene, room: &Room) {
        self.live.retain_mut(|chunk| {
            chunk.step(room);
            chunk.age < chunk.flight.lifetime || scene.objects.remove(chunk.object).is_none()
        });
    }

    pub fn pose(&self, scene: &mut Scene, blend: f32) {
        for chunk in &self.live {
            let Particle { lifetime, size, color, position, .. } = chunk.flight;
            let age = chunk.age + blend * TICK_SECONDS;
            let left = ((lifetime - age) / SHRINKING_SECONDS.min(0.65 * lifetime)).clamp(0.0, 1.0);
            let size = size[0].lerp(size[1], ease_out(2.5 * age / lifetime)) * left;
            let object = &mut scene.objects[chunk.object];
            let rotation = chunk.turned(blend * TICK_SECONDS);
            let position = chunk.previous.lerp(position, blend);
            object.transform =
                Mat4::from_scale_rotation_translation(Vec3::splat(size), rotation, position);
            let hot = (1.0 - age / (chunk.heat * lifetime).max(f32::EPSILON)).clamp(0.0, 1.0);
            object.flash =
                (color[0] * hot).with_alpha((2.0 * hot).min(1.0) * f32::from(chunk.heat > 0.0));
        }
    }
}

impl Chunk {
    fn turned(&self, seconds: f32) -> Quat {
        (Quat::from_scaled_axis(self.spin * seconds) * self.rotation).normalize()
    }

    fn step(&mut self, room: &Room) {
        self.previous = self.flight.position;
        self.rotation = self.turned(TICK_SECONDS);
        self.age += TICK_SECONDS;
        let Particle { position, velocity, acceleration, drag, size, .. } = &mut self.flight;
        *velocity = (*velocity + *acceleration * TICK_SECONDS) * (-*drag * TICK_SECONDS).exp();
        *position += *velocity * TICK_SECONDS;
        let Some(bounce) = self.bounce else { return };

        position.z = position.z.clamp(LANE[0], LANE[1]);
        let rest = floor_under(room, self.previous)
            .map_or(f32::NEG_INFINITY, |floor| floor + 0.2 * size[1]);
        if position.y < rest && velocity.y < 0.0 {
            position.y = rest;
            *velocity *= Vec3::new(GRIP, -bounce, GRIP);
            self.spin *= GRIP;
        }
        let mut walls = room
            .solids
            .iter()
            .filter(|solid| (solid.min.y..solid.max.y - 0.1).contains(&position.y));
        if walls.any(|wall| (wall.min.x..wall.max.x).contains(&position.x)) {
            position.x = self.previous.x;
            velocity.x *= -bounce;
        }
    }
}

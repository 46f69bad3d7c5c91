//! Sparks, smoke and glows.
//! Each flies a closed-form path, so its place depends on the clock and not the frame rate.

use std::collections::VecDeque;

use glam::Vec3;

use crate::Color;

const CAPACITY: usize = 16_384;

/// A quad that faces the camera. Pairs hold the value at birth and at death.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Particle {
    /// At birth, in the world.
    pub position: Vec3,
    /// At birth, in metres a second.
    pub velocity: Vec3,
    /// Constant, as gravity is.
    pub acceleration: Vec3,
    /// Speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// With 0, it lasts until the scene's time is next set: use that for things that you move
    /// yourself.
    pub lifetime: f32,
    /// The diameter, in metres.
    pub size: [f32; 2],
    /// May be brighter than one. Alpha fades it.
    pub color: [Color; 2],
    /// Lengthens it along its path by this many seconds of travel.
    pub stretch: f32,
    /// A glow by default.
    pub shape: ParticleShape,
    /// A view draws the particle if their layers share a bit.
    pub layers: u32,
}

/// How a [`Particle`] looks and blends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ParticleShape {
    /// Soft light that adds to what is behind.
    #[default]
    Glow,
    /// A crisp disc or streak that covers what is behind.
    Spark,
    /// A puff lit by the sun, the sky and lamps.
    Smoke,
    /// A thin circle of added light.
    Ring,
    /// A four-pointed flare of added light.
    Star,
}

impl Particle {
    /// Still, and fading out over `lifetime`.
    pub fn new(position: Vec3, size: f32, color: Color, lifetime: f32) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            drag: 0.0,
            lifetime,
            size: [size; 2],
            color: [color, color.with_alpha(0.0)],
            stretch: 0.0,
            shape: ParticleShape::Glow,
            layers: 1,
        }
    }

    /// Position and velocity, from dv/dt = acceleration - drag v.
    pub(crate) fn motion(&self, age: f32) -> (Vec3, Vec3) {
        if self.drag < 1e-2 {
            let velocity = self.velocity + self.acceleration * age;
            return (self.position + (self.velocity + velocity) / 2.0 * age, velocity);
        }
        let terminal = self.acceleration / self.drag;
        let excess = self.velocity - terminal;
        let left = (-self.drag * age).exp();
        (
            self.position + terminal * age + excess * (1.0 - left) / self.drag,
            terminal + excess * left,
        )
    }
}

/// Holds 16,384 particles; past that, the oldest go.
#[derive(Debug, Default)]
pub struct Particles {
    /// Oldest first, with the time each was added.
    live: VecDeque<(Particle, f32)>,
    time: f32,
}

impl Particles {
    /// It is born now, by the scene's clock.
    pub fn add(&mut self, particle: Particle) {
        self.add_born_at(particle, self.time);
    }

    pub(super) fn add_born_at(&mut self, particle: Particle, born: f32) {
        if self.live.len() == CAPACITY {
            self.live.pop_front();
        }
        self.live.push_back((particle, born));
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.live.clear();
    }

    pub(crate) fn with_ages(&self) -> impl Iterator<Item = (&Particle, f32)> {
        self.live.iter().map(|(particle, born)| (particle, self.time - born))
    }

    pub(super) fn set_time(&mut self, time: f32) {
        self.time = time;
        self.live.retain(|&(particle, born)| (born..born + particle.lifetime).contains(&time));
    }
}

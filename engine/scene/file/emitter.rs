//! A steady stream of particles, which has always been running, and single ones held still.

use glam::Vec3;

use super::format::{EmitterTable, ParticleTable};
use super::scatter::Random;
use crate::scene::{Particle, Particles};

impl EmitterTable {
    pub fn alive_at_once(&self) -> f32 {
        (self.rate * self.lifetime).ceil()
    }

    /// Adds those that are alive at `seconds`.
    /// Each one's path depends only on its place in the stream.
    pub fn emit(&self, seed: u64, seconds: f32, particles: &mut Particles) {
        let latest = (seconds * self.rate).floor() as i64;
        for number in (0..self.alive_at_once() as i64).rev().map(|back| latest.saturating_sub(back))
        {
            let mut random = Random((number as u64).wrapping_mul(0x2545_f491_4f6c_dd1d) ^ seed);
            let scatter = Vec3::from([(); 3].map(|()| random.next() * 2.0 - 1.0));
            let particle = Particle {
                velocity: self.velocity + scatter * self.spread,
                acceleration: self.acceleration,
                drag: self.drag,
                size: self.size,
                stretch: self.stretch,
                shape: self.shape,
                ..Particle::new(self.position, 0.0, self.color * self.intensity, self.lifetime)
            };
            let born = number as f32 / self.rate;
            if seconds < born + self.lifetime {
                particles.add_born_at(particle, born);
            }
        }
    }
}

impl ParticleTable {
    /// Adds it as it is at its age, whatever the time.
    pub fn hold(&self, seconds: f32, particles: &mut Particles) {
        let Self {
            position,
            age,
            lifetime,
            velocity,
            acceleration,
            drag,
            size,
            color,
            stretch,
            shape,
        } = *self;
        let particle = Particle {
            position,
            velocity,
            acceleration,
            drag,
            lifetime,
            size,
            color,
            stretch,
            shape,
            layers: 1,
        };
        particles.add_born_at(particle, seconds - age);
    }
}

//! Variety for the eye, apart from the simulation's streams.

use std::f32::consts::TAU;

use glam::Vec3;

/// Knuth's MMIX congruential generator.
#[derive(Default)]
pub struct Dice(u64);

impl Dice {
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn in_box(&mut self, half: Vec3) -> Vec3 {
        Vec3::from_array(half.to_array().map(|half| self.between(-half, half)))
    }

    pub fn in_cone(&mut self, axis: Vec3, degrees: f32) -> Vec3 {
        let along = self.between(degrees.to_radians().cos(), 1.0);
        let around = self.between(0.0, TAU);
        let (first, second) = axis.any_orthonormal_pair();
        let outward = first * around.cos() + second * around.sin();
        axis * along + outward * (1.0 - along * along).max(0.0).sqrt()
    }
}

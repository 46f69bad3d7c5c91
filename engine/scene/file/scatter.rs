//! Seeded copies of one table, so that ten thousand objects take a few lines.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::format::Scatter;
use crate::Color;

/// SplitMix64 (Steele, Lea and Flood, 2014).
/// Stored files depend on this sequence and on the order of draws from it.
pub(super) struct Random(pub u64);

impl Random {
    /// From 0 up to 1.
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 40) as f32 / (1 << 24) as f32
    }
}

/// How one copy differs from its table.
#[derive(Clone, Copy)]
pub(super) struct Copy {
    pub offset: Vec3,
    pub turn: f32,
    pub scale: f32,
    pub variant: usize,
    /// Where in its motion it starts, from 0 to 1.
    pub phase: f32,
}

impl Scatter {
    pub fn copies(&self) -> impl Iterator<Item = Copy> {
        let mut random = Random(self.seed);
        (0..self.count).map(move |index| {
            let across = (Vec2::new(random.next(), random.next()) - 0.5) * self.area;
            let turn = random.next();
            let scale = random.next();
            let variant = random.next();
            let phase = random.next();
            Copy {
                offset: Vec3::new(across.x, 0.0, across.y) + self.step * index as f32,
                turn: if self.turn { turn * TAU } else { 0.0 },
                scale: self.scale[0] + (self.scale[1] - self.scale[0]) * scale,
                variant: (variant * self.variants as f32) as usize,
                phase: if self.count > 1 { phase } else { 0.0 },
            }
        })
    }

    /// A colour and a roughness for each variant: hues around the wheel, never grey and never
    /// garish.
    pub fn palette(&self) -> Vec<(Color, f32)> {
        let mut random = Random(!self.seed);
        let variant = |index: u32| {
            let hue = (index as f32 + random.next()) / self.variants as f32;
            let saturation = 0.45 + 0.35 * random.next();
            let pure = (Vec3::new(0.0, -1.0, 1.0) / 3.0 + hue)
                .map(|turns| 0.5 + 0.5 * (turns * TAU).cos());
            let srgb = Vec3::ONE.lerp(pure, saturation) * 0.9;
            (
                Color(srgb.map(crate::color::linear_from_srgb).extend(1.0)),
                0.15 + 0.75 * random.next(),
            )
        };
        (0..self.variants).map(variant).collect()
    }
}

#[test]
fn the_sequence_is_splitmix64() {
    // The generator's first output from seed 0 is 0xe220a8397b1dcdaf.
    assert_eq!(Random(0).next(), 0xe2_20a8 as f32 / 16_777_216.0);
}

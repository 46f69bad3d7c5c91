//! Seeded randomness and noise, so that the same source always makes the same files.

use glam::Vec2;

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn pick<Item: Copy>(&mut self, items: &[Item]) -> Item {
        items[self.between(0.0, items.len() as f32) as usize % items.len()]
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }
}

/// Three octaves of value noise, from -1 to 1.
pub fn noise(point: Vec2) -> f32 {
    let lattice = |x: f32, y: f32| {
        Random::new((x as i64 * 7919 + y as i64 * 104_729) as u64).between(-1.0, 1.0)
    };
    let octave = |point: Vec2| {
        let Vec2 { x, y } = point.floor();
        let blend = point.fract_gl().map(|along| along * along * (3.0 - 2.0 * along));
        let row = |y: f32| lattice(x, y) * (1.0 - blend.x) + lattice(x + 1.0, y) * blend.x;
        row(y) * (1.0 - blend.y) + row(y + 1.0) * blend.y
    };
    (octave(point) * 4.0 + octave(point * 2.1 + 17.0) * 2.0 + octave(point * 4.3 + 31.0)) / 7.0
}

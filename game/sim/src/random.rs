//! Seeded random numbers.

use serde::{Deserialize, Serialize};

/// SplitMix64.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Random(u64);

/// Separate streams, so that how a fight goes does not change which rooms come next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Streams {
    pub loot: Random,
    pub rooms: Random,
    pub combat: Random,
}

impl Streams {
    pub fn new(seed: u64) -> Self {
        let mut root = Random::new(seed);
        Self { loot: Random(root.next()), rooms: Random(root.next()), combat: Random(root.next()) }
    }
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// In [0, 1).
    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Draws nothing when the answer is certain.
    pub fn percent(&mut self, chance: f32) -> bool {
        chance >= 100.0 || (chance > 0.0 && self.unit() * 100.0 < chance)
    }

    /// In `0..count`, or 0 if that is empty.
    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count.max(1) as u64) as usize
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        self.weighted(choices.into_iter().map(|choice| (choice, 1.0)))
    }

    /// `None` if nothing has a positive weight.
    pub fn weighted<T>(&mut self, choices: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
        let choices: Vec<_> = choices.into_iter().filter(|(_, weight)| *weight > 0.0).collect();
        let mut left = self.unit() * choices.iter().map(|(_, weight)| weight).sum::<f32>();
        let last = choices.len().checked_sub(1)?;
        choices.into_iter().enumerate().find_map(|(index, (choice, weight))| {
            left -= weight;
            (left < 0.0 || index == last).then_some(choice)
        })
    }
}

//! What a survey found. It is stored in a report, under `techniques`.

use serde::{Deserialize, Serialize};

use crate::profile::Spread;
use crate::profile::compare::{LEAST_MS, margin};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub timed_size: [u32; 2],
    /// With a technique, and as many without.
    pub timed_frames: u32,
    pub compared_size: [u32; 2],
    /// The reference's paths for each pixel.
    pub samples: u32,
    /// The mean FLIP of the picture with the view's own settings.
    pub error: f32,
    /// The median frame with those settings.
    pub gpu_ms: Option<f32>,
    /// Wall time, over ordinary frames at the compared size.
    pub bake_ms: Option<f32>,
    pub reference_ms: f32,
    pub rows: Vec<Finding>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub name: String,
    pub key: String,
    pub on: bool,
    /// What the scene lacks, if that is why it was not measured.
    pub skipped: Option<String>,
    /// The median frame's GPU time with it, less that without.
    pub cost_ms: Option<f32>,
    /// A smaller cost than this may be chance.
    pub noise_ms: Option<f32>,
    pub error_with: Option<f32>,
    pub error_without: Option<f32>,
    /// Below zero, it takes the picture further from the reference.
    pub error_removed: Option<f32>,
}

impl Finding {
    /// Takes pairs of frames: one with the view's own settings, and one with this flipped.
    pub(in crate::profile) fn set_times(&mut self, pairs: &[[f32; 2]]) {
        let side = |side: usize| Spread::of(pairs.iter().map(|pair| pair[side]));
        let Some((own, flipped)) = side(0).zip(side(1)) else { return };
        // The margin is about the means, so it grows by as much as the medians stray from them.
        let stray = ((own.median - flipped.median) - (own.mean - flipped.mean)).abs();
        let margin = margin(&own.blocks, &flipped.blocks, true);
        self.noise_ms = margin.map(|ms| (ms + stray).max(LEAST_MS));
        let [with, without] = self.with_and_without(own.median, flipped.median);
        self.cost_ms = Some(with - without);
    }

    pub(in crate::profile) fn set_errors(&mut self, own: f32, flipped: f32) {
        let [with, without] = self.with_and_without(own, flipped);
        self.error_with = Some(with);
        self.error_without = Some(without);
        self.error_removed = Some(without - with);
    }

    fn with_and_without(&self, own: f32, flipped: f32) -> [f32; 2] {
        if self.on { [own, flipped] } else { [flipped, own] }
    }

    /// Its cost is known not to be chance.
    pub fn is_clear_of_noise(&self) -> bool {
        self.cost_ms.zip(self.noise_ms).is_some_and(|(cost, noise)| cost.abs() > noise)
    }
}

impl Findings {
    /// How the figures were come by.
    pub fn method(&self) -> [String; 2] {
        let size = |[width, height]: [u32; 2]| format!("{width}x{height}");
        let Self { samples, timed_frames, .. } = self;
        let compared = size(self.compared_size);
        let timed = size(self.timed_size);
        [
            format!("Error is mean FLIP at {compared}, against {samples} paths a pixel."),
            format!("Cost is at {timed}, from the medians of {timed_frames} pairs of frames."),
        ]
    }
}

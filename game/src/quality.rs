//! How much drawing the adapter is asked to do.

use clap::ValueEnum;
use ferrite::render::{self, Adapter, AntiAliasing, Settings};
use serde::{Deserialize, Serialize};

use crate::stage::{ALWAYS, FINE, PAINTED_LIGHT, TRUE_LIGHT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    /// The world at 180 lines or fewer, with no shadows, bloom or anti-aliasing
    Lowest,
    /// The world at 360 lines or fewer, one small shadow cascade, FXAA
    Low,
    /// The world at 1080 lines or fewer, three cascades, FXAA
    Medium,
    /// Every pixel, soft shadows from every lamp, bounced light, reflections, light shafts, TAA
    High,
}

impl Quality {
    /// A first guess at the best that is playable.
    pub fn suited_to(adapter: &Adapter) -> Self {
        // A browser does not say what it has, and most are on laptops.
        Self::first_guess(adapter.software, adapter.integrated || cfg!(target_family = "wasm"))
    }

    fn first_guess(is_software: bool, is_integrated: bool) -> Self {
        match (is_software, is_integrated) {
            (true, _) => Self::Lowest,
            (false, true) => Self::Medium,
            (false, false) => Self::High,
        }
    }

    /// The size at which the world is drawn for a screen of `size`.
    /// The interface always has every pixel.
    pub fn world_size(self, size: [u32; 2]) -> [u32; 2] {
        let most_pixels = match self {
            Self::Lowest => 320.0 * 180.0,
            Self::Low => 640.0 * 360.0,
            Self::Medium => 1920.0 * 1080.0,
            Self::High => f32::INFINITY,
        };
        let scale = (most_pixels / (size[0] as f32 * size[1] as f32)).sqrt().min(1.0);
        size.map(|side| ((side as f32 * scale).round() as u32).max(1))
    }

    pub fn apply(self, settings: &mut Settings) {
        let is_high = self == Self::High;
        settings.set_quality(if is_high { render::Quality::High } else { render::Quality::Low });
        let by_quality = |low, medium, high| match self {
            Self::Lowest | Self::Low => low,
            Self::Medium => medium,
            Self::High => high,
        };
        settings.shadows.cascades = by_quality(1, 3, 4);
        settings.shadows.resolution = by_quality(1024, 1536, 1792);
        settings.shadows.filter_taps = by_quality(2, 3, 3);
        settings.anisotropy = match self {
            Self::Lowest | Self::Low => 1,
            Self::Medium => 4,
            Self::High => 16,
        };
        // A browser has no cache, and would spend seconds of each visit on making the levels.
        settings.lod = !cfg!(target_family = "wasm");
        settings.reflections.roughest = 0.3;
        settings.shadows.enabled = self > Self::Lowest;
        settings.bloom.enabled = self > Self::Lowest;
        settings.anti_aliasing = match self {
            Self::Lowest => AntiAliasing::Off,
            Self::Low | Self::Medium => AntiAliasing::Fxaa,
            Self::High => AntiAliasing::Taa,
        };
    }

    /// The parts of the scene that it draws.
    pub fn layers(self) -> u32 {
        match self {
            Self::Lowest | Self::Low => ALWAYS,
            Self::Medium => ALWAYS | FINE | PAINTED_LIGHT,
            Self::High => ALWAYS | FINE | TRUE_LIGHT,
        }
    }

    /// How far from the camera shadows may reach: one cascade must be spent on the lane.
    pub fn shadow_distance(self) -> f32 {
        if self <= Self::Low { 42.0 } else { f32::INFINITY }
    }
}

#[test]
fn an_integrated_gpu_starts_at_medium() {
    let guesses = [(true, false), (false, true), (false, false)];
    let guesses = guesses.map(|(software, integrated)| Quality::first_guess(software, integrated));
    assert_eq!(guesses, [Quality::Lowest, Quality::Medium, Quality::High]);
}

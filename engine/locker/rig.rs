//! Three-point lighting in a photographer's studio, fixed to the camera and blind to the world.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::Color;
use crate::asset::HdrImage;
use crate::render::{AntiAliasing, Quality, Settings};
use crate::scene::{Light, Scene, Sky};

/// In radii of the model: far enough that a lamp lights all of it about evenly.
const LAMP_DISTANCE: f32 = 8.0;
/// How wide each light looks from the model.
const LIGHT_DEGREES: f32 = 6.0;

/// Lights that are fixed to the camera. Strengths run from 0 to 16, and 1 is the standard rig.
/// Angles are degrees from the camera, to the right and upward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rig {
    /// The strength of the main light, which casts the shadow.
    pub key: f32,
    /// A warm white by default.
    pub key_color: Color,
    /// -40 by default, which is to the left.
    pub key_yaw: f32,
    /// 40 by default.
    pub key_pitch: f32,
    /// From the side opposite the key.
    pub fill: f32,
    /// From behind, to part the outline from a dark slot.
    pub rim: f32,
    /// A cool white by default.
    pub rim_color: Color,
    /// The soft boxes, which are what metal reflects.
    pub environment: f32,
    /// Multiplies all light before the tone curve.
    pub exposure: f32,
    /// The glow around bright parts, which raises alpha too. 0 by default.
    pub bloom: f32,
    /// Whether the lights cast them. On by default.
    pub shadows: bool,
    /// Whether creases are darkened. On by default.
    pub occlusion: bool,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            key: 1.0,
            key_color: Color::hex(0xfff8f0),
            key_yaw: -40.0,
            key_pitch: 40.0,
            fill: 1.0,
            rim: 1.0,
            rim_color: Color::hex(0xdcebff),
            environment: 1.0,
            exposure: 1.0,
            bloom: 0.0,
            shadows: true,
            occlusion: true,
        }
    }
}

impl Rig {
    #[doc(hidden)]
    pub const STRENGTH: RangeInclusive<f32> = 0.0..=16.0;

    pub(super) fn light(&self, scene: &mut Scene) {
        scene.sun.direction = -direction(self.key_yaw, self.key_pitch);
        scene.sun.diameter_degrees = LIGHT_DEGREES;
        scene.sun.color = self.key_color;
        scene.sun.intensity = 1.9 * self.key;
        scene.sky =
            Sky { panorama: Some(STUDIO.clone()), lighting: self.environment, ..Sky::default() };

        let away = -self.key_yaw.to_radians().sin().signum();
        let lamps = [
            (direction(55.0 * away, 0.0), Color::WHITE, 0.35 * self.fill),
            (direction(135.0 * away, 30.0), self.rim_color, 2.6 * self.rim),
        ];
        scene.lights.clear();
        for (toward, color, strength) in
            lamps.into_iter().filter(|&(_, _, strength)| strength > 0.0)
        {
            let intensity = strength * LAMP_DISTANCE * LAMP_DISTANCE;
            let range = 8.0 * LAMP_DISTANCE;
            let radius = LAMP_DISTANCE * (LIGHT_DEGREES / 2.0).to_radians();
            let lamp = Light::point(toward * LAMP_DISTANCE, color, intensity, range);
            scene.lights.add(Light { radius, ..lamp });
        }
    }

    /// Nothing here carries over from one frame to the next, so a picture depends on its recipe
    /// alone.
    pub(super) fn settings(&self, quality: Option<Quality>) -> Settings {
        let mut settings = Settings::plain();
        settings.set_quality(quality.unwrap_or(Quality::Medium));
        settings.anti_aliasing = AntiAliasing::Off;
        settings.decals = false;
        settings.light_clusters = false;
        settings.tone_map.enabled = true;
        settings.tone_map.exposure = self.exposure;
        settings.bloom.enabled = self.bloom > 0.0;
        settings.bloom.strength = self.bloom / 4.0;
        settings.ambient_occlusion.enabled &= self.occlusion;
        settings.bounced_light.enabled &= self.occlusion;
        settings.bounced_light.probes = 4096;
        settings.ambient_occlusion.radius = 0.16;
        settings.shadows.enabled = self.shadows;
        settings.lamp_shadows.enabled &= self.shadows && quality.is_some();
        settings.sky_shadows.enabled &= self.shadows && quality.is_some();
        settings.shadows.cascades = 1;
        settings.shadows.resolution = if quality >= Some(Quality::High) { 2048 } else { 1024 };
        settings.shadows.cache = false;
        settings
    }
}

fn direction(yaw_degrees: f32, pitch_degrees: f32) -> Vec3 {
    let yaw = yaw_degrees.to_radians();
    let pitch = pitch_degrees.to_radians();
    Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos())
}

struct SoftBox {
    yaw: f32,
    pitch: f32,
    /// The tangents of half its width and half its height.
    half_size: Vec2,
    brightness: f32,
}

const SOFT_BOXES: [SoftBox; 4] = [
    SoftBox { yaw: -45.0, pitch: 30.0, half_size: Vec2::new(0.42, 0.42), brightness: 2.2 },
    SoftBox { yaw: 65.0, pitch: 5.0, half_size: Vec2::new(0.2, 0.65), brightness: 1.3 },
    SoftBox { yaw: 170.0, pitch: 62.0, half_size: Vec2::new(0.8, 0.3), brightness: 1.8 },
    SoftBox { yaw: -120.0, pitch: 5.0, half_size: Vec2::new(0.12, 0.7), brightness: 1.5 },
];

static STUDIO: LazyLock<Arc<HdrImage>> = LazyLock::new(|| {
    let size = [256, 128];
    let pixels = (0..size[0] * size[1]).map(|index| {
        let around = (((index % size[0]) as f32 + 0.5) / size[0] as f32 - 0.5) * TAU;
        let down = ((index / size[0]) as f32 + 0.5) / size[1] as f32 * PI;
        let ray = Vec3::new(around.sin() * down.sin(), down.cos(), -around.cos() * down.sin());
        Vec3::splat(studio_radiance(ray))
    });
    Arc::new(HdrImage { size, pixels: pixels.collect() })
});

/// Grey walls that darken toward the floor, so that no metal turns black and every curve shows a
/// gradient.
fn studio_radiance(ray: Vec3) -> f32 {
    let walls = 0.14 + 0.24 * smoothstep(-0.5, 0.4, ray.y) + 0.12 * smoothstep(0.2, 1.0, ray.z);
    let soft_boxes = SOFT_BOXES.iter().map(|&SoftBox { yaw, pitch, half_size, brightness }| {
        let axis = direction(yaw, pitch);
        let right = Vec3::Y.cross(axis).normalize();
        let across = Vec2::new(ray.dot(right), ray.dot(axis.cross(right))).abs()
            / ray.dot(axis).max(1e-3)
            / half_size;
        brightness * smoothstep(1.15, 0.75, across.x) * smoothstep(1.15, 0.75, across.y)
    });
    walls + soft_boxes.sum::<f32>()
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

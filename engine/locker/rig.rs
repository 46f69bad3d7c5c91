//! Three-point lighting in a photographer's studio, fixed to the camera and blind to the world.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::Color;
use crate::render::Error;
use crate::scene::{Light, Scene, Sky};

/// In radii of the model: far enough that a lamp lights all of it about evenly.
pub(super) const LAMP_DISTANCE: f32 = 8.0;
/// How wide each light looks from the model.
const LIGHT_DEGREES: f32 = 6.0;
const KEY_INTENSITY: f32 = 1.9;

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
    /// The [panorama](Recipe::panorama), which is what metal reflects.
    pub environment: f32,
    /// Turns the panorama, anticlockwise from above.
    pub panorama_yaw: f32,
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
            panorama_yaw: 0.0,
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

    pub(super) fn key_as_lamp(&self, size: f32) -> Lamp {
        let Self { key_yaw: yaw, key_pitch: pitch, key: strength, key_color: color, .. } = *self;
        Lamp { yaw, pitch, strength, color, size, shadows: true }
    }
}

/// One more light, which like the rest is fixed to the camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lamp {
    /// Degrees from the camera, to the right. 40 by default.
    pub yaw: f32,
    /// Degrees from the camera, upward. 30 by default.
    pub pitch: f32,
    /// From 0 to 16. At 1, the default, it is as strong as the standard key.
    pub strength: f32,
    /// White by default.
    pub color: Color,
    /// How many degrees wide it looks, which softens its shadows: 0 to 60, and 6 by default.
    pub size: f32,
    /// Whether it casts them. On by default.
    pub shadows: bool,
}

impl Default for Lamp {
    fn default() -> Self {
        let size = LIGHT_DEGREES;
        Self { yaw: 40.0, pitch: 30.0, strength: 1.0, color: Color::WHITE, size, shadows: true }
    }
}

impl Lamp {
    #[doc(hidden)]
    pub const SIZE: RangeInclusive<f32> = 0.0..=60.0;
    /// In one recipe.
    #[doc(hidden)]
    pub const MOST: usize = 16;

    /// What reaches the model.
    pub(super) fn light(&self) -> Vec3 {
        self.color.rgb() * KEY_INTENSITY * self.strength
    }

    fn in_world(&self, world_from_view: Quat) -> Light {
        let position = world_from_view * direction(self.yaw, self.pitch) * LAMP_DISTANCE;
        let intensity = KEY_INTENSITY * self.strength * LAMP_DISTANCE * LAMP_DISTANCE;
        Light {
            radius: LAMP_DISTANCE * (self.size / 2.0).to_radians(),
            casts_shadows: self.shadows,
            ..Light::point(position, self.color, intensity, 8.0 * LAMP_DISTANCE)
        }
    }
}

/// Replaces the scene's sun, sky and lamps with the recipe's.
pub(super) fn light(scene: &mut Scene, recipe: &Recipe) -> Result<(), Error> {
    let rig = &recipe.light;
    let world_from_view = recipe.world_from_view();
    scene.sun.direction = world_from_view * -direction(rig.key_yaw, rig.key_pitch);
    scene.sun.diameter_degrees = LIGHT_DEGREES;
    scene.sun.color = rig.key_color;
    scene.sun.intensity = KEY_INTENSITY * rig.key;
    scene.sky = Sky {
        panorama: Some(recipe.panorama_image()?.clone()),
        rotation_degrees: rig.panorama_yaw,
        lighting: rig.environment,
        ..Sky::default()
    };

    let away = -rig.key_yaw.to_radians().sin().signum();
    let standard = |yaw: f32, pitch: f32, color: Color, intensity: f32| Lamp {
        yaw: yaw * away,
        pitch,
        strength: intensity / KEY_INTENSITY,
        color,
        size: LIGHT_DEGREES,
        shadows: recipe.quality.is_some(),
    };
    let fill = standard(55.0, 0.0, Color::WHITE, 0.35 * rig.fill);
    let rim = standard(135.0, 30.0, rig.rim_color, 2.6 * rig.rim);
    scene.lights.clear();
    for lamp in [fill, rim].iter().chain(&recipe.lamps).filter(|lamp| lamp.strength > 0.0) {
        scene.lights.add(lamp.in_world(world_from_view));
    }
    Ok(())
}

pub(super) fn direction(yaw_degrees: f32, pitch_degrees: f32) -> Vec3 {
    let yaw = yaw_degrees.to_radians();
    let pitch = pitch_degrees.to_radians();
    Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos())
}

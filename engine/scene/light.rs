//! The sun, the sky, lamps and fog.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Color;
use crate::asset::HdrImage;

/// A light so far away that its rays are parallel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sun {
    /// The way the light travels.
    pub direction: Vec3,
    /// Multiplied by `intensity`.
    pub color: Color,
    /// At π, a white matte surface that faces the sun is exactly white. 0 turns the sun off.
    pub intensity: f32,
    /// How far from the camera shadows reach.
    pub shadow_distance: f32,
    /// How wide it looks, which sets how fast soft shadows blur. Our own sun's 0.53 by default.
    pub diameter_degrees: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            direction: Vec3::new(-0.5, -0.8, -0.3),
            color: Color::hex(0xfff6e8),
            intensity: 3.0,
            shadow_distance: 200.0,
            diameter_degrees: 0.53,
        }
    }
}

impl Sun {
    pub(crate) fn toward(&self) -> Vec3 {
        -self.direction.normalize_or(Vec3::NEG_Y)
    }

    /// The tangent of its radius.
    pub(crate) fn spread(&self) -> f32 {
        (self.diameter_degrees.clamp(0.0, 90.0) / 2.0).to_radians().tan()
    }
}

/// Lights everything from all around, and is what a view shows behind the scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sky {
    /// Straight up.
    pub zenith: Color,
    /// Level with the eye.
    pub horizon: Color,
    /// Straight down.
    pub ground: Color,
    /// Takes the place of the three colours.
    #[serde(skip)]
    pub panorama: Option<Arc<HdrImage>>,
    /// Turns the panorama about +Y.
    pub rotation_degrees: f32,
    /// Scales both the backdrop and the light that it casts.
    pub intensity: f32,
    /// Scales the light that the sky casts, and leaves the backdrop as it is.
    pub lighting: f32,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            zenith: Color::hex(0x5a8fd6),
            horizon: Color::hex(0xc4d8ea),
            ground: Color::hex(0x6b6660),
            panorama: None,
            rotation_degrees: 0.0,
            intensity: 1.0,
            lighting: 0.6,
        }
    }
}

impl Sky {
    /// The same light from every direction.
    pub fn uniform(color: Color) -> Self {
        Self { zenith: color, horizon: color, ground: color, lighting: 1.0, ..Self::default() }
    }
}

/// Haze that thins with height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fog {
    /// What distant things fade to.
    pub color: Color,
    /// The share of light lost in a metre, at `height`. 0 is clear air.
    pub density: f32,
    /// The height in the world at which `density` holds.
    pub height: f32,
    /// The density falls by a factor of e in `1 / falloff` metres upward.
    pub falloff: f32,
    /// The air is clear for this far from the camera.
    pub start: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self { color: Color::hex(0xc4d8ea), density: 0.0, height: 0.0, falloff: 0.05, start: 0.0 }
    }
}

/// A point or spot light. It falls off with the square of distance, and reaches nothing at `range`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Light {
    /// In the world.
    pub position: Vec3,
    /// Multiplied by `intensity`.
    pub color: Color,
    /// As strong at one metre as a sun of the same intensity.
    pub intensity: f32,
    /// In metres.
    pub range: f32,
    /// `None` shines every way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    /// A view uses the light if their layers share a bit.
    pub layers: u32,
    /// The bulb's, in metres, which sets how fast soft shadows blur. 0.03 by default.
    pub radius: f32,
    /// Whether things block its light, in a view with lamp shadows. On by default.
    pub casts_shadows: bool,
    /// Set this on a lamp that moves or flashes: it gives no bounced light, and editing any other
    /// lamp bakes that light again.
    pub dynamic: bool,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            color: Color::WHITE,
            intensity: 15.0,
            range: 8.0,
            spot: None,
            layers: u32::MAX,
            radius: 0.03,
            casts_shadows: true,
            dynamic: false,
        }
    }
}

impl Light {
    /// One that shines every way, on every layer.
    pub fn point(position: Vec3, color: Color, intensity: f32, range: f32) -> Self {
        Self { position, color, intensity, range, ..Self::default() }
    }
}

/// A cone, full within the inner angle from its axis and dark past the outer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Spot {
    /// The way the light travels along the axis.
    pub direction: Vec3,
    /// From the axis to where it starts to dim.
    pub inner_degrees: f32,
    /// From the axis to where it is dark.
    pub outer_degrees: f32,
}

impl Default for Spot {
    fn default() -> Self {
        Self { direction: Vec3::NEG_Y, inner_degrees: 20.0, outer_degrees: 30.0 }
    }
}

//! Everything that decides a thumbnail, apart from the model.

use std::ops::RangeInclusive;

use glam::{EulerRot, Quat, Vec2};
use serde::{Deserialize, Serialize};

use super::Rig;
use crate::render::Quality;

/// Everything that decides a picture, apart from the model.
/// It is stored as the `[thumbnail]` table of an `.asset` file. Angles are degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Recipe {
    /// Width and height in pixels. 512 by 512 by default.
    pub size: [u32; 2],
    /// 0 looks from +Z; more moves the camera toward +X. 30 by default.
    pub yaw: f32,
    /// More raises the camera. 18 by default.
    pub pitch: f32,
    /// More turns the model anticlockwise in the picture.
    pub roll: f32,
    /// Magnifies the fitted picture, by 0.05 to 50.
    /// It narrows the lens, so the camera never enters the model.
    pub zoom: f32,
    /// Moves the model right and up, in widths and heights of the picture, by 10 at most.
    pub offset: Vec2,
    /// Metres across the picture's shorter side, in place of a fit.
    /// Icons that share it are to scale.
    pub scale: Option<f32>,
    /// The field of view from bottom to top: 1 to 140, and 28 by default.
    pub fov: f32,
    /// No perspective, so that `fov` is not used.
    pub orthographic: bool,
    /// The name of a clip. `None` is the rest pose.
    pub animation: Option<String>,
    /// Seconds into the animation.
    pub time: f32,
    /// Samples along each side of a pixel, from 1 to 4. `None` gives small pictures more.
    pub supersample: Option<u32>,
    /// How much is spent on light. `None` is [`Quality::Medium`] without the shadows of the soft
    /// boxes, the fill and the rim, which is quick even with no GPU.
    pub quality: Option<Quality>,
    /// Paths for each pixel at [`Quality::Reference`], from 1 to 65,536. `None` is 128.
    pub samples: Option<u32>,
    /// The lights, and the exposure.
    pub light: Rig,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            size: [512, 512],
            yaw: 30.0,
            pitch: 18.0,
            roll: 0.0,
            zoom: 1.0,
            offset: Vec2::ZERO,
            scale: None,
            fov: 28.0,
            orthographic: false,
            animation: None,
            time: 0.0,
            supersample: None,
            quality: None,
            samples: None,
            light: Rig::default(),
        }
    }
}

#[doc(hidden)]
impl Recipe {
    pub const SIDE: RangeInclusive<u32> = 1..=16_384;
    pub const ZOOM: RangeInclusive<f32> = 0.05..=50.0;
    pub const OFFSET: RangeInclusive<f32> = -10.0..=10.0;
    pub const SCALE: RangeInclusive<f32> = 1e-6..=1e6;
    pub const FOV: RangeInclusive<f32> = 1.0..=140.0;
    pub const SAMPLES: RangeInclusive<u32> = 1..=65_536;
    /// These are left out of a stored recipe when they are `None`.
    pub const OPTIONAL_KEYS: [&str; 5] =
        ["scale", "animation", "supersample", "quality", "samples"];

    /// Names the first field that is out of range.
    pub fn check(&self) -> Result<(), String> {
        let side = *Self::SIDE.start() as f32..=*Self::SIDE.end() as f32;
        let angle = -36_000.0..=36_000.0;
        let light = &self.light;
        let limits = [
            ("size", self.size[0] as f32, &side),
            ("size", self.size[1] as f32, &side),
            ("yaw", self.yaw, &angle),
            ("pitch", self.pitch, &angle),
            ("roll", self.roll, &angle),
            ("zoom", self.zoom, &Self::ZOOM),
            ("offset", self.offset.x, &Self::OFFSET),
            ("offset", self.offset.y, &Self::OFFSET),
            ("scale", self.scale.unwrap_or(1.0), &Self::SCALE),
            ("fov", self.fov, &Self::FOV),
            ("time", self.time, &(0.0..=1e6)),
            ("supersample", self.supersample.unwrap_or(1) as f32, &(1.0..=4.0)),
            ("samples", self.samples.unwrap_or(1) as f32, &(1.0..=*Self::SAMPLES.end() as f32)),
            ("light.key", light.key, &Rig::STRENGTH),
            ("light.key_yaw", light.key_yaw, &angle),
            ("light.key_pitch", light.key_pitch, &angle),
            ("light.fill", light.fill, &Rig::STRENGTH),
            ("light.rim", light.rim, &Rig::STRENGTH),
            ("light.environment", light.environment, &Rig::STRENGTH),
            ("light.exposure", light.exposure, &Rig::STRENGTH),
            ("light.bloom", light.bloom, &Rig::STRENGTH),
        ];
        match limits.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => {
                let (least, most) = range.clone().into_inner();
                Err(format!("{name} is {value}, and must be from {least} to {most}"))
            }
            None => Ok(()),
        }
    }

    /// The model turns and the camera stays, so that the lights keep their place in the picture.
    pub(super) fn view_from_model(&self) -> Quat {
        Quat::from_euler(
            EulerRot::ZXY,
            self.roll.to_radians(),
            self.pitch.to_radians(),
            -self.yaw.to_radians(),
        )
    }

    /// Sampling stops at 4096 pixels a side, where the targets reach a gigabyte.
    pub(super) fn samples_per_side(&self) -> u32 {
        let side = self.size[0].max(self.size[1]);
        self.supersample.unwrap_or((1024 / side).clamp(2, 4)).min(4096 / side).max(1)
    }
}

//! Decals that are fixed to a model.

use std::sync::Arc;

use glam::{Mat3, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Image;
use super::error::ensure;
use super::instance::{SHARE, check};
use crate::Color;

/// A decal in a model's own space, at rest. It moves and bends with the model, and marks nothing
/// else.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sticker {
    /// In sRGB. Its alpha is the sticker's shape.
    pub image: Arc<Image>,
    /// Red is right and green is up.
    pub normal_map: Option<Arc<Image>>,
    /// Where it lies, and its finish.
    pub placing: Placing,
}

/// All of a [`Sticker`] but its pictures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Placing {
    /// Its middle.
    pub position: Vec3,
    /// Out of the surface. +Z by default.
    pub facing: Vec3,
    /// Anticlockwise. At 0 its top is toward +Y or, if it faces up or down, toward -Z.
    pub degrees: f32,
    /// In the model's units. Its height follows from its image. The default is 0.1.
    pub width: f32,
    /// Whether it is also on the model's far side, where it reads the right way round.
    /// If not, it reaches a third of its longer side above and below its middle.
    pub both_sides: bool,
    /// Multiplies the image, alpha too.
    pub color: Color,
    /// From 0, a mirror, to 1. The default is 0.35.
    pub roughness: f32,
    /// From 0, the default, to 1 for foil.
    pub metalness: f32,
}

impl Default for Placing {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            facing: Vec3::Z,
            degrees: 0.0,
            width: 0.1,
            both_sides: false,
            color: Color::WHITE,
            roughness: 0.35,
            metalness: 0.0,
        }
    }
}

impl Sticker {
    /// A material draws no more than this many.
    pub const MOST: usize = 16;

    /// With no normal map.
    pub fn new(image: Arc<Image>, placing: Placing) -> Self {
        Self { image, normal_map: None, placing }
    }

    /// Its width and its height.
    pub fn size(&self) -> Vec2 {
        let [width, height] = self.image.size().map(|side| side as f32);
        Vec2::new(1.0, height / width) * self.placing.width
    }
}

impl Placing {
    /// Turns X to its right, Y to its top, and Z to the way that it faces.
    pub fn rotation(&self) -> Quat {
        let facing = self.facing.normalize_or(Vec3::Z);
        let top = if facing.y.abs() > 0.999 { Vec3::NEG_Z } else { Vec3::Y };
        let right = top.cross(facing).normalize();
        let upright = Mat3::from_cols(right, facing.cross(right), facing);
        Quat::from_mat3(&upright) * Quat::from_rotation_z(self.degrees.to_radians())
    }

    /// The `degrees` at which its top would point most nearly along `top`.
    pub fn degrees_toward(&self, top: Vec3) -> f32 {
        let seen = Self { degrees: 0.0, ..*self }.rotation().inverse() * top;
        (-seen.x).atan2(seen.y).to_degrees()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        ensure!(self.position.is_finite(), "position must be three finite numbers");
        ensure!(self.facing.try_normalize().is_some(), "facing must be a direction, and not zero");
        check("degrees", Some(self.degrees), -360.0..=360.0)?;
        check("width", Some(self.width), 1e-6..=1e6)?;
        check("roughness", Some(self.roughness), SHARE)?;
        check("metalness", Some(self.metalness), SHARE)
    }
}

/// A `[[sticker]]` table.
#[derive(Clone, Serialize, Deserialize)]
pub struct StickerTable {
    pub image: String,
    pub normal_map: Option<String>,
    #[serde(flatten)]
    pub placing: Placing,
}

impl StickerTable {
    pub const KEYS: &[&str] = &[
        "image",
        "normal_map",
        "position",
        "facing",
        "degrees",
        "width",
        "both_sides",
        "color",
        "roughness",
        "metalness",
    ];

    pub fn load<Failure>(
        &self,
        image: impl Fn(&str) -> Result<Arc<Image>, Failure>,
    ) -> Result<Sticker, Failure> {
        let normal_map = self.normal_map.as_deref().filter(|name| !name.is_empty());
        Ok(Sticker {
            image: image(&self.image)?,
            normal_map: normal_map.map(image).transpose()?,
            placing: self.placing,
        })
    }
}

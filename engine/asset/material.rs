//! How a surface answers light: glTF's metallic-roughness model.

use glam::Affine2;

use super::Texture;
use crate::Color;

/// Each map multiplies the value beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    pub name: String,
    pub shading: Shading,
    pub alpha_mode: AlphaMode,
    pub double_sided: bool,
    pub albedo: Color,
    pub albedo_map: Option<Map>,
    pub roughness: f32,
    pub metalness: f32,
    /// Roughness in green, metalness in blue.
    pub roughness_metalness_map: Option<Map>,
    pub normal_scale: f32,
    pub normal_map: Option<Map>,
    pub occlusion_strength: f32,
    /// Occlusion in red.
    pub occlusion_map: Option<Map>,
    /// May be brighter than one.
    pub emission: Color,
    pub emission_map: Option<Map>,
    /// Emission travels along world X in pulses: metres a second, and metres between pulses.
    pub pulse: Option<[f32; 2]>,
    pub ior: f32,
    /// Scales the reflection of non-metals.
    pub specular: f32,
    pub specular_color: Color,
    pub coat: f32,
    pub coat_roughness: f32,
    /// The share of light that passes straight through, unrefracted.
    pub transmission: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            shading: Shading::Standard,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            albedo: Color::WHITE,
            albedo_map: None,
            roughness: 0.5,
            metalness: 0.0,
            roughness_metalness_map: None,
            normal_scale: 1.0,
            normal_map: None,
            occlusion_strength: 1.0,
            occlusion_map: None,
            emission: Color::BLACK,
            emission_map: None,
            pulse: None,
            ior: 1.5,
            specular: 1.0,
            specular_color: Color::WHITE,
            coat: 0.0,
            coat_roughness: 0.0,
            transmission: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shading {
    #[default]
    Standard,
    /// Wrapped diffuse, a rim light and a glossy coat.
    Character,
    /// The albedo as it is.
    Unlit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    #[default]
    Opaque,
    /// Nothing is drawn where alpha is below this.
    Mask(f32),
    Blend,
}

/// A texture, and how a surface is laid over it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    pub texture: Texture,
    /// 0 or 1.
    pub uv_set: u8,
    pub transform: Affine2,
    /// Along u, then v.
    pub wrap: [Wrap; 2],
    /// Magnify to square texels.
    pub nearest: bool,
}

impl Map {
    pub fn new(texture: impl Into<Texture>) -> Self {
        Self {
            texture: texture.into(),
            uv_set: 0,
            transform: Affine2::IDENTITY,
            wrap: [Wrap::Repeat; 2],
            nearest: false,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

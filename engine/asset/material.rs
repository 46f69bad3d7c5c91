//! How a surface answers light: glTF's metallic-roughness model.

use glam::{Affine2, Vec2};

use super::{Sticker, Texture};
use crate::Color;

/// Each map multiplies the value beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// What overrides and skins call it.
    pub name: String,
    /// Standard by default.
    pub shading: Shading,
    /// What the albedo's alpha does. Opaque by default.
    pub alpha_mode: AlphaMode,
    /// Whether back faces are drawn too. Off by default.
    pub double_sided: bool,
    /// The diffuse colour of a non-metal, or a metal's reflection, with alpha. White by default.
    pub albedo: Color,
    /// In sRGB, with alpha.
    pub albedo_map: Option<Map>,
    /// From 0, a mirror, to 1, matt. The default is 0.5.
    pub roughness: f32,
    /// From 0, the default, to 1 for bare metal.
    pub metalness: f32,
    /// Roughness in green, metalness in blue.
    pub roughness_metalness_map: Option<Map>,
    /// Multiplies the normal map's slopes. The default is 1, and 0 is flat.
    pub normal_scale: f32,
    /// In tangent space, with green up the picture.
    pub normal_map: Option<Map>,
    /// How much the occlusion map counts: from 0 to 1, the default.
    pub occlusion_strength: f32,
    /// Occlusion in red.
    pub occlusion_map: Option<Map>,
    /// May be brighter than one.
    pub emission: Color,
    /// In sRGB.
    pub emission_map: Option<Map>,
    /// Emission travels along world X in pulses: metres a second, and metres between pulses.
    pub pulse: Option<[f32; 2]>,
    /// The index of refraction, from 1, which sets how much a non-metal reflects head on.
    /// The default, 1.5, reflects 4%.
    pub ior: f32,
    /// Scales the reflection of non-metals.
    pub specular: f32,
    /// In alpha.
    pub specular_map: Option<Map>,
    /// Tints the reflection of non-metals. White by default.
    pub specular_color: Color,
    /// In sRGB.
    pub specular_color_map: Option<Map>,
    /// The strength of a clear coat: from 0, the default, to 1.
    pub coat: f32,
    /// In red.
    pub coat_map: Option<Map>,
    /// From 0, the default, to 1.
    pub coat_roughness: f32,
    /// In green.
    pub coat_roughness_map: Option<Map>,
    /// Multiplies the slopes of the coat's normal map. The default is 1.
    pub coat_normal_scale: f32,
    /// Without one the coat is smooth, whatever `normal_map` does beneath it.
    pub coat_normal_map: Option<Map>,
    /// The glow of fibres, as on velvet. Black, the default, is none.
    pub sheen_color: Color,
    /// In sRGB.
    pub sheen_color_map: Option<Map>,
    /// From 0, the default, which keeps the sheen to the outline, to 1.
    pub sheen_roughness: f32,
    /// In alpha.
    pub sheen_roughness_map: Option<Map>,
    /// Stretches highlights along the tangent, as on brushed metal: from 0, the default, to 1.
    pub anisotropy: f32,
    /// Turns that direction anticlockwise.
    pub anisotropy_degrees: f32,
    /// The direction in red and green, and the strength in blue.
    pub anisotropy_map: Option<Map>,
    /// Takes that direction from the model's sides, as a pattern does, and shows the brush's marks.
    pub anisotropy_projected: bool,
    /// The strength of a thin film's colours, as on a soap bubble: from 0, the default, to 1.
    pub iridescence: f32,
    /// In red.
    pub iridescence_map: Option<Map>,
    /// The film's index of refraction. The default is 1.3.
    pub iridescence_ior: f32,
    /// The film's thickness in nanometres, where its map is 0 and where it is 1 or absent.
    /// The default is 100 and 400.
    pub iridescence_thickness_nm: [f32; 2],
    /// In green.
    pub iridescence_thickness_map: Option<Map>,
    /// The share of light that passes through, tinted by the albedo and blurred by the roughness.
    pub transmission: f32,
    /// In red.
    pub transmission_map: Option<Map>,
    /// How deep the glass is, in the mesh's own units.
    /// 0, the default, is a thin sheet, which neither bends light nor absorbs it.
    pub thickness: f32,
    /// In green.
    pub thickness_map: Option<Map>,
    /// What white light becomes after `attenuation_distance` in the glass. White by default.
    pub attenuation_color: Color,
    /// In metres. `None`, the default, absorbs nothing.
    pub attenuation_distance: Option<f32>,
    /// How far glass parts the colours: 20 over its Abbe number. The default is 0.
    pub dispersion: f32,
    /// The share of diffuse light that leaves by the far side, as through a leaf.
    pub diffuse_transmission: f32,
    /// In alpha.
    pub diffuse_transmission_map: Option<Map>,
    /// Tints that light. White by default.
    pub diffuse_transmission_color: Color,
    /// In sRGB.
    pub diffuse_transmission_color_map: Option<Map>,
    /// Tiles over the model from three sides, whatever its UVs. In sRGB, and laid on by its alpha.
    pub pattern_map: Option<Map>,
    /// The pattern's relief, with green up the picture.
    pub pattern_normal_map: Option<Map>,
    /// Multiplies the pattern, alpha too. White by default.
    pub pattern_color: Color,
    /// How many tiles fit the model's longest side. The default is 3.
    pub pattern_repeat: f32,
    /// Turns the pattern anticlockwise.
    pub pattern_degrees: f32,
    /// Slides it toward its own right and top, in tiles.
    pub pattern_offset: Vec2,
    /// Where the pattern covers. `None`, the default, is the material's own.
    pub pattern_roughness: Option<f32>,
    /// Likewise.
    pub pattern_metalness: Option<f32>,
    /// The pattern glows with its colour times this.
    pub pattern_glow: f32,
    /// How far the surface has chipped off along the model's edges: from 0, the default, to 1.
    pub wear: f32,
    /// Of what shows there. Steel by default.
    pub wear_color: Color,
    /// The default is 0.45.
    pub wear_roughness: f32,
    /// The default is 1.
    pub wear_metalness: f32,
    /// Bottom first, and [`Sticker::MOST`] at most.
    #[doc(hidden)]
    pub stickers: Vec<Sticker>,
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
            specular_map: None,
            specular_color: Color::WHITE,
            specular_color_map: None,
            coat: 0.0,
            coat_map: None,
            coat_roughness: 0.0,
            coat_roughness_map: None,
            coat_normal_scale: 1.0,
            coat_normal_map: None,
            sheen_color: Color::BLACK,
            sheen_color_map: None,
            sheen_roughness: 0.0,
            sheen_roughness_map: None,
            anisotropy: 0.0,
            anisotropy_degrees: 0.0,
            anisotropy_map: None,
            anisotropy_projected: false,
            iridescence: 0.0,
            iridescence_map: None,
            iridescence_ior: 1.3,
            iridescence_thickness_nm: [100.0, 400.0],
            iridescence_thickness_map: None,
            transmission: 0.0,
            transmission_map: None,
            thickness: 0.0,
            thickness_map: None,
            attenuation_color: Color::WHITE,
            attenuation_distance: None,
            dispersion: 0.0,
            diffuse_transmission: 0.0,
            diffuse_transmission_map: None,
            diffuse_transmission_color: Color::WHITE,
            diffuse_transmission_color_map: None,
            pattern_map: None,
            pattern_normal_map: None,
            pattern_color: Color::WHITE,
            pattern_repeat: 3.0,
            pattern_degrees: 0.0,
            pattern_offset: Vec2::ZERO,
            pattern_roughness: None,
            pattern_metalness: None,
            pattern_glow: 0.0,
            wear: 0.0,
            wear_color: Color::hex(0xd0d2d6),
            wear_roughness: 0.45,
            wear_metalness: 1.0,
            stickers: Vec::new(),
        }
    }
}

impl Material {
    /// The UV set that a mesh's tangents must follow, if anything here needs them.
    pub(crate) fn tangent_uvs(&self) -> Option<u8> {
        let maps = [&self.normal_map, &self.coat_normal_map, &self.anisotropy_map];
        let mapped = maps.into_iter().flatten().next().map(|map| map.uv_set.min(1));
        mapped.or((self.anisotropy > 0.0).then_some(0))
    }
}

/// How a material is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shading {
    /// glTF's metallic-roughness lighting.
    #[default]
    Standard,
    /// Wrapped diffuse, a rim light and a glossy coat.
    Character,
    /// The albedo as it is.
    Unlit,
}

/// What the alpha of a material's albedo does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Alpha is ignored.
    #[default]
    Opaque,
    /// Nothing is drawn where alpha is below this.
    Mask(f32),
    /// Mixed with what is behind, by alpha.
    Blend,
}

/// A texture, and how a surface is laid over it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// What is sampled.
    pub texture: Texture,
    /// 0 or 1.
    pub uv_set: u8,
    /// Applied to UVs before sampling.
    pub transform: Affine2,
    /// Along u, then v.
    pub wrap: [Wrap; 2],
    /// Magnify to square texels.
    pub nearest: bool,
}

impl Map {
    /// On the first UV set, untransformed, repeating and smooth.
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

/// What a map shows where a UV is outside 0 to 1.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    /// Tiles the picture.
    Repeat,
    /// Tiles it, with every other copy flipped.
    Mirror,
    /// Stretches its edge.
    Clamp,
}

//! Materials and their extensions.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;

use super::schema::TextureUse;
use super::specular_glossiness::SpecularGlossiness;
use super::texture::Images;
use super::{Import, each, name_or_number};
use crate::Color;
use crate::asset::error::ensure;
use crate::asset::{AlphaMode, Map, Material, Shading, Texture};
use crate::color::linear_from_srgb;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    name: Option<String>,
    pbr_metallic_roughness: MetallicRoughness,
    normal_texture: Option<TextureUse>,
    occlusion_texture: Option<TextureUse>,
    emissive_texture: Option<TextureUse>,
    emissive_factor: [f32; 3],
    alpha_mode: Option<String>,
    alpha_cutoff: Option<f32>,
    double_sided: bool,
    extensions: Extensions,
    extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct MetallicRoughness {
    base_color_factor: Option<[f32; 4]>,
    base_color_texture: Option<TextureUse>,
    metallic_factor: Option<f32>,
    roughness_factor: Option<f32>,
    metallic_roughness_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extensions {
    #[serde(rename = "KHR_materials_unlit")]
    unlit: Option<serde::de::IgnoredAny>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    emission: Emission,
    #[serde(rename = "KHR_materials_ior")]
    refraction: Refraction,
    #[serde(rename = "KHR_materials_specular")]
    specular: Specular,
    #[serde(rename = "KHR_materials_clearcoat")]
    coat: Coat,
    #[serde(rename = "KHR_materials_transmission")]
    transmission: Transmission,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    glossy: Option<SpecularGlossiness>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Emission {
    emissive_strength: Option<f32>,
}

#[derive(Default, Deserialize)]
struct Refraction {
    ior: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Specular {
    specular_factor: Option<f32>,
    specular_texture: Option<TextureUse>,
    specular_color_factor: Option<[f32; 3]>,
    specular_color_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Coat {
    clearcoat_factor: f32,
    clearcoat_texture: Option<TextureUse>,
    clearcoat_roughness_factor: f32,
    clearcoat_roughness_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transmission {
    transmission_factor: f32,
    transmission_texture: Option<TextureUse>,
}

impl Source {
    fn textures(&self) -> impl Iterator<Item = &TextureUse> {
        let Extensions { specular, coat, transmission, glossy, .. } = &self.extensions;
        let pbr = &self.pbr_metallic_roughness;
        let surface = match glossy {
            Some(glossy) => [&glossy.diffuse_texture, &glossy.specular_glossiness_texture],
            None => [&pbr.base_color_texture, &pbr.metallic_roughness_texture],
        };
        let others = [
            &self.normal_texture,
            &self.occlusion_texture,
            &self.emissive_texture,
            &specular.specular_texture,
            &specular.specular_color_texture,
            &coat.clearcoat_texture,
            &coat.clearcoat_roughness_texture,
            &transmission.transmission_texture,
        ];
        surface.into_iter().chain(others).flatten()
    }
}

impl Import<'_> {
    /// The file's materials in order, then the default one if a primitive needs it.
    pub(super) fn materials(&self, texture_side: u32) -> Result<Vec<Arc<Material>>, String> {
        let sources = &self.document.materials;
        let images = self.images(sources.iter().flat_map(Source::textures), texture_side)?;
        let mut materials = each(sources, "material", |index, source| {
            self.material(name_or_number(&source.name, "material", index), source, &images)
        })?;
        if self
            .document
            .meshes
            .iter()
            .flat_map(|mesh| &mesh.primitives)
            .any(|primitive| primitive.material.is_none())
        {
            materials.push(self.material("default".into(), &Source::default(), &images)?);
        }
        Ok(materials)
    }

    fn material(
        &self,
        name: String,
        source: &Source,
        images: &Images,
    ) -> Result<Arc<Material>, String> {
        let strength =
            |used: &Option<TextureUse>| used.as_ref().and_then(|used| used.scale).unwrap_or(1.0);
        let emission = Vec3::from(source.emissive_factor)
            * source.extensions.emission.emissive_strength.unwrap_or(1.0);
        let mut material = Material {
            name,
            shading: shading(source),
            alpha_mode: match source.alpha_mode.as_deref() {
                None | Some("OPAQUE") => AlphaMode::Opaque,
                Some("MASK") => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5).clamp(0.0, 2.0)),
                Some("BLEND") => AlphaMode::Blend,
                Some(other) => return Err(format!("{other:?} is not an alpha mode")),
            },
            double_sided: source.double_sided,
            normal_scale: strength(&source.normal_texture),
            normal_map: self.map(&source.normal_texture, images)?,
            occlusion_strength: share(strength(&source.occlusion_texture)),
            occlusion_map: self.map(&source.occlusion_texture, images)?,
            emission: Color(emission.max(Vec3::ZERO).extend(1.0)),
            emission_map: self.map(&source.emissive_texture, images)?,
            pulse: <[f32; 2]>::deserialize(&source.extras["pulse"])
                .ok()
                .filter(|&[speed, length]| speed.is_finite() && length.is_normal()),
            ..Material::default()
        };
        self.add_layers(&mut material, &source.extensions, images)?;
        if let Some(glossy) = &source.extensions.glossy {
            self.convert_glossy(&mut material, glossy, images)?;
        } else {
            let pbr = &source.pbr_metallic_roughness;
            material.albedo = Color(pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from).map(share));
            material.albedo_map = self.map(&pbr.base_color_texture, images)?;
            material.roughness = share(pbr.roughness_factor.unwrap_or(1.0));
            material.metalness = share(pbr.metallic_factor.unwrap_or(1.0));
            material.roughness_metalness_map = self.map(&pbr.metallic_roughness_texture, images)?;
        }
        let finite = material.emission.0.is_finite() && material.specular_color.0.is_finite();
        ensure!(finite && material.normal_scale.is_finite(), "one of its factors is too large");
        Ok(Arc::new(material))
    }

    /// The renderer has no maps for these values, so each map counts by its mean.
    fn add_layers(
        &self,
        material: &mut Material,
        extensions: &Extensions,
        images: &Images,
    ) -> Result<(), String> {
        let Extensions { refraction, specular, coat, transmission, .. } = extensions;
        let mean = |used| self.map(used, images).map(mean);
        // Zero is the specification's way to write infinity.
        material.ior = refraction
            .ior
            .map_or(1.5, |ior| if ior == 0.0 { 1000.0 } else { ior.clamp(1.0, 1000.0) });
        material.specular =
            share(specular.specular_factor.unwrap_or(1.0)) * mean(&specular.specular_texture)?.w;
        let tint = specular.specular_color_factor.map_or(Vec3::ONE, Vec3::from).max(Vec3::ZERO);
        let painted = mean(&specular.specular_color_texture)?.truncate().map(linear_from_srgb);
        material.specular_color = Color((tint * painted).extend(1.0));
        material.coat = share(coat.clearcoat_factor) * mean(&coat.clearcoat_texture)?.x;
        material.coat_roughness =
            share(coat.clearcoat_roughness_factor) * mean(&coat.clearcoat_roughness_texture)?.y;
        material.transmission =
            share(transmission.transmission_factor) * mean(&transmission.transmission_texture)?.x;
        Ok(())
    }
}

fn shading(source: &Source) -> Shading {
    let declared =
        if source.extensions.unlit.is_some() { Shading::Unlit } else { Shading::Standard };
    Shading::deserialize(&source.extras["shading"]).unwrap_or(declared)
}

pub fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// Over a few thousand pixels; an odd step keeps them from lining up in columns.
fn mean(map: Option<Map>) -> Vec4 {
    let Some(Map { texture: Texture::Image(image), .. }) = map else { return Vec4::ONE };
    let samples = image.pixels().iter().step_by((image.pixels().len() / 4096) | 1);
    let count = samples.len() as f32;
    samples.map(|pixel| Vec4::from(pixel.map(f32::from))).sum::<Vec4>() / (255.0 * count)
}

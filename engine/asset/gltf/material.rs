//! Materials and their extensions.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::extensions::material::PbrSpecularGlossiness;
use gltf::json::material::AlphaMode as SourceAlpha;
use gltf::json::texture::Info;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, extensions};
use serde::Deserialize;
use serde_json::Value;

use super::document::extension;
use super::texture::Images;
use super::{Import, each, name_or_number};
use crate::Color;
use crate::asset::error::ensure;
use crate::asset::{AlphaMode, Map, Material, Shading, Texture};
use crate::color::linear_from_srgb;

/// A file's material, with the extensions that the `gltf` crate passes on.
struct Source<'a> {
    material: &'a json::Material,
    extensions: Option<&'a extensions::material::Material>,
    normal_texture: Option<Info>,
    occlusion_texture: Option<Info>,
    coat: Coat,
}

/// `KHR_materials_clearcoat`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Coat {
    clearcoat_factor: f32,
    clearcoat_texture: Option<Info>,
    clearcoat_roughness_factor: f32,
    clearcoat_roughness_texture: Option<Info>,
}

impl<'a> Source<'a> {
    fn new(material: &'a json::Material) -> Result<Self, String> {
        let normal = material.normal_texture.as_ref().map(|used| {
            info(used.index, used.tex_coord, used.extensions.as_ref().map(|all| &all.others))
        });
        let occlusion = material.occlusion_texture.as_ref().map(|used| {
            info(used.index, used.tex_coord, used.extensions.as_ref().map(|all| &all.others))
        });
        let extensions = material.extensions.as_ref();
        let coat = extension(extensions.map(|all| &all.others), "KHR_materials_clearcoat")?;
        Ok(Self {
            material,
            extensions,
            normal_texture: normal.transpose()?,
            occlusion_texture: occlusion.transpose()?,
            coat: coat.unwrap_or_default(),
        })
    }

    fn glossy(&self) -> Option<&PbrSpecularGlossiness> {
        self.extensions?.pbr_specular_glossiness.as_ref()
    }

    fn textures(&self) -> impl Iterator<Item = &Info> {
        let pbr = &self.material.pbr_metallic_roughness;
        let surface = match self.glossy() {
            Some(glossy) => [&glossy.diffuse_texture, &glossy.specular_glossiness_texture],
            None => [&pbr.base_color_texture, &pbr.metallic_roughness_texture],
        };
        let specular = self.extensions.and_then(|all| all.specular.as_ref());
        let transmission = self.extensions.and_then(|all| all.transmission.as_ref());
        let others = [
            &self.normal_texture,
            &self.occlusion_texture,
            &self.material.emissive_texture,
            specular.map_or(&None, |specular| &specular.specular_texture),
            specular.map_or(&None, |specular| &specular.specular_color_texture),
            &self.coat.clearcoat_texture,
            &self.coat.clearcoat_roughness_texture,
            transmission.map_or(&None, |transmission| &transmission.transmission_texture),
        ];
        surface.into_iter().chain(others).flatten()
    }

    fn alpha_mode(&self) -> AlphaMode {
        let cutoff = self.material.alpha_cutoff.unwrap_or_default().0;
        match self.material.alpha_mode {
            Valid(SourceAlpha::Mask) => AlphaMode::Mask(cutoff.clamp(0.0, 2.0)),
            Valid(SourceAlpha::Blend) => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        }
    }

    fn emission(&self) -> Color {
        let strength = self.extensions.and_then(|all| all.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |strength| strength.emissive_strength.0);
        let emission = Vec3::from(self.material.emissive_factor.0) * strength;
        Color(emission.max(Vec3::ZERO).extend(1.0))
    }

    fn extras(&self) -> Value {
        let text = self.material.extras.as_ref().map(|extras| extras.get());
        text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
    }
}

/// A normal or occlusion map in the form of any other. The crate reads no transform for those two.
fn info(
    index: Index<json::Texture>,
    tex_coord: u32,
    others: Option<&serde_json::Map<String, Value>>,
) -> Result<Info, String> {
    let texture_transform = extension(others, "KHR_texture_transform")?;
    let extensions = Some(extensions::texture::Info { texture_transform, ..Default::default() });
    Ok(Info { index, tex_coord, extensions, extras: None })
}

impl Import<'_> {
    /// The file's materials in order, then the default one if a primitive needs it.
    pub(super) fn materials(&self, texture_side: u32) -> Result<Vec<Arc<Material>>, String> {
        let sources = each(&self.document.materials, "material", |_, source| Source::new(source))?;
        let images = self.images(sources.iter().flat_map(Source::textures), texture_side)?;
        let mut materials = each(&sources, "material", |index, source| {
            let name = name_or_number(source.material.name.as_deref(), "material", index);
            self.material(name, source, &images)
        })?;
        let mut primitives = self.document.meshes.iter().flat_map(|mesh| &mesh.primitives);
        if primitives.any(|primitive| primitive.material.is_none()) {
            let default = json::Material::default();
            materials.push(self.material("default".into(), &Source::new(&default)?, &images)?);
        }
        Ok(materials)
    }

    fn material(
        &self,
        name: String,
        source: &Source,
        images: &Images,
    ) -> Result<Arc<Material>, String> {
        let json::Material { normal_texture, occlusion_texture, emissive_texture, .. } =
            source.material;
        let occlusion_strength = occlusion_texture.as_ref().map_or(1.0, |used| used.strength.0);
        let is_unlit = source.extensions.is_some_and(|all| all.unlit.is_some());
        let declared = if is_unlit { Shading::Unlit } else { Shading::Standard };
        let extras = source.extras();
        let pulse = <[f32; 2]>::deserialize(&extras["pulse"]).ok();
        let mut material = Material {
            name,
            shading: Shading::deserialize(&extras["shading"]).unwrap_or(declared),
            alpha_mode: source.alpha_mode(),
            double_sided: source.material.double_sided,
            normal_scale: normal_texture.as_ref().map_or(1.0, |used| used.scale),
            normal_map: self.map(&source.normal_texture, images)?,
            occlusion_strength: share(occlusion_strength),
            occlusion_map: self.map(&source.occlusion_texture, images)?,
            emission: source.emission(),
            emission_map: self.map(emissive_texture, images)?,
            pulse: pulse.filter(|&[speed, length]| speed.is_finite() && length.is_normal()),
            ..Material::default()
        };
        self.add_layers(&mut material, source, images)?;
        if let Some(glossy) = source.glossy() {
            self.convert_glossy(&mut material, glossy, images)?;
        } else {
            let pbr = &source.material.pbr_metallic_roughness;
            material.albedo = Color(Vec4::from(pbr.base_color_factor.0).map(share));
            material.albedo_map = self.map(&pbr.base_color_texture, images)?;
            material.roughness = share(pbr.roughness_factor.0);
            material.metalness = share(pbr.metallic_factor.0);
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
        source: &Source,
        images: &Images,
    ) -> Result<(), String> {
        let Some(extensions) = source.extensions else { return Ok(()) };
        let mean = |used| self.map(used, images).map(mean);
        if let Some(refraction) = &extensions.ior {
            // Zero is the specification's way to write infinity.
            let ior = refraction.ior.0;
            material.ior = if ior == 0.0 { 1000.0 } else { ior.clamp(1.0, 1000.0) };
        }
        if let Some(specular) = &extensions.specular {
            let amount = mean(&specular.specular_texture)?.w;
            material.specular = share(specular.specular_factor.0) * amount;
            let tint = Vec3::from(specular.specular_color_factor.0).max(Vec3::ZERO);
            let painted = mean(&specular.specular_color_texture)?.truncate().map(linear_from_srgb);
            material.specular_color = Color((tint * painted).extend(1.0));
        }
        let coat = &source.coat;
        material.coat = share(coat.clearcoat_factor) * mean(&coat.clearcoat_texture)?.x;
        material.coat_roughness =
            share(coat.clearcoat_roughness_factor) * mean(&coat.clearcoat_roughness_texture)?.y;
        if let Some(transmission) = &extensions.transmission {
            let amount = mean(&transmission.transmission_texture)?.x;
            material.transmission = share(transmission.transmission_factor.0) * amount;
        }
        Ok(())
    }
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

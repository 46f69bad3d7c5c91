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
use super::layers::DISPENSABLE;
use super::texture::Images;
use super::{Import, each, name_or_number, stand_in};
use crate::Color;
use crate::asset::error::ensure;
use crate::asset::{AlphaMode, Map, Material, Shading};

type Field = fn(&mut Material) -> &mut Option<Map>;

/// A material that has its factors, and is waiting for its images to be decoded.
pub struct Draft<'a> {
    pub material: Material,
    /// Each texture that it names, and the field that it is for.
    uses: Vec<(Info, Field)>,
    glossy: Option<&'a PbrSpecularGlossiness>,
    /// Where its dispensable layers are. Each is added only if all of it can be read.
    layers: Option<&'a extensions::material::Material>,
}

impl<'a> Draft<'a> {
    fn of(material: Material) -> Self {
        Self { material, uses: Vec::new(), glossy: None, layers: None }
    }

    fn new(name: String, source: &'a json::Material) -> Result<Self, String> {
        let extensions = source.extensions.as_ref();
        let is_unlit = extensions.is_some_and(|all| all.unlit.is_some());
        let declared = if is_unlit { Shading::Unlit } else { Shading::Standard };
        let extras = source.extras.as_ref().map(|extras| extras.get());
        let extras: Value =
            extras.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let own_shading = Shading::deserialize(&extras["shading"]).ok();
        let pulse = <[f32; 2]>::deserialize(&extras["pulse"]).ok();
        let material = Material {
            name,
            shading: own_shading.unwrap_or(declared),
            alpha_mode: alpha_mode(source),
            double_sided: source.double_sided,
            pulse: pulse.filter(|&[speed, length]| speed.is_finite() && length.is_normal()),
            ..Material::default()
        };
        let glossy = extensions.and_then(|all| all.pbr_specular_glossiness.as_ref());
        let mut draft = Self { glossy, ..Self::of(material) };
        if glossy.is_none() {
            draft.add_surface(&source.pbr_metallic_roughness);
        }
        draft.add_relief(source)?;
        // glTF's unlit is the base colour alone: the rest is for readers without the extension.
        if !is_unlit || own_shading.is_some() {
            draft.add_emission(source);
            if let Some(extensions) = extensions {
                draft.add_layers(extensions)?;
                draft.layers = Some(extensions).filter(|all| !all.others.is_empty());
            }
        }
        let Material { emission, specular_color, normal_scale, .. } = draft.material;
        let finite = emission.0.is_finite() && specular_color.0.is_finite();
        ensure!(finite && normal_scale.is_finite(), "one of its factors is too large");
        Ok(draft)
    }

    pub fn map(&mut self, used: Option<Info>, field: Field) {
        self.uses.extend(used.map(|used| (used, field)));
    }

    fn add_surface(&mut self, pbr: &json::material::PbrMetallicRoughness) {
        self.material.albedo = Color(Vec4::from(pbr.base_color_factor.0).map(share));
        self.material.roughness = share(pbr.roughness_factor.0);
        self.material.metalness = share(pbr.metallic_factor.0);
        self.map(pbr.base_color_texture.clone(), |to| &mut to.albedo_map);
        let surface = pbr.metallic_roughness_texture.clone();
        self.map(surface, |to| &mut to.roughness_metalness_map);
    }

    fn add_relief(&mut self, source: &json::Material) -> Result<(), String> {
        if let Some(used) = &source.normal_texture {
            let others = used.extensions.as_ref().map(|all| &all.others);
            let info = info(used.index, used.tex_coord, others)?;
            self.material.normal_scale = used.scale;
            self.map(Some(info), |to| &mut to.normal_map);
        }
        if let Some(used) = &source.occlusion_texture {
            let others = used.extensions.as_ref().map(|all| &all.others);
            let info = info(used.index, used.tex_coord, others)?;
            self.material.occlusion_strength = share(used.strength.0);
            self.map(Some(info), |to| &mut to.occlusion_map);
        }
        Ok(())
    }

    fn add_emission(&mut self, source: &json::Material) {
        let strength = source.extensions.as_ref().and_then(|all| all.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |strength| strength.emissive_strength.0);
        let emission = Vec3::from(source.emissive_factor.0) * strength;
        self.material.emission = Color(emission.max(Vec3::ZERO).extend(1.0));
        self.map(source.emissive_texture.clone(), |to| &mut to.emission_map);
    }

    fn textures(&self) -> impl Iterator<Item = &Info> {
        let glossy = self.glossy.into_iter();
        let glossy = glossy.flat_map(|it| [&it.diffuse_texture, &it.specular_glossiness_texture]);
        self.uses.iter().map(|(used, _)| used).chain(glossy.flatten())
    }

    fn dispensable_textures(&self) -> Vec<Info> {
        let mut trial = Draft::of(Material::default());
        if let Some(layers) = self.layers {
            // Faults are reported when the material is finished.
            DISPENSABLE.iter().for_each(|(name, add)| _ = add(&mut trial, layers, name));
        }
        trial.uses.into_iter().map(|(used, _)| used).collect()
    }
}

fn alpha_mode(source: &json::Material) -> AlphaMode {
    let cutoff = source.alpha_cutoff.unwrap_or_default().0;
    match source.alpha_mode {
        Valid(SourceAlpha::Mask) => AlphaMode::Mask(cutoff.clamp(0.0, 2.0)),
        Valid(SourceAlpha::Blend) => AlphaMode::Blend,
        _ => AlphaMode::Opaque,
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
        self.budget.spend(self.document.materials.len(), 2 * size_of::<Material>())?;
        let mut drafts = each(&self.document.materials, "material", |index, source| {
            Draft::new(name_or_number(source.name.as_deref(), "material", index), source)
        })?;
        let default = json::Material::default();
        let mut primitives = self.document.meshes.iter().flat_map(|mesh| &mesh.primitives);
        if primitives.any(|primitive| primitive.material.is_none()) {
            drafts.push(Draft::new("default".into(), &default)?);
        }
        let needed = drafts.iter().flat_map(Draft::textures);
        let dispensable = drafts.iter().flat_map(Draft::dispensable_textures);
        let images = self.images(needed, dispensable, texture_side)?;
        each(&drafts, "material", |index, draft| {
            let mut material = self.finish(index, draft, &images)?;
            stand_in::adapt(&mut material);
            Ok(Arc::new(material))
        })
    }

    fn finish(&self, index: usize, draft: &Draft, images: &Images) -> Result<Material, String> {
        let mut material = self.with_maps(draft, images)?;
        if let Some(glossy) = draft.glossy {
            self.convert_glossy(&mut material, glossy, images)?;
        }
        let Some(layers) = draft.layers else { return Ok(material) };
        for (name, add) in DISPENSABLE {
            let mut trial = Draft::of(material.clone());
            match add(&mut trial, layers, name).and_then(|()| self.with_maps(&trial, images)) {
                Ok(layered) => material = layered,
                Err(cause) if self.requires(name) => return Err(format!("{name}: {cause}")),
                Err(cause) => self.leave_out(format!("material {index}: {name}: {cause}")),
            }
        }
        Ok(material)
    }

    fn with_maps(&self, draft: &Draft, images: &Images) -> Result<Material, String> {
        let mut material = draft.material.clone();
        for (used, field) in &draft.uses {
            *field(&mut material) = self.map(Some(used), images)?;
        }
        Ok(material)
    }
}

pub fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

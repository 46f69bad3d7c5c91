//! The extensions that add to a lit surface: its reflection, coat, sheen, film and glass.

use glam::Vec3;
use gltf::json::extensions::material::Material as Extensions;
use gltf::json::texture::Info;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::adapt::VOLUME;
use super::document::extension;
use super::material::{Draft, share};
use crate::Color;
use crate::asset::error::Context;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Coat {
    clearcoat_factor: f32,
    clearcoat_texture: Option<Info>,
    clearcoat_roughness_factor: f32,
    clearcoat_roughness_texture: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CoatRelief {
    clearcoat_normal_texture: Option<NormalTexture>,
}

#[derive(Deserialize)]
struct NormalTexture {
    scale: Option<f32>,
    #[serde(flatten)]
    info: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sheen {
    sheen_color_factor: Vec3,
    sheen_color_texture: Option<Info>,
    sheen_roughness_factor: f32,
    sheen_roughness_texture: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Anisotropy {
    anisotropy_strength: f32,
    anisotropy_rotation: f64,
    anisotropy_texture: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Iridescence {
    iridescence_factor: f32,
    iridescence_texture: Option<Info>,
    iridescence_ior: Option<f32>,
    iridescence_thickness_minimum: Option<f32>,
    iridescence_thickness_maximum: Option<f32>,
    iridescence_thickness_texture: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Volume {
    thickness_factor: f32,
    thickness_texture: Option<Info>,
    attenuation_color: Option<Vec3>,
    attenuation_distance: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dispersion {
    dispersion: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DiffuseTransmission {
    diffuse_transmission_factor: f32,
    diffuse_transmission_texture: Option<Info>,
    diffuse_transmission_color_factor: Option<Vec3>,
    diffuse_transmission_color_texture: Option<Info>,
}

/// An absent extension is the same as one with every default.
fn named<T: DeserializeOwned + Default>(extensions: &Extensions, name: &str) -> Result<T, String> {
    extension(Some(&extensions.others), name).map(Option::unwrap_or_default)
}

const COAT: &str = "KHR_materials_clearcoat";

pub type AddLayer = fn(&mut Draft, &Extensions, &str) -> Result<(), String>;

/// Release 0.1.0 read none of these, so a fault in one must not refuse a file that can do without.
pub const DISPENSABLE: [(&str, AddLayer); 7] = [
    ("clearcoatNormalTexture", |to, all, _| to.coat_relief(named(all, COAT)?)),
    ("KHR_materials_sheen", |to, all, name| named(all, name).map(|it| to.sheen(it))),
    ("KHR_materials_anisotropy", |to, all, name| named(all, name).map(|it| to.anisotropy(it))),
    ("KHR_materials_iridescence", |to, all, name| named(all, name).map(|it| to.iridescence(it))),
    ("KHR_materials_volume", |to, all, _| named(all, VOLUME).map(|it| to.volume(it))),
    ("KHR_materials_dispersion", |to, all, name| named(all, name).map(|it| to.dispersion(it))),
    ("KHR_materials_diffuse_transmission", |to, all, name| {
        named(all, name).map(|it| to.diffuse_transmission(it))
    }),
];

fn tint(rgb: Vec3) -> Color {
    Color(rgb.map(share).extend(1.0))
}

impl Draft<'_> {
    /// All but the [`DISPENSABLE`] ones.
    pub(super) fn add_layers(&mut self, extensions: &Extensions) -> Result<(), String> {
        self.reflection(extensions);
        self.coat(named(extensions, COAT).within(COAT)?);
        self.transmission(extensions);
        Ok(())
    }

    fn reflection(&mut self, extensions: &Extensions) {
        if let Some(refraction) = &extensions.ior {
            // Zero is the specification's way to write infinity.
            let ior = refraction.ior.0;
            self.material.ior = if ior == 0.0 { 1000.0 } else { ior.clamp(1.0, 1000.0) };
        }
        let Some(specular) = extensions.specular.clone() else { return };
        let color = Vec3::from(specular.specular_color_factor.0).max(Vec3::ZERO);
        self.material.specular = share(specular.specular_factor.0);
        self.material.specular_color = Color(color.extend(1.0));
        self.map(specular.specular_texture, |to| &mut to.specular_map);
        self.map(specular.specular_color_texture, |to| &mut to.specular_color_map);
    }

    fn coat(&mut self, coat: Coat) {
        self.material.coat = share(coat.clearcoat_factor);
        self.material.coat_roughness = share(coat.clearcoat_roughness_factor);
        self.map(coat.clearcoat_texture, |to| &mut to.coat_map);
        self.map(coat.clearcoat_roughness_texture, |to| &mut to.coat_roughness_map);
    }

    fn coat_relief(&mut self, coat: CoatRelief) -> Result<(), String> {
        let Some(NormalTexture { scale, info }) = coat.clearcoat_normal_texture else {
            return Ok(());
        };
        let info = Info::deserialize(&info).map_err(|error| error.to_string())?;
        self.material.coat_normal_scale = scale.unwrap_or(1.0).clamp(-100.0, 100.0);
        self.map(Some(info), |to| &mut to.coat_normal_map);
        Ok(())
    }

    fn sheen(&mut self, sheen: Sheen) {
        self.material.sheen_color = tint(sheen.sheen_color_factor);
        self.material.sheen_roughness = share(sheen.sheen_roughness_factor);
        self.map(sheen.sheen_color_texture, |to| &mut to.sheen_color_map);
        self.map(sheen.sheen_roughness_texture, |to| &mut to.sheen_roughness_map);
    }

    fn anisotropy(&mut self, anisotropy: Anisotropy) {
        let radians = anisotropy.anisotropy_rotation % std::f64::consts::TAU;
        self.material.anisotropy = share(anisotropy.anisotropy_strength);
        self.material.anisotropy_degrees = radians.to_degrees() as f32;
        self.map(anisotropy.anisotropy_texture, |to| &mut to.anisotropy_map);
    }

    fn iridescence(&mut self, film: Iridescence) {
        let material = &mut self.material;
        let [thinnest, thickest] = material.iridescence_thickness_nm;
        let thinnest = film.iridescence_thickness_minimum.unwrap_or(thinnest);
        let thickest = film.iridescence_thickness_maximum.unwrap_or(thickest);
        let ior = film.iridescence_ior.unwrap_or(material.iridescence_ior);
        material.iridescence = share(film.iridescence_factor);
        material.iridescence_ior = ior.clamp(1.0, 1000.0);
        material.iridescence_thickness_nm = [thinnest, thickest].map(|nm| nm.clamp(0.0, 1e5));
        self.map(film.iridescence_texture, |to| &mut to.iridescence_map);
        self.map(film.iridescence_thickness_texture, |to| &mut to.iridescence_thickness_map);
    }

    fn transmission(&mut self, extensions: &Extensions) {
        let Some(transmission) = extensions.transmission.clone() else { return };
        self.material.transmission = share(transmission.transmission_factor.0);
        self.map(transmission.transmission_texture, |to| &mut to.transmission_map);
    }

    fn volume(&mut self, volume: Volume) {
        // Exporters write both zero and the largest float for glass that absorbs nothing.
        let absorbs = |distance: &f32| *distance > 0.0 && *distance <= 1e6;
        self.material.thickness = volume.thickness_factor.clamp(0.0, 1e6);
        self.material.attenuation_color = volume.attenuation_color.map_or(Color::WHITE, tint);
        self.material.attenuation_distance = volume.attenuation_distance.filter(absorbs);
        self.map(volume.thickness_texture, |to| &mut to.thickness_map);
    }

    fn dispersion(&mut self, Dispersion { dispersion }: Dispersion) {
        self.material.dispersion = dispersion.clamp(0.0, 100.0);
    }

    fn diffuse_transmission(&mut self, leaf: DiffuseTransmission) {
        let color = leaf.diffuse_transmission_color_factor.map_or(Color::WHITE, tint);
        let color_texture = leaf.diffuse_transmission_color_texture;
        self.material.diffuse_transmission = share(leaf.diffuse_transmission_factor);
        self.material.diffuse_transmission_color = color;
        self.map(leaf.diffuse_transmission_texture, |to| &mut to.diffuse_transmission_map);
        self.map(color_texture, |to| &mut to.diffuse_transmission_color_map);
    }
}

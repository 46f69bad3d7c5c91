//! The older specular-glossiness model, turned into the metallic-roughness surface that reflects
//! most like it.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::extensions::material::PbrSpecularGlossiness;

use super::Import;
use super::material::share;
use super::texture::Images;
use crate::Color;
use crate::asset::{Image, Map, Material, Texture};
use crate::color::linear_from_srgb;

/// What a non-metal reflects head on.
const DIELECTRIC: f32 = 0.04;

impl Import<'_> {
    pub(super) fn convert_glossy(
        &self,
        material: &mut Material,
        source: &PbrSpecularGlossiness,
        images: &Images,
    ) -> Result<(), String> {
        let diffuse = Vec4::from(source.diffuse_factor.0).map(share);
        let specular = Vec3::from(source.specular_factor.0);
        let specular = specular.extend(source.glossiness_factor.0).map(share);
        let diffuse_map = self.map(source.diffuse_texture.as_ref(), images)?;
        let specular_map = self.map(source.specular_glossiness_texture.as_ref(), images)?;
        // A painted non-metal needs no baking, since its albedo is its diffuse colour.
        let plain = specular_map.is_none()
            && (diffuse_map.is_none() || specular.truncate().max_element() <= DIELECTRIC);
        let Some(layout) = diffuse_map.as_ref().or(specular_map.as_ref()).filter(|_| !plain) else {
            (material.albedo, material.metalness) = metallic(diffuse, specular.truncate());
            material.albedo_map = diffuse_map;
            material.roughness = 1.0 - specular.w;
            return Ok(());
        };

        let sources = [image(&diffuse_map), image(&specular_map)];
        let size = [0, 1].map(|axis| {
            sources.iter().flatten().map(|image| image.size()[axis]).max().unwrap_or(1)
        });
        self.budget.spend(size[0] as usize * size[1] as usize, 8)?;
        let linear: [f32; 256] = std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0));
        let sample = |image: Option<&Image>, x: u32, y: u32| {
            let at = |image: &Image| {
                image.pixel(x * image.size()[0] / size[0], y * image.size()[1] / size[1])
            };
            let [red, green, blue, alpha] = image.map_or([255; 4], at).map(usize::from);
            Vec4::new(linear[red], linear[green], linear[blue], alpha as f32 / 255.0)
        };
        let bytes = |value: Vec4| value.to_array().map(|part| (part * 255.0).round() as u8);
        let bake = |(x, y)| {
            let specular = specular * sample(sources[1], x, y);
            let (albedo, metalness) =
                metallic(diffuse * sample(sources[0], x, y), specular.truncate());
            (bytes(albedo.to_srgb()), bytes(Vec4::new(1.0, 1.0 - specular.w, metalness, 1.0)))
        };
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        let (albedo, surface) = places.map(bake).unzip();
        let map = |pixels| Some(Map { texture: Image::new(size, pixels).into(), ..layout.clone() });
        material.albedo_map = map(albedo);
        material.roughness_metalness_map = map(surface);
        material.roughness = 1.0;
        material.metalness = 1.0;
        Ok(())
    }
}

fn image(map: &Option<Map>) -> Option<&Image> {
    match &map.as_ref()?.texture {
        Texture::Image(image) => Some(Arc::as_ref(image)),
        Texture::View(_) => None,
    }
}

/// Solves these for the albedo and the metalness `m`, on the brightest channel:
/// `specular = mix(0.04, albedo, m)` and `diffuse (1 - specular) = albedo (1 - 0.04) (1 - m)`.
fn metallic(diffuse: Vec4, specular: Vec3) -> (Color, f32) {
    let reflected = specular.max_element();
    if reflected <= DIELECTRIC {
        return (Color(diffuse), 0.0);
    }
    let scattered = diffuse.truncate() * (1.0 - reflected) / (1.0 - DIELECTRIC);
    let b = scattered.max_element() + reflected - 2.0 * DIELECTRIC;
    let c = DIELECTRIC - reflected;
    let metalness = share(((b * b - 4.0 * DIELECTRIC * c).sqrt() - b) / (2.0 * DIELECTRIC));
    let albedo = scattered + specular - DIELECTRIC * (1.0 - metalness);
    (Color(albedo.map(share).extend(diffuse.w)), metalness)
}

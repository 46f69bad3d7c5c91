//! The scene's materials and their maps, with the mips and filtering that Ferrite gives them.

use std::collections::HashMap;

use anyhow::Result;
use base64::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::math::Affine2;
use bevy::mesh::UvChannel;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, Face, TextureDimension, TextureFormat};
use image::RgbaImage;

use crate::resolved::{self, Map, Scene, Wrap};

pub struct Materials<'a> {
    scene: &'a Scene,
    anisotropy: u16,
    /// By image, wrapping, and whether it is sRGB.
    images: HashMap<(usize, [Wrap; 2], bool), Handle<Image>>,
}

impl<'a> Materials<'a> {
    pub fn new(scene: &'a Scene, anisotropy: u16) -> Self {
        Self { scene, anisotropy, images: HashMap::new() }
    }

    /// A meshlet has one UV set, so without `has_second_uvs` the maps on another are left out.
    pub fn add(
        &mut self,
        world: &mut World,
        source: &resolved::Material,
        has_second_uvs: bool,
    ) -> Result<Handle<StandardMaterial>> {
        let mut texture = |map: &Option<Map>, is_srgb| {
            let map = map.as_ref().filter(|map| has_second_uvs || map.uv_set == 0);
            map.map(|map| self.image(world, map, is_srgb)).transpose()
        };
        let channel = |map: &Option<Map>| match map {
            Some(map) if has_second_uvs && map.uv_set > 0 => UvChannel::Uv1,
            _ => UvChannel::Uv0,
        };
        let material = StandardMaterial {
            base_color: LinearRgba::from_f32_array_no_alpha(source.albedo)
                .with_alpha(source.alpha)
                .into(),
            base_color_texture: texture(&source.albedo_map, true)?,
            base_color_channel: channel(&source.albedo_map),
            normal_map_texture: texture(&source.normal_map, false)?,
            normal_map_channel: channel(&source.normal_map),
            perceptual_roughness: source.roughness,
            metallic: source.metalness,
            metallic_roughness_texture: texture(&source.roughness_metalness_map, false)?,
            metallic_roughness_channel: channel(&source.roughness_metalness_map),
            occlusion_texture: texture(&source.occlusion_map, false)?,
            occlusion_channel: channel(&source.occlusion_map),
            emissive: LinearRgba::from_f32_array_no_alpha(source.emission),
            emissive_texture: texture(&source.emission_map, true)?,
            emissive_channel: channel(&source.emission_map),
            emissive_exposure_weight: 1.0,
            // Bevy has one transform for all of a material's maps.
            uv_transform: (source.albedo_map.as_ref())
                .map_or(Affine2::IDENTITY, |map| Affine2::from_cols_array(&map.transform)),
            alpha_mode: match source.cutoff {
                Some(cutoff) => AlphaMode::Mask(cutoff),
                None if source.blended => AlphaMode::Blend,
                None => AlphaMode::Opaque,
            },
            double_sided: source.double_sided,
            cull_mode: (!source.double_sided).then_some(Face::Back),
            ..default()
        };
        Ok(world.add_asset(material))
    }

    fn image(&mut self, world: &mut World, map: &Map, is_srgb: bool) -> Result<Handle<Image>> {
        let key = (map.image, map.wrap, is_srgb);
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        let mut image = with_mips(&self.scene.images[map.image], is_srgb)?;
        let [address_mode_u, address_mode_v] = map.wrap.map(|wrap| match wrap {
            Wrap::Repeat => ImageAddressMode::Repeat,
            Wrap::Mirror => ImageAddressMode::MirrorRepeat,
            Wrap::Clamp => ImageAddressMode::ClampToEdge,
        });
        image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
            address_mode_u,
            address_mode_v,
            anisotropy_clamp: self.anisotropy,
            ..ImageSamplerDescriptor::linear()
        });
        Ok(self.images.entry(key).or_insert(world.add_asset(image)).clone())
    }
}

fn with_mips(source: &resolved::Image, is_srgb: bool) -> Result<Image> {
    let [width, height] = source.size;
    let largest = RgbaImage::from_raw(width, height, BASE64_STANDARD.decode(&source.pixels)?);
    let halved = |larger: &RgbaImage| {
        let [width, height] = [larger.width(), larger.height()].map(|side| (side / 2).max(1));
        (larger.dimensions() != (1, 1)).then(|| image::imageops::thumbnail(larger, width, height))
    };
    let mips: Vec<_> = std::iter::successors(largest, halved).map(RgbaImage::into_raw).collect();

    let format = if is_srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
    image.texture_descriptor.mip_level_count = mips.len() as u32;
    image.data = Some(mips.concat());
    Ok(image)
}

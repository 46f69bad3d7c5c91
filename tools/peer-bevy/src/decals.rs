//! Ferrite's decals as Bevy's clustered ones, which take textures and no values, so the values are
//! baked in.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use base64::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::light::ClusteredDecal;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::resolved::{Decal, Scene};

/// An image of the scene or plain white, multiplied by a colour, in sRGB or not.
/// Floats are kept as their bits.
type Recipe = (Option<usize>, [u32; 4], bool);

pub fn spawn(world: &mut World, scene: &Scene) -> Result<()> {
    let sources =
        scene.images.iter().map(|image| Ok((image.size, BASE64_STANDARD.decode(&image.pixels)?)));
    let mut baker = Baker { sources: sources.collect::<Result<_>>()?, baked: HashMap::new() };
    for decal in &scene.decals {
        let textures = baker.textures(decal, &mut world.resource_mut());
        // Bevy projects along Z, Ferrite along Y.
        let transform = Transform {
            translation: decal.position.into(),
            rotation: Quat::from_array(decal.rotation) * Quat::from_rotation_x(-FRAC_PI_2),
            scale: Vec3::from(decal.size).xzy(),
        };
        world.spawn((textures, transform));
    }
    Ok(())
}

struct Baker {
    sources: Vec<([u32; 2], Vec<u8>)>,
    baked: HashMap<Recipe, Handle<Image>>,
}

impl Baker {
    fn textures(&mut self, decal: &Decal, images: &mut Assets<Image>) -> ClusteredDecal {
        let mut texture = |source, factor: Vec4, srgb| {
            let recipe = (source, factor.to_array().map(f32::to_bits), srgb);
            self.baked
                .entry(recipe)
                .or_insert_with(|| images.add(bake(&self.sources, recipe)))
                .clone()
        };
        let albedo = decal.albedo.map_or(Vec3::ONE, Vec3::from).extend(decal.opacity);
        let finish =
            Vec4::new(0.0, decal.roughness.unwrap_or(0.5), decal.metalness.unwrap_or(0.0), 1.0);
        ClusteredDecal {
            base_color_texture: Some(texture(decal.albedo_map, albedo, true)),
            normal_map_texture: decal.normal_map.map(|map| texture(Some(map), Vec4::ONE, false)),
            metallic_roughness_texture: decal
                .roughness
                .or(decal.metalness)
                .map(|_| texture(None, finish, false)),
            ..default()
        }
    }
}

fn bake(sources: &[([u32; 2], Vec<u8>)], (source, factor, srgb): Recipe) -> Image {
    let ([width, height], pixels) =
        source.map_or(([1, 1], &[255; 4][..]), |at| (sources[at].0, &sources[at].1));
    let factor = Vec4::from(factor.map(f32::from_bits));
    let multiplied = pixels.as_chunks().0.iter().flat_map(|&pixel| match srgb {
        true => Srgba::from(LinearRgba::from_vec4(
            LinearRgba::from(Srgba::from_u8_array(pixel)).to_vec4() * factor,
        ))
        .to_u8_array(),
        false => {
            LinearRgba::from_vec4(LinearRgba::from_u8_array(pixel).to_vec4() * factor).to_u8_array()
        }
    });
    let format = if srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, multiplied.collect(), format, RenderAssetUsages::all())
}

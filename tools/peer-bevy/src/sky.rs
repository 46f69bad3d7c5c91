//! Ferrite's three-colour sky as Bevy's skybox and environment light.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::light::Skybox;
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};

use crate::resolved::Sky;

pub fn components(sky: &Sky, images: &mut Assets<Image>) -> (Skybox, EnvironmentMapLight) {
    let sharp = images.add(cube(128, 1, |height, _| gradient(sky, height)));
    let diffuse_map = images.add(cube(8, 1, |height, _| blurred(sky, height, 1.0)));
    let specular_map =
        images.add(cube(32, 6, |height, roughness| blurred(sky, height, roughness * roughness)));
    (
        Skybox { image: Some(sharp), brightness: sky.intensity, ..default() },
        EnvironmentMapLight {
            diffuse_map,
            specular_map,
            intensity: sky.intensity * sky.lighting,
            ..default()
        },
    )
}

/// The sky's light from a direction whose y is `height`.
fn gradient(sky: &Sky, height: f32) -> Vec3 {
    let (far, sharpness) = if height > 0.0 { (sky.zenith, 3.5) } else { (sky.ground, 9.0) };
    Vec3::from(sky.horizon).lerp(far.into(), 1.0 - (1.0 - height.abs()).max(0.0).powf(sharpness))
}

/// The mean over a cosine lobe, narrowed by `spread`.
fn blurred(sky: &Sky, height: f32, spread: f32) -> Vec3 {
    const SAMPLES: u32 = 128;
    let sample = |index: u32| {
        let sine = spread * ((index as f32 + 0.5) / SAMPLES as f32).sqrt();
        let across = (index as f32 * 0.618_034 * TAU).cos() * (1.0 - height * height).sqrt();
        gradient(sky, height * (1.0 - sine * sine).sqrt() + across * sine)
    };
    (0..SAMPLES).map(sample).sum::<Vec3>() / SAMPLES as f32
}

/// `light` takes a direction's y, and the mip level from 0 to 1.
fn cube(side: u32, levels: u32, light: impl Fn(f32, f32) -> Vec3) -> Image {
    let mut bytes = Vec::new();
    for (face, level) in (0..6).flat_map(|face| (0..levels).map(move |level| (face, level))) {
        let side = side >> level;
        for texel in 0..side * side {
            let at =
                (UVec2::new(texel % side, texel / side).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
            let height = [-at.y, -at.y, 1.0, -1.0, -at.y, -at.y][face] / at.extend(1.0).length();
            let color = light(height, level as f32 / (levels - 1).max(1) as f32).extend(1.0);
            bytes.extend(
                color
                    .to_array()
                    .into_iter()
                    .flat_map(|value| half::f16::from_f32(value).to_le_bytes()),
            );
        }
    }
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 6 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba16Float,
        RenderAssetUsages::all(),
    );
    image.data = Some(bytes);
    image.texture_descriptor.mip_level_count = levels;
    image.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    image
}

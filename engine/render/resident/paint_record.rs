//! A material's pattern, wear and stickers, as shaders read them.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Quat, Vec2, Vec3, Vec4};

use super::Textures;
use super::decals::{self, DecalRecord};
use super::material_record::share;
use crate::Color;
use crate::asset::{Map, Material, Sticker, Texture};
use crate::error::Error;
use crate::gpu::{Gpu, gpu_struct};
use crate::scene::Decal;

/// As in `shaders/common/decal_record.wgsl`.
const BOTH_SIDES: u32 = 64;
/// A finish that the pattern leaves as it is.
const KEPT: f32 = -1.0;

gpu_struct!(PaintRecord {
    pattern_color: Vec4,
    wear_color: Vec3,
    wear: f32,
    pattern_finish: Vec2,
    wear_finish: Vec2,
    pattern_glow: f32,
    is_brush_projected: u32,
    sticker_count: u32,
    is_painted: u32,
    stickers: [DecalRecord; Sticker::MOST],
});

pub(crate) fn is_painted(material: &Material) -> bool {
    material.pattern_map.is_some()
        || material.pattern_normal_map.is_some()
        || material.wear > 0.0
        || !material.stickers.is_empty()
        || is_brush_projected(material)
}

fn is_brush_projected(material: &Material) -> bool {
    material.anisotropy_projected && material.anisotropy > 0.0
}

impl PaintRecord {
    pub(super) fn new(
        gpu: &Gpu,
        textures: &mut Textures,
        material: &Material,
    ) -> Result<Self, Error> {
        let pattern_finish = [material.pattern_roughness, material.pattern_metalness];
        let mut record = Self {
            pattern_color: material.pattern_color.0,
            wear_color: material.wear_color.rgb(),
            wear: share(material.wear),
            pattern_finish: pattern_finish.map(|value| value.map_or(KEPT, share)).into(),
            wear_finish: [material.wear_roughness, material.wear_metalness].map(share).into(),
            pattern_glow: material.pattern_glow.max(0.0),
            is_brush_projected: is_brush_projected(material).into(),
            is_painted: is_painted(material).into(),
            ..Self::default()
        };
        let drawable = material.stickers.iter().filter(|it| decals::is_drawable(&as_decal(it)));
        for (slot, sticker) in record.stickers.iter_mut().zip(drawable) {
            *slot = decals::record(gpu, textures, &as_decal(sticker), 0.0)?;
            slot.flags |= if sticker.placing.both_sides { BOTH_SIDES } else { 0 };
            record.sticker_count += 1;
        }
        Ok(record)
    }
}

fn as_decal(sticker: &Sticker) -> Decal {
    let placing = &sticker.placing;
    let size = sticker.size();
    let depth = size.max_element() * 2.0 / 3.0;
    Decal {
        // A decal faces its own +Y.
        rotation: placing.rotation() * Quat::from_rotation_x(FRAC_PI_2),
        albedo: Some(placing.color),
        albedo_map: Some(sticker.image.clone()),
        normal_map: sticker.normal_map.clone(),
        roughness: Some(share(placing.roughness)),
        metalness: Some(share(placing.metalness)),
        emission: Some(Color::BLACK),
        angle_fade_degrees: [68.0, 78.0],
        ..Decal::new(placing.position, Vec3::new(size.x, depth, size.y))
    }
}

/// One of the pattern's maps, laid out for coordinates in lengths of the model.
pub(super) fn tiled(map: &Map, material: &Material) -> Map {
    let [width, height] = match &material.pattern_map.as_ref().unwrap_or(map).texture {
        Texture::Image(image) => image.size().map(|side| side as f32),
        Texture::View(_) => [1.0; 2],
    };
    let tiles = Vec2::new(1.0, width / height) * material.pattern_repeat;
    // v runs down, so this turns the coordinates clockwise and the picture the other way.
    let transform = Affine2::from_translation(material.pattern_offset * Vec2::new(-1.0, 1.0))
        * Affine2::from_scale(tiles)
        * Affine2::from_angle(material.pattern_degrees.to_radians());
    Map { transform, uv_set: 0, ..map.clone() }
}

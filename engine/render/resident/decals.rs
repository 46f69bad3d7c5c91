//! A scene's decals on the GPU, and the order in which they are drawn.

use std::sync::Arc;

use glam::{Mat4, Quat, UVec3, Vec2, Vec3, Vec4};
use wgpu::BufferUsages;

use super::material_record::bits;
use super::{Textures, Usage};
use crate::asset::Image;
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, gpu_struct};
use crate::scene::{Bounds, Decal, Decals};

const NO_MAP: u32 = u32::MAX;
const WRITES_NORMAL: u32 = 2;

gpu_struct!(DecalRecord {
    rotation: Vec4,
    position: Vec3,
    opacity: f32,
    size: Vec3,
    flags: u32,
    albedo: Vec3,
    roughness: f32,
    emission: Vec3,
    metalness: f32,
    layers: UVec3,
    depth_fade: f32,
    angle_fade: Vec2,
    death: f32,
    fade_seconds: f32,
});

impl DecalRecord {
    pub fn bounds(&self) -> Bounds {
        let transform =
            Mat4::from_rotation_translation(Quat::from_vec4(self.rotation), self.position);
        Bounds::around(Vec3::ZERO, self.size.abs() / 2.0).transformed(transform)
    }
}

pub(crate) struct DecalList {
    /// Each stays at its index for life, so adding one uploads one.
    pub records: GpuVec<DecalRecord>,
    /// Indices, bottom first. Only the first `count` are in use.
    pub order: GpuVec<u32>,
    pub count: u32,
    /// A bit for each G-buffer target that any decal has ever named.
    pub channels: u32,
    pub revision: u64,
}

impl DecalList {
    pub fn new(gpu: &Gpu) -> Self {
        let records = GpuVec::new(gpu, "decals", BufferUsages::STORAGE);
        let order = GpuVec::new(gpu, "decal order", BufferUsages::VERTEX);
        Self { records, order, count: 0, channels: 0, revision: 0 }
    }

    pub fn bends_normals(&self) -> bool {
        self.channels & WRITES_NORMAL != 0
    }

    pub fn update(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        decals: &Decals,
    ) -> Result<(), Error> {
        if self.revision == decals.slots.revision() {
            return Ok(());
        }
        let mut order = Vec::with_capacity(decals.len());
        for &(id, born) in decals.ages.iter().filter(|&&(id, _)| is_drawable(&decals.slots[id])) {
            if decals.slots.has_changed_since(id, self.revision) {
                let record = record(gpu, textures, &decals.slots[id], born)?;
                self.channels |= record.flags;
                self.records.set(id.index(), record);
            }
            order.push((decals.slots[id].priority, id.index() as u32));
        }
        // The sort is stable, so equal priorities stay oldest first.
        order.sort_by_key(|&(priority, _)| priority);
        order.iter().enumerate().for_each(|(place, &(_, index))| self.order.set(place, index));
        self.records.upload(gpu)?;
        self.order.upload(gpu)?;
        self.count = order.len() as u32;
        self.revision = decals.slots.revision();
        Ok(())
    }
}

/// A flat box has no inside, and dividing by its size would put NaN in the G-buffer.
pub(super) fn is_drawable(decal: &Decal) -> bool {
    let has_inside = decal.size.is_finite() && decal.size.abs().min_element() > 1e-9;
    has_inside && decal.position.is_finite() && decal.rotation.is_finite() && decal.opacity > 0.0
}

pub(super) fn record(
    gpu: &Gpu,
    textures: &mut Textures,
    decal: &Decal,
    born: f32,
) -> Result<DecalRecord, Error> {
    let mut layer = |image: &Option<Arc<Image>>, usage| match image {
        Some(image) => textures.get_image(gpu, image, usage).map(|layer| layer.index),
        None => Ok(NO_MAP),
    };
    let color_usage = match decal.shape_map {
        Some(_) => Usage::OpaqueDecalColor,
        None => Usage::DecalColor,
    };
    // In the order of the shader's flags, which is that of the G-buffer's targets.
    let flags = [
        decal.albedo.is_some() || decal.albedo_map.is_some(),
        decal.normal_map.is_some(),
        decal.emission.is_some(),
        decal.roughness.is_some(),
        decal.metalness.is_some(),
        decal.dither,
    ];
    let [whole, gone] =
        decal.angle_fade_degrees.map(|degrees| degrees.clamp(0.0, 180.0).to_radians().cos());
    Ok(DecalRecord {
        rotation: Vec4::from(decal.rotation).normalize_or(Quat::IDENTITY.into()),
        position: decal.position,
        opacity: decal.opacity.min(1.0) * decal.albedo.map_or(1.0, |albedo| albedo.0.w),
        size: decal.size.with_y(decal.size.y.abs()),
        flags: bits(flags),
        albedo: decal.albedo.map_or(Vec3::ONE, |albedo| albedo.rgb()),
        roughness: decal.roughness.unwrap_or(0.0),
        emission: decal
            .emission
            .map_or(Vec3::ZERO, |emission| emission.rgb().min(Vec3::splat(6e4))),
        metalness: decal.metalness.unwrap_or(0.0),
        layers: UVec3::new(
            layer(&decal.albedo_map, color_usage)?,
            layer(&decal.shape_map, Usage::DecalColor)?,
            layer(&decal.normal_map, Usage::DecalNormal)?,
        ),
        depth_fade: decal.depth_fade.max(1e-6),
        // smoothstep needs its edges apart.
        angle_fade: Vec2::new(gone.min(whole - 1e-4), whole),
        death: decal.lifetime.map_or(1e30, |lifetime| born + lifetime),
        fade_seconds: decal.fade_seconds.min(decal.lifetime.unwrap_or(1.0)).max(1e-6),
    })
}

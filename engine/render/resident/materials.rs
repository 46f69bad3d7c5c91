//! Every material in one storage buffer.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::{TextureSource, Textures, Usage};
use crate::asset::{AlphaMode, Map, Material, Shading, Wrap};
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Ranges, Residents, gpu_struct, key_of};

/// The G-buffer has 15 bits for the id.
const MOST_MATERIALS: u32 = 1 << 15;

gpu_struct!(Finish {
    reflectance: Vec3,
    grazing: f32,
    coat: f32,
    coat_roughness: f32,
    shading: u32,
    transmission: f32,
});

gpu_struct!(MapRecord { u: Vec3, layer: u32, v: Vec3, flags: u32 });

gpu_struct!(MaterialRecord {
    albedo: Vec4,
    emission: Vec3,
    alpha_cutoff: f32,
    roughness: f32,
    metalness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    pulse: Vec2,
    _padding: Vec2,
    finish: Finish,
    maps: [MapRecord; 5],
});

/// The part of a material that a draw cannot look up, and has to be set up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MaterialState {
    pub blended: bool,
    pub masked: bool,
    pub double_sided: bool,
    /// Albedo, normal, roughness and metalness, occlusion, emission.
    pub maps: [Option<MapState>; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MapState {
    pub source: TextureSource,
    pub wrap: [Wrap; 2],
    pub nearest: bool,
}

pub(crate) struct Materials {
    resident: Residents<Material, (u32, MaterialState)>,
    ids: Ranges,
    pub records: GpuVec<MaterialRecord>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            resident: Residents::default(),
            ids: Ranges::default(),
            records: GpuVec::new(gpu, "materials", wgpu::BufferUsages::STORAGE),
        }
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        material: &Arc<Material>,
    ) -> Result<(u32, MaterialState), Error> {
        if let Some(&found) = self.resident.get(key_of(material)) {
            return Ok(found);
        }
        let mut record = record(material);
        let mut state = MaterialState {
            blended: material.alpha_mode == AlphaMode::Blend || material.transmission > 0.0,
            masked: matches!(material.alpha_mode, AlphaMode::Mask(_)),
            double_sided: material.double_sided,
            maps: [None; 5],
        };
        let maps = [
            (&material.albedo_map, Usage::Color),
            (&material.normal_map, Usage::Data),
            (&material.roughness_metalness_map, Usage::Data),
            (&material.occlusion_map, Usage::Data),
            (&material.emission_map, Usage::Color),
        ];
        for (slot, (map, usage)) in maps.into_iter().enumerate() {
            let Some(map) = map else { continue };
            let layer = textures.get(gpu, &map.texture, usage)?;
            record.maps[slot] =
                map_record(map, layer.index, matches!(layer.source, TextureSource::View(_)));
            state.maps[slot] =
                Some(MapState { source: layer.source, wrap: map.wrap, nearest: map.nearest });
        }
        let id = self.ids.take(1);
        if id.start == MOST_MATERIALS {
            self.ids.give_back(id);
            return Err(Error::Limit(format!(
                "more than {MOST_MATERIALS} materials are in use at once"
            )));
        }
        self.records.set(id.start as usize, record);
        Ok(*self.resident.get_or_insert(material, || (id.start, state)))
    }

    pub fn sweep(&mut self) {
        self.resident.sweep().into_iter().for_each(|(id, _)| self.ids.give_back(id..id + 1));
    }
}

fn record(material: &Material) -> MaterialRecord {
    // KHR_materials_ior and KHR_materials_specular.
    let head_on =
        ((material.ior - 1.0) / (material.ior + 1.0)).powi(2) * material.specular_color.rgb();
    let (shading, least_coat, least_coat_roughness) = match material.shading {
        Shading::Standard => (0, 0.0, 0.0),
        Shading::Character => (1, 1.0, 0.15),
        Shading::Unlit => (2, 0.0, 0.0),
    };
    MaterialRecord {
        albedo: material.albedo.0,
        emission: material.emission.rgb(),
        alpha_cutoff: match material.alpha_mode {
            AlphaMode::Opaque => 0.0,
            AlphaMode::Mask(cutoff) => cutoff.max(0.0),
            AlphaMode::Blend => -1.0,
        },
        roughness: material.roughness.clamp(0.0, 1.0),
        metalness: material.metalness.clamp(0.0, 1.0),
        normal_scale: material.normal_scale,
        occlusion_strength: material.occlusion_strength,
        pulse: material
            .pulse
            .filter(|[_, spacing]| *spacing > 0.0)
            .map_or(Vec2::ZERO, |[speed, spacing]| Vec2::new(speed, 1.0) / spacing),
        finish: Finish {
            reflectance: head_on.min(Vec3::ONE) * material.specular,
            grazing: material.specular,
            coat: if material.coat > 0.0 { material.coat } else { least_coat },
            coat_roughness: material.coat_roughness.max(least_coat_roughness),
            shading,
            transmission: material.transmission,
        },
        ..Default::default()
    }
}

fn map_record(map: &Map, layer: u32, from_view: bool) -> MapRecord {
    let rows = glam::Mat3::from(map.transform).transpose();
    MapRecord {
        u: rows.x_axis,
        layer,
        v: rows.y_axis,
        flags: u32::from(map.uv_set > 0) | u32::from(from_view) << 1,
    }
}

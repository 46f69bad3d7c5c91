//! A ray may meet any material, and a shader cannot bind every array. So the maps are copied into
//! one atlas.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Target, gpu_struct};
use crate::render::resident::material_record::MAP_SLOTS;
use crate::render::resident::{Layer, Textures};

/// Wide enough for two of the largest maps, with their borders.
const PAGE_SIDE: u32 = 4104;
/// Maps are halved until they fit about this many texels, which take 256 MB.
const MOST_TEXELS: u64 = 1 << 26;

gpu_struct!(RayMap { corner: u32, size: u32, page: u32, is_srgb: u32 });

/// Each material's maps, by its id.
pub(super) type MaterialMaps = BTreeMap<u32, [Option<Layer>; MAP_SLOTS]>;

pub(super) struct Atlas {
    pub pages: Target,
    /// For each slot of each material.
    pub places: GpuVec<RayMap>,
}

/// One mip of one picture, and where it goes.
struct Cutting<'a> {
    array: &'a wgpu::Texture,
    layer: u32,
    mip: u32,
    corner: [u32; 3],
}

impl Cutting<'_> {
    fn size(&self) -> [u32; 2] {
        [self.array.width(), self.array.height()].map(|side| (side >> self.mip).max(1))
    }

    /// The picture, and around it a border from its opposite sides.
    fn copy(&self, encoder: &mut wgpu::CommandEncoder, pages: &wgpu::Texture) {
        let [x, y, page] = self.corner;
        // Where each strip starts in the picture and in the atlas, and its length.
        let strips = |corner: u32, side: u32| {
            [(side - 1, corner - 1, 1), (0, corner, side), (0, corner + side, 1)]
        };
        for (from_x, to_x, width) in strips(x, self.size()[0]) {
            for (from_y, to_y, height) in strips(y, self.size()[1]) {
                let from = wgpu::TexelCopyTextureInfo {
                    mip_level: self.mip,
                    origin: wgpu::Origin3d { x: from_x, y: from_y, z: self.layer },
                    ..self.array.as_image_copy()
                };
                let origin = wgpu::Origin3d { x: to_x, y: to_y, z: page };
                let to = wgpu::TexelCopyTextureInfo { origin, ..pages.as_image_copy() };
                let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
                encoder.copy_texture_to_texture(from, to, size);
            }
        }
    }
}

impl Atlas {
    /// No map keeps a side longer than `longest`.
    pub fn new(
        gpu: &Gpu,
        textures: &Textures,
        materials: &MaterialMaps,
        longest: u32,
    ) -> Result<Self, Error> {
        let pictures = materials.values().flatten().flatten().filter_map(|&layer| {
            let (array, index) = textures.texels_of(layer)?;
            Some((layer, Cutting { array, layer: index, mip: 0, corner: [0; 3] }))
        });
        let mut cuttings: BTreeMap<_, _> = pictures.collect();
        shrink(&mut cuttings, longest);
        let size = shelve(cuttings.values_mut().collect());
        let pages = Target::new(gpu, "maps for rays", size, wgpu::TextureFormat::Rgba8Unorm);
        gpu.submit("maps for rays", |encoder| {
            cuttings.values().for_each(|cutting| cutting.copy(encoder, pages.texture()));
        });

        let mut places = GpuVec::new(gpu, "places of maps for rays", wgpu::BufferUsages::STORAGE);
        for (&id, maps) in materials {
            for (slot, map) in maps.iter().enumerate() {
                let place = map.and_then(|layer| cuttings.get(&layer)).map(|cutting| RayMap {
                    corner: cutting.corner[0] | cutting.corner[1] << 16,
                    size: cutting.size()[0] | cutting.size()[1] << 16,
                    page: cutting.corner[2],
                    is_srgb: cutting.array.format().is_srgb().into(),
                });
                places.set(id as usize * MAP_SLOTS + slot, place.unwrap_or_default());
            }
        }
        places.upload(gpu)?;
        Ok(Self { pages, places })
    }
}

fn shrink(cuttings: &mut BTreeMap<Layer, Cutting>, longest: u32) {
    for limit in std::iter::successors(Some(longest), |side| (*side > 1).then_some(side / 2)) {
        for cutting in cuttings.values_mut() {
            while cutting.size().iter().any(|&side| side > limit) {
                cutting.mip += 1;
            }
        }
        let areas =
            cuttings.values().map(|cutting| u64::from(cutting.size()[0] * cutting.size()[1]));
        if areas.sum::<u64>() <= MOST_TEXELS {
            return;
        }
    }
}

/// Lays them in rows, tallest first. Returns the size that the pages need.
fn shelve(mut cuttings: Vec<&mut Cutting>) -> [u32; 3] {
    cuttings.sort_by_key(|cutting| std::cmp::Reverse(cutting.size()[1]));
    let mut needed = [1; 3];
    let [mut x, mut y, mut page] = [0; 3];
    let mut row_height = 0;
    for cutting in cuttings {
        let [width, height] = cutting.size().map(|side| side + 2);
        if x + width > PAGE_SIDE {
            x = 0;
            y += std::mem::take(&mut row_height);
        }
        if y + height > PAGE_SIDE {
            y = 0;
            page += 1;
        }
        cutting.corner = [x + 1, y + 1, page];
        x += width;
        row_height = row_height.max(height);
        needed = [needed[0].max(x), needed[1].max(y + height), page + 1];
    }
    needed
}

//! Every material in one storage buffer.

use std::sync::Arc;

use super::material_record::{MAP_SLOTS, MapRecord, MaterialRecord, PATTERN_SLOT, bits, maps_of};
use super::paint_record::{PaintRecord, is_painted, tiled};
use super::{Layer, Preparation, TextureSource, Textures, Usage};
use crate::asset::{AlphaMode, Image, Map, Material, Texture, Wrap};
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Ranges, Residents, key_of};

/// The G-buffer has 15 bits for the id.
const MOST_MATERIALS: u32 = 1 << 15;
/// The slots that have a binding each. The rest share one.
const OWN_BINDINGS: usize = 5;
/// No less alpha than this is as good as opaque.
pub(super) const SOLID_ALPHA: f32 = 0.99;

/// The part of a material that a draw cannot look up, and has to be set up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MaterialState {
    /// By its alpha, or as glass.
    pub blended: bool,
    pub glass: bool,
    pub layered: bool,
    pub painted: bool,
    pub masked: bool,
    pub double_sided: bool,
    /// A bit for each slot that has a map.
    pub filled: u32,
    /// Albedo, normal, roughness and metalness, occlusion, emission; then all the layers' maps.
    pub maps: [Option<MapState>; OWN_BINDINGS + 1],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MapState {
    pub source: TextureSource,
    pub wrap: [Wrap; 2],
    pub nearest: bool,
}

pub(crate) struct ResidentMaterial {
    pub id: u32,
    pub state: MaterialState,
    /// It is no glass, and its own alpha is full everywhere.
    pub is_solid: bool,
    pub maps: [Option<Layer>; MAP_SLOTS],
}

pub(crate) struct Materials {
    /// With their maps as they are, and with those in blocks.
    resident: [Residents<Material, ResidentMaterial>; 2],
    ids: Ranges,
    pub records: GpuVec<MaterialRecord>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            resident: Default::default(),
            ids: Ranges::default(),
            records: GpuVec::new(gpu, "materials", wgpu::BufferUsages::STORAGE),
        }
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        material: &Arc<Material>,
        Preparation { compressed, .. }: Preparation,
    ) -> Result<&ResidentMaterial, Error> {
        let which = usize::from(compressed);
        if self.resident[which].get(key_of(material)).is_none() {
            let added = self.add(gpu, textures, material, compressed)?;
            self.resident[which].get_or_insert(material, || added);
        }
        Ok(self.resident[which].get(key_of(material)).expect("it has just been added"))
    }

    fn add(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        material: &Material,
        compressed: bool,
    ) -> Result<ResidentMaterial, Error> {
        let mut record = MaterialRecord::new(material);
        record.paint = PaintRecord::new(gpu, textures, material)?;
        let has_holes = has_holes(material);
        let mut maps = [None; MAP_SLOTS];
        let mut states = [None; OWN_BINDINGS + 1];
        for (slot, map, usage) in usages(material, has_holes) {
            let layer = if compressed && bears_compression(material, slot, map) {
                textures.get_compressed(gpu, &map.texture, usage)?
            } else {
                textures.get(gpu, &map.texture, usage)?
            };
            let tiled = (slot >= PATTERN_SLOT).then(|| tiled(map, material));
            record.maps[slot] = MapRecord::new(tiled.as_ref().unwrap_or(map), layer, usage);
            maps[slot] = Some(layer);
            // The shader wraps the layers' maps itself.
            let own = slot < OWN_BINDINGS;
            states[slot.min(OWN_BINDINGS)] = Some(MapState {
                source: layer.source,
                wrap: if own { map.wrap } else { [Wrap::Repeat; 2] },
                nearest: own && map.nearest,
            });
        }
        let glass = material.transmission > 0.0;
        let state = MaterialState {
            blended: material.alpha_mode == AlphaMode::Blend || glass,
            glass,
            layered: record.finish.layered != 0,
            painted: is_painted(material),
            masked: matches!(material.alpha_mode, AlphaMode::Mask(_)),
            // The far side of a volume is its way out, and no second surface.
            double_sided: material.double_sided && record.glass.thickness == 0.0,
            filled: bits(maps.map(|map| map.is_some())),
            maps: states,
        };
        let id = self.ids.take(1);
        if id.start == MOST_MATERIALS {
            self.ids.give_back(id);
            return Err(Error::Limit(format!(
                "more than {MOST_MATERIALS} materials are in use at once"
            )));
        }
        self.records.set(id.start as usize, record);
        let is_solid = !glass && !has_holes && material.albedo.0.w >= SOLID_ALPHA;
        Ok(ResidentMaterial { id: id.start, state, is_solid, maps })
    }

    pub fn sweep(&mut self) {
        for ResidentMaterial { id, .. } in self.resident.iter_mut().flat_map(Residents::sweep) {
            self.ids.give_back(id..id + 1);
        }
    }
}

/// The pictures that would be held in blocks, were they large enough.
pub(super) fn compressible_images(material: &Material) -> impl Iterator<Item = (&Image, Usage)> {
    usages(material, has_holes(material))
        .filter(|&(slot, map, _)| bears_compression(material, slot, map))
        .filter_map(|(_, map, usage)| Some((image_of(map)?, usage)))
}

/// The layers' maps must all be of one class, and pixel art must keep each texel. A block's alpha
/// may be a little short of full, which a cutoff near one would take for a hole.
fn bears_compression(material: &Material, slot: usize, map: &Map) -> bool {
    let is_strict = matches!(
        material.alpha_mode,
        AlphaMode::Mask(cutoff) if cutoff > 0.95 * material.albedo.0.w
    );
    slot < OWN_BINDINGS && !map.nearest && !(slot == 0 && is_strict)
}

fn image_of(map: &Map) -> Option<&Image> {
    if let Texture::Image(image) = &map.texture { Some(image) } else { None }
}

fn has_holes(material: &Material) -> bool {
    let is_clear = |texel: &[u8; 4]| f32::from(texel[3]) < SOLID_ALPHA * 255.0;
    let Some(map) = &material.albedo_map else { return false };
    material.alpha_mode != AlphaMode::Opaque
        && image_of(map).is_none_or(|image| image.pixels().iter().any(is_clear))
}

/// Each map with its slot. A view's target cannot lie in an array, so it is no layer's map.
fn usages(material: &Material, has_holes: bool) -> impl Iterator<Item = (usize, &Map, Usage)> {
    let maps = maps_of(material);
    let layer_sizes = maps[OWN_BINDINGS..].iter().flatten().filter_map(|map| image_of(map));
    let largest = layer_sizes.map(Image::size).max_by_key(|[width, height]| width * height);
    let albedo = match material.alpha_mode {
        AlphaMode::Blend if has_holes => Usage::Blended,
        AlphaMode::Mask(cutoff) if has_holes && cutoff > 0.0 => {
            Usage::Cutout((cutoff / material.albedo.0.w * 255.0).ceil() as u8)
        }
        _ => Usage::Color,
    };
    let own = [albedo, Usage::Normal, Usage::Data, Usage::Data, Usage::Color];
    maps.into_iter().enumerate().filter_map(move |(slot, map)| {
        let map = map?;
        let as_layer = || match largest? {
            size if slot == PATTERN_SLOT => image_of(map).map(|_| Usage::Pattern(size)),
            size if size == image_of(map)?.size() => Some(Usage::Data),
            size => Some(Usage::Layer(size)),
        };
        Some((slot, map, own.get(slot).copied().or_else(as_layer)?))
    })
}

//! The scene as the GPU holds it.
//! Things are uploaded when first drawn, and freed when their last `Arc` goes.

pub(super) mod batches;
pub(super) mod decals;
pub(super) mod instances;
pub(super) mod materials;
mod meshes;
mod mips;
mod parts;
mod textures;

pub(super) use batches::{Batch, DrawState, Kind};
pub(super) use decals::DecalList;
pub(super) use instances::Instances;
pub(super) use meshes::VERTEX_BUFFERS;
pub(super) use textures::{TextureSource, Textures, Usage};

use crate::gpu::Gpu;

/// What all scenes share.
pub(super) struct Content {
    pub meshes: meshes::Meshes,
    pub materials: materials::Materials,
    pub textures: Textures,
}

impl Content {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            meshes: meshes::Meshes::new(gpu),
            materials: materials::Materials::new(gpu),
            textures: Textures::new(gpu),
        }
    }

    /// Bytes by resource.
    pub fn memory(&self) -> Vec<(String, u64)> {
        let meshes = &self.meshes;
        let buffers = [
            ("vertices", meshes.positions.buffer.size() + meshes.attributes.buffer.size()),
            ("indices", meshes.indices.buffer.size()),
            ("skin weights and morphs", meshes.deformations.buffer.size()),
            ("materials", self.materials.records.buffer.size()),
        ];
        buffers
            .into_iter()
            .map(|(name, bytes)| (name.to_owned(), bytes))
            .chain(self.textures.memory())
            .collect()
    }

    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.materials.sweep();
        self.textures.sweep();
    }
}

//! The scene as the GPU holds it.
//! Things are uploaded when first drawn, and freed when their last `Arc` goes.

pub(super) mod batches;
pub(super) mod bodies;
mod compressed;
pub(super) mod decals;
pub(super) mod instances;
pub(super) mod material_record;
pub(super) mod materials;
pub(super) mod meshes;
mod mips;
mod outlines;
pub(super) mod paint_record;
pub(super) mod parts;
mod pass_buffers;
mod preparation;
mod texture_class;
mod textures;

pub(super) use batches::{Batch, DrawState, Kind, Overlay};
pub(super) use decals::DecalList;
pub(super) use instances::Instances;
pub(super) use meshes::VERTEX_BUFFERS;
pub(super) use preparation::Preparation;
pub use preparation::prepare_model;
pub(super) use texture_class::Usage;
pub(super) use textures::{Layer, TextureSource, Textures};

use crate::asset::Texture;
use crate::error::Error;
use crate::gpu::Gpu;
use crate::view::{Binding, Pass, View};

/// What all scenes share.
pub(super) struct Content {
    pub meshes: meshes::Meshes,
    pub materials: materials::Materials,
    pub bodies: bodies::Bodies,
    pub outlines: outlines::Outlines,
    pub textures: Textures,
    pub pass_buffers: pass_buffers::PassBuffers,
}

impl Content {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            meshes: meshes::Meshes::new(gpu),
            materials: materials::Materials::new(gpu),
            bodies: bodies::Bodies::new(gpu),
            outlines: Default::default(),
            textures: Textures::new(gpu),
            pass_buffers: Default::default(),
        }
    }

    /// Uploads the buffers and images that the view's own passes bind.
    pub fn prepare_passes(&mut self, gpu: &Gpu, view: &View) -> Result<(), Error> {
        for (_, binding) in view.running_passes().flat_map(Pass::bindings) {
            match binding {
                Binding::Buffer(buffer) => self.pass_buffers.update(gpu, buffer)?,
                Binding::Texture(Texture::Image(image)) => self.textures.upload_alone(gpu, image),
                Binding::Texture(Texture::View(_)) | Binding::Target(_) => {}
            }
        }
        Ok(())
    }

    /// Bytes by resource.
    pub fn memory(&self) -> Vec<(String, u64)> {
        let meshes = &self.meshes;
        let buffers = [
            ("vertices", meshes.positions.buffer.size() + meshes.attributes.buffer.size()),
            ("indices", meshes.indices.buffer.size()),
            ("skin weights and morphs", meshes.deformations.buffer.size()),
            ("materials", self.materials.records.buffer.size() + self.bodies.ridges.buffer.size()),
        ];
        buffers
            .into_iter()
            .map(|(name, bytes)| (name.to_owned(), bytes))
            .chain(self.textures.memory())
            .chain(self.pass_buffers.memory())
            .collect()
    }

    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.materials.sweep();
        self.bodies.sweep();
        self.outlines.sweep();
        self.textures.sweep();
        self.pass_buffers.sweep();
    }
}

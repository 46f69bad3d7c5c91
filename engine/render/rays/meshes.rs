//! The heap that rays cross: a tree for each mesh, and one over them all.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec4;
use rayon::prelude::*;

use super::tree;
use crate::asset::{Geometry, RestPlace};
use crate::box_tree::BoxTree;
use crate::error::Error;
use crate::gpu::{Gpu, Heap, Residents, key_of};
use crate::render::resident::meshes::{attributes, turned_attributes};
use crate::scene::Part;

pub(super) struct RayMesh {
    pub tree: BoxTree,
    pub words: Range<u32>,
}

pub(super) struct RayMeshes {
    pub heap: Heap<UVec4>,
    rigid: Residents<Geometry, Arc<RayMesh>>,
    /// What lasts only until the next rebuild: posed meshes, and the scene's tree.
    passing: Vec<Range<u32>>,
}

impl RayMeshes {
    pub fn new(gpu: &Gpu) -> Self {
        let heap = Heap::new(gpu, "triangles for rays", wgpu::BufferUsages::STORAGE);
        Self { heap, rigid: Residents::default(), passing: Vec::new() }
    }

    /// Starts a rebuild, and makes the trees that are missing, side by side.
    pub fn prepare(&mut self, gpu: &Gpu, mut geometries: Vec<&Arc<Geometry>>) -> Result<(), Error> {
        let unused = self.rigid.sweep().into_iter().map(|mesh| mesh.words.clone());
        self.passing.drain(..).chain(unused).for_each(|words| self.heap.remove(words));

        geometries.retain(|geometry| self.rigid.get(key_of(geometry)).is_none());
        // In the scene's order, so that the same scene always gives the same heap.
        let mut seen = std::collections::HashSet::new();
        geometries.retain(|geometry| seen.insert(key_of(geometry)));
        let build = |geometry: &&Arc<Geometry>| {
            let at_rest = |vertex| attributes(geometry, vertex);
            tree::mesh_words(&geometry.positions, &[], &geometry.indices, at_rest)
        };
        let built: Vec<_> = geometries.par_iter().map(build).collect();
        self.heap.reserve(gpu, built.iter().map(|(_, words)| words.len()).sum())?;
        for (geometry, (tree, words)) in geometries.into_iter().zip(built) {
            let words = self.heap.add(gpu, &words);
            self.rigid.get_or_insert(geometry, || Arc::new(RayMesh { tree, words }));
        }
        Ok(())
    }

    /// A deformed part's is in the model's space. Any other must have been prepared.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        part: &Part,
        painted: Option<&RestPlace>,
    ) -> Result<Arc<RayMesh>, Error> {
        let geometry = &part.primitive.geometry;
        if let Some(mesh) = self.rigid.get(key_of(geometry)).filter(|_| !part.is_deformed()) {
            return Ok(mesh.clone());
        }
        let positions: Vec<_> =
            (0..geometry.positions.len()).map(|vertex| part.position_in_model(vertex)).collect();
        let posed = |vertex| {
            let (normal, tangent) = part.directions_in_model(vertex);
            turned_attributes(geometry, vertex, normal, tangent)
        };
        // Rays tell front from back by the winding, which a mirroring pose has reversed.
        let mut indices = geometry.indices.clone();
        if part.is_mirrored_in_model() {
            indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.reverse());
        }
        let at_rest = painted.map(|place| place.positions(geometry)).unwrap_or_default();
        let (tree, words) = tree::mesh_words(&positions, &at_rest, &indices, posed);
        Ok(Arc::new(RayMesh { tree, words: self.add_passing(gpu, &words)? }))
    }

    pub fn add_passing(&mut self, gpu: &Gpu, words: &[UVec4]) -> Result<Range<u32>, Error> {
        self.heap.reserve(gpu, words.len())?;
        let range = self.heap.add(gpu, words);
        self.passing.push(range.clone());
        Ok(range)
    }
}

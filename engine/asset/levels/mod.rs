//! Levels of detail: coarser lists of triangles over a mesh's own vertices.

mod seams;
mod simplify;
#[cfg(test)]
mod tests;
mod vertices;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Mat4;
use rayon::prelude::*;

use super::{AlphaMode, Geometry, Model, Topology, prepared};

/// Besides the mesh itself. The culling shader has four bits for a level, and one value means none.
const MOST_LEVELS: usize = 14;
/// A smaller mesh has nothing to spare.
const FEWEST_TRIANGLES: usize = 24;
/// A smaller model is simplified sooner than a file is read.
const WORTH_CACHING_TRIANGLES: usize = 200;
/// Raise it with any change to what is made.
const RECIPE: &str = "levels 1";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    /// Empty once the whole mesh is too small to see.
    pub indices: Vec<u32>,
    /// How far its worst patch strays from the mesh on average, in the mesh's units.
    /// It grows from level to level.
    pub error: f32,
}

/// One geometry, and where its model shows it.
struct Placed<'a> {
    geometry: &'a Geometry,
    places: Vec<Mat4>,
    /// A blended mesh looks different if its triangles change places.
    keeps_order: bool,
}

impl Geometry {
    /// Finest first. Empty until [`Model::make_levels`] has seen it.
    pub(crate) fn levels(&self) -> &[Level] {
        self.derived.levels.get().map_or(&[], Vec::as_slice)
    }

    fn lacks_levels(&self) -> bool {
        self.topology == Topology::Triangles
            && self.indices.len() >= 3 * FEWEST_TRIANGLES
            && self.derived.levels.get().is_none()
    }
}

impl Model {
    /// A program's own mesh may be made anew for every frame, so it gets none.
    pub(crate) fn lacks_levels(&self) -> bool {
        let mut primitives = self.nodes.iter().flat_map(|node| &node.primitives);
        !self.is_from_mesh && primitives.any(|primitive| primitive.geometry.lacks_levels())
    }

    /// Reads them from the cache, or makes them and leaves them there.
    pub(crate) fn make_levels(&self) {
        if !self.lacks_levels() {
            return;
        }
        let meshes = self.placed_meshes();
        let indices: usize = meshes.iter().map(|mesh| mesh.geometry.indices.len()).sum();
        let all = if indices < 3 * WORTH_CACHING_TRIANGLES {
            make(&meshes)
        } else {
            decode(&prepared::cached(key(&meshes), || encode(&make(&meshes))))
        };
        for (mesh, levels) in meshes.iter().zip(all) {
            mesh.geometry.derived.levels.get_or_init(|| levels);
        }
    }

    /// In the order of their first use.
    fn placed_meshes(&self) -> Vec<Placed<'_>> {
        let places = self.model_from_nodes(self.nodes.iter().map(|node| node.transform));
        let mut known = BTreeMap::new();
        let mut meshes = Vec::new();
        for (node, place) in self.nodes.iter().zip(places) {
            for primitive in &node.primitives {
                let geometry = &primitive.geometry;
                let index = *known.entry(Arc::as_ptr(geometry)).or_insert_with(|| {
                    meshes.push(Placed { geometry, places: Vec::new(), keeps_order: false });
                    meshes.len() - 1
                });
                let is_skinned = node.skin.is_some() && !geometry.joints.is_empty();
                meshes[index].places.push(if is_skinned { Mat4::IDENTITY } else { place });
                meshes[index].keeps_order |=
                    self.materials[primitive.material].alpha_mode == AlphaMode::Blend;
            }
        }
        meshes.retain(|mesh| mesh.geometry.topology == Topology::Triangles);
        meshes
    }
}

fn make(meshes: &[Placed]) -> Vec<Vec<Level>> {
    let seams = seams::find(meshes);
    let levels = meshes.par_iter().zip(seams).map(|(mesh, seams)| {
        if mesh.geometry.indices.len() < 3 * FEWEST_TRIANGLES {
            return Vec::new();
        }
        simplify::levels(mesh.geometry, &seams, mesh.keeps_order)
    });
    levels.collect()
}

/// Of all that [`make`] reads.
fn key(meshes: &[Placed]) -> blake3::Hash {
    use bytemuck::cast_slice;
    let mut hasher = blake3::Hasher::new();
    hasher.update(RECIPE.as_bytes());
    for Placed { geometry, places, keeps_order } in meshes {
        let lists: [&[u8]; 10] = [
            &[u8::from(*keeps_order)],
            cast_slice(places),
            cast_slice(&geometry.indices),
            cast_slice(&geometry.positions),
            cast_slice(&geometry.normals),
            cast_slice(&geometry.uvs[0]),
            cast_slice(&geometry.uvs[1]),
            cast_slice(&geometry.colors),
            cast_slice(&geometry.joints),
            cast_slice(&geometry.weights),
        ];
        let morphs = geometry.morphs.iter().map(|morph| cast_slice(&morph.positions));
        for list in lists.into_iter().chain(morphs) {
            hasher.update(&(list.len() as u64).to_le_bytes()).update(list);
        }
    }
    hasher.finalize()
}

/// For each mesh, the number of its levels. For each of those, its error, its length and indices.
fn encode(meshes: &[Vec<Level>]) -> Vec<u8> {
    let mut words = Vec::new();
    for levels in meshes {
        words.push(levels.len() as u32);
        for Level { indices, error } in levels {
            words.extend([error.to_bits(), indices.len() as u32]);
            words.extend(indices);
        }
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn decode(bytes: &[u8]) -> Vec<Vec<Level>> {
    let mut words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    let mut meshes = Vec::new();
    while let Some(count) = words.next() {
        let level = |_| {
            let error = f32::from_bits(words.next()?);
            let length = words.next()? as usize;
            Some(Level { indices: words.by_ref().take(length).collect(), error })
        };
        meshes.push((0..count).map_while(level).collect());
    }
    meshes
}

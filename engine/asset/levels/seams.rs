//! Where a mesh meets another. If each moved its side of the seam, a crack would open.

use std::collections::HashMap;

use glam::{I64Vec3, Vec3};
use rayon::prelude::*;

use super::Placed;
use crate::asset::Geometry;
use crate::bounds::Bounds;

/// Points are the same if they round alike, in this many steps across the model.
const STEPS: f32 = 65_536.0;
/// Past this many copies, a mesh is a scattered prop and no piece of a surface.
const MOST_PLACES: usize = 64;

/// For each vertex of each mesh, whether it is on a seam: on an open edge that another mesh of the
/// model shares, or on one at the side of its box, where the next tile of a terrain begins.
pub(super) fn find(meshes: &[Placed]) -> Vec<Vec<bool>> {
    let rims: Vec<_> = meshes.par_iter().map(|mesh| rim(mesh.geometry)).collect();
    let boxes = meshes
        .iter()
        .flat_map(|mesh| mesh.places.iter().map(|&place| mesh.geometry.bounds.transformed(place)));
    let step = boxes.fold(Bounds::default(), Bounds::union).size().max_element() / STEPS;
    let cells = |mesh: usize, vertex: usize| {
        let Placed { geometry, places, .. } = &meshes[mesh];
        let position = geometry.positions[vertex];
        let places = places.iter().take(MOST_PLACES);
        places.map(move |place| (place.transform_point3(position) / step).round().as_i64vec3())
    };

    // The mesh and the copy of it that has the point, or `None` if several have.
    let mut owners: HashMap<I64Vec3, Option<(usize, usize)>> = HashMap::new();
    for (mesh, rim) in rims.iter().enumerate() {
        for (copy, cell) in rim.iter().flat_map(|&vertex| cells(mesh, vertex).enumerate()) {
            let owner = owners.entry(cell).or_insert(Some((mesh, copy)));
            *owner = owner.filter(|&owner| owner == (mesh, copy));
        }
    }
    let seams = rims.iter().enumerate().map(|(mesh, rim)| {
        let geometry = meshes[mesh].geometry;
        let mut seams = vec![false; geometry.positions.len()];
        for &vertex in rim {
            seams[vertex] = is_at_side(geometry.bounds, geometry.positions[vertex])
                || cells(mesh, vertex).any(|cell| owners[&cell].is_none());
        }
        seams
    });
    seams.collect()
}

/// A flat mesh lies wholly in two sides of its box, so those do not count.
fn is_at_side(bounds: Bounds, position: Vec3) -> bool {
    let slack = Vec3::splat(bounds.size().max_element() / STEPS);
    let gap = (position - bounds.min).min(bounds.max - position);
    (gap.cmple(slack) & bounds.size().cmpgt(2.0 * slack)).any()
}

/// The vertices at the ends of edges that have one triangle.
fn rim(geometry: &Geometry) -> Vec<usize> {
    let mut first_at = HashMap::new();
    let welded: Vec<u32> = (geometry.positions.iter().zip(0..))
        .map(|(&position, vertex)| *first_at.entry(bits_of(position)).or_insert(vertex))
        .collect();
    let edges = geometry.indices.as_chunks().0.iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| welded[vertex as usize]);
        [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
    });
    let mut edges: Vec<_> = edges.collect();
    edges.sort_unstable();
    let mut is_open = vec![false; welded.len()];
    for alike in edges.chunk_by(|a, b| a == b).filter(|alike| alike.len() == 1) {
        alike[0].iter().for_each(|&vertex| is_open[vertex as usize] = true);
    }
    (0..welded.len()).filter(|&vertex| is_open[welded[vertex] as usize]).collect()
}

/// Adding zero makes a negative zero positive.
fn bits_of(position: Vec3) -> [u32; 3] {
    (position + 0.0).to_array().map(f32::to_bits)
}

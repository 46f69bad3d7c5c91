//! One mesh's levels, by collapsing edges (Garland and Heckbert, "Surface Simplification Using
//! Quadric Error Metrics", 1997) and dropping parts that have become too small.

use optimesh::simplifier::{
    Attributes, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_VERTEX_LOCK, SimplifyTarget,
    VertexData, simplify_with_attributes,
};
use optimesh::vcacheoptimizer::optimize_vertex_cache;

use super::vertices::Vertices;
use super::{Level, MOST_LEVELS};
use crate::asset::Geometry;

/// The errors that are tried, as shares of the mesh's longest side: the first, and each one's
/// ratio to the last.
const FINEST_ERROR: f32 = 1.0 / 8192.0;
const ERROR_STEP: f32 = 1.5;
/// A level is kept if it has no more than this share of the last one's triangles.
const WORTH_KEEPING: f32 = 0.8;
/// A level is made from one with this many times less error. That is far quicker than starting
/// from the mesh, and hardly worse.
const SOURCE_FINENESS: f32 = 8.0;
/// Seams hold until the error is this share of the mesh, which is then a few dozen pixels wide.
const SEAMS_HOLD_TO: f32 = 1.0 / 32.0;
/// Rounding off corners loses about this share of a surface.
const HARMLESS_LOSS: f32 = 0.2;

pub(super) fn levels(geometry: &Geometry, seams: &[bool], keeps_order: bool) -> Vec<Level> {
    let extent = geometry.bounds.size().max_element();
    let whole_area = area(geometry, &geometry.indices);
    if !extent.is_normal() || !whole_area.is_normal() {
        return Vec::new();
    }
    // Each leaf of a tree is too small to see long before the tree is. So lost area counts as the
    // band around the outline that would cover as much: a quarter of it shows, along three extents.
    let shown_area = whole_area.min(2.0 * geometry.bounds.half_area()) / 4.0;
    let thinning = |lost_share: f32| lost_share * shown_area / (3.0 * extent);
    let vertices = Vertices::of(geometry);
    let locks: Vec<_> = seams.iter().map(|&seam| u8::from(seam) * SIMPLIFY_VERTEX_LOCK).collect();
    let mut tried = vec![Level { indices: vertices.indices.clone(), error: 0.0 }];
    let mut kept: Vec<Level> = Vec::new();

    let errors = std::iter::successors(Some(FINEST_ERROR), |error| Some(error * ERROR_STEP));
    for allowed in errors.take_while(|&error| error < 0.5) {
        let is_fine = |level: &&Level| level.error * SOURCE_FINENESS <= allowed;
        let source = tried.iter().rfind(is_fine).unwrap_or(&tried[0]);
        let locks = (allowed <= SEAMS_HOLD_TO).then_some(&locks[..]);
        let level = simplified(geometry, &vertices, source, locks, allowed);
        if level.indices.is_empty() {
            break;
        }
        let lost_share = 1.0 - area(geometry, &level.indices) / whole_area;
        let error = (level.error * extent).max(thinning(lost_share - HARMLESS_LOSS));
        let last_length = kept.last().map_or(geometry.indices.len(), |last| last.indices.len());
        if level.indices.len() as f32 <= WORTH_KEEPING * last_length as f32 {
            kept.retain(|finer| finer.error < error);
            kept.push(Level { indices: level.indices.clone(), error });
        }
        tried.push(level);
    }

    let gone = geometry.bounds.size().length();
    kept.retain(|level| level.error < gone);
    kept.push(Level { indices: Vec::new(), error: gone });
    thin_out(&mut kept);
    for level in kept.iter_mut().filter(|_| !keeps_order) {
        let unordered = level.indices.clone();
        optimize_vertex_cache(&mut level.indices, &unordered, geometry.positions.len());
    }
    kept
}

/// Errors here are shares of the mesh's longest side.
fn simplified(
    geometry: &Geometry,
    vertices: &Vertices,
    source: &Level,
    locks: Option<&[u8]>,
    allowed: f32,
) -> Level {
    let positions = VertexData {
        positions: bytemuck::cast_slice(&geometry.positions),
        count: geometry.positions.len(),
        stride: 12,
    };
    let count = vertices.weights.len();
    let attributes =
        Attributes { data: &vertices.values, stride: 4 * count, weights: &vertices.weights, count };
    let target = SimplifyTarget {
        target_index_count: 0,
        target_error: allowed - source.error,
        // Real art is mostly UV seams and hard edges, so collapses must be able to cross them.
        options: SIMPLIFY_PERMISSIVE | SIMPLIFY_PRUNE,
    };
    let mut indices = vec![0; source.indices.len()];
    let (length, error) = simplify_with_attributes(
        &mut indices,
        &source.indices,
        &positions,
        &attributes,
        locks,
        &target,
    );
    indices.truncate(length);
    Level { indices, error: source.error + error }
}

/// Drops the levels whose error is nearest the next one's, until few enough are left.
fn thin_out(levels: &mut Vec<Level>) {
    while levels.len() > MOST_LEVELS {
        let gap = |at: usize| levels[at + 1].error / levels[at].error.max(f32::MIN_POSITIVE);
        let nearest = (0..levels.len() - 1).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        levels.remove(nearest.unwrap_or(0));
    }
}

fn area(geometry: &Geometry, indices: &[u32]) -> f32 {
    let areas = indices.as_chunks::<3>().0.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| geometry.positions[vertex as usize]);
        f64::from((b - a).cross(c - a).length()) / 2.0
    });
    areas.sum::<f64>() as f32
}

//! Vertices and indices, ready to upload.

use glam::{Vec2, Vec3, Vec4};

use crate::bounds::Bounds;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Topology {
    #[default]
    Triangles,
    Lines,
    Points,
}

/// Every list but `indices` has one entry for each position, or is empty. All values are finite.
#[derive(Debug, Default)]
pub(crate) struct Geometry {
    pub topology: Topology,
    /// A plain list (no strips, fans or loops), in range, never empty.
    pub indices: Vec<u32>,
    pub positions: Vec<Vec3>,
    /// Empty only for points and lines, which then draw unlit.
    pub normals: Vec<Vec3>,
    /// `w` is the bitangent's sign.
    pub tangents: Vec<Vec4>,
    pub uvs: [Vec<Vec2>; 2],
    /// Linear.
    pub colors: Vec<Vec4>,
    /// In range for every skin that the geometry is used with.
    pub joints: Vec<[u16; 4]>,
    /// Each sums to one.
    pub weights: Vec<Vec4>,
    pub morphs: Vec<Morph>,
    /// Of `positions`.
    pub bounds: Bounds,
}

/// Offsets for each vertex. Either list may be empty.
#[derive(Debug, Default)]
pub(crate) struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

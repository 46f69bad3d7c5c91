//! Vertices and indices, ready to upload.

use std::sync::OnceLock;

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::levels::Level;
use crate::bounds::Bounds;
use crate::box_tree::BoxTree;

/// What a mesh's indices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Topology {
    /// Three to a triangle, anticlockwise as seen from its front.
    #[default]
    Triangles,
    /// Two to a line, which is a pixel wide.
    Lines,
    /// One to a point, which covers a pixel.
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
    pub derived: Derived,
}

/// What is worked out from a finished geometry when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Derived {
    morph_reach: OnceLock<Vec<Vec3>>,
    triangle_tree: OnceLock<BoxTree>,
    pub(super) levels: OnceLock<Vec<Level>>,
}

impl Geometry {
    /// How far each morph moves any vertex along each axis, at weight one.
    pub fn morph_reach(&self) -> &[Vec3] {
        let reach = |morph: &Morph| {
            morph.positions.iter().fold(Vec3::ZERO, |reach, offset| reach.max(offset.abs()))
        };
        self.derived.morph_reach.get_or_init(|| self.morphs.iter().map(reach).collect())
    }

    /// Of the triangles at rest.
    pub fn triangle_tree(&self) -> &BoxTree {
        let bounds_of = |triangle| self.corners(&self.positions, triangle).into_iter().collect();
        self.derived.triangle_tree.get_or_init(|| BoxTree::new(self.indices.len() / 3, bounds_of))
    }

    /// The blend of `joints` that moves a vertex.
    pub fn skinning(&self, joints: &[Mat4], vertex: usize) -> Mat4 {
        let pulls = self.joints[vertex].into_iter().zip(self.weights[vertex].to_array());
        pulls.map(|(joint, weight)| joints[usize::from(joint)] * weight).sum()
    }

    /// One triangle, out of `positions`: this geometry's own, or those of a pose.
    pub fn corners(&self, positions: &[Vec3], triangle: usize) -> [Vec3; 3] {
        self.indices.as_chunks().0[triangle].map(|vertex| positions[vertex as usize])
    }
}

/// Offsets for each vertex. Either list may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

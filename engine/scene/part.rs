//! An object taken apart into posed primitives, which drawing and ray casts both start from.

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::{Bounds, Object};
use crate::asset::{Primitive, Topology};

/// A node that has primitives, as an object's pose leaves it.
#[derive(Debug)]
pub(crate) struct PosedNode {
    pub index: usize,
    pub model_from_node: Mat4,
    /// From bind pose to model space. Empty without a skin.
    pub joints: Vec<Mat4>,
    pub morph_weights: Vec<f32>,
}

/// One primitive of one node of an object.
pub(crate) struct Part<'a> {
    pub primitive: &'a Primitive,
    /// Empty unless the primitive is skinned.
    pub joints: &'a [Mat4],
    /// What takes a vertex to the world, once morphs and joints have moved it.
    pub transform: Mat4,
    node: &'a PosedNode,
}

impl Object {
    /// Every triangle that is drawn, after morphs and skinning, in the world.
    #[doc(hidden)]
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut triangles = Vec::new();
        for node in self.posed_nodes() {
            let is_solid = |part: &Part| part.primitive.geometry.topology == Topology::Triangles;
            for part in self.parts(&node).filter(is_solid) {
                let place = |vertex: u32| {
                    self.transform.transform_point3(part.position_in_model(vertex as usize))
                };
                let corners = part.primitive.geometry.indices.as_chunks().0;
                triangles.extend(corners.iter().map(|corners| corners.map(place)));
            }
        }
        triangles
    }

    pub(crate) fn posed_nodes(&self) -> impl Iterator<Item = PosedNode> {
        let pose = self.pose();
        let model_from_node = pose.model_from_nodes(&self.model);
        let nodes = self.model.nodes.iter().enumerate();
        nodes.filter(|(_, node)| !node.primitives.is_empty()).map(move |(index, node)| PosedNode {
            index,
            model_from_node: model_from_node[index],
            joints: self.model.joint_matrices(node, &model_from_node),
            morph_weights: pose.morph_weights(index).to_vec(),
        })
    }

    pub(crate) fn parts<'a>(&'a self, node: &'a PosedNode) -> impl Iterator<Item = Part<'a>> {
        (0..self.model.nodes[node.index].primitives.len()).map(|index| self.part(node, index))
    }

    pub(crate) fn part<'a>(&'a self, node: &'a PosedNode, primitive: usize) -> Part<'a> {
        let primitive = &self.model.nodes[node.index].primitives[primitive];
        let joints = if primitive.geometry.joints.is_empty() { &[][..] } else { &node.joints };
        let transform = match joints {
            [] => self.transform * node.model_from_node,
            _ => self.transform,
        };
        Part { primitive, joints, transform, node }
    }
}

impl Part<'_> {
    pub fn node_index(&self) -> usize {
        self.node.index
    }

    /// Whether joints or morphs can move its vertices.
    pub fn is_deformed(&self) -> bool {
        !self.joints.is_empty() || !self.primitive.geometry.morphs.is_empty()
    }

    /// Whether its front faces wind clockwise in the world.
    pub fn is_mirrored(&self) -> bool {
        (self.transform * self.joints.first().unwrap_or(&Mat4::IDENTITY)).determinant() < 0.0
    }

    /// The same in the model, whatever the object's own transform does.
    pub fn is_mirrored_in_model(&self) -> bool {
        self.joints.first().unwrap_or(&self.node.model_from_node).determinant() < 0.0
    }

    /// Around its vertices before [`Self::transform`], found without reading them.
    pub fn local_bounds(&self) -> Bounds {
        let geometry = &self.primitive.geometry;
        let morphs = geometry.morph_reach().iter().zip(&self.node.morph_weights);
        let reach: Vec3 = morphs.map(|(&reach, weight)| reach * weight.abs()).sum();
        let morphed = Bounds { min: geometry.bounds.min - reach, max: geometry.bounds.max + reach };
        // A skinned vertex is a blend of where its joints would put it, so it stays within the box
        // around all of those.
        let by_joint = self.joints.iter().map(|&joint| morphed.transformed(joint));
        by_joint.reduce(Bounds::union).unwrap_or(morphed)
    }

    /// Where a vertex is in the model, after morphs and skinning.
    pub fn position_in_model(&self, vertex: usize) -> Vec3 {
        let geometry = &self.primitive.geometry;
        let offsets = geometry.morphs.iter().map(|morph| morph.positions.get(vertex));
        let morphed = geometry.positions[vertex] + self.weighted(offsets);
        self.model_from_vertex(vertex).transform_point3(morphed)
    }

    /// The same for its normal and its tangent, which are zero where it has none.
    pub fn directions_in_model(&self, vertex: usize) -> (Vec3, Vec4) {
        let geometry = &self.primitive.geometry;
        let axes = Mat3::from_mat4(self.model_from_vertex(vertex));
        let normal = geometry.normals.get(vertex).copied().unwrap_or_default()
            + self.weighted(geometry.morphs.iter().map(|morph| morph.normals.get(vertex)));
        let tangent = geometry.tangents.get(vertex).copied().unwrap_or_default();
        let handedness = tangent.w * axes.determinant().signum();
        (
            (axes.inverse().transpose() * normal).normalize_or_zero(),
            (axes * tangent.truncate()).normalize_or_zero().extend(handedness),
        )
    }

    /// The sum of each morph's offset times its weight.
    fn weighted<'a>(&self, offsets: impl Iterator<Item = Option<&'a Vec3>>) -> Vec3 {
        let morphs = offsets.zip(&self.node.morph_weights);
        morphs.filter_map(|(offset, &weight)| Some(*offset? * weight)).sum()
    }

    fn model_from_vertex(&self, vertex: usize) -> Mat4 {
        match self.joints {
            [] => self.node.model_from_node,
            joints => self.primitive.geometry.skinning(joints, vertex),
        }
    }
}

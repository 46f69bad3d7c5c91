//! A model's surface at rest, which is where paint lies, and how its triangles meet.

use glam::{IVec3, Mat4, Vec3};
use rustc_hash::FxHashMap;

use super::{Geometry, Model, Node, Primitive, Topology};
use crate::bounds::Bounds;

/// Corners nearer than this share of the model's length are one, as they are along a UV seam.
const WELD: f32 = 1e-5;

/// A model's triangles in its own space, with no clip playing and no morph applied.
pub(crate) struct RestSurface {
    pub faces: Vec<Face>,
    /// The longest side of the box around them.
    pub length: f32,
}

pub(crate) struct Face {
    /// Anticlockwise from the front, even under a mirroring node.
    pub corners: [Vec3; 3],
    pub node: usize,
    pub primitive: usize,
    /// Among its primitive's.
    pub triangle: usize,
}

/// An edge that two faces share.
pub(crate) struct Join {
    pub faces: [usize; 2],
    pub ends: [Vec3; 2],
    /// Between the faces' normals: positive on a ridge, and negative in a valley.
    pub radians: f32,
}

impl Face {
    /// As long as twice its area.
    pub fn outward(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    pub fn normal(&self) -> Vec3 {
        self.outward().normalize_or_zero()
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        let [a, b, c] = self.corners;
        let sides = [[a, b], [b, c], [c, a]];
        let normal = self.normal();
        let is_over = |[from, to]: [Vec3; 2]| (to - from).cross(point - from).dot(normal) > 0.0;
        if sides.into_iter().all(is_over) {
            return (point - a).dot(normal).abs();
        }
        let to_side = |[from, to]: [Vec3; 2]| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-30);
            point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        Vec3::from(sides.map(to_side)).min_element()
    }
}

impl RestSurface {
    pub fn of(model: &Model) -> Self {
        let model_from_nodes = model.model_from_nodes_at_rest();
        let mut faces = Vec::new();
        for (node, Node { primitives, .. }) in model.nodes.iter().enumerate() {
            for (primitive, Primitive { geometry, .. }) in primitives.iter().enumerate() {
                let place = RestPlace::of(model, node, geometry, &model_from_nodes);
                let face = |(triangle, corners)| Face { corners, node, primitive, triangle };
                faces.extend(place.triangles(geometry).into_iter().enumerate().map(face));
            }
        }
        let bounds: Bounds = faces.iter().flat_map(|face| face.corners).collect();
        let length = Some(bounds.size().max_element()).filter(|&length| length > 1e-20);
        Self { faces, length: length.filter(|length| length.is_finite()).unwrap_or(1.0) }
    }

    pub fn joins(&self) -> Vec<Join> {
        let welded = |corner: Vec3| (corner / (self.length * WELD)).round().as_ivec3();
        let mut unmatched = FxHashMap::<[IVec3; 2], usize>::default();
        let mut joins = Vec::new();
        for (index, face) in self.faces.iter().enumerate() {
            for side in 0..3 {
                let ends = [face.corners[side], face.corners[(side + 1) % 3]];
                let [from, to] = ends.map(welded);
                let Some(other) = unmatched.remove(&[to, from]) else {
                    unmatched.insert([from, to], index);
                    continue;
                };
                let theirs = self.faces[other].normal();
                let turn = face.normal().cross(theirs).dot((ends[1] - ends[0]).normalize_or_zero());
                let radians = turn.atan2(face.normal().dot(theirs));
                joins.push(Join { faces: [index, other], ends, radians });
            }
        }
        joins
    }
}

/// What takes one mesh of one node to the model's space at rest: any joints, then the transform.
pub(crate) struct RestPlace {
    pub joints: Vec<Mat4>,
    pub transform: Mat4,
}

impl RestPlace {
    pub fn of(model: &Model, node: usize, geometry: &Geometry, model_from_nodes: &[Mat4]) -> Self {
        let joints = model.joint_matrices(&model.nodes[node], model_from_nodes);
        if joints.is_empty() || geometry.joints.is_empty() {
            return Self { joints: Vec::new(), transform: model_from_nodes[node] };
        }
        Self { joints, transform: Mat4::IDENTITY }
    }

    pub fn positions(&self, geometry: &Geometry) -> Vec<Vec3> {
        let placed = |(vertex, &position)| match self.joints.is_empty() {
            true => self.transform.transform_point3(position),
            false => geometry.skinning(&self.joints, vertex).transform_point3(position),
        };
        geometry.positions.iter().enumerate().map(placed).collect()
    }

    fn triangles(&self, geometry: &Geometry) -> Vec<[Vec3; 3]> {
        if geometry.topology != Topology::Triangles {
            return Vec::new();
        }
        let positions = self.positions(geometry);
        let is_mirrored = self.joints.first().unwrap_or(&self.transform).determinant() < 0.0;
        let corners = |triangle| {
            let [a, b, c] = geometry.corners(&positions, triangle);
            if is_mirrored { [c, b, a] } else { [a, b, c] }
        };
        (0..geometry.indices.len() / 3).map(corners).collect()
    }
}

impl Model {
    pub(crate) fn model_from_nodes_at_rest(&self) -> Vec<Mat4> {
        self.model_from_nodes(self.nodes.iter().map(|node| node.transform))
    }

    /// From bind pose to model space, for each joint of the node's skin.
    /// The skinned node's own place is ignored.
    pub(crate) fn joint_matrices(&self, node: &Node, model_from_node: &[Mat4]) -> Vec<Mat4> {
        let joints = node.skin.iter().flat_map(|&skin| &self.skins[skin].joints);
        joints.map(|&(joint, inverse_bind)| model_from_node[joint] * inverse_bind).collect()
    }
}

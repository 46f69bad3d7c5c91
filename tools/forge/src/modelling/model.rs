//! A model under construction: painted shapes, the joints that carry them, and its clips.

use glam::Vec3;

use super::assembly::Group;
use super::material::{Maps, Material};
use super::pose::Clip;
use super::rig::{Leg, Rig};
use super::shape::Shape;

pub(super) struct Part {
    pub shape: Shape,
    pub material: Material,
    /// The joint that carries the part or, in a model of pieces, the piece it belongs to.
    pub owner: usize,
}

/// One mesh, skinned if it has clips; or, once `piece` has been called, a set of named meshes that
/// share materials.
#[derive(Default)]
pub struct Model {
    pub(super) parts: Vec<Part>,
    pub(super) rig: Rig,
    pub(super) clips: Vec<Clip>,
    pub(super) pieces: Vec<String>,
    pub(super) groups: Vec<Group>,
    pub(super) maps: Vec<Maps>,
    /// Whether texture coordinates are kept for materials with no map, so that a skin can add one.
    pub(super) keeps_uvs: bool,
}

impl Model {
    /// Adds a sheet. They are numbered from 0.
    pub fn add_maps(&mut self, maps: Maps) {
        self.maps.push(maps);
    }

    /// Adds a shape to the latest joint, relative to its pivot, or to the latest piece.
    pub fn add(&mut self, material: Material, shape: Shape) {
        let joint = self.rig.joints.len() - 1;
        let Vec3 { x, y, z } = self.rig.rest_position(joint);
        let owner = self.pieces.len().checked_sub(1).unwrap_or(joint);
        self.parts.push(Part { shape: shape.at(x, y, z), material, owner });
    }

    /// Starts a joint, or a plain marker, at an offset from its parent. The first parent is `root`.
    pub fn joint(&mut self, name: &str, parent: &str, offset: [f32; 3]) {
        self.rig.add_joint(name, parent, offset.into());
    }

    pub fn height_of(&self, joint: &str) -> f32 {
        self.rig.rest_position(self.rig.index(joint)).y
    }

    /// Starts a separate mesh with its own origin.
    pub fn piece(&mut self, name: &str) {
        self.pieces.push(name.to_owned());
    }

    /// Makes a foot and the two joints above it reach for the places that poses give.
    pub fn leg(&mut self, foot: &str, leg: Leg) {
        self.rig.legs.push((self.rig.index(foot), leg));
    }

    pub fn legs(&self) -> Vec<(String, Leg)> {
        self.rig.legs.iter().map(|&(foot, leg)| (self.rig.joints[foot].name.clone(), leg)).collect()
    }

    pub fn clip(&mut self, clip: Clip) {
        self.clips.push(clip);
    }

    /// Projects textures from the side, at this many metres a repeat.
    pub fn map_from_side(&mut self, metres: f32) {
        self.keeps_uvs = true;
        for part in &mut self.parts {
            let uv = |point: Vec3| glam::vec2(point.x, point.z.abs() * 0.7 - point.y) / metres;
            part.shape = std::mem::take(&mut part.shape).mapped(uv);
        }
    }

    /// The corners of the box round everything that one joint carries, if it carries anything.
    pub(super) fn joint_bounds(&self, joint: usize) -> Option<(Vec3, Vec3)> {
        let vertices = self
            .parts
            .iter()
            .filter(|part| part.owner == joint)
            .flat_map(|part| &part.shape.vertices);
        vertices
            .map(|vertex| (vertex.position, vertex.position))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

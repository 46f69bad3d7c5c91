//! A tree of nodes with its meshes, materials, skins and animations.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::{Geometry, Material};

/// What a glTF scene holds. Every index in it is in range.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Parents come before their children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) materials: Vec<Arc<Material>>,
    pub(crate) skins: Vec<Skin>,
    pub(crate) animations: Vec<Animation>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub transform: Transform,
    pub primitives: Vec<Primitive>,
    pub skin: Option<usize>,
    /// One for each morph of the primitives.
    pub morph_weights: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Primitive {
    pub geometry: Arc<Geometry>,
    pub material: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Skin {
    /// Each joint's node, and its inverse bind matrix.
    pub joints: Vec<(usize, Mat4)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Animation {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Never empty, never falling.
    pub times: Arc<[f32]>,
    /// The same number for each time; three times as many for splines (in-tangent, value, out-tangent).
    pub values: Arc<[f32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

impl Model {
    pub(crate) fn from_geometry(geometry: Geometry) -> Self {
        let primitives = vec![Primitive { geometry: Arc::new(geometry), material: 0 }];
        Self { nodes: vec![Node { primitives, ..Node::default() }], materials: vec![Arc::default()], ..Self::default() }
    }

    /// In the order that [`Object::materials`](crate::scene::Object::materials) replaces them.
    pub fn materials(&self) -> &[Arc<Material>] {
        &self.materials
    }

    /// Each animation's name and length in seconds.
    pub fn animations(&self) -> impl Iterator<Item = (&str, f32)> {
        self.animations.iter().map(|animation| (animation.name.as_str(), animation.seconds))
    }
}

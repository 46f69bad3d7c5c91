//! A tree of nodes with its meshes, materials, skins and animations.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::fixture::{Lamp, Lens, Mounted};
use super::{Geometry, Material, Topology};

/// What a glTF scene holds. Every index in it is in range.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Parents come before their children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) materials: Vec<Arc<Material>>,
    pub(crate) skins: Vec<Skin>,
    pub(crate) animations: Vec<Animation>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) lamps: Vec<Mounted<Lamp>>,
    pub(crate) camera: Option<Mounted<Lens>>,
    pub(crate) warnings: Vec<String>,
    /// When one such model replaces another in an object, it is the same thing in a new shape.
    pub(crate) is_from_mesh: bool,
}

/// Another choice of materials that the file offers.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub name: String,
    /// A node, one of its primitives, and the material to give it.
    pub changes: Vec<(usize, usize, usize)>,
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
    /// The same number for each time; three times as many for splines (in-tangent, value,
    /// out-tangent).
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
        Self {
            nodes: vec![Node { primitives, ..Node::default() }],
            materials: vec![Arc::default()],
            ..Self::default()
        }
    }

    /// Each node's place in the model, from each one's place in its parent.
    pub(crate) fn model_from_nodes(&self, locals: impl Iterator<Item = Transform>) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::with_capacity(self.nodes.len());
        for (node, Transform { translation, rotation, scale }) in self.nodes.iter().zip(locals) {
            let local = Mat4::from_scale_rotation_translation(scale, rotation, translation);
            matrices.push(node.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }

    /// Moves the whole model, by putting a new node above the others.
    pub(crate) fn add_root(&mut self, transform: Transform) {
        if transform == Transform::default() {
            return;
        }
        self.nodes
            .iter_mut()
            .for_each(|node| node.parent = Some(node.parent.map_or(0, |parent| parent + 1)));
        self.nodes.insert(0, Node { transform, ..Node::default() });
        self.skins.iter_mut().flat_map(|skin| &mut skin.joints).for_each(|joint| joint.0 += 1);
        self.animations
            .iter_mut()
            .flat_map(|clip| &mut clip.channels)
            .for_each(|channel| channel.node += 1);
        self.variants
            .iter_mut()
            .flat_map(|variant| &mut variant.changes)
            .for_each(|change| change.0 += 1);
        // No node's scale reaches a light's range or a camera's planes, but a change of units must.
        let scale = transform.scale.max_element();
        for lamp in &mut self.lamps {
            lamp.node += 1;
            lamp.fixture.range *= scale;
        }
        if let Some(camera) = &mut self.camera {
            camera.node += 1;
            camera.fixture.scale(scale);
        }
    }

    /// The named node's mesh alone, at the origin, sharing this model's geometry and materials: one
    /// piece of a kit.
    #[doc(hidden)]
    pub fn piece(&self, name: &str) -> Option<Self> {
        let Node { name, primitives, morph_weights, .. } =
            self.nodes.iter().find(|node| node.name == name)?.clone();
        let nodes = vec![Node { name, primitives, morph_weights, ..Node::default() }];
        Some(Self { nodes, materials: self.materials.clone(), ..Self::default() })
    }

    /// In the order that [`Object::materials`](crate::scene::Object::materials) replaces them.
    pub fn materials(&self) -> &[Arc<Material>] {
        &self.materials
    }

    /// Each animation's name and length in seconds.
    pub fn animations(&self) -> impl Iterator<Item = (&str, f32)> {
        self.animations.iter().map(|animation| (animation.name.as_str(), animation.seconds))
    }

    /// The names of its nodes, for
    /// [`Object::node_transform`](crate::scene::Object::node_transform).
    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|node| node.name.as_str()).filter(|name| !name.is_empty())
    }

    /// Counts a mesh once for each node that shows it.
    pub fn triangles(&self) -> usize {
        let meshes = self
            .nodes
            .iter()
            .flat_map(|node| &node.primitives)
            .map(|primitive| &primitive.geometry);
        meshes
            .filter(|mesh| mesh.topology == Topology::Triangles)
            .map(|mesh| mesh.indices.len() / 3)
            .sum()
    }

    /// The names of its `KHR_materials_variants`.
    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.variants.iter().map(|variant| variant.name.as_str())
    }

    /// A copy that wears the named variant and shares this model's meshes.
    pub fn with_variant(&self, name: &str) -> Option<Self> {
        let variant = self.variants.iter().find(|variant| variant.name == name)?;
        let mut model = self.clone();
        for &(node, primitive, material) in &variant.changes {
            model.nodes[node].primitives[primitive].material = material;
        }
        Some(model)
    }

    /// What the file asked for and did not get, such as an unknown optional extension.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

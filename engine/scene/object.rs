//! A model, placed.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::{Bounds, Pose};
use crate::Color;
use crate::asset::{Material, Mesh, MeshError, Model};

/// A model in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Objects that share one are drawn together.
    pub model: Arc<Model>,
    /// An object whose transform is not finite, or squashes it to nothing, is not drawn.
    pub transform: Mat4,
    /// Replace the model's materials, slot for slot; slots past the end keep the model's.
    pub materials: Vec<Arc<Material>>,
    /// `None` is the rest pose.
    pub pose: Option<Pose>,
    /// A view draws the object if their layers share a bit; 0 hides it.
    pub layers: u32,
    /// Set this on whatever moves often: editing any other object redraws the cached shadows around
    /// it, and bakes the bounced light again. A dynamic one takes that light, and gives none.
    pub dynamic: bool,
    /// Whether it blocks the sun, lamps and a panorama's bright parts.
    pub casts_shadows: bool,
    /// Off, decals pass it by, as they should a character on a marked floor.
    pub receives_decals: bool,
    /// Multiplies the albedo.
    pub tint: Color,
    /// The surface glows with this colour in place of its own, by the colour's alpha: a hit flash.
    pub flash: Color,
}

impl Object {
    /// At rest and on layer 1, in the model's own materials.
    pub fn new(model: Arc<Model>, transform: Mat4) -> Self {
        Self {
            model,
            transform,
            materials: Vec::new(),
            pose: None,
            layers: 1,
            dynamic: false,
            casts_shadows: true,
            receives_decals: true,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
        }
    }

    /// Draws every part with one material.
    #[must_use]
    pub fn with_material(self, material: impl Into<Arc<Material>>) -> Self {
        Self { materials: vec![material.into(); self.model.materials.len()], ..self }
    }

    /// Replaces the model with a copy of `mesh`, in the material that the first slot is drawn with.
    /// On an error nothing changes.
    ///
    /// It may be called on every frame; set [`dynamic`](Self::dynamic) if it is. Other objects that
    /// shared the old model keep it.
    pub fn set_mesh(&mut self, mesh: &Mesh) -> Result<(), MeshError> {
        let material = self.materials.first().or(self.model.materials.first());
        self.model = Model::from_mesh(mesh, material.cloned().unwrap_or_default())?;
        self.pose = None;
        Ok(())
    }

    /// Exactly around the posed vertices, in the world.
    pub fn bounds(&self) -> Bounds {
        self.vertices().into_iter().collect()
    }

    /// Every vertex that is drawn, after morphs and skinning, in the world.
    #[doc(hidden)]
    pub fn vertices(&self) -> Vec<Vec3> {
        let mut vertices = Vec::new();
        for node in self.posed_nodes() {
            for part in self.parts(&node) {
                let geometry = &part.primitive.geometry;
                let mut used = vec![false; geometry.positions.len()];
                geometry.indices.iter().for_each(|&vertex| used[vertex as usize] = true);
                let place =
                    |vertex| self.transform.transform_point3(part.position_in_model(vertex));
                vertices.extend((0..used.len()).filter(|&vertex| used[vertex]).map(place));
            }
        }
        vertices
    }

    /// Where the named node is in the world, as posed: a hand, a muzzle.
    pub fn node_transform(&self, name: &str) -> Option<Mat4> {
        let index = self.model.nodes.iter().position(|node| node.name == name)?;
        Some(self.transform * self.pose().model_from_nodes(&self.model)[index])
    }

    pub(crate) fn material(&self, slot: usize) -> &Arc<Material> {
        self.materials.get(slot).unwrap_or(&self.model.materials[slot])
    }

    /// A pose left over from another model gives way to the rest pose.
    pub(crate) fn pose(&self) -> std::borrow::Cow<'_, Pose> {
        match self.pose.as_ref().filter(|pose| pose.fits(&self.model)) {
            Some(pose) => std::borrow::Cow::Borrowed(pose),
            None => std::borrow::Cow::Owned(Pose::rest(&self.model)),
        }
    }
}

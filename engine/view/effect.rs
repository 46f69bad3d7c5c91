//! A 2D shader put to use: with values, on a whole view or a quad.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Shader;
use super::parameter::Values;
use crate::asset::Texture;
use crate::error::Error;

/// A shader and the values of its parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// Many effects can share one.
    pub shader: Arc<Shader>,
    /// The effect's own clock. `None` is the scene's.
    pub time: Option<f32>,
    pub(crate) values: Values,
}

impl Effect {
    /// With every parameter at its default.
    pub fn new(shader: Arc<Shader>) -> Self {
        Self { shader, time: None, values: Values::default() }
    }

    /// Fails unless the shader has a parameter of that name and that many numbers.
    pub fn set(&mut self, name: &str, value: &[f32]) -> Result<(), Error> {
        self.values.set(&self.shader.compiled(), name, value)
    }
}

/// An effect on a rectangle, blended over the picture.
/// Neighbours in a view's list that share a shader and a texture size are one draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quad {
    /// What it shows.
    pub effect: Effect,
    /// Where it lies.
    pub placement: Placement,
    /// What the shader's `source` reads. `None` is white.
    pub texture: Option<Texture>,
}

impl Quad {
    /// With no texture.
    pub fn new(effect: Effect, placement: Placement) -> Self {
        Self { effect, placement, texture: None }
    }
}

/// Where a [`Quad`] lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placement {
    /// At a fixed place in the picture.
    Screen {
        /// From the top left corner of the view to that of the quad.
        position_px: Vec2,
        /// The width and the height.
        size_px: Vec2,
    },
    /// Faces the camera. Nothing in the scene hides it.
    World {
        /// In the world.
        center: Vec3,
        /// The width and the height, in metres.
        size: Vec2,
    },
}

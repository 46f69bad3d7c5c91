//! A 2D shader put to use: with values, on a whole view or a quad.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Shader;
use super::shader::{Compiled, MOST_VALUES};
use crate::asset::Texture;
use crate::error::Error;

/// A shader and the values of its parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    pub shader: Arc<Shader>,
    /// The effect's own clock. `None` is the scene's.
    pub time: Option<f32>,
    /// By name, so that they outlast a reload that reorders the parameters.
    pub(crate) values: Vec<(String, Vec<f32>)>,
}

impl Effect {
    /// With every parameter at its default.
    pub fn new(shader: Arc<Shader>) -> Self {
        Self { shader, time: None, values: Vec::new() }
    }

    /// Fails unless the shader has a parameter of that name and that many numbers.
    pub fn set(&mut self, name: &str, value: &[f32]) -> Result<(), Error> {
        let Compiled { module, parameters } = &*self.shader.compiled();
        if !parameters
            .iter()
            .any(|parameter| parameter.name == name && parameter.default.len() == value.len())
        {
            let known: Vec<_> = parameters
                .iter()
                .map(|known| format!("{} ({})", known.name, known.default.len()))
                .collect();
            let cause = format!(
                "no parameter `{name}` takes {} number(s); there are: {}",
                value.len(),
                known.join(", ")
            );
            return Err(Error::Setting(format!("{}: {cause}", module.name())));
        }
        self.values.retain(|(other, _)| other != name);
        self.values.push((name.to_owned(), value.to_vec()));
        Ok(())
    }

    pub(crate) fn packed(&self, compiled: &Compiled) -> [f32; MOST_VALUES] {
        let mut numbers = compiled.parameters.iter().flat_map(|parameter| {
            let mut given = self
                .values
                .iter()
                .filter(|(name, _)| *name == parameter.name)
                .map(|(_, value)| value);
            given.find(|value| value.len() == parameter.default.len()).unwrap_or(&parameter.default)
        });
        std::array::from_fn(|_| numbers.next().copied().unwrap_or_default())
    }
}

/// An effect on a rectangle, blended over the picture.
/// Neighbours in a view's list that share a shader and a texture size are one draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quad {
    pub effect: Effect,
    pub placement: Placement,
    /// What the shader's `source` reads. `None` is white.
    pub texture: Option<Texture>,
}

impl Quad {
    pub fn new(effect: Effect, placement: Placement) -> Self {
        Self { effect, placement, texture: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placement {
    /// From the top left corner of the view to that of the quad.
    Screen { position_px: Vec2, size_px: Vec2 },
    /// Faces the camera, sized in metres. Nothing in the scene hides it.
    World { center: Vec3, size: Vec2 },
}

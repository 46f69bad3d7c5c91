//! The lights and the camera that a model's file holds.

use glam::Vec3;

/// A light or a camera at a node's origin, facing along its -Z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mounted<T> {
    pub node: usize,
    pub fixture: T,
}

/// A light in the file's own units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub beam: Beam,
    /// Linear, from 0 to 1.
    pub color: Vec3,
    /// Lux for a directional light and otherwise candela, if the exporter kept to glTF's units.
    pub intensity: f32,
    /// Infinite if the file gives none.
    pub range: f32,
}

impl Lamp {
    /// Its intensity as the eye weighs its colour, by Rec. 709.
    pub fn brightness(&self) -> f32 {
        self.intensity * self.color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Beam {
    Directional,
    Point,
    Spot { inner_degrees: f32, outer_degrees: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Lens {
    Perspective { fov_degrees: f32, near: f32 },
    Orthographic { height: f32, near: f32, far: f32 },
}

impl Lens {
    /// For a model that has been resized.
    pub fn scale(&mut self, factor: f32) {
        match self {
            Self::Perspective { near, .. } => *near *= factor,
            Self::Orthographic { height, near, far } => {
                [height, near, far].into_iter().for_each(|length| *length *= factor);
            }
        }
    }
}

//! Builds something large from copies of pieces, each of which is stored once.

use glam::{Vec3, vec3};

use super::model::Model;

/// Where a copy stands.
#[derive(Clone, Copy)]
#[must_use]
pub struct Spot {
    pub(super) position: Vec3,
    pub(super) degrees: f32,
    pub(super) size: f32,
}

pub fn spot(x: f32, y: f32, z: f32) -> Spot {
    Spot { position: vec3(x, y, z), degrees: 0.0, size: 1.0 }
}

impl Spot {
    pub fn moved(self, x: f32, z: f32) -> Self {
        Self { position: self.position + vec3(x, 0.0, z), ..self }
    }

    /// Turned about its own Y.
    pub fn turned(self, degrees: f32) -> Self {
        Self { degrees: (self.degrees + degrees).rem_euclid(360.0), ..self }
    }

    /// Carried round the origin's Y, turning as it goes.
    pub fn swung(self, degrees: f32) -> Self {
        Self { position: self.position.rotate_y(degrees.to_radians()), ..self.turned(degrees) }
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }
}

pub(super) struct Group {
    pub name: &'static str,
    pub spot: Spot,
    /// Each is a piece's index, and its place in the group.
    pub copies: Vec<(usize, Spot)>,
}

impl Model {
    /// Starts a group of copies. A model with groups shows nothing else.
    pub fn group(&mut self, name: &'static str, spot: Spot) {
        self.groups.push(Group { name, spot, copies: Vec::new() });
    }

    /// Adds a copy of a piece to the latest group. `make` runs only for a name's first copy.
    pub fn put(&mut self, name: &str, spot: Spot, make: impl FnOnce(&mut Self)) {
        let piece = self.pieces.iter().position(|piece| piece == name).unwrap_or_else(|| {
            self.piece(name);
            make(self);
            self.pieces.len() - 1
        });
        self.groups.last_mut().expect("a group is started first").copies.push((piece, spot));
    }
}

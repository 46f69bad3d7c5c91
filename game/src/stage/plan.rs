//! Where every piece goes, worked out before anything is loaded.

use std::hash::{DefaultHasher, Hash, Hasher};

use ferrite::Color;
use ferrite::scene::{Light, Particle};
use glam::{Mat4, Quat, Vec3};

use super::kit::Kit;
use super::{ALWAYS, FINE};

pub struct Placement {
    pub piece: String,
    pub transform: Mat4,
    pub tint: Color,
    pub casts_shadows: bool,
    pub layers: u32,
}

impl Placement {
    /// The same for two placements that look the same.
    pub fn key(&self) -> (String, [u32; 16], [u32; 4]) {
        let place = self.transform.to_cols_array().map(f32::to_bits);
        (self.piece.clone(), place, self.tint.0.to_array().map(f32::to_bits))
    }

    pub fn scale(&mut self, scale: Vec3) -> &mut Self {
        self.transform *= Mat4::from_scale(scale);
        self
    }

    pub fn turn(&mut self, degrees: f32) -> &mut Self {
        self.transform *= Mat4::from_quat(Quat::from_rotation_y(degrees.to_radians()));
        self
    }

    /// Leans it sideways by so many metres for each metre of height.
    pub fn slant(&mut self, slope: f32) -> &mut Self {
        self.transform.y_axis += self.transform.x_axis * slope;
        self
    }

    pub fn tint(&mut self, tint: Color) -> &mut Self {
        self.tint = tint;
        self
    }

    /// Whether it is detail that Low and Lowest quality leave out.
    pub fn fine(&mut self, is_fine: bool) -> &mut Self {
        self.layers = if is_fine { FINE } else { ALWAYS };
        self
    }

    pub fn shadows(&mut self, casts_shadows: bool) -> &mut Self {
        self.casts_shadows = casts_shadows;
        self
    }
}

/// Its choices are seeded by the room's name, so that a room always looks the same.
pub struct Plan<'a> {
    pub placements: Vec<Placement>,
    pub lights: Vec<Light>,
    /// To be drawn on every frame.
    pub glows: Vec<Particle>,
    kit: &'a Kit,
    seed: u64,
    dice: DefaultHasher,
}

impl<'a> Plan<'a> {
    pub fn new(room: &str, kit: &'a Kit) -> Self {
        let mut dice = DefaultHasher::new();
        room.hash(&mut dice);
        Self {
            placements: Vec::new(),
            lights: Vec::new(),
            glows: Vec::new(),
            kit,
            seed: dice.finish(),
            dice,
        }
    }

    pub fn has(&self, piece: &str) -> bool {
        self.kit.has(piece)
    }

    /// Places a piece that a kit need not have.
    pub fn garnish(&mut self, piece: &str, position: Vec3) -> Option<&mut Placement> {
        self.has(piece).then(|| self.place(piece, position))
    }

    pub fn place(&mut self, piece: &str, position: Vec3) -> &mut Placement {
        let piece = piece.into();
        let transform = Mat4::from_translation(position);
        self.placements.push_mut(Placement {
            piece,
            transform,
            tint: Color::WHITE,
            casts_shadows: true,
            layers: ALWAYS,
        })
    }

    fn roll(&mut self) -> u16 {
        self.dice.write_u8(1);
        self.dice.finish() as u16
    }

    pub fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        least + (most - least) * f32::from(self.roll()) / f32::from(u16::MAX)
    }

    pub fn pick<'b, Choice>(&mut self, choices: &'b [Choice]) -> &'b Choice {
        &choices[usize::from(self.roll()) % choices.len()]
    }

    /// Always the same choice for one cell, whatever else has been chosen.
    pub fn pick_at<'b, Choice>(&self, x: i32, y: i32, choices: &'b [Choice]) -> &'b Choice {
        let mut dice = DefaultHasher::new();
        (self.seed, x, y).hash(&mut dice);
        &choices[usize::from(dice.finish() as u16) % choices.len()]
    }
}

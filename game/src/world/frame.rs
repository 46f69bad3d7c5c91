//! One frame's drawing: all that is needed to add to it, and the strokes that everything shares.

use circuitmind_sim::{Rect, Vec2};
use ferrite::Color;
use ferrite::render::{Placement, Quad};
use ferrite::scene::{Object, Particle, ParticleShape, Scene};
use glam::{Mat4, Quat, Vec3};

use super::effects::{Effects, streak};
use super::props::{Key, Props};
use super::{Moment, in_lane};
use crate::content::Content;
use crate::run::Run;
use crate::stage::lamp;

pub struct Frame<'a> {
    pub content: &'a Content,
    pub run: &'a Run,
    pub moment: Moment,
    pub scene: &'a mut Scene,
    pub effects: &'a mut Effects,
    pub props: &'a mut Props,
    pub quads: Vec<Quad>,
}

impl Frame<'_> {
    /// A named node of the fixtures or the debris.
    pub fn prop(&mut self, key: Key, name: &str, transform: Mat4) -> Option<&mut Object> {
        let model = self.content.figures.prop(name)?;
        Some(self.props.show(self.scene, key, model, transform))
    }

    pub fn shine(&mut self, position: Vec3, color: Color, intensity: f32, range: f32) {
        self.effects.shine(self.scene, lamp(position, color, intensity, range));
    }

    pub fn sprite(&mut self, shape: ParticleShape, position: Vec3, size: f32, color: Color) {
        self.scene
            .particles
            .add(Particle::new(position, size, color, 0.0).with(|it| it.shape = shape));
    }

    /// Swings about 1 by `depth`, unless the player has turned flicker off.
    pub fn flicker(&self, depth: f32, phase: f32) -> f32 {
        let seconds = self.moment.seconds + phase;
        let swing = (seconds * 23.0).sin() * (seconds * 7.3).cos();
        1.0 + depth * swing * f32::from(self.content.comfort.flicker)
    }

    /// Where a quad covers `area`. A quad faces the camera and so leans out of the lane; the edge
    /// at the height `anchor` stays in it.
    pub fn covering(&self, area: Rect, anchor: f32) -> Placement {
        let pitch = self.content.library.camera.pitch_degrees.to_radians();
        let up = Quat::from_rotation_x(-pitch) * Vec3::Y * pitch.cos();
        let Vec2 { x, y } = area.centre();
        Placement::World {
            center: Vec3::new(x, anchor, 0.0) + up * (y - anchor),
            size: [area.size().x, area.size().y * pitch.cos()].into(),
        }
    }
}

/// A white-hot line of an even width, in a halo of `color`.
pub fn ray(scene: &mut Scene, from: Vec2, to: Vec2, width: f32, color: Color, seconds: f32) {
    // A streak tapers, so the line is made of many that overlap.
    let pieces = (from.distance(to) / 0.5).ceil().clamp(1.0, 80.0);
    let point = |piece: f32| in_lane(from.lerp(to, (piece / pieces).clamp(0.0, 1.0)));
    let layers = [
        (ParticleShape::Glow, 4.5, color * 0.7),
        (ParticleShape::Spark, 1.0, color * 1.6),
        (ParticleShape::Spark, 0.4, Color::WHITE * 4.0),
    ];
    for (layer, (shape, share, color)) in layers.into_iter().enumerate() {
        let nearer = Vec3::Z * (0.3 + 0.05 * layer as f32);
        for piece in (0..pieces as u32).map(|piece| piece as f32) {
            let [tail, head] = [piece - 1.0, piece + 2.0].map(|it| point(it) + nearer);
            scene.particles.add(streak(tail, head, width * share, color, seconds).with(|it| {
                it.shape = shape;
                it.size[1] *= f32::from(seconds == 0.0);
            }));
        }
    }
}

/// The theme's colours are pale enough to read as text, and as light they would be nearly white.
pub fn deepened(color: Color) -> Color {
    let [red, green, blue] = color.rgb().powf(1.8).to_array();
    Color::linear(red, green, blue)
}

pub fn srgb(color: Color) -> [f32; 3] {
    color.to_srgb().truncate().to_array()
}

/// A number from 0 to 1 that is always the same for the same `seed`.
pub fn scatter(seed: f32) -> f32 {
    ((seed * 12.9898).sin() * 437.585).rem_euclid(1.0)
}

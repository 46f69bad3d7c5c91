//! Between the world and a panel's picture of it.

use egui::{Pos2, Rect, vec2};
use ferrite::scene::Camera;
use glam::{Vec2, Vec3};

/// A plane is out of reach beyond this many times as far as its point is.
const FURTHEST: f32 = 200.0;

#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: Camera,
    pub rect: Rect,
}

impl Lens {
    fn size(&self) -> [u32; 2] {
        [self.rect.width(), self.rect.height()].map(|side| side.round().max(1.0) as u32)
    }

    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(point, self.size()).map(|at| self.rect.min + vec2(at.x, at.y))
    }

    pub fn ray(&self, at: Pos2) -> (Vec3, Vec3) {
        self.camera.ray(Vec2::new(at.x - self.rect.left(), at.y - self.rect.top()), self.size())
    }

    /// Where the line of sight meets a plane, unless that is behind or out of reach.
    pub fn on_plane(&self, at: Pos2, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let (origin, direction) = self.ray(at);
        let distance = (point - origin).dot(normal) / direction.dot(normal);
        let reach = FURTHEST * point.distance(origin);
        (0.0..reach).contains(&distance).then(|| origin + direction * distance)
    }

    /// The point of a line that passes nearest the line of sight, unless they are all but parallel.
    pub fn on_line(&self, at: Pos2, point: Vec3, axis: Vec3) -> Option<Vec3> {
        let (origin, direction) = self.ray(at);
        let cosine = axis.dot(direction);
        let between = origin - point;
        let sine_squared = 1.0 - cosine * cosine;
        (sine_squared > 1e-3).then(|| {
            point + axis * (between.dot(axis) - cosine * between.dot(direction)) / sine_squared
        })
    }

    /// How far something as deep as `point` moves in the world, to move this far in the panel.
    pub fn across(&self, point: Vec3, drag: egui::Vec2) -> Vec3 {
        let under = |at| self.on_plane(at, point, self.camera.forward());
        let ends = under(self.rect.center()).zip(under(self.rect.center() + drag));
        ends.map_or(Vec3::ZERO, |(from, to)| to - from)
    }

    /// Where something new should go: on the ground if that is in view there, else `ahead` metres
    /// away.
    pub fn landing(&self, at: Pos2, ahead: f32) -> Vec3 {
        let (origin, direction) = self.ray(at);
        let ground = self.on_plane(at, origin.with_y(0.0), Vec3::Y).map(|it| it.with_y(0.0));
        (ground.unwrap_or(origin + direction * ahead) * 100.0).round() / 100.0
    }
}

//! Between the model's own space and the window, as the locker last drew it.

use egui::{Pos2, Rect};
use ferrite::locker::{Highlight, Locker};
use ferrite::render::View;
use ferrite::scene::{Object, Ray};
use glam::{Vec2, Vec3};

/// The locker's picture, as it lies in the window.
pub struct Seen<'a> {
    pub frame: Rect,
    pub view: &'a View,
    /// Its transform leads from the model's own space to the view's world.
    pub object: &'a Object,
    locker: &'a Locker,
}

/// A place on the model's surface, in the model's own space.
#[derive(Clone, Copy, Debug)]
pub struct Picked {
    pub point: Vec3,
    /// The triangle's own, on the side that is seen.
    pub normal: Vec3,
}

impl<'a> Seen<'a> {
    pub fn new(locker: &'a Locker, frame: Rect) -> Option<Self> {
        Some(Self { frame, view: locker.view(), object: locker.object()?, locker })
    }

    /// Where a point of the model shows. `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let in_world = self.object.transform.transform_point3(point);
        let share = self.view.camera.project(in_world, self.view.size)? / self.size_px();
        Some(self.frame.lerp_inside(egui::vec2(share.x, share.y)))
    }

    /// What shows of the model at a place in the window.
    pub fn pick(&self, at: Pos2) -> Option<Picked> {
        let scene = self.locker.scene();
        // The model comes first. A skin's ornament is no part of it.
        let (model, _) = scene.objects.iter().next()?;
        let hit = scene.cast_ray(self.ray(at)).filter(|hit| hit.object == model)?;
        let model_from_world = self.object.transform.inverse();
        Some(Picked {
            point: model_from_world.transform_point3(hit.position),
            normal: model_from_world.transform_vector3(hit.normal).normalize(),
        })
    }

    /// Where a light must be, to be mirrored at a place in the window.
    pub fn highlight(&self, at: Pos2) -> Option<Highlight> {
        self.locker.highlight(self.ray(at))
    }

    /// Through a place in the window, in the view's world.
    pub fn ray(&self, at: Pos2) -> Ray {
        let share = (at - self.frame.min) / self.frame.size();
        self.view.camera.ray(Vec2::new(share.x, share.y) * self.size_px(), self.view.size).into()
    }

    fn size_px(&self) -> Vec2 {
        Vec2::from(self.view.size.map(|side| side as f32))
    }
}

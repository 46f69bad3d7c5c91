//! Where a scene file's camera, objects and lights are at a given time.

use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec3};

use super::format::{CameraTable, Motion};
use crate::scene::{Camera, Id, Light, Object, Pose, Projection, Scene};

impl CameraTable {
    pub fn at(&self, seconds: f32) -> Camera {
        let target = self.look_at + self.velocity * seconds;
        let orbit = Quat::from_rotation_y((self.orbit_degrees_per_second * seconds).to_radians());
        let projection = match self.orthographic_height {
            Some(height) => Projection::Orthographic { height, far: self.far },
            None => Projection::Perspective { fov_degrees: self.fov_degrees },
        };
        let position = target + orbit * (self.position - self.look_at);
        let mut camera = Camera { position, projection, near: self.near, ..Camera::default() };
        camera.look_at(target, orbit * self.up);
        camera
    }
}

#[derive(Debug)]
pub(super) struct Mover {
    pub subject: Subject,
    pub motion: Motion,
    pub phase: f32,
}

/// What moves, and where the file puts it.
#[derive(Debug)]
pub(super) enum Subject {
    /// With the name and length of the animation that it loops.
    Object(Id<Object>, Mat4, Option<(String, f32)>),
    Light(Id<Light>, Vec3),
}

impl Mover {
    pub fn apply(&self, scene: &mut Scene) {
        let seconds = scene.time();
        let Motion { velocity, circle, sway, period, spin_degrees_per_second } = &self.motion;
        let (sine, cosine) = (TAU * (seconds / period.max(1e-3) + self.phase)).sin_cos();
        let offset = velocity * seconds + Vec3::new(cosine, 0.0, -sine) * circle + sway * sine;
        match &self.subject {
            Subject::Object(id, rest, animation) => {
                let Some(object) = scene.objects.get_mut(*id) else { return };
                let spin = (spin_degrees_per_second * seconds).to_radians();
                object.transform =
                    Mat4::from_translation(offset) * super::turned_about_y(*rest, spin);
                if let Some((name, length)) = animation {
                    let pose = object.pose.get_or_insert_with(|| Pose::rest(&object.model));
                    pose.blend(
                        &object.model,
                        name,
                        (seconds + self.phase * length).rem_euclid(length.max(1e-6)),
                        1.0,
                    );
                }
            }
            Subject::Light(id, rest) => scene
                .lights
                .get_mut(*id)
                .into_iter()
                .for_each(|light| light.position = rest + offset),
        }
    }
}

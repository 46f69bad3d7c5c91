//! The camera in the user's hands: looking, flying, orbiting, panning and framing.

use egui::{Key, PointerButton, Response, Ui};
use ferrite::scene::{Bounds, Camera, Projection};
use glam::{EulerRot, Quat, Vec3};

use super::lens::Lens;

const METRES_PER_SECOND: f32 = 6.0;
const SPRINT: f32 = 5.0;
const RADIANS_PER_POINT: f32 = 0.004;
const METRES_PER_WHEEL_POINT: f32 = 0.02;
/// Those paces suit a subject this far off, and are scaled for one that is nearer or further.
const USUAL_DISTANCE: std::ops::RangeInclusive<f32> = 4.0..=15.0;

const KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

/// A camera, and how far ahead its subject lies.
#[derive(Clone, Copy, PartialEq)]
pub struct Eye {
    pub camera: Camera,
    pub distance: f32,
}

pub fn is_key_held(ui: &Ui) -> bool {
    ui.input(|input| KEYS.iter().any(|(key, _)| input.key_down(*key)))
}

impl Eye {
    /// Returns whether the camera is in the user's hands.
    pub fn steer(&mut self, ui: &Ui, picture: &Response) -> bool {
        if !picture.contains_pointer() && !picture.dragged() {
            return false;
        }
        let drag = picture.drag_delta();
        let subject = self.camera.position + self.camera.forward() * self.distance;
        if picture.dragged_by(PointerButton::Middle) {
            let lens = Lens { camera: self.camera, rect: picture.rect };
            self.camera.position -= lens.across(subject, drag);
        } else if drag != egui::Vec2::ZERO {
            let orbits = ui.input(|input| input.modifiers.alt);
            self.turn(drag * RADIANS_PER_POINT * if orbits { 2.0 } else { 1.0 });
            if orbits {
                self.camera.position = subject - self.camera.forward() * self.distance;
            }
        }
        let is_flying = self.fly(ui);
        picture.dragged() || is_flying
    }

    fn turn(&mut self, radians: egui::Vec2) {
        let (yaw, pitch, _) = self.camera.rotation.to_euler(EulerRot::YXZ);
        let pitch = (pitch - radians.y).clamp(-1.55, 1.55);
        self.camera.rotation = Quat::from_euler(EulerRot::YXZ, yaw - radians.x, pitch, 0.0);
    }

    fn fly(&mut self, ui: &Ui) -> bool {
        let typing = ui.text_edit_focused();
        let scale =
            self.distance / self.distance.clamp(*USUAL_DISTANCE.start(), *USUAL_DISTANCE.end());
        let (heading, step, wheel) = ui.input(|input| {
            let held = KEYS
                .iter()
                .filter(|(key, _)| input.key_down(*key) && !input.modifiers.command && !typing);
            let pace = if input.modifiers.shift { SPRINT } else { 1.0 };
            let step = METRES_PER_SECOND * scale * pace * input.stable_dt.min(0.25);
            (held.map(|(_, way)| *way).sum::<Vec3>(), step, input.smooth_scroll_delta.y)
        });
        let camera = &mut self.camera;
        let way = camera.rotation * heading.with_y(0.0) + Vec3::Y * heading.y;
        camera.position += way.normalize_or_zero() * step;
        match &mut camera.projection {
            Projection::Orthographic { height, .. } => {
                *height = (*height * (-wheel / 500.0).exp()).clamp(1e-3, 1e5)
            }
            _ => {
                let ahead = wheel * METRES_PER_WHEEL_POINT * scale;
                camera.position += camera.forward() * ahead;
                // The subject stays where it is until the camera is almost upon it.
                if self.distance - ahead > 5.0 * camera.near {
                    self.distance -= ahead;
                }
            }
        }
        heading != Vec3::ZERO || wheel != 0.0
    }

    /// Without turning, it moves to where the box fills a picture of this shape.
    pub fn frame(&mut self, bounds: Bounds, aspect: f32) {
        const MARGIN: f32 = 1.1;
        let Some(radius) = Some(bounds.size().length() / 2.0).filter(|it| it.is_normal()) else {
            return;
        };
        let narrowing = aspect.clamp(0.05, 1.0);
        self.distance = match &mut self.camera.projection {
            Projection::Orthographic { height, far } => {
                *height = 2.0 * MARGIN * radius / narrowing;
                *far = far.max(4.0 * radius);
                2.0 * radius
            }
            Projection::Perspective { fov_degrees } => {
                let half_angle = ((fov_degrees.to_radians() / 2.0).tan() * narrowing).atan();
                MARGIN * radius / half_angle.sin()
            }
            _ => return,
        };
        self.camera.position = bounds.center() - self.camera.forward() * self.distance;
        self.camera.near = self.camera.near.min((self.distance - radius) / 4.0);
    }
}

//! A first-person camera: drag to look, WASD to move, Q and E for down and up, the wheel to step.

use egui::{Key, Response, Ui};
use ferrite::scene::{Camera, Projection};
use glam::{EulerRot, Quat, Vec3};

const METRES_PER_SECOND: f32 = 6.0;
const SPRINT: f32 = 5.0;
const RADIANS_PER_POINT: f32 = 0.004;
const METRES_PER_WHEEL_POINT: f32 = 0.02;

const KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

/// Returns whether the camera is in the user's hands.
pub fn steer(ui: &Ui, picture: &Response, camera: &mut Camera) -> bool {
    if !picture.contains_pointer() && !picture.dragged() {
        return false;
    }
    let turn = picture.drag_delta() * RADIANS_PER_POINT;
    if turn != egui::Vec2::ZERO {
        let (yaw, pitch, _) = camera.rotation.to_euler(EulerRot::YXZ);
        camera.rotation =
            Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch - turn.y).clamp(-1.55, 1.55), 0.0);
    }
    let typing = ui.text_edit_focused();
    let (heading, step, wheel) = ui.input(|input| {
        let held = KEYS
            .iter()
            .filter(|(key, _)| input.key_down(*key) && !input.modifiers.command && !typing);
        let pace = if input.modifiers.shift { SPRINT } else { 1.0 };
        let step = METRES_PER_SECOND * pace * input.stable_dt.min(0.25);
        (held.map(|(_, direction)| *direction).sum::<Vec3>(), step, input.smooth_scroll_delta.y)
    });
    camera.position +=
        (camera.rotation * heading.with_y(0.0) + Vec3::Y * heading.y).normalize_or_zero() * step;
    match &mut camera.projection {
        Projection::Orthographic { height, .. } => {
            *height = (*height * (-wheel / 500.0).exp()).clamp(1e-3, 1e5)
        }
        _ => camera.position += camera.forward() * wheel * METRES_PER_WHEEL_POINT,
    }
    picture.dragged() || heading != Vec3::ZERO || wheel != 0.0
}

//! A camera, as a scene file spells it.

use ferrite::scene::{Camera, Projection};
use glam::Vec3;
use toml::Value;

use super::{Edit, Section, vector};

/// Makes `[camera]` this one, which looks at what lies `distance` ahead. Its motion is left alone.
pub fn camera_edits(camera: Camera, distance: f32) -> Vec<Edit> {
    let look_at = camera.position + camera.forward() * distance;
    let up = camera.rotation * Vec3::Y;
    let level_up = Camera::looking_at(camera.position, look_at).rotation * Vec3::Y;
    let (fov_degrees, height, far) = match camera.projection {
        Projection::Orthographic { height, far } => (None, Some(height), Some(far)),
        Projection::Perspective { fov_degrees } => (Some(fov_degrees), None, None),
        _ => (None, None, None),
    };
    let unless = |usual: f32, value: Option<f32>| value.filter(|it| *it != usual).map(Value::from);
    let keys = [
        ("position", Some(vector(camera.position))),
        ("look_at", Some(vector(look_at))),
        ("up", (up.distance(level_up) > 1e-3).then(|| vector(up))),
        ("fov_degrees", unless(45.0, fov_degrees)),
        ("orthographic_height", height.map(Value::from)),
        ("near", unless(0.1, Some(camera.near))),
        ("far", unless(1000.0, far)),
    ];
    keys.map(|(key, value)| Edit { section: Section::Named("camera"), key, value }).into()
}

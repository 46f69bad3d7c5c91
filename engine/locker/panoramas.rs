//! The built-in panoramas. Each is a function from a direction to light, and the camera is at +Z.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, vec2, vec3};

use super::rig::direction;
use crate::asset::HdrImage;

/// The standard rig's.
pub const SOFT_BOXES: &str = "soft-boxes";

struct BuiltIn {
    name: &'static str,
    rows: u32,
    radiance: fn(Vec3) -> Vec3,
}

const BUILT_IN: [BuiltIn; 5] = [
    BuiltIn { name: SOFT_BOXES, rows: 128, radiance: soft_boxes },
    BuiltIn { name: "strips", rows: 256, radiance: strips },
    BuiltIn { name: "daylight", rows: 256, radiance: daylight },
    BuiltIn { name: "sunset", rows: 256, radiance: sunset },
    BuiltIn { name: "neon", rows: 256, radiance: neon },
];

/// What a recipe may call them.
pub fn names() -> [&'static str; BUILT_IN.len()] {
    BUILT_IN.map(|built_in| built_in.name)
}

pub(super) fn find(name: &str) -> Option<&'static Arc<HdrImage>> {
    static PAINTED: [OnceLock<Arc<HdrImage>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    let index = names().iter().position(|known| *known == name)?;
    Some(PAINTED[index].get_or_init(|| {
        let BuiltIn { rows, radiance, .. } = BUILT_IN[index];
        let size = [2 * rows, rows];
        let pixels = (0..size[0] * size[1]).map(|index| radiance(ray(index, size)));
        Arc::new(HdrImage { size, pixels: pixels.collect() })
    }))
}

/// Toward the middle of a panorama's pixel.
pub(super) fn ray(index: u32, size: [u32; 2]) -> Vec3 {
    let around = (((index % size[0]) as f32 + 0.5) / size[0] as f32 - 0.5) * TAU;
    let down = ((index / size[0]) as f32 + 0.5) / size[1] as f32 * PI;
    Vec3::new(around.sin() * down.sin(), down.cos(), -around.cos() * down.sin())
}

/// Grey walls that darken toward the floor, so that no metal turns black and every curve shows a
/// gradient.
fn soft_boxes(ray: Vec3) -> Vec3 {
    let walls = 0.14 + 0.24 * smoothstep(-0.5, 0.4, ray.y) + 0.12 * smoothstep(0.2, 1.0, ray.z);
    let boxes = 2.2 * panel(ray, -45.0, 30.0, vec2(0.42, 0.42))
        + 1.3 * panel(ray, 65.0, 5.0, vec2(0.2, 0.65))
        + 1.8 * panel(ray, 170.0, 62.0, vec2(0.8, 0.3))
        + 1.5 * panel(ray, -120.0, 5.0, vec2(0.12, 0.7));
    Vec3::splat(walls + boxes)
}

/// A dark studio, whose long lights draw lines along edges.
fn strips(ray: Vec3) -> Vec3 {
    let warm = vec3(1.0, 0.93, 0.84);
    let cool = vec3(0.8, 0.9, 1.0);
    let room = 0.025 + 0.04 * glow(ray, 180.0, -8.0, 14.0) + 0.7 * glow(ray, -10.0, 5.0, 3.0);
    cool * room
        + Vec3::splat(9.0) * panel(ray, -10.0, 62.0, vec2(1.0, 0.13))
        + warm * 11.0 * panel(ray, -55.0, 15.0, vec2(0.1, 0.8))
        + cool * 5.0 * panel(ray, 50.0, 0.0, vec2(0.07, 0.8))
        + cool * 16.0 * panel(ray, 125.0, 15.0, vec2(0.06, 0.9))
        + warm * 9.0 * panel(ray, -130.0, 15.0, vec2(0.05, 0.9))
}

/// A high sun and a few clouds, over pale ground.
fn daylight(ray: Vec3) -> Vec3 {
    let blue = vec3(0.72, 0.82, 0.95).lerp(vec3(0.2, 0.38, 0.8), smoothstep(0.0, 0.6, ray.y));
    let sky = blue.lerp(Vec3::splat(1.15), clouds(ray));
    let ground = vec3(0.3, 0.27, 0.21).lerp(vec3(0.5, 0.53, 0.54), smoothstep(-0.3, 0.0, ray.y));
    let sun = 420.0 * glow(ray, -45.0, 48.0, 900.0) + 0.8 * glow(ray, -45.0, 48.0, 16.0);
    ground.lerp(sky, above_hills(ray)) + vec3(1.0, 0.94, 0.84) * sun
}

/// A low orange sun to one side, and a violet sky that fills the shadows.
fn sunset(ray: Vec3) -> Vec3 {
    let sunward = glow(ray, -70.0, 0.0, 0.9);
    let horizon = vec3(0.75, 0.3, 0.28).lerp(vec3(2.2, 0.85, 0.22), sunward);
    let middle = horizon.lerp(vec3(0.42, 0.28, 0.48), smoothstep(0.0, 0.3, ray.y));
    let clear = middle.lerp(vec3(0.16, 0.22, 0.48), smoothstep(0.2, 0.8, ray.y));
    let sky = clear.lerp(horizon * 0.9 + 0.1, 0.7 * clouds(ray));
    let ground = vec3(0.07, 0.05, 0.06).lerp(horizon * 0.3, smoothstep(-0.45, 0.0, ray.y));
    let sun = 330.0 * glow(ray, -62.0, 16.0, 700.0) + 1.5 * glow(ray, -62.0, 16.0, 20.0);
    ground.lerp(sky, above_hills(ray)) + vec3(1.0, 0.56, 0.24) * sun
}

/// A street at night: magenta on one side and cyan on the other, and both in the wet road.
fn neon(ray: Vec3) -> Vec3 {
    let magenta = vec3(1.0, 0.06, 0.5);
    let cyan = vec3(0.04, 0.7, 1.0);
    let upward = ray.with_y(ray.y.abs());
    let signs = magenta * 16.0 * panel(upward, -65.0, 24.0, vec2(0.14, 0.45))
        + cyan * 14.0 * panel(upward, 70.0, 22.0, vec2(0.14, 0.42))
        + magenta * 14.0 * panel(upward, 128.0, 30.0, vec2(0.05, 0.5))
        + cyan * 14.0 * panel(upward, -128.0, 30.0, vec2(0.05, 0.5))
        + vec3(0.75, 0.7, 1.0) * 5.0 * panel(upward, 0.0, 52.0, vec2(0.7, 0.1));
    let haze = magenta * (0.1 * glow(ray, -155.0, -4.0, 22.0) + 0.3 * glow(ray, -40.0, 0.0, 6.0))
        + cyan * (0.07 * glow(ray, 155.0, -10.0, 22.0) + 0.3 * glow(ray, 40.0, 0.0, 6.0));
    let shop_window = vec3(0.9, 0.85, 1.0) * 2.2 * glow(ray, 0.0, 12.0, 9.0);
    let far_lights = (0..40).map(|index| {
        let color = [magenta, cyan, vec3(1.0, 0.5, 0.1)][index % 3];
        let place = index as f32;
        color * 1.2 * glow(ray, 137.5 * place, 14.0 * (2.3 * place).sin() - 4.0, 2500.0)
    });
    let wet = if ray.y > 0.0 { 1.0 } else { 0.15 };
    vec3(0.02, 0.016, 0.04) + haze + shop_window + far_lights.sum::<Vec3>() + signs * wet
}

/// 1 within a rectangle with soft edges. `half_size` is in tangents.
fn panel(ray: Vec3, yaw: f32, pitch: f32, half_size: Vec2) -> f32 {
    let axis = direction(yaw, pitch);
    let right = Vec3::Y.cross(axis).normalize();
    let across = vec2(ray.dot(right), ray.dot(axis.cross(right))).abs()
        / ray.dot(axis).max(1e-3)
        / half_size;
    smoothstep(1.15, 0.75, across.x) * smoothstep(1.15, 0.75, across.y)
}

/// 1 in one direction, and falling away the faster the sharper it is.
fn glow(ray: Vec3, yaw: f32, pitch: f32, sharpness: f32) -> f32 {
    (sharpness * (ray.dot(direction(yaw, pitch)) - 1.0)).exp()
}

/// How much of the sky they cover there. They lie in a flat layer, and thin toward the horizon.
fn clouds(ray: Vec3) -> f32 {
    let place = vec2(ray.x, ray.z) / (ray.y.abs() + 0.25);
    smoothstep(0.15, 0.8, ripples(place * 1.6)) * smoothstep(0.02, 0.2, ray.y)
}

/// 1 in the sky, and 0 below an uneven skyline.
fn above_hills(ray: Vec3) -> f32 {
    let skyline = 0.03 + 0.03 * ripples(vec2(ray.x, ray.z) * 3.0);
    smoothstep(skyline - 0.01, skyline + 0.01, ray.y)
}

/// Ever finer waves, each bent by those before it. It stays within about 1 of zero.
fn ripples(place: Vec2) -> f32 {
    (0..7).fold(0.0, |sum, octave| {
        let fineness = 1.55_f32.powi(octave);
        let along = place.dot(Vec2::from_angle(2.4 * octave as f32));
        sum + 0.5 * (along * fineness + 2.0 * sum + octave as f32).sin() / fineness.powf(0.8)
    })
}

pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

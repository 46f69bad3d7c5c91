//! Where on a model a sticker would lie.

use std::f32::consts::TAU;

use egui::{Pos2, Vec2};
use glam::Vec3;

use crate::studio::panels::locker::seen::{Picked, Seen};

/// A side that is this near to facing along an axis of the model is taken to.
const SNAP_DEGREES: f32 = 14.0;
const SAMPLES: u32 = 24;
/// A golden section of a turn spreads points evenly over a disc.
const GOLDEN_TURN: f32 = 0.381_966 * TAU;

/// The point under `at`, with the way that the surface faces within `radius` of it on the whole,
/// so that a rivet or a bevel does not tip a sticker over.
pub fn under(seen: &Seen, at: Pos2, radius: f32) -> Option<Picked> {
    let middle = seen.pick(at)?;
    let around = spiral(at, radius, SAMPLES).filter_map(|at| seen.pick(at));
    let normal = around.map(|picked| picked.normal).sum::<Vec3>().normalize_or(middle.normal);
    let axis = Vec3::AXES[normal.abs().max_position()];
    let axis = axis * axis.dot(normal).signum();
    let is_square = normal.angle_between(axis) < SNAP_DEGREES.to_radians();
    Some(Picked { point: middle.point, normal: if is_square { axis } else { normal } })
}

/// The place in the picture with the most model around it, away from `taken` places.
pub fn roomiest(seen: &Seen, radius: f32, taken: &[Pos2]) -> Option<Pos2> {
    let room = |at: &Pos2| {
        let is_free = |at: &Pos2| taken.iter().all(|other| other.distance(*at) > radius);
        spiral(*at, radius, SAMPLES).filter(is_free).filter_map(|at| seen.pick(at)).count()
    };
    let places = spiral(seen.frame.center(), seen.frame.size().max_elem() / 2.0, 600);
    // The last of equals wins, which is the nearest to the middle.
    places.rev().filter(|&at| seen.pick(at).is_some()).max_by_key(room)
}

/// From the middle outward.
fn spiral(middle: Pos2, radius: f32, count: u32) -> impl DoubleEndedIterator<Item = Pos2> {
    (0..count).map(move |step| {
        let distance = radius * (step as f32 / count as f32).sqrt();
        middle + Vec2::angled(step as f32 * GOLDEN_TURN) * distance
    })
}

/// A direction in the camera's space, in the model's.
pub fn from_camera(seen: &Seen, direction: Vec3) -> Vec3 {
    let in_world = seen.view.camera.rotation * direction;
    seen.object.transform.inverse().transform_vector3(in_world).normalize()
}

/// The model's radius, in its own units. The locker scales that to one.
pub fn model_radius(seen: &Seen) -> f32 {
    seen.object.transform.x_axis.length().recip()
}

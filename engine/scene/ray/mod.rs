//! Ray casts against a scene's triangles.
//!
//! Three levels of boxes lead to them: a scene's objects (`index.rs`), an object's parts
//! (`object.rs`) and a part's triangles (`surface.rs`). Each is built when a ray first needs it.

mod index;
mod object;
mod surface;

use std::sync::PoisonError;

use glam::Vec3;

pub(super) use self::index::RayIndex;
use super::{Id, Object, Scene};
use crate::box_tree::PreciseRay;

/// A half-line in the world, and what it may hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts. A surface through this very point may be hit.
    pub origin: Vec3,
    /// Of any length but zero.
    pub direction: Vec3,
    /// Metres. Infinite by default.
    pub max_distance: f32,
    /// It hits the objects that share a bit with this. 1 by default, as for a view.
    pub layers: u32,
    /// Also hit the backs of single-sided surfaces, which are not drawn. Off by default.
    pub back_faces: bool,
}

impl Ray {
    /// An endless ray that hits what a new view would draw.
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, max_distance: f32::INFINITY, layers: 1, back_faces: false }
    }
}

/// From an origin and a direction, as [`Camera::ray`](super::Camera::ray) gives them.
impl From<(Vec3, Vec3)> for Ray {
    fn from((origin, direction): (Vec3, Vec3)) -> Self {
        Self::new(origin, direction)
    }
}

/// Where a ray first meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What the surface belongs to.
    pub object: Id<Object>,
    /// Metres from the ray's origin.
    pub distance: f32,
    /// In the world.
    pub position: Vec3,
    /// The triangle's own unit normal, in the world, on the side that the ray came from.
    pub normal: Vec3,
    /// The surface's slot in [`Model::materials`](crate::asset::Model::materials).
    pub material: usize,
}

/// A [`Ray`] that is known to be finite, with a unit direction.
#[derive(Clone, Copy)]
struct Query {
    ray: PreciseRay,
    layers: u32,
    back_faces: bool,
}

impl Scene {
    /// The nearest triangle along the ray, as it is drawn: placed, skinned and morphed.
    ///
    /// Alpha is ignored, so glass and cut-outs stop a ray. Lines, points, decals and particles do
    /// not. A ray whose origin or direction is not finite, or whose direction is zero, hits
    /// nothing.
    ///
    /// ```
    /// use ferrite::asset::Model;
    /// use ferrite::glam::{Mat4, Vec3};
    /// use ferrite::scene::{Object, Ray, Scene};
    ///
    /// let mut scene = Scene::default();
    /// let cube = scene.objects.add(Object::new(Model::cube(), Mat4::IDENTITY));
    /// let down = Ray::new(Vec3::Y * 3.0, Vec3::NEG_Y);
    /// let hit = scene.cast_ray(down).unwrap();
    /// assert_eq!((hit.object, hit.distance, hit.normal), (cube, 2.5, Vec3::Y));
    /// assert_eq!(scene.cast_ray(down.with(|ray| ray.max_distance = 2.0)), None);
    /// ```
    pub fn cast_ray(&self, ray: Ray) -> Option<Hit> {
        if !ray.origin.is_finite() || ray.max_distance.is_nan() {
            return None;
        }
        let direction = ray.direction.as_dvec3().try_normalize()?;
        let query = Query {
            ray: PreciseRay { origin: ray.origin.as_dvec3(), direction },
            layers: ray.layers,
            back_faces: ray.back_faces,
        };
        // A finite reach is short of the infinity that stands for a miss.
        let reach = f64::from(ray.max_distance.min(f32::MAX));
        let mut index = self.ray_index.lock().unwrap_or_else(PoisonError::into_inner);
        index.cast(&self.objects, query, reach)
    }
}

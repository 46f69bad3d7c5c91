//! Which of a part's triangles a ray meets.

use glam::{DMat3, DVec3, Mat3, Vec3};

use crate::asset::Geometry;
use crate::box_tree::{BoxTree, PreciseRay};
use crate::scene::Object;
use crate::scene::part::Part;

/// A triangle reaches past its edges by this share of its size. That closes the cracks that
/// rounding opens, within a mesh and between two objects that abut.
const OVERLAP: f64 = 4.0 * f32::EPSILON as f64;
/// A transform that leaves a cube less than this share of the volume of its longest side cubed is
/// not inverted.
const FLATTEST: f64 = 1e-9;

/// A part's triangles, and the way from the world to the space that they are in.
#[derive(Debug)]
pub(super) struct Surface {
    /// Of that space, in the world.
    origin: DVec3,
    local_from_world: DMat3,
    /// In that space, front faces wind clockwise.
    is_mirrored: bool,
    /// `None` if the geometry's own positions and tree serve, as they do for all rigid parts.
    posed: Option<Posed>,
}

#[derive(Debug)]
struct Posed {
    positions: Vec<Vec3>,
    tree: BoxTree,
}

impl Surface {
    pub fn new(object: &Object, part: &Part) -> Self {
        let axes = Mat3::from_mat4(part.transform).as_dmat3();
        let longest = axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length());
        let is_invertible = axes.determinant().abs() > FLATTEST * longest.powi(3);
        if is_invertible && !part.is_deformed() {
            return Self {
                origin: part.transform.w_axis.truncate().as_dvec3(),
                local_from_world: axes.inverse(),
                is_mirrored: false,
                posed: None,
            };
        }
        // These stay relative to the object, to keep their precision far from the world's origin.
        let geometry = &part.primitive.geometry;
        let positions: Vec<_> = (0..geometry.positions.len())
            .map(|vertex| object.transform.transform_vector3(part.position_in_model(vertex)))
            .collect();
        let bounds_of = |triangle| geometry.corners(&positions, triangle).into_iter().collect();
        let tree = geometry.triangle_tree().clone().refitted(bounds_of);
        Self {
            origin: object.transform.w_axis.truncate().as_dvec3(),
            local_from_world: DMat3::IDENTITY,
            is_mirrored: part.is_mirrored(),
            posed: Some(Posed { positions, tree }),
        }
    }

    /// Shortens `reach` to the nearest triangle within it, and returns that triangle's normal.
    pub fn cast(
        &self,
        geometry: &Geometry,
        ray: PreciseRay,
        both_sides: bool,
        reach: &mut f64,
    ) -> Option<Vec3> {
        let ray = PreciseRay {
            origin: self.local_from_world * (ray.origin - self.origin),
            direction: self.local_from_world * ray.direction,
        };
        let (positions, tree) = match &self.posed {
            Some(posed) => (&posed.positions, &posed.tree),
            None => (&geometry.positions, geometry.triangle_tree()),
        };
        let mut nearest = None;
        tree.cast(ray, reach, |triangle, reach| {
            let corners = geometry.corners(positions, triangle).map(|corner| corner.as_dvec3());
            let Some((distance, normal)) = intersect(ray, corners) else { return };
            let faces_ray = normal.dot(ray.direction) < 0.0;
            let is_front = faces_ray != self.is_mirrored;
            if distance <= *reach && (is_front || both_sides) {
                *reach = distance;
                nearest = Some(if faces_ray { normal } else { -normal });
            }
        });
        nearest.map(|normal| (self.local_from_world.transpose() * normal).normalize().as_vec3())
    }
}

/// The distance, and a normal on the side from which the corners run anticlockwise
/// (Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997).
fn intersect(ray: PreciseRay, [a, b, c]: [DVec3; 3]) -> Option<(f64, DVec3)> {
    let normal = (b - a).cross(c - a);
    let approach = -normal.dot(ray.direction);
    // Edge on, the quotients below would be only rounding.
    if approach * approach <= 1e-24 * normal.length_squared() * ray.direction.length_squared() {
        return None;
    }
    let from_corner = ray.origin - a;
    let moment = from_corner.cross(ray.direction);
    let share_of_b = (c - a).dot(moment) / approach;
    let share_of_c = (a - b).dot(moment) / approach;
    let shares = DVec3::new(1.0 - share_of_b - share_of_c, share_of_b, share_of_c);
    let distance = from_corner.dot(normal) / approach;
    (shares.cmpge(DVec3::splat(-OVERLAP)).all() && distance >= 0.0).then_some((distance, normal))
}

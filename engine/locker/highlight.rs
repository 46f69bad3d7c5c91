//! Placing a light by where its highlight should fall.

use glam::{Vec2, Vec3};

use super::rig::LAMP_DISTANCE;
use super::{Lamp, Locker, Rig};
use crate::asset::Topology;
use crate::scene::{Hit, Object, Ray};

/// A point of the model and the way that it mirrors the camera, both in the camera's axes.
#[derive(Clone, Copy, Debug)]
pub struct Highlight {
    point: Vec3,
    toward_light: Vec3,
}

impl Locker {
    /// Where a ray from the view's camera meets the model, as it was last drawn.
    #[doc(hidden)]
    pub fn highlight(&self, ray: Ray) -> Option<Highlight> {
        let hit = self.scene.cast_ray(ray)?;
        let normal = smooth_normal(self.object()?, &hit).unwrap_or(hit.normal);
        let view_from_world = self.view.camera.rotation.inverse();
        Some(Highlight {
            point: view_from_world * hit.position,
            toward_light: view_from_world * ray.direction.normalize().reflect(normal),
        })
    }
}

impl Highlight {
    /// The key is so far off that only the direction counts.
    pub fn place_key(self, rig: &mut Rig) {
        [rig.key_yaw, rig.key_pitch] = yaw_and_pitch(self.toward_light);
    }

    /// A lamp is not so far off as the key, so it matters where on the model the point is.
    pub fn place(self, lamp: &mut Lamp) {
        let along = self.point.dot(self.toward_light);
        let aside = self.point.length_squared() - along * along;
        let distance = (LAMP_DISTANCE * LAMP_DISTANCE - aside).sqrt() - along;
        [lamp.yaw, lamp.pitch] = yaw_and_pitch(self.point + self.toward_light * distance);
    }
}

fn yaw_and_pitch(toward: Vec3) -> [f32; 2] {
    let level = Vec2::new(toward.z, toward.x);
    [level.to_angle(), toward.y.atan2(level.length())].map(f32::to_degrees)
}

/// The vertices' normals, blended as they are for shading. A hit has only its triangle's.
fn smooth_normal(object: &Object, hit: &Hit) -> Option<Vec3> {
    for node in object.posed_nodes() {
        for part in object.parts(&node).filter(|part| part.primitive.material == hit.material) {
            let geometry = &part.primitive.geometry;
            if geometry.topology != Topology::Triangles {
                continue;
            }
            let in_world =
                |vertex| object.transform.transform_point3(part.position_in_model(vertex));
            let positions: Vec<_> = (0..geometry.positions.len()).map(in_world).collect();
            for triangle in geometry.indices.as_chunks::<3>().0 {
                let vertices = triangle.map(|vertex| vertex as usize);
                let Some(shares) = shares_of(hit, vertices.map(|vertex| positions[vertex])) else {
                    continue;
                };
                let [a, b, c] = vertices.map(|vertex| part.directions_in_model(vertex).0);
                let blended = a * shares.x + b * shares.y + c * shares.z;
                return object.transform.transform_vector3(blended).try_normalize();
            }
        }
    }
    None
}

/// The hit's barycentric coordinates, if it lies on this triangle.
fn shares_of(hit: &Hit, corners: [Vec3; 3]) -> Option<Vec3> {
    let [a, b, c] = corners.map(|corner| corner - hit.position);
    let areas = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(hit.normal)));
    let shares = areas / areas.element_sum();
    let is_in_plane = [a, b, c].iter().all(|corner| corner.dot(hit.normal).abs() < 1e-4);
    (is_in_plane && shares.cmpge(Vec3::splat(-1e-3)).all()).then_some(shares)
}

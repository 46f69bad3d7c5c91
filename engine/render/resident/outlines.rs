//! Finds ink outlines: dark hulls, turned inside out, that show only around a model's edge.
//! They are no part of the world. If light met them, they would put the whole model in the dark.

use std::sync::Arc;

use glam::Vec3;

use crate::asset::{Geometry, Material, Topology};
use crate::gpu::Residents;

/// In linear light. Charcoal reflects about twice this.
const BRIGHTEST_INK: f32 = 0.02;
/// A hull may have holes. A dish or a backdrop faces one way by more of its area than this.
const MOST_OPEN: f32 = 0.25;

/// Remembers which meshes are inside out. Only those that are drawn in ink are ever measured.
#[derive(Default)]
pub(crate) struct Outlines(Residents<Geometry, bool>);

impl Outlines {
    pub fn is_outline(&mut self, geometry: &Arc<Geometry>, material: &Material) -> bool {
        is_ink(material) && *self.0.get_or_insert(geometry, || is_inside_out(geometry))
    }

    pub fn sweep(&mut self) {
        self.0.sweep();
    }
}

fn is_ink(material: &Material) -> bool {
    !material.double_sided
        && material.albedo_map.is_none()
        && material.albedo.rgb().max(material.emission.rgb()).max_element() < BRIGHTEST_INK
}

/// Whether it is all but closed, and faces inward.
fn is_inside_out(geometry: &Geometry) -> bool {
    if geometry.topology != Topology::Triangles {
        return false;
    }
    let middle = geometry.positions.iter().sum::<Vec3>() / geometry.positions.len() as f32;
    let mut area = 0.0;
    let mut opening = Vec3::ZERO;
    let mut volume = 0.0;
    for triangle in geometry.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| geometry.positions[index as usize] - middle);
        let front = (b - a).cross(c - a);
        area += front.length();
        opening += front;
        volume += front.dot(a);
    }
    volume < 0.0 && opening.length() < MOST_OPEN * area
}

//! Which of an object's parts a ray meets.

use glam::Vec3;

use super::Query;
use super::surface::Surface;
use crate::asset::Topology;
use crate::box_tree::{BoxTree, Slabs};
use crate::scene::part::{Part, PosedNode};
use crate::scene::{Bounds, Object};

/// Good until its object is edited.
#[derive(Debug)]
pub(super) struct ObjectTree {
    nodes: Vec<PosedNode>,
    parts: Vec<Entry>,
    tree: BoxTree,
}

#[derive(Debug)]
struct Entry {
    /// In [`ObjectTree::nodes`].
    node: usize,
    primitive: usize,
    bounds: Bounds,
    surface: Option<Surface>,
}

/// What a ray found on an object.
pub(super) struct Contact {
    pub normal: Vec3,
    pub material: usize,
}

impl ObjectTree {
    pub fn new(object: &Object) -> Self {
        let nodes: Vec<_> = object.posed_nodes().collect();
        let mut parts = Vec::new();
        for (node, posed) in nodes.iter().enumerate() {
            for (primitive, part) in object.parts(posed).enumerate() {
                parts.push(Entry { node, primitive, bounds: world_bounds(&part), surface: None });
            }
        }
        let tree = BoxTree::new(parts.len(), |index| parts[index].bounds);
        Self { nodes, parts, tree }
    }

    /// Shortens `reach` to the distance of what it finds.
    pub fn cast(&mut self, object: &Object, query: Query, reach: &mut f64) -> Option<Contact> {
        let slabs = Slabs::new(query.ray);
        let mut nearest = None;
        self.tree.cast(query.ray, reach, |index, reach| {
            let entry = &mut self.parts[index];
            if slabs.entry(entry.bounds) > *reach {
                return;
            }
            let part = object.part(&self.nodes[entry.node], entry.primitive);
            let material = part.primitive.material;
            let both_sides = query.back_faces || object.material(material).double_sided;
            let surface = entry.surface.get_or_insert_with(|| Surface::new(object, &part));
            let normal = surface.cast(&part.primitive.geometry, query.ray, both_sides, reach);
            if let Some(normal) = normal {
                nearest = Some(Contact { normal, material });
            }
        });
        nearest
    }
}

/// Wide enough for any rounding. Empty if no ray can hit the part.
pub(super) fn world_bounds(part: &Part) -> Bounds {
    let local = part.local_bounds();
    let largest_terms = part.transform.abs().transform_point3(Vec3::splat(local.magnitude()));
    let bounds = local.transformed(part.transform).padded(largest_terms.max_element());
    let is_solid = part.primitive.geometry.topology == Topology::Triangles;
    if is_solid && bounds.size().is_finite() { bounds } else { Bounds::default() }
}

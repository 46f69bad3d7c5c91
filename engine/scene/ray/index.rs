//! Which of a scene's objects a ray may meet. The cost of keeping up follows the edits.

use std::sync::{Arc, Weak};

use super::object::{ObjectTree, world_bounds};
use super::{Hit, Query};
use crate::box_tree::{BoxTree, Slabs};
use crate::scene::{Bounds, Object, Slots};

/// Putting one object in the tree costs about as much as testing this many boxes.
const TESTS_PER_INSERTION: usize = 32;

/// It holds no model, so it keeps none alive.
#[derive(Debug, Default)]
pub(in crate::scene) struct RayIndex {
    /// The objects that it describes, and their revision then.
    identity: Weak<()>,
    revision: u64,
    /// By the object's index.
    entries: Vec<Entry>,
    tree: BoxTree,
    /// The objects that have changed since the tree was built, which every ray tests one by one.
    changed: Vec<usize>,
    /// How many such tests there have been. Once they have cost as much as a new tree, one is made.
    tests_of_changed: usize,
}

#[derive(Debug, Default)]
struct Entry {
    /// Empty where there is no object.
    bounds: Bounds,
    is_changed: bool,
    parts: Option<Box<ObjectTree>>,
}

impl RayIndex {
    pub(super) fn cast(
        &mut self,
        objects: &Slots<Object>,
        query: Query,
        mut reach: f64,
    ) -> Option<Hit> {
        self.update(objects);
        let slabs = Slabs::new(query.ray);
        let mut nearest: Option<Hit> = None;
        let mut visit = |index: usize, reach: &mut f64| {
            let entry = &mut self.entries[index];
            if slabs.entry(entry.bounds) > *reach {
                return;
            }
            let Some((id, object)) = objects.at(index) else { return };
            if object.layers & query.layers == 0 {
                return;
            }
            let parts = entry.parts.get_or_insert_with(|| Box::new(ObjectTree::new(object)));
            let reach_before = *reach;
            let Some(contact) = parts.cast(object, query, reach) else { return };
            // The order of visits depends on earlier casts, so it must not settle a tie.
            let is_tie = *reach == reach_before;
            if is_tie && nearest.is_some_and(|hit| hit.object.index() < index) {
                return;
            }
            nearest = Some(Hit {
                object: id,
                distance: *reach as f32,
                position: (query.ray.origin + query.ray.direction * *reach).as_vec3(),
                normal: contact.normal,
                material: contact.material,
            });
        };
        self.tree.cast(query.ray, &mut reach, &mut visit);
        self.changed.iter().for_each(|&index| visit(index, &mut reach));
        nearest
    }

    fn update(&mut self, objects: &Slots<Object>) {
        if self.identity.as_ptr() != Arc::as_ptr(&objects.identity) {
            *self = Self { identity: Arc::downgrade(&objects.identity), ..Self::default() };
        }
        if self.revision != objects.revision() {
            objects.changed_since(self.revision).for_each(|index| self.note_change(objects, index));
            self.revision = objects.revision();
        }
        self.tests_of_changed += self.changed.len();
        if self.tests_of_changed > TESTS_PER_INSERTION * self.entries.len() {
            self.tree = BoxTree::new(self.entries.len(), |index| self.entries[index].bounds);
            self.changed.drain(..).for_each(|index| self.entries[index].is_changed = false);
            self.tests_of_changed = 0;
        }
    }

    fn note_change(&mut self, objects: &Slots<Object>, index: usize) {
        self.entries.resize_with(self.entries.len().max(index + 1), Entry::default);
        if !self.entries[index].is_changed {
            self.changed.push(index);
        }
        let mut bounds = Bounds::default();
        if let Some((_, object)) = objects.at(index) {
            for node in object.posed_nodes() {
                let boxes = object.parts(&node).map(|part| world_bounds(&part));
                bounds = boxes.fold(bounds, Bounds::union);
            }
        }
        self.entries[index] = Entry { bounds, is_changed: true, parts: None };
    }
}

//! What paint needs to know of a whole model: how long it is, and where its ridges are.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, UVec4, Vec3};

use crate::asset::{Join, Model, RestSurface};
use crate::bounds::Bounds;
use crate::box_tree::BoxTree;
use crate::error::Error;
use crate::gpu::{Gpu, Heap, Residents, key_of, word};

/// An edge this sharp is a ridge, however wide its faces are.
const SHARP_DEGREES: f32 = 40.0;
/// A gentler one is too, if it is a step of a bevel whose radius is under this share of the
/// model's length.
const BEVEL_RADIUS: f32 = 0.012;
const LEAST_DEGREES: f32 = 5.0;

#[derive(Clone, Default)]
pub(crate) struct Body {
    pub length: f32,
    /// Its words in the heap.
    pub ridges: Range<u32>,
    /// At rest.
    pub model_from_nodes: Arc<[Mat4]>,
}

pub(crate) struct Bodies {
    /// Without their ridges, and with them.
    resident: [Residents<Model, Body>; 2],
    pub ridges: Heap<UVec4>,
}

impl Bodies {
    pub fn new(gpu: &Gpu) -> Self {
        let ridges = Heap::new(gpu, "ridges for wear", wgpu::BufferUsages::STORAGE);
        Self { resident: Default::default(), ridges }
    }

    pub fn get(&mut self, gpu: &Gpu, model: &Arc<Model>, is_worn: bool) -> Result<Body, Error> {
        let resident = &mut self.resident[usize::from(is_worn)];
        if let Some(body) = resident.get(key_of(model)) {
            return Ok(body.clone());
        }
        let surface = RestSurface::of(model);
        let words = if is_worn { ridge_words(&surface) } else { Vec::new() };
        self.ridges.reserve(gpu, words.len())?;
        let body = Body {
            length: surface.length,
            ridges: self.ridges.add(gpu, &words),
            model_from_nodes: model.model_from_nodes_at_rest().into(),
        };
        Ok(resident.get_or_insert(model, || body).clone())
    }

    pub fn sweep(&mut self) {
        for body in self.resident.iter_mut().flat_map(Residents::sweep) {
            self.ridges.remove(body.ridges);
        }
    }
}

fn is_ridge(surface: &RestSurface, join: &Join) -> bool {
    let side = join.ends[0].distance(join.ends[1]);
    let [one, other] = join.faces.map(|face| surface.faces[face].outward().length() / side);
    let narrowest = one.min(other);
    let is_bevel = narrowest < BEVEL_RADIUS * surface.length * join.radians;
    let least = if is_bevel { LEAST_DEGREES } else { SHARP_DEGREES };
    narrowest > 0.0 && join.radians >= least.to_radians()
}

/// A tree of boxes, depth first, so that a search needs no stack. `ridges` in
/// `shaders/common/wear.wgsl` gives the layout.
fn ridge_words(surface: &RestSurface) -> Vec<UVec4> {
    let mut ridges = surface.joins();
    ridges.retain(|join| is_ridge(surface, join));
    let boxes: Vec<Bounds> = ridges.iter().map(|ridge| ridge.ends.into_iter().collect()).collect();
    let tree = BoxTree::by_area(&boxes, 2);
    let leaf = |item: u32| {
        let Join { faces, ends, .. } = ridges[item as usize];
        [0, 1].map(|side| word(ends[side], packed(surface.faces[faces[side]].normal())))
    };
    let mut words = Vec::new();
    if !tree.nodes.is_empty() {
        add_branch(&mut words, &tree, 0, &leaf);
    }
    words
}

fn add_branch(
    words: &mut Vec<UVec4>,
    tree: &BoxTree,
    node: usize,
    leaf: &impl Fn(u32) -> [UVec4; 2],
) {
    let node = &tree.nodes[node];
    let start = words.len();
    words.extend([word(node.bounds.min, 0), word(node.bounds.max, 0)]);
    for child in node.children().into_iter().flatten() {
        add_branch(words, tree, child, leaf);
    }
    words.extend(node.items().flat_map(|index| leaf(tree.items[index])));
    words[start].w = (words.len() - start) as u32;
}

/// For `unpack4x8snorm`. It is never 0.
fn packed(normal: Vec3) -> u32 {
    let [x, y, z] = (normal * 127.0).round().to_array().map(|axis| axis as i8 as u8);
    u32::from_le_bytes([x, y, z, 1])
}

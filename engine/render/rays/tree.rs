//! Trees of boxes, as words for `shaders/rays/trace.wgsl`.
//!
//! A word is four 32-bit numbers. A tree starts with its nodes, two words each: the low corner and
//! a link, then the high corner. A branch's link is where its two children lie, and a leaf's has
//! the top bit set, then three bits that count its items, then where they lie. Places count from
//! the tree's start.
//!
//! A mesh's items are triangles: three words of a corner and where its vertex lies. A vertex is
//! three words of attributes and, if it is both posed and painted, one of where it is at rest.
//! The scene's items are parts of meshes' trees: a word with the instance, its flags, its tree and
//! a link into that, then three rows of mesh-from-world.

use std::collections::BinaryHeap;

use glam::{Mat4, UVec4, Vec3};

use crate::bounds::Bounds;
use crate::box_tree::BoxTree;
use crate::gpu::word;
use crate::render::resident::instances::rows_of;
use crate::render::resident::meshes::Attributes;

const LEAF: u32 = 1 << 31;
const COUNT_SHIFT: u32 = 28;
const NODE_WORDS: usize = 2;
const TRIANGLE_WORDS: usize = 3;
const VERTEX_WORDS: usize = 3;
const ENTRY_WORDS: usize = 4;
const TRIANGLES_IN_A_LEAF: usize = 3;
/// A model is often a mesh for each material, each as large as the whole. Entering them all would
/// be slow, so the largest are opened into up to this many more entries (Benthin et al.,
/// "Improved Two-Level BVHs using Partial Re-Braiding", 2017).
const OPENINGS: usize = 4096;

fn link(tree: &BoxTree, node: usize, item_words: usize) -> u32 {
    let items = tree.nodes[node].items();
    match tree.nodes[node].children() {
        Some([first, _]) => (first * NODE_WORDS) as u32,
        None => {
            let place = tree.nodes.len() * NODE_WORDS + items.start * item_words;
            LEAF | (items.len() as u32) << COUNT_SHIFT | place as u32
        }
    }
}

fn node_words(tree: &BoxTree, item_words: usize) -> Vec<UVec4> {
    let words = tree.nodes.iter().enumerate().flat_map(|(index, node)| {
        [word(node.bounds.min, link(tree, index, item_words)), word(node.bounds.max, 0)]
    });
    words.collect()
}

/// The tree of some triangles, and its words. `at_rest` may be empty.
pub(super) fn mesh_words(
    positions: &[Vec3],
    at_rest: &[Vec3],
    indices: &[u32],
    attributes: impl Fn(usize) -> Attributes,
) -> (BoxTree, Vec<UVec4>) {
    let triangles = indices.as_chunks::<3>().0;
    let corner = |vertex: &u32| positions[*vertex as usize];
    let boxes: Vec<Bounds> =
        triangles.iter().map(|triangle| triangle.iter().map(corner).collect()).collect();
    let tree = BoxTree::by_area(&boxes, TRIANGLES_IN_A_LEAF);

    let mut words = node_words(&tree, TRIANGLE_WORDS);
    let vertices = (words.len() + tree.items.len() * TRIANGLE_WORDS) as u32;
    let stride = (VERTEX_WORDS + usize::from(!at_rest.is_empty())) as u32;
    let corners = tree.items.iter().flat_map(|&triangle| &triangles[triangle as usize]);
    words.extend(corners.map(|vertex| word(corner(vertex), vertices + vertex * stride)));
    for vertex in 0..positions.len() {
        let mut padded = [UVec4::ZERO; VERTEX_WORDS];
        bytemuck::bytes_of_mut(&mut padded)[..size_of::<Attributes>()]
            .copy_from_slice(bytemuck::bytes_of(&attributes(vertex)));
        words.extend(padded);
        words.extend(at_rest.get(vertex).map(|&position| word(position, 0)));
    }
    (tree, words)
}

/// Where a mesh's triangles start, from the start of its tree.
pub(super) fn first_triangle(tree: &BoxTree) -> u32 {
    (tree.nodes.len() * NODE_WORDS) as u32
}

/// A mesh's tree in the world.
pub(super) struct Placed<'a> {
    pub tree: &'a BoxTree,
    /// Where it starts in the heap.
    pub start: u32,
    pub transform: Mat4,
    pub flags: u32,
}

/// The words of a tree over these, which the shader knows by their indices.
pub(super) fn scene_words(instances: &[Placed]) -> Vec<UVec4> {
    let bounds = |instance: usize, node: usize| {
        let Placed { tree, transform, .. } = &instances[instance];
        tree.nodes[node].bounds.transformed(*transform)
    };
    // Positive floats sort as their bits do.
    let sized = |instance, node| (bounds(instance, node).half_area().to_bits(), instance, node);
    let mut closed: BinaryHeap<_> = (0..instances.len()).map(|index| sized(index, 0)).collect();
    let mut entries = Vec::new();
    let openings = if instances.len() > 1 { OPENINGS } else { 0 };
    for _ in 0..openings {
        let Some((_, instance, node)) = closed.pop() else { break };
        match instances[instance].tree.nodes[node].children() {
            Some(children) => closed.extend(children.map(|child| sized(instance, child))),
            None => entries.push((instance, node)),
        }
    }
    entries.extend(closed.into_iter().map(|(_, instance, node)| (instance, node)));

    let boxes: Vec<_> = entries.iter().map(|&(instance, node)| bounds(instance, node)).collect();
    let tree = BoxTree::by_area(&boxes, 1);
    if tree.nodes.is_empty() {
        return vec![word(Vec3::ZERO, LEAF)];
    }
    let mut words = node_words(&tree, ENTRY_WORDS);
    for &entry in &tree.items {
        let (instance, node) = entries[entry as usize];
        let Placed { tree, start, transform, flags } = instances[instance];
        words.push(UVec4::new(instance as u32, flags, start, link(tree, node, TRIANGLE_WORDS)));
        words.extend(rows_of(transform.inverse()).map(|row| word(row.truncate(), row.w.to_bits())));
    }
    words
}

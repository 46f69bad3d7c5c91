//! A bounding volume hierarchy, which finds the items that a ray may meet.
//!
//! It splits at the median, so no input can make it deep or slow to build.

use std::ops::Range;

use glam::{DVec3, Vec3};

use crate::bounds::Bounds;

const ITEMS_IN_A_LEAF: usize = 4;
/// Each level halves the items, and they are counted in 32 bits.
const MOST_LEVELS: usize = 33;

/// A ray with the precision to be taken from one space to another.
/// Distances count in lengths of `direction`, so they are the same in every space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PreciseRay {
    pub origin: DVec3,
    pub direction: DVec3,
}

/// Items are numbers that mean something to the caller.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    /// The root is first, and children follow their parent.
    nodes: Vec<Node>,
    items: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Bounds,
    /// A leaf's place in `items`. A branch has an empty range, which starts at the first of its two
    /// children.
    span: Range<u32>,
}

impl Node {
    fn leaf(span: Range<u32>) -> Self {
        Self { bounds: Bounds::default(), span }
    }

    fn items(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    fn children(&self) -> Option<[usize; 2]> {
        let first = self.span.start as usize;
        self.span.is_empty().then_some([first, first + 1])
    }
}

impl BoxTree {
    /// Of the items below `count`, but for those whose box is empty or not finite.
    pub fn new(count: usize, bounds_of: impl Fn(usize) -> Bounds) -> Self {
        let mut centers: Vec<(Vec3, u32)> = (0..count)
            .map(|item| (bounds_of(item).center(), item as u32))
            .filter(|(center, _)| center.is_finite())
            .collect();
        if centers.is_empty() {
            return Self::default();
        }
        let mut nodes = vec![Node::leaf(0..centers.len() as u32)];
        let mut next = 0;
        while let Some(node) = nodes.get(next) {
            let Range { start, end } = node.span;
            let own = &mut centers[node.items()];
            if own.len() > ITEMS_IN_A_LEAF {
                let spread: Bounds = own.iter().map(|&(center, _)| center).collect();
                let axis = spread.size().max_position();
                let half = own.len() / 2;
                own.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));

                let middle = start + half as u32;
                let first_child = nodes.len() as u32;
                nodes[next].span = first_child..first_child;
                nodes.extend([Node::leaf(start..middle), Node::leaf(middle..end)]);
            }
            next += 1;
        }
        let items = centers.iter().map(|&(_, item)| item).collect();
        Self { nodes, items }.refitted(bounds_of)
    }

    /// The same branches around items that have moved.
    pub fn refitted(mut self, bounds_of: impl Fn(usize) -> Bounds) -> Self {
        for index in (0..self.nodes.len()).rev() {
            let node = &self.nodes[index];
            self.nodes[index].bounds = match node.children() {
                Some([left, right]) => self.nodes[left].bounds.union(self.nodes[right].bounds),
                None => {
                    let boxes = self.items[node.items()].iter().map(|&item| bounds_of(item as _));
                    let exact = boxes.fold(Bounds::default(), Bounds::union);
                    exact.padded(exact.magnitude())
                }
            };
        }
        self
    }

    /// Visits each item that `ray` may meet within `reach`, roughly from near to far.
    /// `visit` shortens the reach when it finds a hit.
    pub fn cast(&self, ray: PreciseRay, reach: &mut f64, mut visit: impl FnMut(usize, &mut f64)) {
        let slabs = Slabs::new(ray);
        let entering = |node: usize| (slabs.entry(self.nodes[node].bounds), node);
        if self.nodes.is_empty() {
            return;
        }
        let mut stack = [entering(0); MOST_LEVELS];
        let mut pending = 1;
        while pending > 0 {
            pending -= 1;
            let (entry, node) = stack[pending];
            if entry > *reach {
                continue;
            }
            let node = &self.nodes[node];
            match node.children().map(|children| children.map(entering)) {
                Some([left, right]) => {
                    let far_first = if left.0 < right.0 { [right, left] } else { [left, right] };
                    stack[pending..pending + 2].copy_from_slice(&far_first);
                    pending += 2;
                }
                None => self.items[node.items()].iter().for_each(|&item| visit(item as _, reach)),
            }
        }
    }
}

/// A ray, ready to be tested against boxes (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986).
pub(crate) struct Slabs {
    origin: DVec3,
    reciprocal: DVec3,
}

impl Slabs {
    pub fn new(ray: PreciseRay) -> Self {
        // Infinity would give NaN for a ray that lies in a face.
        let huge = DVec3::splat(1e200);
        Self { origin: ray.origin, reciprocal: ray.direction.recip().clamp(-huge, huge) }
    }

    /// How far along the ray enters the box: zero from inside, and infinity for a miss.
    pub fn entry(&self, bounds: Bounds) -> f64 {
        let to_min = (bounds.min.as_dvec3() - self.origin) * self.reciprocal;
        let to_max = (bounds.max.as_dvec3() - self.origin) * self.reciprocal;
        let enters = to_min.min(to_max).max_element().max(0.0);
        let leaves = to_min.max(to_max).min_element();
        if enters <= leaves && !bounds.is_empty() { enters } else { f64::INFINITY }
    }
}

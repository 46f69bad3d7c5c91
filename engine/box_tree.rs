//! A bounding volume hierarchy, which finds the items that a ray may meet.
//!
//! It splits at the median, so no input can make it deep or slow to build. For millions of rays it
//! splits by surface area, down to a depth from which the median takes over.

use std::ops::Range;

use glam::{DVec3, Vec3};

use crate::bounds::Bounds;

const ITEMS_IN_A_LEAF: usize = 4;
/// Each level halves the items, and they are counted in 32 bits.
const MOST_LEVELS: usize = 33;
const LEVELS_BY_AREA: u8 = 24;
const BINS: usize = 16;

/// An item's centre, and the item.
type Entry = (Vec3, u32);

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
    pub nodes: Vec<Node>,
    pub items: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub bounds: Bounds,
    /// A leaf's place in `items`. A branch has an empty range, which starts at the first of its two
    /// children.
    span: Range<u32>,
}

impl Node {
    fn leaf(span: Range<u32>) -> Self {
        Self { bounds: Bounds::default(), span }
    }

    pub fn items(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    pub fn children(&self) -> Option<[usize; 2]> {
        let first = self.span.start as usize;
        self.span.is_empty().then_some([first, first + 1])
    }
}

impl BoxTree {
    /// Of the items below `count`, but for those whose box is empty or not finite.
    pub fn new(count: usize, bounds_of: impl Fn(usize) -> Bounds) -> Self {
        Self::build(count, bounds_of, ITEMS_IN_A_LEAF, |entries, _| split_at_median(entries))
    }

    /// Slower to build and faster to cross, but too deep for [`Self::cast`].
    pub fn by_area(boxes: &[Bounds], items_in_a_leaf: usize) -> Self {
        let split = |entries: &mut [Entry], depth: u8| {
            let by_area = (depth < LEVELS_BY_AREA).then(|| split_by_area(entries, boxes));
            by_area.flatten().unwrap_or_else(|| split_at_median(entries))
        };
        Self::build(boxes.len(), |item| boxes[item], items_in_a_leaf, split)
    }

    /// `split` orders a node's entries, and says how many go to its first child.
    fn build(
        count: usize,
        bounds_of: impl Fn(usize) -> Bounds,
        items_in_a_leaf: usize,
        split: impl Fn(&mut [Entry], u8) -> usize,
    ) -> Self {
        let mut centers: Vec<Entry> = (0..count)
            .map(|item| (bounds_of(item).center(), item as u32))
            .filter(|(center, _)| center.is_finite())
            .collect();
        if centers.is_empty() {
            return Self::default();
        }
        let mut nodes = vec![Node::leaf(0..centers.len() as u32)];
        let mut depths = vec![0];
        let mut next = 0;
        while let Some(node) = nodes.get(next) {
            let Range { start, end } = node.span;
            let own = &mut centers[node.items()];
            if own.len() > items_in_a_leaf {
                let middle = start + split(own, depths[next]) as u32;
                depths.extend([depths[next] + 1; 2]);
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

fn spread_of(entries: &[Entry]) -> Bounds {
    entries.iter().map(|&(center, _)| center).collect()
}

fn split_at_median(entries: &mut [Entry]) -> usize {
    let axis = spread_of(entries).size().max_position();
    let half = entries.len() / 2;
    entries.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    half
}

/// Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007.
/// `None` if the centres cannot be told apart.
fn split_by_area(entries: &mut [Entry], boxes: &[Bounds]) -> Option<usize> {
    let spread = spread_of(entries);
    let axis = spread.size().max_position();
    let scale = BINS as f32 / spread.size()[axis];
    let bin_of =
        |center: Vec3| (((center[axis] - spread.min[axis]) * scale) as usize).min(BINS - 1);
    let mut bins = [(Bounds::default(), 0); BINS];
    for &(center, item) in &*entries {
        let (bounds, count) = &mut bins[bin_of(center)];
        *bounds = bounds.union(boxes[item as usize]);
        *count += 1;
    }
    let add = |sum: (Bounds, usize), bin: (Bounds, usize)| (sum.0.union(bin.0), sum.1 + bin.1);
    let mut before = bins;
    let mut after = bins;
    for bin in 1..BINS {
        before[bin] = add(before[bin - 1], bins[bin]);
        after[BINS - 1 - bin] = add(after[BINS - bin], bins[BINS - 1 - bin]);
    }
    let cost = |(bounds, count): (Bounds, usize)| bounds.half_area() * count as f32;
    let cuts = (1..BINS).filter(|&cut| before[cut - 1].1 > 0 && after[cut].1 > 0);
    let costs = cuts.map(|cut| (cost(before[cut - 1]) + cost(after[cut]), cut));
    let (_, cut) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;

    let mut first_child = 0;
    for index in 0..entries.len() {
        if bin_of(entries[index].0) < cut {
            entries.swap(index, first_child);
            first_child += 1;
        }
    }
    Some(first_child)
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

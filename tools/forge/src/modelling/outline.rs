//! Flat outlines with rounded corners: what a lathe spins and an extrusion pushes.

use glam::{Vec2, vec2};

/// A corner as it is typed: x, y, and how far from the corner its rounding starts.
pub type Point = [f32; 3];

#[derive(Clone, Copy)]
struct Corner {
    position: Vec2,
    cut: f32,
    steps: u32,
}

#[derive(Clone)]
pub(super) struct Outline {
    corners: Vec<Corner>,
    closed: bool,
}

impl Outline {
    /// A path whose outside is on its right.
    pub fn open(points: &[Point]) -> Self {
        let positions = points.iter().map(|&[x, y, _]| vec2(x, y));
        let extent =
            positions.clone().fold(Vec2::MIN, Vec2::max) - positions.fold(Vec2::MAX, Vec2::min);
        // A small rounding is one chamfer; its blended normals catch the light as well as a curve
        // would.
        let steps = |cut: f32| (1 + (cut / extent.max_element() * 12.0) as u32).min(4);
        let corners = points.iter().map(|&[x, y, cut]| Corner {
            position: vec2(x, y),
            cut,
            steps: steps(cut),
        });
        Self { corners: corners.collect(), closed: false }
    }

    /// A polygon, in either winding.
    pub fn closed(points: &[Point]) -> Self {
        let mut corners = Self::open(points).corners;
        let next = corners.iter().cycle().skip(1);
        if corners
            .iter()
            .zip(next)
            .map(|(from, to)| from.position.perp_dot(to.position))
            .sum::<f32>()
            < 0.0
        {
            corners.reverse();
        }
        Self { corners, closed: true }
    }

    /// The edges into and out of a corner. An open end continues straight on.
    fn edges(&self, index: usize) -> (Vec2, Vec2) {
        let count = self.corners.len();
        let position = |index: usize| self.corners[index % count].position;
        let into = position(index) - position(index + count - 1);
        let out = position(index + 1) - position(index);
        match index {
            0 if !self.closed => (out, out),
            last if last == count - 1 && !self.closed => (into, into),
            _ => (into, out),
        }
    }

    /// The outline moved inward, with as many samples as before.
    pub fn inset(&self, distance: f32) -> Self {
        let mut inset = self.clone();
        for (index, corner) in inset.corners.iter_mut().enumerate() {
            let (into, out) = self.edges(index);
            let into = into.normalize();
            let out = out.normalize();
            corner.position += (into + out).perp() * distance / (1.0 + into.dot(out)).max(0.3);
            corner.cut = (corner.cut - distance * into.perp_dot(out)).max(corner.cut * 0.2);
        }
        inset
    }

    /// Positions with outward normals.
    /// Straight edges keep their own normal from end to end, so they shade flat.
    pub fn samples(&self) -> Vec<(Vec2, Vec2)> {
        let mut samples = Vec::new();
        for (index, corner) in self.corners.iter().enumerate() {
            let (into, out) = self.edges(index);
            let cut = corner.cut.min(into.length() * 0.5).min(out.length() * 0.5);
            let steps = if into == out { 0 } else { corner.steps };
            let into = into.normalize();
            let out = out.normalize();
            for step in 0..=steps {
                let along = step as f32 / corner.steps as f32;
                let position =
                    corner.position + (out * along.powi(2) - into * (1.0 - along).powi(2)) * cut;
                samples.push((position, -into.lerp(out, along).normalize_or(into).perp()));
            }
        }
        samples
    }
}

/// Fills an anticlockwise polygon by clipping ears.
pub(super) fn triangulate(polygon: &[Vec2]) -> Vec<[u32; 3]> {
    let point = |index: u32| polygon[index as usize];
    let count = polygon.len() as u32;
    let mut left: Vec<u32> =
        (0..count).filter(|&at| point(at).distance(point((at + 1) % count)) > 1e-6).collect();
    let mut triangles = Vec::new();
    while left.len() >= 3 {
        let around = |at: usize| {
            [left[(at + left.len() - 1) % left.len()], left[at], left[(at + 1) % left.len()]]
        };
        let is_ear = |&at: &usize| {
            let [a, b, c] = around(at).map(point);
            let inside = |other: Vec2| {
                [(a, b), (b, c), (c, a)]
                    .iter()
                    .all(|&(from, to)| (to - from).perp_dot(other - from) >= 0.0)
            };
            let mut others = left.iter().filter(|index| !around(at).contains(index));
            (b - a).perp_dot(c - b) > 0.0 && !others.any(|&other| inside(point(other)))
        };
        let Some(ear) = (0..left.len()).find(is_ear) else { break };
        triangles.push(around(ear));
        left.remove(ear);
    }
    triangles
}

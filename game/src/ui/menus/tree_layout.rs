//! Where the tree's nodes and links lie. Layout space has the core at its origin, and y down.

use circuitmind_career::{Link, Node, Tree};
use glam::Vec2;

const FIRST_RING_RADIUS: f32 = 78.0;
const RING_SPACING: f32 = 66.0;

pub fn radius(ring: u8) -> f32 {
    FIRST_RING_RADIUS + RING_SPACING * (f32::from(ring) - 1.0)
}

pub fn position(node: &Node) -> Vec2 {
    Vec2::from_angle(-node.degrees.to_radians()) * radius(node.ring)
}

/// A link between two nodes of one ring follows the ring.
pub fn is_bent(tree: &Tree, link: Link) -> bool {
    link.from.is_some_and(|from| tree.nodes[from].ring == tree.nodes[link.to].ring)
}

/// Never zero.
pub fn length(tree: &Tree, link: Link) -> f32 {
    let from = link.from.map_or(Vec2::ZERO, |from| position(&tree.nodes[from]));
    let to = &tree.nodes[link.to];
    let chord = from.distance(position(to));
    let diameter = 2.0 * radius(to.ring);
    let arc = diameter * (chord / diameter).min(1.0).asin();
    (if is_bent(tree, link) { arc } else { chord }).max(1.0)
}

//! The tree: where its nodes lie, and how far the player has come.

use circuitmind_career::{Career, Link, Node, Obstacle, Tree};
use serde_json::{Value, json};

use crate::content::Content;
use crate::ui::menus::tree_layout::{is_bent, position, radius};

pub fn layout(tree: &Tree) -> Value {
    let node = |node: &Node| {
        json!({
            "id": node.id,
            "name": node.name,
            "text": node.text,
            "cost": node.cost,
            "x": position(node).x,
            "y": position(node).y,
            "glyph": node.glyph,
            "keystone": node.keystone,
            "group": node.group,
        })
    };
    let link =
        |&link: &Link| json!({ "from": link.from, "to": link.to, "bent": is_bent(tree, link) });
    let rings = 1..=tree.nodes.last().map_or(0, |node| node.ring);
    json!({
        "nodes": tree.nodes.iter().map(node).collect::<Value>(),
        "links": tree.links.iter().map(link).collect::<Value>(),
        "rings": rings.map(radius).collect::<Vec<_>>(),
    })
}

pub fn progress(content: &Content, career: &Career) -> Value {
    let tree = &content.tree;
    let standing = |index| match tree.obstacle(index, career) {
        None => "open",
        Some(Obstacle::Unlocked) => "unlocked",
        Some(Obstacle::Unreached) => "unreached",
        Some(Obstacle::Price(_)) => "dear",
    };
    json!({
        "nodes": (0..tree.nodes.len()).map(standing).collect::<Vec<_>>(),
        "inForce": tree.nodes.iter().map(|it| tree.is_in_force(it, career)).collect::<Vec<_>>(),
        "fed": tree.links.iter().map(|&link| tree.is_fed(link, career)).collect::<Vec<_>>(),
        "paid": career.nodes.values().copied().map(u64::from).sum::<u64>(),
        "canReset": !career.nodes.is_empty(),
    })
}

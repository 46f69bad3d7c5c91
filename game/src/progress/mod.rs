//! What runs earn and what that buys: the rules of the shop and the tree, with nothing drawn.

mod payout;
mod shop;
#[cfg(test)]
mod tests;
mod tree;

use circuitmind_sim::Start;

pub use payout::Payout;
pub use shop::{Kind, Shop, Ware};
pub use tree::{Link, Node, Obstacle, Tree};

use crate::career::Career;

/// How the career's next run begins: where it left off, or afresh with its loadout and its tree.
pub fn start(shop: &Shop, tree: &Tree, career: &Career) -> Start {
    if let Some(checkpoint) = &career.run {
        return Start { resume: Some(Box::new(checkpoint.clone())), ..Start::default() };
    }
    let carried = shop.wares.iter().filter(|ware| ware.skin().is_none() && ware.in_use(career));
    let unlocked = tree.nodes.iter().filter(|node| node.is_unlocked(career));
    Start {
        gear: carried.filter(|ware| !ware.standard_issue).map(|ware| ware.base.clone()).collect(),
        perks: unlocked.map(|node| node.id.clone()).collect(),
        ..Start::default()
    }
}

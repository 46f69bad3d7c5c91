//! What a career brings to a run.

use circuitmind_sim::{Id, Start};

use crate::career::Career;
use crate::shop::Shop;
use crate::tree::Tree;

/// With the career's loadout and its tree.
pub fn start(shop: &Shop, tree: &Tree, career: &Career) -> Start {
    let carried = shop.wares.iter().filter(|ware| ware.skin().is_none() && ware.in_use(career));
    let unlocked = tree.nodes.iter().filter(|node| node.is_unlocked(career));
    Start {
        gear: carried.filter(|ware| !ware.standard_issue).map(|ware| ware.base.clone()).collect(),
        perks: unlocked.map(|node| node.id.clone()).collect(),
        ..Start::default()
    }
}

/// In any order, since gear is listed by its price, which may change.
pub fn is_same_start(first: &Start, second: &Start) -> bool {
    let sorted = |ids: &[Id]| {
        let mut ids = ids.to_vec();
        ids.sort();
        ids
    };
    let in_order =
        |it: &Start| Start { gear: sorted(&it.gear), perks: sorted(&it.perks), ..it.clone() };
    in_order(first) == in_order(second)
}

//! What a career brings to a run.

use circuitmind_sim::{Id, Start};

use crate::career::Career;
use crate::shop::Shop;
use crate::tree::Tree;

/// With the career's loadout, tree, feats and tier.
pub fn start(shop: &Shop, tree: &Tree, career: &Career) -> Start {
    let carried = shop.wares.iter().filter(|ware| ware.skin().is_none() && ware.in_use(career));
    let in_force = tree.nodes.iter().filter(|node| tree.is_in_force(node, career));
    let done = shop.goals.feats.iter().filter(|feat| feat.is_done(career));
    Start {
        gear: carried.filter(|ware| !ware.standard_issue).map(|ware| ware.base.clone()).collect(),
        perks: in_force.map(|node| node.id.clone()).collect(),
        feats: done.map(|feat| feat.id.clone()).collect(),
        tier: shop.goals.tier(career),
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
    let in_order = |it: &Start| Start {
        gear: sorted(&it.gear),
        perks: sorted(&it.perks),
        feats: sorted(&it.feats),
        ..it.clone()
    };
    in_order(first) == in_order(second)
}

//! The cast. Each faces +X, so its near side (+Z) is its right.

mod archivist;
mod enemies;
mod flyers;
mod minions;
mod moves;
mod overseer;
mod parts;
mod player;
mod player_clips;
mod smelter;

use crate::Recipe;

pub const ALL: &[Recipe] = &[
    ("player", player::player),
    ("scout", enemies::scout),
    ("mite", enemies::mite),
    ("bulwark", enemies::bulwark),
    ("turret", enemies::turret),
    ("bomber", enemies::bomber),
    ("drone", flyers::drone),
    ("spark-drone", flyers::spark_drone),
    ("sentry", minions::sentry),
    ("crawler", minions::crawler),
    ("overseer", overseer::overseer),
    ("smelter", smelter::smelter),
    ("archivist", archivist::archivist),
];

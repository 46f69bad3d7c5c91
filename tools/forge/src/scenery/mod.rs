//! A kit for each sector: one file of named pieces, from which `game/src/stage` builds rooms.
//!
//! In each sector's folder, `lane` has what is walked on and fought against, and `skyline` has what
//! stands behind it.

mod board;
mod circuit;
mod cold_storage;
mod components;
mod debris;
mod dynamo;
mod fixtures;
mod furnace;
mod kit;
mod motifs;
mod pump_house;
mod theme;

use crate::Recipe;

pub use circuit::Board;
pub use theme::BOARD;

pub const ALL: &[Recipe] = &[
    ("board", board::kit),
    ("furnace", furnace::kit),
    ("cold-storage", cold_storage::kit),
    ("pump-house", pump_house::kit),
    ("dynamo", dynamo::kit),
    ("fixtures", fixtures::fixtures),
    ("debris", debris::debris),
];

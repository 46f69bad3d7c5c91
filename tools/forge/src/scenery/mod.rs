//! A kit for each sector: one file of named pieces on one painted atlas.
//! `game/src/stage` builds rooms from them.

mod architecture;
mod circuit;
mod debris;
mod fixtures;
mod landmarks;
mod props;
mod structure;
mod theme;

use crate::Recipe;
use crate::modelling::Model;
use theme::Theme;

pub use circuit::Board;
pub use theme::BOARD;

pub const ALL: &[Recipe] = &[
    ("board", || kit(&theme::BOARD, [props::board, landmarks::clock])),
    ("furnace", || kit(&theme::FURNACE, [props::furnace, landmarks::blower])),
    ("cold-storage", || kit(&theme::COLD_STORAGE, [props::cold_storage, landmarks::reel])),
    ("fixtures", fixtures::fixtures),
    ("debris", debris::debris),
];

fn kit(theme: &Theme, own_pieces: [fn(&mut Model, &Theme); 2]) -> Model {
    let mut model = structure::structure(theme);
    own_pieces.iter().for_each(|add| add(&mut model, theme));
    model
}

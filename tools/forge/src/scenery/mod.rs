//! A kit for each sector: one file of named pieces on one painted atlas. `game/src/stage` builds rooms from them.

mod circuit;
mod fixtures;
mod props;
mod structure;
mod theme;

use crate::Recipe;
use crate::modelling::Model;
use theme::Theme;

pub const ALL: &[Recipe] = &[
    ("board", || kit(&theme::BOARD, props::board)),
    ("furnace", || kit(&theme::FURNACE, props::furnace)),
    ("cold-storage", || kit(&theme::COLD_STORAGE, props::cold_storage)),
    ("fixtures", fixtures::fixtures),
];

fn kit(theme: &Theme, props: fn(&mut Model, &Theme)) -> Model {
    let mut model = structure::structure(theme);
    props(&mut model, theme);
    model
}

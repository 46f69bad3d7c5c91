//! The Board: green solder mask, gold pins and cut corners, under a blue sky.

mod lane;
mod props;
mod skyline;

use super::theme::Theme;
use crate::modelling::Model;

const THEME: Theme = Theme {
    seed: 1,
    deck: 0x3c9488,
    wall: 0x184448,
    bulkhead: 0x24605c,
    trace: 0xd8b050,
    lip: 0xf4f0dc,
    dark: 0x182434,
    paints: [0x3058c8, 0x58a8c8],
    wires: [0xf0d060, 0xe8f0f0, 0xe070b0],
    glow: 0xffd860,
};

pub fn kit() -> Model {
    let mut model = super::kit::lane(&THEME, &lane::LANE);
    model.add_maps(lane::atlas().maps());
    props::props(&mut model, &THEME);
    skyline::skyline(&mut model);
    model
}

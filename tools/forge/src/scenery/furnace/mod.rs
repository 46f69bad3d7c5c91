//! The Furnace: blue iron, firebrick and chains, with molten gold in a plum dusk.

mod lane;
mod props;
mod skyline;

use super::theme::Theme;
use crate::modelling::Model;

const THEME: Theme = Theme {
    seed: 2,
    deck: 0x687890,
    wall: 0x343a54,
    bulkhead: 0x465470,
    trace: 0x9098b0,
    lip: 0xffc830,
    dark: 0x1e1c2c,
    paints: [0x70486c, 0x586484],
    wires: [0x686078, 0xd89850, 0x686078],
    glow: 0xffb020,
};

pub fn kit() -> Model {
    let mut model = super::kit::lane(&THEME, &lane::LANE);
    props::props(&mut model, &THEME);
    skyline::skyline(&mut model);
    model
}

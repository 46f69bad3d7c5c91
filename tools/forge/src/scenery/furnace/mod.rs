//! The Furnace: blue iron, firebrick and chains, with molten gold in a plum dusk.

mod lane;
mod props;
mod skyline;

use super::theme::Theme;
use crate::modelling::Model;

const THEME: Theme = Theme {
    seed: 2,
    deck: 0x90a4b4,
    wall: 0x48506c,
    bulkhead: 0x5a6c8c,
    trace: 0x9098b0,
    lip: 0xffc830,
    dark: 0x1e1c2c,
    paints: [0x84607c, 0x707c9c],
    wires: [0x686078, 0xd89850, 0x686078],
    glow: 0xffb818,
};

pub fn kit() -> Model {
    let mut model = super::kit::lane(&THEME, &lane::LANE);
    props::props(&mut model, &THEME);
    skyline::skyline(&mut model);
    model
}

//! Cold Storage: violet lockers, hexagons, snow and icicles, in a pale blue haze.

mod lane;
mod props;
mod skyline;

use super::theme::Theme;
use crate::modelling::Model;

const THEME: Theme = Theme {
    seed: 3,
    deck: 0x7880b0,
    wall: 0x302c60,
    bulkhead: 0x3c3878,
    trace: 0xa0d8f8,
    lip: 0xe8f2ff,
    dark: 0x201c44,
    paints: [0x5048a8, 0x98b0e0],
    wires: [0xf090e0, 0xe8f0ff, 0x70d8f8],
    glow: 0xff70d8,
};

pub fn kit() -> Model {
    let mut model = super::kit::lane(&THEME, &lane::LANE);
    props::props(&mut model, &THEME);
    skyline::skyline(&mut model);
    model
}

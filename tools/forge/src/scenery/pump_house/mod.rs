//! The Pump House: blue tiles, round arches and fat yellow pipes, in a green steam.

mod lane;
mod skyline;

use super::theme::Theme;
use crate::modelling::Model;

const THEME: Theme = Theme {
    seed: 4,
    deck: 0x6890d4,
    wall: 0x344c90,
    bulkhead: 0x4868ac,
    trace: 0xf0c030,
    lip: 0xe8f0f0,
    dark: 0x14203c,
    paints: [0x2c8c78, 0xa8d0b8],
    wires: [0xf0c030, 0xe8f0f0, 0x58a8c8],
    glow: 0xb8ff70,
};

pub fn kit() -> Model {
    let mut model = super::kit::lane(&THEME, &lane::LANE);
    skyline::skyline(&mut model);
    model
}

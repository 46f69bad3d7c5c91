//! The Dynamo: khaki laminations, copper, porcelain and lattices, in a violet storm.

mod lane;
mod skyline;

use super::theme::Theme;
use crate::modelling::Model;

const THEME: Theme = Theme {
    seed: 5,
    deck: 0x8494a4,
    wall: 0x406068,
    bulkhead: 0x386870,
    trace: 0xe0a060,
    lip: 0xf0e8d8,
    dark: 0x1c1c28,
    paints: [0x6870a0, 0xa8b0d0],
    wires: [0xd88850, 0xe8f0f0, 0x58a8c8],
    glow: 0xb8a0ff,
};

pub fn kit() -> Model {
    let mut model = super::kit::lane(&THEME, &lane::LANE);
    skyline::skyline(&mut model);
    model
}

//! The town's colours and materials.

use super::{pictures, surfaces};
use crate::modelling::{Material, Model};

pub const IVORY: u32 = 0xf6eedc;
pub const NAVY: u32 = 0x26344e;
pub const SLATE: u32 = 0x56668a;
pub const TEAL: u32 = 0x1aa8a0;
pub const CORAL: u32 = 0xf0644c;
pub const YELLOW: u32 = 0xffbc38;
pub const BLUE: u32 = 0x2c74d8;
pub const PLUM: u32 = 0x9458c0;

pub const WALL_COLORS: [u32; 6] = [0xfff0d8, 0xf88068, 0x50c4bc, 0xffc860, 0x6ca4e8, 0xf8b0a0];
pub const ACCENTS: [u32; 4] = [CORAL, TEAL, YELLOW, BLUE];

pub const PAINT: Material = Material::plastic("paint", 0.36);
pub const METAL: Material = Material::metal("metal", 0.4);
pub const GLASS: Material = Material::plastic("glass", 0.05).colored(0x70c0e0).see_through(0.18);

pub const NEON_CYAN: Material = Material::light("neon-cyan", 0x10d0ff, 4.0);
pub const NEON_PINK: Material = Material::light("neon-pink", 0xff2880, 6.0);
pub const NEON_AMBER: Material = Material::light("neon-amber", 0xff9828, 4.5);
pub const NEONS: [Material; 3] = [NEON_PINK, NEON_CYAN, NEON_AMBER];

pub const WALL: Material = Material::painted("wall", 0.0);
pub const BOARD: Material = Material::painted("board", 1.2).on_sheet(1);
pub const PICTURE: Material = Material::painted("picture", 1.6).on_sheet(2);
pub const PAVING: Material = Material::painted("paving", 0.0).on_sheet(3);
pub const ASPHALT: Material = Material::painted("asphalt", 0.0).on_sheet(4);
pub const LEAVES: Material = Material::painted("leaves", 0.0).on_sheet(5).cut_out();
pub const MESH: Material = Material::painted("mesh", 0.0).on_sheet(6).cut_out();

/// In the order that the materials above number them.
pub fn add_sheets(model: &mut Model) {
    model.add_maps(surfaces::wall().maps());
    model.add_maps(surfaces::board().maps());
    model.add_maps(pictures::atlas().maps());
    model.add_maps(surfaces::paving().maps());
    model.add_maps(surfaces::asphalt().maps());
    model.add_maps(surfaces::leaves().cut_out_maps());
    model.add_maps(surfaces::mesh().cut_out_maps());
}

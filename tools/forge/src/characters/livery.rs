//! The enemies' paint. Ivory beside near-black shows against any sector; red marks what hurts.

use crate::modelling::Material;
use crate::palette::*;

pub const BONE: u32 = 0xffefd8;
pub const SOOT: u32 = 0x171a26;

pub const IVORY: Material = SHELL.tint(BONE);
pub const BLACK: Material = SHELL.tint(SOOT);
pub const RED: Material = SHELL.tint(DANGER);
pub const YELLOW: Material = SHELL.tint(AMBER);
pub const BRASS: Material = SHELL.tint(GOLD);
pub const WINDING: Material = SHELL.tint(0xd8703a);
pub const IRON: Material = FRAME.tint(GRAPHITE);
pub const CHROME: Material = FRAME.tint(STEEL);

pub const GLOW: Material = HOSTILE_GLOW;
/// Green enough not to be taken for the player's cyan.
pub const COOLANT: Material = Material::light("coolant", 0x20f0a0, 1.1);
pub const ARC: Material = Material::light("arc", 0xfff0a8, 1.8);

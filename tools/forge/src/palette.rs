//! The few strong colours, and the materials that characters share.

use crate::modelling::Material;

pub const WHITE: u32 = 0xf2f5f8;
pub const CYAN: u32 = 0x00b4f0;
pub const DANGER: u32 = 0xf83c08;
pub const AMBER: u32 = 0xffa000;
pub const CREAM: u32 = 0xffe6c4;
pub const INK: u32 = 0x202638;
pub const GRAPHITE: u32 = 0x485068;
pub const STEEL: u32 = 0xb4bfce;
pub const COPPER: u32 = 0xf0925a;
pub const GOLD: u32 = 0xffc65c;

/// A character's glossy casing, tinted part by part.
pub const SHELL: Material = Material::plastic("shell", 0.36).coated().character();
/// The machinery under the casing.
pub const FRAME: Material = Material::plastic("frame", 0.42).character();

pub const FRIENDLY_EYE: Material = Material::light("eye", 0x10e0ff, 1.6);
pub const FRIENDLY_GLOW: Material = Material::light("glow", 0x00c8ff, 1.4);
pub const HOSTILE_EYE: Material = Material::light("eye", 0xffd000, 1.5);
pub const HOSTILE_GLOW: Material = Material::light("glow", 0xff9800, 1.25);

//! The few strong colours, and the materials that characters share.

use crate::modelling::Material;

pub const WHITE: u32 = 0xf2f5f8;
pub const CYAN: u32 = 0x12c4f0;
pub const DANGER: u32 = 0xf53d14;
pub const AMBER: u32 = 0xffa216;
pub const CREAM: u32 = 0xffe6c4;
pub const INK: u32 = 0x161b28;
pub const GRAPHITE: u32 = 0x343b4d;
pub const STEEL: u32 = 0xb4bfce;
pub const COPPER: u32 = 0xf0925a;
pub const GOLD: u32 = 0xffc65c;

/// A character's glossy casing, tinted part by part.
pub const SHELL: Material = Material::plastic("shell", 0.36).coated().character();
/// The machinery under the casing.
pub const FRAME: Material = Material::metal("frame", 0.4).character();

pub const FRIENDLY_EYE: Material = Material::light("eye", 0x5cf0ff, 4.0);
pub const FRIENDLY_GLOW: Material = Material::light("glow", 0x18d4ff, 3.0);
pub const HOSTILE_EYE: Material = Material::light("eye", 0xffb030, 4.5);
pub const HOSTILE_GLOW: Material = Material::light("glow", 0xff5a14, 4.0);

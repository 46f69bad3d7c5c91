//! The colours and materials of kits.

use crate::modelling::{Maps, Material};
use crate::painting::{Canvas, Ink};

pub const PLASTIC: Material = Material::plastic("plastic", 0.38);
pub const METAL: Material = Material::metal("metal", 0.36);

/// Glossy, but just too rough for High to spend a ray on.
pub const fn paint(color: u32) -> Material {
    Material::plastic("paint", 0.31).tint(color)
}

pub const fn metal(color: u32) -> Material {
    METAL.tint(color)
}

/// What is walked on. It mirrors the fight.
pub const fn polish(color: u32) -> Material {
    Material::painted("polish", 0.0).tint(color)
}

/// The first sheet of every kit. With more metal, a floor would mirror the parapet so strongly
/// that its marks were lost.
pub fn polish_sheet() -> Maps {
    Canvas::from_fn(4, 1.0, |_| Ink { metalness: 0.3, ..Ink::new(0xf0f0f0, 0.06, 0.0) }).maps()
}

pub struct Theme {
    pub seed: u64,
    /// What is walked on: of a middle value, so that both oil and frost show.
    pub deck: u32,
    /// Upright faces: darker, so that tops stand out.
    pub wall: u32,
    /// The parapet: light enough to show a shadow, and darker than anyone in front of it.
    pub bulkhead: u32,
    /// Bare traces, and other trim.
    pub trace: u32,
    /// The edge of everything that can be stood on.
    pub lip: u32,
    pub dark: u32,
    /// The two colours of props.
    pub paints: [u32; 2],
    pub wires: [u32; 3],
    pub glow: u32,
}

impl Theme {
    pub fn light(&self) -> Material {
        Material::light("glow", self.glow, 1.7)
    }

    /// Bright enough to show through a hundred metres of haze.
    pub fn blaze(&self) -> Material {
        Material::light("blaze", self.glow, 3.6)
    }
}

/// A colour with each channel multiplied.
pub fn shade(color: u32, factor: f32) -> u32 {
    u32::from_be_bytes(color.to_be_bytes().map(|byte| (f32::from(byte) * factor) as u8))
}

/// A bare circuit board, as the town wears it.
pub const BOARD: Theme = Theme {
    seed: 1,
    deck: 0x12988a,
    wall: 0x124e5c,
    bulkhead: 0x1c5c6c,
    trace: 0xf09050,
    lip: 0xf4f0dc,
    dark: 0x182838,
    paints: [0x3070c0, 0x48a0a8],
    wires: [0xf0d060, 0xe8f0f0, 0x60a0f0],
    glow: 0x48ffd0,
};

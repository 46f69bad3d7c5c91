//! What makes a sector's kit its own.

use crate::modelling::Material;

pub const PLASTIC: Material = Material::plastic("plastic", 0.38);
pub const METAL: Material = Material::metal("metal", 0.36);
pub const CIRCUIT: Material = Material::painted("circuit", 2.0).pulsing(5.0, 9.0);

pub struct Theme {
    pub seed: u64,
    /// The solder mask of what is walked on.
    pub deck: u32,
    /// The solder mask of upright boards: darker, so that tops stand out.
    pub wall: u32,
    /// What stands behind the lane: light enough to show a shadow, and darker than anyone in front
    /// of it.
    pub bulkhead: u32,
    /// Bare traces.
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
        Material::light("glow", self.glow, 1.3)
    }
}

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

pub const FURNACE: Theme = Theme {
    seed: 2,
    deck: 0x787488,
    wall: 0x403c48,
    bulkhead: 0x484050,
    trace: 0xffa838,
    lip: 0xffc860,
    dark: 0x2c2830,
    paints: [0x885850, 0x787088],
    wires: [0x686078, 0xd89850, 0x686078],
    glow: 0xff9000,
};

pub const COLD_STORAGE: Theme = Theme {
    seed: 3,
    deck: 0x7468b8,
    wall: 0x3c3868,
    bulkhead: 0x484484,
    trace: 0xdce8ff,
    lip: 0xf0f8ff,
    dark: 0x242440,
    paints: [0x6050b0, 0x98a8d8],
    wires: [0xf090e0, 0xe8f0ff, 0x70d8f8],
    glow: 0x80d8ff,
};

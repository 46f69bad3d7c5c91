//! What makes a sector's kit its own.

use crate::modelling::Material;

pub const PLASTIC: Material = Material::plastic("plastic", 0.38);
pub const METAL: Material = Material::metal("metal", 0.36);
pub const CIRCUIT: Material = Material::painted("circuit", 3.0).pulsing(5.0, 9.0);

pub struct Theme {
    pub seed: u64,
    /// The solder mask of what is walked on.
    pub deck: u32,
    /// The solder mask of upright boards: darker, so that tops stand out.
    pub wall: u32,
    /// Bare traces.
    pub trace: u32,
    /// The edge of everything that can be stood on.
    pub lip: u32,
    pub dark: u32,
    /// The two colours of props.
    pub paints: [u32; 2],
    pub glow: u32,
}

impl Theme {
    pub fn light(&self) -> Material {
        Material::light("glow", self.glow, 2.4)
    }
}

pub const BOARD: Theme = Theme {
    seed: 1,
    deck: 0x1fb89c,
    wall: 0x0b6466,
    trace: 0xf5a468,
    lip: 0xf4f0dc,
    dark: 0x182838,
    paints: [0x2468c8, 0x20a8a0],
    glow: 0x48ffd0,
};

pub const FURNACE: Theme = Theme {
    seed: 2,
    deck: 0xe8962e,
    wall: 0x54282a,
    trace: 0xffcf80,
    lip: 0xffe8b8,
    dark: 0x281c24,
    paints: [0x7c4438, 0x585060],
    glow: 0xff7818,
};

pub const COLD_STORAGE: Theme = Theme {
    seed: 3,
    deck: 0x9c8cf4,
    wall: 0x382c88,
    trace: 0xdce8ff,
    lip: 0xf0f8ff,
    dark: 0x1c1a3c,
    paints: [0x5c44c0, 0x8898d8],
    glow: 0x80d8ff,
};

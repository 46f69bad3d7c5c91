//! What a surface is made of. Colours are typed as sRGB hex.

use glam::Vec3;

/// The PNG files of a painted surface.
#[derive(Clone)]
pub struct Maps {
    pub color: Vec<u8>,
    pub normal: Vec<u8>,
    pub metal_rough: Vec<u8>,
    pub emission: Vec<u8>,
}

/// Shapes whose materials share a name become one draw; only their `tint` may differ.
#[derive(Clone, Copy)]
#[must_use]
pub struct Material {
    pub(super) name: &'static str,
    pub(super) color: u32,
    pub(super) tint: u32,
    pub(super) roughness: f32,
    pub(super) metalness: f32,
    pub(super) coat: f32,
    pub(super) emission: Option<(u32, f32)>,
    pub(super) pulse: Option<[f32; 2]>,
    pub(super) character: bool,
    /// Which of the model's sheets of maps it wears.
    pub(super) sheet: Option<usize>,
    pub(super) cut_out: bool,
    pub(super) opacity: f32,
    pub(super) haze: bool,
}

impl Material {
    pub const fn plastic(name: &'static str, roughness: f32) -> Self {
        Self {
            name,
            color: 0xffffff,
            tint: 0xffffff,
            roughness,
            metalness: 0.0,
            coat: 0.0,
            emission: None,
            pulse: None,
            character: false,
            sheet: None,
            cut_out: false,
            opacity: 1.0,
            haze: false,
        }
    }

    pub const fn metal(name: &'static str, roughness: f32) -> Self {
        // Part diffuse, as toy metal is: a true mirror of a plain sky looks dull.
        Self { metalness: 0.55, ..Self::plastic(name, roughness) }
    }

    pub const fn light(name: &'static str, color: u32, strength: f32) -> Self {
        Self { color: 0x101010, emission: Some((color, strength)), ..Self::plastic(name, 0.4) }
    }

    /// Unlit, and as opaque as its shape says.
    pub const fn haze(name: &'static str) -> Self {
        Self { haze: true, ..Self::plastic(name, 1.0) }
    }

    /// Takes colour, normal, roughness, metalness and emission from the model's first sheet.
    pub const fn painted(name: &'static str, glow: f32) -> Self {
        Self {
            sheet: Some(0),
            metalness: 1.0,
            emission: Some((0xffffff, glow)),
            ..Self::plastic(name, 1.0)
        }
    }

    pub const fn on_sheet(self, sheet: usize) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    /// Has holes where its sheet is clear.
    pub const fn cut_out(self) -> Self {
        Self { cut_out: true, ..self }
    }

    /// Blended with what is behind it.
    pub const fn see_through(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// The material's own colour, which a skin can replace.
    pub const fn colored(self, color: u32) -> Self {
        Self { color, ..self }
    }

    /// A vertex colour, which costs no draw.
    pub const fn tint(self, tint: u32) -> Self {
        Self { tint, ..self }
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn coated(self) -> Self {
        Self { coat: 1.0, ..self }
    }

    pub const fn character(self) -> Self {
        Self { character: true, ..self }
    }

    /// Emission travels along world X.
    pub const fn pulsing(self, metres_per_second: f32, wavelength: f32) -> Self {
        Self { pulse: Some([metres_per_second, wavelength]), ..self }
    }
}

/// Decodes sRGB hex to linear light.
pub fn linear(color: u32) -> Vec3 {
    let [_, red, green, blue] = color.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    Vec3::new(red, green, blue).map(|value| {
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    })
}

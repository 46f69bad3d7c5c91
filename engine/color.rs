//! Colours: linear in memory, sRGB where people type them.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// Linear light with straight alpha. Files spell it `"#rrggbb"` or `"#rrggbbaa"`, in sRGB, or if it
/// is brighter than white `{ linear = [r, g, b, a] }`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Spelling", into = "Spelling")]
pub struct Color(pub Vec4);

crate::with::editable!(Color);

impl Color {
    /// Opaque, and 1 in each channel.
    pub const WHITE: Self = Self(Vec4::ONE);
    /// Opaque.
    pub const BLACK: Self = Self(Vec4::W);
    /// Black, with an alpha of 0.
    pub const TRANSPARENT: Self = Self(Vec4::ZERO);

    /// Opaque, from linear light, which may be brighter than 1.
    pub const fn linear(red: f32, green: f32, blue: f32) -> Self {
        Self(Vec4::new(red, green, blue, 1.0))
    }

    /// From sRGB written as `0xrrggbb`.
    pub fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] =
            rgb.to_be_bytes().map(|byte| linear_from_srgb(f32::from(byte) / 255.0));
        Self::linear(red, green, blue)
    }

    /// The same colour, with 0 for clear and 1 for opaque.
    #[must_use]
    pub fn with_alpha(self, alpha: f32) -> Self {
        Self(self.0.with_w(alpha))
    }

    /// Linear, without the alpha.
    pub fn rgb(self) -> Vec3 {
        self.0.truncate()
    }

    /// sRGB from 0 to 1, with alpha as it is.
    pub fn to_srgb(self) -> Vec4 {
        self.rgb().map(srgb_from_linear).extend(self.0.w)
    }
}

/// Scales the light and keeps the alpha.
impl std::ops::Mul<f32> for Color {
    type Output = Self;

    fn mul(self, intensity: f32) -> Self {
        Self((self.rgb() * intensity).extend(self.0.w))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a colour: \"#rrggbb\" or \"#rrggbbaa\""
)]
enum Spelling {
    Hex(String),
    Linear { linear: Vec4 },
}

impl TryFrom<Spelling> for Color {
    type Error = String;

    fn try_from(spelling: Spelling) -> Result<Self, String> {
        match spelling {
            Spelling::Hex(text) => text.try_into(),
            Spelling::Linear { linear }
                if linear == linear.clamp(Vec4::ZERO, Vec3::splat(1e6).extend(1.0)) =>
            {
                Ok(Self(linear))
            }
            Spelling::Linear { .. } => {
                Err("linear light runs from 0 to a million, and alpha from 0 to 1".to_owned())
            }
        }
    }
}

impl From<Color> for Spelling {
    fn from(color: Color) -> Self {
        match color.rgb().max_element() > 1.0 {
            true => {
                Self::Linear { linear: color.0.clamp(Vec4::ZERO, Vec3::splat(1e6).extend(1.0)) }
            }
            false => Self::Hex(color.into()),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((8, Ok(rgba))) => {
                Ok(Self::hex(rgba >> 8).with_alpha((rgba & 0xff) as f32 / 255.0))
            }
            _ => Err(format!("{text:?} is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"")),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        let rgba = u32::from_be_bytes(
            color.to_srgb().to_array().map(|value| (value * 255.0).round() as u8),
        );
        if rgba & 0xff == 0xff { format!("#{:06x}", rgba >> 8) } else { format!("#{rgba:08x}") }
    }
}

pub(crate) fn linear_from_srgb(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn srgb_from_linear(value: f32) -> f32 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_colours_are_srgb_and_survive_a_round_trip() {
        let grey = Color::try_from("#80808040".to_owned()).unwrap();
        assert!((grey.0.x - 0.21586).abs() < 1e-4);
        assert_eq!(String::from(grey), "#80808040");
        assert!(
            ["808080", "#888", "#+80808", "grey"]
                .iter()
                .all(|text| Color::try_from(text.to_string()).is_err())
        );
    }
}

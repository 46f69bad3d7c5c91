//! What a recipe puts behind, beneath and around the model.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Linked;
use crate::Color;
use crate::asset::{AssetId, Image, Kind};

/// What is behind the model. It casts no light, and exposure leaves its colours as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Spelling", into = "Spelling")]
#[non_exhaustive]
pub enum Background {
    /// Transparent.
    #[default]
    Clear,
    /// One colour.
    Color(Color),
    /// From top to bottom, or with [`radial_gradient`](super::Recipe::radial_gradient) outward.
    Gradient([Color; 2]),
    /// It keeps its shape, and is cropped to fill the frame.
    Image(Linked<Image>),
    /// The one that lights the model. This alone follows the exposure.
    Panorama,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a name, \"#rrggbb\", or a list of two colours")]
enum Spelling {
    Word(String),
    Colors(Vec<Color>),
}

impl TryFrom<Spelling> for Background {
    type Error = String;

    fn try_from(spelling: Spelling) -> Result<Self, String> {
        let word = match spelling {
            Spelling::Word(word) => word,
            Spelling::Colors(colors) => {
                let pair = colors.try_into().map_err(|_| "a gradient has two colours")?;
                return Ok(Self::Gradient(pair));
            }
        };
        match word.as_str() {
            "clear" => Ok(Self::Clear),
            "panorama" => Ok(Self::Panorama),
            _ if Kind::of(&word) == Some(Kind::Image) || AssetId::parse(&word).is_some() => {
                Ok(Self::Image(Linked::named(word)))
            }
            _ if word.starts_with('#') => word.try_into().map(Self::Color),
            _ => Err(format!(
                "{word:?} is no background; write clear, panorama, \"#rrggbb\", a list of two \
                 colours, or a PNG, JPEG or WebP file"
            )),
        }
    }
}

impl From<Background> for Spelling {
    fn from(background: Background) -> Self {
        match background {
            Background::Clear => Self::Word("clear".to_owned()),
            Background::Color(color) => Self::Word(color.into()),
            Background::Gradient(colors) => Self::Colors(colors.into()),
            Background::Image(image) => Self::Word(image.into()),
            Background::Panorama => Self::Word("panorama".to_owned()),
        }
    }
}

/// What shows of a level floor under the model's lowest point. The floor itself never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ground {
    /// Nothing.
    #[default]
    None,
    /// The model's shadow.
    Shadow,
    /// Its shadow and its reflection.
    Reflection,
}

/// A line around the model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Outline {
    /// In hundredths of the picture's shorter side, up to 10. 0 by default, which is none.
    pub width: f32,
    /// White by default.
    pub color: Color,
}

impl Default for Outline {
    fn default() -> Self {
        Self { width: 0.0, color: Color::WHITE }
    }
}

/// The model's shape, blurred and laid behind it.
/// Lengths are hundredths of the picture's shorter side, up to 10.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DropShadow {
    /// From 0 to 1. 0 by default, which is none.
    pub opacity: f32,
    /// Right and up. (1.5, -2) by default.
    pub offset: Vec2,
    /// How far it spreads. 3 by default.
    pub blur: f32,
    /// Black by default.
    pub color: Color,
}

impl Default for DropShadow {
    fn default() -> Self {
        Self { opacity: 0.0, offset: Vec2::new(1.5, -2.0), blur: 3.0, color: Color::BLACK }
    }
}

impl DropShadow {
    /// How far past the model it can be seen.
    pub(super) fn reach(&self) -> f32 {
        if self.opacity > 0.0 { self.offset.abs().max_element() + self.blur } else { 0.0 }
    }
}

//! What an asset is called for good, and what sort of thing it is.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The UUID in an asset's `.asset` file. It stays the same through renames, moves and re-exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AssetId(Uuid);

impl AssetId {
    pub(crate) fn random() -> Self {
        Self(Uuid::new_v4())
    }

    /// Stands in for the id of an asset that has no `.asset` file and cannot be given one.
    pub(crate) fn of_path(path: &str) -> Self {
        let hash = blake3::hash(path.as_bytes());
        let bytes = std::array::from_fn(|index| hash.as_bytes()[index]);
        Self(uuid::Builder::from_custom_bytes(bytes).into_uuid())
    }

    /// `None` unless the text is a UUID.
    pub fn parse(text: &str) -> Option<Self> {
        Uuid::try_parse(text.trim()).ok().map(Self)
    }

    /// Where its thumbnail is in a pack. The name holds no path, so a rename leaves it alone.
    #[doc(hidden)]
    pub fn thumbnail_path(self) -> String {
        format!("thumbnails/{self}.png")
    }
}

impl fmt::Display for AssetId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Model,
    Image,
    Environment,
    Material,
    Skin,
    Scene,
    Shader,
    Data,
    Sound,
    Font,
}

impl Kind {
    pub const ALL: [Self; 10] = {
        use Kind::*;
        [Model, Image, Environment, Material, Skin, Scene, Shader, Data, Sound, Font]
    };

    /// By the name alone, so a scene counts as data; `None` for a file that is no asset.
    pub fn of(path: &str) -> Option<Self> {
        let path = path.to_ascii_lowercase();
        let (stem, extension) = path.rsplit_once('.')?;
        Some(match extension {
            "glb" | "gltf" => Self::Model,
            "png" if stem.strip_prefix("thumbnails/").and_then(AssetId::parse).is_some() => {
                return None;
            }
            "toml" if stem == "thumbnails/presets" => return None,
            "png" | "jpg" | "jpeg" | "webp" | "ktx2" => Self::Image,
            "hdr" | "exr" => Self::Environment,
            "toml" if stem.ends_with(".material") => Self::Material,
            "toml" if stem.ends_with(".skin") => Self::Skin,
            "toml" if super::path::name(stem) != "cargo" => Self::Data,
            "wgsl" => Self::Shader,
            "wav" | "ogg" | "flac" | "mp3" => Self::Sound,
            "ttf" | "otf" => Self::Font,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Image => "image",
            Self::Environment => "environment",
            Self::Material => "material",
            Self::Skin => "skin",
            Self::Scene => "scene",
            Self::Shader => "shader",
            Self::Data => "data",
            Self::Sound => "sound",
            Self::Font => "font",
        }
    }

    pub(crate) fn is_toml(self) -> bool {
        matches!(self, Self::Material | Self::Skin | Self::Scene | Self::Data)
    }
}

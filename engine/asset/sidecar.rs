//! The `.asset` file beside each asset.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::error::ensure;
use super::{AssetId, limits, reference, text};

pub const SUFFIX: &str = ".asset";

/// The keys that the engine reads. Others pass through untouched.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Sidecar {
    pub id: Option<AssetId>,
    /// Where the asset was at the last scan. If it is elsewhere now, it has been moved or copied.
    pub path: String,
    /// Its content at the last scan, to find it again if it is moved alone.
    pub hash: String,
    /// Where it was before, latest first.
    /// Paths that no scan can rewrite, in a mod or in a program, still find it.
    pub former_paths: Vec<String>,
    pub tags: Vec<String>,
    pub import: Import,
    /// Overrides, by material name.
    pub materials: BTreeMap<String, Table>,
    /// The files that a model names, by the name it uses.
    pub links: BTreeMap<String, Link>,
    /// The recipe, of which only the pictures that it names matter here.
    pub thumbnail: Option<Value>,
}

/// Where a recipe may name a picture.
pub const RECIPE_PICTURES: [&[&str]; 2] =
    [&["thumbnail", "light", "panorama"], &["thumbnail", "background"]];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Import {
    pub scale: f32,
    pub rotation_degrees: [f32; 3],
    pub variant: Option<String>,
    pub texture_size: u32,
}

impl Default for Import {
    fn default() -> Self {
        Self {
            scale: 1.0,
            rotation_degrees: [0.0; 3],
            variant: None,
            texture_size: limits::TEXTURE_SIDE,
        }
    }
}

/// Where a model's buffer or texture really is. The model's own file is never rewritten to say so.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    pub path: String,
    pub hash: String,
    /// The model was moved next to a different file of the name that it asks for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
}

impl Sidecar {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let table = text::table(bytes)?;
        text::check_version(&table)?;
        // Only the text has the line of a mistake, and a scan of thousands should not parse each
        // twice.
        let sidecar: Self =
            text::typed(table).or_else(|_| text::parse(&text::decode(bytes)?, &[]))?;
        let Import { scale, rotation_degrees, texture_size, .. } = sidecar.import;
        ensure!((1e-9..=1e9).contains(&scale), "import.scale must be from 1e-9 to 1e9");
        ensure!(
            rotation_degrees.iter().all(|angle| angle.is_finite()),
            "import.rotation_degrees must be finite"
        );
        let most = limits::TEXTURE_SIDE;
        ensure!((1..=most).contains(&texture_size), "import.texture_size must be from 1 to {most}");
        Ok(sidecar)
    }

    /// The id or the path at one of [`RECIPE_PICTURES`].
    pub fn recipe_picture(&self, keys: &[&str]) -> Option<&str> {
        let value = keys[1..].iter().try_fold(self.thumbnail.as_ref()?, Value::get)?;
        reference::target("", value.as_str()?)
    }
}

pub fn beside(asset: &str) -> String {
    format!("{asset}{SUFFIX}")
}

//! Reading the packs' TOML files, and the checked values that several of them hold.

use anyhow::{Result, anyhow};
pub use circuitmind_career::Version;
use ferrite::asset::Assets;
use ferrite_strict_toml::{from_str, line_of};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A mistake is reported with its file and line.
pub fn read<T: DeserializeOwned>(assets: &Assets, path: &str) -> Result<T> {
    let text = assets.text(path)?;
    from_str(&text)
        .map_err(|error| anyhow!("{path}:{}: {}", line_of(&text, &error), error.message()))
}

/// The TOML files under `folder`, in every pack.
pub fn list(assets: &Assets, folder: &str) -> impl Iterator<Item = String> + use<> {
    assets.list(folder).into_iter().filter(|path| path.to_lowercase().ends_with(".toml"))
}

/// A size, a time or a rate that can be divided by.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
pub struct Positive(pub f32);

impl TryFrom<f32> for Positive {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        if !(0.001..=200.0).contains(&value) {
            return Err(format!("{value} must be from 0.001 to 200"));
        }
        Ok(Self(value))
    }
}

//! Refusing a file from a newer game.

use serde::Deserialize;

/// The `version` key of a file that is at its first.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version > 1 {
            return Err(format!(
                "version {version} is from a newer game; this one reads version 1"
            ));
        }
        Ok(Self)
    }
}

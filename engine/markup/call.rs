//! What a script asks of the program.

use std::path::PathBuf;

use serde::de::DeserializeOwned;

use crate::asset::Error;

/// One `engine.call(name, ...arguments)`. A page may come from a mod, so check what it asks for.
#[derive(Clone, Debug)]
pub struct Call {
    pub(super) name: String,
    /// A JSON array.
    pub(super) arguments: String,
    pub(super) page: PathBuf,
}

impl Call {
    /// Its first argument.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rest, as a tuple or an array: `(String, u32)` for `engine.call("buy", "hat", 2)`.
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str::<serde_json::Value>(&self.arguments)
            .and_then(serde_json::from_value)
            .map_err(|error| self.refuse(error))
    }

    /// An error that names the page and the call, for one that the program will not carry out.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(&self.page, format!("engine.call({:?}): {cause}", self.name))
    }
}

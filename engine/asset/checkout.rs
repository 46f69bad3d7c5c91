//! `FERRITE_ROOT`: a checkout, whose shaders and assets are read in place of the embedded copies.

use std::path::PathBuf;

use super::error::{Context, Error};

/// An empty variable counts as unset.
pub fn root() -> Option<PathBuf> {
    std::env::var_os("FERRITE_ROOT").filter(|root| !root.is_empty()).map(PathBuf::from)
}

/// `shaders` or `assets`, if the checkout has it.
pub fn folder(name: &str) -> Option<PathBuf> {
    Some(root()?.join(name)).filter(|folder| folder.is_dir())
}

/// Refuses a value that would have no effect.
pub fn check() -> Result<(), Error> {
    let Some(root) = root() else { return Ok(()) };
    root.read_dir().within("FERRITE_ROOT names it").in_file(&root)?;
    let cause = "FERRITE_ROOT names it, but it has neither a `shaders` nor an `assets` folder";
    folder("shaders").or_else(|| folder("assets")).map(drop).ok_or(cause).in_file(&root)
}

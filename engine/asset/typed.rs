//! What scene files share with the other files that people type.

use std::path::Path;
use std::sync::Arc;

use super::error::Context;
use super::instance::Values;
use super::{Error, Image, Material, disk, limits, text};

pub use super::text::parse;

/// A file that the user named, without a byte-order mark and with `\n` ending each line.
pub fn read(path: &Path) -> Result<String, Error> {
    text::decode(&disk::read(path, limits::TEXT_BYTES).in_file(path)?).in_file(path)
}

/// Refuses text that is too long to be read again.
pub(crate) fn within_limit(text: String) -> Result<String, String> {
    limits::at_most(text.len(), limits::TEXT_BYTES, "bytes").map(|()| text)
}

/// The material table that gives all of this material but its maps.
pub fn material_table(material: &Material) -> Result<toml::Table, String> {
    toml::Table::try_from(Values::of(material)).within("material")
}

/// Each of `materials` with the values of a material table laid over it.
pub(crate) fn materials(
    table: Option<&toml::Table>,
    materials: &[Arc<Material>],
    image: impl Fn(&str) -> Result<Arc<Image>, String>,
) -> Result<Vec<Arc<Material>>, String> {
    let Some(table) = table else { return Ok(materials.to_vec()) };
    let (mut values, remarks) = Values::parse(table).within("material")?;
    let parent =
        values.take_parent().map(|_| "a scene's materials cannot have a parent".to_owned());
    remarks.into_iter().next().or(parent).map_or(Ok(()), Err).within("material")?;
    materials.iter().map(|material| values.over(material, &image).map(Arc::new)).collect()
}

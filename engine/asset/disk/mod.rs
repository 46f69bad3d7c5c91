//! The two ways to the disk: by a path that the user gave, which may lead anywhere, and through a
//! [`Folder`].

#[cfg(not(target_family = "wasm"))]
mod draft;
#[cfg_attr(target_family = "wasm", path = "no_folder.rs")]
mod folder;
mod inputs;
mod patience;

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::Path;

pub use folder::Folder;
pub(crate) use folder::{Metadata, metadata_from, std_time};
pub use inputs::{check_outputs, keep_outputs_inside, note_input, protect_inputs};
pub use patience::once_let_go;

use super::error::{Context, Error};
use super::limits;

/// Holds a project's lock, its scan's cache and what has been deleted.
/// None of it belongs in version control.
pub(crate) const STATE_FOLDER: &str = ".ferrite";

const DRAFT_PREFIX: &str = ".ferrite-draft";

pub(crate) fn is_draft(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
}

/// Whether the folder has ever been opened as one.
pub fn is_project(folder: &Path) -> bool {
    folder.join(STATE_FOLDER).is_dir()
}

pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    check_readable(metadata.is_file(), metadata.len(), limit)?;
    note_input(path);
    fs::read(path)
}

/// Refuses pipes and devices, which could block or never end.
fn check_readable(is_file: bool, bytes: u64, limit: usize) -> io::Result<()> {
    if !is_file {
        return Err(io::Error::other("not a regular file"));
    }
    limits::at_most(bytes.try_into().unwrap_or(usize::MAX), limit, "bytes")
        .map_err(io::Error::other)
}

/// Leaves the old file or the new one, whenever the process dies. Creates the folders above it, and
/// writes through a link, not over it.
/// A project's own files are written through its [`Folder`] instead.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let path = path.as_ref();
    check_outputs([path])?;
    Folder::around(path)
        .and_then(|(folder, name)| folder.stage(&name, bytes.as_ref())?.publish())
        .in_file(path)
}

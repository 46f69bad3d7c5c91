//! Reading files within limits, and writing them whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::error::{Context, Error};
use super::limits;

/// Starts the name of a file that is still being written, or whose writer was killed.
pub(crate) const DRAFT: &str = ".ferrite-draft";

/// Refuses pipes and devices, which could block or never end.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    limits::at_most(metadata.len().try_into().unwrap_or(usize::MAX), limit, "bytes").map_err(io::Error::other)?;
    fs::read(path)
}

/// Leaves the old file or the new one, whenever the process dies. Creates the folders above it.
#[doc(hidden)]
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    replace(path.as_ref(), bytes.as_ref()).in_file(path)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write through a link, not over it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("not a regular file"));
    }
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Opened the ordinary way, since a temporary file's own permissions would hide the result from other users.
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_data()?;
    draft.persist(&path)?;
    Ok(())
}

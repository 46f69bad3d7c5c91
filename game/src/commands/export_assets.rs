//! `circuitmind export-assets`: the embedded pack as a folder, for modders who have no checkout.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ferrite::asset::write_atomically;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> Result<()> {
    let occupied = folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!occupied, "{}: the folder is not empty", folder.display());
    for (path, bytes) in circuitmind_assets::FILES {
        write_atomically(folder.join(path), bytes)?;
    }
    tracing::info!("wrote {} files to {}", circuitmind_assets::FILES.len(), folder.display());
    Ok(())
}

//! `ferrite export-shaders`: the engine's WGSL as files, to edit with no checkout.

use std::path::PathBuf;

use ferrite::terminal;

/// Write the engine's shaders into a folder, to edit and use with --shaders
///
/// Files that you have edited there are kept. The folder need hold only those.
#[derive(clap::Args)]
pub struct Args {
    /// Made if it is not there
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> anyhow::Result<()> {
    for edited in ferrite::render::export_shaders(&folder)? {
        terminal::say(format_args!("{}: kept, since it has been edited", edited.display()));
    }
    let folder = folder.display();
    terminal::say(format_args!("Edit any file in {folder}, and draw with --shaders {folder}"));
    Ok(())
}

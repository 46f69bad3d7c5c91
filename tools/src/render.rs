//! `ferrite render`: one frame of a scene file.

use std::path::PathBuf;

use ferrite::asset::check_outputs;

use crate::scene_args::SceneArgs;
use crate::{Global, prepare};

/// Draw one frame of a scene file to a PNG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ferrite render assets/scenes/decals.toml --out decals.png
  ferrite render assets/scenes/shadows.toml --out cascades.png --show cascades --size 960x540
  ferrite render assets/scenes/materials.toml --out hit.png --post builtin:glitch --set bloom=false
  ferrite render scene.toml --out edges.png --post outline.wgsl --set post.width=2")]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let (mut file, mut view) = args.scene.open()?;
    check_outputs([&args.out])?;
    let mut renderer = global.renderer()?;
    prepare::with_bar(|progress| renderer.prepare(&file.scene, &view, progress))?;
    renderer.render_moment(&mut file, &mut view, args.scene.time)?;
    Ok(renderer.read(&view)?.save(&args.out)?)
}

//! `ferrite render`: one frame of a scene file.

use std::path::PathBuf;

use ferrite::asset::check_outputs;
use ferrite::render::{AntiAliasing, Show};

use crate::scene_args::SceneArgs;
use crate::{Global, prepare};

const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// Enough for temporal anti-aliasing to look as it does in motion.
const TEMPORAL_LEAD_IN: u32 = 24;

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
    let settings = view.settings;
    let is_temporal = settings.anti_aliasing == AntiAliasing::Taa || settings.render_scale < 1.0;
    let lead_in = match settings.show {
        Show::Motion => 1,
        Show::Final if is_temporal && !settings.reference.enabled => TEMPORAL_LEAD_IN,
        _ => 0,
    };
    // Whatever takes many frames is finished first, and those frames are then forgotten.
    if lead_in == 0 || settings.bounced_light.enabled {
        if lead_in > 0 {
            view.settings.anti_aliasing = AntiAliasing::Off;
            view.settings.render_scale = 1.0;
        }
        view.camera = file.camera;
        renderer.render_still(&file.scene, &view)?;
        view.settings = settings;
    }
    for frames_before in (0..=lead_in).rev().filter(|_| lead_in > 0) {
        file.set_time(args.scene.time - frames_before as f32 * FRAME_SECONDS);
        view.camera = file.camera;
        renderer.render(&file.scene, &view)?;
    }
    Ok(renderer.read(&view)?.save(&args.out)?)
}

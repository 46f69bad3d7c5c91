//! `ferrite profile`: what each pass of a scene costs.

mod report;
mod trace;

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use ferrite::render::Profile;

use crate::Global;
use crate::scene_args::SceneArgs;
use report::Report;

const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// Time each pass of a scene file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ferrite profile assets/scenes/arena.toml
  ferrite profile assets/scenes/arena.toml --size 640x360 --frames 20 --set shadows.cache=false --json
  ferrite profile assets/scenes/arena.toml --trace arena.json")]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// How many frames to measure, a sixtieth of a second apart [default: 300, or 20 on a software adapter]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
    /// Also write every frame as a trace for Perfetto or chrome://tracing
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

/// One measured frame.
struct Sample {
    /// From moving the scene until the GPU had finished.
    frame_ms: f32,
    /// Moving the scene, uploading, recording and submitting.
    cpu_ms: f32,
    profile: Profile,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let (mut file, mut view) = args.scene.open()?;
    let mut renderer = global.renderer()?;
    renderer.set_profiling(true);
    // The first frames compile pipelines and upload the scene, and a real GPU takes a while to raise its clocks.
    let (warm_up, usual_frames) = if renderer.adapter().software { (2, 20) } else { (30, 300) };

    let mut samples = Vec::new();
    for frame in -warm_up..args.frames.unwrap_or(usual_frames) as i32 {
        let started = Instant::now();
        file.set_time(args.scene.time + frame as f32 * FRAME_SECONDS);
        view.camera = file.camera;
        renderer.render(&file.scene, &view)?;
        let cpu_ms = started.elapsed().as_secs_f32() * 1e3;
        renderer.wait()?;
        let frame_ms = started.elapsed().as_secs_f32() * 1e3;
        let profile = renderer.profile(&view).context("the adapter returned no profile")?.clone();
        samples.extend((frame >= 0).then_some(Sample { frame_ms, cpu_ms, profile }));
    }

    if let Some(path) = &args.trace {
        ferrite::asset::write_atomically(path, trace::json(&samples).to_string())?;
    }
    let report = Report::new(&renderer.adapter().name, &args.scene.scene, &view, &samples);
    let text = if args.json { serde_json::to_string_pretty(&report)? } else { report.to_string() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

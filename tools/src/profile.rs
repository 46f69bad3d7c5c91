//! `ferrite profile`: what each pass of a scene costs.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use ferrite::asset::check_outputs;
use ferrite::profile::{self, Comparison, Effort, Pipeline, Recording, Report, Survey};
use ferrite::render::{Renderer, View};
use ferrite::scene::Scene;
use ferrite::terminal;

use crate::scene_args::SceneArgs;
use crate::{Global, prepare};

const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// Time each pass of a scene file, or compare two saved runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ferrite profile assets/scenes/arena.toml --pipelined --trace trace.json
  ferrite profile assets/scenes/arena.toml --save before.json
  ferrite profile assets/scenes/arena.toml --save after.json --set shadows.cache=false
  ferrite profile assets/scenes/materials.toml --quality high --techniques --error-map error.png
  ferrite profile --compare before.json after.json")]
pub struct Args {
    #[command(flatten)]
    scene: Option<SceneArgs>,
    /// How many frames to measure, a sixtieth of a second apart [default: 300, or 20 on a software
    /// adapter]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Then draw the frames again, overlapping as in a game, and report their rate
    #[arg(long)]
    pipelined: bool,
    /// Then find what each technique costs, and how much error it removes against the path tracer.
    /// --frames is also how many frames each is timed for [default: 50, or 7 on a software adapter]
    #[arg(long)]
    techniques: bool,
    /// Also write the real-time picture, the reference and their error map, side by side.
    /// It implies --techniques
    #[arg(long, value_name = "FILE.png")]
    error_map: Option<PathBuf>,
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
    /// Also write the JSON to a file, for --compare
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also write every frame as a trace for Perfetto or chrome://tracing
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Compare two saved runs pass by pass, and draw nothing
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["SceneArgs", "scene", "frames", "pipelined", "save", "trace"])]
    #[arg(conflicts_with_all = ["techniques", "error_map"])]
    compare: Vec<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let text = if let [before, after] = &args.compare[..] {
        let comparison = Comparison::new(&Report::open(before)?, &Report::open(after)?);
        if args.json { comparison.to_json() } else { comparison.to_string() }
    } else {
        let report = measure(args.scene.as_ref().context("name a scene file")?, &args, global)?;
        args.save.iter().try_for_each(|path| report.save(path))?;
        if args.json { report.to_json() } else { report.to_string() }
    };
    Ok(terminal::print(&format!("{}\n", text.trim_matches('\n')))?)
}

fn measure(scene: &SceneArgs, args: &Args, global: &Global) -> Result<Report> {
    let is_surveyed = args.techniques || args.error_map.is_some();
    let opening = Instant::now();
    let (mut file, mut view) = if is_surveyed { scene.open_to_trace() } else { scene.open() }?;
    let opened_in = opening.elapsed();
    let outputs = || args.save.iter().chain(&args.trace).chain(&args.error_map);
    check_outputs(outputs())?;
    let mut renderer = global.renderer()?;
    let preparing = Instant::now();
    prepare::with_bar(|progress| renderer.prepare(&file.scene, &view, progress))?;
    let load_ms = (opened_in + preparing.elapsed()).as_secs_f32() * 1e3;
    let bake_ms = profile::bake(&mut renderer, &file.scene, &mut view)?;
    // The first frames compile pipelines and upload the scene, and a real GPU takes a while to
    // raise its clocks.
    let (warm_up, usual_frames) = if renderer.adapter().software { (3, 20) } else { (30, 300) };
    let frames = args.frames.unwrap_or(usual_frames) as i32;
    let mut draw = |renderer: &mut Renderer, frame: i32| {
        let started = Instant::now();
        file.set_time(scene.time + frame as f32 * FRAME_SECONDS);
        view.camera = file.camera;
        profile::render_unfinished(renderer, &file.scene, &mut view).map(|()| started)
    };

    let mut recording = Recording::default();
    let mut pipeline = Pipeline::default();
    renderer.set_profiling(true);
    for frame in -warm_up..frames {
        if frame == 0 {
            recording.clear();
        }
        let started = draw(&mut renderer, frame)?;
        recording.await_frame(&mut renderer, started, String::new())?;
    }
    renderer.set_profiling(false);
    for frame in (-warm_up..frames).filter(|_| args.pipelined) {
        let started = draw(&mut renderer, frame)?;
        pipeline.end_frame(&renderer, started)?;
    }
    renderer.wait()?;

    let mut report = recording.report(&renderer, &view, &scene.scene.display().to_string());
    report.pipelined = pipeline.rate(frames as usize);
    report.load_ms = Some(load_ms);
    report.bake_ms = bake_ms;
    let mut error_map = None;
    if is_surveyed {
        file.set_time(scene.time);
        view.camera = file.camera;
        let survey = survey(&mut renderer, &file.scene, &view, args.frames)?;
        report.techniques = Some(survey.findings().clone());
        error_map = survey.side_by_side();
    }
    // Drawing has read more files.
    check_outputs(outputs())?;
    error_map.iter().zip(&args.error_map).try_for_each(|(picture, path)| picture.save(path))?;
    args.trace.iter().try_for_each(|path| recording.save_trace(&report, path))?;
    Ok(report)
}

fn survey(
    renderer: &mut Renderer,
    scene: &Scene,
    view: &View,
    frames: Option<u32>,
) -> Result<Survey> {
    if view.settings.reference.enabled {
        terminal::say("the reference has no error, so the techniques are weighed with it off");
    }
    let usual = Effort::suited_to(renderer);
    let effort = Effort { frames: frames.unwrap_or(usual.frames), ..usual };
    let mut survey = Survey::new(scene, view, effort);
    let mut said = None;
    while !survey.is_done() {
        let percent = (survey.progress() * 100.0) as u32;
        let news = Some((survey.activity(), percent / 10));
        if news != said {
            terminal::say(format_args!("{percent:>3}% {}", survey.activity()));
            said = news;
        }
        survey.step(renderer, scene)?;
    }
    Ok(survey)
}

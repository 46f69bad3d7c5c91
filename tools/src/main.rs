//! The `ferrite` command. Each subcommand is a module with an `Args` struct and a `run` function.

mod assets;
mod export_shaders;
mod prepare;
mod profile;
mod quality;
mod render;
mod resolve;
mod scene_args;
mod size;
mod studio;
mod thumb;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use ferrite::asset::{Pack, Project, checkout, protect_inputs};
use ferrite::render::{Options, Renderer};
use ferrite::terminal;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const EXAMPLES: &str = "\
Examples:
  ferrite studio my-mod                               Browse, edit and capture a project's assets
  ferrite thumb rifle.glb --out rifle.png             Draw a transparent thumbnail
  ferrite thumb --project my-mod --stale              Redraw the thumbnails that are out of date
  ferrite render scene.toml --out frame.png           Draw one frame of a scene file
  ferrite profile assets/scenes/arena.toml            Time each pass
  ferrite assets check --project my-mod               Say what needs attention

`circuitmind export-assets assets` writes the game's models and scenes, to try these on.

Exit status: 0 on success, 1 for bad input, 2 for a bad command line.";

/// Ferrite's tools: Studio, thumbnails, renders, profiles and assets.
#[derive(Parser)]
#[command(name = "ferrite", version, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Command,
}

/// The flags that every subcommand takes.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Global options")]
struct Global {
    /// Use the GPU whose name contains this. WGPU_BACKEND chooses the graphics API
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
    /// The read-only pack that a project is a mod of [default: $FERRITE_ROOT/assets]
    #[arg(long, global = true, value_name = "DIR")]
    base: Option<PathBuf>,
    /// Use the files in this folder in place of the engine's shaders. See export-shaders
    #[arg(long, global = true, value_name = "DIR")]
    shaders: Option<PathBuf>,
}

impl Global {
    fn project(&self, folder: &Path) -> anyhow::Result<Project> {
        Ok(Project::open(folder, self.base()?)?)
    }

    fn base(&self) -> anyhow::Result<Vec<Pack>> {
        let base = self.base.clone().or_else(|| checkout::folder("assets"));
        Ok(Vec::from_iter(base.map(Pack::folder).transpose()?))
    }

    fn renderer(&self) -> anyhow::Result<Renderer> {
        let mut options = Options::default();
        options.adapter.clone_from(&self.adapter);
        options.shaders.clone_from(&self.shaders);
        Ok(Renderer::with_options(&options)?)
    }
}

#[derive(Subcommand)]
enum Command {
    /// Open the window for artists and graphics programmers
    Studio(studio::Args),
    Render(render::Args),
    Profile(profile::Args),
    #[command(hide = true)]
    Resolve(scene_args::SceneArgs),
    /// Draw transparent thumbnails of models
    Thumb(Box<thumb::Args>),
    /// Import, list, check and move a project's assets
    Assets(assets::Args),
    ExportShaders(export_shaders::Args),
}

#[expect(unsafe_code, reason = "only main knows that no thread has started")]
fn main() -> ExitCode {
    // SAFETY: this is the only thread.
    unsafe { ferrite::app::quieten_mesa() };
    let cli = Cli::parse_from(arguments());
    log_to_standard_error();
    match run(cli.command, &cli.global) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::fail(error);
            ExitCode::FAILURE
        }
    }
}

/// On Windows, a double click opens Studio, and so does a model or a folder dropped on the program.
fn arguments() -> Vec<OsString> {
    let given: Vec<_> = std::env::args_os().collect();
    #[cfg(windows)]
    if let [program, dropped @ ..] = &given[..]
        && dropped.len() <= 1
        && dropped.iter().all(|path| Path::new(path).is_absolute())
        && terminal::windows::owns_console()
    {
        terminal::windows::close_console();
        return [&[program.clone(), "studio".into()], dropped].concat();
    }
    given
}

fn run(command: Command, global: &Global) -> anyhow::Result<()> {
    checkout::check()?;
    warn_of_unused_flags(&command, global);
    // Saving what it has opened is Studio's job, and it can undo that.
    // An export reads a file only to make sure that nobody has edited it.
    if !matches!(command, Command::Studio(_) | Command::ExportShaders(_)) {
        protect_inputs();
    }
    match command {
        Command::Studio(args) => studio::run(args, global),
        Command::Render(args) => render::run(args, global),
        Command::Profile(args) => profile::run(args, global),
        Command::Resolve(args) => resolve::run(args),
        Command::Thumb(args) => thumb::run(*args, global),
        Command::Assets(args) => assets::run(args, global),
        Command::ExportShaders(args) => export_shaders::run(args),
    }
}

fn warn_of_unused_flags(command: &Command, global: &Global) {
    let opens_a_project = match command {
        Command::Studio(_) | Command::Assets(_) => true,
        Command::Thumb(args) => args.project.is_some(),
        _ => false,
    };
    if global.base.is_some() && !opens_a_project {
        tracing::warn!("--base has no effect, since no project is opened");
    }
    if matches!(command, Command::Assets(_) | Command::ExportShaders(_)) {
        let flags = [("adapter", global.adapter.is_some()), ("shaders", global.shaders.is_some())];
        for (flag, _) in flags.iter().filter(|(_, is_given)| *is_given) {
            tracing::warn!("--{flag} has no effect, since nothing is drawn");
        }
    }
}

fn log_to_standard_error() {
    let filter = Targets::new().with_target("ferrite", Level::INFO).with_default(Level::ERROR);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(|| terminal::Log)
        .without_time()
        .with_target(false);
    tracing_subscriber::registry().with(lines).with(filter).init();
}

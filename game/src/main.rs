//! CircuitMind: a side-view loot game.
//! Input goes to the simulation; its state and events become the picture.

#![windows_subsystem = "windows"]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page has no commands"))]

mod app;
mod automatic;
#[cfg(target_family = "wasm")]
mod browser;
mod commands;
mod content;
mod controls;
mod easing;
mod glyph;
mod online;
mod packs;
mod playback;
mod quality;
#[cfg(test)]
mod released_tests;
mod rule_files;
mod run;
mod save;
mod sound;
mod stage;
mod typed_file;
mod ui;
mod unused_flags;
mod world;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use ferrite::asset::{checkout, protect_inputs};
use ferrite::terminal;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use commands::{Global, affixes, build, demo, export_assets, play, replay, shot, sim};

const EXAMPLES: &str = "\
Examples:
  circuitmind                                         Play
  circuitmind --seed 7 --mods my-mod                  Play one run with a mod
  circuitmind --data-dir spare --quality medium       Play with another profile
  circuitmind --server http://127.0.0.1:4747          Play a server's career
  circuitmind demo --out demo --seconds 30            Watch a bot play, as pictures
  circuitmind shot inventory --out inventory.png      Draw one screen
  circuitmind sim --seed 1 --runs 20 --json           Whole bot runs, with no GPU

Exit status: 0 on success, 1 for bad input, 2 for a bad command line.";

/// A small robot fights through the inside of a giant machine. With no command, plays in a window.
#[derive(Parser)]
#[command(name = "circuitmind", version, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    play: play::Args,
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// A bot plays through the player's own inputs: writes frames, demo.gif and summary.json
    Demo(demo::Args),
    /// Draw one screen to a PNG file
    Shot(shot::Args),
    /// Whole runs by the bot, with no GPU
    Sim(sim::Args),
    /// Play recorded inputs and check the state hash
    Replay(replay::Args),
    /// List the affixes and chips, or prove that each does what it says
    Affixes(affixes::Args),
    /// The starting character's stats with affixes and chips added, explained
    Build(build::Args),
    /// What each weapon deals at each range
    Weapons(commands::weapons::Args),
    /// Time each pass of real play, and name the worst frames
    Profile(commands::profile::Args),
    /// Write the game's own assets to a folder, for `ferrite studio --base`
    ExportAssets(export_assets::Args),
}

fn main() -> ExitCode {
    // A page calls `browser::play` once it has the game's files.
    if cfg!(target_family = "wasm") { ExitCode::SUCCESS } else { obey_command_line() }
}

#[expect(unsafe_code, reason = "only main knows that no thread has started")]
fn obey_command_line() -> ExitCode {
    #[cfg(windows)]
    terminal::windows::join_console();
    // SAFETY: this is the only thread.
    unsafe { ferrite::app::quieten_mesa() };
    let matches = Cli::command().try_get_matches().unwrap_or_else(|error| refuse(error));
    let Cli { play, global, command } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| refuse(error));
    log_to_standard_error(global.verbose);
    for warning in unused_flags::warnings(&matches).iter() {
        tracing::warn!("{warning}");
    }
    match run(command, play, &global) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::fail(error);
            ExitCode::FAILURE
        }
    }
}

/// On Windows the flags may be a shortcut's, which has no console.
fn refuse(error: clap::Error) -> ! {
    #[cfg(windows)]
    terminal::windows::show_if_unseen(&error.to_string());
    error.exit()
}

fn run(command: Option<Command>, play: play::Args, global: &Global) -> Result<()> {
    checkout::check()?;
    // Play saves the career that it read.
    if command.is_some() {
        protect_inputs();
    }
    match command {
        None => play::run(play, global),
        Some(Command::Demo(args)) => demo::run(args, global),
        Some(Command::Shot(args)) => shot::run(args, global),
        Some(Command::Sim(args)) => sim::run(args, global),
        Some(Command::Replay(args)) => replay::run(args, global),
        Some(Command::Affixes(args)) => affixes::run(args, global),
        Some(Command::Build(args)) => build::run(args, global),
        Some(Command::Weapons(args)) => commands::weapons::run(args, global),
        Some(Command::Profile(args)) => commands::profile::run(args, global),
        Some(Command::ExportAssets(args)) => export_assets::run(args),
    }
}

fn log_to_standard_error(verbose: u8) {
    let own = match verbose {
        0 => Level::INFO,
        1 => Level::DEBUG,
        _ => Level::TRACE,
    };
    let filter = Targets::new()
        .with_target("circuitmind", own)
        .with_target("ferrite", if verbose > 1 { Level::DEBUG } else { Level::INFO })
        .with_default(Level::ERROR);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(|| terminal::Log)
        .without_time()
        .with_target(false);
    tracing_subscriber::registry().with(lines).with(filter).init();
}

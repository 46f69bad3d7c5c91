//! `circuitmind`: play in a window.

use std::time::SystemTime;

use anyhow::{Result, anyhow};
use ferrite::platform::{self, WindowOptions};

use super::StartArgs;
use crate::Global;
use crate::app::Game;
use crate::quality::Quality;
use crate::run::Run;
use crate::ui::screens::{Menu, Screen};

/// Seeds that are chosen for the player are short enough to tell a friend.
const SEEDS: u128 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Start this run at once, with no title screen. Later runs take the next seeds
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::size)]
    size: [u32; 2],
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let content = global.content()?;
    let chance = || (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % SEEDS) as u64;
    let run = Run::new(content.rules.clone(), args.seed.unwrap_or_else(chance), &args.start.start())?;
    let renderer = global.renderer()?;
    let quality = global.quality.unwrap_or(Quality::suited_to(renderer.adapter()));
    tracing::info!("{}, {quality:?} quality", renderer.adapter().name);
    // The game draws all the time, so a change needs no wake-up call.
    if let Err(error) = content.assets.watch(|| {}) {
        tracing::warn!("saved files will not be reloaded: {error}");
    }

    let screen = if args.seed.is_some() || args.start.given() { Screen::Playing } else { Screen::Title(Menu::title()) };
    let mut game = Game::new(content, run, screen, quality)?;
    let usual = || Some(directories::ProjectDirs::from("", "", "CircuitMind")?.data_dir().to_owned());
    game.replays = global.data_dir.clone().or_else(usual).map(|folder| folder.join("replays"));
    game.profiling.folder = global.data_dir.clone().or_else(usual).unwrap_or_default();
    game.start = args.start.start();
    let options = WindowOptions { title: "CircuitMind".to_owned(), size: args.size };
    platform::run(options, renderer, &mut game).map_err(|failure| anyhow!(failure))
}

//! `circuitmind`: play in a window.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use ferrite::app::Window;

use super::{Global, StartArgs};
use crate::app::{Game, next_run};
use crate::career::Store;
use crate::quality::Quality;
use crate::sound::Loudspeaker;
use crate::ui::screens::Screen;

/// Seeds that are chosen for the player are short enough to tell a friend.
const SEEDS: u128 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Start this run at once, or as the title's New run if another is unfinished.
    /// Later runs take the next seeds
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The window's size [default: 1280x720, or 640x360 on a software adapter]
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let content = global.content()?;
    let folder = global.data_dir.clone().or_else(usual_data_folder);
    let store = match &folder {
        Some(folder) if args.start.given() => for_a_trial(folder),
        Some(folder) => Store::open(folder),
        None => Store::default(),
    };
    let seed = args.seed.unwrap_or_else(seed_from_the_clock);
    let run = next_run(&content, store.career(), seed, &args.start.start())?;
    let mut renderer = global.renderer()?;
    let automatic = Quality::suited_to(renderer.adapter());
    let quality = global.quality.or(store.career().settings.quality).unwrap_or(automatic);
    tracing::info!("{}, {quality:?} quality", renderer.adapter().name);
    // The game draws all the time, so a change needs no wake-up call.
    if let Err(error) = content.assets.watch(|| {}) {
        tracing::warn!("saved files will not be reloaded: {error}");
    }

    let screen = if args.seed == Some(run.state.seed) || args.start.given() {
        Screen::Playing
    } else {
        Screen::TITLE
    };
    let mut game = Game::new(content, run, screen, automatic)?;
    game.next_seed = args.seed.filter(|&seed| seed != game.run.state.seed);
    game.profiling.folder = folder.clone().unwrap_or_default();
    game.replays = folder.map(|folder| folder.join("replays"));
    game.start = args.start.start();
    game.forced_quality = global.quality;
    game.loudspeaker = Some(Loudspeaker::open());
    game.use_store(store)?;
    game.rehearse(&mut renderer)?;
    let size =
        args.size.unwrap_or(if renderer.adapter().software { [640, 360] } else { [1280, 720] });
    let mut window = Window::new("CircuitMind");
    window.size = size;
    window.renderer = Some(renderer);
    Ok(ferrite::app::run(window, game)?)
}

fn usual_data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "CircuitMind")?.data_dir().to_owned())
}

fn seed_from_the_clock() -> u64 {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % SEEDS) as u64
}

/// Trying out a weapon or a room uses the player's settings, and neither earns nor saves anything.
fn for_a_trial(folder: &Path) -> Store {
    let mut store = Store::peek(folder);
    store.edit(|career| career.run = None);
    store
}

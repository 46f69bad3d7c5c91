//! `circuitmind`: play in a window.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use circuitmind_career::Name;
use ferrite::app::Window;
use ferrite::asset::Image;
use ferrite::render::Renderer;

use super::{Global, StartArgs};
use crate::app::{Game, Launch, next_run};
use crate::content::Content;
use crate::online::Online;
use crate::quality::Quality;
use crate::rule_files::open_replay;
use crate::save::Store;
use crate::sound::Loudspeaker;
use crate::ui::screens::Screen;

/// Seeds that are chosen for the player are short enough to tell a friend.
const SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Start this run at once, or as the title's New run if another is unfinished.
    /// Later runs take the next seeds
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The window's size [default: 1280x720, or 640x360 on a software adapter]
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    size: Option<[u32; 2]>,
    /// What to be called on the server [default: as before, or Robot and a number]
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| Name::try_from(text.to_owned()))]
    name: Option<Name>,
    /// Watch a replay
    #[arg(long, value_name = "FILE")]
    watch: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let (window, launch) = set_up(args, global, global.content()?, || global.renderer())?;
    Ok(ferrite::app::run(window, launch)?)
}

/// A fault in the command line is reported before a `renderer` is asked for.
pub fn set_up(
    args: Args,
    global: &Global,
    content: Content,
    renderer: impl FnOnce() -> Result<Renderer>,
) -> Result<(Window, Launch)> {
    let folder = global.data_folder();
    let store = match &folder {
        Some(folder) if args.start.given() => for_a_trial(folder),
        Some(folder) => Store::open(folder),
        None => Store::default(),
    };
    let seed = args.seed.unwrap_or_else(any_seed);
    let run = next_run(&content, store.get(), seed, &args.start.start())?;
    let replay = args.watch.as_ref().map(|file| open_replay(file, &content.assets)).transpose()?;
    let online = server_to_join(&args, global, &store, &content);
    let online = if global.server.is_some() { Ok(online?) } else { online };
    let renderer = renderer()?;
    let automatic = Quality::suited_to(renderer.adapter());
    let quality = global.quality.or(store.settings().quality).unwrap_or(automatic);
    let adapter = renderer.adapter();
    tracing::info!("{} through {}, {quality:?} quality", adapter.name, adapter.api);
    // The game draws all the time, so a change needs no wake-up call.
    if let Err(error) = content.assets.watch(|| {}) {
        tracing::warn!("saved files will not be reloaded: {error}");
    }

    let is_asked_for = args.seed == Some(run.state.seed) || args.start.given();
    let screen = if is_asked_for && matches!(online, Ok(None)) && replay.is_none() {
        Screen::Playing
    } else {
        Screen::TITLE
    };
    let mut game = Game::new(content, run, screen, automatic)?;
    game.next_seed = args.seed.filter(|&seed| seed != game.run.state.seed);
    game.profiling.folder = folder.clone().unwrap_or_default();
    game.data_folder = folder;
    game.start = args.start.start();
    game.forced_quality = global.quality;
    game.loudspeaker = Some(Loudspeaker::open());
    game.use_store(store)?;
    match online {
        Ok(Some(online)) => game.join(online)?,
        Ok(None) => {}
        Err(error) => game.report_error("This is the local career, and not the server's", &error),
    }
    if let Some((file, (replay, rules))) = args.watch.as_ref().zip(replay) {
        let name = file.display().to_string();
        let title = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        ensure!(
            replay.rules_hash == rules.hash(),
            "{name}: it was recorded under other rules; give the --mods that it had"
        );
        game.watch(title, replay, rules.into()).context(name)?;
    }
    let size =
        args.size.unwrap_or(if renderer.adapter().software { [640, 360] } else { [1280, 720] });
    let mut window = Window::new("CircuitMind");
    window.size = size;
    window.icon = Some(Image::from_bytes("icon.png", include_bytes!("../../icon/icon.png"))?);
    let launch = Launch::new(game, renderer.adapter());
    window.renderer = Some(renderer);
    Ok((window, launch))
}

/// A seed of the player's choosing is for the local career, unless `--server` says otherwise.
/// A trial is for none.
fn server_to_join(
    args: &Args,
    global: &Global,
    store: &Store,
    content: &Content,
) -> Result<Option<Online>> {
    let address = match (&global.server, &store.settings().server) {
        (given, _) if args.start.given() => {
            if given.is_some() {
                tracing::warn!("--server has no effect on a trial");
            }
            None
        }
        (Some(given), _) => {
            if args.seed.is_some() {
                tracing::warn!("--seed has no effect with --server");
            }
            Some(given.clone())
        }
        (None, Some(saved)) if args.seed.is_none() => {
            Some(saved.parse().map_err(anyhow::Error::msg).context("`settings.server`")?)
        }
        (None, _) => None,
    };
    if address.is_none() && args.name.is_some() {
        tracing::warn!("--name has no effect with no server");
    }
    address.map(|address| global.join(address, args.name.clone(), content)).transpose()
}

fn any_seed() -> u64 {
    getrandom::u64().expect("the system has random numbers") % SEEDS
}

/// A trial uses the player's settings, but not their tier, and neither earns nor saves anything.
fn for_a_trial(folder: &Path) -> Store {
    let mut store = <Store>::peek(folder);
    store.edit(|save| {
        save.forget_run();
        save.career.tier = 0;
    });
    store
}

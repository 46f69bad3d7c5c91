//! `circuitmind shot`: a bot plays up to a moment, and one screen is drawn there.

mod moment;
mod sample;
mod stand_in;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use ferrite::asset::{Image, check_outputs};

use self::moment::Moment;
pub use self::stand_in::ScreenName;
use self::stand_in::StandIn;
use super::{Global, Photographer, StartArgs, within};
use crate::app::{Game, log_event, next_run};
use crate::quality::Quality;
use crate::save::Store;
use crate::ui::screens::Screen;

const STRIP_COLUMNS: u32 = 4;
const LONGEST_WAIT_FOR_A_SERVER: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    screen: ScreenName,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::size)]
    size: [u32; 2],
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    start: StartArgs,
    /// Rooms that the bot plays through first, gathering loot [default: 0 for combat, 4 for screens
    /// with items]
    #[arg(long, value_name = "ROOMS")]
    depth: Option<u32>,
    /// What to wait for [default: strike for combat, else drop]
    #[arg(long)]
    moment: Option<Moment>,
    /// Seconds to play on after that moment
    #[arg(long, value_name = "S", default_value_t = 0.05, value_parser = within(0.0, 3600.0))]
    after: f64,
    /// Draw this many frames, four to a row, as one picture
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=32))]
    strip: u32,
    /// Seconds between the frames of a strip
    #[arg(long, value_name = "S", default_value_t = 0.05, value_parser = within(0.0, 60.0))]
    every: f64,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let content = global.content()?;
    let store = match &global.data_dir {
        Some(folder) => Store::peek(folder),
        None if args.screen.is_menu() => {
            Store::in_memory(sample::career(&content, args.screen).into())
        }
        None => Store::default(),
    };
    let mut run = next_run(&content, store.get(), args.seed, &args.start.start())?;
    check_outputs([&args.out])?;
    let renderer = global.renderer()?;
    // A still can afford more than play can.
    let usual = if renderer.adapter().software { Quality::Medium } else { Quality::High };
    let quality = global.quality.unwrap_or(usual);

    let mut stand_in = StandIn::new(args.seed);
    let plain = args.screen.is_menu() || args.screen == ScreenName::Combat;
    let rooms = args.depth.unwrap_or(if plain { 0 } else { 4 });
    let depth = run.state.room.depth.saturating_add(rooms);
    while run.state.room.depth < depth {
        let input = stand_in.input(&mut run, "that depth")?;
        run.step(&input).iter().for_each(log_event);
    }
    if let Some(kind) = args.screen.stall() {
        stand_in.find_stall(&mut run, kind)?;
    }
    let screen = if args.screen.is_menu() { Screen::TITLE } else { Screen::Playing };
    let server = global.server.clone().filter(|_| args.screen.is_menu());
    if server != global.server {
        tracing::warn!("--server has no effect on this screen");
    }
    let online = server.map(|address| global.join(address, None, &content)).transpose()?;
    let mut game = Game::new(content, run, screen, quality)?;
    game.forced_quality = Some(quality);
    game.use_store(store)?;
    if let Some(online) = online {
        game.join(online)?;
    }
    let mut photographer = Photographer::new(renderer, &mut game, args.size);
    stand_in.reach(&mut game, args.screen, args.moment, args.after)?;
    wait_for_the_server(&mut game)?;

    let mut frames = Vec::new();
    for frame in 0..args.strip {
        let seconds = if frame == 0 { 0.0 } else { args.every };
        stand_in.play_for(&mut game, seconds)?;
        if frame == 0 {
            // Cards begin their entrance when they are first drawn.
            photographer.draw(&mut game, 0.0)?;
            while game.is_unfinished() {
                photographer.draw(&mut game, 0.0)?;
            }
            game.finish_entrances();
        }
        if frame == 0 && quality == Quality::High {
            game.settle_world(&mut photographer.0.renderer)?;
        }
        photographer.draw(&mut game, seconds as f32)?;
        frames.push(photographer.read()?);
    }
    Ok(tiled(&frames).save(&args.out)?)
}

/// Until it has given all that it has, or is seen to be out of reach.
fn wait_for_the_server(game: &mut Game) -> Result<()> {
    const STEP: Duration = Duration::from_millis(10);
    let began = Instant::now();
    while game.awaits_server() && began.elapsed() < LONGEST_WAIT_FOR_A_SERVER {
        std::thread::sleep(STEP);
        game.idle(STEP.as_secs_f32())?;
    }
    Ok(())
}

/// Brings up a screen in a game that is under way, as a picture of it would have it.
pub fn open(game: &mut Game, screen: ScreenName) -> Result<()> {
    if screen.is_menu() {
        game.show(Screen::TITLE);
    }
    StandIn::new(game.run.state.seed).reach(game, screen, Some(Moment::Start), 0.0)
}

/// Goes to a screen at once, as a click would.
pub fn switch_to(game: &mut Game, screen: ScreenName) -> Result<()> {
    StandIn::new(game.run.state.seed).switch_to(game, screen)
}

fn tiled(frames: &[Image]) -> Image {
    let [width, height] = frames[0].size();
    let count = frames.len() as u32;
    let size = [width * count.min(STRIP_COLUMNS), height * count.div_ceil(STRIP_COLUMNS)];
    Image::from_fn(size, |x, y| {
        let frame = frames.get((y / height * STRIP_COLUMNS + x / width) as usize);
        frame.map_or([0, 0, 0, 255], |frame| frame.pixel(x % width, y % height))
    })
}

//! `circuitmind shot`: a bot plays up to a moment, and one screen is drawn there.

mod moment;
mod stand_in;

use std::path::PathBuf;

use anyhow::Result;
use ferrite::asset::{Image, check_outputs};

use self::moment::Moment;
pub use self::stand_in::ScreenName;
use self::stand_in::StandIn;
use super::{Global, Photographer, StartArgs, within};
use crate::app::{Game, next_run};
use crate::career::{Career, Store};
use crate::content::Content;
use crate::quality::Quality;
use crate::ui::screens::Screen;

/// Temporal anti-aliasing needs this many frames to settle.
const SETTLING_FRAMES: u32 = 8;
const STRIP_COLUMNS: u32 = 4;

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
        None if args.screen.is_menu() => Store::in_memory(sample_career(&content)),
        None => Store::default(),
    };
    let mut run = next_run(&content, store.career(), args.seed, &args.start.start())?;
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
        run.step(&input);
    }
    let screen = if args.screen.is_menu() { Screen::TITLE } else { Screen::Playing };
    let mut game = Game::new(content, run, screen, quality)?;
    game.forced_quality = Some(quality);
    game.use_store(store)?;
    let mut photographer = Photographer::new(renderer, &mut game, args.size);
    stand_in.reach(&mut game, args.screen, args.moment, args.after)?;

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
        let draws = if frame == 0 && quality == Quality::High { SETTLING_FRAMES } else { 1 };
        for _ in 0..draws {
            photographer.draw(&mut game, seconds as f32)?;
        }
        frames.push(photographer.read()?);
    }
    Ok(tiled(&frames).save(&args.out)?)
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

/// A career with something bought and something unlocked, for menus drawn with no `--data-dir`.
fn sample_career(content: &Content) -> Career {
    let mut career = Career::default();
    career.records.runs = 7;
    career.records.wins = 1;
    career.records.most_rooms = 21;
    career.earn(1650);
    let skins = content.shop.wares.iter().filter(|ware| ware.skin().is_some());
    for skin in skins.step_by(5).take(3) {
        _ = skin.buy(&mut career);
    }
    let leftward = |index: &usize| content.tree.nodes[*index].position.x < 0.0 && index % 7 != 3;
    for node in (0..content.tree.nodes.len().min(34)).filter(leftward) {
        _ = content.tree.unlock(node, &mut career);
    }
    career.earn(180);
    career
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

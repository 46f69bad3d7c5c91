//! `circuitmind shot`: a bot plays up to a moment, and one screen is drawn there.

use std::path::PathBuf;

use anyhow::{Result, bail};
use circuitmind_sim::{
    Bot, Command, Event, Focus, Input, Item, Outcome, State, TICK_SECONDS, TICKS_PER_SECOND, Tag,
    Uid,
};
use ferrite::asset::{Image, check_outputs};

use super::{Global, Photographer, StartArgs, within};
use crate::app::{Game, next_run};
use crate::career::{Career, Store};
use crate::content::Content;
use crate::quality::Quality;
use crate::run::Run;
use crate::ui::menus::{Menu, Section, SettingsScreen};
use crate::ui::screens::{Inventory, Page, Screen};
use crate::ui::{Request, Tab};

/// The bot gives up on a moment after this many steps: an hour of play.
const PATIENCE: u32 = 3600 * TICKS_PER_SECOND;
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
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=32))]
    strip: u32,
    /// Seconds between the frames of a strip
    #[arg(long, value_name = "S", default_value_t = 0.05, value_parser = within(0.0, 60.0))]
    every: f64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ScreenName {
    Title,
    Combat,
    Inventory,
    Stats,
    Hits,
    Pause,
    Death,
    Victory,
    Locker,
    Shop,
    Tree,
    Settings,
    /// The settings' other three pages
    Sound,
    Comfort,
    Controls,
}

impl ScreenName {
    /// Whether it is seen with no run under way.
    fn is_menu(self) -> bool {
        use ScreenName::*;
        matches!(self, Title | Locker | Shop | Tree | Settings | Sound | Comfort | Controls)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Moment {
    Start,
    Jump,
    Dash,
    Fire,
    Strike,
    Hit,
    Hurt,
    Telegraph,
    Kill,
    Status,
    Trigger,
    Skill,
    Minion,
    Blast,
    Shockwave,
    Hazard,
    Drop,
    Card,
    Equip,
    Clear,
    Door,
    Station,
    Elite,
    Boss,
}

impl Moment {
    fn has_come(self, state: &State, events: &[Event]) -> bool {
        match self {
            Self::Start => true,
            Self::Card => matches!(state.focus(), Some(Focus::Drop(_))),
            Self::Door => matches!(state.focus(), Some(Focus::Door(_))),
            Self::Station => state.focus() == Some(Focus::Station),
            Self::Hazard => state
                .hazards
                .iter()
                .any(|hazard| hazard.area.centre().distance(state.player.body.position) < 8.0),
            _ => events.iter().any(|event| self.is(event, state)),
        }
    }

    fn is(self, event: &Event, state: &State) -> bool {
        match (self, event) {
            (Self::Strike, Event::Hit(hit)) => {
                hit.target != Uid::PLAYER && hit.tags.has(Tag::Melee)
            }
            (Self::Hit, Event::Hit(hit)) => hit.target != Uid::PLAYER,
            (Self::Hurt, Event::Hit(hit)) => hit.target == Uid::PLAYER,
            (Self::Elite, Event::Hit(hit)) => {
                state.enemy(hit.target).is_some_and(|enemy| !enemy.elite.is_empty())
            }
            (Self::Boss, Event::EnemyAttacked { uid, .. }) => {
                state.boss().is_some_and(|boss| boss.uid == *uid)
            }
            (Self::Jump, Event::Jumped { .. })
            | (Self::Dash, Event::Dashed { .. })
            | (Self::Fire, Event::Fired { by: Uid::PLAYER, .. })
            | (Self::Telegraph, Event::Telegraphed { .. })
            | (Self::Kill, Event::Killed { .. })
            | (Self::Status, Event::Inflicted { .. })
            | (Self::Trigger, Event::Triggered { .. })
            | (Self::Skill, Event::SkillUsed { .. })
            | (Self::Minion, Event::MinionSummoned { .. })
            | (Self::Blast, Event::Blast { .. })
            | (Self::Shockwave, Event::Shockwave { .. })
            | (Self::Drop, Event::Dropped { .. })
            | (Self::Equip, Event::Equipped { .. })
            | (Self::Clear, Event::RoomCleared) => true,
            _ => false,
        }
    }
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let content = global.content()?;
    let sample = || {
        Store::in_memory(if args.screen.is_menu() {
            some_way_in(&content)
        } else {
            Career::default()
        })
    };
    let store = global.data_dir.as_deref().map_or_else(sample, Store::peek);
    let mut run = next_run(&content, store.career(), args.seed, &args.start.start())?;
    check_outputs([&args.out])?;
    let renderer = global.renderer()?;
    // A still can afford more than play can.
    let quality = global.quality.unwrap_or(if renderer.adapter().software {
        Quality::Medium
    } else {
        Quality::High
    });

    let mut stand_in = StandIn::new(args.seed);
    let plain = args.screen.is_menu() || args.screen == ScreenName::Combat;
    let depth =
        run.state.room.depth.saturating_add(args.depth.unwrap_or(if plain { 0 } else { 4 }));
    while run.state.room.depth < depth {
        let input = stand_in.input(&mut run, "that depth")?;
        run.step(&input);
    }
    let screen = if args.screen.is_menu() { Screen::Title(Menu::title()) } else { Screen::Playing };
    let mut game = Game::new(content, run, screen, quality)?;
    game.forced_quality = Some(quality);
    game.adopt(store)?;
    let mut photographer = Photographer::new(renderer, &mut game, args.size);
    stand_in.reach(&mut game, &args)?;

    let mut frames = Vec::new();
    for frame in 0..args.strip {
        let (seconds, draws) = if frame == 0 { (0.0, SETTLING_FRAMES) } else { (args.every, 1) };
        stand_in.play_for(&mut game, seconds)?;
        if frame == 0 {
            // Cards begin their entrance when they are first drawn.
            photographer.draw(&mut game, 0.0)?;
            while game.is_unfinished() {
                photographer.draw(&mut game, 0.0)?;
            }
            game.finish_entrances();
        }
        for _ in 0..if quality == Quality::High { draws } else { 1 } {
            photographer.draw(&mut game, seconds as f32)?;
        }
        frames.push(photographer.read()?);
    }
    Ok(tiled(&frames).save(&args.out)?)
}

/// Brings up a screen in a game that is under way, as a picture of it would have it.
pub fn open(game: &mut Game, screen: ScreenName) -> Result<()> {
    if screen.is_menu() {
        game.show(Screen::Title(Menu::title()));
    }
    let seed = game.run.state.seed;
    let out = PathBuf::new();
    let start = StartArgs::default();
    let moment = Some(Moment::Start);
    let args = Args {
        screen,
        out,
        size: [1, 1],
        seed,
        start,
        depth: None,
        moment,
        after: 0.0,
        strip: 1,
        every: 0.0,
    };
    StandIn::new(seed).reach(game, &args)
}

/// The bot, kept alive so that it can reach any moment.
struct StandIn {
    bot: Bot,
    /// The bot carries nothing, so these stand in for a player's bag.
    salvaged: Vec<Item>,
}

impl StandIn {
    fn new(seed: u64) -> Self {
        Self { bot: Bot::new(seed), salvaged: Vec::new() }
    }

    fn input(&mut self, run: &mut Run, goal: &str) -> Result<Input> {
        if run.state.outcome.is_some() || run.state.tick > PATIENCE {
            bail!("the run of seed {} ended before {goal}; try another --seed", run.state.seed);
        }
        let player = &mut run.state.player;
        player.hp = player.hp.max(0.6 * player.usable_hp());
        let input = self.bot.input(&run.rules, &run.state);
        self.salvaged.extend(input.commands.iter().filter_map(|command| match command {
            Command::Salvage(uid) => run.state.item(*uid).cloned(),
            _ => None,
        }));
        Ok(input)
    }

    fn play_for(&mut self, game: &mut Game, seconds: f64) -> Result<()> {
        for _ in 0..(seconds * f64::from(TICKS_PER_SECOND)).round() as u32 {
            match game.screen {
                Screen::Playing => {
                    _ = game.spectate(&self.bot.input(&game.run.rules, &game.run.state))?
                }
                _ => game.idle(TICK_SECONDS)?,
            }
        }
        Ok(())
    }

    /// Plays until the screen can be shown, and shows it.
    fn reach(&mut self, game: &mut Game, args: &Args) -> Result<()> {
        game.wait(1.0);
        match args.screen {
            menu if menu.is_menu() => self.play_for(game, 1.0)?,
            ScreenName::Death | ScreenName::Victory => {
                self.finish(game, args.screen == ScreenName::Victory)?
            }
            _ => {
                let usual =
                    if args.screen == ScreenName::Combat { Moment::Strike } else { Moment::Drop };
                let moment = args.moment.unwrap_or(usual);
                loop {
                    let input = self
                        .input(&mut game.run, &format!("the moment `{moment:?}`").to_lowercase())?;
                    let events = game.spectate(&input)?;
                    if moment.has_come(&game.run.state, &events) {
                        break;
                    }
                }
                // Stand and read what is at hand; otherwise play on.
                if matches!(moment, Moment::Card | Moment::Door | Moment::Station) {
                    (0..TICKS_PER_SECOND / 2)
                        .try_for_each(|_| game.spectate(&Input::default()).map(drop))?;
                    return Ok(());
                }
                self.play_for(game, args.after)?;
            }
        }
        match args.screen {
            ScreenName::Combat => return Ok(()),
            ScreenName::Inventory => {
                let inventory = &mut game.run.state.inventory;
                let room = (inventory.bag_size * 2 / 3).saturating_sub(inventory.bag.len());
                inventory.bag.extend(self.salvaged.drain(..).rev().take(room));
                game.show(Screen::Inventory(showing_the_best(&game.run)));
            }
            ScreenName::Stats => {
                game.show(Screen::Inventory(Inventory::new(Page::Stats, &game.run)))
            }
            ScreenName::Hits => game.show(Screen::Inventory(Inventory::new(Page::Hits, &game.run))),
            ScreenName::Pause => game.show(Screen::Paused(Menu::pause())),
            ScreenName::Locker => game.grant(Request::Workshop(Tab::Locker))?,
            ScreenName::Shop => game.grant(Request::Workshop(Tab::Shop))?,
            ScreenName::Tree => game.grant(Request::Workshop(Tab::Tree))?,
            ScreenName::Settings => game.show(settings(Section::Display)),
            ScreenName::Sound => game.show(settings(Section::Sound)),
            ScreenName::Comfort => game.show(settings(Section::Comfort)),
            ScreenName::Controls => game.show(settings(Section::Controls)),
            ScreenName::Title | ScreenName::Death | ScreenName::Victory => {}
        }
        game.wait(4.0);
        Ok(())
    }

    /// To lose, the bot plays on at the least health.
    fn finish(&mut self, game: &mut Game, win: bool) -> Result<()> {
        let (wanted, goal) =
            if win { (Outcome::Won, "victory") } else { (Outcome::Died, "a death") };
        while game.run.state.outcome != Some(wanted) {
            let input = self.input(&mut game.run, goal)?;
            if !win {
                game.run.state.player.hp = game.run.state.player.hp.min(5.0);
            }
            game.spectate(&input)?;
        }
        while matches!(game.screen, Screen::Playing) {
            game.spectate(&Input::default())?;
        }
        Ok(())
    }
}

fn settings(section: Section) -> Screen {
    Screen::Settings(SettingsScreen::new(section, Request::Title))
}

/// A career with something bought and something unlocked, for menus drawn with no `--data-dir`.
fn some_way_in(content: &Content) -> Career {
    let mut career = Career::default();
    career.records.runs = 7;
    career.records.wins = 1;
    career.records.most_rooms = 21;
    career.earn(1650);
    let skins = content.shop.wares.iter().filter(|ware| ware.skin().is_some());
    skins.step_by(5).take(3).for_each(|skin| _ = skin.buy(&mut career));
    let leftward = |index: &usize| content.tree.nodes[*index].position.x < 0.0 && index % 7 != 3;
    (0..content.tree.nodes.len().min(34))
        .filter(leftward)
        .for_each(|node| _ = content.tree.unlock(node, &mut career));
    career.earn(180);
    career
}

/// The inventory, with its cursor on the item that has the most to say.
fn showing_the_best(run: &Run) -> Inventory {
    let state = &run.state;
    let mut inventory = Inventory::new(Page::Loadout, run);
    let best = state
        .inventory
        .items()
        .max_by_key(|item| (state.inventory.bag.contains(item), item.affixes.len()));
    best.into_iter().for_each(|item| inventory.point_at(item.uid, state));
    inventory
}

fn tiled(frames: &[Image]) -> Image {
    let [width, height] = frames[0].size();
    let count = frames.len() as u32;
    Image::from_fn(
        [width * count.min(STRIP_COLUMNS), height * count.div_ceil(STRIP_COLUMNS)],
        |x, y| {
            let frame = frames.get((y / height * STRIP_COLUMNS + x / width) as usize);
            frame.map_or([0, 0, 0, 255], |frame| frame.pixel(x % width, y % height))
        },
    )
}

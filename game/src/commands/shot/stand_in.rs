//! A bot that plays up to a screen, and opens it as a player would have it.

use anyhow::{Result, bail};
use circuitmind_sim::{
    Bot, Buttons, Command, Door, Input, Item, Outcome, Replay, Reward, StallKind, State,
    TICK_SECONDS, TICKS_PER_SECOND,
};

use super::moment::Moment;
use crate::app::Game;
use crate::run::Run;
use crate::ui::screens::{Inventory, Page, Screen};
use crate::ui::{Goal, Request, Section, Tab};

/// The bot gives up on a moment after this many steps: an hour of play.
const MOST_STEPS: u32 = 3600 * TICKS_PER_SECOND;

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
    Stickers,
    Settings,
    /// The settings' other four pages
    Sound,
    Comfort,
    Controls,
    Server,
    /// The daily leaderboard of --server
    Daily,
    /// The viewer, over the bot's run
    Replay,
    Feats,
    Codex,
    Tiers,
    Merchant,
    Bench,
    /// A shrine's three offers
    Choice,
    /// The same page, for maximum HP
    Bargain,
}

impl ScreenName {
    /// Whether it is seen with no run under way.
    pub fn is_menu(self) -> bool {
        use ScreenName::*;
        matches!(self, Title | Locker | Shop | Tree | Stickers | Daily | Replay)
            || matches!(self, Settings | Sound | Comfort | Controls | Server)
            || matches!(self, Feats | Codex | Tiers)
    }

    pub fn stall(self) -> Option<StallKind> {
        match self {
            Self::Merchant => Some(StallKind::Merchant),
            Self::Bench => Some(StallKind::Bench),
            Self::Choice => Some(StallKind::Shrine),
            Self::Bargain => Some(StallKind::Bargain),
            _ => None,
        }
    }
}

/// The bot, kept alive so that it can reach any moment.
pub struct StandIn {
    bot: Bot,
    /// The bot carries nothing, so these stand in for a player's bag.
    salvaged: Vec<Item>,
}

impl StandIn {
    pub fn new(seed: u64) -> Self {
        Self { bot: Bot::new(seed), salvaged: Vec::new() }
    }

    pub fn input(&mut self, run: &mut Run, goal: &str) -> Result<Input> {
        if run.state.outcome.is_some() || run.state.tick > MOST_STEPS {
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

    /// Plays on to an open stall of this kind, and stands at it. Gives its place among the room's.
    pub fn find_stall(&mut self, run: &mut Run, kind: StallKind) -> Result<usize> {
        let goal = format!("a {kind:?}").to_lowercase();
        loop {
            let State { room, player, drops, tick, .. } = &mut run.state;
            let found = room.stalls.iter().position(|it| it.kind == kind && !it.is_spent());
            if let Some(index) = found.filter(|_| room.cleared) {
                player.body.position = room.stalls[index].position;
                return Ok(index);
            }
            // The route may offer no such door, and the bot may not care for it.
            let is_plain = |door: &&mut Door| {
                matches!(door.reward, Reward::Weapon | Reward::Chassis | Reward::Bargain)
            };
            let wants_a_door = room.cleared && kind == StallKind::Bargain;
            let door = room.doors.iter_mut().find(is_plain).filter(|_| wants_a_door);
            let input = match door {
                Some(door) if *tick < MOST_STEPS => {
                    door.reward = Reward::Bargain;
                    player.body.position = door.position;
                    let interact = tick.is_multiple_of(2);
                    drops.clear();
                    Buttons { interact, ..Buttons::default() }.into()
                }
                _ => self.input(run, &goal)?,
            };
            run.step(&input);
        }
    }

    pub fn play_for(&mut self, game: &mut Game, seconds: f64) -> Result<()> {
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
    /// A screen of play comes `after` seconds later than its `moment`.
    pub fn reach(
        &mut self,
        game: &mut Game,
        screen: ScreenName,
        moment: Option<Moment>,
        after: f64,
    ) -> Result<()> {
        game.wait(1.0);
        match screen {
            menu if menu.is_menu() => self.play_for(game, 1.0)?,
            stall if stall.stall().is_some() => {}
            ScreenName::Death => self.finish(game, Outcome::Died)?,
            ScreenName::Victory => self.finish(game, Outcome::Won)?,
            _ => {
                let usual =
                    if screen == ScreenName::Combat { Moment::Strike } else { Moment::Drop };
                let moment = moment.unwrap_or(usual);
                self.play_until(game, moment)?;
                // Stand and read what is at hand; otherwise play on.
                if matches!(moment, Moment::Card | Moment::Door | Moment::Station) {
                    for _ in 0..TICKS_PER_SECOND / 2 {
                        game.spectate(&Input::default())?;
                    }
                    return Ok(());
                }
                self.play_for(game, after)?;
            }
        }
        if screen != ScreenName::Combat {
            self.switch_to(game, screen)?;
            // A page names the ware to show as it opens.
            game.idle(0.0)?;
            game.wait(4.0);
        }
        Ok(())
    }

    fn play_until(&mut self, game: &mut Game, moment: Moment) -> Result<()> {
        let goal = format!("the moment `{moment:?}`").to_lowercase();
        loop {
            let input = self.input(&mut game.run, &goal)?;
            let events = game.spectate(&input)?;
            if moment.has_come(&game.run.state, &events) {
                return Ok(());
            }
        }
    }

    pub fn switch_to(&mut self, game: &mut Game, screen: ScreenName) -> Result<()> {
        match screen {
            ScreenName::Inventory => {
                self.fill_the_bag(&mut game.run);
                game.show(Screen::Inventory(showing_the_best(&game.run)));
            }
            ScreenName::Stats => {
                game.show(Screen::Inventory(Inventory::new(Page::Stats, &game.run)))
            }
            ScreenName::Hits => game.show(Screen::Inventory(Inventory::new(Page::Hits, &game.run))),
            ScreenName::Pause => game.show(Screen::PAUSE),
            ScreenName::Locker => game.carry_out(Request::Workshop(Tab::Locker))?,
            ScreenName::Shop => game.carry_out(Request::Workshop(Tab::Shop))?,
            ScreenName::Stickers => game.carry_out(Request::Workshop(Tab::Stickers))?,
            ScreenName::Tree => game.carry_out(Request::Workshop(Tab::Tree))?,
            ScreenName::Settings => game.carry_out(Request::Settings(Section::Display))?,
            ScreenName::Sound => game.carry_out(Request::Settings(Section::Sound))?,
            ScreenName::Comfort => game.carry_out(Request::Settings(Section::Comfort))?,
            ScreenName::Controls => game.carry_out(Request::Settings(Section::Controls))?,
            ScreenName::Server => game.carry_out(Request::Settings(Section::Server))?,
            ScreenName::Daily => game.carry_out(Request::Daily)?,
            ScreenName::Feats => game.carry_out(Request::Goals(Goal::Feats))?,
            ScreenName::Codex => game.carry_out(Request::Goals(Goal::Codex))?,
            ScreenName::Tiers => game.carry_out(Request::Goals(Goal::Tiers))?,
            ScreenName::Merchant => self.visit(game, StallKind::Merchant)?,
            ScreenName::Bench => self.visit(game, StallKind::Bench)?,
            ScreenName::Choice => self.visit(game, StallKind::Shrine)?,
            ScreenName::Bargain => self.visit(game, StallKind::Bargain)?,
            ScreenName::Replay => self.watch_own_run(game)?,
            ScreenName::Title => game.show(Screen::TITLE),
            ScreenName::Combat | ScreenName::Death | ScreenName::Victory => {}
        }
        Ok(())
    }

    fn fill_the_bag(&mut self, run: &mut Run) {
        let inventory = &mut run.state.inventory;
        let room = (inventory.bag_size * 2 / 3).saturating_sub(inventory.bag.len());
        inventory.bag.extend(self.salvaged.drain(..).rev().take(room));
    }

    fn visit(&mut self, game: &mut Game, kind: StallKind) -> Result<()> {
        let index = self.find_stall(&mut game.run, kind)?;
        // The room's lights have to come up.
        for _ in 0..TICKS_PER_SECOND / 2 {
            game.spectate(&Input::default())?;
        }
        self.fill_the_bag(&mut game.run);
        game.open_stall(index);
        Ok(())
    }

    fn watch_own_run(&mut self, game: &mut Game) -> Result<()> {
        let rules = game.run.rules.clone();
        let seed = game.run.state.seed;
        let mut replay = Replay::new(&rules, seed);
        let report = self.bot.play(&rules, &mut State::new(&rules, seed), Some(&mut replay));
        game.watch(format!("A bot, on seed {seed}"), replay, rules)?;
        game.carry_out(Request::Seek(report.ticks / 3))?;
        self.play_for(game, 2.0)
    }

    /// To lose, the bot plays on at the least health.
    fn finish(&mut self, game: &mut Game, wanted: Outcome) -> Result<()> {
        let win = wanted == Outcome::Won;
        let goal = if win { "victory" } else { "a death" };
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

/// The inventory, with its cursor on the item that has the most to say.
fn showing_the_best(run: &Run) -> Inventory {
    let state = &run.state;
    let mut inventory = Inventory::new(Page::Loadout, run);
    let best = state
        .inventory
        .items()
        .max_by_key(|item| (state.inventory.bag.contains(item), item.affixes.len()));
    if let Some(item) = best {
        inventory.point_at(item.uid, state);
    }
    inventory
}

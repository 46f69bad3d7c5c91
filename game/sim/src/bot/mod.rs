//! A player made of code. It sees the fight a quarter of a second late, sometimes fails to react,
//! and acts only through [`Input`].

mod appraisal;
mod dodging;
mod errands;
mod fighting;
mod legs;
mod report;
mod senses;
mod shopping;

use self::legs::Legs;
pub use self::report::RunReport;
use self::senses::Senses;
use crate::random::Random;
use crate::{Buttons, Input, Replay, Room, Rules, State, TICKS_PER_SECOND, Tag, Uid, step};

/// A bot that has spent this long in one room is stuck.
const STUCK_TICKS: u32 = 6 * 60 * TICKS_PER_SECOND;

/// What a bot does about loot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Wears whatever seems strongest.
    #[default]
    Balanced,
    /// Builds around one tag.
    Favours(Tag),
    /// Keeps its starting equipment.
    IgnoresLoot,
}

/// A lazy way to play, which should not pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exploit {
    /// At a boss, it only faces it and holds Shoot.
    Still,
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub exploit: Option<Exploit>,
    style: Style,
    random: Random,
    senses: Senses,
    legs: Legs,
    /// The room that the fields below are about.
    depth: u32,
    target: Option<Uid>,
    /// Steps spent reading the drop at its feet.
    reading: u32,
    /// Drops that it has had its say on.
    passed_over: Vec<Uid>,
    /// Items of the bag that it has considered wearing.
    tried: Vec<Uid>,
    /// How many of the room's stalls it has finished with.
    stalls_seen: usize,
    /// It will look for this room's secret.
    curious: bool,
    /// Decides between the ways at a fork.
    whim: usize,
    /// Its blade is the better weapon, as of the last fight's start.
    wields_blade: Option<bool>,
    held: Buttons,
}

/// What a decision is made from.
#[derive(Clone, Copy)]
struct View<'a> {
    rules: &'a Rules,
    state: &'a State,
    room: &'a Room,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self::with_style(seed, Style::Balanced)
    }

    pub fn with_style(seed: u64, style: Style) -> Self {
        Self {
            exploit: None,
            style,
            random: Random::new(!seed),
            senses: Senses::default(),
            legs: Legs::default(),
            depth: 0,
            target: None,
            reading: 0,
            passed_over: Vec::new(),
            tried: Vec::new(),
            stalls_seen: 0,
            curious: false,
            whim: 0,
            wields_blade: None,
            held: Buttons::default(),
        }
    }

    /// Call this once before each step.
    pub fn input(&mut self, rules: &Rules, state: &State) -> Input {
        if state.outcome.is_some() {
            return Input::default();
        }
        if std::mem::replace(&mut self.depth, state.room.depth) != state.room.depth {
            (self.senses, self.legs, self.passed_over, self.tried) = Default::default();
            self.stalls_seen = 0;
            self.curious = self.random.percent(50.0);
            self.whim = self.random.below(60);
        }
        if state.hit_stop > 0 {
            return self.held.into();
        }
        let view = View { rules, state, room: state.layout(rules) };
        self.senses.observe(view, &mut self.random);
        if let Some(buttons) =
            self.exploit.and_then(|Exploit::Still| fighting::stand_and_shoot(view))
        {
            self.held = buttons;
            return buttons.into();
        }
        let busy = !state.enemies.is_empty() || (state.goal().is_some() && state.room.wave > 0);
        self.wields_blade = self.wields_blade.filter(|_| busy);
        let mut input = if busy { self.fight(view).into() } else { self.run_errands(view) };
        self.legs.finish(view, &mut input.buttons, self.held);
        // These act on a press, so they have to be let go in between.
        let buttons = &mut input.buttons;
        let held = self.held;
        buttons.dash &= !held.dash;
        buttons.interact &= !held.interact;
        buttons.equip &= !held.equip;
        buttons.skill_one &= !held.skill_one;
        buttons.skill_two &= !held.skill_two;
        self.held = input.buttons;
        input
    }

    /// Plays until the run ends or the bot is stuck, recording it if given a replay.
    pub fn play(
        &mut self,
        rules: &Rules,
        state: &mut State,
        mut replay: Option<&mut Replay>,
    ) -> RunReport {
        let mut report = RunReport::beginning(rules, state);
        while state.outcome.is_none() && state.room.age < STUCK_TICKS {
            let input = self.input(rules, state);
            replay.iter_mut().for_each(|replay| replay.record(&input));
            for event in step(rules, state, &input) {
                report.note(rules, state, event);
            }
        }
        replay.into_iter().for_each(|replay| replay.finish(state));
        report.finished(state)
    }
}

//! A player made of code. It sees the fight a quarter of a second late, sometimes fails to react,
//! and acts only through [`Input`].

mod appraisal;
mod errands;
mod fighting;
mod legs;
mod senses;

use std::collections::BTreeMap;

use serde::Serialize;

use self::legs::Legs;
use self::senses::Senses;
use crate::random::Random;
use crate::{
    Buttons, Event, Id, Input, Outcome, Replay, Room, Rules, State, TICKS_PER_SECOND, Tag, Uid,
    step,
};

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

#[derive(Clone, Debug)]
pub struct Bot {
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
    held: Buttons,
}

/// How a bot's run went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    pub seed: u64,
    /// `won`, `died` or `stuck`.
    pub outcome: &'static str,
    pub rooms: u32,
    pub kills: u32,
    pub ticks: u32,
    pub state_hash: String,
    pub last_room: Id,
    pub killed_by: Option<Id>,
    /// The weapon, affix, chip, minion or status that dealt most damage.
    pub top_source: Option<Id>,
    /// The ids of the weapons, affixes and chips worn at the end.
    pub build: Vec<Id>,
    /// The share of the damage dealt that carried each tag. A hit has several.
    pub damage_shares: BTreeMap<Tag, f32>,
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
            style,
            random: Random::new(!seed),
            senses: Senses::default(),
            legs: Legs::default(),
            depth: 0,
            target: None,
            reading: 0,
            passed_over: Vec::new(),
            held: Buttons::default(),
        }
    }

    /// Call this once before each step.
    pub fn input(&mut self, rules: &Rules, state: &State) -> Input {
        if state.outcome.is_some() {
            return Input::default();
        }
        if std::mem::replace(&mut self.depth, state.room.depth) != state.room.depth {
            (self.senses, self.legs, self.passed_over) = Default::default();
        }
        if state.hit_stop > 0 {
            return self.held.into();
        }
        let view = View { rules, state, room: state.layout(rules) };
        self.senses.observe(view, &mut self.random);
        let mut input =
            if state.enemies.is_empty() { self.run_errands(view) } else { self.fight(view).into() };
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
        let mut damage = BTreeMap::new();
        while state.outcome.is_none() && state.room.age < STUCK_TICKS {
            let input = self.input(rules, state);
            replay.iter_mut().for_each(|replay| replay.record(&input));
            for event in step(rules, state, &input) {
                if let Event::Hit(hit) = event
                    && hit.target != Uid::PLAYER
                {
                    let lost = hit.receipt.hp_before - hit.receipt.hp_after;
                    hit.tags.iter().for_each(|tag| *damage.entry(tag).or_default() += lost);
                }
            }
        }
        replay.into_iter().for_each(|replay| replay.finish(state));
        RunReport::of(state, damage)
    }
}

impl RunReport {
    fn of(state: &State, damage: BTreeMap<Tag, f32>) -> Self {
        let inventory = &state.inventory;
        let sources = &state.summary.damage_by_source;
        let weapons =
            inventory.equipment().filter(|item| item.slot.is_some_and(|slot| slot.is_weapon()));
        let affixes = inventory.equipment().flat_map(|item| &item.affixes).map(|affix| &affix.id);
        Self {
            seed: state.seed,
            outcome: match state.outcome {
                Some(Outcome::Won) => "won",
                Some(Outcome::Died) => "died",
                None => "stuck",
            },
            rooms: state.summary.rooms,
            kills: state.summary.kills,
            ticks: state.tick,
            state_hash: state.hash(),
            last_room: state.room.id.clone(),
            killed_by: state.killing_blow().map(|receipt| receipt.source.clone()),
            top_source: sources
                .iter()
                .max_by(|a, b| a.1.total_cmp(b.1))
                .map(|(source, _)| source.clone()),
            build: weapons
                .chain(inventory.chips())
                .map(|item| &item.base)
                .chain(affixes)
                .cloned()
                .collect(),
            damage_shares: damage
                .into_iter()
                .map(|(tag, it)| (tag, it / state.summary.damage_dealt.max(1.0)))
                .collect(),
        }
    }
}

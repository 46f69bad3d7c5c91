//! CircuitMind's rules: state and input in, events out.
//!
//! The crate has no GPU, window, clock or file access. Given the same [`Rules`], seed and
//! [`Input`]s, a run reaches the same [`State::hash`] on every platform.
//!
//! ```no_run
//! use circuitmind_sim::{Bot, Rules, State, step};
//!
//! # let files: Vec<(String, String)> = Vec::new();
//! let rules = Rules::load(files)?;
//! let mut state = State::new(&rules, 1);
//! let mut bot = Bot::new(1);
//! while state.outcome.is_none() {
//!     let input = bot.input(&rules, &state);
//!     for event in step(&rules, &mut state, &input) {
//!         println!("{event:?}");
//!     }
//! }
//! # Ok::<(), circuitmind_sim::LoadError>(())
//! ```
//!
//! This Rust API serves the game and is private to the project.
//! The TOML formats and replays are what stay stable.
//!
//! A module uses only those that come before it here:
//!
//! 1. `math`, `id`, `hash`, `random`, `routes`: tools that know nothing of the rules.
//! 2. `rules`: the game's data, and the words it is written in.
//! 3. `physics`, `nav`, `load`: moving through a room, and reading data, which tries every room.
//! 4. `items`, `stats`: what is worn, and the numbers that come of it.
//! 5. `input`, `state`, `event`: what a step takes, changes and reports.
//! 6. `sheet`, `card`: the state, described for the player.
//! 7. `world`: the step itself.
//! 8. `replay`, `bot`, `prove`: ways to play without a player.

mod bot;
mod card;
mod event;
mod hash;
mod id;
mod input;
mod items;
mod load;
mod math;
mod nav;
mod physics;
mod prove;
mod random;
mod replay;
mod routes;
mod rules;
mod sheet;
mod state;
mod stats;
mod world;

pub use bot::{Bot, Exploit, RunReport, Style};
pub use card::*;
pub use event::*;
pub use id::{Id, Uid};
pub use input::*;
pub use items::*;
pub use load::LoadError;
pub use math::*;
pub use physics::Body;
pub use prove::{Finding, Proof};
pub use replay::{Replay, ReplayError, Verdict};
pub use rules::{
    Affix, Chip, EliteAffix, EnemyKind, Family, Feat, Moveset, Operation, Perk, Rarity, Reward,
    Room, RoomKind, Rules, Sector, SectorHazard, Slot, Stat, Status, StatusTuning, Surface, Tag,
    Tags, Threat, Tier, Weight, Word,
};
pub use sheet::{Bonus, StatRow};
pub use state::*;
pub use stats::{Line, Receipt};
pub use world::{Checkpoint, HitChance, Start, StartError, WeaponProfile, step};

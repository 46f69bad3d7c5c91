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

mod bot;
mod event;
mod hash;
mod id;
mod input;
mod items;
mod math;
mod nav;
mod physics;
mod prove;
mod random;
mod replay;
mod rules;
mod state;
mod stats;
mod world;

pub use bot::{Bot, RunReport, Style};
pub use event::*;
pub use id::Id;
pub use input::*;
pub use items::*;
pub use math::*;
pub use prove::{Finding, Proof};
pub use replay::{Replay, ReplayError, Verdict};
pub use rules::{
    Affix, Chip, EliteAffix, EnemyKind, Family, LoadError, Operation, Perk, Room, Rules, Sector,
    Stat, Status, Tag, Tags, Threat,
};
pub use state::*;
pub use stats::{Bonus, Line, Receipt, StatRow};
pub use world::{Checkpoint, HitChance, Start, StartError, WeaponProfile, step};

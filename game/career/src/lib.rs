//! CircuitMind's rules between runs: what runs earn, and what that buys.
//!
//! The local save and the server both change a [`Career`] through [`apply`] and
//! [`Shop::settle`], and in no other way. Like the simulation, this has no clock, file or
//! network access, and its Rust API is private to the project.

mod career;
mod codex;
mod command;
mod feats;
#[cfg(test)]
mod goal_tests;
mod goals;
mod ledger;
mod name;
pub mod pack;
mod payout;
mod prices;
pub mod protocol;
mod shop;
mod start;
mod stickers;
#[cfg(test)]
mod tests;
mod tree;
mod version;

pub use career::{Career, Records, Shortfall};
pub use codex::{Chapter, CodexEntry};
pub use command::{Command, Order, Refusal, apply};
pub use feats::{Feat, Unlock};
pub use goals::{Gains, Goals};
pub use ledger::Ledger;
pub use name::Name;
pub use payout::{Earnings, Payout, Tally};
pub use prices::{PriceList, Prices};
pub use shop::{Kind, Shop, Skin, Ware};
pub use start::{is_same_start, start};
pub use stickers::{Milestone, Spot, Sticker};
pub use tree::{Link, Node, Obstacle, Placing, Tree};
pub use version::Version;

//! CircuitMind's backend. It owns each account's career, and pays only for runs that it has played
//! again itself. docs/server.md says how to run it. This Rust API is private to the project.
//!
//! A module uses only those that come before it here:
//!
//! 1. `clock`, `failure`, `secrets`, `limits`, `metrics`: tools that know nothing of the game.
//! 2. `database`: the schema, and the one way to change an account.
//! 3. `shelf`: the game's data, and what has been published over it.
//! 4. `verify`, `verifiers`: judging a replay, and the threads that do it.
//! 5. `routes`, `server`: HTTP.

mod clock;
mod database;
mod failure;
mod limits;
mod metrics;
mod routes;
mod secrets;
mod server;
mod shelf;
mod verifiers;
mod verify;

pub use database::{Audit, Database, Location};
pub use limits::Limits;
pub use server::Server;
pub use shelf::{Published, publish};

//! What the server sells: the game's own wares, and those that have been published since.

mod folder;
mod game_data;
mod publish;
mod stock;

pub use publish::{Published, publish};
pub use stock::Shelf;

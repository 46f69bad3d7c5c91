//! What a screen asks of the game.

use circuitmind_sim::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Play,
    Inventory,
    /// A new run, at once.
    Restart,
    /// Ends the run and pays for it.
    Abandon,
    /// The title, with the next run or the unfinished one behind it.
    Title,
    Pause,
    Workshop(Tab),
    Settings,
    Quit,
    Command(Command),
}

/// A page of the workshop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Locker,
    Shop,
    Tree,
}

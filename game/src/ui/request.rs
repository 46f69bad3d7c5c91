//! What a screen asks of the game, and the menus that it can ask for.

use circuitmind_sim::{Command, StallKind, Uid};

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
    Goals(Goal),
    Settings(Section),
    /// The daily run and its leaderboard.
    Daily,
    /// A server has been joined, or left.
    ChangeCareer,
    /// Goes to this tick of the replay that is being watched.
    Seek(u32),
    Quit,
    Command(Command),
    /// Buys or chooses an offer of the stall that is open.
    Take {
        item: Uid,
        equip: bool,
    },
}

/// A page of the workshop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Locker,
    Shop,
    Tree,
    Stickers,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Locker, Self::Shop, Self::Tree, Self::Stickers];
}

/// A page of what is earned by playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Feats,
    Codex,
    Tiers,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::Feats, Self::Codex, Self::Tiers];
}

/// A page of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Display,
    Sound,
    Comfort,
    Controls,
    Server,
}

impl Section {
    pub const ALL: [Self; 5] =
        [Self::Display, Self::Sound, Self::Comfort, Self::Controls, Self::Server];

    pub fn file_stem(self) -> &'static str {
        ["settings", "sound", "comfort", "controls", "server"][self as usize]
    }
}

/// A screen that is a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuName {
    Title,
    Pause,
    Death,
    Victory,
    Daily,
    /// The controls over a replay that is being watched.
    Replay,
    Workshop(Tab),
    Goals(Goal),
    /// `index` is its place among the room's.
    Stall {
        kind: StallKind,
        index: usize,
    },
    Settings {
        section: Section,
        over_a_run: bool,
    },
}

impl MenuName {
    /// Of its files in `ui/`.
    pub fn file_stem(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Pause => "pause",
            Self::Death => "death",
            Self::Victory => "victory",
            Self::Daily => "daily",
            Self::Replay => "replay",
            Self::Workshop(tab) => ["locker", "shop", "tree", "stickers"][tab as usize],
            Self::Goals(goal) => ["feats", "codex", "tiers"][goal as usize],
            Self::Stall { kind: StallKind::Merchant, .. } => "merchant",
            Self::Stall { kind: StallKind::Bench, .. } => "bench",
            Self::Stall { .. } => "choice",
            Self::Settings { section, .. } => section.file_stem(),
        }
    }

    /// A run waits behind it.
    pub fn is_over_a_run(self) -> bool {
        matches!(self, Self::Pause | Self::Stall { .. } | Self::Settings { over_a_run: true, .. })
    }
}

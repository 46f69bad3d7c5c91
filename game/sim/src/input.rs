//! Everything a player can do. A run is its seed and its inputs, and nothing else.

use serde::{Deserialize, Serialize};

use crate::id::Uid;
use crate::rules::Slot;

/// What the player does during one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub buttons: Buttons,
    /// Carried out in order, before anything moves.
    pub commands: Vec<Command>,
    /// The inventory is open: the commands are carried out and no time passes.
    pub paused: bool,
}

impl Input {
    /// One command given from a paused screen.
    pub fn paused(command: Command) -> Self {
        Self { buttons: Buttons::default(), commands: vec![command], paused: true }
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, ..Self::default() }
    }
}

/// The buttons held down. The simulation finds the presses, so hold a tap for at least one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons {
    pub left: bool,
    pub right: bool,
    /// Drops through a one-way platform.
    pub down: bool,
    pub jump: bool,
    pub dash: bool,
    pub strike: bool,
    pub shoot: bool,
    pub skill_one: bool,
    pub skill_two: bool,
    /// Acts on [`State::focus`](crate::State::focus): picks up a drop, uses a station or enters a
    /// door.
    pub interact: bool,
    /// Equips the focused drop where it lies.
    pub equip: bool,
}

impl Buttons {
    /// In the order of their bits in a replay: add new buttons at the end.
    fn each(&mut self) -> [&mut bool; 11] {
        let Self {
            left,
            right,
            down,
            jump,
            dash,
            strike,
            shoot,
            skill_one,
            skill_two,
            interact,
            equip,
        } = self;
        [left, right, down, jump, dash, strike, shoot, skill_one, skill_two, interact, equip]
    }

    pub(crate) fn bits(mut self) -> u16 {
        self.each().into_iter().enumerate().map(|(bit, held)| u16::from(*held) << bit).sum()
    }

    pub(crate) fn from_bits(bits: u16) -> Self {
        let mut buttons = Self::default();
        for (bit, held) in buttons.each().into_iter().enumerate() {
            *held = bits >> bit & 1 == 1;
        }
        buttons
    }

    pub(crate) fn pressed_since(self, before: Self) -> Self {
        Self::from_bits(self.bits() & !before.bits())
    }

    /// −1, 0 or +1.
    pub(crate) fn steering(self) -> f32 {
        f32::from(self.right) - f32::from(self.left)
    }
}

/// An inventory action. An item is named by its [`Uid`], whether it is worn, in the bag or on the
/// floor within reach.
/// A command that cannot be carried out changes nothing and reports
/// [`Event::Refused`](crate::Event::Refused).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// Wears an item, or puts a chip in the first free socket. What it replaces goes to the bag, or
    /// to the floor if the bag is full; chips move over to the new piece.
    Equip(Uid),
    /// Puts a chip in one socket, changing places with the chip that is there.
    Socket { chip: Uid, slot: Slot, socket: usize },
    /// Moves a worn chassis piece or a socketed chip to the bag. A weapon can only be replaced.
    Unequip(Uid),
    /// Turns an item in the bag or on the floor into scrap.
    Salvage(Uid),
    /// Moves a drop to the bag.
    PickUp(Uid),
    /// Moves an item from the bag to the floor.
    Discard(Uid),
    /// Takes a drop, leaving an item from the bag in its place.
    Swap { take: Uid, leave: Uid },
    /// Takes an offer of the stall within reach. It goes to the bag, or to the floor if that is
    /// full.
    Buy(Uid),
    /// Has the bench within reach work on an item that is worn or in the bag.
    Craft { item: Uid, craft: Craft },
}

/// What a bench can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Craft {
    /// Replaces every affix that is not locked.
    Reroll,
    /// Locks the affix with this index.
    Lock(usize),
    /// Raises the item to the level of what drops now.
    Upgrade,
}

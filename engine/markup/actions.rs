//! The usual meanings of buttons on a page.

use std::collections::HashMap;

use crate::app::{Button, Key, Pad};

/// These repeat while their button is held.
pub const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];

pub fn usual() -> HashMap<Button, String> {
    use Button::{Key as K, Pad as P};
    let actions = [
        ("left", [K(Key::ArrowLeft), P(Pad::DpadLeft), P(Pad::LeftStickLeft)].as_slice()),
        ("right", &[K(Key::ArrowRight), P(Pad::DpadRight), P(Pad::LeftStickRight)]),
        ("up", &[K(Key::ArrowUp), P(Pad::DpadUp), P(Pad::LeftStickUp)]),
        ("down", &[K(Key::ArrowDown), P(Pad::DpadDown), P(Pad::LeftStickDown)]),
        ("confirm", &[K(Key::Enter), K(Key::NumpadEnter), K(Key::Space), P(Pad::South)]),
        ("back", &[K(Key::Escape), P(Pad::East)]),
    ];
    let each = |(name, buttons): (&'static str, &[Button])| -> Vec<_> {
        buttons.iter().map(|&button| (button, name.to_owned())).collect()
    };
    actions.into_iter().flat_map(each).collect()
}

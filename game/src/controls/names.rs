//! What buttons are called, in the career and on the screen.

use ferrite::app::{Button, Key, Mouse, Pad};
use serde::{Deserialize, Serialize};

macro_rules! names {
    (keys: $($key:ident)*; mouse: $($mouse:ident)*; pad: $($stored:ident = $pad:ident),*;) => {
        /// Every button that can be bound.
        /// Escape, F3 and up, and a gamepad's Start are not here, so they always work.
        const NAMES: &[(&str, Button)] = &[
            $((stringify!($key), Button::Key(Key::$key)),)*
            $((concat!("Mouse", stringify!($mouse)), Button::Mouse(Mouse::$mouse)),)*
            $((concat!("Pad", stringify!($stored)), Button::Pad(Pad::$pad)),)*
        ];
    };
}

names! {
    keys:
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
        KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        ArrowUp ArrowDown ArrowLeft ArrowRight
        Space Enter Tab Backspace CapsLock Insert Delete Home End PageUp PageDown
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
        Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash
        Semicolon Quote Comma Period Slash
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter F1 F2;
    mouse: Left Right Middle Back Forward;
    pad:
        South = South, East = East, West = West, North = North, Select = Select,
        LeftBumper = LeftBumper, RightBumper = RightBumper,
        LeftTrigger = LeftTrigger, RightTrigger = RightTrigger,
        Up = DpadUp, Down = DpadDown, Left = DpadLeft, Right = DpadRight,
        StickUp = LeftStickUp, StickDown = LeftStickDown,
        StickLeft = LeftStickLeft, StickRight = LeftStickRight,
        LookUp = RightStickUp, LookDown = RightStickDown,
        LookLeft = RightStickLeft, LookRight = RightStickRight;
}

/// A button that can be bound. It is stored by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Bindable(usize);

impl Bindable {
    pub fn new(button: Button) -> Option<Self> {
        NAMES.iter().position(|(_, other)| *other == button).map(Self)
    }

    pub fn button(self) -> Button {
        NAMES[self.0].1
    }
}

impl TryFrom<String> for Bindable {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = NAMES.iter().position(|(other, _)| other.eq_ignore_ascii_case(&name));
        found.map(Self).ok_or_else(|| format!("`{name}` is not a button that can be bound"))
    }
}

impl From<Bindable> for &'static str {
    fn from(bindable: Bindable) -> Self {
        NAMES[bindable.0].0
    }
}

/// What is printed on a button.
pub fn label(button: Button) -> String {
    match button {
        Button::Key(key) => key_label(key),
        Button::Mouse(button) => format!("{button:?} click"),
        Button::Pad(button) => pad_label(button).to_owned(),
        _ => format!("{button:?}"),
    }
}

fn key_label(key: Key) -> String {
    let name = format!("{key:?}");
    let printed = match key {
        Key::Escape => "Esc",
        Key::ShiftLeft => "Shift",
        Key::ShiftRight => "R Shift",
        Key::ControlLeft => "Ctrl",
        Key::ControlRight => "R Ctrl",
        Key::AltLeft => "Alt",
        Key::AltRight => "R Alt",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::Backquote => "`",
        Key::Minus => "−",
        Key::Equal => "=",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Backslash => "\\",
        Key::IntlBackslash => "<",
        Key::Semicolon => ";",
        Key::Quote => "'",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        Key::NumpadAdd => "Num +",
        Key::NumpadSubtract => "Num −",
        Key::NumpadMultiply => "Num *",
        Key::NumpadDivide => "Num /",
        Key::NumpadDecimal => "Num .",
        _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
    };
    printed.replace("Numpad", "Num ")
}

fn pad_label(button: Pad) -> &'static str {
    match button {
        Pad::South => "A",
        Pad::East => "B",
        Pad::West => "X",
        Pad::North => "Y",
        Pad::LeftBumper => "LB",
        Pad::RightBumper => "RB",
        Pad::LeftTrigger => "LT",
        Pad::RightTrigger => "RT",
        Pad::Select => "View",
        Pad::Start => "Menu",
        Pad::DpadUp => "↑",
        Pad::DpadDown => "↓",
        Pad::DpadLeft => "←",
        Pad::DpadRight => "→",
        Pad::LeftStickUp => "L ↑",
        Pad::LeftStickDown => "L ↓",
        Pad::LeftStickLeft => "L ←",
        Pad::LeftStickRight => "L →",
        Pad::RightStickUp => "R ↑",
        Pad::RightStickDown => "R ↓",
        Pad::RightStickLeft => "R ←",
        Pad::RightStickRight => "R →",
        _ => "?",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gamepads_stored_names_keep_their_directions() {
        for (name, prefix) in [("Pad", ""), ("PadStick", "L "), ("PadLook", "R ")] {
            for (direction, arrow) in [("Up", '↑'), ("Down", '↓'), ("Left", '←'), ("Right", '→')]
            {
                let stored = Bindable::try_from(format!("{name}{direction}")).unwrap();
                assert_eq!(label(stored.button()), format!("{prefix}{arrow}"));
            }
        }
    }
}

//! The names of keys, mouse buttons and gamepad buttons.

use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// A button of any device. Whatever takes one also takes a [`Key`], a [`Mouse`] or a [`Pad`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(Mouse),
    /// On any gamepad.
    Pad(Pad),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Mouse> for Button {
    fn from(button: Mouse) -> Self {
        Self::Mouse(button)
    }
}

impl From<Pad> for Button {
    fn from(button: Pad) -> Self {
        Self::Pad(button)
    }
}

/// Declares an enum whose members are named as winit's are, and the way from those to these.
macro_rules! named_as {
    ($theirs:ident, $(#[$doc:meta])* $ours:ident { $($member:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum $ours { $($member,)* }

        impl $ours {
            pub(super) fn from_winit(theirs: $theirs) -> Option<Self> {
                match theirs {
                    $($theirs::$member => Some(Self::$member),)*
                    _ => None,
                }
            }
        }
    };
}

named_as! {
    KeyCode,
    /// A key by its place on the keyboard, named as on a US layout: `KeyW` is above `KeyS` in every
    /// country. The names are those of the web's `KeyboardEvent.code`, but `Super` for its `Meta`.
    Key {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
        KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
        IntlBackslash IntlRo IntlYen
        Escape Space Enter Tab Backspace CapsLock ContextMenu
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
        ArrowUp ArrowDown ArrowLeft ArrowRight Insert Delete Home End PageUp PageDown
        PrintScreen ScrollLock Pause NumLock
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
        NumpadComma NumpadEqual
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
    }
}

named_as! {
    MouseButton,
    /// A mouse button. `Back` and `Forward` lie under the thumb.
    Mouse { Left Right Middle Back Forward }
}

/// A gamepad's buttons by their places, and each direction of its sticks as a button, for menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pad {
    /// Xbox A, PlayStation cross.
    South,
    /// Xbox B, PlayStation circle.
    East,
    /// Xbox X, PlayStation square.
    West,
    /// Xbox Y, PlayStation triangle.
    North,
    /// LB or L1.
    LeftBumper,
    /// RB or R1.
    RightBumper,
    /// LT or L2, pulled most of the way.
    LeftTrigger,
    /// RT or R2, pulled most of the way.
    RightTrigger,
    /// The left of the two in the middle: View or Share.
    Select,
    /// The right of the two in the middle: Menu or Options.
    Start,
    /// The top of the directional pad.
    DpadUp,
    /// The bottom of the directional pad.
    DpadDown,
    /// The left of the directional pad.
    DpadLeft,
    /// The right of the directional pad.
    DpadRight,
    /// The left stick, pressed in.
    LeftStickClick,
    /// The left stick, more than half way up.
    LeftStickUp,
    /// The left stick, more than half way down.
    LeftStickDown,
    /// The left stick, more than half way left.
    LeftStickLeft,
    /// The left stick, more than half way right.
    LeftStickRight,
    /// The right stick, pressed in.
    RightStickClick,
    /// The right stick, more than half way up.
    RightStickUp,
    /// The right stick, more than half way down.
    RightStickDown,
    /// The right stick, more than half way left.
    RightStickLeft,
    /// The right stick, more than half way right.
    RightStickRight,
}

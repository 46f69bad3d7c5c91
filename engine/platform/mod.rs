//! A window, its surface, and the keyboard, mouse and gamepads.

#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod gamepad;
mod input;
mod mesa;
mod surface;
mod window;

pub use input::{Button, Input, Key, Mouse, Pad};
pub use mesa::quieten_mesa;
pub use window::{WindowOptions, run};

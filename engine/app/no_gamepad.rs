//! On Linux a gamepad needs udev, so without the `gamepad` feature none is heard.

use super::Input;

pub(super) struct Gamepads;

impl Gamepads {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self, _: &mut Input, _has_focus: bool) {}
}

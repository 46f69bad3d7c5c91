//! Gamepads, through gilrs. Every connected pad drives the same buttons.

use gilrs::{Axis, Button, EventType, Gilrs};
use glam::vec2;

use super::{Input, Pad};

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        let opened = Gilrs::new();
        Self(opened.inspect_err(|error| tracing::warn!("gamepads are unavailable: {error}")).ok())
    }

    /// Every program hears a pad, so what it does while another has the focus is passed over.
    pub fn poll(&mut self, input: &mut Input, has_focus: bool) {
        let Some(gilrs) = &mut self.0 else { return };
        if !has_focus {
            while gilrs.next_event().is_some() {}
            return;
        }
        while let Some(event) = gilrs.next_event() {
            let pad = gilrs.gamepad(event.id);
            let tilt = |x, y| vec2(pad.value(x), pad.value(y));
            match event.event {
                EventType::ButtonPressed(button, _) => set(input, button, true),
                EventType::ButtonReleased(button, _) => set(input, button, false),
                EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => {
                    input.set_left_trigger(pull)
                }
                EventType::ButtonChanged(Button::RightTrigger2, pull, _) => {
                    input.set_right_trigger(pull)
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    input.set_left_stick(tilt(Axis::LeftStickX, Axis::LeftStickY))
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    input.set_right_stick(tilt(Axis::RightStickX, Axis::RightStickY))
                }
                EventType::Disconnected => input.unplug_gamepad(),
                _ => {}
            }
        }
    }
}

fn set(input: &mut Input, button: Button, down: bool) {
    let pad = match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::DPadUp => Pad::DpadUp,
        Button::DPadDown => Pad::DpadDown,
        Button::DPadLeft => Pad::DpadLeft,
        Button::DPadRight => Pad::DpadRight,
        Button::LeftThumb => Pad::LeftStickClick,
        Button::RightThumb => Pad::RightStickClick,
        _ => return,
    };
    input.set(pad, down);
}

//! Gamepads, through gilrs. Every connected pad drives the same buttons.

use gilrs::{Axis, EventType, Gilrs};
use glam::Vec2;

use super::{Button, Input, Pad};

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(
            Gilrs::new()
                .inspect_err(|error| tracing::warn!("gamepads are unavailable: {error}"))
                .ok(),
        )
    }

    pub fn poll(&mut self, input: &mut Input) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => set(input, button, true),
                EventType::ButtonReleased(button, _) => set(input, button, false),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let pad = gilrs.gamepad(event.id);
                    input.set_stick(Vec2::new(
                        pad.value(Axis::LeftStickX),
                        pad.value(Axis::LeftStickY),
                    ));
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    let pad = gilrs.gamepad(event.id);
                    input.set_look(Vec2::new(
                        pad.value(Axis::RightStickX),
                        pad.value(Axis::RightStickY),
                    ));
                }
                EventType::Disconnected => input.unplug_gamepad(),
                _ => {}
            }
        }
    }
}

fn set(input: &mut Input, button: gilrs::Button, down: bool) {
    let pad = match button {
        gilrs::Button::South => Pad::South,
        gilrs::Button::East => Pad::East,
        gilrs::Button::West => Pad::West,
        gilrs::Button::North => Pad::North,
        gilrs::Button::LeftTrigger => Pad::LeftBumper,
        gilrs::Button::RightTrigger => Pad::RightBumper,
        gilrs::Button::LeftTrigger2 => Pad::LeftTrigger,
        gilrs::Button::RightTrigger2 => Pad::RightTrigger,
        gilrs::Button::Select => Pad::Select,
        gilrs::Button::Start => Pad::Start,
        gilrs::Button::DPadUp => Pad::Up,
        gilrs::Button::DPadDown => Pad::Down,
        gilrs::Button::DPadLeft => Pad::Left,
        gilrs::Button::DPadRight => Pad::Right,
        _ => return,
    };
    input.set(Button::Pad(pad), down);
}

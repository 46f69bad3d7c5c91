//! What each key, mouse button and gamepad button does.

use circuitmind_sim::Buttons;
use ferrite::platform::Button::{Key as K, Mouse as M, Pad as P};
use ferrite::platform::{Button, Input, Key, Mouse, Pad};

/// The buttons that do one thing. Prompts show the first of the device in use.
#[derive(Clone, Copy)]
pub struct Binding(&'static [Button]);

pub const LEFT: Binding = Binding(&[K(Key::KeyA), K(Key::ArrowLeft), P(Pad::StickLeft), P(Pad::Left)]);
pub const RIGHT: Binding = Binding(&[K(Key::KeyD), K(Key::ArrowRight), P(Pad::StickRight), P(Pad::Right)]);
pub const UP: Binding = Binding(&[K(Key::KeyW), K(Key::ArrowUp), P(Pad::StickUp), P(Pad::Up)]);
pub const DOWN: Binding = Binding(&[K(Key::KeyS), K(Key::ArrowDown), P(Pad::StickDown), P(Pad::Down)]);
pub const JUMP: Binding = Binding(&[K(Key::Space), P(Pad::South)]);
pub const DASH: Binding = Binding(&[K(Key::ShiftLeft), K(Key::ShiftRight), P(Pad::East)]);
pub const STRIKE: Binding = Binding(&[K(Key::KeyJ), M(Mouse::Left), P(Pad::West)]);
pub const SHOOT: Binding = Binding(&[K(Key::KeyK), M(Mouse::Right), P(Pad::RightTrigger)]);
pub const SKILLS: [Binding; 2] =
    [Binding(&[K(Key::KeyQ), P(Pad::LeftBumper)]), Binding(&[K(Key::KeyR), P(Pad::RightBumper)])];
pub const INTERACT: Binding = Binding(&[K(Key::KeyE), P(Pad::North)]);
pub const EQUIP: Binding = Binding(&[K(Key::KeyF), P(Pad::LeftTrigger)]);
pub const SALVAGE_DROP: Binding = Binding(&[K(Key::KeyX)]);
pub const INVENTORY: Binding = Binding(&[K(Key::Tab), K(Key::KeyI), P(Pad::Select)]);
pub const PAUSE: Binding = Binding(&[K(Key::Escape), P(Pad::Start)]);

pub const CONFIRM: Binding = Binding(&[K(Key::Enter), K(Key::NumpadEnter), K(Key::Space), K(Key::KeyF), P(Pad::South)]);
pub const BACK: Binding =
    Binding(&[K(Key::Escape), K(Key::Tab), K(Key::KeyI), P(Pad::East), P(Pad::Start), P(Pad::Select)]);
pub const LIFT: Binding = Binding(&[K(Key::KeyG), P(Pad::West)]);
pub const SALVAGE: Binding = Binding(&[K(Key::KeyX), K(Key::Delete), P(Pad::North)]);
pub const PREVIOUS_PAGE: Binding = Binding(&[K(Key::KeyQ), K(Key::PageUp), P(Pad::LeftBumper)]);
pub const NEXT_PAGE: Binding = Binding(&[K(Key::KeyR), K(Key::PageDown), P(Pad::RightBumper)]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

impl Device {
    pub fn of(button: Button) -> Self {
        if matches!(button, P(_)) { Self::Gamepad } else { Self::Keyboard }
    }
}

impl Binding {
    pub fn has(self, button: Button) -> bool {
        self.0.contains(&button)
    }

    /// What is printed on the button, if the device has one for this.
    pub fn label(self, device: Device) -> Option<String> {
        let name = match *self.0.iter().find(|&&button| Device::of(button) == device)? {
            K(Key::Escape) => "Esc",
            K(Key::ShiftLeft) => "Shift",
            K(key) => return Some(format!("{key:?}").trim_start_matches("Key").to_owned()),
            M(button) => return Some(format!("{button:?} button")),
            P(Pad::South) => "A",
            P(Pad::East) => "B",
            P(Pad::West) => "X",
            P(Pad::North) => "Y",
            P(Pad::LeftBumper) => "LB",
            P(Pad::RightBumper) => "RB",
            P(Pad::LeftTrigger) => "LT",
            P(Pad::RightTrigger) => "RT",
            P(Pad::Select) => "View",
            P(Pad::Start) => "Menu",
            P(Pad::Up | Pad::StickUp) => "↑",
            P(Pad::Down | Pad::StickDown) => "↓",
            P(Pad::Left | Pad::StickLeft) => "←",
            P(Pad::Right | Pad::StickRight) => "→",
        };
        Some(name.to_owned())
    }
}

/// Turns buttons into the simulation's, so that no tap is lost between steps.
#[derive(Default)]
pub struct Controls {
    /// Pressed during play, and not yet seen by a step.
    taps: Vec<Button>,
    /// Pressed during play and still down. The button that closed a menu is not, so it does not also jump.
    held: Vec<Button>,
}

impl Controls {
    pub fn press(&mut self, button: Button) {
        self.taps.push(button);
        self.held.push(button);
    }

    /// A direction counts wherever it was pressed: one that is held through a menu still steers.
    pub fn next_step(&mut self, input: &Input) -> Buttons {
        self.held.retain(|&button| input.held(button));
        let taps = std::mem::take(&mut self.taps);
        let down = |binding: Binding| self.held.iter().chain(&taps).any(|&button| binding.has(button));
        let steers = |binding: Binding| down(binding) || binding.0.iter().any(|&button| input.held(button));
        Buttons {
            left: steers(LEFT),
            right: steers(RIGHT),
            down: down(DOWN),
            jump: down(JUMP),
            dash: down(DASH),
            strike: down(STRIKE),
            shoot: down(SHOOT),
            skill_one: down(SKILLS[0]),
            skill_two: down(SKILLS[1]),
            interact: down(INTERACT),
            equip: down(EQUIP),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_steps_is_held_for_exactly_one() {
        let (mut controls, input) = (Controls::default(), Input::default());
        controls.press(K(Key::Space));
        assert_eq!(controls.next_step(&input), Buttons { jump: true, ..Buttons::default() });
        assert_eq!(controls.next_step(&input), Buttons::default());
    }

    #[test]
    fn a_button_pressed_in_a_menu_does_not_act_in_play() {
        let mut input = Input::default();
        input.set(P(Pad::South), true);
        input.set_stick(glam::Vec2::NEG_X);
        assert_eq!(Controls::default().next_step(&input), Buttons { left: true, ..Buttons::default() });
    }
}

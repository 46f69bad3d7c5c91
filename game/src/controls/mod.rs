//! What each key, mouse button and gamepad button does.

mod bindings;
mod names;

use circuitmind_sim::Buttons;
use ferrite::app::Button::{Key as K, Mouse as M, Pad as P};
use ferrite::app::{Button, Input, Key, Mouse, Pad};

pub use bindings::{Bindings, SLOTS};
pub use names::label;

/// The buttons that do one thing. Prompts show the first of the device in use.
#[derive(Clone, Copy)]
pub struct Binding {
    /// Its name in the career, if the player may change it. [`Bindings`] then has the last word.
    action: Option<&'static str>,
    usual: &'static [Button],
}

const fn action(name: &'static str, usual: &'static [Button]) -> Binding {
    Binding { action: Some(name), usual }
}

const fn fixed(usual: &'static [Button]) -> Binding {
    Binding { action: None, usual }
}

pub const RUN_LEFT: Binding =
    action("left", &[K(Key::KeyA), K(Key::ArrowLeft), P(Pad::LeftStickLeft), P(Pad::DpadLeft)]);
pub const RUN_RIGHT: Binding =
    action("right", &[K(Key::KeyD), K(Key::ArrowRight), P(Pad::LeftStickRight), P(Pad::DpadRight)]);
pub const DROP: Binding =
    action("drop", &[K(Key::KeyS), K(Key::ArrowDown), P(Pad::LeftStickDown), P(Pad::DpadDown)]);
pub const JUMP: Binding = action("jump", &[K(Key::Space), P(Pad::South)]);
pub const DASH: Binding = action("dash", &[K(Key::ShiftLeft), K(Key::ShiftRight), P(Pad::East)]);
pub const STRIKE: Binding = action("strike", &[K(Key::KeyJ), M(Mouse::Left), P(Pad::West)]);
pub const SHOOT: Binding = action("shoot", &[K(Key::KeyK), M(Mouse::Right), P(Pad::RightTrigger)]);
pub const SKILLS: [Binding; 2] = [
    action("skill-1", &[K(Key::KeyQ), P(Pad::LeftBumper)]),
    action("skill-2", &[K(Key::KeyR), P(Pad::RightBumper)]),
];
pub const INTERACT: Binding = action("interact", &[K(Key::KeyE), P(Pad::North)]);
pub const EQUIP: Binding = action("equip", &[K(Key::KeyF), P(Pad::LeftTrigger)]);
pub const SALVAGE_DROP: Binding = action("salvage", &[K(Key::KeyX)]);
pub const INVENTORY: Binding = action("inventory", &[K(Key::Tab), K(Key::KeyI), P(Pad::Select)]);

/// Everything that can be rebound, as the player reads it.
pub const ACTIONS: [(&str, Binding); 13] = [
    ("Run left", RUN_LEFT),
    ("Run right", RUN_RIGHT),
    ("Jump", JUMP),
    ("Drop through a platform", DROP),
    ("Dash", DASH),
    ("Strike", STRIKE),
    ("Shoot", SHOOT),
    ("First skill", SKILLS[0]),
    ("Second skill", SKILLS[1]),
    ("Pick up, enter, repair", INTERACT),
    ("Equip where it lies", EQUIP),
    ("Salvage where it lies", SALVAGE_DROP),
    ("Inventory", INVENTORY),
];

pub const FULLSCREEN: Binding = fixed(&[K(Key::F11)]);
pub const PAUSE: Binding = fixed(&[K(Key::Escape), M(Mouse::Middle), P(Pad::Start)]);

pub const LEFT: Binding =
    fixed(&[K(Key::KeyA), K(Key::ArrowLeft), P(Pad::DpadLeft), P(Pad::LeftStickLeft)]);
pub const RIGHT: Binding =
    fixed(&[K(Key::KeyD), K(Key::ArrowRight), P(Pad::DpadRight), P(Pad::LeftStickRight)]);
pub const UP: Binding =
    fixed(&[K(Key::KeyW), K(Key::ArrowUp), P(Pad::DpadUp), P(Pad::LeftStickUp)]);
pub const DOWN: Binding =
    fixed(&[K(Key::KeyS), K(Key::ArrowDown), P(Pad::DpadDown), P(Pad::LeftStickDown)]);
pub const CONFIRM: Binding =
    fixed(&[K(Key::Enter), K(Key::NumpadEnter), K(Key::Space), K(Key::KeyF), P(Pad::South)]);
pub const BACK: Binding = fixed(&[K(Key::Escape), M(Mouse::Back), P(Pad::East), P(Pad::Start)]);
pub const LIFT: Binding = fixed(&[K(Key::KeyG), P(Pad::West)]);
pub const SALVAGE: Binding = fixed(&[K(Key::KeyX), K(Key::Delete), P(Pad::North)]);
pub const PREVIOUS_PAGE: Binding = fixed(&[K(Key::KeyQ), K(Key::PageUp), P(Pad::LeftBumper)]);
pub const NEXT_PAGE: Binding = fixed(&[K(Key::KeyR), K(Key::PageDown), P(Pad::RightBumper)]);
pub const SEARCH: Binding = fixed(&[K(Key::Slash)]);
/// Turns a model or pans the tree: left, right, up and down.
pub const LOOK: [Binding; 4] = [
    fixed(&[K(Key::KeyJ), P(Pad::RightStickLeft)]),
    fixed(&[K(Key::KeyL), P(Pad::RightStickRight)]),
    fixed(&[K(Key::KeyI), P(Pad::RightStickUp)]),
    fixed(&[K(Key::KeyK), P(Pad::RightStickDown)]),
];
pub const ZOOM_OUT: Binding =
    fixed(&[K(Key::KeyZ), K(Key::Minus), K(Key::NumpadSubtract), P(Pad::LeftTrigger)]);
pub const ZOOM_IN: Binding =
    fixed(&[K(Key::KeyC), K(Key::Equal), K(Key::NumpadAdd), P(Pad::RightTrigger)]);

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
    pub fn usual(self) -> &'static [Button] {
        self.usual
    }

    /// Among its usual buttons.
    pub fn has(self, button: Button) -> bool {
        self.usual.contains(&button)
    }

    /// Held, or tapped within this frame.
    pub fn is_down(self, input: &Input) -> bool {
        self.usual.iter().any(|button| input.held(*button) || input.presses().contains(button))
    }
}

/// Turns buttons into the simulation's, so that no tap is lost between steps.
#[derive(Default)]
pub struct Controls {
    /// Pressed during play, and not yet seen by a step.
    taps: Vec<Button>,
    /// Pressed during play and still down.
    /// The button that closed a menu is not, so it does not also jump.
    held: Vec<Button>,
}

impl Controls {
    pub fn press(&mut self, button: Button) {
        self.taps.push(button);
        self.held.push(button);
    }

    /// A direction counts wherever it was pressed: one that is held through a menu still steers.
    pub fn next_step(&mut self, input: &Input, bindings: &Bindings) -> Buttons {
        self.held.retain(|&button| input.held(button));
        let taps = std::mem::take(&mut self.taps);
        let down = |binding: Binding| {
            self.held.iter().chain(&taps).any(|&button| bindings.has(binding, button))
        };
        let steers = |binding: Binding| {
            down(binding)
                || bindings.slots(binding).into_iter().flatten().any(|button| input.held(button))
        };
        Buttons {
            left: steers(RUN_LEFT),
            right: steers(RUN_RIGHT),
            down: down(DROP),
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
        let mut controls = Controls::default();
        let input = Input::default();
        controls.press(K(Key::Space));
        assert_eq!(
            controls.next_step(&input, &Bindings::default()),
            Buttons { jump: true, ..Buttons::default() }
        );
        assert_eq!(controls.next_step(&input, &Bindings::default()), Buttons::default());
    }

    #[test]
    fn a_button_pressed_in_a_menu_does_not_act_in_play() {
        let mut input = Input::default();
        input.set(P(Pad::South), true);
        input.set_left_stick(glam::Vec2::NEG_X);
        assert_eq!(
            Controls::default().next_step(&input, &Bindings::default()),
            Buttons { left: true, ..Buttons::default() }
        );
    }
}

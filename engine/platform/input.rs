//! Buttons of every device, in one shape.
//! Pointer motion, text and dropped files reach an app through egui.

use glam::Vec2;
pub use winit::event::MouseButton as Mouse;
/// A key by its place on the keyboard, named as on a US layout.
pub use winit::keyboard::KeyCode as Key;

/// A stick presses a direction past the first deflection and lets go below the second, so that it
/// does not chatter.
const STICK_THRESHOLDS: [f32; 2] = [0.5, 0.35];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Key(Key),
    Mouse(Mouse),
    Pad(Pad),
}

/// A gamepad's buttons, and the four directions of each stick. The right one looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pad {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
    LookUp,
    LookDown,
    LookLeft,
    LookRight,
}

/// What is held now, and what was pressed since the last frame.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Button>,
    presses: Vec<Button>,
    interrupted: bool,
}

impl Input {
    pub fn held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    /// In order. A tap that began and ended within one frame is here too; a key's auto-repeat is
    /// not.
    pub fn presses(&self) -> &[Button] {
        &self.presses
    }

    /// The window lost the focus, or a gamepad was unplugged, since the last frame.
    pub fn interrupted(&self) -> bool {
        self.interrupted
    }

    pub fn set(&mut self, button: Button, down: bool) {
        if !down {
            self.held.retain(|&other| other != button);
        } else if !self.held(button) {
            self.held.push(button);
            self.presses.push(button);
        }
    }

    /// Moves the left stick: -1 to 1 on each axis, with +Y up.
    pub fn set_stick(&mut self, stick: Vec2) {
        self.tilt([Pad::StickLeft, Pad::StickRight, Pad::StickDown, Pad::StickUp], stick);
    }

    /// The same for the right stick.
    pub fn set_look(&mut self, stick: Vec2) {
        self.tilt([Pad::LookLeft, Pad::LookRight, Pad::LookDown, Pad::LookUp], stick);
    }

    fn tilt(&mut self, directions: [Pad; 4], stick: Vec2) {
        for (direction, deflection) in
            directions.into_iter().zip([-stick.x, stick.x, -stick.y, stick.y])
        {
            let button = Button::Pad(direction);
            self.set(button, deflection > STICK_THRESHOLDS[usize::from(self.held(button))]);
        }
    }

    /// As if the buttons that something else has `taken` had not been touched.
    pub fn without(&self, taken: impl Fn(Button) -> bool) -> Self {
        let mut rest = self.clone();
        [&mut rest.held, &mut rest.presses]
            .into_iter()
            .for_each(|buttons| buttons.retain(|&button| !taken(button)));
        rest
    }

    pub fn unplug_gamepad(&mut self) {
        self.interrupted = true;
        self.held.retain(|button| !matches!(button, Button::Pad(_)));
    }

    /// Lets go of everything, because the releases will be sent to another window.
    pub fn lose_focus(&mut self) {
        self.held.clear();
        self.interrupted = true;
    }

    pub fn end_frame(&mut self) {
        self.presses.clear();
        self.interrupted = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPACE: Button = Button::Key(Key::Space);

    #[test]
    fn a_tap_within_a_frame_counts_once_and_auto_repeat_never() {
        let mut input = Input::default();
        [true, true, true, false].into_iter().for_each(|down| input.set(SPACE, down));
        assert_eq!((input.presses(), input.held(SPACE)), (&[SPACE][..], false));
        input.end_frame();
        assert!(input.presses().is_empty());
    }

    #[test]
    fn losing_the_focus_releases_what_was_held() {
        let mut input = Input::default();
        input.set(SPACE, true);
        input.lose_focus();
        assert!(input.interrupted() && !input.held(SPACE));
    }

    #[test]
    fn a_stick_that_wavers_at_the_threshold_presses_once() {
        let mut input = Input::default();
        let right = Button::Pad(Pad::StickRight);
        [0.2, 0.51, 0.49, 0.51, 0.4].into_iter().for_each(|x| input.set_stick(Vec2::new(x, 0.1)));
        assert_eq!((input.presses(), input.held(right)), (&[right][..], true));
        input.set(SPACE, true);
        input.unplug_gamepad();
        assert!(!input.held(right) && input.held(SPACE));
    }
}

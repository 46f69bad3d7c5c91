//! What the player's hands are doing, in one shape for every device.

use glam::Vec2;

use super::{Button, Pad};

/// A stick or a trigger reads zero within this much of its rest.
const DEAD_ZONE: f32 = 0.1;
/// A stick presses a direction past this deflection.
const STICK_PRESS: f32 = 0.5;
/// It lets go only below this one, so that it does not chatter.
const STICK_RELEASE: f32 = 0.35;

/// One thing that the player did, for whatever needs them in order, as a text field does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Auto-repeat does not count.
    Pressed(Button),
    /// Losing the focus releases every button.
    Released(Button),
    /// As [`Input::pointer`] gives it from here on.
    Pointer(Option<Vec2>),
    /// In notches, as [`Input::wheel`].
    Wheel(Vec2),
    /// What a key typed in the player's layout, with auto-repeat. It follows the key's press.
    Text(String),
}

/// What is held now, and what has happened since the last frame. All gamepads act as one,
/// and are heard without the focus too.
///
/// The methods that change it are for a [`Headless`](super::Headless) test.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Button>,
    presses: Vec<Button>,
    events: Vec<Event>,
    pointer: Option<Vec2>,
    mouse_motion: Vec2,
    wheel: Vec2,
    analogue: Analogue,
    interrupted: bool,
}

/// As the gamepad reports them, before the dead zone.
#[derive(Clone, Debug, Default)]
struct Analogue {
    left_stick: Vec2,
    right_stick: Vec2,
    left_trigger: f32,
    right_trigger: f32,
}

impl Input {
    /// It is down now.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.held.contains(&button.into())
    }

    /// It went down since the last frame, even if it is up again. Auto-repeat does not count.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.presses.contains(&button.into())
    }

    /// It came up since the last frame. Losing the focus releases every button.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&Event::Released(button.into()))
    }

    /// All that was [`pressed`](Self::pressed), in order.
    pub fn presses(&self) -> &[Button] {
        &self.presses
    }

    /// Everything since the last frame, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// -1 while `less` is held, 1 while `more` is, and 0 for both or neither.
    pub fn axis(&self, less: impl Into<Button>, more: impl Into<Button>) -> f32 {
        f32::from(self.held(more)) - f32::from(self.held(less))
    }

    /// In pixels from the picture's top left, as [`Camera::ray`](crate::scene::Camera::ray) takes
    /// them. `None` once it has left the window, and while it is captured.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// How far the mouse has moved since the last frame, in its own counts, with +Y toward the
    /// player. A window gives it only while the cursor is [captured](super::Frame::capture_cursor).
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse_motion
    }

    /// Notches turned since the last frame, with +Y away from the player.
    /// A touchpad gives fractions.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// Up to 1 long, with +Y up. It rises from zero at the edge of a round dead zone of 0.1.
    pub fn left_stick(&self) -> Vec2 {
        stick_past_dead_zone(self.analogue.left_stick)
    }

    /// As [`Self::left_stick`].
    pub fn right_stick(&self) -> Vec2 {
        stick_past_dead_zone(self.analogue.right_stick)
    }

    /// From 0 to 1, past a dead zone of 0.1.
    pub fn left_trigger(&self) -> f32 {
        past_dead_zone(self.analogue.left_trigger)
    }

    /// As [`Self::left_trigger`].
    pub fn right_trigger(&self) -> f32 {
        past_dead_zone(self.analogue.right_trigger)
    }

    /// The window lost the focus, or a gamepad was unplugged, since the last frame: time to pause.
    pub fn interrupted(&self) -> bool {
        self.interrupted
    }

    /// Presses or releases a button.
    pub fn set(&mut self, button: impl Into<Button>, down: bool) {
        let button = button.into();
        if !down {
            self.release(|other| other == button);
        } else if !self.held(button) {
            self.held.push(button);
            self.presses.push(button);
            self.events.push(Event::Pressed(button));
        }
    }

    /// Places the [pointer](Self::pointer).
    pub fn set_pointer(&mut self, pixel: Option<Vec2>) {
        if std::mem::replace(&mut self.pointer, pixel) != pixel {
            // Of several moves in a row, only the last matters.
            self.events.pop_if(|last| matches!(last, Event::Pointer(_)));
            self.events.push(Event::Pointer(pixel));
        }
    }

    /// Adds an [`Event::Text`] to the next frame. Control characters are left out.
    pub fn type_text(&mut self, text: &str) {
        let text = text.replace(char::is_control, "");
        if !text.is_empty() {
            self.events.push(Event::Text(text));
        }
    }

    /// Adds to the next frame's [motion](Self::mouse_motion).
    pub fn move_mouse(&mut self, counts: Vec2) {
        self.mouse_motion += counts;
    }

    /// Adds to the next frame's [wheel](Self::wheel).
    pub fn turn_wheel(&mut self, notches: Vec2) {
        self.wheel += notches;
        self.events.push(Event::Wheel(notches));
    }

    /// Tilts the left stick, from -1 to 1 on each axis, and presses its directions to match.
    pub fn set_left_stick(&mut self, tilt: Vec2) {
        self.analogue.left_stick = tilt;
        self.press_directions(Pad::LeftStickLeft, Pad::LeftStickRight, tilt.x);
        self.press_directions(Pad::LeftStickDown, Pad::LeftStickUp, tilt.y);
    }

    /// As [`Self::set_left_stick`].
    pub fn set_right_stick(&mut self, tilt: Vec2) {
        self.analogue.right_stick = tilt;
        self.press_directions(Pad::RightStickLeft, Pad::RightStickRight, tilt.x);
        self.press_directions(Pad::RightStickDown, Pad::RightStickUp, tilt.y);
    }

    /// Pulls the left trigger, from 0 to 1. [`Pad::LeftTrigger`] is set apart from this.
    pub fn set_left_trigger(&mut self, pull: f32) {
        self.analogue.left_trigger = pull;
    }

    /// As [`Self::set_left_trigger`].
    pub fn set_right_trigger(&mut self, pull: f32) {
        self.analogue.right_trigger = pull;
    }

    fn press_directions(&mut self, less: Pad, more: Pad, deflection: f32) {
        for (direction, deflection) in [(less, -deflection), (more, deflection)] {
            let threshold = if self.held(direction) { STICK_RELEASE } else { STICK_PRESS };
            self.set(direction, deflection > threshold);
        }
    }

    fn release(&mut self, which: impl Fn(Button) -> bool) {
        self.events.extend(self.held.extract_if(.., |button| which(*button)).map(Event::Released));
    }
}

#[doc(hidden)]
impl Input {
    /// What is left once an overlay has had its part. Releases always get through.
    pub fn without(&self, claims: crate::ui::Claims) -> Self {
        let is_left = |button: &Button| match button {
            Button::Mouse(_) => !claims.pointer,
            Button::Key(_) | Button::Pad(_) => !claims.typing,
        };
        let mut rest = self.clone();
        rest.held.retain(is_left);
        rest.presses.retain(is_left);
        rest.events.retain(|event| match event {
            Event::Pressed(button) => is_left(button),
            Event::Released(_) => true,
            Event::Pointer(_) | Event::Wheel(_) => !claims.pointer,
            Event::Text(_) => !claims.typing,
        });
        if claims.pointer {
            rest.set_pointer(None);
            rest.wheel = Vec2::ZERO;
        }
        rest
    }

    pub fn unplug_gamepad(&mut self) {
        self.release(|button| matches!(button, Button::Pad(_)));
        self.analogue = Analogue::default();
        self.interrupted = true;
    }

    /// Lets go of every button, because the releases will be sent to another window.
    pub fn lose_focus(&mut self) {
        self.release(|_| true);
        self.analogue = Analogue::default();
        self.interrupted = true;
    }

    pub fn end_frame(&mut self) {
        self.presses.clear();
        self.events.clear();
        self.mouse_motion = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.interrupted = false;
    }
}

fn past_dead_zone(deflection: f32) -> f32 {
    ((deflection - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

fn stick_past_dead_zone(tilt: Vec2) -> Vec2 {
    tilt.normalize_or_zero() * past_dead_zone(tilt.length())
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::app::Key;

    const SPACE: Button = Button::Key(Key::Space);

    #[test]
    fn a_tap_within_a_frame_counts_once_and_auto_repeat_never() {
        let mut input = Input::default();
        [true, true, true, false].into_iter().for_each(|down| input.set(SPACE, down));
        assert_eq!(input.presses(), [SPACE]);
        assert!(input.pressed(SPACE) && input.released(SPACE) && !input.held(SPACE));
        input.end_frame();
        input.set(SPACE, false);
        assert!(!input.pressed(SPACE) && !input.released(SPACE));
    }

    #[test]
    fn losing_the_focus_releases_what_was_held() {
        let mut input = Input::default();
        input.set(SPACE, true);
        input.lose_focus();
        assert!(input.interrupted() && input.released(SPACE) && !input.held(SPACE));
    }

    #[test]
    fn a_stick_that_wavers_at_the_threshold_presses_once() {
        let mut input = Input::default();
        let right = Button::Pad(Pad::LeftStickRight);
        for x in [0.2, 0.51, 0.49, 0.51, 0.4] {
            input.set_left_stick(vec2(x, 0.1));
        }
        assert_eq!(input.presses(), [right]);
        assert!(input.held(right));
        input.set(SPACE, true);
        input.unplug_gamepad();
        assert!(!input.held(right) && input.held(SPACE));
        assert_eq!(input.left_stick(), Vec2::ZERO);
    }

    #[test]
    fn the_dead_zone_is_round_and_leaves_the_direction_and_the_full_range() {
        let mut input = Input::default();
        for (tilt, expected) in [
            (vec2(0.06, -0.07), Vec2::ZERO),
            (vec2(0.33, -0.44), vec2(0.3, -0.4)),
            (vec2(0.9, 1.2), vec2(0.6, 0.8)),
        ] {
            input.set_right_stick(tilt);
            assert!(input.right_stick().abs_diff_eq(expected, 1e-6), "{tilt}");
        }
        input.set_left_trigger(0.09);
        input.set_right_trigger(1.0);
        assert_eq!([input.left_trigger(), input.right_trigger()], [0.0, 1.0]);
    }
}

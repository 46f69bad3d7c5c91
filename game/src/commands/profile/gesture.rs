//! What the player does on a screen while it is measured.

use ferrite::app::{Input, Key};
use glam::{UVec2, vec2};

/// Frames between two presses, and between two notches of the wheel.
const PRESS_FRAMES: u32 = 10;
const NOTCH_FRAMES: u32 = 6;
const PRESSES_EACH_WAY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Gesture {
    /// Opens the screen anew in every frame. The first is the slowest
    Open,
    /// Steps right, down, left and down again, six times a second
    Browse,
    /// Turns the wheel over the left of the screen, ten notches a second
    Scroll,
    /// Nothing, after leaving it alone for long enough to settle
    Rest,
}

impl Gesture {
    pub const SECONDS_TO_SETTLE: u32 = 15;

    pub fn input(self, frame: u32, size: [u32; 2]) -> Input {
        let mut input = Input::default();
        match self {
            Self::Browse if frame.is_multiple_of(PRESS_FRAMES) => {
                let press = frame / PRESS_FRAMES;
                let row = press / (PRESSES_EACH_WAY + 1);
                let key = match press % (PRESSES_EACH_WAY + 1) {
                    PRESSES_EACH_WAY => Key::ArrowDown,
                    _ if row.is_multiple_of(2) => Key::ArrowRight,
                    _ => Key::ArrowLeft,
                };
                input.set(key, true);
                input.set(key, false);
            }
            Self::Scroll if frame.is_multiple_of(NOTCH_FRAMES) => {
                input.set_pointer(Some(UVec2::from(size).as_vec2() * vec2(0.25, 0.7)));
                input.turn_wheel(vec2(0.0, -1.0));
            }
            _ => {}
        }
        input
    }
}

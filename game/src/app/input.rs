//! Sends each press to the robot or to the screen that is up.

use anyhow::Result;
use circuitmind_sim::{Command, Focus};
use egui::Rect;
use ferrite::platform::{Button, Input};

use super::Game;
use crate::controls::{Device, INVENTORY, PAUSE, SALVAGE_DROP};
use crate::ui::Gesture;
use crate::ui::screens::{Menu, Request, Screen};

/// The summary ignores input for this long, so that a last desperate jump does not start a new run.
const DEAF_SECONDS: f32 = 0.5;

impl Game {
    /// A frame's input, and then its time. `bounds` is the screen, in the pointer's units.
    pub(super) fn update(&mut self, input: &Input, pointer: &[Gesture], bounds: Rect, seconds: f32) -> Result<()> {
        self.wait(seconds);
        for &button in input.presses() {
            self.device = Device::of(button);
            self.press(button, bounds)?;
        }
        for &gesture in pointer {
            self.gesture(gesture, bounds)?;
        }
        if input.interrupted() && self.in_play() {
            self.show(Screen::Paused(Menu::pause()));
        }
        self.advance(input, seconds)
    }

    fn in_play(&self) -> bool {
        matches!(self.screen, Screen::Playing) && self.run.state.outcome.is_none()
    }

    fn press(&mut self, button: Button, bounds: Rect) -> Result<()> {
        match self.run.state.focus() {
            _ if !self.in_play() => return Gesture::of_button(button).map_or(Ok(()), |it| self.gesture(it, bounds)),
            _ if PAUSE.has(button) => self.show(Screen::Paused(Menu::pause())),
            _ if INVENTORY.has(button) => self.grant(Request::Inventory)?,
            Some(Focus::Drop(uid)) if SALVAGE_DROP.has(button) => {
                self.grant(Request::Command(Command::Salvage(uid)))?
            }
            _ => self.controls.press(button),
        }
        Ok(())
    }

    fn gesture(&mut self, gesture: Gesture, bounds: Rect) -> Result<()> {
        if matches!(self.screen, Screen::Ending(_)) && self.clock < self.screen_since + DEAF_SECONDS {
            return Ok(());
        }
        self.screen.handle(gesture, &self.run, bounds).map_or(Ok(()), |request| self.grant(request))
    }
}

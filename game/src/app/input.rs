//! Sends each press to the robot or to the screen that is up.

use anyhow::Result;
use circuitmind_sim::{Command, Focus};
use egui::Rect;
use ferrite::app::{Button, Event, Input};

use super::{Game, LONGEST_FRAME};
use crate::controls::{DROP, Device, FULLSCREEN, INVENTORY, PAUSE, SALVAGE_DROP};
use crate::ui::screens::Screen;
use crate::ui::{Coach, Gesture, Request};

/// The summary ignores input for this long, so that a last desperate jump does not start a new run.
const SUMMARY_GUARD_SECONDS: f32 = 0.5;
/// A direction that is held in the inventory repeats after a delay, and then at an interval.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.11;

impl Game {
    /// A frame's input, and then its time.
    /// `pointer` is for the inventory, and `bounds` is the screen in its units.
    pub(super) fn update(
        &mut self,
        input: &Input,
        pointer: &[Gesture],
        bounds: Rect,
        seconds: f32,
    ) -> Result<()> {
        let seconds = seconds.min(LONGEST_FRAME);
        self.follow_server(seconds)?;
        self.wait(seconds);
        self.repeat(input, bounds, seconds)?;
        // A click that opens the inventory must not also act in it.
        let pointer = if matches!(self.screen, Screen::Inventory(_)) { pointer } else { &[] };
        for event in input.events() {
            self.take_event(event, bounds)?;
        }
        for &gesture in pointer {
            self.gesture(gesture, bounds)?;
        }
        if input.interrupted() && self.in_play() {
            self.carry_out(Request::Pause)?;
        }
        self.answer_menu()?;
        self.with_menu(|menu, _| menu.steer(input, seconds));
        self.follow_career()?;
        self.advance(input, seconds)
    }

    fn take_event(&mut self, event: &Event, bounds: Rect) -> Result<()> {
        match *event {
            Event::Pointer(pixel) => self.pointer = pixel,
            Event::Pressed(button) => {
                self.device = Device::of(button);
                let just_shown = self.clock < self.screen_since + SUMMARY_GUARD_SECONDS;
                if FULLSCREEN.has(button) {
                    self.store.edit(|save| save.settings.toggle_fullscreen());
                    return Ok(());
                } else if PAUSE.has(button) && self.awaits_summary() {
                    self.show_summary();
                    return Ok(());
                } else if just_shown && self.screen.is_summary() && !PAUSE.has(button) {
                    return Ok(());
                } else if self.screen.menu().is_none() {
                    return self.press(button, bounds);
                }
            }
            _ => {}
        }
        self.send_to_menu(event)
    }

    fn awaits_summary(&self) -> bool {
        matches!(self.screen, Screen::Playing) && self.run.state.outcome.is_some()
    }

    fn in_play(&self) -> bool {
        matches!(self.screen, Screen::Playing) && self.run.state.outcome.is_none()
    }

    fn press(&mut self, button: Button, bounds: Rect) -> Result<()> {
        let bindings = &self.store.settings().bindings;
        let is = |binding| bindings.has(binding, button);
        match self.run.state.focus() {
            _ if !self.in_play() => {
                let closes = matches!(self.screen, Screen::Inventory(_))
                    && is(INVENTORY)
                    && !matches!(button, Button::Mouse(_));
                let Some(gesture) = Gesture::of_button(button).or(closes.then_some(Gesture::Back))
                else {
                    return Ok(());
                };
                self.repeating =
                    matches!(gesture, Gesture::Move(_)).then_some((button, REPEAT_DELAY));
                self.gesture(gesture, bounds)?;
            }
            _ if PAUSE.has(button) && bindings.holder(button).is_none() => {
                self.carry_out(Request::Pause)?
            }
            _ if is(INVENTORY) => {
                Coach::learn("inventory", &mut self.store);
                self.carry_out(Request::Inventory)?;
            }
            Some(Focus::Drop(uid)) if is(SALVAGE_DROP) => {
                self.carry_out(Request::Command(Command::Salvage(uid)))?
            }
            _ => {
                if is(DROP) {
                    Coach::hear_drop(&self.run, &mut self.store);
                }
                self.controls.press(button);
            }
        }
        Ok(())
    }

    /// A slow frame counts as a short one, so that it cannot turn a tap into a hold.
    fn repeat(&mut self, input: &Input, bounds: Rect, seconds: f32) -> Result<()> {
        let held = self
            .repeating
            .filter(|(button, _)| input.held(*button) && !input.presses().contains(button));
        self.repeating = held.map(|(button, left)| (button, left - seconds.min(REPEAT_INTERVAL)));
        let Some((button, ..=0.0)) = self.repeating else { return Ok(()) };
        self.repeating = Some((button, REPEAT_INTERVAL));
        Gesture::of_button(button).map_or(Ok(()), |gesture| self.gesture(gesture, bounds))
    }

    fn gesture(&mut self, gesture: Gesture, bounds: Rect) -> Result<()> {
        let request = self.screen.handle(gesture, &self.run, &mut self.sounds, bounds);
        request.map_or(Ok(()), |request| self.carry_out(request))
    }
}

//! The page of the settings where keys and gamepad buttons are rebound.

use egui::{Align2, Rect, pos2, vec2};
use ferrite::app::Button;

use super::MenuContext;
use super::parts::{Hover, Tone};
use crate::career::Store;
use crate::controls::{ACTIONS, Bindings, CONFIRM, Device, LIFT, SALVAGE, SLOTS, label};
use crate::sound::{Cue, SoundQueue};
use crate::ui::canvas::Font;
use crate::ui::widgets::{Column, chamfered, rect};
use crate::ui::{Canvas, Gesture, wrapped};

/// A slot waits this long for a button, so that a mouse, whose every button can be bound, can also
/// give up.
const LISTENING_SECONDS: f32 = 5.0;
const TABLE: Rect = Rect { min: pos2(24.0, 106.0), max: pos2(892.0, 648.0) };
const RESTORE: Rect = Rect { min: pos2(920.0, 608.0), max: pos2(1252.0, 646.0) };

#[derive(Default)]
pub struct BindingsPage {
    action: usize,
    slot: usize,
    /// The seconds left in which to press a button for the slot.
    listening: Option<f32>,
    /// What the last change did to another action.
    remark: Option<String>,
}

fn cell(action: usize, slot: usize) -> Rect {
    let left = 276.0 + 148.0 * slot as f32 + 14.0 * (slot / 2) as f32;
    rect(left, 150.0 + 37.5 * action as f32, 140.0, 31.0)
}

/// The corner of the chosen cell that clears it, for the mouse.
fn eraser(cell: Rect) -> Rect {
    cell.with_min_x(cell.right() - 24.0)
}

impl BindingsPage {
    pub fn capture(&mut self, button: Button, store: &mut Store, sounds: &mut SoundQueue) -> bool {
        if self.listening.take().is_none() {
            return false;
        }
        let binding = ACTIONS[self.action].1;
        let bindings = &store.career().settings.bindings;
        let holder = bindings.holder(button);
        let old = bindings.slots(binding)[self.slot];
        let bound = store.edit(|career| career.settings.bindings.bind(binding, self.slot, button));
        sounds.play(if bound { Cue::Confirm } else { Cue::Back });
        let loser = holder.filter(|&(other, _)| bound && other != self.action);
        self.remark = loser.map(|(other, _)| {
            let (name, _) = ACTIONS[other];
            match old {
                Some(old) => format!("“{name}” had {}, and now has {}.", label(button), label(old)),
                None => format!("“{name}” no longer has {}.", label(button)),
            }
        });
        true
    }

    pub fn update(&mut self, seconds: f32) {
        self.listening = self.listening.map(|left| left - seconds).filter(|left| *left > 0.0);
    }

    pub fn handle(&mut self, gesture: Gesture, context: &mut MenuContext) {
        let MenuContext { store, sounds, .. } = context;
        let before = (self.action, self.slot);
        let mut cells =
            (0..ACTIONS.len()).flat_map(|action| (0..SLOTS.len()).map(move |slot| (action, slot)));
        if self.listening.is_some() {
            return;
        }
        match gesture {
            Gesture::Move(way) => {
                self.action = wrapped(self.action, way.y as isize, ACTIONS.len());
                self.slot = self.slot.saturating_add_signed(way.x as isize).min(SLOTS.len() - 1);
            }
            Gesture::Point(at) | Gesture::Grab(at) => {
                if let Some((action, slot)) =
                    cells.find(|&(action, slot)| cell(action, slot).contains(at))
                {
                    self.action = action;
                    self.slot = slot;
                }
            }
            _ => {}
        }
        let binding = ACTIONS[self.action].1;
        let place = cell(self.action, self.slot);
        let clicked = |place: Rect| matches!(gesture, Gesture::Grab(at) if place.contains(at));
        let filled = store.career().settings.bindings.slots(binding)[self.slot].is_some();
        if gesture == Gesture::Lift || clicked(RESTORE) {
            store.edit(|career| career.settings.bindings = Bindings::default());
            self.remark = Some("Every action has its usual buttons again.".to_owned());
            sounds.play(Cue::Toggle);
        } else if filled && (gesture == Gesture::Salvage || clicked(eraser(place))) {
            store.edit(|career| career.settings.bindings.clear(binding, self.slot));
            sounds.play(Cue::Toggle);
        } else if gesture == Gesture::Confirm || clicked(place) {
            self.listening = Some(LISTENING_SECONDS);
            sounds.play(Cue::Open);
        } else if before != (self.action, self.slot) {
            sounds.play(Cue::Focus);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, bindings: &Bindings, hover: Hover) {
        let colors = canvas.colors;
        canvas.panel(TABLE, colors.accent);
        for (slot, device) in [(0, "Keyboard and mouse"), (2, "Gamepad")] {
            canvas.subheading(cell(0, slot).left_top() - vec2(0.0, 18.0), 288.0, device);
        }
        for (action, &(name, binding)) in ACTIONS.iter().enumerate() {
            let slots = bindings.slots(binding);
            let at = pos2(TABLE.left() + 24.0, cell(action, 0).center().y);
            let unbound = bindings.label(binding, canvas.device).is_none();
            let color = if unbound { colors.danger } else { colors.text };
            canvas.text(at, Align2::LEFT_CENTER, name, Font::Strong, color);
            for (slot, button) in slots.into_iter().enumerate() {
                self.draw_cell(canvas, action, slot, button, hover);
            }
        }

        let mut column = Column::new(canvas, 340.0, colors.accent);
        column.subheading(ACTIONS[self.action].0);
        let about = match (self.listening, SLOTS[self.slot]) {
            (Some(_), Device::Keyboard) => {
                "Press the key or the mouse button that you want. Esc, or waiting, cancels."
            }
            (Some(_), Device::Gamepad) => {
                "Press the gamepad button that you want. Menu, Esc or waiting cancels."
            }
            (None, _) => {
                "Choose a slot, then press its new button. If another action has that button, \
                 the two swap."
            }
        };
        column.paragraph(about, Font::Body, colors.text);
        if let Some(remark) = &self.remark {
            column.y += 8.0;
            column.paragraph(remark, Font::Strong, colors.accent);
        }
        column.y += 8.0;
        let label = "Esc and Menu always pause, and menus keep their own keys.";
        column.paragraph(label, Font::Small, colors.muted);
        column.show(canvas, pos2(916.0, 106.0), 480.0);
        canvas.action(RESTORE, "Restore the usual buttons", Tone::Plain, hover);
        let hints = [(CONFIRM, "Rebind"), (SALVAGE, "Clear"), (LIFT, "Restore all")];
        canvas.footer(&hints, "Keys are named by their place on a US keyboard");
    }

    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        action: usize,
        slot: usize,
        button: Option<Button>,
        hover: Hover,
    ) {
        let colors = canvas.colors;
        let place = cell(action, slot);
        let chosen = (action, slot) == (self.action, self.slot);
        canvas.polygon(chamfered(place, 5.0), colors.well);
        if chosen {
            canvas.focus_ring(place);
        }
        match (self.listening.filter(|_| chosen), button) {
            (Some(left), _) => {
                let at = place.center();
                let label = "Press a button";
                canvas.text(at, Align2::CENTER_CENTER, label, Font::Caption, colors.accent);
                let strip = place.with_min_y(place.bottom() - 3.0);
                canvas.bar(strip, 0.0, left / LISTENING_SECONDS, colors.accent);
            }
            (_, Some(button)) => {
                let at = place.center();
                canvas.text(at, Align2::CENTER_CENTER, &label(button), Font::Caption, colors.text);
                if hover.over(place) {
                    let at = eraser(place).center();
                    canvas.text(at, Align2::CENTER_CENTER, "×", Font::Strong, colors.danger);
                }
            }
            _ => {
                let half = vec2(5.0, 0.0);
                canvas.line([place.center() - half, place.center() + half], 1.0, colors.edge);
            }
        }
    }
}

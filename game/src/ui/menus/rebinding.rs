//! Giving an action another key or gamepad button.

use ferrite::app::Button;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::controls::{ACTIONS, Binding, SLOTS, label};
use crate::save::Store;
use crate::sound::{Cue, SoundQueue};

/// A slot waits this long for a button, so that a mouse, whose every button can be bound, can also
/// give up.
const LISTENING_SECONDS: f32 = 5.0;

/// By their places in [`ACTIONS`] and [`SLOTS`].
#[derive(Clone, Copy, Deserialize)]
pub struct Slot {
    action: usize,
    slot: usize,
}

impl Slot {
    fn binding(self) -> Result<Binding, &'static str> {
        let action = ACTIONS.get(self.action).filter(|_| self.slot < SLOTS.len());
        Ok(action.ok_or("there is no such action or slot")?.1)
    }
}

#[derive(Default)]
pub struct Rebinding {
    /// And the seconds left in which to press a button for it.
    listening: Option<(Slot, f32)>,
    /// What the last change did to another action.
    pub remark: Option<String>,
}

impl Rebinding {
    pub fn listen(&mut self, slot: Slot) -> Result<(), &'static str> {
        slot.binding().map(|_| self.listening = Some((slot, LISTENING_SECONDS)))
    }

    pub fn clear(&mut self, slot: Slot, store: &mut Store) -> Result<(), &'static str> {
        let binding = slot.binding()?;
        store.edit(|save| save.settings.bindings.clear(binding, slot.slot));
        Ok(())
    }

    /// True if a slot was waiting for a button, in which case the press is used up.
    pub fn capture(&mut self, button: Button, store: &mut Store, sounds: &mut SoundQueue) -> bool {
        let Some((Slot { action, slot }, _)) = self.listening.take() else { return false };
        let binding = ACTIONS[action].1;
        let bindings = &store.settings().bindings;
        let holder = bindings.holder(button);
        let old = bindings.slots(binding)[slot];
        let bound = store.edit(|save| save.settings.bindings.bind(binding, slot, button));
        sounds.play(if bound { Cue::Confirm } else { Cue::Back });
        let loser = holder.filter(|&(other, _)| bound && other != action);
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
        let later = self.listening.map(|(slot, left)| (slot, left - seconds));
        self.listening = later.filter(|(_, left)| *left > 0.0);
    }

    pub fn to_json(&self) -> Value {
        let listening = self.listening.map(|(Slot { action, slot }, _)| {
            json!({ "action": action, "slot": slot, "seconds": LISTENING_SECONDS })
        });
        json!({ "listening": listening, "remark": self.remark })
    }
}

//! The player's changes to the controls of play.
//! Menus keep their buttons, so nobody can be locked out of them.

use std::collections::BTreeMap;

use ferrite::app::Button;
use serde::{Deserialize, Serialize};

use super::names::{Bindable, label};
use super::{ACTIONS, Binding, Device};

/// Two buttons for the keyboard and mouse, then two for the gamepad.
pub const SLOTS: [Device; 4] =
    [Device::Keyboard, Device::Keyboard, Device::Gamepad, Device::Gamepad];

type Slots = [Option<Bindable>; SLOTS.len()];

/// By action. One that is absent has its usual buttons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<String, Slots>);

impl Bindings {
    pub fn slots(&self, binding: Binding) -> [Option<Button>; SLOTS.len()] {
        if let Some(changed) = self.changed(binding) {
            return changed.map(|slot| slot.map(Bindable::button));
        }
        let usual = |device, nth| {
            binding.usual.iter().copied().filter(|&button| Device::of(button) == device).nth(nth)
        };
        std::array::from_fn(|slot| usual(SLOTS[slot], slot % 2))
    }

    pub fn has(&self, binding: Binding, button: Button) -> bool {
        self.changed(binding)
            .map_or(binding.has(button), |_| self.slots(binding).contains(&Some(button)))
    }

    /// What is printed on the first button that `device` has for this.
    pub fn label(&self, binding: Binding, device: Device) -> Option<String> {
        self.labels(binding, device).next()
    }

    pub fn labels(&self, binding: Binding, device: Device) -> impl Iterator<Item = String> {
        self.slots(binding)
            .into_iter()
            .flatten()
            .filter(move |&button| Device::of(button) == device)
            .map(label)
    }

    /// The action that has `button`, by its place in [`ACTIONS`], and the slot.
    pub fn holder(&self, button: Button) -> Option<(usize, usize)> {
        let slot_in = |binding| self.slots(binding).iter().position(|&slot| slot == Some(button));
        ACTIONS
            .iter()
            .enumerate()
            .find_map(|(action, &(_, binding))| Some((action, slot_in(binding)?)))
    }

    /// Puts `button` in a slot of an action. Whichever slot had it takes this one's old button, so
    /// a button never does two things. False, with no change, if the button cannot go there.
    pub fn bind(&mut self, binding: Binding, slot: usize, button: Button) -> bool {
        if Device::of(button) != SLOTS[slot] || Bindable::new(button).is_none() {
            return false;
        }
        if let Some((other, other_slot)) = self.holder(button) {
            self.set(ACTIONS[other].1, other_slot, self.slots(binding)[slot]);
        }
        self.set(binding, slot, Some(button));
        true
    }

    pub fn clear(&mut self, binding: Binding, slot: usize) {
        self.set(binding, slot, None);
    }

    fn changed(&self, binding: Binding) -> Option<&Slots> {
        self.0.get(binding.action?)
    }

    fn set(&mut self, binding: Binding, slot: usize, button: Option<Button>) {
        let mut slots = self.slots(binding);
        slots[slot] = button;
        if let Some(action) = binding.action {
            self.0.insert(action.to_owned(), slots.map(|slot| slot.and_then(Bindable::new)));
        }
    }
}

#[cfg(test)]
mod tests {
    use ferrite::app::{Key, Mouse, Pad};

    use super::*;
    use crate::controls::{DASH, JUMP, STRIKE};

    #[test]
    fn taking_a_button_that_is_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        let j = Button::Key(Key::KeyJ);
        assert!(bindings.bind(JUMP, 0, j));
        assert!(bindings.has(JUMP, j) && !bindings.has(STRIKE, j));
        assert_eq!(
            bindings.labels(STRIKE, Device::Keyboard).collect::<Vec<_>>(),
            ["Space", "Left click"]
        );
        assert_eq!(bindings.label(JUMP, Device::Gamepad).unwrap(), "A");
    }

    #[test]
    fn reserved_buttons_and_those_of_the_other_device_are_refused() {
        let mut bindings = Bindings::default();
        let refused = [
            (0, Button::Key(Key::Escape)),
            (2, Button::Pad(Pad::Start)),
            (2, Button::Mouse(Mouse::Left)),
        ];
        assert!(refused.into_iter().all(|(slot, button)| !bindings.bind(DASH, slot, button)));
        assert_eq!(bindings, Bindings::default());
    }

    #[test]
    fn no_series_of_changes_gives_a_button_two_jobs_and_all_survive_the_file() {
        let mut bindings = Bindings::default();
        let all = |bindings: &Bindings| {
            ACTIONS
                .iter()
                .flat_map(|&(_, binding)| bindings.slots(binding))
                .flatten()
                .collect::<Vec<_>>()
        };
        let buttons = all(&bindings);
        assert_eq!(
            buttons.len(),
            ACTIONS.iter().map(|(_, binding)| binding.usual.len()).sum::<usize>()
        );
        for turn in 0..500 {
            let (_, binding) = ACTIONS[turn * 7 % ACTIONS.len()];
            bindings.bind(binding, turn % 4, buttons[turn * 5 / 3 % buttons.len()]);
            let bound = all(&bindings);
            for button in &buttons {
                assert_eq!(bound.iter().filter(|other| *other == button).count(), 1);
            }
        }
        let text = serde_json::to_string(&bindings).unwrap();
        assert_eq!(serde_json::from_str::<Bindings>(&text).unwrap(), bindings);
    }
}

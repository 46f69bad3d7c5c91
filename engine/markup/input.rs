//! Turns the player's presses, moves and text into what a page hears.

use std::collections::{HashMap, HashSet};

use keyboard_types::{Key as Typed, NamedKey};
use vello_gpu::kurbo::{Point, Vec2};

use super::actions::DIRECTIONS;
use super::document::Thumb;
use super::instance::Instance;
use super::script::{Message, Modifiers, number_of};
use crate::app::{Button, Event, Key, Mouse};
use crate::asset::Error;

/// A held direction or editing key repeats after a delay, and then at an interval.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.11;
/// In CSS pixels.
const NOTCH: f64 = 100.0;
/// Past this many bytes, a field takes no more typing.
const LONGEST_FIELD: usize = 10_000;

/// What the hands are doing, which outlasts a reload.
#[derive(Default)]
pub struct Hands {
    /// In pixels.
    pub pointer: Option<Point>,
    held: HashSet<Button>,
    /// And the seconds until it does so next.
    repeating: Option<(Button, f32)>,
    dragging: Option<Drag>,
    /// The last key was an action, so its text does not go into a field that it has just focused.
    key_was_action: bool,
}

#[derive(Clone, Copy)]
enum Drag {
    Thumb(Thumb),
    Selection,
}

pub type Actions = HashMap<Button, String>;

impl Hands {
    /// Gives the action that the event stands for, if the page did nothing with it.
    pub fn handle(
        &mut self,
        event: &Event,
        page: &Instance,
        actions: &Actions,
    ) -> Result<Option<String>, Error> {
        match *event {
            Event::Pressed(button) => {
                self.held.insert(button);
                return self.press(button, false, page, actions);
            }
            Event::Released(button) => self.release(button, page)?,
            Event::Pointer(pixel) => {
                self.move_to(pixel.map(|at| Point::new(at.x.into(), at.y.into())), page)?
            }
            Event::Wheel(notches) => {
                let by = -NOTCH * Vec2::new(notches.x.into(), notches.y.into());
                if !self.tell("wheel", Mouse::Left, by, page)? {
                    let target = self.target(page);
                    page.document().turn_wheel(target, by);
                }
            }
            Event::Text(ref text) => {
                let Modifiers { ctrl_key, alt_key, meta_key, .. } = self.modifiers();
                // Windows reports AltGr as both.
                let is_shortcut = ctrl_key && !alt_key || meta_key;
                let is_full = page.document().field().is_some_and(|it| it.1.len() > LONGEST_FIELD);
                if !(self.key_was_action || is_shortcut || is_full) {
                    edit(Typed::Character(text.clone()), Default::default(), page)?;
                }
            }
        }
        Ok(None)
    }

    /// A slow frame counts as a short one, so that it cannot turn a tap into a hold.
    pub fn repeat(
        &mut self,
        seconds: f32,
        page: &Instance,
        actions: &Actions,
    ) -> Result<(), Error> {
        let Some((button, left)) = &mut self.repeating else { return Ok(()) };
        *left -= seconds.min(REPEAT_INTERVAL);
        let button = *button;
        if *left <= 0.0 {
            self.press(button, true, page, actions)?;
        }
        Ok(())
    }

    /// Call it when what is under the pointer may have changed.
    /// What scrolls past under it is not pointed at.
    pub fn hover(&self, page: &Instance) {
        if page.document().is_gliding() {
            return;
        }
        let target = self.target(page);
        page.document().hover(target, self.held.contains(&Mouse::Left.into()));
    }

    pub fn target(&self, page: &Instance) -> Option<blitz_dom::NodeId> {
        page.document().element_at(self.pointer?)
    }

    fn press(
        &mut self,
        button: Button,
        repeat: bool,
        page: &Instance,
        actions: &Actions,
    ) -> Result<Option<String>, Error> {
        let again = Some((button, if repeat { REPEAT_INTERVAL } else { REPEAT_DELAY }));
        self.repeating = None;
        match button {
            Button::Mouse(mouse) => self.press_mouse(mouse, page)?,
            Button::Key(key) => {
                self.key_was_action = self.tell_key("keydown", key, repeat, page)?;
                if self.key_was_action {
                    return Ok(None);
                }
                let is_typing = page.document().field().is_some();
                if is_typing && !leaves_a_field(key) {
                    if let Some((key, modifiers)) = self.editing_key(key) {
                        self.repeating = again;
                        edit(key, modifiers, page)?;
                    }
                    return Ok(None);
                }
            }
            Button::Pad(_) => {}
        }
        let Some(name) = actions.get(&button) else { return Ok(None) };
        self.key_was_action |= matches!(button, Button::Key(_));
        self.repeating = again.filter(|_| DIRECTIONS.contains(&name.as_str()));
        let taken: bool = page.send(&Message::Action { name, repeat })?;
        Ok((!taken).then(|| name.clone()))
    }

    fn release(&mut self, button: Button, page: &Instance) -> Result<(), Error> {
        self.repeating.take_if(|(repeating, _)| *repeating == button);
        if !self.held.remove(&button) {
            return Ok(());
        }
        match button {
            Button::Mouse(Mouse::Left) if matches!(self.dragging.take(), Some(Drag::Thumb(_))) => {}
            Button::Mouse(mouse) => _ = self.tell("up", mouse, Vec2::ZERO, page)?,
            Button::Key(key) => {
                self.key_was_action = false;
                self.tell_key("keyup", key, false, page)?;
            }
            Button::Pad(_) => {}
        }
        Ok(())
    }

    fn press_mouse(&mut self, button: Mouse, page: &Instance) -> Result<(), Error> {
        let aim = self.target(page).zip(self.pointer).filter(|_| button == Mouse::Left);
        let thumb = aim.and_then(|(target, pixel)| page.document().grab_thumb(target, pixel));
        if let Some(thumb) = thumb {
            self.dragging = Some(Drag::Thumb(thumb));
            return Ok(());
        }
        self.tell("down", button, Vec2::ZERO, page)?;
        let mut document = page.document();
        if let Some((target, pixel)) = aim
            && document.field().is_some_and(|(field, _)| field == target)
        {
            document.point_in_field(pixel, self.modifiers().shift_key);
            self.dragging = Some(Drag::Selection);
        }
        Ok(())
    }

    fn move_to(&mut self, pixel: Option<Point>, page: &Instance) -> Result<(), Error> {
        let last = std::mem::replace(&mut self.pointer, pixel);
        match (self.dragging, last.zip(pixel)) {
            (Some(Drag::Thumb(thumb)), Some((from, to))) => {
                let mut document = page.document();
                let moved = (to - from) / document.scale();
                document.drag_thumb(thumb, moved);
            }
            (Some(Drag::Selection), Some((_, to))) => page.document().point_in_field(to, true),
            _ => {
                let name = if pixel.is_some() { "move" } else { "leave" };
                self.tell(name, Mouse::Left, Vec2::ZERO, page)?;
            }
        }
        Ok(())
    }

    /// True if the page took it.
    fn tell(&self, name: &str, button: Mouse, wheel: Vec2, page: &Instance) -> Result<bool, Error> {
        let target = number_of(self.target(page));
        let Vec2 { x, y } = self.pointer.unwrap_or_default().to_vec2() / page.document().scale();
        let button = match button {
            Mouse::Left => 0,
            Mouse::Middle => 1,
            Mouse::Right => 2,
            Mouse::Back => 3,
            Mouse::Forward => 4,
        };
        page.send(&Message::Pointer { name, target, x, y, button, wheel: [wheel.x, wheel.y] })
    }

    fn tell_key(&self, name: &str, key: Key, repeat: bool, page: &Instance) -> Result<bool, Error> {
        let code = &format!("{key:?}").replace("Super", "Meta");
        page.send(&Message::Key { name, code, repeat, modifiers: self.modifiers() })
    }

    fn modifiers(&self) -> Modifiers {
        let either = |keys: [Key; 2]| keys.iter().any(|&key| self.held.contains(&key.into()));
        Modifiers {
            shift_key: either([Key::ShiftLeft, Key::ShiftRight]),
            ctrl_key: either([Key::ControlLeft, Key::ControlRight]),
            alt_key: either([Key::AltLeft, Key::AltRight]),
            meta_key: either([Key::SuperLeft, Key::SuperRight]),
        }
    }

    fn editing_key(&self, key: Key) -> Option<(Typed, keyboard_types::Modifiers)> {
        use keyboard_types::Modifiers as Held;
        let Modifiers { shift_key, ctrl_key, meta_key, .. } = self.modifiers();
        let mut held = Held::empty();
        held.set(Held::SHIFT, shift_key);
        held.set(Held::CONTROL, ctrl_key);
        held.set(Held::META, meta_key);
        let named = match key {
            Key::ArrowLeft => NamedKey::ArrowLeft,
            Key::ArrowRight => NamedKey::ArrowRight,
            Key::Home => NamedKey::Home,
            Key::End => NamedKey::End,
            Key::Backspace => NamedKey::Backspace,
            Key::Delete => NamedKey::Delete,
            Key::KeyA if ctrl_key || meta_key => return Some((Typed::Character("a".into()), held)),
            _ => return None,
        };
        Some((Typed::Named(named), held))
    }
}

/// These keep their actions while a field has the focus.
fn leaves_a_field(key: Key) -> bool {
    matches!(key, Key::Escape | Key::Enter | Key::NumpadEnter | Key::ArrowUp | Key::ArrowDown)
}

fn edit(key: Typed, modifiers: keyboard_types::Modifiers, page: &Instance) -> Result<(), Error> {
    let content = || page.document().field().map(|(field, text)| (field, text.to_owned()));
    let before = content();
    page.document().edit(key, modifiers);
    if let Some((field, value)) = content().filter(|after| Some(after) != before.as_ref()) {
        page.send::<bool>(&Message::Input { target: number_of(Some(field)), value: &value })?;
    }
    Ok(())
}

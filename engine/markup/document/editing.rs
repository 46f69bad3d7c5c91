//! The focus, and typing into the field that has it.

use blitz_dom::NodeId;
use blitz_traits::events::{BlitzKeyEvent, DomEvent, DomEventData, KeyState};
use keyboard_types::{Key, Modifiers, NamedKey};
use vello_gpu::kurbo::Point;

use super::{Document, Stale};

impl Document {
    pub fn focus(&mut self, element: Option<NodeId>) {
        self.touch_field();
        match element {
            Some(element) => _ = self.blitz.set_focus_to(element),
            None => self.blitz.clear_focus(),
        }
        self.touch_field();
        self.spoil(Stale::Layout);
    }

    /// For its caret.
    fn touch_field(&mut self) {
        if let Some((field, _)) = self.field() {
            self.touch(field);
        }
    }

    /// The text field that has the focus, and what is in it.
    pub fn field(&self) -> Option<(NodeId, &str)> {
        let node = self.blitz.get_node(self.blitz.get_focussed_node_id()?)?;
        Some((node.id, node.element_data()?.text_input_data()?.editor.raw_text()))
    }

    pub fn edit(&mut self, key: Key, modifiers: Modifiers) {
        let Some((field, _)) = self.field() else { return };
        self.touch(field);
        // On macOS, Blitz leaves this key to the system.
        if cfg!(target_os = "macos") && key == Key::Named(NamedKey::Backspace) {
            return self.blitz.with_text_input(field, |mut editor| editor.backdelete());
        }
        let press = DomEventData::KeyDown(BlitzKeyEvent {
            key,
            modifiers,
            code: Default::default(),
            location: Default::default(),
            is_auto_repeating: false,
            is_composing: false,
            state: KeyState::Pressed,
            text: None,
        });
        self.blitz.handle_dom_event(&mut DomEvent::new(field, press), drop);
    }

    /// Puts the caret at a pixel, or selects up to there.
    pub fn point_in_field(&mut self, pixel: Point, selecting: bool) {
        self.lay_out();
        let Some(painted) = self.field().and_then(|(field, _)| self.boxes.of(field)) else {
            return;
        };
        let Some(node) = self.blitz.get_node(painted.node) else { return };
        let Some(field) = node.element_data().and_then(|it| it.text_input_data()) else { return };
        let at = painted.local(pixel) - self.content_box(node).origin();
        let scrolled = f64::from(field.scroll_offset) * self.scale();
        let [x, y] =
            if field.is_multiline { [at.x, at.y + scrolled] } else { [at.x + scrolled, 1.0] };
        self.blitz.with_text_input(painted.node, |mut editor| match selecting {
            true => editor.extend_selection_to_point(x as f32, y as f32),
            false => editor.move_to_point(x as f32, y as f32),
        });
        self.touch(painted.node);
    }
}

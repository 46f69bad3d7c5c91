//! A question that must be answered before the screen under it goes on.

use egui::{Align2, Rect, pos2};

use super::parts::{Hover, Tone};
use crate::sound::{Cue, SoundQueue};
use crate::ui::canvas::Font;
use crate::ui::cursor::{Cursor, CursorAction};
use crate::ui::widgets::rect;
use crate::ui::{Canvas, Gesture};

const PANEL: Rect = Rect { min: pos2(390.0, 250.0), max: pos2(890.0, 462.0) };

/// `T` is what a yes asks for.
pub struct Dialog<T> {
    title: String,
    text: String,
    yes: &'static str,
    on_yes: T,
    cursor: Cursor<bool>,
}

fn buttons() -> [(bool, Rect); 2] {
    [(true, rect(422.0, 390.0, 212.0, 44.0)), (false, rect(646.0, 390.0, 212.0, 44.0))]
}

impl<T> Dialog<T> {
    pub fn new(title: String, text: String, yes: &'static str, on_yes: T) -> Self {
        Self { title, text, yes, on_yes, cursor: Cursor::new(true) }
    }

    /// For what cannot be undone: a second press of the same button says no.
    pub fn defaulting_to_no(self) -> Self {
        Self { cursor: Cursor::new(false), ..self }
    }

    /// Puts it in `slot`, for the screen to show.
    pub fn open(self, slot: &mut Option<Self>, sounds: &mut SoundQueue) {
        sounds.play(Cue::Open);
        *slot = Some(self);
    }

    /// Closes the dialog in `slot` if the gesture answers it, and gives what a yes asks for.
    pub fn answer(slot: &mut Option<Self>, gesture: Gesture, sounds: &mut SoundQueue) -> Option<T> {
        let yes = match slot.as_mut()?.cursor.follow(gesture, &buttons(), sounds) {
            Some(CursorAction::Choose(yes)) => yes,
            _ if gesture == Gesture::Back => false,
            _ => return None,
        };
        if !yes {
            sounds.play(Cue::Back);
        }
        slot.take().filter(|_| yes).map(|dialog| dialog.on_yes)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let colors = canvas.colors;
        let inner = PANEL.shrink(28.0);
        canvas.fill(canvas.bounds.expand(30.0), colors.glass.with_alpha(0.78));
        canvas.panel(PANEL, colors.accent);
        canvas.text(inner.min, Align2::LEFT_TOP, &self.title, Font::Heading, colors.text);
        let at = pos2(inner.left(), inner.top() + 38.0);
        canvas.paragraph(at, inner.width(), &self.text, Font::Body, colors.muted);
        for (yes, place) in buttons() {
            let tone = if yes == self.cursor.at { Tone::Primary } else { Tone::Plain };
            canvas.action(place, if yes { self.yes } else { "Cancel" }, tone, Hover::default());
        }
    }
}

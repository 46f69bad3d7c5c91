//! Receipts. The arithmetic is done by writing the lines, so an explanation cannot differ from the
//! number.

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::rules::{Operation, text};

/// One step in working out a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub source: Id,
    pub op: Operation,
    /// A percentage for [`Operation::Increase`] and [`Operation::More`].
    pub value: f32,
    /// What this line added to the total.
    pub change: f32,
}

impl Line {
    /// `12`, `+3`, `+20%` or `×1.5`.
    pub fn text(&self) -> String {
        text::change(self.op, self.value)
    }
}

/// How one hit came to take the HP that it did. The lines' changes sum to `hp_before - hp_after`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    /// The weapon, affix or enemy attack.
    pub source: Id,
    pub target: Id,
    pub tick: u32,
    pub hp_before: f32,
    pub hp_after: f32,
    pub lines: Vec<Line>,
}

/// A number being worked out.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub value: f32,
    /// The base and the flat additions, of which increases are a percentage.
    increasable: f32,
    /// `None` when nobody will read them.
    lines: Option<Vec<Line>>,
}

impl Tally {
    pub fn quiet(base: f32) -> Self {
        Self { value: base, increasable: base, lines: None }
    }

    pub fn explained(source: Id, base: f32) -> Self {
        Self {
            lines: Some(vec![Line { source, op: Operation::Base, value: base, change: base }]),
            ..Self::quiet(base)
        }
    }

    /// Give operations in their own order: flat, increase, more, at least.
    pub fn apply(&mut self, op: Operation, value: f32, source: impl FnOnce() -> Id) {
        let change = match op {
            Operation::Base | Operation::Flat => {
                self.increasable += value;
                value
            }
            Operation::Increase => self.increasable * value / 100.0,
            Operation::More => self.value * value.max(-100.0) / 100.0,
            Operation::AtLeast => (value - self.value).max(0.0),
        };
        // However many multipliers are worn, the total stays finite.
        let change = change.clamp(-1e12, 1e12);
        self.value += change;
        if let Some(lines) = self.lines.as_mut().filter(|_| value != 0.0) {
            lines.push(Line { source: source(), op, value, change });
        }
    }

    /// Makes the total exactly `value`, with a line for the difference.
    pub fn settle(&mut self, value: f32, reason: impl Into<Id>) {
        self.apply(Operation::Flat, value - self.value, || reason.into());
        self.value = value;
    }

    pub fn into_lines(self) -> Vec<Line> {
        self.lines.unwrap_or_default()
    }
}

//! A list of stats or hits, and beside it the receipt of the chosen one: the lines that made its
//! number.

pub use circuitmind_sim::clock;
use circuitmind_sim::{Line, Receipt, StatRow, State};
use egui::{Align2, Rect, pos2, vec2};

use super::canvas::Font;
use super::widgets::{Column, chamfered, rect, span};
use super::{Canvas, figure};

const ROW: f32 = 30.0;

pub struct Entry {
    pub label: String,
    pub value: String,
    pub note: String,
    /// It hurt the player.
    harm: bool,
    pub lines: Vec<Line>,
}

impl Entry {
    pub fn stat(row: StatRow) -> Self {
        let note = "Each line below, and what it adds".to_owned();
        Self { label: row.label, value: row.text, note, harm: false, lines: row.lines }
    }

    pub fn hit(receipt: &Receipt, harm: bool) -> Self {
        let Receipt { source, target, hp_before, hp_after, lines, .. } = receipt;
        Self {
            label: if harm { source.to_string() } else { format!("{source} → {target}") },
            value: figure(hp_before - hp_after),
            note: format!(
                "{target}: {} → {} HP, at {}",
                figure(*hp_before),
                figure(*hp_after),
                clock(receipt.tick)
            ),
            harm,
            lines: lines.clone(),
        }
    }

    /// The latest hits both ways, newest first.
    pub fn recent_hits(state: &State) -> Vec<Self> {
        let dealt = state.hits_dealt().map(|hit| (hit, false));
        let taken = state.hits_taken.iter().map(|hit| (hit, true));
        let mut hits: Vec<_> = dealt.chain(taken).collect();
        hits.sort_by_key(|(hit, _)| hit.tick);
        hits.into_iter().rev().map(|(hit, harm)| Self::hit(hit, harm)).collect()
    }
}

#[derive(Default)]
pub struct Ledger {
    entries: Vec<Entry>,
    chosen: usize,
    /// The first row in sight.
    top: usize,
}

impl Ledger {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// The rows in sight when the list fills `area`.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let places = (0..capacity(area)).map(move |row| {
            rect(area.left(), area.top() + row as f32 * ROW, area.width() - 10.0, ROW)
        });
        (self.top..self.entries.len()).zip(places)
    }

    /// Chooses the entry nearest to `index`, and scrolls it into sight.
    pub fn choose(&mut self, index: usize, area: Rect) {
        self.chosen = index.min(self.entries.len().saturating_sub(1));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(capacity(area)), self.chosen);
    }

    /// Moves the choice by `rows`. False if it was already at that end.
    pub fn step(&mut self, rows: isize, area: Rect) -> bool {
        let before = self.chosen;
        self.choose(before.saturating_add_signed(rows), area);
        self.chosen != before
    }

    pub fn list(&self, canvas: &mut Canvas, area: Rect) {
        let colors = canvas.colors;
        if self.entries.is_empty() {
            let at = area.center();
            canvas.text(at, Align2::CENTER_CENTER, "No hits yet", Font::Body, colors.muted);
        }
        for (index, row) in self.rows(area) {
            let entry = &self.entries[index];
            let inner = row.shrink2(vec2(10.0, 0.0));
            let color = if entry.harm { colors.danger } else { colors.text };
            let color = if index == self.chosen { colors.on_accent } else { color };
            if index == self.chosen || index % 2 == 0 {
                let color = if index == self.chosen { colors.accent } else { colors.well };
                canvas.polygon(chamfered(row, 5.0), color);
            }
            let value =
                if entry.harm { format!("−{}", entry.value) } else { entry.value.clone() };
            let at = inner.right_center();
            let value = canvas.text(at, Align2::RIGHT_CENTER, &value, Font::Strong, color);
            let width = inner.width() - value.width() - 8.0;
            canvas.clipped(inner.left_center(), width, &entry.label, Font::Body, color);
        }
        if self.entries.len() > capacity(area) {
            let y =
                |row: usize| area.top() + area.height() * row as f32 / self.entries.len() as f32;
            let track =
                |from, to| [pos2(area.right() - 2.0, y(from)), pos2(area.right() - 2.0, y(to))];
            canvas.line(track(0, self.entries.len()), 3.0, colors.well);
            canvas.line(track(self.top, self.top + capacity(area)), 3.0, colors.muted);
        }
    }

    /// Each line's bar starts where the last one ended, so that the eye can add them up.
    pub fn receipt(&self, parent: &mut Canvas, area: Rect) {
        let Some(entry) = self.entries.get(self.chosen) else { return };
        let colors = parent.colors;
        let tint = if entry.harm { colors.danger } else { colors.accent };
        let mut column = Column::new(parent, area.width(), tint);
        column.subheading("Receipt");
        column.paragraph(&entry.label, Font::Heading, colors.text);
        column.paragraph(&entry.note, Font::Small, colors.muted);
        column.y += 8.0;

        let totals = entry.lines.iter().scan(0.0, |total, line| {
            *total += line.change;
            Some(*total)
        });
        let peak = totals.fold(f32::EPSILON, f32::max);
        let mut after = 0.0_f32;
        for line in &entry.lines {
            let before = after;
            after += line.change;
            let row = column.take(ROW - 4.0);
            let canvas = &mut column.canvas;
            let text = span(row, 0.0, 0.56);
            let track = span(row, 0.6, 0.86).shrink2(vec2(0.0, 8.0));
            let at = text.right_center();
            let label = line.text();
            let value = canvas.text(at, Align2::RIGHT_CENTER, &label, Font::Strong, colors.text);
            let width = text.width() - value.width() - 8.0;
            canvas.clipped(text.left_center(), width, &line.source, Font::Body, colors.text);
            canvas.bar(track, 0.0, 1.0, colors.well);
            let color = if after < before { colors.muted } else { tint };
            canvas.bar(track, before.min(after) / peak, before.max(after) / peak, color);
            let change =
                format!("{}{:.2}", if after < before { '−' } else { '+' }, line.change.abs());
            let at = row.right_center();
            canvas.text(at, Align2::RIGHT_CENTER, &change, Font::Small, colors.muted);
        }
        let total = column.take(46.0);
        let canvas = &mut column.canvas;
        let points = [total.left_top() + vec2(0.0, 6.0), total.right_top() + vec2(0.0, 6.0)];
        canvas.line(points, 1.0, colors.edge);
        let at = total.left_bottom() - vec2(0.0, 16.0);
        canvas.text(at, Align2::LEFT_CENTER, "Total", Font::Caption, colors.muted);
        let at = total.right_bottom() - vec2(0.0, 16.0);
        canvas.text(at, Align2::RIGHT_CENTER, &entry.value, Font::Title, tint);
        column.show(parent, area.min, area.height());
    }
}

fn capacity(area: Rect) -> usize {
    ((area.height() / ROW) as usize).max(1)
}

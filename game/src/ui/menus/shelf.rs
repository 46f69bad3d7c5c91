//! A row, a column or a grid that shows some of its cells and scrolls to the rest.

use egui::{Pos2, Rect, Vec2, vec2};

use super::parts::Hover;
use crate::sound::{Cue, SoundQueue};
use crate::ui::{Canvas, Gesture};

const GAP: f32 = 10.0;

pub struct Shelf {
    pub chosen: usize,
    area: Rect,
    columns: usize,
    rows: usize,
    count: usize,
    /// How many lines have scrolled out of sight.
    skipped: usize,
}

impl Shelf {
    pub fn new(area: Rect, [columns, rows]: [usize; 2], count: usize) -> Self {
        Self { chosen: 0, area, columns, rows, count, skipped: 0 }
    }

    /// The cells that scroll together: a single row moves sideways by one, and anything else by
    /// rows.
    fn line(&self) -> usize {
        if self.rows == 1 { 1 } else { self.columns }
    }

    fn lines_shown(&self) -> usize {
        self.columns * self.rows / self.line()
    }

    fn lines(&self) -> usize {
        self.count.div_ceil(self.line())
    }

    pub fn cells(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let Self { area, columns, rows, .. } = *self;
        let pitch = (area.size() + Vec2::splat(GAP)) / vec2(columns as f32, rows as f32);
        let shown = (self.skipped * self.line()..self.count).take(columns * rows);
        shown.enumerate().map(move |(place, index)| {
            let corner =
                area.min + pitch * vec2((place % columns) as f32, (place / columns) as f32);
            (index, Rect::from_min_size(corner, pitch - Vec2::splat(GAP)))
        })
    }

    pub fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.count.saturating_sub(1));
        let line = self.chosen / self.line();
        self.skipped = self.skipped.clamp((line + 1).saturating_sub(self.lines_shown()), line);
    }

    pub fn is_under(&self, hover: Hover) -> bool {
        hover.over(self.area.expand(2.0 * GAP))
    }

    /// Takes directions, clicks and the wheel. True if another cell is now chosen.
    pub fn follow(&mut self, gesture: Gesture, hover: Hover, sounds: &mut SoundQueue) -> bool {
        let before = self.chosen;
        let most = self.lines().saturating_sub(self.lines_shown());
        match gesture {
            Gesture::Move(way) => {
                let across = way.x * f32::from(self.columns > 1);
                let down = way.y * f32::from(self.rows > 1);
                let step = across as isize + down as isize * self.columns as isize;
                self.choose(self.chosen.checked_add_signed(step).unwrap_or(self.chosen));
            }
            Gesture::Scroll(lines) if self.is_under(hover) => {
                self.skipped = self.skipped.saturating_add_signed(lines).min(most)
            }
            Gesture::Grab(at) if self.track().expand(4.0).contains(at) => {
                let share =
                    ((at - self.track().min) / self.track().size())[usize::from(self.rows > 1)];
                self.skipped = ((share * (most + 1) as f32) as usize).min(most);
            }
            Gesture::Grab(at) => self.chosen = self.cell_at(at).unwrap_or(before),
            _ => {}
        }
        if self.chosen != before {
            sounds.play(Cue::Focus);
        }
        self.chosen != before
    }

    /// Whether the gesture is a click on the cell that is chosen already.
    pub fn is_clicked_again(&self, gesture: Gesture) -> bool {
        matches!(gesture, Gesture::Grab(at) if self.cell_at(at) == Some(self.chosen))
    }

    fn cell_at(&self, at: Pos2) -> Option<usize> {
        self.cells().find(|(_, cell)| cell.contains(at)).map(|(index, _)| index)
    }

    fn track(&self) -> Rect {
        match self.rows {
            1 => Rect::from_min_size(
                self.area.left_bottom() + vec2(0.0, GAP),
                vec2(self.area.width(), 5.0),
            ),
            _ => Rect::from_min_size(
                self.area.right_top() + vec2(GAP, 0.0),
                vec2(5.0, self.area.height()),
            ),
        }
    }

    pub fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        if self.lines() <= self.lines_shown() {
            return;
        }
        let track = self.track();
        let axis = usize::from(self.rows > 1);
        let place =
            |line: usize| track.min[axis] + track.size()[axis] * line as f32 / self.lines() as f32;
        let mut thumb = track;
        thumb.min[axis] = place(self.skipped);
        thumb.max[axis] = place(self.skipped + self.lines_shown());
        canvas.fill(track, canvas.colors.edge);
        canvas.fill(thumb, canvas.colors.accent);
    }
}

//! Rows of a table: a name on the left and figures in columns on the right, which hold still as the
//! figures change.

use egui::{Align2, Color32, FontId, Painter, Rect, Response, Sense, Ui, pos2, vec2};

use crate::profile::milliseconds;

pub(super) const BETTER: Color32 = Color32::from_rgb(110, 225, 130);
pub(super) const WORSE: Color32 = Color32::from_rgb(255, 120, 100);
const HEIGHT: f32 = 14.0;
/// The five columns narrow within this range, to leave the names their width.
const COLUMN: egui::Rangef = egui::Rangef { min: 41.0, max: 54.0 };
const NAMES: f32 = 140.0;

pub(super) struct Row {
    pub response: Response,
    painter: Painter,
    /// Where the name starts, and where the last cell ends.
    free: egui::Rangef,
    column: f32,
    color: Color32,
}

pub(super) fn heading(ui: &mut Ui, name: &str, columns: &[&str]) {
    Row::new(ui).weak().name(name).cells(columns.iter().map(|column| column.to_string()));
}

/// To three digits or so, and never wider than a column.
pub(super) fn time(ms: Option<f32>) -> String {
    match ms.map_or(0.0, f32::abs) {
        99_999.0.. => "99999+".to_owned(),
        999.9.. => milliseconds(ms, 0),
        99.99.. => milliseconds(ms, 1),
        1.0.. => milliseconds(ms, 2),
        _ => milliseconds(ms, 3),
    }
}

/// The same, with a sign.
pub(super) fn change(ms: f32) -> String {
    let decimals = [99.9, 9.99].iter().filter(|&&least| ms.abs() < least).count();
    format!("{:+.decimals$}", ms.clamp(-99_999.0, 99_999.0))
}

pub(super) fn count(number: u64) -> String {
    match number {
        0 => "-".to_owned(),
        1..10_000 => number.to_string(),
        10_000..1_000_000 => format!("{}k", number / 1000),
        _ => format!("{:.2}M", number as f64 / 1e6),
    }
}

impl Row {
    pub fn new(ui: &mut Ui) -> Self {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        // The margin is for a scroll bar.
        let free = (rect.left() + 2.0..=rect.right() - 10.0).into();
        Self {
            response,
            painter: ui.painter().clone(),
            free,
            column: COLUMN.clamp((rect.width() - NAMES) / 5.0),
            color: ui.visuals().strong_text_color().gamma_multiply(0.9),
        }
    }

    pub fn weak(self) -> Self {
        Self { color: self.color.gamma_multiply(0.62), ..self }
    }

    /// For a table with few columns.
    pub fn roomy(self) -> Self {
        Self { column: COLUMN.max, ..self }
    }

    /// Shades a share of the row's width.
    pub fn bar(self, share: f32, color: Color32) -> Self {
        let rect = self.response.rect;
        self.painter.rect_filled(
            rect.with_max_x(rect.left() + rect.width() * share.min(1.0)),
            2.0,
            color.gamma_multiply(0.25),
        );
        self
    }

    /// A box before the name, filled or empty. The whole row is its button.
    pub fn switch(mut self, on: bool, color: Color32, name: &str) -> Self {
        let square = Rect::from_center_size(
            pos2(self.free.min + 5.0, self.response.rect.center().y),
            vec2(10.0, 10.0),
        );
        let fill = if on { color } else { Color32::TRANSPARENT };
        self.painter.rect(square, 2.0, fill, (1.0, color), egui::StrokeKind::Inside);
        if self.response.hovered() {
            self.painter.rect_filled(self.response.rect, 2.0, Color32::from_white_alpha(14));
        }
        self.response
            .widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, on, name));
        self.free.min += 16.0;
        self.name(name)
    }

    pub fn name(self, name: &str) -> Self {
        let at = pos2(self.free.min, self.response.rect.center().y);
        self.painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(12.0), self.color);
        self
    }

    /// Takes the rightmost column that is free.
    pub fn last_cell(mut self, text: &str, color: Option<Color32>) -> Self {
        let at = pos2(self.free.max, self.response.rect.center().y);
        // "unavailable" fits a column only in the narrower face.
        let font = if text.len() > 8 { FontId::proportional(9.5) } else { FontId::monospace(11.0) };
        self.painter.text(at, Align2::RIGHT_CENTER, text, font, color.unwrap_or(self.color));
        self.free.max -= self.column;
        self
    }

    pub fn cells(
        self,
        cells: impl IntoIterator<Item = String, IntoIter: DoubleEndedIterator>,
    ) -> Response {
        cells.into_iter().rev().fold(self, |row, cell| row.last_cell(&cell, None)).response
    }

    /// Text of any length, against the right.
    pub fn remark(self, text: &str) -> Response {
        let at = pos2(self.free.max, self.response.rect.center().y);
        self.painter.text(
            at,
            Align2::RIGHT_CENTER,
            text,
            FontId::monospace(11.0),
            self.color.gamma_multiply(0.7),
        );
        self.response
    }
}

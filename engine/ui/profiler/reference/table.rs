//! Each technique's cost and worth, with its switch.

use egui::{Color32, Ui};

use crate::profile::{Finding, Findings, TECHNIQUES, Technique, Variant};
use crate::render::Settings;
use crate::ui::profiler::edits::Edits;
use crate::ui::profiler::rows::{self, BETTER, Row, WORSE};

/// A smaller change of error than this shows as none.
const LEAST_ERROR: f32 = 0.000_05;
const HINTS: [&str; 2] =
    ["A grey cost may be only noise.", "Point at a row to see it flipped, and click to flip it."];

/// Returns the row that the pointer is on.
pub(super) fn show(ui: &mut Ui, findings: &Findings, edits: &mut Edits, own: &Settings) -> Variant {
    let columns = ["GPU ms", "noise", "removes"].map(str::to_owned);
    Row::new(ui).roomy().weak().name("technique").cells(columns);
    let removed = findings.rows.iter().filter_map(|row| row.error_removed);
    let most = removed.fold(LEAST_ERROR, |most, removed| most.max(removed.abs()));
    let mut pointed_at = None;
    for (at, (finding, technique)) in findings.rows.iter().zip(&TECHNIQUES).enumerate() {
        let on = technique.is_on(&edits.over(*own));
        let removed = finding.error_removed.unwrap_or(0.0);
        let color = if removed < 0.0 { WORSE } else { BETTER };
        let row = Row::new(ui).roomy().bar(removed.abs() / most, color);
        let row = if on && finding.skipped.is_none() { row } else { row.weak() };
        let row = row.switch(on, Color32::LIGHT_BLUE, &finding.name);
        let response = match (&finding.skipped, finding.error_removed) {
            (Some(lack), _) => row.remark(lack),
            (None, None) => row.response,
            (None, Some(removed)) => {
                let color = if removed.abs() < LEAST_ERROR { Color32::GRAY } else { color };
                figures(row.last_cell(&format!("{removed:+.4}"), Some(color)), finding).response
            }
        };
        pointed_at = pointed_at.or(response.hovered().then_some(at));
        if response.clicked() {
            flip(technique, !on, edits, own);
        }
    }
    for note in findings.method().iter().map(String::as_str).chain(HINTS) {
        ui.small(note);
    }
    pointed_at
}

fn figures(row: Row, finding: &Finding) -> Row {
    let noise = finding.noise_ms.map_or(String::new(), |ms| format!("±{}", rows::time(Some(ms))));
    let color = if finding.is_clear_of_noise() { Color32::WHITE } else { Color32::GRAY };
    row.last_cell(&noise, Some(Color32::GRAY)).last_cell(&rows::time(finding.cost_ms), Some(color))
}

/// Undoes earlier edits where that is enough, so that FXAA comes back as FXAA.
fn flip(technique: &Technique, on: bool, edits: &mut Edits, own: &Settings) {
    for (key, _) in technique.edits(!on) {
        edits.settings.remove(key);
    }
    if technique.is_on(&edits.over(*own)) != on {
        technique.edits(on).into_iter().for_each(|(key, value)| edits.set(own, key, value));
    }
}

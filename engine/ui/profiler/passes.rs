//! The table of passes, where each of the main view's can be switched off.

use egui::{Color32, Ui};

use super::history::History;
use super::rows::{self, BETTER, Row, WORSE, count, time};
use crate::profile::{Change, Pass, Verdict};

pub(super) fn show(ui: &mut Ui, history: &mut History, skipped: &mut Vec<String>, main_view: &str) {
    let passes = &history.report.passes;
    let mut highlight = None;
    let total: Option<f32> = passes.iter().map(|pass| pass.gpu_ms).sum();
    let change = |label: &str| {
        let comparison = history.comparison.as_ref()?;
        Some(comparison.passes.iter().chain(&comparison.totals).find(|change| change.name == label))
    };
    for of_view in passes.chunk_by(|a, b| a.view == b.view) {
        let view = &of_view[0].view;
        let fourth = if history.comparison.is_some() { "change" } else { "p99" };
        rows::heading(ui, &format!("{view} view"), &["GPU ms", "CPU ms", "draws", "tris", fourth]);
        for pass in of_view {
            let color = history.color(&pass.name);
            let switchable = view == main_view;
            let on = !(switchable && skipped.contains(&pass.name));
            let row = Row::new(ui)
                .bar(pass.gpu_ms.zip(total).map_or(0.0, |(ms, total)| ms / total), color);
            let row = if on { row } else { row.weak() }.switch(on, color, &pass.name);
            let row = match change(&pass.label()) {
                Some(change) => with_change(row, change),
                None => row.last_cell(&time(pass.gpu_ms_p99), None),
            };
            let response = row.cells([
                time(pass.gpu_ms),
                time(Some(pass.cpu_ms)),
                count(pass.draws),
                count(pass.triangles),
            ]);
            if response.hovered() {
                highlight = Some((view.clone(), pass.name.clone()));
            }
            if response.on_hover_text(about(pass, history.report.frames, switchable)).clicked()
                && switchable
            {
                flip(skipped, &pass.name);
            }
        }
    }
    // A pass that is off may have left the table, and must still have a switch.
    for name in skipped.clone().iter().filter(|name| !passes.iter().any(|pass| pass.name == **name))
    {
        let row = Row::new(ui).weak().switch(false, history.color(name), name);
        if with_change(row, change(name).flatten()).response.clicked() {
            flip(skipped, name);
        }
    }

    ui.separator();
    let each_frame = |figure: fn(&Pass) -> u64| {
        let timed = passes.iter().map(|pass| pass.frames as u64).max().unwrap_or(1);
        count(passes.iter().map(|pass| figure(pass) * pass.frames as u64).sum::<u64>() / timed)
    };
    let cpu_ms = time(Some(passes.iter().map(|pass| pass.cpu_ms).sum()));
    let row = with_change(Row::new(ui).name("All passes"), change("GPU").flatten());
    row.cells([
        time(total),
        cpu_ms,
        each_frame(|pass| pass.draws),
        each_frame(|pass| pass.triangles),
    ]);
    history.highlight = highlight;
}

/// Grey if it is within the noise.
fn with_change(row: Row, change: Option<&Change>) -> Row {
    let color = match change.map(|change| change.verdict) {
        Some(Verdict::Faster | Verdict::Removed) => BETTER,
        Some(Verdict::Slower | Verdict::Added) => WORSE,
        _ => Color32::GRAY,
    };
    row.last_cell(
        &change.and_then(Change::difference_ms).map_or(String::new(), rows::change),
        Some(color),
    )
}

fn about(pass: &Pass, frames: usize, switchable: bool) -> String {
    let usual = time(pass.gpu_ms_when_run);
    let p99 = time(pass.gpu_ms_p99);
    let click = if switchable { "\nClick to switch it off or on" } else { "" };
    format!("Ran in {} of {frames} frames: median {usual} ms, p99 {p99}{click}", pass.frames)
}

fn flip(skipped: &mut Vec<String>, name: &str) {
    match skipped.iter().position(|other| other == name) {
        Some(index) => _ = skipped.remove(index),
        None => skipped.push(name.to_owned()),
    }
}

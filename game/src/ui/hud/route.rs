//! The top right corner: where the run has got to, and what this room asks.

use circuitmind_sim::{Goal, Mission, RoomKind, TICK_SECONDS};
use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::{PROGRESS_WIDTH, TRAIL_SECONDS};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::ui::Canvas;
use crate::ui::canvas::Font;
use crate::ui::widgets::rect;

const OBJECTIVE_WIDTH: f32 = 330.0;
/// A clock that has fewer seconds left than this is in the colour of danger.
const HURRY: f32 = 5.0;

pub fn progress(canvas: &mut Canvas, run: &Run, corner: Pos2) {
    let colors = canvas.colors;
    let visit = &run.state.room;
    let sector = run.state.sector(&run.rules);
    let plate = Align2::RIGHT_TOP.anchor_size(corner, vec2(PROGRESS_WIDTH, 56.0));
    canvas.panel(plate, colors.accent);
    let inner = plate.shrink2(vec2(16.0, 18.0));
    let scrap = canvas.animate("scrap", run.state.inventory.scrap as f32, TRAIL_SECONDS).round();
    let at = inner.right_top();
    let label = scrap.to_string();
    let scrap = canvas.text(at, Align2::RIGHT_CENTER, &label, Font::Heading, colors.scrap);
    canvas.glyph(Glyph::Nut, scrap.left_center() - vec2(11.0, 0.0), 14.0, colors.scrap);
    let mut right = scrap.left() - 26.0;
    if let tier @ 1.. = run.state.inventory.tier {
        let (at, label) = (pos2(right, at.y), format!("Tier {tier}"));
        right = canvas.text(at, Align2::RIGHT_CENTER, &label, Font::Caption, colors.danger).left()
            - 6.0;
    }
    let name = format!("{}/{}  {}", sector.leg + 1, run.rules.legs(), sector.name);
    canvas.clipped(inner.left_top(), right - inner.left(), &name, Font::Caption, colors.text);

    let last = sector.length().max(2) - 1;
    let node =
        |room: usize| inner.left_bottom() + vec2(5.0 + 160.0 * room as f32 / last as f32, 1.0);
    canvas.line([node(0), node(last)], 2.0, colors.edge);
    canvas.line([node(0), node(visit.index.min(last))], 2.0, colors.accent);
    for room in 0..=last {
        let color = if room <= visit.index { colors.accent } else { colors.muted };
        match sector.kind_at(room) {
            RoomKind::Fight => canvas.disc(node(room), 3.5, color),
            RoomKind::Repair => canvas.glyph(Glyph::Cross, node(room), 10.0, colors.good),
            RoomKind::Miniboss => canvas.glyph(Glyph::Crown, node(room), 11.0, colors.danger),
            RoomKind::Boss => canvas.glyph(Glyph::Skull, node(room), 13.0, colors.danger),
        }
    }
    canvas.circle(node(visit.index.min(last)), 8.0 + 2.0 * canvas.pulse(0.7), 1.5, colors.text);
    let (wave, color) = match (visit.cleared, visit.wave) {
        (true, _) => ("Clear".to_owned(), colors.good),
        (_, wave) => (format!("Wave {}/{}", wave.max(1), visit.wave_count), colors.muted),
    };
    let at = inner.right_bottom() + vec2(0.0, 1.0);
    canvas.text(at, Align2::RIGHT_CENTER, &wave, Font::Caption, color);
}

/// What to do, or how it came out.
fn instruction(run: &Run, mission: Mission) -> (Glyph, &'static str) {
    match (mission.goal, mission.won) {
        (Goal::Hold { .. }, None) if run.state.is_holding(&run.rules) => {
            (Glyph::Flag, "Hold the point")
        }
        (Goal::Hold { .. }, None) => (Glyph::Flag, "Get to the beacon"),
        (Goal::Hold { .. }, _) => (Glyph::Tick, "The point is held"),
        (Goal::Escape { .. }, None) => (Glyph::Up, "Climb to a door"),
        (Goal::Escape { .. }, _) => (Glyph::Tick, "Clear of the flood"),
        (Goal::Hunt { .. }, None) => (Glyph::Sight, "Catch the runner"),
        (Goal::Hunt { .. }, Some(true)) => (Glyph::Tick, "Caught: take the prize"),
        (Goal::Hunt { .. }, Some(false)) => (Glyph::Sight, "It got away"),
        (Goal::Vault, None) => (Glyph::Lock, "Win before it seals"),
        (Goal::Vault, Some(true)) => (Glyph::Tick, "The vault is open"),
        (Goal::Vault, Some(false)) => (Glyph::Lock, "The vault has sealed"),
    }
}

pub fn objective(canvas: &mut Canvas, run: &Run, mission: Mission, room: Rect) {
    let colors = canvas.colors;
    let size = vec2((room.width() - 16.0).min(OBJECTIVE_WIDTH), 56.0);
    let plate = Align2::CENTER_TOP.anchor_size(room.center_top(), size);
    let seconds = mission.timer.remaining() * TICK_SECONDS;
    let clock = format!("{} s", seconds.ceil());
    let (figure, share, is_urgent) = match mission.goal {
        Goal::Hold { .. } => (clock, mission.timer.fraction(), !run.state.is_holding(&run.rules)),
        Goal::Escape { level } => {
            let feet = run.state.player.body.position.y;
            let doors = run.state.room.doors.iter().map(|door| door.position.y);
            let top = doors.reduce(f32::min).unwrap_or(feet).max(1.0);
            (format!("{:.0} m", (top - feet).max(0.0)), feet / top, feet - level < 2.5)
        }
        _ => (clock, 1.0 - mission.timer.fraction(), seconds < HURRY),
    };
    let color = match mission.won {
        Some(true) => colors.good,
        Some(false) => colors.muted,
        None if is_urgent => colors.danger,
        None => colors.accent,
    };
    canvas.panel(plate, color);
    let (glyph, text) = instruction(run, mission);
    canvas.glyph(glyph, plate.left_center() + vec2(28.0, 0.0), 24.0, color);
    let bar = rect(plate.left() + 52.0, plate.bottom() - 18.0, plate.width() - 72.0, 7.0);
    let mut line = bar.translate(vec2(0.0, -20.0));
    if mission.won.is_none() {
        let figure =
            canvas.text(line.right_center(), Align2::RIGHT_CENTER, &figure, Font::Heading, color);
        line.max.x = figure.left() - 6.0;
    }
    canvas.clipped(line.left_center(), line.width(), text, Font::Heading, colors.text);
    canvas.bar(bar, 0.0, 1.0, colors.edge);
    canvas.bar(bar, 0.0, if mission.won == Some(true) { 1.0 } else { share }, color);
}

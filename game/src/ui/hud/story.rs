//! What a boss says: a subtitle as it arrives, and another once it has fallen.

use circuitmind_sim::{EnemyKind, RoomKind, TICK_SECONDS};
use egui::{Align2, Pos2, Rect, pos2, vec2};

use crate::run::Run;
use crate::ui::canvas::Font;
use crate::ui::{Canvas, Footer, Labels};

/// The first line shows between these seconds in the room.
const GREETING: [f32; 2] = [0.8, 7.5];
const FADE_SECONDS: f32 = 0.4;
const WIDTH: f32 = 520.0;

/// Who speaks, what it says, and how far that has faded in.
fn line(run: &Run) -> Option<(&EnemyKind, &str, f32)> {
    let sector = run.state.sector(&run.rules);
    let id = match run.state.layout(&run.rules).kind {
        RoomKind::Boss => sector.boss(),
        RoomKind::Miniboss => sector.miniboss()?,
        _ => return None,
    };
    let kind = run.rules.enemy(id)?;
    let visit = &run.state.room;
    let age = visit.age as f32 * TICK_SECONDS;
    let shown = ((age - GREETING[0]).min(GREETING[1] - age) / FADE_SECONDS).min(1.0);
    let text = kind.look.get("story")?.get(usize::from(visit.cleared))?.as_str()?;
    Some((kind, text, if visit.cleared { 1.0 } else { shown })).filter(|line| line.2 > 0.0)
}

pub fn story<'a>(canvas: &Canvas<'a>, labels: &mut Labels<'a>, run: &Run) {
    let Some((speaker, text, opacity)) = line(run) else { return };
    let colors = canvas.colors;
    let mut words = canvas.layer();
    let name = words.clipped(pos2(18.0, 17.0), WIDTH, &speaker.name, Font::Caption, colors.danger);
    let said = words.paragraph(pos2(18.0, 26.0), WIDTH, text, Font::Strong, colors.text);
    let size = name.union(said).max.to_vec2() + vec2(18.0, 11.0);
    let mut whole = canvas.layer();
    whole.panel(Rect::from_min_size(Pos2::ZERO, size), colors.danger);
    whole.paste(words, egui::Vec2::ZERO, 1.0);
    let foot = canvas.bounds.center_bottom() - vec2(0.0, canvas.theme.spacing.margin.0);
    let mut placed = canvas.layer();
    placed.paste(whole, Align2::CENTER_BOTTOM.anchor_size(foot, size).min.to_vec2(), opacity);
    labels.offer_footer(Footer::Story, placed);
}

//! The end of a run: its totals, the build, and the last hits taken with their receipts.

use circuitmind_sim::{Outcome, Slot, State};
use egui::{Align2, Rect, Vec2, pos2, vec2};

use super::loadout::cell;
use crate::progress::Payout;
use crate::run::Run;
use crate::sound::SoundQueue;
use crate::ui::canvas::Font;
use crate::ui::cursor::{Cursor, CursorAction};
use crate::ui::ledger::{Entry, Ledger, clock};
use crate::ui::menus::earnings;
use crate::ui::widgets::{Column, rect, span};
use crate::ui::{Canvas, Gesture, Request, Tab, figure};

const TOP: f32 = 176.0;
const HITS: Rect = Rect { min: pos2(774.0, 214.0), max: pos2(1196.0, 334.0) };
const CHOICES: [(&str, Request); 3] = [
    ("Run again", Request::Restart),
    ("Spend credits", Request::Workshop(Tab::Shop)),
    ("Title", Request::Title),
];

#[derive(Clone, Copy, PartialEq)]
enum Widget {
    Choice(usize),
    Hit(usize),
}

pub struct Ending {
    cursor: Cursor<Widget>,
    hits: Ledger,
    payout: Payout,
}

impl Ending {
    /// After a death the list has the hits taken; after a victory, those dealt.
    pub fn new(state: &State, payout: Payout) -> Self {
        let hits = match state.outcome {
            Some(Outcome::Died) => {
                state.hits_taken.iter().rev().map(|hit| Entry::hit(hit, true)).collect()
            }
            _ => state.hits_dealt().rev().map(|hit| Entry::hit(hit, false)).collect(),
        };
        Self { cursor: Cursor::new(Widget::Choice(0)), hits: Ledger::new(hits), payout }
    }

    fn widgets(&self) -> Vec<(Widget, Rect)> {
        let choices = (0..CHOICES.len()).map(|index| (Widget::Choice(index), choice(index)));
        choices.chain(self.hits.rows(HITS).map(|(index, row)| (Widget::Hit(index), row))).collect()
    }

    /// Left and right choose a button; up and down go through the hits.
    pub(super) fn handle(&mut self, gesture: Gesture, sounds: &mut SoundQueue) -> Option<Request> {
        match gesture {
            Gesture::Move(Vec2 { x: 0.0, y }) => drop(self.hits.step(y as isize, HITS)),
            Gesture::Move(Vec2 { x, .. }) => {
                if let Widget::Choice(index) = &mut self.cursor.at {
                    *index = index.saturating_add_signed(x as isize).min(CHOICES.len() - 1);
                }
            }
            Gesture::Scroll(rows) => drop(self.hits.step(rows, HITS)),
            _ => {
                let before = self.cursor.at;
                let act = self.cursor.follow(gesture, &self.widgets(), sounds);
                if let Widget::Hit(index) = self.cursor.at {
                    self.hits.choose(index, HITS);
                    self.cursor.at = before;
                }
                if let Some(CursorAction::Choose(Widget::Choice(index))) = act {
                    return Some(CHOICES[index].1);
                }
            }
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, run: &Run) {
        let colors = canvas.colors;
        let state = &run.state;
        canvas.fill(canvas.bounds.expand(30.0), colors.glass.with_alpha(0.3));
        let place = format!("{}, {}", state.sector(&run.rules).name, state.layout(&run.rules).name);
        let blow = state.killing_blow();
        let died = blow.is_some();
        let title = if died { "Shut down" } else { "Victory" };
        let list = if died { "What killed you" } else { "Your last hits" };
        let tint = if died { colors.danger } else { colors.accent };
        let story = match blow {
            Some(blow) => format!("{} · {place}", blow.source),
            None => "Every sector is clear. The machine is yours".to_owned(),
        };
        canvas.text(pos2(68.0, 88.0), Align2::LEFT_CENTER, title, Font::Hero, tint);
        let at = pos2(72.0, 146.0);
        canvas.outlined_text(at, Align2::LEFT_CENTER, &story, Font::Heading, colors.text);

        totals(canvas, state).show(canvas, pos2(72.0, TOP), 372.0);
        build(canvas, run).show(canvas, pos2(356.0, TOP), 372.0);
        let area = Rect::from_min_max(pos2(HITS.left() - 14.0, TOP), HITS.max + vec2(12.0, 14.0));
        canvas.panel(area, tint);
        canvas.subheading(HITS.min - vec2(0.0, 17.0), HITS.width(), list);
        self.hits.list(canvas, HITS);
        let corner = HITS.left_bottom() + vec2(-14.0, 26.0);
        self.hits.receipt(canvas, Rect::from_min_max(corner, pos2(1208.0, 690.0)));
        earnings(canvas, rect(72.0, 560.0, 676.0, 62.0), &self.payout);
        for (index, (label, _)) in CHOICES.iter().enumerate() {
            canvas.button(choice(index), label, self.cursor.at == Widget::Choice(index));
        }
    }
}

fn choice(index: usize) -> Rect {
    rect(76.0 + 227.0 * index as f32, 640.0, 215.0, 46.0)
}

fn totals<'a>(canvas: &Canvas<'a>, state: &State) -> Column<'a> {
    let summary = &state.summary;
    let mut column = Column::new(canvas, 272.0, canvas.colors.accent);
    column.subheading("The run");
    let rows = [
        ("Time", clock(state.tick)),
        ("Rooms cleared", summary.rooms.to_string()),
        ("Kills", summary.kills.to_string()),
        ("Elites", summary.elites.to_string()),
        ("Bosses", summary.bosses.to_string()),
        ("Damage dealt", figure(summary.damage_dealt)),
        ("Biggest hit", figure(summary.biggest_hit)),
        ("Damage taken", figure(summary.damage_taken)),
        ("Repaired", figure(summary.healed)),
        ("Items found", summary.drops.to_string()),
        ("Scrap earned", summary.scrap_earned.to_string()),
        ("Seed", state.seed.to_string()),
    ];
    for (label, value) in rows {
        column.y += 6.0;
        column.pair(label, &value, canvas.colors.text);
    }
    column
}

/// What was worn, and where the damage came from.
fn build<'a>(canvas: &Canvas<'a>, run: &Run) -> Column<'a> {
    let colors = canvas.colors;
    let summary = &run.state.summary;
    let mut column = Column::new(canvas, 392.0, colors.accent);
    column.subheading("The build");
    let row = column.take(62.0);
    for (index, slot) in Slot::ALL.into_iter().enumerate() {
        let pitch = (row.width() + 6.0) / Slot::ALL.len() as f32;
        let place =
            rect(row.left() + pitch * index as f32, row.top() + 4.0, pitch - 6.0, pitch - 6.0);
        cell(&mut column.canvas, place, run.state.inventory.worn(slot));
    }
    column.subheading("Damage by source");
    let mut sources: Vec<_> = summary.damage_by_source.iter().collect();
    sources.sort_by(|a, b| b.1.total_cmp(a.1));
    for &(name, damage) in sources.iter().take(6) {
        let value = format!("{:.0}%", 100.0 * damage / summary.damage_dealt.max(*damage));
        column.pair(name, &value, colors.text);
        let track =
            span(column.take(15.0), 0.0, 1.0).shrink2(vec2(0.0, 5.0)).translate(vec2(0.0, -3.0));
        column.canvas.bar(track, 0.0, 1.0, colors.well);
        column.canvas.bar(track, 0.0, damage / sources[0].1, colors.accent);
    }
    column
}

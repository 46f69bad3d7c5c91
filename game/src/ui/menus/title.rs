//! The title and pause screens: a column of buttons.

use egui::{Align2, Rect, pos2, vec2};

use super::MenuContext;
use super::dialog::Dialog;
use super::parts::thousands;
use crate::career::{Career, Store};
use crate::controls::{self, ACTIONS};
use crate::run::Run;
use crate::sound::Cue;
use crate::ui::canvas::Font;
use crate::ui::cursor::{Cursor, CursorAction};
use crate::ui::ledger::clock;
use crate::ui::widgets::{Column, rect};
use crate::ui::{Canvas, Gesture, PAGE, Request, Tab, wrapped};

const LEFT: f32 = 96.0;
const TOP: f32 = 306.0;

pub struct Menu {
    paused: bool,
    cursor: Cursor<usize>,
    dialog: Option<Dialog<Request>>,
}

impl Menu {
    pub fn title() -> Self {
        Self { paused: false, cursor: Cursor::new(0), dialog: None }
    }

    pub fn pause() -> Self {
        Self { paused: true, ..Self::title() }
    }

    fn choices(&self, career: &Career) -> Vec<(&'static str, Request)> {
        let first: &[_] = match (self.paused, &career.run) {
            (true, _) => &[("Resume", Request::Play), ("Inventory", Request::Inventory)],
            (false, Some(_)) => &[("Continue", Request::Play), ("New run", Request::Abandon)],
            (false, None) => &[("Start a run", Request::Play)],
        };
        let rest: &[_] = match self.paused {
            true => &[
                ("Settings", Request::Settings),
                ("Abandon the run", Request::Abandon),
                ("Save and leave", Request::Title),
            ],
            false => &[
                ("Locker", Request::Workshop(Tab::Locker)),
                ("Shop", Request::Workshop(Tab::Shop)),
                ("Tree", Request::Workshop(Tab::Tree)),
                ("Settings", Request::Settings),
            ],
        };
        [first, rest, &[("Quit", Request::Quit)]].concat()
    }

    fn buttons(count: usize) -> Vec<(usize, Rect)> {
        (0..count)
            .map(|index| (index, rect(LEFT, TOP + 47.0 * index as f32, 300.0, 40.0)))
            .collect()
    }

    pub fn handle(&mut self, gesture: Gesture, context: &mut MenuContext) -> Option<Request> {
        let MenuContext { store, sounds, .. } = context;
        if self.dialog.is_some() {
            return Dialog::answer(&mut self.dialog, gesture, sounds);
        }
        let choices = self.choices(store.career());
        let chosen = match gesture {
            Gesture::Back => return self.paused.then_some(Request::Play),
            Gesture::Move(way) if way.y != 0.0 => {
                sounds.play(Cue::Focus);
                self.cursor.at = wrapped(self.cursor.at, way.y as isize, choices.len());
                return None;
            }
            _ => self.cursor.follow(gesture, &Self::buttons(choices.len()), sounds)?,
        };
        let CursorAction::Choose(index) = chosen else { return None };
        let request = choices[index].1;
        let dialog = match (request, store.trouble()) {
            (Request::Abandon, _) => {
                let text = "It ends here and its items are lost. \
                     You are paid the credits that it has earned so far.";
                Dialog::new("Abandon the run in progress?".into(), text.into(), "Abandon", request)
            }
            (Request::Quit, Some(trouble)) if store.is_saving() => {
                let text = format!("{trouble}. The game tries again for as long as it runs.");
                Dialog::new("Quit without saving?".into(), text, "Quit", request)
            }
            _ => return Some(request),
        };
        dialog.defaulting_to_no().open(&mut self.dialog, sounds);
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, run: &Run, store: &Store) {
        let colors = canvas.colors;
        let state = &run.state;
        let career = store.career();
        shade(canvas);
        let choices = self.choices(career);
        for (index, place) in Self::buttons(choices.len()) {
            canvas.button(place, choices[index].0, index == self.cursor.at);
        }
        let hints =
            [(controls::UP, ""), (controls::DOWN, "Choose"), (controls::CONFIRM, "Confirm")];
        let hints = canvas.hints(pos2(LEFT - 8.0, 684.0), Align2::LEFT_CENTER, &hints);
        let place =
            format!("{} · {}", state.sector(&run.rules).name, state.layout(&run.rules).name);
        let footnote = if self.paused {
            let at = pos2(LEFT - 4.0, 200.0);
            canvas.text(at, Align2::LEFT_CENTER, "Paused", Font::Hero, colors.text);
            let at = pos2(LEFT, 256.0);
            canvas.text(at, Align2::LEFT_CENTER, &place, Font::Caption, colors.accent);
            reminder(canvas);
            if let Request::Title | Request::Quit = choices[self.cursor.at].1 {
                let remark = if state.room.cleared {
                    "The run will go on from here"
                } else {
                    "This room will start again"
                };
                let beside =
                    Self::buttons(choices.len())[self.cursor.at].1.right_center() + vec2(20.0, 0.0);
                canvas.outlined_text(
                    beside,
                    Align2::LEFT_CENTER,
                    remark,
                    Font::Caption,
                    colors.text,
                );
            }
            format!("Seed {} · {}", state.seed, clock(state.tick))
        } else {
            logo(canvas);
            records(canvas, store);
            if career.run.is_some() {
                let place = format!("{place} · {}", clock(state.tick));
                let at = pos2(LEFT + 320.0, TOP + 20.0);
                canvas.outlined_text(at, Align2::LEFT_CENTER, &place, Font::Caption, colors.text);
            }
            format!("Version {} · seed {}", env!("CARGO_PKG_VERSION"), state.seed)
        };
        let at = hints.right_center() + vec2(14.0, 0.0);
        canvas.outlined_text(at, Align2::LEFT_CENTER, &footnote, Font::Small, colors.text);
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas);
        }
    }
}

/// Darkens the left of the screen, where the buttons are.
fn shade(canvas: &mut Canvas) {
    let glass = canvas.colors.glass;
    let bounds = canvas.bounds.expand(30.0);
    let (solid, fading) = bounds
        .intersect(Rect::everything_left_of(0.7 * PAGE.x))
        .split_left_right_at_x(0.28 * PAGE.x);
    for part in [solid, fading] {
        let corners = [part.left_top(), part.right_top(), part.right_bottom(), part.left_bottom()];
        canvas.gradient(&corners, |corner| {
            glass.with_alpha(if corner.x < fading.right() { 0.86 } else { 0.0 })
        });
    }
}

fn logo(canvas: &mut Canvas) {
    let colors = canvas.colors;
    canvas.text(pos2(LEFT, 124.0), Align2::LEFT_CENTER, "Circuit", Font::Hero, colors.text);
    let at = pos2(LEFT - 12.0, 192.0);
    let mind = canvas.text(at, Align2::LEFT_CENTER, "Mind", Font::Hero, colors.accent);
    // Three traces run on from the name, each to a pad, with a spark travelling along.
    for (lane, length) in [(-1.0_f32, 96.0), (0.0, 132.0), (1.0, 70.0)] {
        let start = mind.right_center() + vec2(16.0 - 3.0 * lane, 17.0 * lane);
        let pad = start + vec2(length, 0.0);
        canvas.line([start, pad - vec2(5.0, 0.0)], 3.0, colors.accent);
        canvas.circle(pad, 5.0, 3.0, colors.accent);
        let at = start.lerp(pad, (canvas.time * 60.0 / length + lane).rem_euclid(1.0));
        canvas.disc(at, 3.0, colors.text);
    }
    let label = "A small robot inside a giant machine";
    canvas.text(pos2(LEFT, 254.0), Align2::LEFT_CENTER, label, Font::Caption, colors.text);
}

/// The balance and the records once there are any, and any news of the career.
fn records(canvas: &mut Canvas, store: &Store) {
    let colors = canvas.colors;
    let career = store.career();
    let records = &career.records;
    if records.runs > 0 {
        let plate = rect(756.0, 30.0, 500.0, 40.0);
        canvas.panel(plate, colors.credits);
        let record = format!(
            "Runs {} · wins {} · most rooms {}",
            thousands(records.runs),
            thousands(records.wins),
            records.most_rooms
        );
        let at = plate.left_center() + vec2(18.0, 0.0);
        canvas.clipped(at, 290.0, &record, Font::Small, colors.muted);
        canvas.balance(plate.right_center() - vec2(18.0, 0.0), career.credits);
    }
    if let Some(note) = &store.note {
        let mut column = Column::new(canvas, 500.0, colors.danger);
        column.subheading("Your profile");
        column.paragraph(note, Font::Body, colors.text);
        let top = 699.0 - column.size().y.min(300.0);
        column.show(canvas, pos2(756.0, top), 300.0);
    }
}

/// The controls as they are bound now.
fn reminder(canvas: &mut Canvas) {
    let mut column = Column::new(canvas, 320.0, canvas.colors.accent);
    column.subheading("Controls");
    for (name, binding) in ACTIONS {
        let row = column.take(29.0);
        let at = row.left_center();
        column.canvas.text(at, Align2::LEFT_CENTER, name, Font::Body, canvas.colors.text);
        let mut key = canvas.layer();
        let width = key.key(row.right_center(), binding);
        column.canvas.paste(key, vec2(-width, 0.0), 1.0);
    }
    column.show(canvas, pos2(PAGE.x - LEFT - 320.0, 156.0), 500.0);
}

//! The title and pause screens: a column of buttons.

use egui::{Align2, Rect, pos2, vec2};

use super::Home;
use super::dialog::Dialog;
use super::parts::thousands;
use crate::career::{Career, Store};
use crate::controls::{self, ACTIONS};
use crate::run::Run;
use crate::sound::Cue;
use crate::ui::canvas::Type;
use crate::ui::cursor::{Act, Cursor};
use crate::ui::ledger::clock;
use crate::ui::widgets::{Column, rect};
use crate::ui::{Canvas, Gesture, PAGE, Request, Tab};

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

    fn targets(count: usize) -> Vec<(usize, Rect)> {
        (0..count)
            .map(|index| (index, rect(LEFT, TOP + 47.0 * index as f32, 300.0, 40.0)))
            .collect()
    }

    pub fn handle(&mut self, gesture: Gesture, home: &mut Home) -> Option<Request> {
        let Home { store, sounds, .. } = home;
        if self.dialog.is_some() {
            return Dialog::answer(&mut self.dialog, gesture, sounds);
        }
        let choices = self.choices(store.career());
        let chosen = match gesture {
            Gesture::Back => return self.paused.then_some(Request::Play),
            Gesture::Move(way) if way.y != 0.0 => {
                sounds.play(Cue::Focus);
                self.cursor.at = (self.cursor.at as i32 + way.y as i32)
                    .rem_euclid(choices.len() as i32) as usize;
                return None;
            }
            _ => self.cursor.follow(gesture, &Self::targets(choices.len()), sounds)?,
        };
        let Act::Choose(index) = chosen else { return None };
        let request = choices[index].1;
        let (title, text, yes) = match (request, store.trouble()) {
            (Request::Abandon, _) => {
                let text = "It ends here and its items are lost. You are paid the credits that it has \
                     earned so far.";
                ("Abandon the run in progress?", text.to_owned(), "Abandon")
            }
            (Request::Quit, Some(trouble)) if store.is_saving() => (
                "Quit without saving?",
                format!("{trouble}. The game tries again for as long as it runs."),
                "Quit",
            ),
            _ => return Some(request),
        };
        Dialog::new(title.to_owned(), text, yes, request).wary().open(&mut self.dialog, sounds);
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, run: &Run, store: &Store) {
        let colors = canvas.colors;
        let state = &run.state;
        let career = store.career();
        shade(canvas);
        let choices = self.choices(career);
        for (index, place) in Self::targets(choices.len()) {
            canvas.button(place, choices[index].0, index == self.cursor.at);
        }
        let hints =
            [(controls::UP, ""), (controls::DOWN, "Choose"), (controls::CONFIRM, "Confirm")];
        let hints = canvas.hints(pos2(LEFT - 8.0, 684.0), Align2::LEFT_CENTER, &hints);
        let place =
            format!("{} · {}", state.sector(&run.rules).name, state.layout(&run.rules).name);
        let footnote = if self.paused {
            canvas.text(
                pos2(LEFT - 4.0, 200.0),
                Align2::LEFT_CENTER,
                "Paused",
                Type::Hero,
                colors.text,
            );
            canvas.text(
                pos2(LEFT, 256.0),
                Align2::LEFT_CENTER,
                &place,
                Type::Caption,
                colors.accent,
            );
            reminder(canvas);
            if let Request::Title | Request::Quit = choices[self.cursor.at].1 {
                let remark = if state.room.cleared {
                    "The run will go on from here"
                } else {
                    "This room will start again"
                };
                let beside =
                    Self::targets(choices.len())[self.cursor.at].1.right_center() + vec2(20.0, 0.0);
                canvas.rimmed(beside, Align2::LEFT_CENTER, remark, Type::Caption, colors.text);
            }
            format!("Seed {} · {}", state.seed, clock(state.tick))
        } else {
            logo(canvas);
            records(canvas, store);
            if career.run.is_some() {
                let place = format!("{place} · {}", clock(state.tick));
                canvas.rimmed(
                    pos2(LEFT + 320.0, TOP + 20.0),
                    Align2::LEFT_CENTER,
                    &place,
                    Type::Caption,
                    colors.text,
                );
            }
            format!("Version {} · seed {}", env!("CARGO_PKG_VERSION"), state.seed)
        };
        canvas.rimmed(
            hints.right_center() + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            &footnote,
            Type::Small,
            colors.text,
        );
        self.dialog.iter().for_each(|dialog| dialog.draw(canvas));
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
        canvas.wash(&corners, |corner| {
            glass.with_alpha(if corner.x < fading.right() { 0.86 } else { 0.0 })
        });
    }
}

fn logo(canvas: &mut Canvas) {
    let colors = canvas.colors;
    canvas.text(pos2(LEFT, 124.0), Align2::LEFT_CENTER, "Circuit", Type::Hero, colors.text);
    let mind = canvas.text(
        pos2(LEFT - 12.0, 192.0),
        Align2::LEFT_CENTER,
        "Mind",
        Type::Hero,
        colors.accent,
    );
    // Three traces run on from the name, each to a pad, with a spark travelling along.
    for (lane, length) in [(-1.0_f32, 96.0), (0.0, 132.0), (1.0, 70.0)] {
        let start = mind.right_center() + vec2(16.0 - 3.0 * lane, 17.0 * lane);
        let pad = start + vec2(length, 0.0);
        canvas.line([start, pad - vec2(5.0, 0.0)], 3.0, colors.accent);
        canvas.circle(pad, 5.0, 3.0, colors.accent);
        canvas.disc(
            start.lerp(pad, (canvas.time * 60.0 / length + lane).rem_euclid(1.0)),
            3.0,
            colors.text,
        );
    }
    canvas.text(
        pos2(LEFT, 254.0),
        Align2::LEFT_CENTER,
        "A small robot inside a giant machine",
        Type::Caption,
        colors.text,
    );
}

/// The purse and the records once there are any, and any news of the career.
fn records(canvas: &mut Canvas, store: &Store) {
    let colors = canvas.colors;
    let career = store.career();
    let records = &store.career().records;
    if records.runs > 0 {
        let plate = rect(756.0, 30.0, 500.0, 40.0);
        canvas.panel(plate, colors.credits);
        let record = format!(
            "Runs {} · wins {} · most rooms {}",
            thousands(records.runs),
            thousands(records.wins),
            records.most_rooms
        );
        canvas.clipped(
            plate.left_center() + vec2(18.0, 0.0),
            290.0,
            &record,
            Type::Small,
            colors.muted,
        );
        canvas.purse(plate.right_center() - vec2(18.0, 0.0), career.credits);
    }
    if let Some(note) = &store.note {
        let mut column = Column::new(canvas, 500.0, colors.danger);
        column.rubric("Your profile");
        column.paragraph(note, Type::Body, colors.text);
        let top = 699.0 - column.size().y.min(300.0);
        column.show(canvas, pos2(756.0, top), 300.0);
    }
}

/// The controls as they are bound now.
fn reminder(canvas: &mut Canvas) {
    let mut column = Column::new(canvas, 320.0, canvas.colors.accent);
    column.rubric("Controls");
    for (name, binding) in ACTIONS {
        let row = column.take(29.0);
        column.canvas.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            name,
            Type::Body,
            canvas.colors.text,
        );
        let mut key = canvas.layer();
        let width = key.key(row.right_center(), binding);
        column.canvas.paste(key, vec2(-width, 0.0), 1.0);
    }
    column.show(canvas, pos2(PAGE.x - LEFT - 320.0, 156.0), 500.0);
}

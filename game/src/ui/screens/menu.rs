//! The title and pause screens: a column of buttons.

use egui::{Align2, Rect, pos2, vec2};

use super::Request;
use crate::controls::{self, Binding};
use crate::run::Run;
use crate::ui::canvas::Type;
use crate::ui::cursor::{Act, Cursor};
use crate::ui::ledger::clock;
use crate::ui::widgets::{Column, rect};
use crate::ui::{Canvas, Gesture, PAGE};

const LEFT: f32 = 96.0;

pub struct Menu {
    choices: &'static [(&'static str, Request)],
    top: f32,
    cursor: Cursor<usize>,
}

impl Menu {
    pub fn title() -> Self {
        Self { choices: &[("Start a run", Request::Play), ("Quit", Request::Quit)], top: 420.0, cursor: Cursor::new(0) }
    }

    pub fn pause() -> Self {
        let choices = &[
            ("Resume", Request::Play),
            ("Inventory", Request::Inventory),
            ("Abandon the run", Request::Title),
            ("Quit", Request::Quit),
        ];
        Self { choices, top: 300.0, cursor: Cursor::new(0) }
    }

    fn targets(&self) -> Vec<(usize, Rect)> {
        (0..self.choices.len()).map(|index| (index, rect(LEFT, self.top + 56.0 * index as f32, 300.0, 46.0))).collect()
    }

    pub(super) fn handle(&mut self, gesture: Gesture) -> Option<Request> {
        match self.cursor.follow(gesture, &self.targets())? {
            Act::Choose(index) => Some(self.choices[index].1),
            Act::Drag { .. } => None,
        }
    }

    /// Shades the left of the screen, and draws the buttons there.
    fn draw(&self, canvas: &mut Canvas, footnote: &str) {
        let (glass, bounds) = (canvas.colors.glass, canvas.bounds.expand(30.0));
        let (solid, fading) =
            bounds.intersect(Rect::everything_left_of(0.7 * PAGE.x)).split_left_right_at_x(0.28 * PAGE.x);
        for part in [solid, fading] {
            let corners = [part.left_top(), part.right_top(), part.right_bottom(), part.left_bottom()];
            canvas.wash(&corners, |corner| glass.with_alpha(if corner.x < fading.right() { 0.86 } else { 0.0 }));
        }
        for (index, place) in self.targets() {
            canvas.button(place, self.choices[index].0, index == self.cursor.at);
        }
        let hints = [(controls::UP, ""), (controls::DOWN, "Choose"), (controls::CONFIRM, "Confirm")];
        canvas.hints(pos2(LEFT - 8.0, 640.0), Align2::LEFT_CENTER, &hints);
        canvas.text(pos2(LEFT, 674.0), Align2::LEFT_CENTER, footnote, Type::Small, canvas.colors.muted);
    }

    pub(super) fn draw_title(&self, canvas: &mut Canvas, run: &Run) {
        let colors = canvas.colors;
        self.draw(canvas, &format!("Version {} · seed {}", env!("CARGO_PKG_VERSION"), run.state.seed));
        canvas.text(pos2(LEFT, 232.0), Align2::LEFT_CENTER, "Circuit", Type::Hero, colors.text);
        let mind = canvas.text(pos2(LEFT - 12.0, 300.0), Align2::LEFT_CENTER, "Mind", Type::Hero, colors.accent);
        // Three traces run on from the name, each to a pad, with a spark travelling along.
        for (lane, length) in [(-1.0_f32, 96.0), (0.0, 132.0), (1.0, 70.0)] {
            let start = mind.right_center() + vec2(16.0 - 3.0 * lane, 17.0 * lane);
            let pad = start + vec2(length, 0.0);
            canvas.line([start, pad - vec2(5.0, 0.0)], 3.0, colors.accent);
            canvas.circle(pad, 5.0, 3.0, colors.accent);
            canvas.disc(start.lerp(pad, (canvas.time * 60.0 / length + lane).rem_euclid(1.0)), 3.0, colors.text);
        }
        canvas.text(
            pos2(LEFT, 364.0),
            Align2::LEFT_CENTER,
            "A small robot inside a giant machine",
            Type::Caption,
            colors.text,
        );
    }

    pub(super) fn draw_pause(&self, canvas: &mut Canvas, run: &Run) {
        let (colors, state) = (canvas.colors, &run.state);
        self.draw(canvas, &format!("Seed {} · {}", state.seed, clock(state.tick)));
        canvas.text(pos2(LEFT - 4.0, 200.0), Align2::LEFT_CENTER, "Paused", Type::Hero, colors.text);
        let place = format!("{} · {}", state.sector(&run.rules).name, state.layout(&run.rules).name);
        canvas.text(pos2(LEFT, 256.0), Align2::LEFT_CENTER, &place, Type::Caption, colors.accent);

        let mut column = Column::new(canvas, 320.0, colors.accent);
        column.rubric("Controls");
        for (name, bindings) in CONTROLS {
            let row = column.take(30.0);
            column.canvas.text(row.left_center(), Align2::LEFT_CENTER, name, Type::Body, colors.text);
            bindings.iter().fold(row.center() + vec2(60.0, 0.0), |at, &binding| {
                at + vec2(column.canvas.key(at, binding) + 4.0, 0.0)
            });
        }
        column.show(canvas, pos2(PAGE.x - LEFT - 320.0, 170.0), 500.0);
    }
}

const CONTROLS: [(&str, &[Binding]); 10] = [
    ("Run", &[controls::LEFT, controls::RIGHT]),
    ("Jump", &[controls::JUMP]),
    ("Drop through a platform", &[controls::DOWN]),
    ("Dash", &[controls::DASH]),
    ("Strike", &[controls::STRIKE]),
    ("Shoot", &[controls::SHOOT]),
    ("Skills", &controls::SKILLS),
    ("Pick up, enter, repair", &[controls::INTERACT]),
    ("Equip where it lies", &[controls::EQUIP]),
    ("Inventory", &[controls::INVENTORY]),
];

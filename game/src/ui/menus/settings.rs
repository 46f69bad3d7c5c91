//! The settings screen. Every change takes effect, and is saved, as it is made.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use ferrite::app::Button;

use super::MenuContext;
use super::bindings::BindingsPage;
use super::options::{COMFORT, Control, DISPLAY, Row, SOUND, STEP};
use super::parts::{Hover, TabBar, TabBarAction, Tone};
use crate::career::{Career, Store};
use crate::controls::{CONFIRM, DOWN, LEFT, RIGHT, UP};
use crate::glyph::Glyph;
use crate::sound::{Cue, SoundQueue};
use crate::ui::canvas::Font;
use crate::ui::widgets::{Column, leaning, rect, span};
use crate::ui::{Canvas, Gesture, Request, wrapped};

const TAB_BAR: TabBar = TabBar(&["Display", "Sound", "Comfort", "Controls"]);
const SECTIONS: [Section; 4] =
    [Section::Display, Section::Sound, Section::Comfort, Section::Controls];

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Display,
    Sound,
    Comfort,
    Controls,
}

pub struct SettingsScreen {
    section: Section,
    /// Where Back leads.
    exit: Request,
    row: usize,
    /// The mouse is holding the row's slider.
    sliding: bool,
    bindings: BindingsPage,
    hover: Hover,
}

fn row_place(index: usize) -> Rect {
    rect(24.0, 106.0 + 74.0 * index as f32, 868.0, 64.0)
}

fn control_place(index: usize) -> Rect {
    Align2::RIGHT_CENTER
        .anchor_size(row_place(index).right_center() - vec2(26.0, 0.0), vec2(320.0, 36.0))
}

fn track(control: Rect) -> Rect {
    control.with_max_x(control.right() - 70.0).shrink2(vec2(0.0, 13.0))
}

impl SettingsScreen {
    pub fn is_over_a_run(&self) -> bool {
        self.exit == Request::Pause
    }

    pub fn new(section: Section, exit: Request) -> Self {
        Self {
            section,
            exit,
            row: 0,
            sliding: false,
            bindings: BindingsPage::default(),
            hover: Hover::default(),
        }
    }

    fn rows(&self) -> &'static [Row] {
        [DISPLAY, SOUND, COMFORT, &[]][self.section as usize]
    }

    /// True if a slot was waiting for a button, in which case the press is used up.
    pub fn capture(&mut self, button: Button, store: &mut Store, sounds: &mut SoundQueue) -> bool {
        self.bindings.capture(button, store, sounds)
    }

    pub fn update(&mut self, seconds: f32) {
        self.bindings.update(seconds);
    }

    pub fn handle(&mut self, gesture: Gesture, context: &mut MenuContext) -> Option<Request> {
        self.hover.follow(gesture);
        match TAB_BAR.follow(gesture, self.section as usize) {
            Some(TabBarAction::Back) => return Some(self.exit),
            Some(TabBarAction::Tab(index)) => {
                context.sounds.play(Cue::Tab);
                *self = Self { hover: self.hover, ..Self::new(SECTIONS[index], self.exit) };
            }
            None if self.section == Section::Controls => self.bindings.handle(gesture, context),
            None => {
                let row = self.row;
                let revision = context.store.revision();
                context.store.edit(|career| self.operate(gesture, career));
                if context.store.revision() != revision {
                    let slid = matches!(self.rows()[self.row].control, Control::Slider(..));
                    context.sounds.play(if slid { Cue::Slide } else { Cue::Toggle });
                } else if self.row != row {
                    context.sounds.play(Cue::Focus);
                }
            }
        }
        None
    }

    fn operate(&mut self, gesture: Gesture, career: &mut Career) {
        let rows = self.rows();
        let under = |at: Pos2| (0..self.rows().len()).find(|&row| row_place(row).contains(at));
        if let (Gesture::Point(at) | Gesture::Grab(at), false) = (gesture, self.sliding) {
            self.row = under(at).unwrap_or(self.row);
        }
        let control = &rows[self.row].control;
        let place = control_place(self.row);
        let settings = &mut career.settings;
        let clicked = matches!(gesture, Gesture::Grab(at) if place.expand(12.0).contains(at));
        match (gesture, control) {
            (Gesture::Move(Vec2 { x: 0.0, y }), _) => {
                self.row = wrapped(self.row, y as isize, rows.len())
            }
            (Gesture::Move(way), _) => control.step(settings, way.x as i32),
            (Gesture::Release(_), _) => self.sliding = false,
            (Gesture::Grab(at) | Gesture::Point(at), Control::Slider(field, range))
                if clicked || self.sliding =>
            {
                let values = *range.start() as f32..=*range.end() as f32;
                let value = egui::remap_clamp(at.x, track(place).x_range(), values);
                *field(settings) = (value / STEP as f32).round() as u32 * STEP;
                self.sliding = true;
            }
            _ if !clicked && gesture != Gesture::Confirm => {}
            (_, Control::Switch(field)) => *field(settings) ^= true,
            (_, Control::Relearn) => career.learned.clear(),
            (Gesture::Grab(at), _) if at.x < place.left() + place.width() / 3.0 => {
                control.step(settings, -1)
            }
            _ => control.step(settings, 1),
        }
    }

    /// `in_effect` says what is being drawn now, and by what.
    pub fn draw(&self, canvas: &mut Canvas, career: &Career, in_effect: &[(&str, String)]) {
        let colors = canvas.colors;
        canvas.fill(canvas.bounds.expand(30.0), colors.glass.with_alpha(0.62));
        TAB_BAR.draw(canvas, self.section as usize, self.hover);
        let Some(chosen) = self.rows().get(self.row) else {
            return self.bindings.draw(canvas, &career.settings.bindings, self.hover);
        };
        for (index, row) in self.rows().iter().enumerate() {
            let place = row_place(index);
            canvas.tile(place, index == self.row, Hover::default());
            let at = place.left_center() + vec2(24.0, 0.0);
            canvas.text(at, Align2::LEFT_CENTER, row.name, Font::Heading, colors.text);
            draw_control(canvas, row, control_place(index), career, self.hover);
        }
        let mut column = Column::new(canvas, 340.0, colors.accent);
        column.subheading(chosen.name);
        column.paragraph(chosen.about, Font::Body, colors.text);
        if self.section == Section::Display {
            column.y += 8.0;
            column.subheading("In effect");
            for (name, value) in in_effect.iter() {
                column.paragraph(&format!("{name}: {value}"), Font::Small, colors.muted);
            }
        }
        column.show(canvas, pos2(916.0, 106.0), 542.0);
        let hints = [(UP, ""), (DOWN, "Choose"), (LEFT, ""), (RIGHT, ""), (CONFIRM, "Change")];
        canvas.footer(&hints, "Changes are saved as you make them");
    }
}

fn draw_control(canvas: &mut Canvas, row: &Row, place: Rect, career: &Career, hover: Hover) {
    let colors = canvas.colors;
    let settings = &mut career.settings.clone();
    match &row.control {
        Control::Switch(field) => {
            let on = *field(settings);
            let slot = place.with_min_x(place.right() - 76.0).shrink2(vec2(0.0, 4.0));
            let slid =
                canvas.animate(row.name, f32::from(on), canvas.theme.motion.seconds.0 / 2.0) / 2.0;
            let color = if on { colors.accent.with_alpha(0.25) } else { colors.well };
            canvas.bar(slot, 0.0, 1.0, color);
            canvas.outline(leaning(slot), 1.0, if on { colors.accent } else { colors.edge });
            let color = if on { colors.accent } else { colors.muted };
            canvas.bar(slot.shrink(3.0), slid, slid + 0.5, color);
            let word = if on { "On" } else { "Off" };
            let at = slot.left_center() - vec2(18.0, 0.0);
            canvas.text(at, Align2::RIGHT_CENTER, word, Font::Strong, colors.text);
        }
        Control::Slider(field, range) => {
            let value = *field(settings);
            let bar = track(place);
            let share = (value - range.start()) as f32 / (range.end() - range.start()) as f32;
            canvas.bar(bar, 0.0, 1.0, colors.edge);
            canvas.bar(bar, 0.0, share, colors.accent);
            canvas.polygon(leaning(span(bar, share, share).expand2(vec2(5.0, 7.0))), colors.text);
            let at = place.right_center();
            canvas.text(at, Align2::RIGHT_CENTER, &format!("{value}%"), Font::Strong, colors.text);
        }
        Control::Stepper(field, range) => {
            let value = *field(settings);
            let step_of = |value: u32| ((value - range.start()) / STEP) as usize;
            stepper(
                canvas,
                place,
                &format!("{value}%"),
                step_of(value),
                step_of(range.end() + STEP),
            );
        }
        Control::Choice { names, get, .. } => {
            stepper(canvas, place, names[get(settings)], get(settings), names.len())
        }
        Control::Relearn if career.learned.is_empty() => {
            canvas.action(place, "All still to come", Tone::Disabled, hover)
        }
        Control::Relearn => canvas.action(place, "Show them again", Tone::Plain, hover),
    }
}

/// A value between two arrows, over a pip for each value that there is.
fn stepper(canvas: &mut Canvas, place: Rect, text: &str, index: usize, count: usize) {
    let colors = canvas.colors;
    canvas.bar(place, 0.0, 1.0, colors.well);
    canvas.glyph(Glyph::Left, place.left_center() + vec2(22.0, 0.0), 14.0, colors.accent);
    canvas.glyph(Glyph::Right, place.right_center() - vec2(22.0, 0.0), 14.0, colors.accent);
    let at = place.center() - vec2(0.0, 3.0);
    canvas.text(at, Align2::CENTER_CENTER, text, Font::Strong, colors.text);
    for pip in 0..count {
        let centre =
            place.center_bottom() + vec2(16.0 * (pip as f32 - (count - 1) as f32 / 2.0), -6.0);
        let color = if pip == index { colors.accent } else { colors.edge };
        canvas.fill(Rect::from_center_size(centre, vec2(12.0, 2.0)), color);
    }
}

//! The questions that Studio asks: a name, a path, or whether to delete something that is in use.

mod purpose;
pub mod system;

use egui::{Align, Key, Layout, ScrollArea, Ui};
use ferrite::render::Renderer;

use super::session::Session;
use super::{actions, names, theme, widgets};
pub use purpose::Purpose;
use system::{Chooser, Outcome, Pending, Request};

pub enum Dialog {
    Ask(Box<Question>),
    Delete { paths: Vec<String>, users: Vec<String> },
    Problems(Vec<String>),
}

/// A question for a path also opens the system's dialog, and takes whichever answer comes first.
pub struct Question {
    purpose: Purpose,
    text: String,
    /// Why the last answer was refused.
    refusal: Option<String>,
    /// Whether the text box is to take the keyboard, and then whether with all its text selected.
    focus: Option<bool>,
    should_browse: bool,
    browsing: Option<Pending>,
}

impl Session {
    pub fn ask(&mut self, purpose: Purpose, suggestion: &str) {
        let question = Question {
            purpose,
            text: suggestion.to_owned(),
            refusal: None,
            focus: Some(true),
            should_browse: true,
            browsing: None,
        };
        self.dialog = Some(Dialog::Ask(Box::new(question)));
    }

    pub fn ask_for_path(&mut self, purpose: Purpose, name: &str) {
        self.ask(purpose, &names::of_file(&self.last_folder.join(name)));
    }
}

pub fn show(ui: &Ui, session: &mut Session, renderer: &mut Renderer, chooser: &Chooser) {
    let Some(mut dialog) = session.dialog.take() else { return };
    let modal = egui::Modal::new(egui::Id::unique("dialog")).frame(egui::Frame::window(ui.style()));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(400.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        match &mut dialog {
            Dialog::Ask(question) => {
                question.show(ui, session, renderer);
                question.browse(ui, session, renderer, chooser);
            }
            Dialog::Delete { paths, users } => confirm_deletion(ui, session, paths, users),
            Dialog::Problems(problems) => list_problems(ui, problems),
        }
    });
    if shown.should_close() {
        ui.request_repaint();
    } else {
        session.dialog = Some(dialog);
    }
}

impl Question {
    fn show(&mut self, ui: &mut Ui, session: &mut Session, renderer: &mut Renderer) {
        let words = self.purpose.words();
        ui.heading(words.title);
        let text_box = ui.add(widgets::text_box(&mut self.text, "")).accessible_name("Answer");
        if let Some(select_all) = self.focus.take_if(|_| !ui.is_sizing_pass()) {
            text_box.request_focus();
            let first = if select_all { 0 } else { usize::MAX };
            widgets::select_from(ui, &text_box, first, &self.text);
        }
        match &self.refusal {
            _ if self.browsing.is_some() => {
                widgets::note(ui, "Choose in the file dialog, or type a path here.", theme::MUTED)
            }
            Some(refusal) => widgets::note(ui, refusal, theme::ERROR),
            None => widgets::note(ui, words.explanation, theme::MUTED),
        }
        let answer = self.text.trim();
        let entered = text_box.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let pressed = buttons(ui, words.button, !answer.is_empty(), |ui| {
            if self.purpose.wanted().is_some() {
                let button = egui::Button::new("Browse…");
                self.should_browse |= ui.add_enabled(self.browsing.is_none(), button).clicked();
            }
        });
        if (pressed || entered) && !answer.is_empty() {
            let has_worked = self.purpose.take_text(answer, session, renderer);
            self.conclude(ui, session, has_worked);
        }
    }

    fn browse(&mut self, ui: &Ui, session: &mut Session, renderer: &mut Renderer, with: &Chooser) {
        let Some(wanted) = self.purpose.wanted() else { return };
        if std::mem::take(&mut self.should_browse) {
            let start = names::on_disk(&self.text);
            let request = Request { title: self.purpose.words().title, wanted, start };
            self.browsing = Some(Pending::start(with, request, ui.ctx()));
        }
        let Some(outcome) = self.browsing.as_mut().and_then(|it| it.poll(ui.ctx())) else { return };
        self.browsing = None;
        ui.request_repaint();
        match outcome {
            Outcome::Chosen(paths) => {
                self.text = paths[0].display().to_string();
                let has_worked = self.purpose.take_paths(&paths, session, renderer);
                self.conclude(ui, session, has_worked);
            }
            Outcome::Cancelled => ui.close(),
            Outcome::NeverShown => {}
        }
    }

    fn conclude(&mut self, ui: &Ui, session: &mut Session, has_worked: bool) {
        if has_worked {
            ui.close();
        } else {
            self.refusal = session.message.take().map(|message| message.text);
            self.focus = Some(false);
            self.browsing = None;
        }
    }
}

fn confirm_deletion(ui: &mut Ui, session: &mut Session, paths: &[String], users: &[String]) {
    ui.heading(format!("Delete {}?", actions::describe(paths)));
    let count = names::count(users.len(), "asset");
    let warning = format!("It is used by {count}, which will show a stand-in:");
    widgets::note(ui, &warning, theme::WARNING);
    list(ui, users);
    if buttons(ui, "Delete anyway", true, |_| {}) {
        session.delete(paths);
        ui.close();
    }
}

fn list_problems(ui: &mut Ui, problems: &[String]) {
    let is_sound = problems.is_empty();
    ui.heading(if is_sound { "Nothing needs attention" } else { "What needs attention" });
    list(ui, problems);
    if ui.button("Close").clicked() {
        ui.close();
    }
}

fn list(ui: &mut Ui, lines: &[String]) {
    ScrollArea::vertical()
        .max_height(280.0)
        .show(ui, |ui| lines.iter().for_each(|line| _ = ui.label(line)));
}

/// Returns whether the main one was pressed. `others` go on the left.
fn buttons(ui: &mut Ui, verb: &str, enabled: bool, others: impl FnOnce(&mut Ui)) -> bool {
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let pressed = ui.add_enabled(enabled, widgets::primary(verb)).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), others);
            pressed
        },
    );
    row.inner
}

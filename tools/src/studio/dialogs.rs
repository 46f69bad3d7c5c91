//! The questions that Studio asks: a name, a path, or whether to delete something that is in use.

use std::path::{Path, PathBuf};

use egui::{Align, Key, Layout, ScrollArea, Ui};
use ferrite::asset::{AssetId, Kind};
use ferrite::locker::Recipe;
use ferrite::render::Renderer;

use super::history::Change;
use super::icons::Icon;
use super::session::{Memo, Session};
use super::{actions, names, previews, theme, widgets};
use crate::thumb::preset;

pub enum Dialog {
    Ask(Box<Question>),
    Delete { paths: Vec<String>, users: Vec<String> },
    Problems(Vec<String>),
}

pub struct Question {
    purpose: Purpose,
    text: String,
    /// Why the last answer was refused.
    refusal: Option<String>,
    /// Whether the text box is to take the keyboard, and then whether with all its text selected.
    focus: Option<bool>,
    listing: Memo<PathBuf, Vec<(bool, PathBuf)>>,
}

pub enum Purpose {
    Rename(String),
    Move(Vec<String>),
    NewFolder { parent: String },
    NewSkin { from: AssetId },
    NewMaterial { parent: Option<String> },
    NewScene,
    NewItem { look: String, copy_of: String },
    SaveFilter,
    SavePreset(Recipe),
    Import,
    Export { path: String, recipe: Recipe },
    OpenProject,
}

impl Session {
    pub fn ask(&mut self, purpose: Purpose, suggestion: &str) {
        let question = Question {
            purpose,
            text: suggestion.to_owned(),
            refusal: None,
            focus: Some(true),
            listing: Memo::default(),
        };
        self.dialog = Some(Dialog::Ask(Box::new(question)));
    }

    /// A file keeps its extension.
    pub fn ask_to_rename(&mut self, path: &str) {
        let name = if self.project.entry(path).is_some() {
            names::stem(path)
        } else {
            names::file_name(path)
        };
        self.ask(Purpose::Rename(path.to_owned()), name);
    }

    /// Starts in the working folder.
    pub fn ask_for_path(&mut self, purpose: Purpose, name: &str) {
        self.ask(
            purpose,
            &std::env::current_dir().unwrap_or_default().join(name).display().to_string(),
        );
    }
}

impl Purpose {
    /// The title, the button, and a line of explanation.
    fn words(&self) -> (String, &'static str, &'static str) {
        match self {
            Self::Rename(path) => (
                format!("Rename {}", names::file_name(path)),
                "Rename",
                "Everything that uses it follows.",
            ),
            Self::Move(paths) => (
                format!("Move {}", actions::describe(paths)),
                "Move",
                "A folder of the project, or / for its top.",
            ),
            Self::NewFolder { .. } => ("New folder".into(), "Create", ""),
            Self::NewSkin { .. } => {
                ("New skin".into(), "Create", "It starts as what the locker shows now.")
            }
            Self::NewMaterial { parent: None } => {
                ("New material".into(), "Create", "A finish that skins can share.")
            }
            Self::NewMaterial { .. } => {
                ("New instance".into(), "Create", "It follows its parent, but for what you change.")
            }
            Self::NewScene => ("New scene".into(), "Create", ""),
            Self::NewItem { copy_of, .. } => (
                format!("New item like {}", names::stem(copy_of)),
                "Create",
                "It fights as that one does, with this model.",
            ),
            Self::SaveFilter => {
                ("Save filter".into(), "Save", "It also finds assets that are added later.")
            }
            Self::SavePreset(_) => {
                ("Save preset".into(), "Save", "Everything in the recipe but the pose.")
            }
            Self::Import => (
                "Import".into(),
                "Import",
                "A file or a folder. Dropping it on the window does the same.",
            ),
            Self::Export { .. } => {
                ("Export a picture".into(), "Export", "The icon and its recipe stay as they are.")
            }
            Self::OpenProject => {
                ("Open a project".into(), "Open", "Any folder. Its assets are given .asset files.")
            }
        }
    }

    /// Returns whether it worked.
    fn carry_out(&self, answer: &str, session: &mut Session, renderer: &mut Renderer) -> bool {
        match self {
            Self::Rename(path) => {
                let name = names::file_name(path);
                let ending =
                    session.project.entry(path).map_or("", |_| &name[names::stem(path).len()..]);
                let to = names::join(
                    names::folder(path),
                    &format!("{}{ending}", answer.strip_suffix(ending).unwrap_or(answer)),
                );
                let taken =
                    to.to_lowercase() != path.to_lowercase() && session.project.files().has(&to);
                let free = if taken { Err(anyhow::anyhow!("{to} already exists")) } else { Ok(()) };
                *path == to
                    || session.report(free).is_some()
                        && session.rename(
                            &format!("Rename {name} to {answer}"),
                            std::slice::from_ref(path),
                            &to,
                        )
            }
            Self::Move(paths) => session.move_into(paths, answer.trim_matches('/')),
            Self::NewFolder { parent } => session.create_folder(&names::join(parent, answer)),
            Self::NewSkin { from } => session.create_skin(*from, answer),
            Self::NewMaterial { parent } => session.create_material(parent.as_deref(), answer),
            Self::NewScene => session.create_scene(answer),
            Self::NewItem { look, copy_of } => session.give(look, copy_of, Some(answer)),
            Self::SaveFilter => {
                super::saved_filters::save(session, answer, Some(session.query.pattern.clone()))
            }
            Self::SavePreset(recipe) => {
                session.edit(&format!("Save preset {answer}"), |session, changes| {
                    let text = preset::text_with(session.assets(), answer, recipe)?;
                    changes.push(Change::write(
                        session.project.files(),
                        preset::FILE.into(),
                        Some(text.as_bytes()),
                    )?);
                    Ok(())
                })
            }
            Self::Import => session.import(&[typed_path(answer)]),
            Self::Export { path, recipe } => {
                session.export(renderer, path, recipe, &typed_path(answer))
            }
            Self::OpenProject => {
                session.next_project = Some(typed_path(answer));
                true
            }
        }
    }
}

/// As a file manager copies it, or a person types it.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or(text.into())
}

pub fn show(ui: &Ui, session: &mut Session, renderer: &mut Renderer) {
    let Some(mut dialog) = session.dialog.take() else { return };
    let modal = egui::Modal::new(egui::Id::unique("dialog")).frame(egui::Frame::window(ui.style()));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(400.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        match &mut dialog {
            Dialog::Ask(question) => question.show(ui, session, renderer),
            Dialog::Delete { paths, users } => {
                ui.heading(format!("Delete {}?", actions::describe(paths)));
                let warning = format!(
                    "It is used by {}, which will show a stand-in:",
                    names::count(users.len(), "asset")
                );
                widgets::note(ui, &warning, theme::WARNING);
                list(ui, users);
                if buttons(ui, "Delete anyway", true) {
                    session.delete(paths);
                    ui.close();
                }
            }
            Dialog::Problems(problems) => {
                ui.heading(if problems.is_empty() {
                    "Nothing needs attention"
                } else {
                    "What needs attention"
                });
                list(ui, problems);
                if ui.button("Close").clicked() {
                    ui.close();
                }
            }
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
        let (title, verb, explanation) = self.purpose.words();
        ui.heading(title);
        let text_box = ui.add(widgets::text_box(&mut self.text, "")).accessible_name("Answer");
        if let Some(select_all) = self.focus.take_if(|_| !ui.is_sizing_pass()) {
            text_box.request_focus();
            widgets::select_from(
                ui,
                &text_box,
                if select_all { 0 } else { usize::MAX },
                &self.text,
            );
        }
        if matches!(self.purpose, Purpose::Import | Purpose::Export { .. } | Purpose::OpenProject) {
            self.browse(ui);
        }
        match &self.refusal {
            Some(refusal) => widgets::note(ui, refusal, theme::ERROR),
            None => widgets::note(ui, explanation, theme::MUTED),
        }
        let answer = self.text.trim();
        let entered = text_box.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if (buttons(ui, verb, !answer.is_empty()) || entered) && !answer.is_empty() {
            if self.purpose.carry_out(answer, session, renderer) {
                ui.close();
            } else {
                self.refusal = session.message.take().map(|message| message.text);
                self.focus = Some(false);
            }
        }
    }

    /// The folder that the text is in, to click through.
    fn browse(&mut self, ui: &mut Ui) {
        let typed = typed_path(&self.text);
        let folder =
            typed.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("/")).to_owned();
        let listing = self.listing.get(folder.clone(), || listing(&folder));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area =
            ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false);
        area.show_rows(ui, theme::ROW_HEIGHT, listing.len(), |ui, rows| {
            for (is_file, path) in &listing[rows] {
                let name = path.strip_prefix(&folder).map_or("..".into(), Path::to_string_lossy);
                let icon =
                    Kind::of(&name).filter(|_| *is_file).map_or(Icon::Folder, previews::icon_of);
                if widgets::list_row(ui, 0.0, icon, &name, *path == typed).clicked() {
                    let kept = typed
                        .file_name()
                        .filter(|_| matches!(self.purpose, Purpose::Export { .. }));
                    let chosen =
                        if *is_file { path.clone() } else { path.join(kept.unwrap_or_default()) };
                    self.text = chosen.display().to_string();
                    self.focus = Some(false);
                }
            }
        });
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.add_space(8.0);
    }
}

/// The folder above, the folders inside, then the files that could be assets.
fn listing(folder: &Path) -> Vec<(bool, PathBuf)> {
    let entries =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let shown = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && (Kind::of(&name).is_some() || path.is_dir())
    };
    let mut listing: Vec<_> = entries
        .filter(shown)
        .chain(folder.parent().map(PathBuf::from))
        .map(|path| (!path.is_dir(), path))
        .collect();
    listing.sort();
    listing
}

fn list(ui: &mut Ui, lines: &[String]) {
    ScrollArea::vertical()
        .max_height(280.0)
        .show(ui, |ui| lines.iter().for_each(|line| _ = ui.label(line)));
}

/// Returns whether the main one was pressed.
fn buttons(ui: &mut Ui, verb: &str, enabled: bool) -> bool {
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let pressed = ui.add_enabled(enabled, widgets::primary(verb)).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            pressed
        },
    );
    row.inner
}

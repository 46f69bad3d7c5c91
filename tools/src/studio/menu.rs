//! The menu bar, its keys, and the status bar.

use egui::{Align, Button, Event, Key, KeyboardShortcut, Modifiers, RichText, Ui};
use ferrite::render::Renderer;

use super::dialogs::{Dialog, Purpose};
use super::history::Direction;
use super::layout::{Layout, Panel};
use super::session::Session;
use super::{compiling, names, theme};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    OpenProject,
    Import,
    ImportFolder,
    NewMaterial,
    NewScene,
    SaveScene,
    RedrawStale,
    Check,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Rename,
    Move,
    Delete,
}

const FILE: [&[Command]; 4] = {
    use Command::*;
    [
        &[OpenProject, Import, ImportFolder],
        &[NewMaterial, NewScene, SaveScene],
        &[RedrawStale, Check],
        &[Quit],
    ]
};
const EDIT: [&[Command]; 3] = [&[Command::Undo, Command::Redo], FOR_ASSETS[0], FOR_ASSETS[1]];
pub const FOR_ASSETS: [&[Command]; 2] = {
    use Command::*;
    [&[Cut, Copy, Paste, Duplicate], &[Rename, Move, Delete]]
};

impl Command {
    fn shortcut(self) -> Option<KeyboardShortcut> {
        let (modifiers, key) = match self {
            Self::OpenProject => (Modifiers::COMMAND, Key::O),
            Self::Import => (Modifiers::COMMAND, Key::I),
            Self::ImportFolder => (Modifiers::COMMAND | Modifiers::SHIFT, Key::I),
            Self::SaveScene => (Modifiers::COMMAND, Key::S),
            Self::Quit => (Modifiers::COMMAND, Key::Q),
            Self::Undo => (Modifiers::COMMAND, Key::Z),
            Self::Redo => (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
            Self::Cut => (Modifiers::COMMAND, Key::X),
            Self::Copy => (Modifiers::COMMAND, Key::C),
            Self::Paste => (Modifiers::COMMAND, Key::V),
            Self::Duplicate => (Modifiers::COMMAND, Key::D),
            Self::Rename => (Modifiers::NONE, Key::F2),
            Self::Delete => (Modifiers::NONE, Key::Delete),
            Self::NewMaterial | Self::NewScene | Self::RedrawStale | Self::Check | Self::Move => {
                return None;
            }
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Its name, and whether it can be used now.
    fn describe(self, session: &Session) -> (String, bool) {
        let next = |direction: Direction| match session.history.next(direction) {
            Some(step) => (format!("{direction:?}: {}", step.label), true),
            None => (format!("{direction:?}"), false),
        };
        let selected = session.selected().count();
        let own = session.selected().filter(|entry| !entry.read_only).count();
        let (name, enabled) = match self {
            Self::Undo => return next(Direction::Undo),
            Self::Redo => return next(Direction::Redo),
            Self::OpenProject => ("Open project…", true),
            Self::Import => ("Import…", true),
            Self::ImportFolder => ("Import a folder…", true),
            Self::NewMaterial => ("New material…", true),
            Self::NewScene => ("New scene…", true),
            Self::SaveScene => {
                ("Save scene", session.scene.as_ref().is_some_and(|scene| scene.is_unsaved()))
            }
            Self::RedrawStale => ("Redraw stale thumbnails", true),
            Self::Check => ("Check the project", true),
            Self::Quit => ("Quit", true),
            Self::Cut => ("Cut", selected > 0 && own == selected),
            Self::Copy => ("Copy", selected > 0),
            Self::Paste => ("Paste", true),
            Self::Duplicate => ("Duplicate", selected > 0),
            Self::Rename => ("Rename…", own == 1),
            Self::Move => ("Move…", own > 0),
            Self::Delete => ("Delete", own > 0),
        };
        (name.to_owned(), enabled)
    }

    pub fn run(self, ui: &Ui, session: &mut Session) {
        match self {
            Self::OpenProject => session.ask_for_path(Purpose::OpenProject, ""),
            Self::Import => session.ask_for_path(Purpose::Import, ""),
            Self::ImportFolder => session.ask_for_path(Purpose::ImportFolder, ""),
            Self::NewMaterial => session.ask(Purpose::NewMaterial { parent: None }, ""),
            Self::NewScene => session.ask(Purpose::NewScene, ""),
            Self::SaveScene => session.save_scene(),
            Self::RedrawStale => session.redraw_stale(),
            Self::Check => {
                session.dialog = Some(Dialog::Problems(
                    session.project.check().iter().map(ToString::to_string).collect(),
                ));
            }
            Self::Quit => ui.send_viewport_cmd(egui::ViewportCommand::Close),
            Self::Undo => session.step(Direction::Undo),
            Self::Redo => session.step(Direction::Redo),
            Self::Cut => session.cut(ui.ctx()),
            Self::Copy => session.copy(ui.ctx()),
            // The window reads the clipboard, and answers with an event as it does for the keys.
            Self::Paste => ui.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Self::Duplicate => session.duplicate(),
            Self::Move => session.ask_to_move(session.own_selection()),
            Self::Rename => session.ask_to_rename(&session.own_selection()[0]),
            Self::Delete => session.ask_to_delete(session.own_selection()),
        }
        ui.request_repaint();
    }

    fn run_if_enabled(self, ui: &Ui, session: &mut Session) {
        if self.describe(session).1 {
            self.run(ui, session);
        }
    }
}

/// Before the panels. The key that a Mac calls Delete is Backspace, with or without Command.
pub fn accept_macs_delete_key(ui: &Ui) {
    if !ui.os().is_mac() || ui.egui_wants_keyboard_input() {
        return;
    }
    ui.input_mut(|input| {
        for event in &mut input.events {
            if let Event::Key { key: key @ Key::Backspace, modifiers, .. } = event {
                *key = Key::Delete;
                *modifiers = Modifiers::NONE;
            }
        }
    });
}

/// After the panels, so that the Viewport has the first claim on the keys that it shares.
pub fn keys(ui: &Ui, session: &mut Session) {
    if session.dialog.is_some()
        || ui.text_edit_focused()
        || ui.input(|input| input.pointer.any_down())
    {
        return;
    }
    if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Y)) {
        Command::Redo.run(ui, session);
    }
    // Backward, because Undo's shortcut also matches with Shift held.
    for &command in FILE.into_iter().chain(EDIT).flatten().rev() {
        let pressed = command
            .shortcut()
            .is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys)));
        if pressed {
            command.run_if_enabled(ui, session);
        }
    }
    // The window sends these in place of their keys.
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Cut => Command::Cut.run_if_enabled(ui, session),
            Event::Copy => Command::Copy.run_if_enabled(ui, session),
            Event::Paste(text) => session.paste(&text),
            Event::PasteImage(picture) => session.paste_picture(&picture),
            _ => continue,
        }
        ui.request_repaint();
    }
}

pub fn bar(ui: &mut Ui, session: &mut Session, layout: &mut Layout) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.label(RichText::new("Ferrite").font(theme::bold(13.0)).color(theme::ACCENT));
        for (title, groups) in [("File", &FILE[..]), ("Edit", &EDIT[..])] {
            ui.menu_button(title, |ui| commands(ui, session, groups));
        }
        ui.menu_button("Window", |ui| {
            for panel in Panel::ALL {
                let mut open = layout.is_open(panel);
                if ui.checkbox(&mut open, panel.title()).changed() {
                    if open { layout.reveal(panel) } else { layout.close(panel) }
                }
            }
            ui.separator();
            if ui.button("Reset layout").clicked() {
                layout.reset();
            }
        });
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            let root = session.project.root();
            let name = RichText::new(root.file_name().unwrap_or_default().to_string_lossy())
                .small()
                .weak();
            ui.add(egui::Label::new(name).truncate()).on_hover_text(names::of_file(root));
        });
    });
}

pub fn commands(ui: &mut Ui, session: &mut Session, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in *group {
            let (name, enabled) = command.describe(session);
            let keys = command.shortcut().map(|keys| ui.format_shortcut(&keys)).unwrap_or_default();
            if ui
                .add_enabled(enabled, Button::new(&name).shortcut_text(keys))
                .accessible_name(name)
                .clicked()
            {
                command.run(ui, session);
            }
        }
    }
}

pub fn status(ui: &mut Ui, session: &mut Session, renderer: &mut Renderer) {
    ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
        let problems = session.project.problems().len();
        let warning =
            RichText::new(names::count(problems, "problem")).small().color(theme::WARNING);
        if problems > 0 && ui.add(Button::new(warning).frame(false)).clicked() {
            Command::Check.run(ui, session);
        }
        session.tend_darkroom(ui);
        compiling::show(ui, renderer);
        if let Some(preparing) = session.preparing.as_ref().filter(|work| work.is_busy()) {
            preparing.show(ui);
        }
        if let Some(message) = &session.message {
            let text = RichText::new(message.text.replace('\n', " ")).small();
            let label = egui::Label::new(text.color(message.color));
            ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                ui.add(label.truncate())
            });
        }
    });
}

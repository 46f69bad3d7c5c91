//! The buttons that make a model a weapon and start the game with it, here and in the Inspector.

use egui::Ui;
use ferrite::asset::Entry;

use crate::studio::dialogs::Purpose;
use crate::studio::session::Session;
use crate::studio::{game, names, theme, widgets};
use crate::thumb::stored;

pub fn weapons(ui: &mut Ui, session: &mut Session, entry: &Entry) {
    let items: Vec<_> = session
        .project
        .entries()
        .iter()
        .filter(|entry| game::is_item(entry))
        .map(|item| item.path.clone())
        .collect();
    if items.is_empty() {
        return widgets::note(
            ui,
            "There are no weapons to give it to. Start Studio with --base to use the game's.",
            theme::MUTED,
        );
    }
    ui.horizontal(|ui| {
        let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for (name, is_new) in [("Give to…", false), ("New item like…", true)] {
            widgets::choice(ui, name, name, half, |ui| {
                let Some(item) = items
                    .iter()
                    .find(|item| ui.selectable_label(false, names::stem(item)).clicked())
                else {
                    return;
                };
                if is_new {
                    let model = stored::model_of(session.assets(), &entry.path)
                        .unwrap_or(entry.path.clone());
                    session.ask(
                        Purpose::NewItem { look: entry.path.clone(), copy_of: item.clone() },
                        names::stem(&model),
                    );
                } else {
                    session.give(&entry.path, item, None);
                }
            });
        }
    });
}

pub fn try_button(ui: &mut Ui, session: &mut Session, item: &str) {
    if ui.button("Try in game").clicked() {
        session.inform(format!("Starting the game with {} in hand", names::stem(item)));
        session.report(session.game.start(session.project.root(), names::stem(item), ui.ctx()));
    }
}

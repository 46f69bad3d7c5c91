//! The thumbnail grid. Only the rows on screen are laid out, so its cost does not grow with the
//! project.

use std::collections::HashSet;

use egui::{Align2, Key, Modifiers, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use ferrite::asset::{AssetId, Entry};

use super::asset_gestures;
use crate::studio::icons::Icon;
use crate::studio::menu::{self, Command};
use crate::studio::previews::Previews;
use crate::studio::session::{Memo, Session};
use crate::studio::{layout, names, query, theme, widgets};

const GAP: f32 = 6.0;
const CAPTION: f32 = 18.0;
const ON_THE_FLOOR: [&[Command]; 3] = {
    use Command::*;
    [&[Paste], &[Import, ImportFolder], &[NewMaterial, NewScene]]
};

#[derive(Default)]
pub struct Grid {
    texts: Memo<u64, Vec<String>>,
    /// Indices into the project's entries.
    matches: Memo<(u64, query::Query), Vec<usize>>,
    /// The selection that was last scrolled to.
    followed: Option<AssetId>,
}

impl Grid {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        previews: &mut Previews,
        tile: &mut f32,
    ) {
        let (_, toolbar) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
        let mut bar = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(toolbar)
                .layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        let search = widgets::text_box(&mut session.query.search, "Search names and tags")
            .desired_width(toolbar.width() * 0.35);
        let search = bar.add(search).accessible_name("Search");
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            search.request_focus();
        }

        let entries = session.project.entries();
        let revision = session.revision;
        let texts = self.texts.get(revision, || entries.iter().map(query::searchable).collect());
        let matches = self
            .matches
            .get((revision, session.query.clone()), || session.query.run(entries, texts));
        summary(&mut bar, session, matches.len(), tile);

        let room = ui.available_rect_before_wrap();
        // Beneath the tiles, which have a menu of their own.
        ui.interact(room, ui.make_persistent_id("floor"), Sense::CLICK)
            .context_menu(|ui| menu::commands(ui, session, &ON_THE_FLOOR));
        if matches.is_empty() {
            let title =
                if session.query.is_filtering() { "Nothing matches" } else { "No assets here" };
            widgets::placeholder(
                ui,
                Icon::Grid,
                title,
                "Drop models or textures on the window to import them.",
            );
        } else {
            let chosen = session.selection.last().copied();
            let follow = chosen.filter(|_| std::mem::replace(&mut self.followed, chosen) != chosen);
            tiles(ui, session, previews, matches, *tile, follow);
        }
        if ui.rect_contains_pointer(room) {
            *tile = (*tile * ui.input(|input| input.zoom_delta()))
                .clamp(*layout::TILE.start(), *layout::TILE.end());
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            ui.painter().rect(
                room,
                6,
                theme::SELECTED.gamma_multiply(0.9),
                (1.5, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
            let text = format!("Drop to import into /{}", session.current_folder());
            ui.painter().text(
                room.center(),
                Align2::CENTER_CENTER,
                text,
                theme::bold(14.0),
                theme::TEXT,
            );
        }
    }
}

fn summary(ui: &mut Ui, session: &mut Session, count: usize, tile: &mut f32) {
    let folder = session.query.folder.as_ref().filter(|(_, folder)| !folder.is_empty());
    let place =
        folder.map(|(_, folder)| format!(" in {}", names::file_name(folder))).unwrap_or_default();
    ui.weak(names::count(count, "asset") + &place);
    if session.query.is_filtering() && widgets::chip(ui, "Clear filters", false).clicked() {
        session.query.clear_filters();
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.spacing_mut().slider_width = 80.0;
        ui.spacing_mut().interact_size.y = 14.0;
        ui.add(egui::Slider::new(tile, layout::TILE).show_value(false))
            .accessible_name("Tile size");
    });
}

fn tiles(
    ui: &mut Ui,
    session: &mut Session,
    previews: &mut Previews,
    matches: &[usize],
    side: f32,
    follow: Option<AssetId>,
) {
    let revision = session.revision;
    let selected = HashSet::<AssetId>::from_iter(session.selection.iter().copied());
    let position = |session: &Session, id| {
        matches.iter().position(|&index| session.project.entries()[index].id == id)
    };
    ScrollArea::vertical().id_salt(&session.query.folder).auto_shrink(false).show_viewport(
        ui,
        |ui, visible| {
            let columns = (((ui.available_width() + GAP) / (side + GAP)) as usize).max(1);
            let pitch = vec2((ui.available_width() + GAP) / columns as f32, side + CAPTION + GAP);
            let (_, all) = ui.allocate_space(vec2(
                ui.available_width(),
                matches.len().div_ceil(columns) as f32 * pitch.y - GAP,
            ));
            let place = |index: usize| {
                let corner =
                    all.min + vec2((index % columns) as f32, (index / columns) as f32) * pitch;
                Rect::from_min_size(corner, pitch - vec2(GAP, GAP))
            };
            if let Some(index) = follow.and_then(|id| position(session, id)) {
                ui.scroll_to_rect(place(index), None);
            }
            if ui.ui_contains_pointer() && !ui.text_edit_focused() && session.dialog.is_none() {
                if ui.input(|input| input.key_pressed(Key::Escape)) {
                    session.cut.clear();
                }
                let current = || position(session, *session.selection.last()?);
                if let Some(chosen) = keyboard(ui, matches.len(), columns, current) {
                    session.selection = matches[chosen]
                        .iter()
                        .map(|&index| session.project.entries()[index].id)
                        .collect();
                }
            }

            let rows =
                (visible.top() / pitch.y) as usize..(visible.bottom() / pitch.y) as usize + 1;
            for index in rows.start * columns..(rows.end * columns).min(matches.len()) {
                // An edit made from a tile's menu leaves these indices behind.
                let Some(entry) = session
                    .project
                    .entries()
                    .get(matches[index])
                    .filter(|_| session.revision == revision)
                    .cloned()
                else {
                    break;
                };
                let response = tile(
                    ui,
                    place(index),
                    &entry,
                    selected.contains(&entry.id),
                    previews,
                    revision,
                );
                if session.cut.contains(&entry.id) {
                    ui.painter().rect_filled(response.rect, 6, theme::PANEL.gamma_multiply(0.6));
                }
                let extends = response.clicked() && ui.input(|input| input.modifiers.shift);
                match session
                    .selection
                    .first()
                    .filter(|_| extends)
                    .and_then(|&anchor| position(session, anchor))
                {
                    Some(anchor) => {
                        let run = matches[anchor.min(index)..=anchor.max(index)].iter();
                        session.selection =
                            run.map(|&index| session.project.entries()[index].id).collect();
                        if index < anchor {
                            session.selection.reverse();
                        }
                    }
                    None => asset_gestures(&response, session, &entry),
                }
            }
        },
    );
}

/// The arrows move the selection, and Ctrl+A takes all.
fn keyboard(
    ui: &Ui,
    count: usize,
    columns: usize,
    current: impl Fn() -> Option<usize>,
) -> Option<std::ops::Range<usize>> {
    if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
        return Some(0..count);
    }
    let step = widgets::arrow_step(ui, columns)?;
    let next = current().map_or(0, |index| index.saturating_add_signed(step).min(count - 1));
    Some(next..next + 1)
}

fn tile(
    ui: &Ui,
    rect: Rect,
    entry: &Entry,
    selected: bool,
    previews: &mut Previews,
    revision: u64,
) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(entry.id), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::GridCell, true, selected, &entry.path));
    widgets::card(ui.painter(), &response, selected);

    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
    let remark = previews.paint(ui, widgets::fitted(picture.shrink(5.0), [1, 1]), entry, revision);
    let at = caption.center() - vec2(0.0, 2.0);
    widgets::line(
        ui.painter(),
        at,
        Align2::CENTER_CENTER,
        names::stem(&entry.path),
        theme::small(),
        theme::TEXT,
        rect.width() - 8.0,
    );
    if entry.read_only {
        Icon::Lock.paint(ui.painter(), rect.min + vec2(10.0, 10.0), 10.0, theme::MUTED);
    }
    response.on_hover_ui(|ui| {
        ui.label(&entry.path);
        remark.into_iter().for_each(|remark| widgets::note(ui, remark, theme::WARNING));
    })
}

//! A tree of packs, folders and assets.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Rect, ScrollArea, Ui, vec2};
use ferrite::asset::Project;

use super::{Dragged, asset_gestures};
use crate::studio::dialogs::Purpose;
use crate::studio::icons::Icon;
use crate::studio::menu::Command;
use crate::studio::session::{Memo, Session};
use crate::studio::theme::{self, ROW_HEIGHT};
use crate::studio::{names, previews, widgets};

const INDENT: f32 = 12.0;

/// A pack, and a folder in it. The empty path is the pack itself.
type Folder = (usize, String);

type IndentedRows = Vec<(usize, Row)>;

#[derive(Default)]
pub struct Folders {
    /// The project's pack starts open and all else closed; these are the other way.
    toggled: BTreeSet<Folder>,
    rows: Memo<(u64, BTreeSet<Folder>), IndentedRows>,
}

enum Row {
    Folder { folder: Folder, open: bool },
    Asset(String),
}

impl Folders {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let exists = |folder: &Folder| {
            folder.1.is_empty() || session.project.folders().binary_search(folder).is_ok()
        };
        if !session.query.folder.as_ref().is_none_or(exists) {
            session.query.folder = None;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, top) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let (all, add) = top.split_left_right_at_x(top.right() - ROW_HEIGHT);
        let mut first = ui.new_child(egui::UiBuilder::new().max_rect(all));
        if widgets::list_row(
            &mut first,
            0.0,
            Icon::Grid,
            "All assets",
            session.query.folder.is_none(),
        )
        .clicked()
        {
            session.query.folder = None;
        }
        if widgets::icon_button(ui, add, Icon::Plus, "New folder").clicked() {
            session.ask(Purpose::NewFolder { parent: session.current_folder() }, "");
        }

        let Self { toggled, rows } = self;
        let rows = rows
            .get((session.revision, toggled.clone()), || visible_rows(&session.project, toggled));
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, range| {
                for (depth, row) in &rows[range] {
                    let indent = (*depth + 1) as f32 * INDENT;
                    match row {
                        Row::Asset(path) => asset_row(ui, session, indent, path),
                        Row::Folder { folder, open } => {
                            if folder_row(ui, session, indent, folder, *open)
                                && !toggled.remove(folder)
                            {
                                toggled.insert(folder.clone());
                            }
                        }
                    }
                }
            },
        );
    }
}

fn asset_row(ui: &mut Ui, session: &mut Session, indent: f32, path: &str) {
    let Some(entry) = session.project.entry(path).cloned() else { return };
    let selected = session.selection.contains(&entry.id);
    let response = widgets::list_row(
        ui,
        indent,
        previews::icon_of(entry.kind),
        names::file_name(path),
        selected,
    );
    asset_gestures(&response, session, &entry);
}

/// Returns whether it was folded or unfolded.
fn folder_row(
    ui: &mut Ui,
    session: &mut Session,
    indent: f32,
    folder: &Folder,
    open: bool,
) -> bool {
    let (pack, path) = folder;
    let own = session.is_own(folder.0);
    let (icon, name) = match path.as_str() {
        "" => (Icon::Pack, session.assets().packs()[*pack].name().to_owned()),
        _ => (Icon::Folder, names::file_name(path).to_owned()),
    };
    let response =
        widgets::list_row(ui, indent, icon, &name, session.query.folder.as_ref() == Some(folder));
    let arrow = Rect::from_min_size(
        response.rect.min + vec2(indent - INDENT, 0.0),
        vec2(INDENT + 3.0, ROW_HEIGHT),
    );
    let toggle = ui
        .interact(arrow, response.id.with("fold"), egui::Sense::click())
        .accessible_name(format!("Fold {name}"));
    (if open { Icon::Open } else { Icon::Closed }).paint(
        ui.painter(),
        arrow.center(),
        11.0,
        theme::MUTED,
    );
    if response.clicked() {
        session.query.folder = Some(folder.clone());
    }
    let toggled = toggle.clicked() || response.double_clicked();
    if toggled || response.clicked() {
        ui.request_repaint();
    }
    if !own {
        Icon::Lock.paint(
            ui.painter(),
            response.rect.right_center() - vec2(9.0, 0.0),
            11.0,
            theme::MUTED,
        );
        response.on_hover_text(
            "Read-only: use anything in it, or override it with a file of the same path",
        );
        return toggled;
    }

    let movable: Vec<_> = (!path.is_empty()).then(|| path.clone()).into_iter().collect();
    if response.drag_started() && !movable.is_empty() {
        response.dnd_set_drag_payload(Dragged(movable.clone()));
    }
    if response.dnd_hover_payload::<Dragged>().is_some_and(|dragged| dragged.0 != movable) {
        ui.painter().rect_stroke(
            response.rect,
            theme::RADIUS,
            (1.0, theme::ACCENT),
            egui::StrokeKind::Inside,
        );
        if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
            session.move_into(&dragged.0, path);
        }
    }
    response.context_menu(|ui| folder_menu(ui, session, path));
    toggled
}

fn folder_menu(ui: &mut Ui, session: &mut Session, path: &str) {
    if ui.button("New folder…").clicked() {
        session.ask(Purpose::NewFolder { parent: path.to_owned() }, "");
    }
    for (name, command) in [("Import here…", Command::Import), ("Paste here", Command::Paste)] {
        if ui.button(name).clicked() {
            session.browse(path.to_owned());
            command.run(ui, session);
        }
    }
    if path.is_empty() {
        return;
    }
    ui.separator();
    if ui.button("Rename…").clicked() {
        session.ask_to_rename(path);
    }
    if ui.button("Move…").clicked() {
        session.ask_to_move(vec![path.to_owned()]);
    }
    if ui.button("Delete").clicked() {
        session.ask_to_delete(vec![path.to_owned()]);
    }
}

/// Each row that no closed folder hides, with its depth.
/// The project comes first, and folders before files.
fn visible_rows(project: &Project, toggled: &BTreeSet<Folder>) -> Vec<(usize, Row)> {
    let mut children = BTreeMap::<(usize, &str), Vec<(bool, &str)>>::new();
    let folders = project
        .folders()
        .iter()
        .filter(|(_, path)| !path.is_empty())
        .map(|(pack, path)| (*pack, true, path));
    for (pack, is_folder, path) in
        folders.chain(project.entries().iter().map(|entry| (entry.pack, false, &entry.path)))
    {
        children.entry((pack, names::folder(path))).or_default().push((is_folder, path));
    }
    let packs = project.assets().packs().len();
    let mut rows = Vec::new();
    let mut waiting: Vec<_> = (0..packs).map(|pack| (0, pack, true, "")).collect();
    while let Some((depth, pack, is_folder, path)) = waiting.pop() {
        let folder = (pack, path.to_owned());
        let open = is_folder && toggled.contains(&folder) != (path.is_empty() && pack + 1 == packs);
        rows.push((
            depth,
            if is_folder { Row::Folder { folder, open } } else { Row::Asset(folder.1) },
        ));
        let inside = children.get(&(pack, path)).filter(|_| open).into_iter().flatten().rev();
        waiting.extend(inside.map(|&(is_folder, path)| (depth + 1, pack, is_folder, path)));
    }
    rows
}

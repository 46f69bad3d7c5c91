//! Choosing an asset by its thumbnail.
//!
//! A field lies deep in a form, which has neither the session nor the previews. So it leaves a
//! note in egui's memory, the picker is drawn after the panels, and the field collects the answer
//! in the next frame.

use std::collections::HashMap;

use egui::{
    Align2, Id, Key, Modifiers, Painter, Popup, PopupCloseBehavior, Rect, Response, Role,
    ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use ferrite::asset::{AssetId, Entry, Kind};

use crate::studio::dialogs::Purpose;
use crate::studio::icons::Icon;
use crate::studio::previews::Previews;
use crate::studio::query::{self, Query};
use crate::studio::session::{Memo, Session};
use crate::studio::theme::{self, ROW_HEIGHT};
use crate::studio::{names, widgets};

const COLUMNS: usize = 4;
/// The half row shows that there is more.
const ROWS_SHOWN: f32 = 3.5;
const CELL: Vec2 = vec2(92.0, 102.0);
const CAPTION: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Nothing,
    Asset(AssetId),
}

/// A button that shows an asset, and opens the picker.
pub struct Field<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub kind: Kind,
    pub current: Option<AssetId>,
    /// What to call choosing nothing, if that is offered.
    pub nothing: Option<&'a str>,
}

/// What the picker needs to know of a field that was drawn in this frame.
#[derive(Clone)]
struct Note {
    button: Response,
    painter: Painter,
    kind: Kind,
    current: Option<AssetId>,
    nothing: Option<String>,
}

#[derive(Clone, Copy)]
struct Answer {
    field: Id,
    choice: Choice,
}

#[derive(Clone, Default)]
struct Mailbox {
    notes: Vec<Note>,
    answer: Option<Answer>,
}

fn mailbox<T>(ui: &Ui, visit: impl FnOnce(&mut Mailbox) -> T) -> T {
    ui.data_mut(|data| visit(data.get_temp_mut_or_default(Id::unique("picker's mailbox"))))
}

impl Field<'_> {
    /// Fills the width that is left. Also gives what was chosen for it, once.
    pub fn show(&self, ui: &mut Ui) -> egui::InnerResponse<Option<Choice>> {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let button = ui.interact(rect, ui.make_persistent_id(self.name), Sense::click());
        button.widget_info(|| WidgetInfo {
            current_text_value: Some(self.text.to_owned()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), self.name)
        });
        self.paint(ui, &button);
        let note = Note {
            button: button.clone(),
            painter: ui.painter().clone(),
            kind: self.kind,
            current: self.current,
            nothing: self.nothing.map(str::to_owned),
        };
        let answer = mailbox(ui, |mailbox| {
            mailbox.notes.push(note);
            mailbox.answer.take_if(|answer| answer.field == button.id)
        });
        egui::InnerResponse::new(answer.map(|answer| answer.choice), button)
    }

    fn paint(&self, ui: &Ui, button: &Response) {
        let rect = button.rect;
        let look = ui.style().interact(button);
        let painter = ui.painter();
        let inside = egui::StrokeKind::Inside;
        painter.rect(rect, theme::RADIUS, look.weak_bg_fill, look.bg_stroke, inside);
        let indent = ui.spacing().button_padding.x + self.current.map_or(0.0, |_| ROW_HEIGHT);
        let ink = if self.current.is_some() { theme::TEXT } else { theme::MUTED };
        let start = rect.left_center() + vec2(indent, 0.0);
        let width = rect.width() - indent - 20.0;
        widgets::line(painter, start, Align2::LEFT_CENTER, self.text, theme::text(), ink, width);
        Icon::Open.paint(painter, rect.right_center() - vec2(12.0, 0.0), 12.0, theme::MUTED);
    }
}

#[derive(Default)]
pub struct Picker {
    open: Option<Open>,
    texts: Memo<u64, Vec<String>>,
    /// The fields of the last frame that could be edited.
    fields: HashMap<Id, Kind>,
}

struct Open {
    field: Id,
    search: String,
    /// The cell that Enter chooses. It starts on the field's own asset.
    cursor: Option<usize>,
    /// The most that it has had, so that a search does not move the box that is typed in.
    rows: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Chosen(Choice),
    Import,
}

impl Picker {
    /// Before the panels. The edit that the field then makes is part of the import's undo step.
    pub fn deliver_import(&self, ui: &Ui, session: &mut Session) {
        self.take_dropped_file(ui, session);
        let delivery = session.delivery.take();
        session.history.extends_last_step = delivery.is_some();
        if let Some(delivery) = delivery {
            answer(ui, delivery.field, Choice::Asset(delivery.asset));
        }
    }

    /// A file that is dropped on a field of its kind is imported for it.
    fn take_dropped_file(&self, ui: &Ui, session: &mut Session) {
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        let [file] = &dropped[..] else { return };
        let is_target = |&(&field, &kind): &(&Id, &Kind)| {
            Kind::of(&file.path().to_string_lossy()) == Some(kind)
                && ui.read_response(field).is_some_and(|field| field.contains_pointer())
        };
        if let Some((&field, &kind)) = self.fields.iter().find(is_target) {
            ui.input_mut(|input| input.raw.dropped_files.clear());
            session.import_for_field(file.path(), field, kind);
        }
    }

    /// After the panels.
    pub fn show(&mut self, ui: &Ui, session: &mut Session, previews: &mut Previews) {
        let notes = mailbox(ui, std::mem::take).notes;
        let enabled = notes.iter().filter(|note| note.button.enabled());
        self.fields = enabled.map(|note| (note.button.id, note.kind)).collect();
        for note in &notes {
            paint_swatch(note, session, previews);
            if note.button.clicked() {
                let field = note.button.id;
                let was_open = self.open.take().is_some_and(|open| open.field == field);
                self.open = (!was_open).then(|| Open {
                    field,
                    search: String::new(),
                    cursor: None,
                    rows: 0,
                });
            }
        }
        let Some(mut open) = self.open.take() else { return };
        let Some(note) = notes.iter().find(|note| note.button.id == open.field) else { return };
        let entries = session.project.entries();
        let texts =
            self.texts.get(session.revision, || entries.iter().map(query::searchable).collect());
        let mut is_open = true;
        let popup = Popup::from_response(&note.button)
            .open_bool(&mut is_open)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .gap(3.0);
        let shown = popup.show(|ui| open.show(ui, note, texts, session, previews));
        match shown.and_then(|shown| shown.inner) {
            Some(Cell::Chosen(choice)) => answer(ui, open.field, choice),
            Some(Cell::Import) => {
                let purpose = Purpose::ImportForField { field: open.field, kind: note.kind };
                session.ask_for_path(purpose, "");
            }
            None if is_open => self.open = Some(open),
            None => ui.request_repaint(),
        }
    }
}

fn answer(ui: &Ui, field: Id, choice: Choice) {
    mailbox(ui, |mailbox| mailbox.answer = Some(Answer { field, choice }));
    ui.request_repaint();
}

fn paint_swatch(note: &Note, session: &Session, previews: &mut Previews) {
    let square = Rect::from_min_size(note.button.rect.min, Vec2::splat(ROW_HEIGHT));
    let entry = note.current.and_then(|id| session.entry(id));
    if let Some(entry) = entry.filter(|_| note.painter.clip_rect().intersects(square)) {
        previews.paint_with(&note.painter, square.shrink(2.0), entry, session.revision);
    }
}

impl Open {
    /// Returns the cell that was chosen.
    fn show(
        &mut self,
        ui: &mut Ui,
        note: &Note,
        texts: &[String],
        session: &Session,
        previews: &mut Previews,
    ) -> Option<Cell> {
        ui.set_width(CELL.x * COLUMNS as f32 + 6.0);
        // Before the text box, which would take these keys.
        let step = widgets::arrow_step(ui, COLUMNS);
        let entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let hint = format!("Search {}s by name and tag", note.kind.name());
        let search = ui.add(widgets::text_box(&mut self.search, &hint)).accessible_name("Find");
        if !search.has_focus() && !ui.is_sizing_pass() {
            search.request_focus();
        }

        let cells = self.cells(note, texts, session);
        let current = Cell::Chosen(note.current.map_or(Choice::Nothing, Choice::Asset));
        let cursor = match self.cursor {
            _ if search.changed() => 0,
            Some(cursor) => cursor.saturating_add_signed(step.unwrap_or(0)).min(cells.len() - 1),
            None => cells.iter().position(|&cell| cell == current).unwrap_or(0),
        };
        let has_moved = self.cursor != Some(cursor) || search.changed();
        if !ui.is_sizing_pass() {
            self.cursor = Some(cursor);
        }
        self.rows = self.rows.max(cells.len().div_ceil(COLUMNS));
        let height = (self.rows as f32).min(ROWS_SHOWN) * CELL.y;
        let grid = Grid { cells: &cells, cursor, has_moved, note, session };
        grid.show(ui, height, previews).or(entered.then_some(cells[cursor]))
    }

    /// Never none. A search puts its matches first, so that Enter takes the best.
    fn cells(&self, note: &Note, texts: &[String], session: &Session) -> Vec<Cell> {
        let entries = session.project.entries();
        let query =
            Query { search: self.search.clone(), kinds: [note.kind].into(), ..Query::default() };
        let matches = query.run(entries, texts).into_iter();
        let assets = matches.map(|index| Cell::Chosen(Choice::Asset(entries[index].id)));
        if self.search.trim().is_empty() {
            let nothing = note.nothing.as_ref().map(|_| Cell::Chosen(Choice::Nothing));
            nothing.into_iter().chain([Cell::Import]).chain(assets).collect()
        } else {
            assets.chain([Cell::Import]).collect()
        }
    }
}

struct Grid<'a> {
    cells: &'a [Cell],
    cursor: usize,
    has_moved: bool,
    note: &'a Note,
    session: &'a Session,
}

impl Grid<'_> {
    /// Only the rows on screen are laid out. Returns the cell that was clicked.
    fn show(&self, ui: &mut Ui, height: f32, previews: &mut Previews) -> Option<Cell> {
        let rows = self.cells.len().div_ceil(COLUMNS) as f32;
        let area = ScrollArea::vertical().animated(false).auto_shrink(false);
        let area = area.min_scrolled_height(height).max_height(height);
        let shown = area.show_viewport(ui, |ui, visible| {
            let (_, all) = ui.allocate_space(vec2(COLUMNS as f32, rows) * CELL);
            let place = |index: usize| {
                let corner = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * CELL;
                Rect::from_min_size(all.min + corner, CELL)
            };
            if self.has_moved {
                ui.scroll_to_rect(place(self.cursor), None);
            }
            let first = (visible.top() / CELL.y) as usize * COLUMNS;
            let end = (visible.bottom() / CELL.y).ceil() as usize * COLUMNS;
            let mut clicked = None;
            for index in first..end.min(self.cells.len()) {
                if self.cell(ui, place(index).shrink(2.0), index, previews).clicked() {
                    clicked = Some(self.cells[index]);
                }
            }
            clicked
        });
        shown.inner
    }

    fn cell(&self, ui: &Ui, rect: Rect, index: usize, previews: &mut Previews) -> Response {
        let response = ui.interact(rect, ui.make_persistent_id(index), Sense::CLICK);
        let is_cursor = index == self.cursor;
        widgets::card(ui.painter(), &response, is_cursor);
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
        let entry = match self.cells[index] {
            Cell::Chosen(Choice::Asset(id)) => self.session.entry(id),
            _ => None,
        };
        let command = |icon: Icon, name| {
            icon.paint(ui.painter(), picture.center(), 26.0, theme::MUTED);
            write_caption(ui.painter(), caption, name, "");
            name
        };
        let label = match (self.cells[index], entry) {
            (_, Some(entry)) => {
                previews.paint(ui, picture.shrink(5.0), entry, self.session.revision);
                write_caption(ui.painter(), caption, names::stem(&entry.path), home(entry));
                &entry.path
            }
            (Cell::Import, _) => command(Icon::Plus, "Import…"),
            _ => command(Icon::Cross, self.note.nothing.as_deref().unwrap_or_default()),
        };
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_cursor, label));
        if entry.is_some() { response.on_hover_text(label) } else { response }
    }
}

/// The folder tells apart assets of one name.
fn home(entry: &Entry) -> &str {
    names::file_name(names::folder(&entry.path))
}

fn write_caption(painter: &Painter, rect: Rect, name: &str, folder: &str) {
    for (text, down, ink) in [(name, 7.0, theme::TEXT), (folder, 20.0, theme::HINT)] {
        let at = rect.center_top() + vec2(0.0, down);
        let width = rect.width() - 8.0;
        widgets::line(painter, at, Align2::CENTER_CENTER, text, theme::small(), ink, width);
    }
}

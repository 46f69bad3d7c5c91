//! Editors for the keys of a TOML table.
//! A key that is absent shows what it inherits, and resetting one removes it.

use egui::{Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use ferrite::Color;
use ferrite::asset::{Entry, Kind, Project};
use glam::Vec3;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::Dragged;
use super::picker::{Choice, Field};
use crate::studio::icons::Icon;
use crate::studio::place::Peer;
use crate::studio::session::{Place, Session};
use crate::studio::widgets::{self, Dial};
use crate::studio::{names, theme};

/// Shows `rows` for the table at `place`, which may cover several assets, and stores their edit.
pub fn edit(session: &mut Session, place: &Place, rows: impl FnOnce(&mut Form)) {
    let table = session.table(place);
    let peers = session.peers(place);
    let mut form = Form::new(&table).with_peers(&peers);
    rows(&mut form);
    if let Some((key, value)) = form.edit {
        session.set(place.key(key), value);
    }
}

pub struct Form<'a> {
    table: &'a Table,
    peers: &'a [Peer],
    /// The key that was edited in this frame, and its new value.
    pub edit: Option<(&'static str, Option<Value>)>,
}

impl<'a> Form<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, peers: &[], edit: None }
    }

    /// For a table that stands for several: each row in which they differ is marked.
    pub fn with_peers(self, peers: &'a [Peer]) -> Self {
        Self { peers, ..self }
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.table.get(key)?.clone().try_into().ok()
    }

    /// Returns the value as it is now.
    pub fn row<T>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        key: &'static str,
        inherited: T,
        editor: impl FnOnce(&mut Ui, &mut T),
    ) -> T
    where
        T: Clone + PartialEq + Serialize + DeserializeOwned,
    {
        let differs = self.differs(key, &inherited);
        let before = self.get(key).unwrap_or(inherited);
        let mut value = before.clone();
        let mut should_match = false;
        let is_reset = widgets::row(ui, name, self.is_written(key), |ui| {
            should_match = differs && difference_mark(ui, name).clicked();
            editor(ui, &mut value);
        });
        if is_reset {
            self.edit = Some((key, None));
        } else if value != before || should_match {
            self.edit = Some((key, Value::try_from(&value).ok()));
        }
        value
    }

    fn is_written(&self, key: &str) -> bool {
        let mut tables = self.peers.iter().map(|peer| &peer.written);
        self.table.contains_key(key) || tables.any(|table| table.contains_key(key))
    }

    fn differs<T: Clone + PartialEq + DeserializeOwned>(&self, key: &str, default: &T) -> bool {
        let mut values = self.peers.iter().map(|peer| {
            let value = peer.written.get(key).or(peer.inherited.get(key));
            value.and_then(|value| value.clone().try_into().ok()).unwrap_or(default.clone())
        });
        values.next().is_some_and(|first: T| values.any(|other| other != first))
    }

    pub fn number(
        &mut self,
        ui: &mut Ui,
        name: &str,
        key: &'static str,
        inherited: f32,
        dial: Dial,
    ) -> f32 {
        self.row(ui, name, key, inherited, |ui, value| dial.show(ui, std::slice::from_mut(value)))
    }

    pub fn vector(
        &mut self,
        ui: &mut Ui,
        name: &str,
        key: &'static str,
        inherited: Vec3,
        dial: Dial,
    ) -> Vec3 {
        self.row(ui, name, key, inherited, |ui, value| {
            dial.show::<f32>(ui, AsMut::<[f32; 3]>::as_mut(value))
        })
    }

    pub fn color(&mut self, ui: &mut Ui, name: &str, key: &'static str, inherited: Color) -> Color {
        self.row(ui, name, key, inherited, widgets::color)
    }

    pub fn switch(&mut self, ui: &mut Ui, name: &str, key: &'static str, inherited: bool) {
        self.row(ui, name, key, inherited, |ui, value| {
            _ = ui.add(egui::Checkbox::without_text(value))
        });
    }

    pub fn word(
        &mut self,
        ui: &mut Ui,
        name: &str,
        key: &'static str,
        inherited: &str,
        words: &[&str],
    ) {
        self.row(ui, name, key, inherited.to_owned(), |ui, value| {
            widgets::choice(ui, name, &value.clone(), f32::INFINITY, |ui| {
                words
                    .iter()
                    .for_each(|&word| _ = ui.selectable_value(value, word.to_owned(), word));
            });
        });
    }

    /// Picked by its thumbnail, or dropped from the grid.
    pub fn asset(&mut self, ui: &mut Ui, name: &str, key: &'static str, among: &Among) {
        // Only an empty reference can take away what is inherited.
        let inherits = among.absent == Among::INHERITED;
        let among = Among { absent: if inherits { "none" } else { among.absent }, ..*among };
        let is_written = self.table.contains_key(key);
        let mut choice = None;
        self.row(ui, name, key, String::new(), |ui, reference| {
            let empty = if inherits && !is_written { Among::INHERITED } else { among.absent };
            choice = among.show(ui, name, reference, empty, Some(among.absent));
        });
        let is_empty = self.get::<String>(key).is_some_and(|reference| reference.is_empty());
        let value = match choice {
            Some(Some(entry)) => Some((among.refer)(entry).into()),
            Some(None) if inherits => Some("".into()),
            Some(None) if !is_empty && self.is_written(key) => None,
            _ => return,
        };
        self.edit = Some((key, value));
    }
}

/// It lies left of the row's editor.
fn difference_mark(ui: &Ui, name: &str) -> Response {
    let center = ui.max_rect().left_center() - vec2(9.0, 0.0);
    let rect = Rect::from_center_size(center, vec2(16.0, theme::ROW_HEIGHT));
    let response = ui.interact(rect, ui.make_persistent_id("differs"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Match {name}")));
    ui.painter().rect_filled(rect, 0, theme::PANEL);
    let ink = if response.hovered() { theme::ACCENT } else { theme::WARNING };
    Icon::Unequal.paint(ui.painter(), center, 13.0, ink);
    response.on_hover_text("They differ here. Click to give them all this value")
}

/// The assets that a key may name.
pub struct Among<'a> {
    pub project: &'a Project,
    pub kind: Kind,
    /// Shown when the key is absent.
    pub absent: &'a str,
    pub refer: &'a dyn Fn(&Entry) -> String,
}

impl<'a> Among<'a> {
    /// An `absent` for a key that has some other asset until it is set.
    pub const INHERITED: &'static str = "inherited";

    pub fn by_id(project: &'a Project, kind: Kind, absent: &'a str) -> Self {
        Self { project, kind, absent, refer: &|entry| entry.id.to_string() }
    }

    pub fn pick(&self, ui: &mut Ui, name: &str, reference: &str) -> Option<&'a Entry> {
        self.show(ui, name, reference, self.absent, None).flatten()
    }

    /// `empty` stands for an empty reference. `nothing` names the choice of none, if there is one.
    fn show(
        &self,
        ui: &mut Ui,
        name: &str,
        reference: &str,
        empty: &str,
        nothing: Option<&str>,
    ) -> Option<Option<&'a Entry>> {
        let (asset, part) = reference
            .split_once('#')
            .map_or((reference, None), |(asset, part)| (asset, Some(part)));
        let current = self.find(asset);
        let stem = names::stem(current.map_or(asset, |entry| &entry.path));
        let text = match part {
            _ if reference.is_empty() => empty.to_owned(),
            Some(part) => format!("{part} of {stem}"),
            None => stem.to_owned(),
        };
        let current = current.map(|entry| entry.id);
        let shown = Field { name, text: &text, kind: self.kind, current, nothing }.show(ui);
        match shown.inner {
            Some(Choice::Nothing) => Some(None),
            Some(Choice::Asset(id)) => self.project.entry(&id.to_string()).map(Some),
            None => self.dropped_on(ui, &shown.response).map(Some),
        }
    }

    /// A scene spells a path in its own way.
    fn find(&self, reference: &str) -> Option<&'a Entry> {
        let name = names::file_name(reference);
        let mut entries = self.project.entries().iter();
        self.project.entry(reference).or_else(|| {
            entries.find(|it| names::file_name(&it.path) == name && (self.refer)(it) == reference)
        })
    }

    fn dropped_on(&self, ui: &Ui, field: &Response) -> Option<&'a Entry> {
        let dragged = field.dnd_hover_payload::<Dragged>()?;
        let entry = self.project.entry(dragged.0.last()?).filter(|it| it.kind == self.kind)?;
        let outline = (1.0, theme::ACCENT);
        ui.painter().rect_stroke(field.rect, theme::RADIUS, outline, egui::StrokeKind::Inside);
        field.dnd_release_payload::<Dragged>().map(|_| entry)
    }
}

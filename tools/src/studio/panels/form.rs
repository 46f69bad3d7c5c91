//! Editors for the keys of a TOML table.
//! A key that is absent shows what it inherits, and resetting one removes it.

use egui::Ui;
use ferrite::Color;
use ferrite::asset::{Entry, Kind, Project};
use glam::Vec3;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::Dragged;
use crate::studio::widgets::{self, Dial};
use crate::studio::{names, theme};

pub struct Form<'a> {
    table: &'a Table,
    /// The key that was edited in this frame, and its new value.
    pub edit: Option<(&'static str, Option<Value>)>,
}

impl<'a> Form<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, edit: None }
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
        let before = self.get(key).unwrap_or(inherited);
        let mut value = before.clone();
        if widgets::row(ui, name, self.table.contains_key(key), |ui| editor(ui, &mut value)) {
            self.edit = Some((key, None));
        } else if value != before {
            self.edit = Some((key, Value::try_from(&value).ok()));
        }
        value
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

    /// Picked from a list, or dropped from the grid.
    pub fn asset(&mut self, ui: &mut Ui, name: &str, key: &'static str, among: &Among) {
        self.row(ui, name, key, String::new(), |ui, reference| {
            if let Some(entry) = among.pick(ui, name, reference) {
                *reference = (among.refer)(entry);
            }
        });
    }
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
    pub fn by_id(project: &'a Project, kind: Kind, absent: &'a str) -> Self {
        Self { project, kind, absent, refer: &|entry| entry.id.to_string() }
    }

    pub fn pick(&self, ui: &mut Ui, name: &str, reference: &str) -> Option<&'a Entry> {
        let (asset, part) = reference
            .split_once('#')
            .map_or((reference, None), |(asset, part)| (asset, Some(part)));
        let stem = names::stem(self.project.entry(asset).map_or(asset, |entry| &entry.path));
        let shown = part.map_or(stem.to_owned(), |part| format!("{part} of {stem}"));
        let mut picked = None;
        let list = widgets::choice(
            ui,
            name,
            if reference.is_empty() { self.absent } else { &shown },
            f32::INFINITY,
            |ui| {
                let entries: Vec<_> =
                    self.project.entries().iter().filter(|entry| entry.kind == self.kind).collect();
                if entries.is_empty() {
                    ui.weak(format!("The project has no {} yet", self.kind.name()));
                }
                ui.set_min_width(260.0);
                egui::ScrollArea::vertical().max_height(320.0).show_rows(
                    ui,
                    theme::ROW_HEIGHT,
                    entries.len(),
                    |ui, rows| {
                        for &entry in &entries[rows] {
                            if ui
                                .add(egui::Button::selectable(false, &entry.path).truncate())
                                .clicked()
                            {
                                picked = Some(entry);
                            }
                        }
                    },
                );
            },
        );
        let dropped = list
            .dnd_release_payload::<Dragged>()
            .and_then(|dragged| self.project.entry(dragged.0.last()?));
        picked.or(dropped.filter(|entry| entry.kind == self.kind))
    }
}

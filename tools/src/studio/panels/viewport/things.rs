//! The list of a scene's objects, lights and decals, the properties of one, and what a new one
//! starts as.

use std::path::Path;

use egui::Ui;
use ferrite::Color;
use ferrite::asset::{Entry, Kind, Project};
use glam::Vec3;
use toml::{Table, Value, toml};

use super::placement::LAMP_RANGE;
use super::selection::Selection;
use crate::studio::document::{Document, Edit, Group, Section, Thing, reference, vector};
use crate::studio::icons::Icon;
use crate::studio::panels::form::{Among, Form};
use crate::studio::widgets::{self, Dial};
use crate::studio::{names, theme};

/// What the Add menu offers: a name, a group, the height above the ground, and the keys.
pub fn stock() -> [(&'static str, Group, f32, Table); 5] {
    [
        ("Cube", Group::Object, 0.5, toml! { model = "builtin:cube" }),
        ("Sphere", Group::Object, 0.5, toml! { model = "builtin:sphere" }),
        ("Point light", Group::Light, 1.5, toml! { color = "#ffb070" }),
        (
            "Spot light",
            Group::Light,
            3.0,
            toml! { intensity = 60 spot = { direction = [0, -1, 0] } },
        ),
        (
            "Decal",
            Group::Decal,
            0.0,
            toml! { size = [2, 1, 2] albedo = "#c03030" albedo_map = "builtin:spot" },
        ),
    ]
}

/// A model becomes an object, and an image a decal.
pub fn from_asset(project: &Project, scene: &Path, entry: &Entry) -> Option<(Group, Table)> {
    let name = names::stem(&entry.path);
    let reference = reference(project, scene, entry);
    match entry.kind {
        Kind::Model => Some((Group::Object, toml! { name = name model = reference })),
        Kind::Image => {
            Some((Group::Decal, toml! { name = name size = [2, 1, 2] albedo_map = reference }))
        }
        _ => None,
    }
}

/// Ctrl+click adds or takes away one, and Shift+click a range.
pub fn list(ui: &mut Ui, document: &Document, selection: &mut Selection) {
    let things: Vec<_> = document.all_things().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    let area =
        egui::ScrollArea::vertical().max_height(theme::ROW_HEIGHT * 5.5).auto_shrink([false, true]);
    area.show_rows(ui, theme::ROW_HEIGHT, things.len(), |ui, rows| {
        for row in rows {
            let (thing, table) = things[row];
            let is_selected = selection.things.contains(&thing);
            if !widgets::list_row(ui, 0.0, icon(thing.group), &title(thing, table), is_selected)
                .clicked()
            {
                continue;
            }
            let modifiers = ui.input(|input| input.modifiers);
            let last = things.iter().position(|(other, _)| Some(other) == selection.things.last());
            match last.filter(|_| modifiers.shift) {
                Some(last) => {
                    selection.add(things[last.min(row)..=last.max(row)].iter().map(|it| it.0))
                }
                None => selection.click(Some(thing), modifiers),
            }
            ui.request_repaint();
        }
    });
}

pub fn icon(group: Group) -> Icon {
    match group {
        Group::Object => Icon::Model,
        Group::Light => Icon::Light,
        Group::Decal => Icon::Picture,
    }
}

/// Its name, or how many there are.
pub fn describe(document: &Document, things: &[Thing]) -> String {
    match *things {
        [thing] => document.get(thing).map(|table| title(thing, table)).unwrap_or_default(),
        _ => names::count(things.len(), "thing"),
    }
}

fn title(Thing { group, index }: Thing, table: &Table) -> String {
    let model = table
        .get("model")
        .and_then(Value::as_str)
        .map(|model| names::stem(model.trim_start_matches("builtin:")));
    let name = table.get("name").and_then(Value::as_str).or(model).map(str::to_owned);
    let copies = table
        .get("scatter")
        .and_then(|scatter| scatter.get("count"))
        .map(|count| format!(" × {count}"));
    name.unwrap_or(format!("{} {}", group.key(), index + 1)) + &copies.unwrap_or_default()
}

/// Shows the last of the things. Returns the edits that give a changed value to all of its group.
pub fn properties(
    ui: &mut Ui,
    project: &Project,
    document: &Document,
    things: &[Thing],
) -> Vec<Edit> {
    let Some((last, table)) = things.last().and_then(|&it| Some((it, document.get(it)?))) else {
        return Vec::new();
    };
    let mut form = Form::new(table);
    fields(ui, &mut form, last.group, project, &document.file);
    let Some((key, value)) = form.edit.take() else { return Vec::new() };
    let for_thing = |thing: Thing| {
        // Typing a height lines things up, and does not pile them on one spot.
        let new = value.clone().and_then(|value| value.try_into::<Vec3>().ok());
        let value = match new.filter(|_| ["position", "rotation_degrees"].contains(&key)) {
            Some(new) => {
                let own = Form::new(document.get(thing)?).get(key).unwrap_or_default();
                Some(vector(Vec3::select(new.cmpeq(form.get(key).unwrap_or_default()), own, new)))
            }
            None => value.clone(),
        };
        Some(Edit { section: Section::Thing(thing), key, value })
    };
    let alike = things.iter().filter(|thing| thing.group == last.group || key == "position");
    alike.copied().filter_map(for_thing).collect()
}

fn fields(ui: &mut Ui, form: &mut Form, group: Group, project: &Project, scene: &Path) {
    let refer = |entry: &Entry| reference(project, scene, entry);
    let among = |kind| Among { project, kind, absent: "none", refer: &refer };
    form.vector(ui, "Position", "position", Vec3::ZERO, Dial::METRES);
    if group != Group::Light {
        form.vector(ui, "Rotation", "rotation_degrees", Vec3::ZERO, Dial::ANGLE);
    }
    match group {
        Group::Object => {
            match form.get::<Vec3>("scale") {
                Some(_) => _ = form.vector(ui, "Scale", "scale", Vec3::ONE, Dial::METRES),
                None => {
                    _ = form.number(ui, "Scale", "scale", 1.0, Dial::new(1e-3..=1e6, 0.01, "×"))
                }
            }
            form.asset(ui, "Model", "model", &among(Kind::Model));
            form.switch(ui, "Shadow", "casts_shadows", true);
            form.switch(ui, "Decals", "receives_decals", true);
            form.switch(ui, "Own lights", "lights", false);
        }
        Group::Light => {
            form.color(ui, "Colour", "color", Color::WHITE);
            form.number(ui, "Intensity", "intensity", 15.0, Dial::new(0.0..=1e6, 0.2, ""));
            form.number(ui, "Range", "range", LAMP_RANGE, Dial::new(0.01..=1e4, 0.05, " m"));
            let radius = ferrite::scene::Light::default().radius;
            form.number(ui, "Bulb radius", "radius", radius, Dial::new(0.0..=1e3, 0.002, " m"));
            form.switch(ui, "Shadow", "casts_shadows", true);
            form.switch(ui, "Dynamic", "dynamic", false);
        }
        Group::Decal => {
            form.vector(ui, "Size", "size", Vec3::ONE, Dial::METRES);
            form.number(ui, "Opacity", "opacity", 1.0, Dial::SHARE);
            form.color(ui, "Colour", "albedo", Color::WHITE);
            form.asset(ui, "Picture", "albedo_map", &among(Kind::Image));
            form.asset(ui, "Normals", "normal_map", &among(Kind::Image));
            form.number(ui, "Roughness", "roughness", 0.5, Dial::SHARE);
            form.number(ui, "Metalness", "metalness", 0.0, Dial::SHARE);
        }
    }
}

//! The list of a scene's objects, lights and decals, the properties of one, and what a new one
//! starts as.

use std::path::{Component, Path, PathBuf};

use egui::Ui;
use ferrite::Color;
use ferrite::asset::{Entry, Kind, Project};
use glam::Vec3;
use toml::{Table, Value, toml};

use crate::studio::document::{Document, Group, Thing};
use crate::studio::icons::Icon;
use crate::studio::panels::form::{Among, Form};
use crate::studio::session::file_of;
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

/// A scene finds ids in its own project only, so another pack's asset is named by its path from the
/// scene.
fn reference(project: &Project, scene: &Path, entry: &Entry) -> String {
    if !entry.read_only {
        return entry.id.to_string();
    }
    let file = file_of(project, entry);
    let folder = scene.parent().unwrap_or(scene);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared))
        .collect::<PathBuf>()
        .to_string_lossy()
        .replace('\\', "/")
}

pub fn list(ui: &mut Ui, document: &Document, selected: &mut Option<Thing>) {
    let things: Vec<_> = Group::ALL.into_iter().flat_map(|group| document.things(group)).collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    let area =
        egui::ScrollArea::vertical().max_height(theme::ROW_HEIGHT * 5.5).auto_shrink([false, true]);
    area.show_rows(ui, theme::ROW_HEIGHT, things.len(), |ui, rows| {
        for &(thing, table) in &things[rows] {
            let icon = [Icon::Model, Icon::Light, Icon::Picture][thing.0 as usize];
            if widgets::list_row(ui, 0.0, icon, &title(thing, table), *selected == Some(thing))
                .clicked()
            {
                *selected = Some(thing);
            }
        }
    });
}

fn title((group, index): Thing, table: &Table) -> String {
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

pub fn properties(ui: &mut Ui, form: &mut Form, group: Group, project: &Project, scene: &Path) {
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
            form.number(ui, "Range", "range", 8.0, Dial::new(0.01..=1e4, 0.05, " m"));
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

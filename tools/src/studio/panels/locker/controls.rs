//! Every field of a recipe, to drag, type and reset.

use std::slice::from_mut;

use egui::Ui;
use ferrite::asset::Kind;
use ferrite::locker::{self, Recipe, Rig, Subject};
use ferrite::render::{Quality, Reference};

use super::staging::{self, Backdrop};
use super::steering::Steering;
use super::{Loaded, lights};
use crate::studio::dialogs::Purpose;
use crate::studio::panels::picker::{Choice, Field};
use crate::studio::session::Session;
use crate::studio::widgets::{self, Dial, field, number, section, switch};
use crate::studio::{names, theme};
use crate::thumb::preset::Preset;

const SIZES: [(&str, [u32; 2]); 6] = [
    ("512 square", [512, 512]),
    ("icon", [256, 256]),
    ("2K square", [2048, 2048]),
    ("720p", [1280, 720]),
    ("1080p", [1920, 1080]),
    ("4K", [3840, 2160]),
];

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    Loaded { subject, presets, .. }: &Loaded,
    steering: &mut Steering,
    backdrop: &mut Backdrop,
    recipe: &mut Recipe,
) {
    match presets {
        Ok(presets) => preset_list(ui, session, presets, recipe),
        Err(error) => widgets::note(ui, &format!("{error:#}"), theme::ERROR),
    }
    section(ui, "Camera", true, |ui| camera(ui, subject, recipe));
    if subject.model.animations().next().is_some() || recipe.animation.is_some() {
        section(ui, "Pose", true, |ui| pose(ui, subject, recipe));
    }
    section(ui, "Sky and exposure", false, |ui| lights::surroundings(ui, session, recipe));
    section(ui, "Lights", false, |ui| lights::list(ui, steering, recipe));
    section(ui, "Background and ground", false, |ui| backdrop.show(ui, session, recipe));
    section(ui, "Effects", false, |ui| staging::effects(ui, recipe));
    section(ui, "Picture", false, |ui| picture(ui, recipe));
}

pub fn strength() -> Dial {
    Dial::new(Rig::STRENGTH, 0.01, "")
}

/// A row with a list, whose first option is the default.
pub fn options<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, all: &[(&str, T)]) {
    field(ui, name, value, all[0].1, |ui, value| {
        let current = all.iter().find(|(_, option)| option == value);
        widgets::choice(ui, name, current.map_or("custom", |it| it.0), f32::INFINITY, |ui| {
            all.iter().for_each(|&(name, option)| _ = ui.selectable_value(value, option, name));
        });
    });
}

/// A row with the picker. Returns the path of what has just been picked.
pub fn asset_field(
    ui: &mut Ui,
    session: &Session,
    name: &str,
    kind: Kind,
    path: Option<&str>,
) -> Option<String> {
    let text = path.map_or("choose…", names::stem);
    let current = path.and_then(|path| session.project.entry(path)).map(|entry| entry.id);
    let mut choice = None;
    widgets::row(ui, name, false, |ui| {
        choice = Field { name, text, kind, current, nothing: None }.show(ui).inner;
    });
    let Choice::Asset(id) = choice? else { return None };
    Some(session.entry(id)?.path.clone())
}

fn picture(ui: &mut Ui, recipe: &mut Recipe) {
    options(ui, "Frame", &mut recipe.size, &SIZES);
    widgets::row(ui, "Size", false, |ui| {
        Dial::new(Recipe::SIDE, 2.0, "").show(ui, &mut recipe.size)
    });
    let named = crate::quality::NAMES.map(|(name, quality)| (name, Some(quality)));
    options(ui, "Quality", &mut recipe.quality, &[&[("quick", None)][..], &named].concat());
    if recipe.quality == Some(Quality::Reference) {
        let usual = Reference::default().samples;
        let mut samples = recipe.samples.unwrap_or(usual);
        field(ui, "Paths", &mut samples, usual, |ui, samples| {
            Dial::new(Recipe::SAMPLES, 2.0, "").show(ui, from_mut(samples))
        });
        recipe.samples = Some(samples).filter(|&samples| samples != usual);
    } else {
        let grids = [
            ("automatic", None),
            ("1 × 1", Some(1)),
            ("2 × 2", Some(2)),
            ("3 × 3", Some(3)),
            ("4 × 4", Some(4)),
        ];
        options(ui, "Samples", &mut recipe.supersample, &grids);
    }
}

fn preset_list(ui: &mut Ui, session: &mut Session, presets: &[Preset], recipe: &mut Recipe) {
    widgets::choice(ui, "Presets", "Presets", f32::INFINITY, |ui| {
        for preset in presets {
            if ui.selectable_label(false, &preset.name).clicked() {
                *recipe =
                    session.report(preset.over(recipe, session.assets())).unwrap_or(recipe.clone());
            }
        }
        ui.separator();
        if ui.selectable_label(false, "Save as a preset…").clicked() {
            session.ask(Purpose::SavePreset(recipe.clone()), "");
        }
    });
}

fn camera(ui: &mut Ui, subject: &Subject, recipe: &mut Recipe) {
    let usual = Recipe::default();
    switch(ui, "Side on", &mut recipe.side_on, usual.side_on);
    number(ui, "Yaw", &mut recipe.yaw, usual.yaw, Dial::ANGLE);
    number(ui, "Pitch", &mut recipe.pitch, usual.pitch, Dial::ANGLE);
    number(ui, "Roll", &mut recipe.roll, usual.roll, Dial::ANGLE);
    number(ui, "Zoom", &mut recipe.zoom, usual.zoom, Dial::new(Recipe::ZOOM, 0.005, "×"));
    field(ui, "Offset", &mut recipe.offset, usual.offset, |ui, offset| {
        Dial::new(Recipe::OFFSET, 0.002, "").show::<f32>(ui, AsMut::<[f32; 2]>::as_mut(offset));
    });
    let unscaled = recipe.clone();
    field(ui, "Scale", &mut recipe.scale, None, |ui, scale| match scale {
        Some(metres) => {
            Dial::new(Recipe::SCALE, f64::from(*metres) / 200.0, " m").show(ui, from_mut(metres))
        }
        None => {
            let fitted = egui::Button::new("fitted").min_size(ui.available_size());
            if ui.add(fitted).on_hover_text("Fix how many metres the picture spans").clicked() {
                *scale = locker::fitted_scale(subject, &unscaled).ok();
            }
        }
    });
    number(ui, "Lens", &mut recipe.fov, usual.fov, Dial::new(Recipe::FOV, 0.25, "°"));
    switch(ui, "Ortho", &mut recipe.orthographic, usual.orthographic);
}

fn pose(ui: &mut Ui, subject: &Subject, recipe: &mut Recipe) {
    field(ui, "Clip", &mut recipe.animation, None, |ui, animation| {
        widgets::choice(
            ui,
            "Clip",
            &animation.clone().unwrap_or("rest".to_owned()),
            f32::INFINITY,
            |ui| {
                ui.selectable_value(animation, None, "rest");
                subject.model.animations().for_each(|(name, _)| {
                    _ = ui.selectable_value(animation, Some(name.to_owned()), name)
                });
            },
        );
    });
    if let Some((_, seconds)) =
        subject.model.animations().find(|&(name, _)| Some(name) == recipe.animation.as_deref())
    {
        number(ui, "Time", &mut recipe.time, 0.0, Dial::new(0.0..=seconds.max(0.0), 0.005, " s"));
    }
}

//! Every field of a recipe, to drag, type and reset.

use std::slice::from_mut;

use egui::Ui;
use ferrite::locker::{self, Recipe, Rig, Subject};
use ferrite::render::{Quality, Reference};

use crate::studio::dialogs::Purpose;
use crate::studio::session::Session;
use crate::studio::theme;
use crate::studio::widgets::{self, Dial, field, number, section, switch};
use crate::thumb::preset::Preset;

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    subject: &Subject,
    presets: &anyhow::Result<Vec<Preset>>,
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
    section(ui, "Light rig", false, |ui| rig(ui, &mut recipe.light));
    section(ui, "Picture", false, |ui| {
        field(ui, "Size", &mut recipe.size, Recipe::default().size, |ui, size| {
            Dial::new(Recipe::SIDE, 2.0, "").show(ui, size)
        });
        quality(ui, recipe);
        field(ui, "Samples", &mut recipe.supersample, None, |ui, samples| {
            let name = |samples: Option<u32>| {
                samples.map_or("automatic".to_owned(), |side| format!("{side} × {side}"))
            };
            widgets::choice(ui, "Samples", &name(*samples), f32::INFINITY, |ui| {
                for option in [None].into_iter().chain((1..=4).map(Some)) {
                    ui.selectable_value(samples, option, name(option));
                }
            });
        });
    });
}

fn quality(ui: &mut Ui, recipe: &mut Recipe) {
    field(ui, "Quality", &mut recipe.quality, None, |ui, quality| {
        let named = crate::quality::NAMES.map(|(name, quality)| (name, Some(quality)));
        let options = [("quick", None)].into_iter().chain(named);
        let current = options.clone().find(|(_, option)| option == quality);
        widgets::choice(ui, "Quality", current.map_or("", |(name, _)| name), f32::INFINITY, |ui| {
            options.for_each(|(name, option)| _ = ui.selectable_value(quality, option, name));
        });
    });
    if recipe.quality == Some(Quality::Reference) {
        let usual = Reference::default().samples;
        let mut samples = recipe.samples.unwrap_or(usual);
        field(ui, "Paths", &mut samples, usual, |ui, samples| {
            Dial::new(Recipe::SAMPLES, 2.0, "").show(ui, from_mut(samples))
        });
        recipe.samples = Some(samples).filter(|&samples| samples != usual);
    }
}

fn preset_list(ui: &mut Ui, session: &mut Session, presets: &[Preset], recipe: &mut Recipe) {
    widgets::choice(ui, "Presets", "Presets", f32::INFINITY, |ui| {
        for preset in presets {
            if ui.selectable_label(false, &preset.name).clicked() {
                *recipe = session.report(preset.over(recipe)).unwrap_or(recipe.clone());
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

fn rig(ui: &mut Ui, rig: &mut Rig) {
    let usual = Rig::default();
    let strength = || Dial::new(Rig::STRENGTH, 0.01, "");
    number(ui, "Exposure", &mut rig.exposure, usual.exposure, strength());
    number(ui, "Key", &mut rig.key, usual.key, strength());
    field(ui, "Key colour", &mut rig.key_color, usual.key_color, widgets::color);
    number(ui, "Key yaw", &mut rig.key_yaw, usual.key_yaw, Dial::ANGLE);
    number(ui, "Key pitch", &mut rig.key_pitch, usual.key_pitch, Dial::ANGLE);
    number(ui, "Fill", &mut rig.fill, usual.fill, strength());
    number(ui, "Rim", &mut rig.rim, usual.rim, strength());
    field(ui, "Rim colour", &mut rig.rim_color, usual.rim_color, widgets::color);
    number(ui, "Soft boxes", &mut rig.environment, usual.environment, strength());
    number(ui, "Bloom", &mut rig.bloom, usual.bloom, strength());
    switch(ui, "Shadows", &mut rig.shadows, usual.shadows);
    switch(ui, "Occlusion", &mut rig.occlusion, usual.occlusion);
}

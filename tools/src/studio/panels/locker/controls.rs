//! Every field of a recipe, to drag, type and reset.

use std::slice::from_mut;

use egui::{Button, Rect, RichText, TextWrapMode, Ui, vec2};
use ferrite::asset::{Entry, Kind};
use ferrite::locker::{self, Background, Recipe, Rig, Subject};
use ferrite::render::{Quality, Reference};

use super::staging::{self, Backdrop};
use super::steering::Steering;
use super::{Loaded, lights};
use crate::studio::dialogs::Purpose;
use crate::studio::panels::picker::{Choice, Field};
use crate::studio::panels::scrolling;
use crate::studio::session::Session;
use crate::studio::widgets::{self, Dial, field, number, switch};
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Camera,
    Sky,
    Lights,
    Backdrop,
    Effects,
    Picture,
}

const PAGES: [[Page; 3]; 2] =
    [[Page::Camera, Page::Sky, Page::Lights], [Page::Backdrop, Page::Effects, Page::Picture]];

/// One page shows at a time, and each fits a small window.
#[derive(Default)]
pub struct Controls {
    page: Page,
    backdrop: Backdrop,
}

impl Controls {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        loaded: &Loaded,
        steering: &mut Steering,
        recipe: &mut Recipe,
    ) {
        match &loaded.presets {
            Ok(presets) => preset_list(ui, session, presets, recipe),
            Err(error) => widgets::note(ui, &format!("{error:#}"), theme::ERROR),
        }
        self.tabs(ui);
        scrolling(ui, |ui| {
            ui.push_id(self.page as u8, |ui| match self.page {
                Page::Camera => {
                    camera(ui, &loaded.subject, recipe);
                    pose(ui, &loaded.subject, recipe);
                }
                Page::Sky => lights::surroundings(ui, session, recipe),
                Page::Lights => lights::list(ui, steering, recipe),
                Page::Backdrop => self.backdrop.show(ui, session, recipe),
                Page::Effects => staging::effects(ui, recipe),
                Page::Picture => {
                    picture(ui, recipe);
                    export_button(ui, "Export…", session, &loaded.entry, recipe);
                }
            });
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        for row in PAGES {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
            let size = vec2(rect.width() / row.len() as f32, rect.height());
            for (column, page) in row.into_iter().enumerate() {
                let place = Rect::from_min_size(rect.min + vec2(size.x * column as f32, 0.0), size);
                let name = RichText::new(format!("{page:?}")).font(theme::small());
                let tab =
                    Button::selectable(self.page == page, name).wrap_mode(TextWrapMode::Extend);
                if ui.place(place, tab).clicked() {
                    self.page = page;
                }
            }
        }
        ui.separator();
    }
}

pub fn export_button(
    ui: &mut Ui,
    text: &str,
    session: &mut Session,
    entry: &Entry,
    recipe: &Recipe,
) {
    if entry.kind != Kind::Material && ui.button(text).clicked() {
        let purpose = Purpose::Export { path: entry.path.clone(), recipe: recipe.clone() };
        let sort = if recipe.background == Background::Clear { "icon" } else { "shot" };
        session.ask_for_path(purpose, &format!("{}-{sort}.png", names::stem(&entry.path)));
    }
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
    if subject.model.animations().next().is_none() && recipe.animation.is_none() {
        return;
    }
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

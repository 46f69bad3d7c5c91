//! The controls of a recipe's panorama and lights.

use egui::Ui;
use ferrite::asset::Kind;
use ferrite::locker::{Highlight, Lamp, Linked, Recipe, Rig, panoramas};

use super::controls::{asset_field, strength};
use super::steering::{Steering, Tool};
use crate::studio::session::Session;
use crate::studio::widgets::{self, Dial, field, number, switch};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Light {
    #[default]
    Key,
    Fill,
    Rim,
    Lamp(usize),
}

impl Light {
    /// The fill and the rim go where the key sends them.
    pub fn place(self, highlight: Highlight, recipe: &mut Recipe) {
        if let Self::Lamp(index) = self
            && let Some(lamp) = recipe.lamps.get_mut(index)
        {
            return highlight.place(lamp);
        }
        highlight.place_key(&mut recipe.light);
        if recipe.light.key == 0.0 {
            recipe.light.key = Rig::default().key;
        }
    }

    fn name(self) -> String {
        match self {
            Self::Key => "Key".to_owned(),
            Self::Fill => "Fill".to_owned(),
            Self::Rim => "Rim".to_owned(),
            Self::Lamp(index) => format!("Lamp {}", index + 1),
        }
    }
}

pub fn surroundings(ui: &mut Ui, session: &Session, recipe: &mut Recipe) {
    let usual = Recipe::default();
    let current = recipe.panorama.name().to_owned();
    let is_built_in = panoramas::names().contains(&current.as_str());
    let mut chosen = None;
    let is_reset = widgets::row(ui, "Panorama", recipe.has_panorama(), |ui| {
        let shown = if is_built_in { &current } else { "a file" };
        widgets::choice(ui, "Panorama", shown, f32::INFINITY, |ui| {
            for name in panoramas::names() {
                if ui.selectable_label(name == current, name).clicked() {
                    chosen = Some(name.to_owned());
                }
            }
        });
    });
    let file = Some(current.as_str()).filter(|_| !is_built_in);
    let picked = asset_field(ui, session, "HDR file", Kind::Environment, file);
    if let Some(name) = picked.or(chosen).or(is_reset.then(|| usual.panorama.into())) {
        recipe.set_panorama(Linked::named(name));
    }
    let rig = &mut recipe.light;
    number(ui, "Sky yaw", &mut rig.panorama_yaw, usual.light.panorama_yaw, Dial::ANGLE);
    number(ui, "Sky light", &mut rig.environment, usual.light.environment, strength());
    number(ui, "Exposure", &mut rig.exposure, usual.light.exposure, strength());
    switch(ui, "Lift darks", &mut recipe.lift, usual.lift);
    switch(ui, "Shadows", &mut rig.shadows, usual.light.shadows);
    switch(ui, "Occlusion", &mut rig.occlusion, usual.light.occlusion);
}

/// A chip for each light, and the fields of the one that is chosen.
pub fn list(ui: &mut Ui, steering: &mut Steering, recipe: &mut Recipe) {
    if matches!(steering.light, Light::Lamp(index) if index >= recipe.lamps.len()) {
        steering.light = Light::Key;
    }
    ui.horizontal_wrapped(|ui| chips(ui, steering, recipe));
    let mut usual = Recipe::default();
    usual.set_panorama(recipe.panorama.clone());
    let usual = usual.light;
    let rig = &mut recipe.light;
    match steering.light {
        Light::Key => {
            number(ui, "Strength", &mut rig.key, usual.key, strength());
            field(ui, "Light colour", &mut rig.key_color, usual.key_color, widgets::color);
            number(ui, "Light yaw", &mut rig.key_yaw, usual.key_yaw, Dial::ANGLE);
            number(ui, "Light pitch", &mut rig.key_pitch, usual.key_pitch, Dial::ANGLE);
        }
        Light::Fill => number(ui, "Strength", &mut rig.fill, usual.fill, strength()),
        Light::Rim => {
            number(ui, "Strength", &mut rig.rim, usual.rim, strength());
            field(ui, "Light colour", &mut rig.rim_color, usual.rim_color, widgets::color);
        }
        Light::Lamp(index) => {
            lamp(ui, &mut recipe.lamps[index]);
            if ui.button("Remove the lamp").clicked() {
                recipe.lamps.remove(index);
                steering.light = Light::Key;
                steering.tool = Tool::Turn;
            }
        }
    }
}

fn chips(ui: &mut Ui, steering: &mut Steering, recipe: &mut Recipe) {
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    let lamps = (0..recipe.lamps.len()).map(Light::Lamp);
    for light in [Light::Key, Light::Fill, Light::Rim].into_iter().chain(lamps) {
        if widgets::marked_chip(ui, &light.name(), false, steering.light == light) {
            steering.light = light;
        }
    }
    if recipe.lamps.len() < Lamp::MOST
        && widgets::chip(ui, "+ Lamp", false).on_hover_text("Add a light, and aim it").clicked()
    {
        steering.light = Light::Lamp(recipe.lamps.len());
        steering.tool = Tool::Light;
        recipe.lamps.push(Lamp::default());
    }
}

fn lamp(ui: &mut Ui, lamp: &mut Lamp) {
    let usual = Lamp::default();
    number(ui, "Strength", &mut lamp.strength, usual.strength, strength());
    field(ui, "Light colour", &mut lamp.color, usual.color, widgets::color);
    number(ui, "Light yaw", &mut lamp.yaw, usual.yaw, Dial::ANGLE);
    number(ui, "Light pitch", &mut lamp.pitch, usual.pitch, Dial::ANGLE);
    number(ui, "Softness", &mut lamp.size, usual.size, Dial::new(Lamp::SIZE, 0.2, "°"));
    switch(ui, "Its shadow", &mut lamp.shadows, usual.shadows);
}

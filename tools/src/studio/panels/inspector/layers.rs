//! A material's layers, shown one at a time.

use egui::Ui;
use ferrite::Color;
use ferrite::asset::{Kind, Map, Material, Project};

use crate::studio::panels::form::{Among, Form};
use crate::studio::widgets::{self, Dial};

/// The rows that edit a material, each of which also writes its value to the field it is given.
pub struct Rows<'a, 'table> {
    pub ui: &'a mut Ui,
    pub form: &'a mut Form<'table>,
    pub project: &'a Project,
}

impl Rows<'_, '_> {
    pub fn number(&mut self, name: &str, key: &'static str, value: &mut f32, dial: Dial) {
        *value = self.form.number(self.ui, name, key, *value, dial);
    }

    pub fn share(&mut self, name: &str, key: &'static str, value: &mut f32) {
        self.number(name, key, value, Dial::SHARE);
    }

    pub fn slope(&mut self, key: &'static str, value: &mut f32) {
        self.number("Normal depth", key, value, Dial::new(-100..=100, 0.01, ""));
    }

    pub fn map(&mut self, name: &str, key: &'static str, map: &Option<Map>) {
        let absent = if map.is_some() { Among::INHERITED } else { "none" };
        self.form.asset(self.ui, name, key, &Among::by_id(self.project, Kind::Image, absent));
    }

    pub fn color(&mut self, name: &str, key: &'static str, value: &mut Color) {
        *value = self.form.color(self.ui, name, key, *value);
    }

    fn ior(&mut self, key: &'static str, value: &mut f32) {
        self.number("Refractive index", key, value, Dial::new(1..=1000, 0.005, ""));
    }
}

struct Layer {
    name: &'static str,
    is_used: fn(&Material) -> bool,
    rows: fn(&mut Rows, &mut Material),
}

const LAYERS: [Layer; 7] = [
    Layer { name: "Reflection", is_used: has_own_reflection, rows: reflection },
    Layer { name: "Coat", is_used: |it| it.coat > 0.0, rows: coat },
    Layer { name: "Sheen", is_used: |it| it.sheen_color.rgb().max_element() > 0.0, rows: sheen },
    Layer { name: "Anisotropy", is_used: |it| it.anisotropy > 0.0, rows: anisotropy },
    Layer { name: "Iridescence", is_used: |it| it.iridescence > 0.0, rows: iridescence },
    Layer { name: "Glass", is_used: |it| it.transmission > 0.0, rows: glass },
    Layer { name: "Translucency", is_used: |it| it.diffuse_transmission > 0.0, rows: translucency },
];

/// A chip for each layer, with a dot if it shows, and then the rows of the `chosen` one.
pub fn show(rows: &mut Rows, material: &mut Material, chosen: &mut usize) {
    rows.ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (index, layer) in LAYERS.iter().enumerate() {
            if widgets::marked_chip(ui, layer.name, (layer.is_used)(material), index == *chosen) {
                *chosen = index;
            }
        }
    });
    let Layer { name, rows: add_rows, .. } = LAYERS[*chosen];
    // Layers share the names of their rows, and must not share a half-typed number.
    rows.ui.push_id(name, |ui| {
        add_rows(&mut Rows { ui, form: rows.form, project: rows.project }, material);
    });
}

fn has_own_reflection(material: &Material) -> bool {
    let values = |it: &Material| (it.ior, it.specular, it.specular_color);
    values(material) != values(&Material::default())
        || material.specular_map.is_some()
        || material.specular_color_map.is_some()
}

fn reflection(rows: &mut Rows, material: &mut Material) {
    rows.share("Specular", "specular", &mut material.specular);
    rows.map("Specular map", "specular_map", &material.specular_map);
    rows.color("Tint", "specular_color", &mut material.specular_color);
    rows.map("Tint map", "specular_color_map", &material.specular_color_map);
    rows.ior("ior", &mut material.ior);
}

fn coat(rows: &mut Rows, material: &mut Material) {
    rows.share("Strength", "coat", &mut material.coat);
    rows.map("Strength map", "coat_map", &material.coat_map);
    rows.share("Coat roughness", "coat_roughness", &mut material.coat_roughness);
    rows.map("Roughness map", "coat_roughness_map", &material.coat_roughness_map);
    rows.map("Normal map", "coat_normal_map", &material.coat_normal_map);
    rows.slope("coat_normal_scale", &mut material.coat_normal_scale);
}

fn sheen(rows: &mut Rows, material: &mut Material) {
    rows.color("Sheen colour", "sheen_color", &mut material.sheen_color);
    rows.map("Sheen map", "sheen_color_map", &material.sheen_color_map);
    rows.share("Spread", "sheen_roughness", &mut material.sheen_roughness);
    rows.map("Spread map", "sheen_roughness_map", &material.sheen_roughness_map);
}

fn anisotropy(rows: &mut Rows, material: &mut Material) {
    rows.share("Strength", "anisotropy", &mut material.anisotropy);
    rows.number("Direction", "anisotropy_degrees", &mut material.anisotropy_degrees, Dial::ANGLE);
    rows.form.switch(
        rows.ui,
        "Ignore the UVs",
        "anisotropy_projected",
        material.anisotropy_projected,
    );
    rows.map("Direction map", "anisotropy_map", &material.anisotropy_map);
}

fn iridescence(rows: &mut Rows, material: &mut Material) {
    rows.share("Strength", "iridescence", &mut material.iridescence);
    rows.map("Strength map", "iridescence_map", &material.iridescence_map);
    rows.ior("iridescence_ior", &mut material.iridescence_ior);
    let film = &mut material.iridescence_thickness_nm;
    *film = rows.form.row(rows.ui, "Film", "iridescence_thickness_nm", *film, |ui, film| {
        Dial::new(0.0..=1e5, 1.0, " nm").show::<f32>(ui, film);
    });
    rows.map("Film map", "iridescence_thickness_map", &material.iridescence_thickness_map);
}

fn glass(rows: &mut Rows, material: &mut Material) {
    let length = |unit| Dial::new(0.0..=1e6, 0.002, unit);
    rows.share("Transmission", "transmission", &mut material.transmission);
    rows.map("Glass map", "transmission_map", &material.transmission_map);
    rows.ior("ior", &mut material.ior);
    rows.number("Thickness", "thickness", &mut material.thickness, length(""));
    rows.map("Thickness map", "thickness_map", &material.thickness_map);
    rows.color("Deep colour", "attenuation_color", &mut material.attenuation_color);
    let mut distance = material.attenuation_distance.unwrap_or(0.0);
    rows.number("At a depth of", "attenuation_distance", &mut distance, length(" m"));
    material.attenuation_distance = (distance > 0.0).then_some(distance);
    rows.number("Dispersion", "dispersion", &mut material.dispersion, Dial::new(0..=100, 0.01, ""));
}

fn translucency(rows: &mut Rows, material: &mut Material) {
    rows.share("Strength", "diffuse_transmission", &mut material.diffuse_transmission);
    rows.map("Strength map", "diffuse_transmission_map", &material.diffuse_transmission_map);
    rows.color("Tint", "diffuse_transmission_color", &mut material.diffuse_transmission_color);
    let map = &material.diffuse_transmission_color_map;
    rows.map("Tint map", "diffuse_transmission_color_map", map);
}

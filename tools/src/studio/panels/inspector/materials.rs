//! One editor for a model's overrides, a skin's materials and a material instance: they hold the
//! same keys.

use std::sync::Arc;

use egui::Ui;
use ferrite::asset::{AlphaMode, Entry, Kind, Material, Project, Shading};
use ferrite::locker::Subject;

use super::layers::{self, Rows};
use crate::studio::dialogs::Purpose;
use crate::studio::panels::form::{Among, Form};
use crate::studio::session::{Place, Session};
use crate::studio::theme;
use crate::studio::widgets::{self, Dial};

#[derive(Default)]
pub struct Editor {
    /// It stays chosen from skin to skin.
    slot: String,
    layer: usize,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, entry: &Entry, subject: &Subject) {
        let materials = subject.drawn_materials();
        let Some(first) = materials.first() else { return };
        let material =
            materials.iter().find(|material| material.name == self.slot).unwrap_or(first);
        let (place, reference) = match entry.kind {
            Kind::Material => (Place::inside(entry.id), Some(entry.id.to_string())),
            kind => {
                let all = if kind == Kind::Skin {
                    Place::inside(entry.id)
                } else {
                    Place::beside(entry.id)
                }
                .key("materials");
                self.slots(ui, session, &all, materials, &material.name);
                (
                    all.key(&material.name),
                    (kind == Kind::Model).then(|| format!("{}#{}", entry.id, material.name)),
                )
            }
        };

        let table = session.table(&place);
        let mut form = Form::new(&table);
        let edited = ui
            .add_enabled_ui(!entry.read_only, |ui| {
                fields(ui, &mut form, &session.project, material, &mut self.layer)
            })
            .inner;
        if let Some((key, value)) = form.edit {
            session.set(place.key(key), value);
            session.trial_materials = vec![Arc::new(edited)];
            ui.request_repaint();
        }
        if reference.is_some()
            && ui
                .button("New instance…")
                .on_hover_text("A material that follows this one")
                .clicked()
        {
            session.ask(Purpose::NewMaterial { parent: reference }, "");
        }
    }

    /// Also names the overrides whose material has gone from the model.
    /// They are kept, in case it comes back.
    fn slots(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        place: &Place,
        materials: &[Arc<Material>],
        chosen: &str,
    ) {
        let overrides = session.table(place);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut seen = std::collections::HashSet::new();
            for material in materials.iter().filter(|material| seen.insert(&material.name)) {
                let name = if material.name.is_empty() { "unnamed" } else { &material.name };
                let is_overridden = overrides.contains_key(&material.name);
                if widgets::marked_chip(ui, name, is_overridden, material.name == chosen) {
                    self.slot.clone_from(&material.name);
                }
            }
        });
        for name in
            overrides.keys().filter(|name| materials.iter().all(|material| material.name != **name))
        {
            widgets::note(
                ui,
                &format!("The model no longer has a material {name}. Its values are kept."),
                theme::WARNING,
            );
            if ui.small_button(format!("Forget {name}")).clicked() {
                session.set(place.key(name), None);
            }
        }
    }
}

/// Returns the material with the values that can be dragged, for the locker to show before they are
/// written.
fn fields(
    ui: &mut Ui,
    form: &mut Form,
    project: &Project,
    material: &Material,
    layer: &mut usize,
) -> Material {
    let mut edited = material.clone();
    form.asset(ui, "Parent", "parent", &Among::by_id(project, Kind::Material, "none"));
    edited.albedo = form.color(ui, "Colour", "albedo", material.albedo);
    edited.roughness = form.number(ui, "Roughness", "roughness", material.roughness, Dial::SHARE);
    edited.metalness = form.number(ui, "Metalness", "metalness", material.metalness, Dial::SHARE);
    edited.coat = form.number(ui, "Clear coat", "coat", material.coat, Dial::SHARE);
    let strength = material.emission.rgb().max_element().max(1.0);
    let glow = form.color(ui, "Glow", "emission", material.emission * strength.recip());
    edited.emission = glow
        * form.number(
            ui,
            "Glow strength",
            "emission_strength",
            strength,
            Dial::new(0.0..=1e4, 0.05, ""),
        );

    widgets::section(ui, "Maps and surface", false, |ui| {
        let mut rows = Rows { ui, form, project };
        rows.map("Colour map", "albedo_map", &material.albedo_map);
        rows.map("Normal map", "normal_map", &material.normal_map);
        rows.map("Rough, metal", "roughness_metalness_map", &material.roughness_metalness_map);
        rows.map("Occlusion map", "occlusion_map", &material.occlusion_map);
        rows.map("Glow map", "emission_map", &material.emission_map);
        rows.slope("normal_scale", &mut edited.normal_scale);
        let shading = match material.shading {
            Shading::Character => "character",
            Shading::Unlit => "unlit",
            _ => "standard",
        };
        form.word(ui, "Shading", "shading", shading, &["standard", "character", "unlit"]);
        let alpha = match material.alpha_mode {
            AlphaMode::Mask(_) => "mask",
            AlphaMode::Blend => "blend",
            _ => "opaque",
        };
        form.word(ui, "Alpha", "alpha", alpha, &["opaque", "mask", "blend"]);
        form.switch(ui, "Two-sided", "double_sided", material.double_sided);
    });
    widgets::section(ui, "Layers", false, |ui| {
        layers::show(&mut Rows { ui, form, project }, &mut edited, layer);
    });
    edited
}

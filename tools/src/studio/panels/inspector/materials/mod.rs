//! One editor for a model's overrides, a skin's materials and a material instance: they hold the
//! same keys.

mod paint;
mod parts;
mod stickers;

use std::sync::Arc;

use egui::{Button, Ui};
use ferrite::asset::{AlphaMode, Kind, Material, Project, Shading};

use super::layers::{self, Rows};
use super::slots::{self, Chooser, Copied, Owner, Slot};
use crate::studio::dialogs::Purpose;
use crate::studio::dressing::Tool;
use crate::studio::panels::form::{Among, Form};
use crate::studio::session::{Place, Session};
use crate::studio::widgets::{self, Dial};

const FINISHES: [&str; 8] =
    ["none", "gloss", "matte", "chrome", "brushed-metal", "pearl", "glass", "velvet"];

#[derive(Default)]
pub struct Editor {
    chooser: Chooser,
    layer: usize,
    copied: Option<Copied>,
    tool: Tool,
}

impl Editor {
    /// Shows the first owner's values, and writes an edit to them all.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, owners: &[Owner]) {
        let slots = self.chooser.show(ui, session, owners);
        let Some(&Slot { entry, material }) = slots.first() else { return };
        let skin = match owners {
            [owner] if entry.kind == Kind::Skin && !entry.read_only => Some(owner),
            _ => None,
        };
        let chosen = (slots.len() == 1).then_some(material.name.as_str());
        if let Some(name) = skin.and_then(|skin| parts::show(ui, session, skin, chosen)) {
            self.chooser.choose(name);
        }
        let place: Place = slots.iter().map(Slot::place).collect();
        let table = session.table(&place);
        let peers = slots::peers(session, &slots);
        let mut form = Form::new(&table).with_peers(&peers);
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
        ui.horizontal_wrapped(|ui| self.buttons(ui, session, &slots));
        if let Some(skin) = skin {
            widgets::section(ui, "Stickers", true, |ui| {
                stickers::show(ui, session, skin, &mut self.tool)
            });
        }
    }

    fn buttons(&mut self, ui: &mut Ui, session: &mut Session, slots: &[Slot]) {
        if ui.add_enabled(slots.len() == 1, Button::new("Copy values")).clicked() {
            let copied = Copied::of(session, slots[0]);
            session.inform(format!("Copied the values of {}", copied.name));
            self.copied = Some(copied);
        }
        let copied = self.copied.as_ref().filter(|_| !slots[0].entry.read_only);
        let paste = ui.add_enabled(copied.is_some(), Button::new("Paste values"));
        if let Some(copied) = copied
            && paste.on_hover_text(format!("Those of {}", copied.name)).clicked()
        {
            copied.paste(session, slots);
        }
        let parent = slots[0].reference().filter(|_| slots.len() == 1);
        let hint = "A material that follows this one";
        if parent.is_some() && ui.button("New instance…").on_hover_text(hint).clicked() {
            session.ask(Purpose::NewMaterial { parent }, "");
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
    let has_parent = form.get::<String>("parent").is_some_and(|parent| !parent.is_empty());
    form.word(
        ui,
        "Finish",
        "finish",
        if has_parent { Among::INHERITED } else { "none" },
        &FINISHES,
    );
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

    widgets::section(ui, "Pattern and wear", true, |ui| {
        let mut rows = Rows { ui, form, project };
        paint::pattern(&mut rows, &mut edited);
        paint::wear(&mut rows, &mut edited);
    });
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

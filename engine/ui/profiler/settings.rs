//! An editor for every render setting.
//! It walks their serialised form, so a new setting appears here by itself.

use egui::{ComboBox, DragValue, Grid, RichText, Slider, SliderClamping, Ui};
use toml::{Table, Value};

use super::edits::Edits;
use crate::Color;
use crate::render::Settings;
use crate::view::Dial;

/// The words that a setting can be. Serde lists them when it refuses another.
pub(super) fn choices(key: &str) -> Vec<String> {
    let refusal =
        Settings::default().set(key, "?").err().map(|error| error.to_string()).unwrap_or_default();
    let listed = refusal.split_once("expected").map_or("", |(_, listed)| listed);
    listed.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

pub(super) fn show(ui: &mut Ui, edits: &mut Edits, own: &Settings) {
    let settings = edits.over(*own);
    let all = Table::try_from(settings).unwrap_or_default();
    let mut editor = Editor { edits, own, dials: settings.dials().collect() };
    let is_group = |value: &Value| value.is_table() && value.get("linear").is_none();
    Grid::new("settings").num_columns(2).min_col_width(150.0).show(ui, |ui| {
        all.iter()
            .filter(|(_, value)| !is_group(value))
            .for_each(|(key, value)| editor.row(ui, key, key, value));
        for (group, values) in all.iter().filter(|(_, value)| is_group(value)) {
            match values.get("enabled") {
                Some(switch) => editor.row(ui, &format!("{group}.enabled"), group, switch),
                None => {
                    ui.label(group);
                    ui.end_row();
                }
            }
            for (name, value) in
                values.as_table().into_iter().flatten().filter(|(name, _)| *name != "enabled")
            {
                editor.row(ui, &format!("{group}.{name}"), &format!("      {name}"), value);
            }
        }
    });
    if !edits.settings.is_empty() {
        ui.separator();
        let flags: Vec<_> =
            edits.settings.iter().map(|(key, value)| format!("--set '{key}={value}'")).collect();
        ui.small("The same edits, for `ferrite render` and `ferrite profile`:");
        ui.monospace(flags.join(" "));
    }
}

struct Editor<'a> {
    edits: &'a mut Edits,
    own: &'a Settings,
    dials: Vec<Dial>,
}

impl Editor<'_> {
    fn row(&mut self, ui: &mut Ui, key: &str, label: &str, value: &Value) {
        if self.edits.settings.contains_key(key) {
            let name = egui::Label::new(RichText::new(label).color(ui.visuals().warn_fg_color))
                .sense(egui::Sense::CLICK);
            if ui.add(name.selectable(false)).on_hover_text("Click to undo this edit").clicked() {
                self.edits.settings.remove(key);
            }
        } else {
            ui.label(label);
        }
        let range = self.dials.iter().find(|dial| dial.name == key).map(|dial| dial.range.clone());
        let typed = match (value.clone(), value.clone().try_into::<Color>()) {
            (_, Ok(color)) => pick_color(ui, color),
            (Value::Boolean(mut on), _) => {
                ui.checkbox(&mut on, "").changed().then(|| on.to_string())
            }
            (Value::Integer(number), _) => slide(ui, number as f32, range, true),
            (Value::Float(number), _) => slide(ui, number as f32, range, false),
            (Value::String(word), _) => pick_word(ui, key, &word),
            (other, _) => {
                ui.label(other.to_string());
                None
            }
        };
        typed.iter().for_each(|typed| self.edits.set(self.own, key, typed));
        ui.end_row();
    }
}

fn slide(
    ui: &mut Ui,
    mut number: f32,
    range: Option<std::ops::RangeInclusive<f32>>,
    whole: bool,
) -> Option<String> {
    ui.spacing_mut().slider_width = 150.0;
    let response = match range {
        Some(range) => {
            let wide = *range.end() > if whole { 16.0 } else { 4.0 };
            let slider =
                Slider::new(&mut number, range).clamping(SliderClamping::Edits).logarithmic(wide);
            ui.add(if whole {
                slider.integer()
            } else {
                slider.smallest_positive(0.01).max_decimals(3)
            })
        }
        None => ui.add(DragValue::new(&mut number).speed(if whole { 0.2 } else { 0.01 })),
    };
    response.changed().then(|| if whole { number.round() } else { number }.to_string())
}

fn pick_word(ui: &mut Ui, key: &str, word: &str) -> Option<String> {
    let list = |ui: &mut Ui| {
        choices(key).into_iter().filter(|it| ui.selectable_label(it == word, it).clicked()).last()
    };
    ComboBox::from_id_salt(key).selected_text(word).show_ui(ui, list).inner.flatten()
}

fn pick_color(ui: &mut Ui, color: Color) -> Option<String> {
    let mut linear = color.rgb().min(glam::Vec3::ONE).to_array();
    ui.color_edit_button_rgb(&mut linear)
        .changed()
        .then(|| Color::linear(linear[0], linear[1], linear[2]).into())
}

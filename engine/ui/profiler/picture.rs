//! What is shown in place of the picture, and the frozen culling camera.

use egui::{Color32, Slider, Ui};

use super::edits::{Edits, Frozen};
use super::rows::{self, Row};
use super::settings::choices;
use crate::profile::bytes;
use crate::render::{Renderer, Show, View};

pub(super) fn show(ui: &mut Ui, edits: &mut Edits, renderer: &Renderer, view: &View) {
    let shown = edits.over(view.settings).show;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for name in choices("show") {
            let chosen = edits.target.is_none()
                && toml::Value::try_from(shown).is_ok_and(|shown| shown == name.as_str().into());
            if ui.selectable_label(chosen, &name).clicked() {
                edits.set(&view.settings, "show", &name);
                edits.target = None;
            }
        }
    });
    legend(shown).into_iter().for_each(|legend| _ = ui.small(legend));
    ui.separator();
    freeze(ui, &mut edits.frozen, view);
    ui.separator();
    rows::heading(ui, "targets: click to show one, and point at the picture to probe it", &[]);
    for (name, [width, height], format, size) in renderer.targets(view) {
        let chosen = edits.target.as_ref() == Some(&name);
        let row = Row::new(ui)
            .switch(chosen, Color32::LIGHT_BLUE, &name)
            .last_cell(&bytes(Some(size)), None);
        if row.remark(&format!("{format} {:>9} ", format!("{width}×{height}"))).clicked() {
            edits.target = (!chosen).then_some(name);
            edits.settings.remove("show");
        }
    }
}

fn legend(shown: Show) -> Option<&'static str> {
    Some(match shown {
        Show::Cascades => "Red, green, blue and yellow, nearest first.",
        Show::Lights => "The lights in each pixel's cluster: white is 32.",
        Show::Depth => "White is the sun's shadow distance.",
        Show::Motion => "Grey is still, and the full range is 32 pixels a frame.",
        Show::LampShadow => "White where the lamps reach, each weighed by its brightness.",
        Show::SkyShadow => "White where the panorama's bright parts reach.",
        Show::BouncedLight => "The sky and bounced light, on a white matte surface.",
        Show::Reflections => "What the sharpest lobe sees.",
        Show::LightShafts => "The light that the fog scatters.",
        Show::Transparency => "What the nearest transparent surface lets through.",
        Show::Layers => "Red: coat. Green: sheen or translucency. Blue: anisotropy or iridescence.",
        _ => return None,
    })
}

fn freeze(ui: &mut Ui, frozen: &mut Option<Frozen>, view: &View) {
    let mut on = frozen.is_some();
    if ui.checkbox(&mut on, "Freeze the culling camera").changed() {
        *frozen = on.then_some(Frozen {
            camera: view.camera,
            back: 25.0,
            turn_degrees: 0.0,
            rise_degrees: 12.0,
        });
    }
    if let Some(Frozen { back, turn_degrees, rise_degrees, .. }) = frozen {
        ui.add(Slider::new(back, 0.0..=300.0).suffix(" m").text("step back"));
        ui.add(Slider::new(turn_degrees, -180.0..=180.0).suffix("°").text("turn"));
        ui.add(Slider::new(rise_degrees, -30.0..=89.0).suffix("°").text("rise"));
    }
}

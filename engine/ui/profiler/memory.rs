//! GPU memory by resource, and the process's totals.

use egui::{Color32, Ui};

use super::rows::{self, Row};
use crate::profile::{Footprint, Memory, bytes};
use crate::render::{Renderer, View};

pub(super) fn show(ui: &mut Ui, renderer: &Renderer, view: &View) {
    let Memory { peak: now, resources, .. } =
        Memory::new(&[Footprint::now(renderer)], renderer.memory(view));
    let listed = resources.iter().map(|(_, bytes)| bytes).sum();
    let totals = [
        ("RAM", now.ram),
        ("GPU, reserved from the driver", now.gpu_reserved),
        ("GPU, in use by all views and the interface", now.gpu),
        ("GPU, listed below", Some(listed)),
    ];
    for (name, total) in totals {
        Row::new(ui).name(name).cells([bytes(total)]);
    }
    Row::new(ui)
        .name("Buffers and textures made so far")
        .cells([renderer.allocations().to_string()]);
    ui.separator();
    rows::heading(ui, "this view's resources, and shared ones", &[]);
    for (name, size) in resources {
        Row::new(ui)
            .bar(size as f32 / listed as f32, Color32::LIGHT_BLUE)
            .name(&name)
            .cells([bytes(Some(size))]);
    }
}

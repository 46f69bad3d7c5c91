//! The gizmo, mounted on the selection.

use egui::Ui;
use glam::{Quat, Vec3};

use super::gizmo::{Gizmo, Mount, Slide, Tool, Tools};
use super::lens::Lens;
use super::placement::Placement;
use super::things;
use crate::studio::document::{Document, Group, Thing};

const SNAP_METRES: f32 = 0.25;

#[derive(Default)]
pub struct Handles {
    pub tools: Tools,
    gizmo: Gizmo,
    start: Option<Start>,
}

/// How things stood when the drag began. Each frame's edits start from it, so no error builds up.
struct Start {
    mount: Mount,
    placements: Vec<Placement>,
}

impl Handles {
    pub fn show(
        &mut self,
        ui: &Ui,
        lens: Lens,
        document: &mut Document,
        things: &[Thing],
    ) -> anyhow::Result<()> {
        let mount = self.mount(document, things);
        let motion = mount.and_then(|mount| self.gizmo.show(ui, lens, self.tools, mount));
        let Some((mount, motion)) = mount.zip(motion) else {
            self.start = None;
            return Ok(());
        };
        let Start { mount, placements } = self.start.get_or_insert_with(|| {
            let placed = |&thing: &Thing| Some(Placement::new(thing, document.get(thing)?));
            Start { mount, placements: things.iter().filter_map(placed).collect() }
        });
        let edits = placements.iter().flat_map(|it| it.edits(motion, mount.origin, mount.axes));
        let label = format!("{:?} {}", self.tools.tool, things::describe(document, things));
        document.set(&label, &Vec::from_iter(edits))
    }

    /// Amid the things. A scale is along a lone thing's own axes, and all else is along the world's.
    fn mount(&self, document: &Document, things: &[Thing]) -> Option<Mount> {
        let tables: Vec<_> = things.iter().filter_map(|&thing| document.get(thing)).collect();
        let first = tables.first().filter(|_| !document.read_only)?;
        let stretches = tables.len() == 1 && things[0].group != Group::Light;
        let is_local = stretches && self.tools.tool == Tool::Scale;
        let origins = tables.iter().map(|table| Placement::origin(table));
        Some(Mount {
            subject: "",
            origin: origins.sum::<Vec3>() / tables.len() as f32,
            axes: if is_local { Placement::rotation(first) } else { Quat::IDENTITY },
            slide: Slide::Level,
            stretches,
            snap_metres: SNAP_METRES,
        })
    }
}

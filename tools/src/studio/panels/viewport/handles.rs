//! The gizmo, mounted on the selection.

use egui::Ui;
use glam::{Quat, Vec3};

use super::gizmo::{Gizmo, Mount, Slide, Tool, Tools};
use super::lens::Lens;
use super::placement::Placement;
use super::selection::Selection;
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
        selection: &mut Selection,
    ) -> anyhow::Result<()> {
        let pivot = selection.pivot(document).filter(|_| !document.read_only);
        let things = &selection.things;
        let mount = pivot.and_then(|pivot| self.mount(document, things, pivot));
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

    /// A scale is along a lone thing's own axes, and all else is along the world's.
    fn mount(&self, document: &Document, things: &[Thing], origin: Vec3) -> Option<Mount> {
        let first = document.get(*things.first()?)?;
        let stretches = things.len() == 1 && things[0].group != Group::Light;
        let is_local = stretches && self.tools.tool == Tool::Scale;
        Some(Mount {
            subject: "",
            origin,
            axes: if is_local { Placement::rotation(first) } else { Quat::IDENTITY },
            slide: Slide::Level,
            stretches,
            snap_metres: SNAP_METRES,
        })
    }
}

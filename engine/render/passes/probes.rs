//! Bakes the probes with the path tracer, a run of them in each frame, until none needs more.

use glam::{IVec3, UVec4, Vec3};

use super::Frame;
use super::environment::SkyLighting;
use super::probe_grids::{self, Layout, MOST_GRIDS, ProbeGrid};
use super::ray_inputs::{Lighting, RayInputs};
use crate::gpu::{Input, Program, Recorder, Resource, Target, gpu_struct};

/// As in the shader.
const LIGHT_TEXELS: u32 = 7;
const DISTANCE_TEXELS: u32 = 16;
const PROBES_IN_A_ROW: u32 = 256;
/// A driver resets a GPU that one dispatch holds for too long.
const PROBES_IN_A_DISPATCH: u32 = 4096;
/// What a frame does when nobody is watching.
const PROBES_IN_A_STILL: u32 = 1 << 16;

gpu_struct!(ProbesUniform { grids: [ProbeGrid; MOST_GRIDS], grid_count: u32, _padding: [u32; 3] });

gpu_struct!(Probe { cell: IVec3, trust: f32, offset: Vec3, buried: u32 });

gpu_struct!(BakeUniform { first: u32, rounds: u32, walls_edition: u32, light_edition: u32 });

/// Only the GPU fills these.
pub(crate) const PROGRESS_BYTES: usize =
    (1 + (LIGHT_TEXELS * LIGHT_TEXELS) as usize) * size_of::<UVec4>();

/// The bake, from frame to frame.
#[derive(Default)]
pub(crate) struct Bake {
    layout: Option<Layout>,
    cuts: u32,
    /// The first of these is lost if the view does without it for a while.
    light: Option<Target>,
    lit_by: Option<(Lighting, u32, u32)>,
    light_edition: u32,
    first_cells: Vec<IVec3>,
    /// The next probe to visit, and how many visits are still to be made, out of how many.
    cursor: u32,
    visits_left: u32,
    visits: u32,
}

impl Bake {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.visits_left as f32 / self.visits.max(1) as f32
    }
}

pub(crate) struct Probes {
    bindings: Vec<(&'static str, Resource)>,
    /// Of the finest grid. `None` if there is no bounced light.
    pub(super) spacing: Option<f32>,
}

impl Input for Probes {
    fn find(&self, name: &str) -> Option<Resource> {
        self.bindings.find(name)
    }
}

pub(crate) fn bake(
    recorder: &mut Recorder,
    frame: &Frame,
    sky: &SkyLighting,
    rays: Option<&RayInputs>,
    bake: &mut Bake,
) -> Probes {
    let settings = &frame.settings.bounced_light;
    let rays = rays.filter(|_| settings.enabled);
    let is_cut = std::mem::replace(&mut bake.cuts, frame.view.cuts) != frame.view.cuts;
    let layout = rays.map(|rays| {
        let kept =
            bake.layout.clone().filter(|old| !is_cut && old.suits(rays.scene.extent, settings));
        kept.unwrap_or_else(|| Layout::new(rays.scene.extent, settings))
    });
    let count = layout.as_ref().map_or(0, Layout::probe_count);
    let grids =
        layout.as_ref().map_or(Vec::new(), |layout| layout.around(frame.view.camera.position));
    let uniform = ProbesUniform {
        grids: std::array::from_fn(|index| grids.get(index).copied().unwrap_or_default()),
        grid_count: grids.len() as u32,
        ..Default::default()
    };

    // For any layout, so that a new place allocates nothing.
    let room = if count == 0 { 0 } else { count.max(probe_grids::most_probes(settings)) };
    let mut maps = |name, side: u32| {
        let size = [room.min(PROBES_IN_A_ROW), room.div_ceil(PROBES_IN_A_ROW)];
        recorder.target(name, size.map(|probes| (probes * side).max(1)), Target::COLOR)
    };
    let light = maps("probe light", LIGHT_TEXELS);
    let distances = maps("probe distances", DISTANCE_TEXELS);
    let usage = wgpu::BufferUsages::empty();
    let probes = recorder.scratch("probes", room as usize * size_of::<Probe>(), usage);
    let read = vec![
        ("probe_grids", recorder.uniform(("probe grids", 0), &uniform)),
        ("probes", (&probes).into()),
        ("probe_light", (&light).into()),
        ("probe_distances", (&distances).into()),
    ];
    let spacing = grids.first().map(|grid| grid.spacing);
    let Some(rays) = rays.filter(|_| count > 0) else {
        *bake = Bake { cuts: bake.cuts, ..Bake::default() };
        return Probes { bindings: read, spacing };
    };

    let progress = recorder.scratch("probe progress", room as usize * PROGRESS_BYTES, usage);
    if bake.layout != layout || bake.light.as_ref() != Some(&light) {
        recorder.encoder.clear_buffer(&probes, 0, None);
        recorder.encoder.clear_buffer(&progress, 0, None);
        *bake = Bake { layout, light: Some(light.clone()), cuts: bake.cuts, ..Bake::default() };
    }
    let lit_by = Some((rays.lighting.clone(), rays.scene.edition, settings.rounds));
    let first_cells: Vec<_> = grids.iter().map(|grid| grid.first_cell).collect();
    if bake.lit_by != lit_by || bake.first_cells != first_cells {
        bake.light_edition += u32::from(bake.lit_by != lit_by);
        bake.lit_by = lit_by;
        bake.first_cells = first_cells;
        // One more, for each probe to be smoothed with its neighbours' last round.
        bake.visits = count * (settings.rounds + 1);
        bake.visits_left = bake.visits;
    }

    let mut budget = if frame.is_still { PROBES_IN_A_STILL } else { settings.probes_per_frame };
    let mut runs = Vec::new();
    while budget.min(bake.visits_left) > 0 {
        let length =
            budget.min(bake.visits_left).min(PROBES_IN_A_DISPATCH).min(count - bake.cursor);
        let run = BakeUniform {
            first: bake.cursor,
            rounds: settings.rounds,
            walls_edition: rays.scene.edition,
            light_edition: bake.light_edition,
        };
        runs.push((length, recorder.uniform(("bake", runs.len()), &run)));
        bake.cursor = (bake.cursor + length) % count;
        bake.visits_left -= length;
        budget -= length;
    }
    if !runs.is_empty() {
        let written = vec![
            ("baked_probes", Resource::from(&probes)),
            ("progress", (&progress).into()),
            ("baked_light", (&light).into()),
            ("baked_distances", (&distances).into()),
        ];
        let mut pass = recorder.compute("probe bake", "probes");
        for (length, uniform) in runs {
            for entry in ["place", "light", "show"] {
                let program = Program::compute(entry).with("SKY_LIGHTS", !sky.lights.is_empty());
                let uniform = ("bake", uniform.clone());
                pass.dispatch(
                    program,
                    &[frame, sky, rays, &read, &written, &uniform],
                    [length, 1, 1],
                );
            }
        }
    }
    Probes { bindings: read, spacing }
}

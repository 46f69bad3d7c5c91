//! Culls every instance against the camera, the cascades and each other, straight into indirect
//! draws.

use glam::Vec4;
use wgpu::BufferUsages as Usage;

use super::Frame;
use super::camera::Viewpoint;
use super::gbuffer::Partial;
use super::shadows::Plan;
use crate::gpu::{Program, Recorder, Resource, gpu_struct};
use crate::render::resident::batches::{IndirectDraw, LISTS};

/// The lists of draws: the camera's, each cascade's, and the camera's second, for what occlusion
/// culling reveals.
pub(crate) const CAMERA: usize = 0;
pub(crate) const FIRST_CASCADE: usize = 1;
pub(crate) const REVEALED: usize = 5;

/// With fewer instances than this, drawing the hidden ones costs less than finding them.
pub(crate) const WORTH_OCCLUDING: u32 = 2000;
const TILE_PX: u32 = 4;

gpu_struct!(CullList { planes: [Vec4; 6], kinds: u32, _padding: [u32; 3] });

gpu_struct!(CullUniform {
    lists: [CullList; REVEALED],
    layers: u32,
    occluding: u32,
    instance_count: u32,
    draw_count: u32
});

pub(crate) struct Visible {
    /// For each list, one for each batch.
    pub draws: wgpu::Buffer,
    /// The instances that those draw, as a vertex buffer.
    pub instances: wgpu::Buffer,
    bindings: Vec<(&'static str, Resource)>,
    groups: [u32; 3],
}

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    shadows: &Plan,
) -> Visible {
    let batches = &frame.instances.batches;
    let cullables = &frame.instances.cullables;
    let mut uniform = CullUniform {
        layers: frame.view.layers,
        occluding: frame.settings.occlusion_culling.into(),
        instance_count: cullables.len() as u32,
        draw_count: batches.draw_count(),
        ..Default::default()
    };
    let lists = std::iter::once((frame.frustum(), u32::MAX)).chain(shadows.lists());
    for (list, (frustum, kinds)) in uniform.lists.iter_mut().zip(lists) {
        list.planes = frustum.planes;
        list.kinds = kinds;
    }

    let draw_bytes = LISTS * batches.draw_count() as usize * size_of::<IndirectDraw>();
    let draws = recorder.scratch("draws", draw_bytes, Usage::INDIRECT);
    let instances =
        recorder.scratch("visible", LISTS * batches.instance_count as usize * 4, Usage::VERTEX);
    recorder.encoder.copy_buffer_to_buffer(
        &batches.empty_draws.buffer,
        0,
        &draws,
        0,
        draw_bytes as u64,
    );
    let bindings = vec![
        ("cull", recorder.uniform(("cull", 0), &uniform)),
        ("cullables", (&cullables.buffer).into()),
        ("draw_of_batch", (&batches.draw_of_batch.buffer).into()),
        ("draws", (&draws).into()),
        ("visible", (&instances).into()),
        // Only a guess at what to draw first, so it may be stale or empty.
        (
            "was_visible",
            (&recorder.scratch("was visible", cullables.len() * 4, Usage::empty())).into(),
        ),
    ];
    let groups = [uniform.instance_count.div_ceil(64), 1, 1];
    recorder.compute("cull", "cull").dispatch(
        Program::compute("main"),
        &[camera, &bindings],
        groups,
    );
    Visible { draws, instances, bindings, groups }
}

/// The camera's second list, filled.
pub(crate) struct Revealed<'a>(pub(super) &'a Visible);

/// Fills the camera's second list, from the depth that its first has left.
pub(crate) fn find_revealed<'a>(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    visible: &'a Visible,
    partial: &Partial,
) -> Option<Revealed<'a>> {
    if !frame.settings.occlusion_culling {
        return None;
    }
    let size = frame.size.map(|side| side.div_ceil(TILE_PX));
    let tiles = recorder.target("farthest depths", size, wgpu::TextureFormat::R32Float);
    let mut pass = recorder.compute("occlusion cull", "cull");
    pass.fill(Program::compute("find_farthest"), &tiles, &[camera, &partial.0]);
    pass.dispatch(
        Program::compute("find_revealed"),
        &[camera, &visible.bindings, &("tiles", &tiles)],
        visible.groups,
    );
    Some(Revealed(visible))
}

//! Culls every instance against the camera, the cascades and each other, and chooses its level of
//! detail for each, straight into indirect draws.

use glam::{UVec2, Vec4};
use wgpu::BufferUsages as Usage;

use super::Frame;
use super::camera::Viewpoint;
use super::depth_pyramid::DepthPyramid;
use super::detail::Tolerance;
use super::frustum::Frustum;
use super::gbuffer::Partial;
use super::shadows::Plan;
use crate::gpu::{ComputePass, Inputs, Program, Recorder, Resource, gpu_struct};
use crate::render::resident::{DrawState, Instances};

/// The lists of draws: the camera's; those of them that leave their depth first; the camera's
/// second, for what occlusion culling reveals; and one for each piece of a cascade that is redrawn.
pub(crate) const CAMERA: usize = 0;
pub(crate) const OCCLUDERS: usize = 1;
pub(crate) const REVEALED: usize = 2;
pub(crate) const FIRST_SHADOW: usize = 3;
pub(crate) const SHADOW_LISTS: usize = 8;
const LISTS: usize = FIRST_SHADOW + SHADOW_LISTS;

gpu_struct!(IndirectDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
});

gpu_struct!(CullList {
    planes: [Vec4; 6],
    tolerance: Tolerance,
    kinds: u32,
    takes_blended: u32,
    _padding: [u32; 2]
});

impl CullList {
    /// For the opaque instances of those kinds.
    pub(super) fn new(frustum: Frustum, tolerance: Tolerance, kinds: u32) -> Self {
        Self { planes: frustum.planes, tolerance, kinds, ..Self::default() }
    }

    /// Whether it can have any draw in that state.
    pub(super) fn takes(&self, state: &DrawState) -> bool {
        state.kind as u32 & self.kinds != 0
            && u32::from(state.material.blended) <= self.takes_blended
    }
}

gpu_struct!(CullUniform {
    lists: [CullList; LISTS],
    list_count: u32,
    layers: u32,
    occluding: u32,
    depth_first: u32,
    instance_count: u32,
    listed_count: u32,
    batch_count: u32,
    draw_count: u32,
});

/// In a smaller scene, drawing what is hidden costs less than finding it.
pub(crate) fn is_worth_occluding(instances: &Instances) -> bool {
    instances.batches.instance_count >= 2000 || instances.batches.triangle_count >= 2_000_000
}

pub(crate) struct Visible {
    /// For each list, one for each level of each batch.
    pub draws: wgpu::Buffer,
    /// The instances that those draw, as a vertex buffer.
    pub instances: wgpu::Buffer,
    bindings: Vec<(&'static str, Resource)>,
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
        list_count: (FIRST_SHADOW + shadows.lists.len()) as u32,
        layers: frame.view.layers,
        occluding: frame.settings.occlusion_culling.into(),
        depth_first: frame.settings.depth_prepass.into(),
        instance_count: cullables.len() as u32,
        listed_count: batches.instance_count,
        batch_count: batches.records.len() as u32,
        draw_count: batches.draw_count(),
        ..Default::default()
    };
    uniform.lists[CAMERA] = CullList::new(frame.frustum(), Tolerance::of_camera(frame), u32::MAX);
    uniform.lists[FIRST_SHADOW..][..shadows.lists.len()].copy_from_slice(&shadows.lists);

    let list_bytes = batches.draw_count() as usize * size_of::<IndirectDraw>();
    let draws = recorder.scratch("draws", LISTS * list_bytes, Usage::INDIRECT);
    let instances =
        recorder.scratch("visible", LISTS * batches.instance_count as usize * 4, Usage::VERTEX);
    recorder.encoder.clear_buffer(&draws, 0, None);
    let mut for_each_instance = |name, bytes: usize| {
        (&recorder.scratch(name, cullables.len() * bytes, Usage::empty())).into()
    };
    let bindings = vec![
        ("choices", for_each_instance("chosen levels", size_of::<UVec2>())),
        // Only a guess at what to draw first, so it may be stale or empty.
        ("was_visible", for_each_instance("was visible", 4)),
        ("cull", recorder.uniform(("cull", 0), &uniform)),
        ("cullables", (&cullables.buffer).into()),
        ("batches", (&batches.records.buffer).into()),
        ("levels", (&batches.levels.buffer).into()),
        ("draws", (&draws).into()),
        ("visible", (&instances).into()),
    ];
    fill_lists(&mut recorder.compute("cull", "cull"), frame, false, &[camera, &bindings]);
    Visible { draws, instances, bindings }
}

fn fill_lists(pass: &mut ComputePass, frame: &Frame, is_revealing: bool, inputs: Inputs) {
    let instances = frame.instances.cullables.len();
    let steps = [
        (if is_revealing { "choose_revealed" } else { "choose" }, instances),
        ("share_room", frame.instances.batches.records.len()),
        ("enter", instances),
    ];
    for (entry, threads) in steps {
        let program = Program::compute(entry).with("REVEALING", is_revealing);
        pass.dispatch(program, inputs, [threads.div_ceil(64) as u32, 1, 1]);
    }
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
    let pyramid = DepthPyramid::new(recorder, frame);
    let mut pass = recorder.compute("occlusion cull", "cull");
    pyramid.fill(&mut pass, frame, camera, partial);
    fill_lists(&mut pass, frame, true, &[camera, &visible.bindings, &pyramid]);
    Some(Revealed(visible))
}

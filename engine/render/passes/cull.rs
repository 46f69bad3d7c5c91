//! Culls every instance against the camera and the cascades in one dispatch, straight into indirect draws.

use glam::{Vec3, Vec4};
use wgpu::BufferUsages as Usage;

use super::shadows::Plan;
use crate::gpu::{Program, Recorder, gpu_struct};
use crate::render::frame::Frame;
use crate::render::resident::batches::IndirectDraw;

/// The camera's, then each cascade's.
pub(crate) const LISTS: usize = 5;

gpu_struct!(CullList { planes: [Vec4; 6], kinds: u32, _padding: [u32; 3] });

gpu_struct!(CullUniform {
    lists: [CullList; LISTS],
    camera: Vec3,
    layers: u32,
    instance_count: u32,
    draw_count: u32,
    _padding: [u32; 2],
});

pub(crate) struct Visible {
    /// For each list, one for each batch.
    pub draws: wgpu::Buffer,
    /// The instances that those draw, as a vertex buffer.
    pub instances: wgpu::Buffer,
}

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame, shadows: &Plan) -> Visible {
    let (batches, cullables) = (&frame.instances.batches, &frame.instances.cullables);
    let mut uniform = CullUniform {
        camera: frame.view.camera.position,
        layers: frame.view.layers,
        instance_count: cullables.len() as u32,
        draw_count: batches.draw_count(),
        ..Default::default()
    };
    let lists = std::iter::once((frame.frustum(), u32::MAX)).chain(shadows.lists());
    for (list, (frustum, kinds)) in uniform.lists.iter_mut().zip(lists) {
        (list.planes, list.kinds) = (frustum.planes, kinds);
    }

    let draw_bytes = LISTS * batches.draw_count() as usize * size_of::<IndirectDraw>();
    let draws = recorder.scratch("draws", draw_bytes, Usage::INDIRECT);
    let instances = recorder.scratch("visible", LISTS * batches.instance_count as usize * 4, Usage::VERTEX);
    recorder.encoder.copy_buffer_to_buffer(&batches.empty_draws.buffer, 0, &draws, 0, draw_bytes as u64);
    let bindings = [
        ("cull", recorder.uniform(("cull", 0), &uniform)),
        ("cullables", (&cullables.buffer).into()),
        ("draw_of_batch", (&batches.draw_of_batch.buffer).into()),
        ("draws", (&draws).into()),
        ("visible", (&instances).into()),
    ];
    recorder.compute("cull", "cull").dispatch(
        Program::compute("main"),
        &bindings,
        [uniform.instance_count.div_ceil(64), 1, 1],
    );
    Visible { draws, instances }
}

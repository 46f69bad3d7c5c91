//! What the passes that draw meshes have in common.

use std::ops::Range;

use super::cull::Visible;
use super::lists::Draw;
use super::{Frame, decals};
use crate::asset::{Topology, Wrap};
use crate::gpu::{Gpu, Program, Raster, RenderPass, Resource, Sampling};
use crate::render::resident::{DrawState, Overlay, VERTEX_BUFFERS};

const MAP_BINDINGS: [[&str; 2]; 6] = [
    ["albedo_maps", "albedo_sampler"],
    ["normal_maps", "normal_sampler"],
    ["roughness_metalness_maps", "roughness_metalness_sampler"],
    ["occlusion_maps", "occlusion_sampler"],
    ["emission_maps", "emission_sampler"],
    ["layer_maps", "layer_sampler"],
];

/// Issues one of the camera's culled lists: a call for each run of opaque batches that is `wanted`,
/// after `prepare` has set its pipeline.
pub(super) fn draw_seen(
    pass: &mut RenderPass,
    frame: &Frame,
    visible: &Visible,
    list: usize,
    wanted: impl Fn(&DrawState) -> bool,
    prepare: impl Fn(&mut RenderPass, &DrawState),
) {
    set_buffers(pass, frame, &visible.instances);
    for (state, draws) in
        runs(frame, list).filter(|(state, _)| !state.material.blended && wanted(state))
    {
        prepare(pass, state);
        stamp(pass, frame, state, |pass| pass.draw_indirect(&visible.draws, draws.clone()));
    }
}

/// For the camera, once their pipeline is set.
pub(super) fn draw_listed(pass: &mut RenderPass, frame: &Frame, draws: &[Draw]) {
    for Draw { state, indices, instances } in draws {
        stamp(pass, frame, state, |pass| pass.draw_indexed(indices.clone(), instances.clone()));
    }
}

/// Each run of batches, with its indirect draws in one list.
pub(super) fn runs<'a>(
    frame: &Frame<'a>,
    list: usize,
) -> impl Iterator<Item = (&'a DrawState, Range<u32>)> {
    let batches = &frame.instances.batches;
    let first = list as u32 * batches.draw_count();
    batches.runs.iter().map(move |(state, draws)| (state, first + draws.start..first + draws.end))
}

/// A point or a line is one sample wide. It is drawn once for each sample of a pixel, a little
/// aside, to be as wide as a pixel of the finished picture.
fn stamp(pass: &mut RenderPass, frame: &Frame, state: &DrawState, draw: impl Fn(&mut RenderPass)) {
    let side = frame.settings.supersample;
    if side == 1 || state.topology == Topology::Triangles {
        return draw(pass);
    }
    let [width, height] = frame.size.map(|side| side as f32);
    for sample in 0..side * side {
        let [x, y] =
            [sample % side, sample / side].map(|step| step as f32 - (side - 1) as f32 / 2.0);
        pass.raw.set_viewport(x, y, width, height, 0.0, 1.0);
        draw(pass);
    }
    pass.raw.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
}

pub(super) fn set_buffers(pass: &mut RenderPass, frame: &Frame, instances: &wgpu::Buffer) {
    let meshes = &frame.content.meshes;
    for (slot, buffer) in
        (0..).zip([instances, &meshes.positions.buffer, &meshes.attributes.buffer])
    {
        pass.raw.set_vertex_buffer(slot, buffer.slice(..));
    }
    pass.raw.set_index_buffer(meshes.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
}

pub(super) fn primitive(state: &DrawState) -> wgpu::PrimitiveState {
    wgpu::PrimitiveState {
        topology: match state.topology {
            Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
            Topology::Lines => wgpu::PrimitiveTopology::LineList,
            Topology::Points => wgpu::PrimitiveTopology::PointList,
        },
        front_face: if state.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
        cull_mode: (!state.material.double_sided).then_some(wgpu::Face::Back),
        ..Default::default()
    }
}

/// For a shader that imports `common/mesh`.
pub(super) fn program(
    frame: &Frame,
    state: &DrawState,
    fragment: &'static str,
    raster: Raster,
) -> Program {
    Program::raster(
        "mesh_vertex",
        Raster { fragment: Some(fragment), buffers: VERTEX_BUFFERS, ..raster },
    )
    .with("MAPS", state.material.filled)
    .with("GIVES_GRADIENTS", frame.is_software)
    .with("PAINTED", state.material.painted)
    .with("DEFORMED", state.deformed)
    .with("TINTED", state.overlay >= Overlay::Tint)
    .with("FLASHING", state.overlay == Overlay::Flash)
    .with("SPECULAR_ANTI_ALIASING", frame.settings.specular_anti_aliasing)
}

pub(super) fn maps(gpu: &Gpu, frame: &Frame, state: &DrawState) -> Vec<(&'static str, Resource)> {
    let address_mode = |wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    };
    let bindings =
        MAP_BINDINGS.into_iter().zip(state.material.maps).flat_map(|([maps, sampler], map)| {
            let sampling = map.map_or(Sampling::LINEAR, |map| Sampling {
                wrap: map.wrap.map(address_mode),
                nearest: map.nearest,
                anisotropy: frame.settings.anisotropy,
                compare: None,
            });
            [
                (maps, frame.content.textures.resource(map.map(|map| map.source))),
                (sampler, gpu.sampler(sampling)),
            ]
        });
    bindings.chain(decals::maps(gpu, frame)).collect()
}

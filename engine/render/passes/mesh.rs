//! What the passes that draw meshes have in common.

use super::Frame;
use super::cull::Visible;
use crate::asset::{Topology, Wrap};
use crate::gpu::{Gpu, Program, Raster, RenderPass, Resource, Sampling};
use crate::render::resident::{DrawState, VERTEX_BUFFERS};

const MAP_BINDINGS: [[&str; 2]; 5] = [
    ["albedo_maps", "albedo_sampler"],
    ["normal_maps", "normal_sampler"],
    ["roughness_metalness_maps", "roughness_metalness_sampler"],
    ["occlusion_maps", "occlusion_sampler"],
    ["emission_maps", "emission_sampler"],
];

/// Issues one culled list: a call for each run of batches of the given kinds, after `prepare` has
/// set its pipeline.
pub(super) fn draw_list(
    pass: &mut RenderPass,
    frame: &Frame,
    visible: &Visible,
    list: usize,
    kinds: u32,
    prepare: impl Fn(&mut RenderPass, &DrawState),
) {
    let batches = &frame.instances.batches;
    let first = list as u32 * batches.draw_count();
    set_buffers(pass, frame, &visible.instances);
    for (state, draws) in batches.runs.iter().filter(|(state, _)| state.kind as u32 & kinds != 0) {
        prepare(pass, state);
        pass.draw_indirect(&visible.draws, first + draws.start..first + draws.end);
    }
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

/// For a shader that imports `common/mesh`, and whose fragment entry point is `main`.
pub(super) fn program(frame: &Frame, state: &DrawState, raster: Raster) -> Program {
    let maps =
        state.material.maps.iter().rev().fold(0, |bits, map| bits << 1 | u32::from(map.is_some()));
    Program::raster(
        "mesh_vertex",
        Raster { fragment: Some("main"), buffers: VERTEX_BUFFERS, ..raster },
    )
    .with("MAPS", maps)
    .with("DEFORMED", state.deformed)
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
    bindings.collect()
}

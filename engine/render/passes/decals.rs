//! Blends every decal into the G-buffer in one draw.

use super::Frame;
use super::camera::Viewpoint;
use super::gbuffer::{Bare, GBuffer};
use super::neighbours::Facets;
use crate::gpu::{Attachments, Gpu, Program, Raster, Recorder, Resource, Sampling};
use crate::render::resident::{Usage, VERTEX_BUFFERS};

const CUBE_STRIP_VERTICES: u32 = 14;
/// From this many, targets that no decal names are left off.
/// Fewer are not worth the stall of a new pipeline.
const MANY: u32 = 1000;

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    Bare(gbuffer): Bare,
    facets: &Facets,
) -> GBuffer {
    if !frame.settings.decals || frame.decals.count == 0 {
        return gbuffer;
    }
    let left_out = if frame.decals.count >= MANY { !frame.decals.channels } else { 0 };
    let blended = |format| wgpu::ColorTargetState {
        format,
        blend: Some(wgpu::BlendState::ALPHA_BLENDING),
        // The G-buffer's alphas hold other things.
        write_mask: wgpu::ColorWrites::COLOR,
    };
    let raster = Raster {
        fragment: Some("fragment"),
        buffers: &VERTEX_BUFFERS[..1],
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            cull_mode: Some(wgpu::Face::Front),
            ..Default::default()
        },
        depth: Some((wgpu::CompareFunction::GreaterEqual, false)),
        pushed_back: false,
        targets: (gbuffer.surface().iter().enumerate())
            .map(|(slot, target)| {
                (left_out >> slot & 1 == 0).then(|| blended(target.texture().format()))
            })
            .collect(),
    };
    let maps = maps(recorder.gpu(), frame);

    let depth = Some(&gbuffer.depth.view);
    let mut pass = recorder.render(
        "decals",
        Attachments {
            colors: gbuffer.surface(),
            left_out,
            depth,
            read_only_depth: true,
            ..Default::default()
        },
    );
    pass.set(
        "decals",
        Program::raster("vertex", raster).with("BENDS_NORMALS", frame.decals.bends_normals()),
        &[frame, camera, &gbuffer, facets, &maps],
    );
    pass.raw.set_vertex_buffer(0, frame.decals.order.buffer.slice(..));
    pass.draw_strips(CUBE_STRIP_VERTICES, 0..frame.decals.count);
    gbuffer
}

pub(super) fn maps(gpu: &Gpu, frame: &Frame) -> Vec<(&'static str, Resource)> {
    let textures = &frame.content.textures;
    let sampling = Sampling { anisotropy: frame.settings.anisotropy, ..Sampling::LINEAR };
    vec![
        ("decal_colors", textures.decal_resource(Usage::DecalColor)),
        ("decal_normals", textures.decal_resource(Usage::DecalNormal)),
        ("decal_sampler", gpu.sampler(sampling)),
        // What stickers are drawn with, wear is too.
        ("ridges", (&frame.content.bodies.ridges.buffer).into()),
    ]
}

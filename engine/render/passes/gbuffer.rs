//! Draws what is opaque into the G-buffer.

use wgpu::TextureFormat as Format;

use super::cull::{self, Visible};
use super::mesh;
use crate::gpu::{Attachments, Raster, Recorder, Target};
use crate::render::frame::Frame;

/// Exactly the 32 bytes a pixel that every adapter allows; motion is left off when nothing reads
/// it.
/// WebGPU counts albedo and the normal as 8 bytes each, though they hold 4.
/// Roughness and metalness have a target each, because a decal can spare a channel only through its
/// target's alpha.
const TARGETS: [(&str, Format); 7] = [
    ("gbuffer_albedo", Format::Rgba8UnormSrgb),
    ("gbuffer_normal", Format::Rgb10a2Unorm),
    ("gbuffer_emission", Format::Rgba16Float),
    ("gbuffer_roughness", Format::R8Unorm),
    ("gbuffer_metalness", Format::R8Unorm),
    ("gbuffer_material", Format::R16Uint),
    ("gbuffer_motion", Format::Rg16Float),
];

pub(crate) struct GBuffer {
    targets: Vec<Target>,
    pub depth: Target,
}

impl GBuffer {
    /// The targets that decals blend into.
    pub(super) fn surface(&self) -> &[Target] {
        &self.targets[..5]
    }
}

pub(crate) fn draw(recorder: &mut Recorder, frame: &Frame, visible: &Visible) -> GBuffer {
    recorder.share("gbuffer_motion", &frame.content.textures.transparent);
    let mut shared_target = |&(name, format): &(&'static str, Format)| {
        let target = recorder.target(name, frame.size, format);
        recorder.share(name, &target);
        target
    };
    let targets =
        TARGETS[..6 + usize::from(frame.needs_motion())].iter().map(&mut shared_target).collect();
    let gbuffer = GBuffer { targets, depth: shared_target(&("depth", Target::DEPTH)) };
    draw_list(recorder, "g-buffer", frame, visible, cull::CAMERA, &gbuffer);
    gbuffer
}

pub(crate) fn draw_revealed(
    recorder: &mut Recorder,
    frame: &Frame,
    visible: &Visible,
    gbuffer: &GBuffer,
) {
    draw_list(recorder, "g-buffer, revealed", frame, visible, cull::REVEALED, gbuffer);
}

fn draw_list(
    recorder: &mut Recorder,
    name: &str,
    frame: &Frame,
    visible: &Visible,
    list: usize,
    gbuffer: &GBuffer,
) {
    let GBuffer { targets, depth } = gbuffer;
    let attachments = Attachments {
        colors: targets,
        depth: Some(&depth.view),
        clear: list == cull::CAMERA,
        ..Default::default()
    };
    mesh::draw_list(
        &mut recorder.render(name, attachments),
        frame,
        visible,
        list,
        u32::MAX,
        |pass, state| {
            let raster = Raster {
                primitive: mesh::primitive(state),
                depth: Some((wgpu::CompareFunction::Greater, true)),
                targets: targets
                    .iter()
                    .map(|target| Some(target.texture().format().into()))
                    .collect(),
                ..Default::default()
            };
            let program = mesh::program(frame, state, raster)
                .with("MASKED", state.material.masked)
                .with("MOTION", frame.needs_motion());
            pass.set("gbuffer", program, &mesh::maps(pass.gpu(), frame, state));
        },
    );
}

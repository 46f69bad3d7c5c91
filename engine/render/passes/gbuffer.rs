//! Draws what is opaque into the G-buffer.

use wgpu::TextureFormat as Format;

use super::cull::Visible;
use super::mesh;
use crate::gpu::{Attachments, Raster, Recorder, Target};
use crate::render::frame::Frame;

/// Exactly the 32 bytes a pixel that every adapter allows. Roughness and metalness have a target each, because a
/// decal can leave a channel alone only through its target's alpha.
const TARGETS: [(&str, Format); 7] = [
    ("gbuffer_albedo", Format::Rgba8UnormSrgb),
    ("gbuffer_normal", Format::Rgb10a2Unorm),
    ("gbuffer_emission", Format::Rgba16Float),
    ("gbuffer_roughness", Format::R8Unorm),
    ("gbuffer_metalness", Format::R8Unorm),
    ("gbuffer_motion", Format::Rg16Float),
    ("gbuffer_material", Format::R16Uint),
];

pub(crate) struct GBuffer {
    targets: [Target; 7],
    pub depth: Target,
}

impl GBuffer {
    /// The targets that decals blend into.
    pub(super) fn surface(&self) -> &[Target] {
        &self.targets[..5]
    }
}

pub(crate) fn draw(recorder: &mut Recorder, frame: &Frame, visible: &Visible) -> GBuffer {
    let mut shared_target = |(name, format)| {
        let target = recorder.target(name, frame.size, format);
        recorder.share(name, &target);
        target
    };
    let (targets, depth) = (TARGETS.map(&mut shared_target), shared_target(("depth", Target::DEPTH)));

    let attachments = Attachments { colors: &targets, depth: Some(&depth.view), clear: true, ..Default::default() };
    mesh::draw_list(&mut recorder.render("g-buffer", attachments), frame, visible, 0, u32::MAX, |pass, state| {
        let raster = Raster {
            primitive: mesh::primitive(state),
            depth: Some((wgpu::CompareFunction::Greater, true)),
            targets: TARGETS.map(|(_, format)| Some(format.into())).into(),
            ..Default::default()
        };
        let program = mesh::program(frame, state, raster).with("MASKED", state.material.masked);
        pass.set("gbuffer", program, &mesh::maps(pass.gpu(), frame, state));
    });
    GBuffer { targets, depth }
}

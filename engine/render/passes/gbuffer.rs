//! Draws what is opaque into the G-buffer.

use wgpu::TextureFormat as Format;

use super::Frame;
use super::camera::Viewpoint;
use super::cull::{self, Revealed, Visible};
use super::mesh;
use crate::gpu::{Attachments, Input, Program, Raster, Recorder, Resource, Target};
use crate::render::resident::{DrawState, VERTEX_BUFFERS};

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

/// Every opaque surface, with its decals.
pub(crate) struct GBuffer {
    targets: Vec<Target>,
    pub(super) depth: Target,
    /// Stands in for motion when it is left off.
    stillness: Target,
}

/// A G-buffer that may lack what was hidden in the last frame.
pub(crate) struct Partial(pub(super) GBuffer);

/// A G-buffer with every surface, and no decals.
pub(crate) struct Bare(pub(super) GBuffer);

impl GBuffer {
    /// The targets that decals blend into.
    pub(super) fn surface(&self) -> &[Target] {
        &self.targets[..5]
    }

    pub(super) fn albedo(&self) -> &Target {
        &self.targets[0]
    }

    /// By its name in `common/gbuffer` or `common/depth`.
    pub(super) fn target(&self, name: &str) -> Option<&Target> {
        if name == "depth" {
            return Some(&self.depth);
        }
        let index = TARGETS.iter().position(|&(other, _)| other == name)?;
        Some(self.targets.get(index).unwrap_or(&self.stillness))
    }
}

impl Input for GBuffer {
    fn find(&self, name: &str) -> Option<Resource> {
        self.target(name).map(Resource::from)
    }
}

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    visible: &Visible,
) -> Partial {
    let used = &TARGETS[..6 + usize::from(frame.needs_motion)];
    let targets = used.iter().map(|&(name, format)| recorder.target(name, frame.size, format));
    let gbuffer = GBuffer {
        targets: targets.collect(),
        depth: recorder.target("depth", frame.size, Target::DEPTH),
        stillness: frame.content.textures.transparent.clone(),
    };
    if frame.settings.depth_prepass {
        draw_occluders(recorder, frame, camera, visible, &gbuffer.depth);
    }
    draw_list(recorder, frame, camera, visible, cull::CAMERA, &gbuffer);
    Partial(gbuffer)
}

/// Filling all the targets is slow, and no order of batches is near to far. So the depth of what
/// is cheap to draw twice goes first.
fn draw_occluders(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    visible: &Visible,
    depth: &Target,
) {
    let attachments = Attachments { depth: Some(&depth.view), clear: true, ..Default::default() };
    let mut pass = recorder.render("depth prepass", attachments);
    let list = cull::OCCLUDERS;
    mesh::draw_seen(&mut pass, frame, visible, list, DrawState::is_solid, |pass, state| {
        let raster = Raster {
            buffers: &VERTEX_BUFFERS[..2],
            primitive: mesh::primitive(state),
            depth: Some((wgpu::CompareFunction::Greater, true)),
            pushed_back: true,
            ..Default::default()
        };
        let program = Program::raster("depth_vertex", raster).with("DEFORMED", state.deformed);
        pass.set("gbuffer", program, &[frame, camera]);
    });
}

pub(crate) fn complete(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    Partial(gbuffer): Partial,
    revealed: Option<Revealed>,
) -> Bare {
    if let Some(Revealed(visible)) = revealed {
        draw_list(recorder, frame, camera, visible, cull::REVEALED, &gbuffer);
    }
    Bare(gbuffer)
}

fn draw_list(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    visible: &Visible,
    list: usize,
    gbuffer: &GBuffer,
) {
    let GBuffer { targets, depth, .. } = gbuffer;
    let is_first = list == cull::CAMERA;
    let name = if is_first { "g-buffer" } else { "g-buffer, revealed" };
    let attachments = Attachments {
        colors: targets,
        depth: Some(&depth.view),
        clear: is_first,
        keeps_depth: frame.settings.depth_prepass,
        ..Default::default()
    };
    let mut pass = recorder.render(name, attachments);
    mesh::draw_seen(
        &mut pass,
        frame,
        visible,
        list,
        |_| true,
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
            let program = mesh::program(frame, state, "main", raster)
                .with("MASKED", state.material.masked)
                .with("MOTION", frame.needs_motion);
            pass.set("gbuffer", program, &[frame, camera, &mesh::maps(pass.gpu(), frame, state)]);
        },
    );
}

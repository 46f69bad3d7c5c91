//! Draws what the G-buffer has no room for, where a material has it: sheen, anisotropy,
//! iridescence, translucency, and the maps of coats and specular.

use super::Frame;
use super::camera::Viewpoint;
use super::cull::{self, Visible};
use super::gbuffer::GBuffer;
use super::mesh;
use crate::gpu::{Attachments, Raster, Recorder, Resource, gpu_inputs};
use crate::render::resident::DrawState;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

gpu_inputs!(Layers { layers_buffer });

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    visible: &Visible,
    gbuffer: &GBuffer,
) -> Layers {
    let is_layered = |state: &DrawState| state.material.layered && !state.material.blended;
    let is_needed = frame.settings.material_layers
        && !frame.settings.reference.enabled
        && frame.instances.batches.runs.iter().any(|(state, _)| is_layered(state));
    let [width, height] = if is_needed { frame.size } else { [1; 2] };
    let buffer = recorder.numbered_target(("layers", 0), [width, height, 2], FORMAT);
    if is_needed {
        let colors = &[buffer.only_layer(0), buffer.only_layer(1)];
        let depth = Some(&gbuffer.depth.view);
        let attachments =
            Attachments { colors, depth, read_only_depth: true, ..Default::default() };
        let mut pass = recorder.render("material layers", attachments);
        for list in [cull::CAMERA, cull::REVEALED] {
            mesh::draw_seen(&mut pass, frame, visible, list, is_layered, |pass, state| {
                let raster = Raster {
                    primitive: mesh::primitive(state),
                    depth: Some((wgpu::CompareFunction::Equal, false)),
                    targets: vec![Some(FORMAT.into()); 2],
                    ..Default::default()
                };
                let maps = mesh::maps(pass.gpu(), frame, state);
                pass.set(
                    "layers",
                    mesh::program(frame, state, "main", raster),
                    &[frame, camera, &maps],
                );
            });
        }
    }
    Layers { layers_buffer: Resource::layers(&buffer) }
}

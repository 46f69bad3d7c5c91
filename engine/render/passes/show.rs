//! Shows one intermediate value in place of the picture.

use super::Frame;
use super::camera::Viewpoint;
use super::cull::{self, Visible};
use super::indirect::Indirect;
use super::lighting::{Lights, Surfaces};
use super::mesh;
use super::transparency::Veils;
use crate::gpu::{Attachments, Program, Raster, Recorder, Target, gpu_struct};
use crate::render::resident::VERTEX_BUFFERS;
use crate::view::Show;

gpu_struct!(ShowUniform { white_distance: f32 });

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    visible: &Visible,
    surfaces: &Surfaces,
    lights: &Lights,
    (indirect, veils): (&Indirect, &Veils),
) {
    let uniform = recorder.uniform(
        ("show", 0),
        &ShowUniform { white_distance: frame.scene.sun.shadow_distance.max(1e-6) },
    );
    let program = if frame.settings.show == Show::Transparency {
        Program::compute("transparency").with("AMONG_GLASS", veils.is_present())
    } else {
        let program = Program::compute("main").with("SHOW", frame.settings.show as u32);
        indirect.reading(frame, lights.shading(frame, program))
    };
    recorder.compute("show", "show").fill(
        program,
        &frame.output,
        &[frame, camera, surfaces, lights, indirect, veils, &("show", uniform)],
    );

    let onto_output = Attachments::onto(&frame.output);
    match frame.settings.show {
        Show::Overdraw => {
            let mut pass = recorder.render("overdraw", onto_output);
            for list in [cull::CAMERA, cull::REVEALED] {
                mesh::draw_seen(
                    &mut pass,
                    frame,
                    visible,
                    list,
                    |_| true,
                    |pass, state| {
                        let raster = Raster {
                            buffers: &VERTEX_BUFFERS[..2],
                            primitive: mesh::primitive(state),
                            ..adding("overdraw_fragment")
                        };
                        pass.set(
                            "show",
                            Program::raster("overdraw_vertex", raster)
                                .with("DEFORMED", state.deformed),
                            &[frame, camera],
                        );
                    },
                );
            }
        }
        Show::DecalBoxes => {
            let primitive = wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::LineList,
                ..Default::default()
            };
            let raster =
                Raster { buffers: &VERTEX_BUFFERS[..1], primitive, ..adding("box_fragment") };
            let mut pass = recorder.render("decal boxes", onto_output);
            pass.set("show", Program::raster("box_vertex", raster), &[frame, camera]);
            pass.raw.set_vertex_buffer(0, frame.decals.order.buffer.slice(..));
            pass.draw_lines(24, 0..frame.decals.count);
        }
        _ => {}
    }
}

fn adding(fragment: &'static str) -> Raster {
    let color = wgpu::BlendComponent {
        dst_factor: wgpu::BlendFactor::One,
        ..wgpu::BlendComponent::REPLACE
    };
    let target = wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState { color, alpha: color }),
        ..Target::COLOR.into()
    };
    Raster { fragment: Some(fragment), targets: vec![Some(target)], ..Default::default() }
}

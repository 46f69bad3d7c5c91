//! Shows any intermediate target in place of the picture, or reads one texel of it.

use glam::Vec2;
use wgpu::TextureFormat as Format;

use super::Frame;
use crate::gpu::{Program, Recorder, Resource, Target, gpu_struct};

gpu_struct!(InspectUniform { probe_uv: Vec2, scale: f32, is_light: u32 });

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame) {
    let Some(name) = &frame.view.debug.target else { return };
    if let Some((kind, bindings)) = bind(recorder, name, Vec2::ZERO) {
        recorder.compute("inspect", "inspect").fill(
            Program::compute("show").with("KIND", kind),
            &frame.output,
            &[&bindings],
        );
    }
}

/// The buffer that will hold the texel, or `None` if there is no such target.
pub(crate) fn probe(recorder: &mut Recorder, name: &str, uv: Vec2) -> Option<wgpu::Buffer> {
    let (kind, mut bindings) = bind(recorder, name, uv)?;
    let texel = recorder.scratch("probe", 16, wgpu::BufferUsages::empty());
    bindings.push(("probed", (&texel).into()));
    recorder.compute("probe", "inspect").dispatch(
        Program::compute("probe").with("KIND", kind),
        &[&bindings],
        [1; 3],
    );
    Some(texel)
}

fn bind(
    recorder: &mut Recorder,
    name: &str,
    probe_uv: Vec2,
) -> Option<(u32, Vec<(&'static str, Resource)>)> {
    let target = recorder.find_target(name)?;
    let format = target.texture().format();
    let kind = match format {
        Format::R16Uint | Format::Rgba32Uint => 1,
        Target::DEPTH => 2,
        _ => 0,
    };
    let is_picture =
        ["picture", "history", "envelope"].iter().any(|prefix| name.starts_with(prefix));
    let is_light = (format.is_srgb() || format == Target::COLOR && !is_picture).into();
    // Motion is in texture coordinates, so very small.
    let scale = if format == Format::Rg16Float { 50.0 } else { 1.0 };
    let mut bindings = vec![(
        "inspect",
        recorder.uniform(("inspect", 0), &InspectUniform { probe_uv, scale, is_light }),
    )];
    // The two bindings that go unread still need a texture of their kind.
    for (index, (binding, stand_in)) in
        (0..).zip([("colors", "gbuffer_albedo"), ("ids", "gbuffer_material"), ("depths", "depth")])
    {
        let bound = if index == kind { target.clone() } else { recorder.find_target(stand_in)? };
        bindings.push((binding, Resource::Texture(bound.array)));
    }
    Some((kind, bindings))
}

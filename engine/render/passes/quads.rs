//! Runs 2D shaders: the view's quads over the picture, then its effects, each a quad that covers
//! all of it.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};

use super::Frame;
use super::picture::{Picture, Step};
use super::readable::Readable;
use crate::gpu::{Attachments, Inputs, Program, Raster, Recorder, Resource, gpu_struct};
use crate::render::resident::TextureSource;
use crate::view::{Effect, Placement, Quad};
use crate::wgsl::Module;

gpu_struct!(FerriteQuad {
    values: [f32; 16],
    rectangle: Vec4,
    size_px: Vec2,
    time: f32,
    layer: u32
});

struct Prepared {
    record: FerriteQuad,
    module: Arc<Module>,
    texture: Option<TextureSource>,
}

pub(crate) fn draw(recorder: &mut Recorder, frame: &Frame, scene: &Readable, mut picture: Picture) {
    let whole = UVec2::from(frame.view.size).as_vec2();
    let quads: Vec<_> =
        frame.view.quads.iter().filter_map(|quad| prepare_quad(frame, quad)).collect();
    let effects: Vec<_> =
        frame.view.effects.iter().map(|effect| prepare(frame, effect, Vec2::ZERO, whole)).collect();
    let records: Vec<_> = quads.iter().chain(&effects).map(|prepared| prepared.record).collect();
    let records = recorder.list("quads", &records, 256);
    let inputs: Inputs = &[&("ferrite_quads", &records), scene];
    let program =
        |blend| Program::raster("ferrite_vertex", Raster::quads("ferrite_fragment", blend));

    let mut run = 0..0;
    if !quads.is_empty() {
        let mut pass = recorder.render("quads", Attachments::onto(picture.current()));
        for alike in
            quads.chunk_by(|a, b| Arc::ptr_eq(&a.module, &b.module) && a.texture == b.texture)
        {
            let source = ("ferrite_source", frame.content.textures.resource(alike[0].texture));
            pass.set_module(
                &alike[0].module,
                program(Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
                &[&source, &inputs],
            );
            run = run.end..run.end + alike.len() as u32;
            pass.draw_strips(4, run.clone());
        }
    }
    for (index, effect) in (run.end..).zip(&effects) {
        let Step { source, destination } = picture.advance();
        let name = format!("effect {}", effect.module.stem());
        let mut pass = recorder.render(&name, Attachments::onto(destination));
        pass.set_module(
            &effect.module,
            program(None),
            &[&("ferrite_source", Resource::Texture(source.array.clone())), &inputs],
        );
        pass.draw_strips(4, index..index + 1);
    }
}

fn prepare(frame: &Frame, effect: &Effect, position_px: Vec2, size_px: Vec2) -> Prepared {
    let compiled = effect.shader.compiled();
    let whole = UVec2::from(frame.view.size).as_vec2();
    let record = FerriteQuad {
        values: effect.values.packed(&compiled),
        rectangle: (position_px / whole, size_px / whole).into(),
        size_px: size_px.abs(),
        time: effect.time.unwrap_or(frame.scene.time()),
        layer: 0,
    };
    Prepared { record, module: compiled.module.clone(), texture: None }
}

fn prepare_quad(frame: &Frame, quad: &Quad) -> Option<Prepared> {
    let (position_px, size_px) = match quad.placement {
        Placement::Screen { position_px, size_px } => (position_px, size_px),
        Placement::World { center, size } => {
            let camera = &frame.view.camera;
            let metres_high =
                2.0 * camera.half_height_at((center - camera.position).dot(camera.forward()));
            let size_px = size / metres_high * frame.view.size[1] as f32;
            (camera.project(center, frame.view.size)? - size_px / 2.0, size_px)
        }
    };
    let layer = frame.content.textures.find_sprite(quad.texture.as_ref())?;
    let mut prepared = prepare(frame, &quad.effect, position_px, size_px);
    prepared.record.layer = layer.index;
    // A view cannot be read while it is being drawn to.
    prepared.texture =
        Some(layer.source).filter(|&source| source != TextureSource::View(frame.view.key()));
    Some(prepared)
}

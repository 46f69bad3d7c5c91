//! Draws transparent meshes and particles over the lit picture, sorted together from back to front.

use std::ops::Range;

use super::Frame;
use super::camera::Viewpoint;
use super::lighting::{Lights, OpaqueLight};
use super::mesh;
use super::neighbours::Facets;
use super::particles::{self, ParticleRecord};
use crate::gpu::{Attachments, Inputs, Raster, Recorder, RenderPass, Target};
use crate::render::resident::Batch;

enum Item {
    Mesh(u32, Batch),
    Particle(ParticleRecord),
}

impl Item {
    fn batch(&self) -> Option<&Batch> {
        if let Self::Mesh(_, batch) = self { Some(batch) } else { None }
    }
}

/// All of the scene's light: linear, with premultiplied alpha.
pub(crate) struct SceneLight {
    pub(super) target: Target,
    /// Where it shows things that the motion vectors know nothing of.
    pub(super) unsteady: Target,
}

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    OpaqueLight(target): OpaqueLight,
    facets: &Facets,
    lights: &Lights,
) -> SceneLight {
    let nowhere = frame.content.textures.transparent.clone();
    let unsteady = frame
        .needs_motion
        .then(|| recorder.target("unsteady", frame.size, wgpu::TextureFormat::R8Unorm));
    let items = sorted_items(frame);
    if items.is_empty() {
        return SceneLight { target, unsteady: nowhere };
    }
    // Both lists have an entry for every item, so that one index serves either.
    let (instances, particles): (Vec<_>, Vec<_>) = (items.iter())
        .map(|item| match *item {
            Item::Mesh(instance, _) => (instance, ParticleRecord::default()),
            Item::Particle(particle) => (0, particle),
        })
        .unzip();
    let instances = recorder.list("blended", &instances, 4096);
    let particles = recorder.list("particles", &particles, 4096);

    let colors = std::slice::from_ref(&target);
    let mut pass = recorder.render(
        "forward",
        Attachments {
            colors,
            depth: Some(&facets.depth.view),
            mask: unsteady.as_ref(),
            read_only_depth: true,
            ..Default::default()
        },
    );
    mesh::set_buffers(&mut pass, frame, &instances);
    let inputs: Inputs = &[frame, camera, facets, lights, &("particles", &particles)];
    let mut run = 0..0;
    // A double-sided mesh takes two draws, which must not be interleaved with its neighbour's.
    for alike in items.chunk_by(|a, b| {
        a.batch() == b.batch() && a.batch().is_none_or(|batch| !batch.state.material.double_sided)
    }) {
        run = run.end..run.end + alike.len() as u32;
        match alike[0].batch() {
            Some(batch) => draw_meshes(&mut pass, frame, inputs, batch, run.clone()),
            None => particles::draw(&mut pass, raster(frame, "fragment"), inputs, run.clone()),
        }
    }
    SceneLight { target, unsteady: unsteady.unwrap_or(nowhere) }
}

fn sorted_items(frame: &Frame) -> Vec<Item> {
    let camera = &frame.view.camera;
    let frustum = frame.frustum();
    let meshes = frame.instances.blended.iter().filter_map(|(&at, &batch)| {
        let cullable = &frame.instances.cullables[at as usize];
        let seen = cullable.layers & frame.view.layers != 0 && frustum.touches(cullable.bounds());
        seen.then(|| (cullable.center - camera.position, Item::Mesh(at, batch)))
    });
    let particles =
        particles::in_view(frame).map(|particle| (particle.position, Item::Particle(particle)));
    let mut items: Vec<_> = meshes
        .chain(particles)
        .map(|(position, item)| (position.dot(camera.forward()), item))
        .collect();
    items.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    items.into_iter().map(|(_, item)| item).collect()
}

/// The far side of a double-sided mesh goes first, which sorts any convex one exactly.
fn draw_meshes(
    pass: &mut RenderPass,
    frame: &Frame,
    inputs: Inputs,
    batch: &Batch,
    instances: Range<u32>,
) {
    let state = &batch.state;
    let culled = [wgpu::Face::Front, wgpu::Face::Back];
    for &face in &culled[usize::from(!state.material.double_sided)..] {
        let raster = Raster {
            primitive: wgpu::PrimitiveState { cull_mode: Some(face), ..mesh::primitive(state) },
            ..raster(frame, "main")
        };
        let maps = mesh::maps(pass.gpu(), frame, state);
        pass.set("forward", mesh::program(frame, state, raster), &[&maps, &inputs]);
        pass.draw_indexed(
            batch.first_index..batch.first_index + batch.index_count,
            instances.clone(),
        );
    }
}

fn raster(frame: &Frame, fragment: &'static str) -> Raster {
    let mut raster = Raster::quads(fragment, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING));
    raster.depth = Some((wgpu::CompareFunction::GreaterEqual, false));
    if frame.needs_motion {
        let greatest = wgpu::BlendComponent {
            operation: wgpu::BlendOperation::Max,
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
        };
        let blend = Some(wgpu::BlendState { color: greatest, alpha: greatest });
        raster
            .targets
            .push(Some(wgpu::ColorTargetState { blend, ..wgpu::TextureFormat::R8Unorm.into() }));
    }
    raster
}

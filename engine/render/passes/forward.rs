//! Draws transparent meshes and particles over the lit picture. Particles go from back to front,
//! and so do meshes, among them, unless they are already lit in no order.

use std::ops::Range;

use super::Frame;
use super::camera::Viewpoint;
use super::lighting::{Lights, OpaqueLight, Surfaces};
use super::mesh;
use super::particles::{self, ParticleRecord};
use super::transparency::{self, Veils};
use crate::gpu::{Attachments, Inputs, Raster, Recorder, RenderPass, Target};
use crate::render::resident::Batch;

const OVER: Option<wgpu::BlendState> = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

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
    surfaces: &Surfaces,
    lights: &Lights,
    veils: &Veils,
) -> SceneLight {
    let nowhere = frame.content.textures.transparent.clone();
    let unsteady = frame
        .needs_motion
        .then(|| recorder.target("unsteady", frame.size, wgpu::TextureFormat::R8Unorm));
    let items = sorted_items(frame);
    if items.is_empty() && !veils.is_present() {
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

    let behind =
        veils.is_present().then(|| transparency::copy_scene(recorder, frame, veils, &target));

    let behind = behind.as_ref().map(|behind| ("behind", behind));

    let colors = std::slice::from_ref(&target);
    let mut pass = recorder.render(
        "forward",
        Attachments {
            colors,
            depth: Some(&surfaces.facets.depth.view),
            mask: unsteady.as_ref(),
            read_only_depth: true,
            ..Default::default()
        },
    );
    let inputs: Inputs =
        &[frame, camera, surfaces, lights, veils, &("particles", &particles), &behind];
    if veils.is_present() {
        transparency::lay_over(&mut pass, veils, raster(frame, "fragment", None), inputs);
    }
    mesh::set_buffers(&mut pass, frame, &instances);
    let mut run = 0..0;
    // A double-sided mesh takes two draws, which must not be interleaved with its neighbour's.
    for alike in items.chunk_by(|a, b| {
        a.batch() == b.batch() && a.batch().is_none_or(|batch| !batch.state.material.double_sided)
    }) {
        run = run.end..run.end + alike.len() as u32;
        match alike[0].batch() {
            Some(batch) => draw_meshes(&mut pass, frame, lights, inputs, batch, run.clone()),
            None => {
                let raster = raster(frame, "fragment", OVER);
                particles::draw(&mut pass, raster, veils.is_present(), inputs, run.clone());
            }
        }
    }
    SceneLight { target, unsteady: unsteady.unwrap_or(nowhere) }
}

fn sorted_items(frame: &Frame) -> Vec<Item> {
    let camera = &frame.view.camera;
    let settings = &frame.settings;
    let are_sorted = !settings.transparency.order_independent && !settings.reference.enabled;
    let meshes = are_sorted.then(|| transparency::in_view(frame)).into_iter().flatten();
    let meshes = meshes.map(|(at, batch)| {
        (frame.instances.cullables[at as usize].center - camera.position, Item::Mesh(at, batch))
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
    lights: &Lights,
    inputs: Inputs,
    batch: &Batch,
    instances: Range<u32>,
) {
    let state = &batch.state;
    let culled = [wgpu::Face::Front, wgpu::Face::Back];
    for &face in &culled[usize::from(!state.material.double_sided)..] {
        let raster = Raster {
            primitive: wgpu::PrimitiveState { cull_mode: Some(face), ..mesh::primitive(state) },
            ..raster(frame, "sorted", OVER)
        };
        let maps = mesh::maps(pass.gpu(), frame, state);
        pass.set(
            "forward",
            transparency::program(frame, lights, state, "sorted", raster),
            &[&maps, &inputs],
        );
        mesh::stamp(pass, frame, state, |pass| {
            pass.draw_indexed(batch.indices(), instances.clone())
        });
    }
}

fn raster(frame: &Frame, fragment: &'static str, blend: Option<wgpu::BlendState>) -> Raster {
    let mut raster = Raster::quads(fragment, blend);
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

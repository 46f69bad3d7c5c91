//! Draws transparent meshes and particles over the lit picture. Particles go from back to front,
//! and so do meshes, among them, unless they are already lit in no order.

use super::Frame;
use super::camera::Viewpoint;
use super::lighting::{Lights, OpaqueLight, Surfaces};
use super::lists::Draw;
use super::mesh;
use super::particles;
use super::sorting::{self, Item, Order};
use super::transparency::{self, Veils};
use crate::gpu::{Attachments, Inputs, Raster, Recorder, RenderPass, Target};
use crate::render::resident::DrawState;

const OVER: Option<wgpu::BlendState> = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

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
    let order = sorting::back_to_front(frame);
    if order.items.is_empty() && !veils.is_present() {
        return SceneLight { target, unsteady: nowhere };
    }
    let instances = recorder.list("blended", &order.instances, 4096);
    let particles = recorder.list("particles", &order.particles, 4096);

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
    draw_items(&mut pass, frame, lights, veils, inputs, &order);
    SceneLight { target, unsteady: unsteady.unwrap_or(nowhere) }
}

fn draw_items(
    pass: &mut RenderPass,
    frame: &Frame,
    lights: &Lights,
    veils: &Veils,
    inputs: Inputs,
    Order { items, sliced, .. }: &Order,
) {
    use wgpu::Face::{Back, Front};
    let mut last_set = None;
    // Meshes and particles each count in their own list.
    let mut drawn = [0; 2];
    let (far, near) = items.split_at(*sliced);
    let same_draw = |a: &Item, b: &Item| a.draw() == b.draw();
    let far = far.chunk_by(same_draw).map(|alike| (alike, false));
    for (alike, is_exact) in far.chain(near.chunk_by(same_draw).map(|alike| (alike, true))) {
        let drawn = &mut drawn[usize::from(alike[0].draw().is_none())];
        let run = *drawn..*drawn + alike.len() as u32;
        *drawn = run.end;
        let Some(draw) = alike[0].draw().map(|draw| Draw::new(frame, draw, run.clone())) else {
            let raster = raster(frame, "fragment", OVER);
            particles::draw(pass, raster, veils.is_present(), inputs, run.clone());
            last_set = None;
            continue;
        };
        let mut draw_side = |draw: &Draw<'_>, culled| {
            let wanted = Some((std::ptr::from_ref(draw.state), culled));
            if std::mem::replace(&mut last_set, wanted) != wanted {
                set(pass, frame, lights, inputs, draw.state, culled);
            }
            mesh::draw_listed(pass, frame, std::slice::from_ref(draw));
        };
        if !draw.state.material.double_sided {
            draw_side(&draw, Some(Back));
        } else if !is_exact {
            draw_side(&draw, None);
        } else {
            // The far side of each goes first, which sorts any convex mesh exactly.
            for at in run.clone() {
                let one = Draw { indices: draw.indices.clone(), instances: at..at + 1, ..draw };
                draw_side(&one, Some(Front));
                draw_side(&one, Some(Back));
            }
        }
    }
}

fn set(
    pass: &mut RenderPass,
    frame: &Frame,
    lights: &Lights,
    inputs: Inputs,
    state: &DrawState,
    cull_mode: Option<wgpu::Face>,
) {
    let raster = Raster {
        primitive: wgpu::PrimitiveState { cull_mode, ..mesh::primitive(state) },
        ..raster(frame, "sorted", OVER)
    };
    let maps = mesh::maps(pass.gpu(), frame, state);
    let program = transparency::program(frame, lights, state, "sorted", raster);
    pass.set("forward", program, &[&maps, &inputs]);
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

//! Draws the sun's cascades, and as little of them as it can.
//!
//! Static casters are drawn only when their cascade jumps or one of them is edited. If the scene
//! has dynamic casters, the static ones go to a second map, which is copied under them.

use std::sync::Arc;

use glam::{DMat4, DVec3, Mat4, Vec3};

use super::Frame;
use super::cascades::{self, BLEND_BAND, Fit, Slice};
use super::cull::{self, Visible};
use super::frustum::Frustum;
use super::mesh;
use crate::gpu::{
    Attachments, Inputs, Program, Raster, Recorder, Resource, Sampling, Target, gpu_inputs,
    gpu_struct,
};
use crate::render::resident::{DrawState, Kind, VERTEX_BUFFERS};

const STATIC: u32 = Kind::Static as u32;
const DYNAMIC: u32 = Kind::Dynamic as u32;
/// The share of a slice, at its far end, over which the filter grows to the next cascade's width.
const WIDENING_BAND: f32 = 0.5;
/// The share of the last slice over which shadows fade out.
const FADE_BAND: f32 = 0.25;

gpu_struct!(Cascade { map_from_relative: Mat4, widen: f32, blend: f32, end: f32, texel: f32 });

gpu_struct!(ShadowUniform {
    cascades: [Cascade; 4],
    toward_sun: Vec3,
    count: u32,
    texel_uv: f32,
    taps: u32,
    _padding: [u32; 2],
});

gpu_struct!(CasterUniform { clip_from_origin: Mat4, origin: Vec3, _padding: f32 });

gpu_inputs!(
    /// The cascades, drawn.
    SunShadows { shadows, shadow_maps, shadow_sampler }
);

/// What the maps held after the last frame.
#[derive(Default)]
pub(crate) struct Cache {
    last: Option<Plan>,
}

/// The work that this frame's cascades need.
#[derive(Clone)]
pub(crate) struct Plan {
    maps: Target,
    static_maps: Option<Target>,
    slices: Vec<Slice>,
    steps: Vec<Step>,
    scene: Arc<()>,
    layers: u32,
    edit_count: usize,
}

#[derive(Clone)]
struct Step {
    fit: Fit,
    frustum: Frustum,
    /// The kinds of caster to draw.
    kinds: u32,
    /// The map shows more, or other, than its static casters.
    restore: bool,
}

impl Plan {
    /// What to cull for each cascade.
    pub(super) fn lists(&self) -> impl Iterator<Item = (Frustum, u32)> {
        self.steps.iter().map(|step| (step.frustum, step.kinds))
    }
}

pub(crate) fn plan(recorder: &mut Recorder, frame: &Frame, cache: &mut Cache) -> Plan {
    let settings = &frame.settings.shadows;
    let camera = &frame.view.camera;
    let instances = frame.instances;
    let slices = if settings.enabled {
        cascades::slices(camera, frame.aspect(), &frame.scene.sun, settings)
    } else {
        Vec::new()
    };
    let size = if settings.enabled {
        [settings.resolution, settings.resolution, settings.cascades]
    } else {
        [1; 3]
    };
    let two_maps = settings.enabled && settings.cache && !instances.dynamic_casters.is_empty();
    let maps = recorder.numbered_target(("shadow maps", 0), size, Target::DEPTH);
    let static_maps =
        two_maps.then(|| recorder.numbered_target(("static shadow maps", 0), size, Target::DEPTH));

    let last = cache.last.take().filter(|last| {
        let same_maps = last.maps == maps && last.static_maps == static_maps;
        same_maps
            && Arc::ptr_eq(&last.scene, &instances.identity)
            && last.layers == frame.view.layers
    });
    let steps = slices.iter().enumerate().map(|(index, &Slice { fit, .. })| {
        let frustum = Frustum::new(fit.clip_from(camera.position).as_mat4(), camera.position);
        let kept = last
            .as_ref()
            .filter(|last| settings.cache && last.steps[index].fit == fit)
            .filter(|last| {
                instances
                    .edits_since(last.edit_count)
                    .is_some_and(|mut edits| !edits.any(|&edit| frustum.touches(edit)))
            });
        let moving = instances
            .dynamic_casters
            .iter()
            .any(|&at| frustum.touches(instances.cullables[at as usize].bounds()));
        let kinds = if kept.is_some() { 0 } else { STATIC } | if moving { DYNAMIC } else { 0 };
        Step {
            fit,
            frustum,
            kinds,
            restore: kinds != 0 || kept.is_some_and(|last| last.steps[index].kinds & DYNAMIC != 0),
        }
    });
    let plan = Plan {
        steps: steps.collect(),
        slices,
        maps,
        static_maps,
        scene: instances.identity.clone(),
        layers: frame.view.layers,
        edit_count: instances.edit_count,
    };
    cache.last = (settings.enabled && settings.cache).then(|| plan.clone());
    plan
}

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    plan: Plan,
    visible: &Visible,
) -> SunShadows {
    for (index, step) in plan.steps.iter().enumerate() {
        let origin = step.fit.origin();
        let caster = CasterUniform {
            clip_from_origin: step.fit.clip_from(origin).as_mat4(),
            origin,
            ..Default::default()
        };
        let caster = recorder.uniform(("caster", index), &caster);
        let draw_kinds = |recorder: &mut Recorder, name: &str, maps: &Target, kinds: u32| {
            let attachments = Attachments {
                depth: Some(maps.layer(index)),
                clear: kinds & STATIC != 0,
                ..Default::default()
            };
            let mut pass = recorder.render(&format!("{name} {index}"), attachments);
            mesh::draw_list(
                &mut pass,
                frame,
                visible,
                cull::FIRST_CASCADE + index,
                kinds,
                |pass, state| {
                    let maps = if state.material.masked {
                        mesh::maps(pass.gpu(), frame, state)
                    } else {
                        Vec::new()
                    };
                    let inputs: Inputs = &[frame, &("caster", caster.clone()), &maps];
                    pass.set("shadows", program(state), inputs);
                },
            );
        };
        if step.kinds & STATIC != 0 {
            let kinds = if plan.static_maps.is_some() { STATIC } else { step.kinds };
            draw_kinds(recorder, "shadows", plan.static_maps.as_ref().unwrap_or(&plan.maps), kinds);
        }
        if let Some(static_maps) = plan.static_maps.as_ref().filter(|_| step.restore) {
            recorder.copy(&format!("shadow restore {index}"), |encoder| {
                copy_layer(encoder, static_maps, &plan.maps, index)
            });
            if step.kinds & DYNAMIC != 0 {
                draw_kinds(recorder, "dynamic shadows", &plan.maps, DYNAMIC);
            }
        }
    }
    finished(recorder, frame, &plan)
}

/// Both sides cast, so that planes and open meshes have shadows.
fn program(state: &DrawState) -> Program {
    let primitive = wgpu::PrimitiveState {
        cull_mode: None,
        ..mesh::primitive(&DrawState { mirrored: false, ..*state })
    };
    let raster = Raster {
        primitive,
        depth: Some((wgpu::CompareFunction::Greater, true)),
        ..Default::default()
    };
    let program = if state.material.masked {
        Program::raster(
            "masked_vertex",
            Raster { fragment: Some("masked_fragment"), buffers: VERTEX_BUFFERS, ..raster },
        )
        .with("MAPS", state.material.maps[0].is_some())
    } else {
        Program::raster("solid_vertex", Raster { buffers: &VERTEX_BUFFERS[..2], ..raster })
    };
    program.with("DEFORMED", state.deformed)
}

fn copy_layer(encoder: &mut wgpu::CommandEncoder, from: &Target, to: &Target, layer: usize) {
    let origin = wgpu::Origin3d { x: 0, y: 0, z: layer as u32 };
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..from.texture().size() };
    let [from, to] = [from, to]
        .map(|maps| wgpu::TexelCopyTextureInfo { origin, ..maps.texture().as_image_copy() });
    encoder.copy_texture_to_texture(from, to, size);
}

fn finished(recorder: &mut Recorder, frame: &Frame, plan: &Plan) -> SunShadows {
    let Plan { slices, maps, .. } = plan;
    let map_from_clip = DMat4::from_translation(DVec3::new(0.5, 0.5, 0.0))
        * DMat4::from_scale(DVec3::new(0.5, -0.5, 1.0));
    let mut uniform = ShadowUniform {
        cascades: [Cascade { end: f32::MAX, ..Default::default() }; 4],
        toward_sun: frame.scene.sun.toward(),
        count: slices.len() as u32,
        texel_uv: 1.0 / maps.size()[0] as f32,
        taps: frame.settings.shadows.filter_taps,
        ..Default::default()
    };
    for (cascade, &Slice { start, end, fit }) in uniform.cascades.iter_mut().zip(slices) {
        let map_from_relative =
            (map_from_clip * fit.clip_from(frame.view.camera.position)).as_mat4();
        let is_last = slices.last().is_some_and(|last| last.end == end);
        let start_of = |band: f32| end - band * (end - start);
        let widen = start_of(WIDENING_BAND);
        let blend = start_of(if is_last { FADE_BAND } else { BLEND_BAND });
        *cascade = Cascade { map_from_relative, widen, blend, end, texel: fit.texel };
    }

    let comparing =
        Sampling { compare: Some(wgpu::CompareFunction::GreaterEqual), ..Sampling::LINEAR };
    SunShadows {
        shadows: recorder.uniform(("shadows", 0), &uniform),
        shadow_maps: Resource::Texture(maps.array.clone()),
        shadow_sampler: recorder.gpu().sampler(comparing),
    }
}

//! Draws the sun's cascades, and as little of them as it can.
//!
//! Static casters are drawn only when their cascade jumps or one of them is edited. If the scene
//! has dynamic casters, the static ones go to a second map, which is copied under them.

use std::sync::Arc;

use glam::{DVec2, Mat4, Vec3};

use super::Frame;
use super::cascades::{self, BLEND_BAND, Fit, Slice};
use super::casters::{self, CasterUniform, DYNAMIC, STATIC};
use super::cull::{self, Visible};
use super::frustum::Frustum;
use super::mesh;
use crate::gpu::{Attachments, Recorder, Resource, Sampling, Target, gpu_inputs, gpu_struct};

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
    spread: f32,
    _padding: u32,
});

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
    /// The view's layers, and whether transparent meshes cast.
    selection: (u32, bool),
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
    let selection = (frame.view.layers, frame.settings.transparency.shadows);
    let dynamic = || casters::dynamic(frame).map(|at| instances.cullables[at as usize].bounds());
    let two_maps = settings.enabled && settings.cache && dynamic().next().is_some();
    let maps = recorder.numbered_target(("shadow maps", 0), size, Target::DEPTH);
    let static_maps =
        two_maps.then(|| recorder.numbered_target(("static shadow maps", 0), size, Target::DEPTH));

    let last = cache.last.take().filter(|last| {
        let same_maps = last.maps == maps && last.static_maps == static_maps;
        same_maps && Arc::ptr_eq(&last.scene, &instances.identity) && last.selection == selection
    });
    let steps = slices.iter().enumerate().map(|(index, &Slice { fit, .. })| {
        let frustum = Frustum::new(fit.clip_from(camera.position).as_mat4(), camera.position);
        let kept =
            last.as_ref().filter(|last| settings.cache && last.steps[index].fit == fit).filter(
                |last| !casters::were_edited(frame, last.edit_count, |edit| frustum.touches(edit)),
            );
        let moving = dynamic().any(|bounds| frustum.touches(bounds));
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
        selection,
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
    let mut lists = casters::Lists::default();
    let mut transparent = |step: &Step, kind: u32| {
        let blended = frame.instances.blended.keys().copied();
        let cast = blended.filter(|&at| {
            let cullable = &frame.instances.cullables[at as usize];
            casters::casts(frame, cullable, step.kinds & kind)
                && step.frustum.touches(cullable.bounds())
        });
        (
            kind,
            if frame.settings.transparency.shadows { lists.add(frame, cast) } else { Vec::new() },
        )
    };
    let transparent: Vec<_> = plan
        .steps
        .iter()
        .map(|step| [STATIC, DYNAMIC].map(|kind| transparent(step, kind)))
        .collect();
    let listed = recorder.list("transparent casters", &lists.instances, 1024);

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
            mesh::set_buffers(&mut pass, frame, &visible.instances);
            let runs = mesh::runs(frame, cull::FIRST_CASCADE + index);
            for (state, draws) in runs.filter(|(state, _)| state.kind as u32 & kinds != 0) {
                casters::set(&mut pass, frame, &caster, state);
                pass.draw_indirect(&visible.draws, draws);
            }
            for (_, draws) in transparent[index].iter().filter(|(kind, _)| kind & kinds != 0) {
                casters::draw(&mut pass, frame, &caster, &listed, draws);
            }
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

fn copy_layer(encoder: &mut wgpu::CommandEncoder, from: &Target, to: &Target, layer: usize) {
    let origin = wgpu::Origin3d { x: 0, y: 0, z: layer as u32 };
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..from.texture().size() };
    let [from, to] = [from, to]
        .map(|maps| wgpu::TexelCopyTextureInfo { origin, ..maps.texture().as_image_copy() });
    encoder.copy_texture_to_texture(from, to, size);
}

fn finished(recorder: &mut Recorder, frame: &Frame, plan: &Plan) -> SunShadows {
    let Plan { slices, maps, .. } = plan;
    let mut uniform = ShadowUniform {
        cascades: [Cascade { end: f32::MAX, ..Default::default() }; 4],
        toward_sun: frame.scene.sun.toward(),
        count: slices.len() as u32,
        texel_uv: 1.0 / maps.size()[0] as f32,
        taps: frame.settings.shadows.filter_taps,
        spread: frame.scene.sun.spread(),
        ..Default::default()
    };
    for (cascade, &Slice { start, end, fit }) in uniform.cascades.iter_mut().zip(slices) {
        let map_from_relative = (casters::map_from_clip(DVec2::ZERO, 1.0)
            * fit.clip_from(frame.view.camera.position))
        .as_mat4();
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
        shadow_maps: Resource::layers(maps),
        shadow_sampler: recorder.gpu().sampler(comparing),
    }
}

//! Draws the sun's cascades, and as little of them as it can.
//!
//! Static casters are drawn only where their cascade has moved to, or one of them was edited. If
//! the scene has dynamic casters, the static ones go to a second map, which is copied under them.

mod plan;
mod restore;
mod scroll;

use glam::{Mat4, Vec3, Vec4};

use self::plan::Step;
pub(crate) use self::plan::{Cache, Plan, plan};
use self::restore::Tiles;
use self::scroll::Piece;
use super::Frame;
use super::cascades::{BLEND_BAND, Fit, Slice};
use super::casters::{self, CasterUniform};
use super::cull::{self, Visible};
use super::detail::Tolerance;
use super::lists::Lists;
use super::mesh;
use crate::gpu::{Attachments, Recorder, RenderPass, Resource, Sampling, gpu_inputs, gpu_struct};

/// The share of a slice, at its far end, over which the filter grows to the next cascade's width.
const WIDENING_BAND: f32 = 0.5;
/// The share of the last slice over which shadows fade out.
const FADE_BAND: f32 = 0.25;

gpu_struct!(Cascade { map_from_relative: Mat4, widen: f32, blend: f32, end: f32, texel: f32 });

gpu_struct!(ShadowUniform {
    cascades: [Cascade; 4],
    corners: [Vec4; 4],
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

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    plan: Plan,
    visible: &Visible,
) -> SunShadows {
    let mut first_list = 0;
    for (index, step) in plan.steps.iter().enumerate() {
        if !step.redrawn.is_empty() {
            draw_static(recorder, frame, &plan, index, visible, first_list);
            first_list += step.redrawn.len();
        }
        if let Some(static_maps) =
            plan.static_maps.as_ref().filter(|_| step.restored != Tiles::NONE)
        {
            restore::run(recorder, [static_maps, &plan.maps], index, &step.restored);
        }
        if !step.moving.is_empty() {
            draw_dynamic(recorder, frame, &plan, index);
        }
    }
    finished(recorder, frame, &plan)
}

fn draw_static(
    recorder: &mut Recorder,
    frame: &Frame,
    plan: &Plan,
    index: usize,
    visible: &Visible,
    first_list: usize,
) {
    let Step { slice, redrawn, .. } = &plan.steps[index];
    let pieces: Vec<_> = (redrawn.iter().zip(first_list..))
        .map(|(piece, list)| {
            (piece, list, recorder.uniform(("caster", list), &caster(slice.fit, piece)))
        })
        .collect();
    let maps = plan.static_maps.as_ref().unwrap_or(&plan.maps);
    let clear = redrawn.iter().any(Piece::is_whole_map);
    let attachments = Attachments { depth: Some(maps.layer(index)), clear, ..Default::default() };
    let mut pass = recorder.render(&format!("shadows {index}"), attachments);
    for (piece, list, caster) in pieces {
        keep_within(&mut pass, piece);
        if !clear {
            casters::clear(&mut pass, &caster);
        }
        mesh::set_buffers(&mut pass, frame, &visible.instances);
        let runs = mesh::runs(frame, cull::FIRST_SHADOW + list);
        for (state, draws) in runs.filter(|(state, _)| plan.lists[list].takes(state)) {
            casters::set(&mut pass, frame, &caster, state);
            pass.draw_indirect(&visible.draws, draws);
        }
    }
}

fn draw_dynamic(recorder: &mut Recorder, frame: &Frame, plan: &Plan, index: usize) {
    let Step { slice: Slice { fit, .. }, moving, .. } = &plan.steps[index];
    let tolerance = Tolerance::of_far_light(frame, fit.texel);
    let mut lists = Lists::default();
    // A cascade has at most four.
    let pieces: Vec<_> = (moving.iter().zip(4 * index..))
        .map(|((piece, inside), number)| {
            let caster = recorder.uniform(("dynamic caster", number), &caster(*fit, piece));
            (piece, caster, lists.add(frame, &tolerance, inside.iter().copied()))
        })
        .collect();
    let instances = recorder.numbered_list(("dynamic casters", index), &lists.instances, 1024);
    let attachments = Attachments { depth: Some(plan.maps.layer(index)), ..Default::default() };
    let mut pass = recorder.render(&format!("dynamic shadows {index}"), attachments);
    for (piece, caster, draws) in pieces {
        keep_within(&mut pass, piece);
        casters::draw(&mut pass, frame, &caster, &instances, &draws);
    }
}

fn caster(fit: Fit, piece: &Piece) -> CasterUniform {
    let origin = fit.origin();
    let clip_from_origin = fit.clip_of(piece.sheet, origin).as_mat4();
    CasterUniform { clip_from_origin, origin, ..Default::default() }
}

fn keep_within(pass: &mut RenderPass, piece: &Piece) {
    let [corner, size] = piece.in_map();
    pass.raw.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}

fn finished(recorder: &mut Recorder, frame: &Frame, plan: &Plan) -> SunShadows {
    let Plan { steps, maps, .. } = plan;
    let mut uniform = ShadowUniform {
        cascades: [Cascade { end: f32::MAX, ..Default::default() }; 4],
        toward_sun: frame.scene.sun.toward(),
        count: steps.len() as u32,
        texel_uv: 1.0 / maps.size()[0] as f32,
        taps: frame.settings.shadows.filter_taps,
        spread: frame.scene.sun.spread(),
        ..Default::default()
    };
    for (index, step) in steps.iter().enumerate() {
        let Slice { start, end, fit } = step.slice;
        let side = fit.texels.size();
        let corner = (fit.texels.min - step.home.min).rem_euclid(side).as_dvec2() / side.as_dvec2();
        let map_from_relative = (casters::map_from_clip(corner, 1.0)
            * fit.clip_from(frame.view.camera.position))
        .as_mat4();
        let is_last = steps.last().is_some_and(|last| last.slice.end == end);
        let start_of = |band: f32| end - band * (end - start);
        let widen = start_of(WIDENING_BAND);
        let blend = start_of(if is_last { FADE_BAND } else { BLEND_BAND });
        uniform.cascades[index] =
            Cascade { map_from_relative, widen, blend, end, texel: fit.texel };
        uniform.corners[index] = corner.as_vec2().extend(0.0).extend(0.0);
    }

    let comparing = Sampling {
        wrap: [wgpu::AddressMode::Repeat; 2],
        compare: Some(wgpu::CompareFunction::GreaterEqual),
        ..Sampling::LINEAR
    };
    SunShadows {
        shadows: recorder.uniform(("shadows", 0), &uniform),
        shadow_maps: Resource::layers(maps),
        shadow_sampler: recorder.gpu().sampler(comparing),
    }
}

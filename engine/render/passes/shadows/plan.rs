//! Which parts of the cascades are out of date.

use std::sync::Arc;

use super::restore::Tiles;
use super::scroll::{self, Piece};
use crate::gpu::{Recorder, Target};
use crate::render::passes::Frame;
use crate::render::passes::cascades::{self, Fit, Slice, TexelRect};
use crate::render::passes::casters::{self, DYNAMIC, STATIC};
use crate::render::passes::cull::{CullList, SHADOW_LISTS};
use crate::render::passes::detail::Tolerance;
use crate::render::passes::frustum::Frustum;

/// What the maps held after the last frame.
#[derive(Default)]
pub(crate) struct Cache {
    /// The scene is held, so that its address stays its own.
    conditions: Option<(Conditions, Arc<()>)>,
    edit_count: usize,
    held: Vec<Held>,
}

/// What the maps were drawn into and of. If any of it changes, they start afresh.
#[derive(PartialEq)]
struct Conditions {
    maps: Target,
    static_maps: Option<Target>,
    layers: u32,
    transparent_casters: bool,
    lod_pixels: f32,
}

/// One map's content.
#[derive(Clone, Copy)]
struct Held {
    fit: Fit,
    home: TexelRect,
    /// Where it shows dynamic casters.
    touched: Tiles,
}

/// The work that this frame's cascades need.
pub(crate) struct Plan {
    pub(super) maps: Target,
    /// If there are dynamic casters, the static ones are also kept apart, here.
    pub(super) static_maps: Option<Target>,
    pub(super) steps: Vec<Step>,
    /// What to cull for each redrawn piece of each step, in order.
    pub(in crate::render::passes) lists: Vec<CullList>,
}

pub(super) struct Step {
    pub slice: Slice,
    /// The texels that lay unwrapped in the map when it was last drawn whole.
    pub home: TexelRect,
    pub redrawn: Vec<Piece>,
    /// Where the map shows more, or other, than its static casters.
    pub restored: Tiles,
    /// The dynamic casters in each piece of the whole cascade.
    pub moving: Vec<(Piece, Vec<u32>)>,
}

pub(crate) fn plan(recorder: &mut Recorder, frame: &Frame, cache: &mut Cache) -> Plan {
    let settings = &frame.settings.shadows;
    let (slices, size) = if settings.enabled {
        let slices =
            cascades::slices(&frame.view.camera, frame.aspect(), &frame.scene.sun, settings);
        (slices, [settings.resolution, settings.resolution, settings.cascades])
    } else {
        (Vec::new(), [1; 3])
    };
    let is_cached = settings.enabled && settings.cache;
    let moving: Vec<_> = is_cached.then(|| casters::dynamic(frame)).into_iter().flatten().collect();
    let mut maps_named = |name| recorder.numbered_target((name, 0), size, Target::DEPTH);
    let maps = maps_named("shadow maps");
    let static_maps = (!moving.is_empty()).then(|| maps_named("static shadow maps"));

    let conditions = Conditions {
        maps: maps.clone(),
        static_maps: static_maps.clone(),
        layers: frame.view.layers,
        transparent_casters: frame.settings.transparency.shadows,
        lod_pixels: frame.view.settings.lod_pixels,
    };
    let scene = frame.instances.identity.clone();
    let last = std::mem::take(cache);
    let is_kept = last.conditions.as_ref().is_some_and(|(old, old_scene)| {
        is_cached && *old == conditions && Arc::ptr_eq(old_scene, &scene)
    });

    let mut plan = Plan { maps, static_maps, steps: Vec::new(), lists: Vec::new() };
    for (index, &slice) in slices.iter().enumerate() {
        let fit = slice.fit;
        // Each later cascade needs one list at least.
        let spare_lists = SHADOW_LISTS - plan.lists.len() - (slices.len() - index - 1);
        let held = last.held.get(index).filter(|_| is_kept);
        let patch = held.and_then(|held| Some((held, patch(frame, held, fit, last.edit_count)?)));
        let whole = Piece { texels: fit.texels, sheet: fit.texels };
        let (home, redrawn, mut restored) = match patch {
            Some((held, pieces)) if pieces.len() <= spare_lists => {
                (held.home, pieces, held.touched)
            }
            _ => (fit.texels, vec![whole], Tiles::NONE),
        };
        redrawn.iter().for_each(|piece| restored.add(piece));
        let kinds = if is_cached { STATIC } else { STATIC | DYNAMIC };
        plan.lists.extend(redrawn.iter().map(|piece| list(frame, fit, piece, kinds)));

        let (moving, touched) = place_moving(frame, fit, home, &moving);
        cache.held.push(Held { fit, home, touched });
        plan.steps.push(Step { slice, home, redrawn, restored, moving });
    }
    cache.conditions = is_cached.then_some((conditions, scene));
    cache.edit_count = frame.instances.edit_count;
    plan
}

/// What has come into the cascade or been edited. `None` if nothing is worth keeping.
fn patch(frame: &Frame, held: &Held, fit: Fit, edit_count: usize) -> Option<Vec<Piece>> {
    let kept = held.fit.texels.within(fit.texels).filter(|_| held.fit.is_on_grid_of(&fit))?;
    let edits = frame.instances.edits_since(edit_count)?;
    let edits = edits.filter(|edit| casters::casts(frame, edit, STATIC));
    let edited = edits.filter_map(|edit| fit.texels_under(edit.bounds())?.within(kept));
    let stale =
        scroll::uncovered(held.fit.texels, fit.texels).chain(edited.reduce(TexelRect::union));
    let pieces: Vec<_> = stale.flat_map(|texels| scroll::pieces(texels, held.home)).collect();
    let area = |texels: TexelRect| texels.size().element_product();
    let stale_area: i64 = pieces.iter().map(|piece| area(piece.texels)).sum();
    (2 * stale_area <= area(fit.texels)).then_some(pieces)
}

fn list(frame: &Frame, fit: Fit, piece: &Piece, kinds: u32) -> CullList {
    let eye = frame.view.camera.position;
    let frustum = Frustum::new(fit.clip_of(piece.texels, eye).as_mat4(), eye);
    let list = CullList::new(frustum, Tolerance::of_far_light(frame, fit.texel), kinds);
    CullList { takes_blended: frame.settings.transparency.shadows.into(), ..list }
}

/// Gives the pieces that have any of these casters, and the tiles that those touch.
fn place_moving(
    frame: &Frame,
    fit: Fit,
    home: TexelRect,
    casters: &[u32],
) -> (Vec<(Piece, Vec<u32>)>, Tiles) {
    let pieces = scroll::pieces(fit.texels, home);
    let mut pieces: Vec<_> = pieces.map(|piece| (piece, Vec::new())).collect();
    let mut touched = Tiles::NONE;
    for &at in casters {
        let bounds = frame.instances.cullables[at as usize].bounds();
        let Some(under) = fit.texels_under(bounds) else { continue };
        for (piece, inside) in &mut pieces {
            if let Some(texels) = under.within(piece.texels) {
                touched.add(&Piece { texels, ..*piece });
                inside.push(at);
            }
        }
    }
    pieces.retain(|(_, inside)| !inside.is_empty());
    (pieces, touched)
}

//! The shadows of lamps and of the sky's bright parts, as tiles of one atlas.
//!
//! Its first layer caches still casters. Moving ones are drawn into the same tiles of a second, and
//! a tap tests both, so nothing is copied.

mod space;
mod tenants;
mod wishes;

use std::sync::Arc;

use glam::{DMat4, Mat4, UVec2, Vec2};

use self::space::Tile;
use self::tenants::{Tenant, Tenants};
use self::wishes::Owner;
use super::Frame;
use super::casters::{self, CasterUniform, STATIC};
use super::clusters::Lamp;
use super::detail::Tolerance;
use super::environment::SkyLighting;
use super::frustum::Frustum;
use super::lists::{Draw, Lists};
use crate::gpu::{Attachments, Input, Recorder, Resource, Target, gpu_struct, key_of};
use crate::scene::{Id, Light};

gpu_struct!(ShadowTile {
    map_from_relative: Mat4,
    low: Vec2,
    high: Vec2,
    texel: f32,
    spread: f32,
    widest: f32,
    moving: u32,
});

/// What the tiles were drawn into and of. If any of it changes, they start afresh.
#[derive(PartialEq)]
struct Conditions {
    atlas: Target,
    scene: usize,
    layers: u32,
    transparent_casters: bool,
    sky_lights: usize,
    cuts: u32,
}

#[derive(Default)]
pub(crate) struct Cache {
    /// The scene is held, so that its address stays its own.
    conditions: Option<(Conditions, Arc<()>)>,
    tenants: Tenants,
}

pub(crate) struct ShadowAtlas {
    atlas: Target,
    tiles: wgpu::Buffer,
    /// Each lamp that has a shadow, with its strength and its tiles.
    lamps: Vec<(Id<Light>, f32, std::ops::Range<u32>)>,
}

impl ShadowAtlas {
    pub(super) fn shadowed(&self, id: Id<Light>, lamp: Lamp) -> Lamp {
        self.lamps.iter().find(|(other, ..)| *other == id).map_or(lamp, |(_, strength, tiles)| {
            Lamp {
                shadow_strength: *strength,
                first_tile: tiles.start,
                tile_count: tiles.len() as u32,
                ..lamp
            }
        })
    }
}

impl Input for ShadowAtlas {
    fn find(&self, name: &str) -> Option<Resource> {
        match name {
            "shadow_atlas" => Some(Resource::layers(&self.atlas)),
            "shadow_tiles" => Some((&self.tiles).into()),
            _ => None,
        }
    }
}

/// One tile of one layer, to clear and draw.
struct Job<'a> {
    tile: Tile,
    caster: CasterUniform,
    draws: Vec<Draw<'a>>,
}

pub(crate) fn draw(
    recorder: &mut Recorder,
    frame: &Frame,
    sky: &SkyLighting,
    cache: &mut Cache,
) -> ShadowAtlas {
    let settings = frame.settings.lamp_shadows;
    let is_fading = !cache.tenants.list.is_empty();
    let is_needed = !sky.lights.is_empty()
        || settings.enabled && (is_fading || frame.lights().any(|(_, light)| light.casts_shadows));
    let side = if is_needed { settings.atlas.next_power_of_two() } else { 1 };
    let moving: Vec<_> = is_needed.then(|| casters::dynamic(frame)).into_iter().flatten().collect();
    // Once it has a second layer it keeps it, for a new atlas must be drawn whole.
    let old_layers =
        cache.conditions.as_ref().map(|(last, _)| last.atlas.texture().depth_or_array_layers());
    let layers = if moving.is_empty() { old_layers.unwrap_or(1) } else { 2 };
    let atlas = recorder.numbered_target(("shadow atlas", 0), [side, side, layers], Target::DEPTH);

    let scene = frame.instances.identity.clone();
    let conditions = Conditions {
        atlas: atlas.clone(),
        scene: key_of(&scene),
        layers: frame.view.layers,
        transparent_casters: frame.settings.transparency.shadows,
        sky_lights: sky.lights.len(),
        cuts: frame.view.cuts,
    };
    if cache.conditions.as_ref().is_none_or(|(last, _)| *last != conditions) {
        *cache = Cache { conditions: Some((conditions, scene)), tenants: Tenants::new(side) };
    }
    if is_needed {
        let wishes = wishes::wishes(frame, &sky.lights, side, |owner| cache.tenants.has(owner));
        cache.tenants.update(frame, &wishes);
    }
    let tenants = &mut cache.tenants.list;
    tenants.sort_by_key(
        |tenant| if let Owner::Sky(index) = tenant.owner { index } else { usize::MAX },
    );

    let mut lists = Lists::default();
    let mut jobs = [Vec::new(), Vec::new()];
    let mut tiles = Vec::new();
    let mut lamps = Vec::new();
    for tenant in &*tenants {
        let first = tiles.len() as u32;
        let every = (0..frame.instances.cullables.len() as u32).filter(|_| tenant.is_redrawn);
        let still = every
            .filter(|&at| casters::casts(frame, &frame.instances.cullables[at as usize], STATIC));
        let still = within_reach(frame, tenant, still);
        let moving = within_reach(frame, tenant, moving.iter().copied());
        for face in 0..tenant.tiles.len() {
            if tenant.is_redrawn {
                jobs[0].push(job(frame, tenant, face, &still, &mut lists));
            }
            let job = job(frame, tenant, face, &moving, &mut lists);
            tiles.push(shadow_tile(frame, tenant, face, side, !job.draws.is_empty()));
            jobs[1].extend(Some(job).filter(|job| !job.draws.is_empty()));
        }
        if let Owner::Lamp(id) = tenant.owner {
            lamps.push((id, tenant.strength, first..tiles.len() as u32));
        }
    }
    if is_needed {
        let instances = recorder.list("atlas casters", &lists.instances, 4096);
        for (layer, jobs) in jobs.iter().enumerate().filter(|(_, jobs)| !jobs.is_empty()) {
            draw_layer(recorder, frame, &atlas, layer, jobs, &instances);
        }
    }
    ShadowAtlas { atlas, tiles: recorder.list("shadow tiles", &tiles, 128), lamps }
}

fn within_reach(frame: &Frame, tenant: &Tenant, instances: impl Iterator<Item = u32>) -> Vec<u32> {
    let bounds = |at: u32| frame.instances.cullables[at as usize].bounds();
    instances.filter(|&at| bounds(at).touches(tenant.sight.reach)).collect()
}

fn job<'a>(
    frame: &Frame<'a>,
    tenant: &Tenant,
    face: usize,
    instances: &[u32],
    lists: &mut Lists,
) -> Job<'a> {
    let clip_from_origin = tenant.sight.faces[face].as_mat4();
    let origin = tenant.sight.origin;
    let frustum = Frustum::new(clip_from_origin, origin);
    let is_seen = |&at: &u32| frustum.touches(frame.instances.cullables[at as usize].bounds());
    let texel = tenant.sight.width / tenant.tiles[face].side as f32;
    let tolerance = match tenant.owner {
        Owner::Sky(_) => Tolerance::of_far_light(frame, texel),
        Owner::Lamp(_) => Tolerance::of_lamp(frame, origin, texel),
    };
    Job {
        tile: tenant.tiles[face],
        caster: CasterUniform { clip_from_origin, origin, ..Default::default() },
        draws: lists.add(frame, &tolerance, instances.iter().copied().filter(is_seen)),
    }
}

fn shadow_tile(frame: &Frame, tenant: &Tenant, face: usize, side: u32, moving: bool) -> ShadowTile {
    let Tenant { sight, tiles, .. } = tenant;
    let corner = UVec2::from(tiles[face].corner()).as_dvec2() / f64::from(side);
    let share = tiles[face].side as f32 / side as f32;
    let from_origin = frame.view.camera.position.as_dvec3() - sight.origin.as_dvec3();
    let map_from_relative = casters::map_from_clip(corner, share.into())
        * sight.faces[face]
        * DMat4::from_translation(from_origin);
    let half_texel = 0.5 / side as f32;
    ShadowTile {
        map_from_relative: map_from_relative.as_mat4(),
        low: corner.as_vec2() + half_texel,
        high: corner.as_vec2() + share - half_texel,
        texel: sight.width / tiles[face].side as f32,
        spread: sight.spread * share,
        widest: sight.widest * share,
        moving: moving.into(),
    }
}

fn draw_layer(
    recorder: &mut Recorder,
    frame: &Frame,
    atlas: &Target,
    layer: usize,
    jobs: &[Job],
    instances: &wgpu::Buffer,
) {
    let name = ["atlas shadows", "dynamic atlas shadows"][layer];
    let casters: Vec<_> = (jobs.iter().enumerate())
        .map(|(number, job)| recorder.uniform((name, number), &job.caster))
        .collect();
    let attachments = Attachments { depth: Some(atlas.layer(layer)), ..Default::default() };
    let mut pass = recorder.render(name, attachments);
    for (job, caster) in jobs.iter().zip(casters) {
        let [x, y] = job.tile.corner().map(|texels| texels as f32);
        pass.raw.set_viewport(x, y, job.tile.side as f32, job.tile.side as f32, 0.0, 1.0);
        casters::clear(&mut pass, &caster);
        casters::draw(&mut pass, frame, &caster, instances, &job.draws);
    }
}

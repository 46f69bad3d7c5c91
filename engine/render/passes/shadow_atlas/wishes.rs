//! Which lights would like tiles in the atlas, how large, and looking which way.

use glam::camera::rh::{proj::directx, view};
use glam::{DMat4, Vec3};

use super::space::CELL;
use crate::bounds::Bounds;
use crate::render::passes::Frame;
use crate::render::passes::cascades::Fit;
use crate::render::passes::casters::{self, DYNAMIC, STATIC};
use crate::render::passes::sky_lights::SkyLight;
use crate::render::rays::Extent;
use crate::scene::{Id, Light};

/// The tangent of half a cube face's angle: a little over 1, for the filter.
const CUBE_TANGENT: f32 = 1.08;
/// A wider cone takes a cube.
const WIDEST_CONE_DEGREES: f32 = 60.0;
/// A lamp with a shadow keeps it until another matters this much more.
const INCUMBENCY: f32 = 1.3;
/// Casters nearer a lamp than this many metres blur no more.
const NEAREST_BLUR: f32 = 0.4;
/// A penumbra's radius is at most this share of its tile.
const WIDEST_BLUR: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Sky(usize),
    Lamp(Id<Light>),
}

/// How a light sees the world, through one tile or six.
#[derive(Clone, PartialEq)]
pub(super) struct Sight {
    pub origin: Vec3,
    /// From positions relative to `origin`.
    pub faces: Vec<DMat4>,
    /// Casters outside it do not matter.
    pub reach: Bounds,
    /// A tile's width in metres: at one metre away, for a lamp.
    pub width: f32,
    /// A penumbra's radius in tiles, for each unit of depth, and at most.
    pub spread: f32,
    pub widest: f32,
}

pub(super) struct Wish {
    pub owner: Owner,
    pub sight: Sight,
    pub side: u32,
}

/// The sky's lights in their order, then the lamps that matter most.
pub(super) fn wishes(
    frame: &Frame,
    sky_lights: &[SkyLight],
    atlas_side: u32,
    has_shadow: impl Fn(Owner) -> bool,
) -> Vec<Wish> {
    let sky_side = atlas_side / 4;
    let region = (!sky_lights.is_empty()).then(|| shadowed_region(frame));
    let of_sky = sky_lights.iter().zip(region.into_iter().cycle()).enumerate();
    let mut wishes: Vec<_> = of_sky
        .map(|(index, (light, region))| Wish {
            owner: Owner::Sky(index),
            sight: sky_sight(light, region, sky_side),
            side: sky_side,
        })
        .collect();

    let frustum = frame.frustum();
    let lamps = frame.lights().filter(|(_, light)| {
        frame.settings.lamp_shadows.enabled
            && light.casts_shadows
            && frustum.touches_sphere(light.position, light.range)
    });
    let mut lamps: Vec<_> = lamps
        .map(|(id, light)| {
            let bonus = if has_shadow(Owner::Lamp(id)) { INCUMBENCY } else { 1.0 };
            (importance(frame, light) * bonus, id, light)
        })
        .collect();
    lamps.sort_by(|a, b| b.0.total_cmp(&a.0));
    lamps.truncate(frame.settings.lamp_shadows.lamps as usize);
    wishes.extend(lamps.into_iter().map(|(_, id, light)| {
        let pixels = screen_share(frame, light.position, light.range) * frame.size[1] as f32;
        let side = (pixels as u32).clamp(CELL, atlas_side / 4).next_power_of_two();
        Wish { owner: Owner::Lamp(id), sight: lamp_sight(frame, light), side }
    }));
    fit_into(&mut wishes, sky_lights.len(), atlas_side);
    wishes
}

/// Halves the largest lamps, least important first, until some of the atlas is left for changes.
fn fit_into(wishes: &mut [Wish], first_lamp: usize, atlas_side: u32) {
    let area = |wish: &Wish| wish.sight.faces.len() as u32 * wish.side * wish.side;
    while wishes.iter().map(area).sum::<u32>() > atlas_side * atlas_side / 8 * 7 {
        let largest = wishes[first_lamp..].iter_mut().max_by_key(|wish| wish.side);
        let Some(wish) = largest.filter(|wish| wish.side > CELL) else { return };
        wish.side /= 2;
    }
}

/// How much of the picture's height a sphere spans, up to 2.
fn screen_share(frame: &Frame, center: Vec3, radius: f32) -> f32 {
    let camera = &frame.view.camera;
    (radius / camera.half_height_at(center.distance(camera.position))).min(2.0)
}

/// By how much of the picture it lights well.
fn importance(frame: &Frame, light: &Light) -> f32 {
    const DIM: f32 = 0.1;
    let brightness = light.intensity * light.color.rgb().max_element();
    let camera = &frame.view.camera;
    let radius = (brightness / DIM).sqrt().min(light.range);
    radius / camera.half_height_at(light.position.distance(camera.position) + radius)
}

fn lamp_sight(frame: &Frame, light: &Light) -> Sight {
    let cone = light.spot.filter(|spot| spot.outer_degrees <= WIDEST_CONE_DEGREES);
    let (axes, tangent) = match cone {
        Some(spot) => {
            let tangent = spot.outer_degrees.max(1.0).to_radians().tan() * CUBE_TANGENT;
            (vec![spot.direction.normalize_or(Vec3::NEG_Y)], tangent)
        }
        None => (Vec3::AXES.iter().flat_map(|&axis| [axis, -axis]).collect(), CUBE_TANGENT),
    };
    // What lies within the bulb casts no shadow.
    let near = light.radius.max(1e-3);
    let projection = directx::perspective_infinite_reverse(2.0 * tangent.atan(), 1.0, near);
    let face = |axis: Vec3| {
        let up = if axis.y.abs() < 0.9 { Vec3::Y } else { Vec3::Z };
        (projection * view::look_to_mat4(Vec3::ZERO, axis, up)).as_dmat4()
    };
    let radius = if frame.settings.shadows.soft { light.radius.max(0.0) } else { 0.0 };
    let width = 2.0 * tangent;
    Sight {
        origin: light.position,
        faces: axes.into_iter().map(face).collect(),
        reach: Bounds::around(light.position, Vec3::splat(light.range)),
        width,
        spread: radius / near / width,
        widest: (radius / NEAREST_BLUR / width).min(WIDEST_BLUR),
    }
}

/// A sphere around the casters, or around the camera if they spread too far.
fn shadowed_region(frame: &Frame) -> (Vec3, f32) {
    let all = frame.instances.cullables.iter();
    let cast = all.filter(|cullable| casters::casts(frame, cullable, STATIC | DYNAMIC));
    let subject = Extent::of(cast.map(|cullable| cullable.bounds())).subject;
    let distance = frame.settings.sky_shadows.distance;
    let radius = subject.size().length() / 2.0;
    if radius <= distance {
        return (subject.center(), radius.max(1e-6));
    }
    let camera = &frame.view.camera;
    (camera.position + camera.forward() * distance / 2.0, distance)
}

fn sky_sight(light: &SkyLight, (center, radius): (Vec3, f32), side: u32) -> Sight {
    // With room for the penumbra.
    let padded = radius * (1.1 + light.spread.min(0.3));
    let fit = Fit::new(center.as_dvec3(), padded.into(), light.toward, side);
    let clip_from_origin = fit.clip_from(fit.origin());
    let depth_per_metre = clip_from_origin.transform_vector3(light.toward.as_dvec3()).z as f32;
    let width = fit.texel * side as f32;
    Sight {
        origin: fit.origin(),
        faces: vec![clip_from_origin],
        reach: Bounds::around(Vec3::ZERO, Vec3::MAX),
        width,
        spread: light.spread / width / depth_per_metre,
        widest: (light.spread * 0.6).min(WIDEST_BLUR),
    }
}

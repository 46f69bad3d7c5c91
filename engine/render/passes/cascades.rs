//! Where the shadow cascades lie.
//!
//! A cascade's texels never slide over the world, so shadows do not shimmer.
//! Its size comes from a sphere around its slice of the view, which no turn changes, rounded up to
//! a step that most zooms do not cross. Its place is a whole number of texels in a basis that
//! depends on the sun alone, worked out in f64 so that this holds far from the origin.

use glam::{DMat3, DMat4, DVec3, Vec3};

use crate::scene::{Camera, Projection, Sun};
use crate::view::Shadows;

/// The share of a slice, at its far end, over which the next cascade blends in.
pub(super) const BLEND_BAND: f32 = 0.15;
/// Between even splits, at 0, and splits of equal ratio, at 1.
const LOGARITHMIC_SHARE: f32 = 0.8;
const SIZES_PER_DOUBLING: f64 = 4.0;
/// A cascade moves in jumps of this share of its width, and its cached casters stay good between
/// jumps.
const JUMPS_PER_WIDTH: u32 = 16;
/// Room for the filter and the normal offset, in texels.
const BORDER: u32 = 6;
/// Casters count from this far toward the sun. Receivers lie near depth 0, so with floats the range
/// costs nothing, and no caster has to be clamped to the near plane.
const SUNWARD_REACH: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fit {
    /// Columns: the map's right, its up, and toward the sun.
    basis: DMat3,
    /// In that basis.
    center: DVec3,
    half_width: f64,
    pub texel: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slice {
    pub start: f32,
    pub end: f32,
    pub fit: Fit,
}

pub(super) fn slices(camera: &Camera, aspect: f32, sun: &Sun, settings: &Shadows) -> Vec<Slice> {
    let (near, far, logarithmic_share) = match camera.projection {
        Projection::Perspective { .. } => (camera.near, sun.shadow_distance, LOGARITHMIC_SHARE),
        // Things do not shrink with distance, so all distances deserve the same texels.
        Projection::Orthographic { far, .. } => (camera.near, sun.shadow_distance.min(far), 0.0),
    };
    let split = |index: u32| {
        let share = index as f32 / settings.cascades as f32;
        let even = near + (far - near) * share;
        let logarithmic = near.max(1e-9) * (far / near.max(1e-9)).powf(share);
        even + (logarithmic - even) * logarithmic_share
    };
    let slice = |index: u32| {
        let start = split(index);
        let end = split(index + 1);
        let overlap = BLEND_BAND * (start - split(index.saturating_sub(1)));
        let (center, radius) = sphere_around(camera, aspect, start - overlap, end);
        Slice { start, end, fit: Fit::new(center, radius, sun.toward(), settings.resolution) }
    };
    (0..settings.cascades).map(slice).collect()
}

/// The smallest sphere through the corners of the view between two distances.
fn sphere_around(camera: &Camera, aspect: f32, near: f32, far: f32) -> (DVec3, f64) {
    let [near_corner, far_corner] =
        [near, far].map(|depth| f64::from(camera.half_height_at(depth) * aspect.hypot(1.0)));
    let near = f64::from(near);
    let far = f64::from(far);
    let along = ((near + far) / 2.0
        + (far_corner.powi(2) - near_corner.powi(2)) / (2.0 * (far - near)))
        .min(far);
    (
        camera.position.as_dvec3() + camera.forward().as_dvec3() * along,
        far_corner.hypot(far - along),
    )
}

impl Fit {
    pub fn new(center: DVec3, radius: f64, toward_sun: Vec3, resolution: u32) -> Self {
        let toward_sun = toward_sun.as_dvec3().normalize();
        // A level right axis lines texels up with upright edges.
        let right = DVec3::Y.cross(toward_sun).normalize_or(DVec3::X);
        let basis = DMat3::from_cols(right, toward_sun.cross(right), toward_sun);

        let jump_texels = resolution / JUMPS_PER_WIDTH;
        let needed =
            radius * f64::from(resolution) / f64::from(resolution - jump_texels - 2 * BORDER);
        let half_width = ((needed.log2() * SIZES_PER_DOUBLING).ceil() / SIZES_PER_DOUBLING).exp2();
        let texel = 2.0 * half_width / f64::from(resolution);
        let jump = texel * f64::from(jump_texels);
        Self {
            basis,
            center: (basis.transpose() * center / jump).round() * jump,
            half_width,
            texel: texel as f32,
        }
    }

    /// Near enough to the centre to draw from without losing precision.
    pub fn origin(&self) -> Vec3 {
        (self.basis * self.center).as_vec3()
    }

    /// From positions relative to `origin`, with reversed depth.
    pub fn clip_from(&self, origin: Vec3) -> DMat4 {
        let depth_range = 2.0 * self.half_width + SUNWARD_REACH;
        let to_far_side =
            self.basis.transpose() * origin.as_dvec3() - self.center + DVec3::Z * self.half_width;
        DMat4::from_scale(DVec3::new(self.half_width, self.half_width, depth_range).recip())
            * DMat4::from_translation(to_far_side)
            * DMat4::from_mat3(self.basis.transpose())
    }
}

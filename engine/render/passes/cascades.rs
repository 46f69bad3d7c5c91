//! Where the shadow cascades lie.
//!
//! A cascade's texels never slide over the world, so shadows do not shimmer.
//! Its size comes from a sphere around its slice of the view, which no turn changes, rounded up to
//! a step that most zooms do not cross. Its place is a whole number of texels in a basis that
//! depends on the sun alone, worked out in f64 so that this holds far from the origin.

use glam::{DMat3, DMat4, DVec2, DVec3, I64Vec2, Vec3, Vec3Swizzles};

use crate::scene::{Bounds, Camera, Projection, Sun};
use crate::view::Shadows;

/// The share of a slice, at its far end, over which the next cascade blends in.
pub(super) const BLEND_BAND: f32 = 0.15;
/// Between even splits, at 0, and splits of equal ratio, at 1.
const LOGARITHMIC_SHARE: f32 = 0.8;
const SIZES_PER_DOUBLING: f64 = 4.0;
/// A cascade moves in jumps of this share of its width, each of which uncovers a strip to draw.
const JUMPS_PER_WIDTH: u32 = 16;
/// Room for the filter and the normal offset, in texels.
const BORDER: u32 = 6;
/// Casters count from this far toward the sun. Receivers lie near depth 0, so with floats the range
/// costs nothing, and no caster has to be clamped to the near plane.
const SUNWARD_REACH: f64 = 10_000.0;
/// The far side of a cascade jumps by this many of its widths. That changes every depth in the map,
/// so it should be rare; but floats are coarser far from it.
const WIDTHS_PER_DEPTH_JUMP: f64 = 32.0;
/// Keeps sums of texels from overflowing, wherever the camera is.
const FARTHEST_TEXEL: i64 = 1 << 60;
/// Between the basis, whose y is up, and texels.
const FLIP: DVec2 = DVec2::new(1.0, -1.0);

/// Texels of a grid that is fixed to the world, with x to the right and y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TexelRect {
    pub min: I64Vec2,
    /// Just outside.
    pub max: I64Vec2,
}

impl TexelRect {
    pub fn size(self) -> I64Vec2 {
        self.max - self.min
    }

    /// `None` if they share no texel.
    pub fn within(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fit {
    /// Columns: the map's right, its up, and toward the sun.
    basis: DMat3,
    pub texels: TexelRect,
    half_width: f64,
    pub texel: f32,
    /// Toward the sun: where depth is 0, and how much farther it is 1.
    far_side: f64,
    depth_range: f64,
    /// The same, for the middle of what it covers.
    middle: f64,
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
        let fit = Fit::new(center, radius, sun.toward(), settings.resolution);
        Slice { start, end, fit: fit.with_steady_depth() }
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
        let jumps = (basis.transpose() * center / jump).round();
        let min =
            (jumps.xy() * FLIP).as_i64vec2().saturating_mul(I64Vec2::splat(jump_texels.into()));
        let min = min.clamp(I64Vec2::splat(-FARTHEST_TEXEL), I64Vec2::splat(FARTHEST_TEXEL));
        Self {
            basis,
            texels: TexelRect { min, max: min + i64::from(resolution) },
            half_width,
            texel: texel as f32,
            far_side: jumps.z * jump - half_width,
            depth_range: 2.0 * half_width + SUNWARD_REACH,
            middle: jumps.z * jump,
        }
    }

    fn with_steady_depth(self) -> Self {
        let jump = 2.0 * self.half_width * WIDTHS_PER_DEPTH_JUMP;
        let far_side = ((self.middle / jump).round() - 0.5) * jump - self.half_width;
        Self { far_side, depth_range: self.depth_range + jump, ..self }
    }

    /// Whether a texel that both have holds the same in both.
    pub fn is_on_grid_of(&self, other: &Self) -> bool {
        let grid = |fit: &Self| (fit.basis, fit.half_width, fit.far_side);
        grid(self) == grid(other)
    }

    fn metres_per_texel(&self) -> f64 {
        2.0 * self.half_width / self.texels.size().x as f64
    }

    /// In its basis.
    fn center_of(&self, texels: TexelRect) -> DVec2 {
        let middle = (texels.min + texels.max).as_dvec2() / 2.0;
        (middle * self.metres_per_texel() - self.half_width) * FLIP
    }

    /// Near enough to the centre to draw from without losing precision.
    pub fn origin(&self) -> Vec3 {
        (self.basis * self.center_of(self.texels).extend(self.middle)).as_vec3()
    }

    /// From positions relative to `origin`, with reversed depth.
    pub fn clip_from(&self, origin: Vec3) -> DMat4 {
        self.clip_of(self.texels, origin)
    }

    /// The same, for any texels of its grid.
    pub fn clip_of(&self, texels: TexelRect, origin: Vec3) -> DMat4 {
        let reach = texels.size().as_dvec2() * self.metres_per_texel() / 2.0;
        let from_far_side = self.basis.transpose() * origin.as_dvec3()
            - self.center_of(texels).extend(self.far_side);
        DMat4::from_scale(reach.extend(self.depth_range).recip())
            * DMat4::from_translation(from_far_side)
            * DMat4::from_mat3(self.basis.transpose())
    }

    /// Those of its texels that a box could be drawn on, with one to spare for lines and points.
    pub fn texels_under(&self, bounds: Bounds) -> Option<TexelRect> {
        let to_map = self.basis.transpose();
        let center = (to_map * bounds.center().as_dvec3()).xy() * FLIP + self.half_width;
        let reach = (to_map.abs() * bounds.size().as_dvec3()).xy() / 2.0;
        let texel = self.metres_per_texel();
        let min = ((center - reach) / texel - 1.0).floor().as_i64vec2();
        let max = ((center + reach) / texel + 1.0).ceil().as_i64vec2();
        TexelRect { min, max }.within(self.texels)
    }
}

//! Finds the bright parts of a panorama, and stands a few far lights in for them.

use glam::Vec3;

use super::panorama::{Patch, luminance};
use crate::gpu::gpu_struct;

pub(super) const MOST_SKY_LIGHTS: usize = 4;
/// With less than this share of the sky's light in them, the bright parts are not worth shadows.
const LEAST_SHARE: f32 = 0.08;
/// About five degrees: anything nearer a light than this is part of it.
const LEAST_SEPARATION: f32 = 0.004;
const REFINEMENTS: usize = 8;
const WIDEST_SPREAD: f32 = 0.6;

gpu_struct!(SkyLight { toward: Vec3, spread: f32, light: Vec3, _padding: f32 });

/// By k-means, weighted by light.
pub(super) fn find(patches: &[Patch]) -> Vec<SkyLight> {
    let total: f32 = patches.iter().map(|patch| luminance(patch.light)).sum();
    let bright: Vec<_> = patches.iter().filter(|patch| patch.bright != Vec3::ZERO).collect();
    let power = |patch: &Patch| luminance(patch.bright);
    if bright.iter().map(|patch| power(patch)).sum::<f32>() <= LEAST_SHARE * total {
        return Vec::new();
    }

    // Each seed is the brightest patch, counting less the nearer it is to an earlier one.
    let mut centers: Vec<Vec3> = Vec::new();
    for _ in 0..MOST_SKY_LIGHTS {
        let separation = |patch: &Patch| {
            centers.iter().map(|center| 1.0 - center.dot(patch.toward)).fold(1.0, f32::min)
        };
        let apart = bright.iter().filter(|patch| separation(patch) > LEAST_SEPARATION);
        let score = |patch: &Patch| power(patch) * separation(patch).sqrt();
        centers
            .extend(apart.max_by(|a, b| score(a).total_cmp(&score(b))).map(|patch| patch.toward));
    }

    let mut lights = Vec::new();
    for _ in 0..REFINEMENTS {
        let mut sums = vec![(Vec3::ZERO, Vec3::ZERO); centers.len()];
        for patch in &bright {
            let closeness = |index: &usize| centers[*index].dot(patch.toward);
            let nearest = (0..centers.len()).max_by(|a, b| closeness(a).total_cmp(&closeness(b)));
            let (pull, light) = &mut sums[nearest.unwrap_or(0)];
            *pull += patch.toward * power(patch);
            *light += patch.bright;
        }
        lights = sums.into_iter().filter_map(|(pull, light)| disc(pull, light)).collect();
        centers = lights.iter().map(|light: &SkyLight| light.toward).collect();
    }
    lights
}

/// The even disc whose directions have the same mean, which is the shorter the wider it is.
fn disc(pull: Vec3, light: Vec3) -> Option<SkyLight> {
    let focus = pull.length() / luminance(light);
    let radius = (2.0 * focus - 1.0).clamp(0.1, 1.0).acos();
    Some(SkyLight {
        toward: pull.try_normalize()?,
        spread: radius.tan().min(WIDEST_SPREAD),
        light: light * focus,
        ..Default::default()
    })
}

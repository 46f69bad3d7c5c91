//! Reading a silhouette as a gun, a blade or something on a shaft.
//!
//! Lengths are shares of the weapon's own.

use std::ops::Range;

use glam::Vec3;

use super::silhouette::{Hole, Silhouette, height, roundness, thickness};
use crate::bounds::Bounds;

/// How a weapon is put together, which says where to look for its handle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anatomy {
    /// Its handle hangs below its barrel.
    Gun,
    /// A sword or a knife: a short handle, in line with something long and flat.
    Blade,
    /// An axe, a hammer, a spear or a staff.
    Shaft,
}

impl Anatomy {
    /// The silhouette may be either way round, and either way up.
    pub fn of(side: &Silhouette) -> Self {
        let usual_height = side.median(0.3..0.7, height);
        let usual_roundness = side.median(0.3..0.7, roundness);
        let has_trigger = trigger_guard(side).is_some();
        let is_stout = side.median(0.0..1.0, thickness) > 0.2 && usual_height > 0.2;
        // A rapier is as round as a shaft, but it tapers.
        let ends = [0.02..0.1, 0.9..0.98].map(|end| side.median(end, height));
        let tapers = ends[0].min(ends[1]) < 0.55 * usual_height;
        let is_slim = side.quantile(0.3..0.7, 0.8, height) < 0.12;
        if is_slim && usual_roundness > 0.55 && !has_trigger {
            if tapers { Self::Blade } else { Self::Shaft }
        } else if is_stout || overhang(side) > if has_trigger { 0.02 } else { 0.11 } {
            Self::Gun
        } else {
            Self::Blade
        }
    }

    /// Positive if it points along +X. Guns must be the right way up first.
    pub fn forwardness(self, side: &Silhouette) -> f32 {
        let [rear, front] = [0.02..0.22, 0.78..0.98];
        match self {
            Self::Gun => {
                let spine = side.spine();
                let hanging = |slice: &Bounds| (spine - slice.min.y).max(0.0).powi(3);
                let slices = side.slices(0.0..1.0).iter();
                let moment = slices.clone().map(|slice| hanging(slice) * (0.5 - slice.min.x));
                let lean = moment.sum::<f32>() / slices.map(hanging).sum::<f32>().max(1e-9);
                let taper = side.median(rear, height) - side.median(front, height);
                lean + 0.5 * taper
            }
            Self::Blade => {
                let handle = |end: Range<f32>| {
                    side.median(end.clone(), roundness).min(1.0) * side.median(end, thickness)
                };
                handle(rear) - handle(front)
            }
            Self::Shaft => {
                let bulk = |slice: &Bounds| height(slice) + thickness(slice);
                side.quantile(front, 0.85, bulk) - side.quantile(rear, 0.85, bulk)
            }
        }
    }

    /// Positive if a gun's grip, or a cutting edge, is underneath. Blades must point forward first.
    /// It is within [`Self::DOUBTFUL`] of zero if the shape gives little away.
    pub fn uprightness(self, side: &Silhouette) -> f32 {
        let spine = side.spine();
        let reach = (2.0 * spine - side.height) / side.height.max(1e-4);
        match self {
            Self::Gun => {
                reach + trigger_guard(side).map_or(0.0, |it| 0.3 * (spine - it.center.y).signum())
            }
            Self::Shaft => reach,
            Self::Blade => {
                // The edge is on the outside of the curve.
                let from = self.grip(side);
                let to = side.bounds(0.88..1.0).center();
                let sag = |slice: &Bounds| {
                    let along = (slice.center().x - from.x) / (to.x - from.x).max(1e-4);
                    from.lerp(to, along).y - slice.center().y
                };
                5.0 * side.median(0.3..0.85, sag) / side.height.max(1e-4)
            }
        }
    }

    pub const DOUBTFUL: f32 = 0.2;

    /// The silhouette must point forward, the right way up.
    pub fn grip(self, side: &Silhouette) -> Vec3 {
        let x = match self {
            Self::Gun => return pistol_grip(side),
            Self::Blade => hilt(side),
            Self::Shaft if side.height < 0.16 => 0.35,
            Self::Shaft => 0.18,
        };
        side.bounds(x..x).center()
    }

    /// The middle of the front end.
    pub fn muzzle(self, side: &Silhouette) -> Vec3 {
        // Only a part of a wide mouth is foremost, if it is at all tilted.
        let end = side.bounds(if self == Self::Gun { 0.97..1.0 } else { 1.0..1.0 });
        end.center().with_x(end.max.x)
    }
}

/// How far anything sticks out on one side, with nothing across from it as a crossguard would have.
fn overhang(side: &Silhouette) -> f32 {
    let jut = |at: f32, edge: fn(&Bounds) -> f32| {
        // A step up from a handle to a broad blade falls away on one hand only.
        let behind = (at > 0.15).then(|| side.quantile(at - 0.25..at, 0.15, edge));
        let ahead = (at < 0.85).then(|| side.quantile(at..at + 0.25, 0.15, edge));
        let body = behind.into_iter().chain(ahead).fold(f32::MIN, f32::max);
        (side.quantile(at - 0.03..at + 0.03, 1.0, edge) - body).max(0.0)
    };
    let lopsidedness = |at| (jut(at, |slice| slice.max.y) - jut(at, |slice| -slice.min.y)).abs();
    (0..=50).map(|step| lopsidedness(step as f32 / 50.0)).fold(0.0, f32::max)
}

/// The largest small hole that is off the spine and away from the ends.
fn trigger_guard(side: &Silhouette) -> Option<Hole> {
    let spine = side.spine();
    let fits = |hole: &Hole| {
        (0.22..0.78).contains(&hole.center.x)
            && (0.02..0.22).contains(&hole.size.x)
            && (hole.center.y - spine).abs() > hole.size.y.max(0.15 * side.height)
    };
    let area = |hole: &Hole| hole.size.element_product();
    side.holes().into_iter().filter(fits).max_by(|a, b| area(a).total_cmp(&area(b)))
}

/// The rearmost thing that hangs below the body, other than a stock. A magazine is ahead of it.
fn pistol_grip(side: &Silhouette) -> Vec3 {
    let belly = side.quantile(0.0..1.0, 0.6, |slice| slice.min.y);
    let y = 0.58 * belly;
    let mut hanging = side.stretches(y - 0.03..y + 0.03);
    hanging.retain(|stretch| stretch.end - stretch.start > 0.03 && stretch.start < 0.5);
    let is_grip = |stretch: &&Range<f32>| stretch.start > 0.03;
    let Some(stretch) = hanging.iter().find(is_grip).or(hanging.first()) else {
        let body = side.bounds(0.3..0.3);
        return body.center().with_y(body.min.y + 0.2 * height(&body));
    };
    // A stock with no grip is held at its neck.
    let x = stretch.start.midpoint(stretch.end).max(stretch.end - 0.1);
    Vec3::new(x, y, side.median(0.0..1.0, |slice| slice.center().z))
}

/// Along the narrow stretch between the pommel and the guard, nearer the guard.
fn hilt(side: &Silhouette) -> f32 {
    let narrow = 1.5 * side.quantile(0.03..0.25, 0.15, height);
    let runs = side.slices(0.0..0.35).split(|slice| height(slice) > narrow);
    let handle = runs.into_iter().find(|run| run.len() > 6).unwrap_or(side.slices(0.0..0.2));
    handle[handle.len() * 3 / 5].center().x
}

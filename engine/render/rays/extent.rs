//! Where a scene is, and where in it the detail is.

use glam::Vec3Swizzles;

use crate::bounds::Bounds;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    pub whole: Bounds,
    /// Without the ground, which is often far wider than all that stands on it.
    pub subject: Bounds,
}

impl Extent {
    pub fn of(boxes: impl Iterator<Item = Bounds> + Clone) -> Self {
        let whole = boxes.clone().fold(Bounds::default(), Bounds::union);
        let is_ground = |bounds: &Bounds| {
            let width = bounds.size().xz().max_element();
            width > whole.size().xz().max_element() / 2.0
                && bounds.max.y - whole.min.y < width / 20.0
        };
        // On a wide ground everything is low, so only what is flat as well counts.
        let is_flat = |bounds: &Bounds| bounds.size().y < bounds.size().xz().min_element() / 10.0;
        let standing = boxes.filter(|bounds| !(is_ground(bounds) && is_flat(bounds)));
        Self { whole, subject: standing.reduce(Bounds::union).unwrap_or(whole) }
    }
}

//! The decals on the town's roads.

use glam::vec2;

use crate::painting::{Canvas, Ink, ramp};
use crate::random::noise;

/// White, for a scene to darken.
pub fn puddle() -> Canvas {
    Canvas::from_fn(256, 2.0, |point| {
        let reach = (point - 1.0).length();
        let alpha = ramp(0.72, 0.52, reach + noise(point * 2.6) * 0.42) * ramp(0.99, 0.88, reach);
        Ink { alpha, ..Ink::new(0xffffff, 0.0, 0.0) }
    })
}

/// A cover like the top of a via, in tread plate.
pub fn manhole() -> Canvas {
    Canvas::from_fn(256, 2.0, |point| {
        let offset = point - 1.0;
        let reach = offset.length();
        let cells = vec2(offset.x + offset.y, offset.x - offset.y) * 3.0;
        let tread = ramp(0.34, 0.26, (cells - cells.round()).abs().max_element());
        let raised = if reach < 0.72 { tread } else { ramp(0.78, 0.81, reach) };
        let ink = Ink::new(0xc89058, 0.0, raised * 0.02);
        Ink { color: ink.color * (0.45 + raised * 0.55), alpha: ramp(0.96, 0.94, reach), ..ink }
    })
}

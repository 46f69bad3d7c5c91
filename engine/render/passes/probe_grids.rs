//! Where the probes stand: one grid over the scene's subject, and coarser ones until all of it is
//! covered. A grid that cannot span its region follows the camera, a whole cell at a time.

use glam::{BVec3, IVec3, Vec3};

use crate::bounds::Bounds;
use crate::gpu::gpu_struct;
use crate::render::rays::Extent;
use crate::view::BouncedLight;

pub(super) const MOST_GRIDS: usize = 3;
/// How much wider each grid's spacing may be than the last's, and how many times fewer its probes.
const COARSENING: f32 = 4.0;
/// The first cell lies this far outside, so that no probe lands in a floor at the region's edge.
const OVERHANG: f32 = 0.6;
/// Where a grid need not fade, its box reaches this many cells.
const ENDLESS: f32 = 1e9;

gpu_struct!(ProbeGrid {
    origin: Vec3,
    spacing: f32,
    first_cell: IVec3,
    first_probe: u32,
    counts: IVec3,
    _after_counts: u32,
    low: Vec3,
    _after_low: u32,
    high: Vec3,
    _after_high: u32,
});

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    /// What it was made for.
    extent: Extent,
    limits: (u32, f32),
    /// Finest first.
    grids: Vec<Grid>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Grid {
    region: Bounds,
    spacing: f32,
    /// The cells that the region has, and those that have a probe at one time.
    span: IVec3,
    counts: IVec3,
}

/// In all the grids of a layout.
pub(super) fn most_probes(settings: &BouncedLight) -> u32 {
    settings.probes + (MOST_GRIDS as u32 - 1) * (settings.probes as f32 / COARSENING) as u32
}

fn span(region: Bounds, spacing: f32) -> IVec3 {
    (region.size() / spacing + OVERHANG).min(Vec3::splat(1e6)).as_ivec3() + 2
}

fn volume(counts: IVec3) -> f32 {
    counts.as_vec3().element_product()
}

impl Grid {
    fn new(region: Bounds, probes: f32, widest: f32) -> Self {
        let finest = (region.size().max_element() / 200.0).max(1e-6);
        let mut spacings = std::iter::successors(Some(finest), |spacing| Some(spacing * 1.02));
        let fitting = spacings.find(|&spacing| volume(span(region, spacing)) <= probes);
        let spacing = fitting.unwrap_or(widest).min(widest);
        let span = span(region, spacing);
        let windows = (2..=256).map(|side| span.min(IVec3::splat(side)));
        let counts = windows.take_while(|&counts| volume(counts) <= probes).last().unwrap_or(span);
        Self { region, spacing, span, counts }
    }

    fn covers(&self, bounds: Bounds) -> bool {
        self.counts == self.span && self.region.union(bounds) == self.region
    }

    fn around(&self, camera: Vec3, whole: Bounds, first_probe: u32) -> ProbeGrid {
        let origin = self.region.min - OVERHANG * self.spacing;
        let last = (self.counts - 1).as_vec3();
        let room = (self.span - self.counts).as_vec3();
        let start = ((camera - origin) / self.spacing - last / 2.0).clamp(Vec3::ZERO, room);
        // The cells are rounded from `start`, so half a cell on either side may be missing.
        let slack = Vec3::select(room.cmpgt(Vec3::ZERO), Vec3::splat(0.5), Vec3::ZERO);
        // Toward a side of the scene the fade slides out of the grid, and leaves all of it whole.
        let beyond = |is_outermost: BVec3, to_go: Vec3| {
            let sliding = (3.0 - to_go).max(Vec3::ZERO);
            let outward = Vec3::select(to_go.cmpeq(Vec3::ZERO), Vec3::splat(ENDLESS), sliding);
            Vec3::select(is_outermost, outward, Vec3::ZERO) - slack
        };
        ProbeGrid {
            origin,
            spacing: self.spacing,
            first_cell: start.round().as_ivec3(),
            first_probe,
            counts: self.counts,
            low: start - beyond(self.region.min.cmple(whole.min), start),
            high: start + last + beyond(self.region.max.cmpge(whole.max), room - start),
            ..Default::default()
        }
    }
}

impl Layout {
    pub fn new(extent: Extent, settings: &BouncedLight) -> Self {
        let Extent { whole, subject } = extent;
        let probes = settings.probes as f32;
        let mut grids = Vec::new();
        if !whole.is_empty() {
            // A thing shades the ground about as far around as it is tall.
            let near =
                Bounds::around(subject.center(), subject.size() / 2.0 + 0.75 * subject.size().y);
            let is_most = near.intersection(whole).half_area() > whole.half_area() / 2.0;
            let region = if is_most { whole } else { near.intersection(whole) };
            grids.push(Grid::new(region, probes, settings.widest_spacing));
        }
        while let Some(last) =
            grids.last().filter(|last| grids.len() < MOST_GRIDS && !last.covers(whole))
        {
            grids.push(Grid::new(whole, probes / COARSENING, last.spacing * COARSENING));
        }
        Self { extent, limits: (settings.probes, settings.widest_spacing), grids }
    }

    /// Whether it still serves. A new layout starts from nothing, so small changes keep the old.
    pub fn suits(&self, extent: Extent, settings: &BouncedLight) -> bool {
        let is_near = |old: Bounds, new: Bounds| {
            let slack = old.size().max_element() / 20.0;
            old == new || old.min.abs_diff_eq(new.min, slack) && old.max.abs_diff_eq(new.max, slack)
        };
        self.limits == (settings.probes, settings.widest_spacing)
            && is_near(self.extent.whole, extent.whole)
            && is_near(self.extent.subject, extent.subject)
    }

    pub fn probe_count(&self) -> u32 {
        self.grids.iter().map(|grid| volume(grid.counts) as u32).sum()
    }

    pub fn around(&self, camera: Vec3) -> Vec<ProbeGrid> {
        let placed = self.grids.iter().scan(0, |next, grid| {
            let first_probe = std::mem::replace(next, *next + volume(grid.counts) as u32);
            Some(grid.around(camera, self.extent.whole, first_probe))
        });
        placed.collect()
    }
}

//! A coarse copy of the model, from which its shadow on the ground is drawn many times over.

use std::collections::{HashMap, HashSet};

use glam::Vec3;

use crate::locker::seen;
use crate::scene::Object;

const MOST_CASTERS: usize = 12_000;
/// Vertices are merged on a grid, with this many cells to the model's radius at first.
const FINEST_GRID: f32 = 128.0;

#[derive(Clone, Copy, Debug)]
pub struct Caster {
    pub corners: [Vec3; 3],
    /// The share of light that it stops.
    pub opacity: f32,
}

/// Where `object` puts them.
pub fn of(object: &Object) -> Vec<Caster> {
    let mut casters = Vec::new();
    seen::visit_triangles(object, |corners, opacity| {
        let corners = corners.map(|corner| object.transform.transform_point3(corner));
        casters.push(Caster { corners, opacity });
    });
    let mut grid = FINEST_GRID;
    while casters.len() > MOST_CASTERS {
        casters = merged(&casters, grid);
        grid *= 0.7;
    }
    casters
}

fn merged(casters: &[Caster], grid: f32) -> Vec<Caster> {
    let mut first_in_cell = HashMap::new();
    let mut kept = HashSet::new();
    let merge = |caster: &Caster| {
        let cell = |corner: Vec3| (corner * grid).floor().as_ivec3().to_array();
        let mut cells = caster.corners.map(cell);
        let corners =
            caster.corners.map(|corner| *first_in_cell.entry(cell(corner)).or_insert(corner));
        cells.sort_unstable();
        let has_area = cells[0] != cells[1] && cells[1] != cells[2];
        (has_area && kept.insert(cells)).then_some(Caster { corners, ..*caster })
    };
    casters.iter().filter_map(merge).collect()
}

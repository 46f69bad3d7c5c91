//! A weapon seen from the side, on a grid.
//!
//! Its space is the model's, turned, moved and scaled so that the weapon runs from 0 to 1 along X
//! and stands on Y = 0.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::Triangle;
use crate::bounds::Bounds;

const COLUMNS: usize = 128;
const CELL: f32 = 1.0 / COLUMNS as f32;

pub struct Silhouette {
    pub rotation: Quat,
    pub height: f32,
    from_model: Affine3A,
    /// The box around what lies in each column, without the gaps between a model's loose parts.
    slices: Vec<Bounds>,
    /// By column, and then by row.
    filled: Vec<Vec<bool>>,
}

pub fn height(slice: &Bounds) -> f32 {
    slice.size().y
}

pub fn thickness(slice: &Bounds) -> f32 {
    slice.size().z
}

/// 1 for a rod, and near 0 for a blade.
pub fn roundness(slice: &Bounds) -> f32 {
    thickness(slice) / height(slice).max(1e-4)
}

/// Somewhere that can be seen through, with the weapon all around it.
pub struct Hole {
    pub center: Vec2,
    pub size: Vec2,
}

impl Silhouette {
    pub fn new(triangles: &[Triangle], rotation: Quat) -> Self {
        let whole =
            Bounds::from_iter(triangles.as_flattened().iter().map(|&point| rotation * point));
        let size = whole.size();
        let length = size.x.max(size.y / 4.0);
        let from_model = Affine3A::from_scale(Vec3::splat(length.recip()))
            * Affine3A::from_rotation_translation(rotation, -whole.min);
        let height = size.y / length;
        let mut slices = vec![Bounds::default(); COLUMNS];
        let mut filled = vec![vec![false; cell(height) + 1]; COLUMNS];
        for triangle in triangles {
            let corners = triangle.map(|corner| from_model.transform_point3(corner));
            let bounds = Bounds::from_iter(corners);
            let [first, last] = [bounds.min.x, bounds.max.x].map(|x| cell(x).min(COLUMNS - 1));
            for column in first..=last {
                let piece = if first == last { bounds } else { cut(corners, column) };
                slices[column] = slices[column].union(piece);
                let rows = filled[column].iter_mut().take(cell(piece.max.y) + 1);
                rows.skip(cell(piece.min.y)).for_each(|is_filled| *is_filled = true);
            }
        }
        slices.retain(|slice| slice.min.is_finite());
        Self { rotation, height, from_model, slices, filled }
    }

    pub fn to_model(&self, point: Vec3) -> Vec3 {
        self.from_model.inverse().transform_point3(point)
    }

    pub fn place_of(&self, point_in_model: Vec3) -> Vec3 {
        self.from_model.transform_point3(point_in_model)
    }

    /// The slices between two shares of its length. There is always one.
    pub fn slices(&self, shares: Range<f32>) -> &[Bounds] {
        let count = self.slices.len();
        let first = ((shares.start * count as f32) as usize).min(count - 1);
        let end = ((shares.end * count as f32) as usize).clamp(first + 1, count);
        &self.slices[first..end]
    }

    pub fn bounds(&self, shares: Range<f32>) -> Bounds {
        self.slices(shares).iter().copied().fold(Bounds::default(), Bounds::union)
    }

    pub fn median(&self, shares: Range<f32>, measure: impl Fn(&Bounds) -> f32) -> f32 {
        self.quantile(shares, 0.5, measure)
    }

    pub fn quantile(&self, shares: Range<f32>, rank: f32, measure: impl Fn(&Bounds) -> f32) -> f32 {
        let mut values: Vec<_> = self.slices(shares).iter().map(measure).collect();
        values.sort_by(f32::total_cmp);
        values[(rank * (values.len() - 1) as f32).round() as usize]
    }

    /// The height at which it is longest: a gun's barrel, or an axe's haft.
    pub fn spine(&self) -> f32 {
        let rows = 0..self.filled[0].len();
        let length = |row: usize| self.filled.iter().filter(|column| column[row]).count();
        let longest = rows.clone().map(length).max().unwrap_or(0);
        let long: Vec<_> = rows.filter(|&row| length(row) * 10 >= longest * 9).collect();
        (long[long.len() / 2] as f32 + 0.5) * CELL
    }

    /// The stretches of X that are solid all the way between two heights.
    pub fn stretches(&self, heights: Range<f32>) -> Vec<Range<f32>> {
        let rows = cell(heights.start)..=cell(heights.end);
        let is_filled = |&column: &usize| {
            self.filled[column].get(rows.clone()).is_some_and(|cells| !cells.contains(&false))
        };
        let columns: Vec<_> = (0..COLUMNS).filter(is_filled).collect();
        let span = |run: &[usize]| run[0] as f32 * CELL..(run[0] + run.len()) as f32 * CELL;
        columns.chunk_by(|a, b| a + 1 == *b).map(span).collect()
    }

    pub fn holes(&self) -> Vec<Hole> {
        let mut seen = self.filled.clone();
        let rows = seen[0].len();
        let mut holes = Vec::new();
        for start in (0..COLUMNS).flat_map(|column| (0..rows).map(move |row| [column, row])) {
            let mut waiting = vec![start];
            let mut reached = Bounds::default();
            let mut is_open = false;
            while let Some([column, row]) = waiting.pop() {
                match seen.get_mut(column).and_then(|column| column.get_mut(row)) {
                    None => is_open = true,
                    Some(true) => {}
                    Some(is_seen) => {
                        *is_seen = true;
                        let min = Vec3::new(column as f32, row as f32, 0.0) * CELL;
                        reached = reached.union(Bounds { min, max: min + CELL });
                        waiting.extend([[column + 1, row], [column.wrapping_sub(1), row]]);
                        waiting.extend([[column, row + 1], [column, row.wrapping_sub(1)]]);
                    }
                }
            }
            if !is_open && reached.min.is_finite() {
                let size = reached.size().truncate();
                holes.push(Hole { center: reached.center().truncate(), size });
            }
        }
        holes
    }
}

fn cell(distance: f32) -> usize {
    (distance / CELL) as usize
}

/// The part of a triangle that lies in a column.
fn cut(corners: Triangle, column: usize) -> Bounds {
    let [left, right] = [column, column + 1].map(|edge| edge as f32 * CELL);
    let within = |index: usize| {
        let [from, to] = [corners[index], corners[(index + 1) % 3]];
        let crosses = from.x != to.x && from.x.max(to.x) >= left && from.x.min(to.x) <= right;
        let at = |x: f32| from.lerp(to, ((x - from.x) / (to.x - from.x)).clamp(0.0, 1.0));
        crosses.then(|| [at(left), at(right)])
    };
    Bounds::from_iter((0..3).filter_map(within).flatten())
}

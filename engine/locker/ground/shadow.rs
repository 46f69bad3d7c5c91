//! The model's shadow on the ground: the mean of its hard shadows from many directions, which is
//! sharp where the model touches and soft far from it.

use glam::{Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::casters::Caster;
use super::sources::Beam;
use crate::locker::panoramas::smoothstep;
use crate::scene::Bounds;

/// Along the longer side.
const CELLS: f32 = 288.0;
/// Below this it is brought down faster, so that the shadow ends and does not only grow faint.
const FAINT: f32 = 0.16;

/// A grid on the ground, whose columns run along X and whose rows run along Z.
#[derive(Debug, Default)]
pub struct Shadow {
    pub corner: Vec2,
    pub cell_size: f32,
    pub cells: UVec2,
    /// From 0 to 1, row by row.
    pub darkness: Vec<f32>,
}

impl Shadow {
    /// `bounds` are those of the casters once they are turned, and the ground is their lower side.
    pub fn new(casters: &[Caster], turn: Quat, bounds: Bounds, beams: &[Beam]) -> Self {
        let margin = 0.25 + 0.5 * bounds.size().y;
        let size = bounds.size().xz() + 2.0 * margin;
        let cell_size = size.max_element() / CELLS;
        let corner = bounds.min.xz() - margin;
        let cells = (size / cell_size).ceil().as_uvec2();
        let origin = Vec3::new(corner.x, bounds.min.y, corner.y);
        let in_cells = |caster: &Caster| Caster {
            corners: caster.corners.map(|point| (turn * point - origin) / cell_size),
            ..*caster
        };
        let casters: Vec<_> = casters.iter().map(in_cells).collect();
        let beams = beams.iter().map(|beam| Beam { ceiling: beam.ceiling / cell_size, ..*beam });
        let beams: Vec<_> = beams.collect();

        let counts = count_shadows(&casters, &beams, cells).into_iter();
        let darkness = counts.map(|count| f32::from(count) / beams.len() as f32).collect();
        let mut shadow = Self { corner, cell_size, cells, darkness };
        shadow.smooth();
        for index in 0..shadow.darkness.len() {
            let place = shadow.place(index);
            let outside = place.distance(place.clamp(bounds.min.xz(), bounds.max.xz()));
            let faded = shadow.darkness[index] * smoothstep(margin, 0.0, outside);
            shadow.darkness[index] = faded * smoothstep(0.0, FAINT, faded);
        }
        shadow
    }

    /// The X and the Z of a cell's middle.
    pub fn place(&self, index: usize) -> Vec2 {
        let cell = UVec2::new(index as u32 % self.cells.x, index as u32 / self.cells.x);
        self.corner + (cell.as_vec2() + 0.5) * self.cell_size
    }

    /// Single directions show as streaks where it is faint, so it is blurred most there.
    fn smooth(&mut self) {
        self.blur(1);
        let crisp = self.darkness.clone();
        [2, 3, 5].into_iter().for_each(|step| self.blur(step));
        for (soft, crisp) in self.darkness.iter_mut().zip(crisp) {
            *soft += (crisp - *soft) * smoothstep(0.2, 0.7, crisp);
        }
    }

    /// Rows run into each other, but their ends are about to be faded out.
    fn blur(&mut self, step: usize) {
        for stride in [step, step * self.cells.x as usize] {
            let sharp = self.darkness.clone();
            for index in stride..sharp.len() - stride {
                self.darkness[index] =
                    0.25 * (sharp[index - stride] + sharp[index + stride]) + 0.5 * sharp[index];
            }
        }
    }
}

/// For each cell, how many of the directions are blocked.
fn count_shadows(casters: &[Caster], beams: &[Beam], cells: UVec2) -> Vec<u16> {
    let nothing = || vec![0; cells.element_product() as usize];
    let hard_shadow = |(index, &Beam { slant, ceiling }): (usize, &Beam)| {
        let mut covered = nothing();
        // Glass stops some directions wholly, and lets the others through.
        let least_opacity = (index as f32 * 0.618_034).fract();
        for caster in casters.iter().filter(|caster| caster.opacity > least_opacity) {
            if caster.corners.iter().any(|point| point.y < ceiling) {
                let cast = |point: Vec3| point.xz() + slant * point.y.min(ceiling);
                fill(&mut covered, cells, caster.corners.map(cast));
            }
        }
        covered
    };
    beams.par_iter().enumerate().map(hard_shadow).reduce(nothing, |mut sum, covered| {
        sum.iter_mut().zip(covered).for_each(|(sum, count)| *sum += count);
        sum
    })
}

/// Marks the cells whose middles are in the triangle.
fn fill(covered: &mut [u16], cells: UVec2, mut corners: [Vec2; 3]) {
    for [first, second] in [[0, 1], [1, 2], [0, 1]] {
        if corners[first].y > corners[second].y {
            corners.swap(first, second);
        }
    }
    let [top, middle, bottom] = corners;
    let first_past = |place: f32, count: u32| ((place + 0.5) as usize).min(count as usize);
    for row in first_past(top.y, cells.y)..first_past(bottom.y, cells.y) {
        let y = row as f32 + 0.5;
        let crossing = |from: Vec2, to: Vec2| {
            from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y).max(1e-6)
        };
        let long = crossing(top, bottom);
        let short = if y < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
        let columns = first_past(long.min(short), cells.x)..first_past(long.max(short), cells.x);
        covered[row * cells.x as usize..][columns].fill(1);
    }
}

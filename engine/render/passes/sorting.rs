//! Puts transparent meshes and particles in order, from back to front.
//!
//! An exact order may need a new pipeline for every mesh. Among very many, only the nearest get
//! one. The rest go in slices of depth, ever deeper, and are instanced within those.

use std::cmp::Reverse;

use super::Frame;
use super::detail::Tolerance;
use super::particles::{self, ParticleRecord};
use super::transparency;

/// The whole order is exact if that takes no more changes of pipeline than this.
const MOST_CHANGES: u32 = 256;
/// If it takes more, this many are spent on the nearest.
const NEAREST_CHANGES: u32 = 16;
const FIRST_SLICE: usize = 32;
/// In place of a draw.
const PARTICLE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Item {
    depth: f32,
    draw: u32,
    /// Of a mesh's instance, or of a particle among those in view.
    index: u32,
}

impl Item {
    /// `None` for a particle.
    pub fn draw(&self) -> Option<u32> {
        Some(self.draw).filter(|&draw| draw != PARTICLE)
    }
}

/// Farthest first.
pub(super) struct Order {
    pub items: Vec<Item>,
    /// How many of the first are in slices.
    pub sliced: usize,
    /// The items of each kind, in the same order.
    pub instances: Vec<u32>,
    pub particles: Vec<ParticleRecord>,
}

pub(super) fn back_to_front(frame: &Frame) -> Order {
    let particles: Vec<_> = particles::in_view(frame).collect();
    let mut items = in_view(frame, &particles);
    items.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    let is_exact = !frame.settings.lod || affordable(frame, &items, MOST_CHANGES) == items.len();
    let sliced =
        if is_exact { 0 } else { items.len() - affordable(frame, &items, NEAREST_CHANGES) };

    let mut rest = &mut items[..sliced];
    let mut length = FIRST_SLICE;
    while let Some(slice) = rest.split_off_mut(rest.len().saturating_sub(length)..)
        && !slice.is_empty()
    {
        // Coarser levels are farther, and a stable sort keeps each level's instances in order.
        slice.sort_by_key(|item| Reverse(item.draw));
        length *= 4;
    }
    let indices = |of_particles: bool| {
        let alike = items.iter().filter(move |item| (item.draw == PARTICLE) == of_particles);
        alike.map(|item| item.index)
    };
    let instances = indices(false).collect();
    let particles = indices(true).map(|index| particles[index as usize]).collect();
    Order { items, sliced, instances, particles }
}

fn in_view(frame: &Frame, particles: &[ParticleRecord]) -> Vec<Item> {
    let camera = &frame.view.camera;
    let forward = camera.forward();
    let settings = &frame.settings;
    let tolerance = Tolerance::of_camera(frame);
    let are_sorted = !settings.transparency.order_independent && !settings.reference.enabled;
    let meshes = are_sorted.then(|| transparency::in_view(frame)).into_iter().flatten();
    let meshes = meshes.filter_map(|index| {
        let cullable = &frame.instances.cullables[index as usize];
        let depth = (cullable.center - camera.position).dot(forward);
        Some(Item { depth, draw: tolerance.draw_of(frame, cullable)?, index })
    });
    let particles = (particles.iter().zip(0..)).map(|(particle, index)| Item {
        depth: particle.position.dot(forward),
        draw: PARTICLE,
        index,
    });
    meshes.chain(particles).collect()
}

/// How many of the nearest can be drawn in order with that many changes of pipeline.
fn affordable(frame: &Frame, items: &[Item], mut changes: u32) -> usize {
    let batches = &frame.instances.batches;
    let mut last_run = None;
    let paid = items.iter().rev().take_while(|item| {
        let run = item.draw().map(|draw| batches.run_of(draw));
        let has_two_sides = run.is_some_and(|run| batches.runs[run].0.material.double_sided);
        let is_change = std::mem::replace(&mut last_run, run) != run;
        let cost = if has_two_sides { 2 } else { u32::from(is_change) };
        changes.checked_sub(cost).inspect(|&left| changes = left).is_some()
    });
    paid.count()
}

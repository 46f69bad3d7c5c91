//! Instances that share a mesh and a pipeline form a batch, which has a draw for each of the mesh's
//! levels of detail.

use std::collections::BTreeMap;
use std::ops::Range;

use wgpu::BufferUsages as Usage;

use super::materials::MaterialState;
use super::meshes::{LevelRecord, Levels};
use crate::asset::Topology;
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Ranges, gpu_struct};

gpu_struct!(BatchRecord { first_draw: u32, draw_count: u32, first_instance: u32, is_solid: u32 });

/// How an instance casts shadows. The values are bits, so that a culling list can take several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Static = 1,
    Dynamic = 2,
    Shadowless = 4,
}

/// What an instance may lay over its material. Each takes in the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overlay {
    None,
    /// Vertex colours too.
    Tint,
    Flash,
}

/// Everything that picks a pipeline or binds a texture. Batches are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawState {
    pub kind: Kind,
    pub topology: Topology,
    pub deformed: bool,
    /// The transform turns the mesh inside out.
    pub mirrored: bool,
    pub material: MaterialState,
    pub overlay: Overlay,
}

impl DrawState {
    /// Its triangles hide all that is behind them, whatever their maps hold.
    pub fn is_solid(&self) -> bool {
        self.topology == Topology::Triangles && !self.material.blended && !self.material.masked
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Batch {
    pub state: DrawState,
    pub levels: Levels,
}

pub(crate) struct Batches {
    ids: BTreeMap<Batch, u32>,
    free_ids: Ranges,
    /// By id.
    counts: Vec<u32>,
    counts_changed: bool,
    /// By id. Ids stay put while batches come and go, so instances need no rewriting when the order
    /// of draws changes.
    pub records: GpuVec<BatchRecord>,
    /// By draw.
    pub levels: GpuVec<LevelRecord>,
    /// Neighbouring draws that one call can issue.
    pub runs: Vec<(DrawState, Range<u32>)>,
    pub instance_count: u32,
    /// At full detail.
    pub triangle_count: u64,
}

impl Batches {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ids: BTreeMap::new(),
            free_ids: Ranges::default(),
            counts: Vec::new(),
            counts_changed: false,
            records: GpuVec::new(gpu, "batches", Usage::STORAGE),
            levels: GpuVec::new(gpu, "levels of detail", Usage::STORAGE),
            runs: Vec::new(),
            instance_count: 0,
            triangle_count: 0,
        }
    }

    pub fn draw_count(&self) -> u32 {
        self.runs.last().map_or(0, |(_, draws)| draws.end)
    }

    /// The batch's coarsest draw whose error is allowed, in its mesh's units.
    /// `None` if that one is empty.
    pub fn draw_within(&self, id: u32, allowed: f32) -> Option<u32> {
        let BatchRecord { first_draw, draw_count, .. } = self.records[id as usize];
        let coarser = first_draw + 1..first_draw + draw_count;
        let fitting = coarser.take_while(|&draw| self.levels[draw as usize].error < allowed);
        let draw = fitting.last().unwrap_or(first_draw);
        (self.levels[draw as usize].index_count > 0).then_some(draw)
    }

    /// The index of the run that a draw is in.
    pub fn run_of(&self, draw: u32) -> usize {
        self.runs.partition_point(|(_, draws)| draws.end <= draw)
    }

    /// Moves an instance out of one batch and into another, whose id it returns.
    pub fn transfer(&mut self, from: Option<u32>, to: Option<&Batch>) -> Option<u32> {
        let to = to.map(|batch| {
            self.ids.get(batch).copied().unwrap_or_else(|| {
                let id = self.free_ids.take(1).start;
                self.ids.insert(batch.clone(), id);
                id
            })
        });
        if from != to {
            self.counts.resize(self.counts.len().max(self.free_ids.end() as usize), 0);
            from.into_iter().for_each(|id| self.counts[id as usize] -= 1);
            to.into_iter().for_each(|id| self.counts[id as usize] += 1);
            self.counts_changed = true;
        }
        to
    }

    /// Call [`Self::lay_out`] first.
    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), Error> {
        self.records.upload(gpu)?;
        self.levels.upload(gpu)
    }

    /// Gives each batch its draws, and room for all its instances, which those share.
    pub fn lay_out(&mut self) {
        if !std::mem::take(&mut self.counts_changed) {
            return;
        }
        for (_, id) in self.ids.extract_if(.., |_, id| self.counts[*id as usize] == 0) {
            self.free_ids.give_back(id..id + 1);
            self.records.set(id as usize, BatchRecord::default());
        }
        self.runs.clear();
        self.instance_count = 0;
        self.triangle_count = 0;
        let mut draws = 0..0;
        for (Batch { state, levels }, &id) in &self.ids {
            draws = draws.end..draws.end + levels.len() as u32;
            let record = BatchRecord {
                first_draw: draws.start,
                draw_count: levels.len() as u32,
                first_instance: self.instance_count,
                is_solid: state.is_solid().into(),
            };
            self.records.set(id as usize, record);
            for (draw, &level) in draws.clone().zip(levels.iter()) {
                self.levels.set(draw as usize, level);
            }
            let count = self.counts[id as usize];
            self.instance_count += count;
            self.triangle_count += u64::from(count) * u64::from(levels[0].index_count / 3);
            match self.runs.last_mut() {
                Some((last, run)) if last == state => run.end = draws.end,
                _ => self.runs.push((*state, draws.clone())),
            }
        }
    }
}

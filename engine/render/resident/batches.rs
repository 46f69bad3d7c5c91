//! Instances that share a mesh and a pipeline form a batch, which is one indirect draw.

use std::collections::BTreeMap;
use std::ops::Range;

use wgpu::BufferUsages as Usage;

use super::materials::MaterialState;
use crate::asset::Topology;
use crate::error::Error;
use crate::gpu::{Gpu, GpuVec, Ranges, gpu_struct};

/// The lists of draws that culling fills: two for the camera, and one for each cascade.
pub(crate) const LISTS: usize = 6;

gpu_struct!(IndirectDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
});

/// How an instance casts shadows. The values are bits, so that a culling list can take several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Static = 1,
    Dynamic = 2,
    Shadowless = 4,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Batch {
    pub state: DrawState,
    pub first_index: u32,
    pub index_count: u32,
}

impl Batch {
    pub fn indices(&self) -> Range<u32> {
        self.first_index..self.first_index + self.index_count
    }
}

pub(crate) struct Batches {
    ids: BTreeMap<Batch, u32>,
    free_ids: Ranges,
    /// By id.
    counts: Vec<u32>,
    by_id: Vec<Option<Batch>>,
    counts_changed: bool,
    /// Ids stay put while batches come and go, so instances need no rewriting when the order of
    /// draws changes.
    pub draw_of_batch: GpuVec<u32>,
    /// Each list's draws, with no instances in them yet.
    pub empty_draws: GpuVec<IndirectDraw>,
    /// Neighbouring draws that one call can issue.
    pub runs: Vec<(DrawState, Range<u32>)>,
    pub instance_count: u32,
}

impl Batches {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ids: BTreeMap::new(),
            free_ids: Ranges::default(),
            counts: Vec::new(),
            by_id: Vec::new(),
            counts_changed: false,
            draw_of_batch: GpuVec::new(gpu, "draws by batch", Usage::STORAGE),
            empty_draws: GpuVec::new(gpu, "empty draws", Usage::empty()),
            runs: Vec::new(),
            instance_count: 0,
        }
    }

    pub fn draw_count(&self) -> u32 {
        self.runs.last().map_or(0, |(_, draws)| draws.end)
    }

    pub fn get(&self, id: u32) -> Option<Batch> {
        *self.by_id.get(id as usize)?
    }

    /// Moves an instance out of one batch and into another, whose id it returns.
    pub fn transfer(&mut self, from: Option<u32>, to: Option<Batch>) -> Option<u32> {
        let to =
            to.map(|batch| *self.ids.entry(batch).or_insert_with(|| self.free_ids.take(1).start));
        if from != to {
            self.counts.resize(self.counts.len().max(self.free_ids.end() as usize), 0);
            from.into_iter().for_each(|id| self.counts[id as usize] -= 1);
            to.into_iter().for_each(|id| self.counts[id as usize] += 1);
            self.counts_changed = true;
        }
        to
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), Error> {
        if std::mem::take(&mut self.counts_changed) {
            self.lay_out();
        }
        self.draw_of_batch.upload(gpu)?;
        self.empty_draws.upload(gpu)
    }

    /// Gives each batch a draw in each list, with room for all its instances.
    fn lay_out(&mut self) {
        for (_, id) in self.ids.extract_if(.., |_, id| self.counts[*id as usize] == 0) {
            self.free_ids.give_back(id..id + 1);
        }
        self.instance_count = self.counts.iter().sum();
        self.runs.clear();
        self.by_id.resize(self.counts.len(), None);
        let mut first = 0;
        for (draw, (batch, &id)) in (0..).zip(&self.ids) {
            self.draw_of_batch.set(id as usize, draw);
            self.by_id[id as usize] = Some(*batch);
            for list in 0..LISTS {
                let Batch { first_index, index_count, .. } = *batch;
                let first_instance = list as u32 * self.instance_count + first;
                let empty =
                    IndirectDraw { index_count, first_index, first_instance, ..Default::default() };
                self.empty_draws.set(list * self.ids.len() + draw as usize, empty);
            }
            first += self.counts[id as usize];
            match self.runs.last_mut() {
                Some((state, draws)) if *state == batch.state => draws.end += 1,
                _ => self.runs.push((batch.state, draw..draw + 1)),
            }
        }
    }
}

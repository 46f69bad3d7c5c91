//! Instances that were culled on the CPU, as instanced draws.

use std::ops::Range;

use super::Frame;
use super::detail::Tolerance;
use crate::render::resident::DrawState;

/// The instances of any number of draws, which are uploaded together.
#[derive(Default)]
pub(super) struct Lists {
    pub instances: Vec<u32>,
}

pub(super) struct Draw<'a> {
    pub state: &'a DrawState,
    pub indices: Range<u32>,
    /// In the [`Lists`] that it came from.
    pub instances: Range<u32>,
}

impl<'a> Draw<'a> {
    /// `draw` is one of the batches'.
    pub fn new(frame: &Frame<'a>, draw: u32, instances: Range<u32>) -> Self {
        let batches = &frame.instances.batches;
        let state = &batches.runs[batches.run_of(draw)].0;
        Self { state, indices: batches.levels[draw as usize].indices(), instances }
    }
}

/// Each run of draws that need the same pipeline, with its state.
pub(super) fn by_state<'a, 'b>(
    draws: &'b [Draw<'a>],
) -> impl Iterator<Item = (&'a DrawState, &'b [Draw<'a>])> {
    draws.chunk_by(|a, b| std::ptr::eq(a.state, b.state)).map(|alike| (alike[0].state, alike))
}

impl Lists {
    /// Gives a draw for each level of each batch among them.
    pub fn add<'a>(
        &mut self,
        frame: &Frame<'a>,
        tolerance: &Tolerance,
        instances: impl Iterator<Item = u32>,
    ) -> Vec<Draw<'a>> {
        let cullables = &frame.instances.cullables;
        let with_draw = |at| Some((tolerance.draw_of(frame, &cullables[at as usize])?, at));
        let mut sorted: Vec<_> = instances.filter_map(with_draw).collect();
        sorted.sort_unstable();
        let draws = sorted.chunk_by(|a, b| a.0 == b.0).map(|alike| {
            let first = self.instances.len() as u32;
            self.instances.extend(alike.iter().map(|&(_, at)| at));
            Draw::new(frame, alike[0].0, first..self.instances.len() as u32)
        });
        draws.collect()
    }
}

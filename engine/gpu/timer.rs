//! Times each pass on the GPU, and reads the results a few frames later so that no frame waits for
//! them.
//!
//! Unlike `wgpu-profiler`, it reads the indirect draws back too, to count what is left after
//! culling on the GPU.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use web_time::Instant;
use wgpu::BufferUsages as Usage;
use wgpu::util::DrawIndexedIndirectArgs;

use super::Gpu;
use super::timestamps::{BLOCK, Block};

const MOST_PASSES: u32 = BLOCK / 2;
const TIMESTAMP_BYTES: u64 = MOST_PASSES as u64 * 2 * 8;
/// With more frames than this in flight, a frame goes untimed rather than waiting.
const MOST_IN_FLIGHT: usize = 6;

/// What one frame of one view cost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// Counts the view's timed frames, to tell a new profile from the last.
    pub frame: u64,
    /// From the first pass's start to the last one's end.
    /// `None` if the adapter gave no sensible time.
    pub gpu_ms: Option<f32>,
    /// Uploading, recording and submitting.
    pub cpu_ms: f32,
    /// In the order that they ran.
    pub passes: Vec<PassProfile>,
}

/// What one pass cost in one frame.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PassProfile {
    /// As `docs/frame.md` lists them, or a [`Pass`](crate::render::Pass)'s own.
    pub name: String,
    /// Since the frame's first pass started.
    pub start_ms: Option<f32>,
    /// `None` if the adapter gave no sensible time.
    pub gpu_ms: Option<f32>,
    /// From when the pass was opened until the next was.
    /// wgpu does most of its work later, on submitting.
    pub cpu_ms: f32,
    /// Draws that had anything in them, after culling.
    pub draws: u32,
    /// In those draws.
    pub triangles: u64,
}

/// A pass as it was recorded.
pub(super) struct Tally {
    profile: PassProfile,
    opened: Instant,
    /// Indirect draws, whose counts only the GPU knows yet.
    pub indirect: Vec<Range<u32>>,
}

impl Tally {
    pub fn count(&mut self, triangles: u64) {
        self.profile.draws += 1;
        self.profile.triangles += triangles;
    }
}

struct Slot {
    /// `None` on adapters with no timestamps.
    queries: Option<Block>,
    resolved: wgpu::Buffer,
    /// The timestamps, then the indirect draws.
    readback: wgpu::Buffer,
    /// Set when the GPU has finished the frame; and then, once it has been resolved, its times.
    finished: Arc<OnceLock<()>>,
    passes: Vec<Tally>,
    cpu_ms: f32,
}

#[derive(Default)]
pub(crate) struct Timer {
    recording: Option<Slot>,
    drawing: VecDeque<Slot>,
    resolving: VecDeque<Slot>,
    idle: Vec<Slot>,
    pub latest: Option<Profile>,
}

impl Timer {
    pub fn begin_frame(&mut self, gpu: &Gpu) {
        self.collect(gpu);
        let spare = self.recording.take().or_else(|| self.idle.pop());
        let in_flight = self.drawing.len() + self.resolving.len();
        self.recording = spare.or_else(|| (in_flight < MOST_IN_FLIGHT).then(|| Slot::new(gpu)));
        self.recording.iter_mut().for_each(|slot| slot.passes.clear());
    }

    /// The queries to write at the pass's start and end, and where to count its draws.
    pub(super) fn begin_pass(
        &mut self,
        name: &str,
    ) -> (Option<(wgpu::QuerySet, u32)>, Option<&mut Tally>) {
        let Some(slot) =
            self.recording.as_mut().filter(|slot| slot.passes.len() < MOST_PASSES as usize)
        else {
            return (None, None);
        };
        let used = slot.passes.len() as u32 * 2;
        let queries = slot.queries.as_ref().map(|block| (block.set.clone(), block.first + used));
        let profile = PassProfile {
            name: name.to_owned(),
            start_ms: None,
            gpu_ms: None,
            cpu_ms: 0.0,
            draws: 0,
            triangles: 0,
        };
        slot.close_pass();
        slot.passes.push(Tally { opened: Instant::now(), profile, indirect: Vec::new() });
        (queries, slot.passes.last_mut())
    }

    #[cfg(feature = "markup")]
    pub(super) fn backdate_pass(&mut self, time: std::time::Duration) {
        if let Some(tally) = self.recording.as_mut().and_then(|slot| slot.passes.last_mut()) {
            tally.opened -= time;
        }
    }

    pub(super) fn keep_draws(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        indirect: &wgpu::Buffer,
    ) {
        let Some(slot) = &mut self.recording else { return };
        let size = TIMESTAMP_BYTES + indirect.size();
        if slot.readback.size() < size {
            slot.readback = gpu.buffer("profile", size, Usage::MAP_READ | Usage::COPY_DST);
        }
        encoder.copy_buffer_to_buffer(indirect, 0, &slot.readback, TIMESTAMP_BYTES, None);
        slot.close_pass();
    }

    /// Submits a frame that is one render pass recorded elsewhere.
    /// `draws` has each draw's triangles.
    pub fn submit_pass(
        &mut self,
        gpu: &Gpu,
        name: &str,
        draws: impl Iterator<Item = u64>,
        record: impl FnOnce(&mut wgpu::CommandEncoder, Option<wgpu::RenderPassTimestampWrites>),
    ) {
        let started = Instant::now();
        let (queries, tally) = self.begin_pass(name);
        if let Some(tally) = tally {
            draws.for_each(|triangles| tally.count(triangles));
        }
        gpu.submit(name, |encoder| {
            let writes =
                queries.as_ref().map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(*first),
                    end_of_pass_write_index: Some(first + 1),
                });
            record(encoder, writes);
            self.recording.iter_mut().for_each(Slot::close_pass);
        });
        self.end_frame(gpu, started.elapsed().as_secs_f32() * 1e3);
    }

    /// Call once the frame is submitted.
    pub fn end_frame(&mut self, gpu: &Gpu, cpu_ms: f32) {
        let Some(mut slot) = self.recording.take() else { return };
        slot.cpu_ms = cpu_ms;
        gpu.queue.on_submitted_work_done(slot.new_signal());
        self.drawing.push_back(slot);
    }

    /// The frame will not be submitted.
    pub(super) fn abandon_frame(&mut self) {
        self.idle.extend(self.recording.take());
    }

    /// Takes in the frames that the GPU has finished.
    pub fn collect(&mut self, gpu: &Gpu) {
        _ = gpu.device.poll(wgpu::PollType::Poll);
        let is_finished = |slot: &mut Slot| slot.finished.get().is_some();
        while let Some(mut slot) = self.drawing.pop_front_if(is_finished) {
            slot.resolve(gpu);
            self.resolving.push_back(slot);
        }
        while let Some(mut slot) = self.resolving.pop_front_if(is_finished) {
            if let Some(profile) = slot.read(gpu) {
                self.latest = Some(Profile {
                    frame: self.latest.as_ref().map_or(0, |last| last.frame + 1),
                    ..profile
                });
                slot.readback.unmap();
                self.idle.push(slot);
            }
        }
    }
}

impl Slot {
    fn new(gpu: &Gpu) -> Self {
        Self {
            queries: gpu.timestamps.block(&gpu.device),
            resolved: gpu.buffer(
                "timestamps",
                TIMESTAMP_BYTES,
                Usage::QUERY_RESOLVE | Usage::COPY_SRC,
            ),
            readback: gpu.buffer("profile", TIMESTAMP_BYTES, Usage::MAP_READ | Usage::COPY_DST),
            finished: Arc::default(),
            passes: Vec::new(),
            cpu_ms: 0.0,
        }
    }

    /// What to call when its next step is finished.
    fn new_signal(&mut self) -> impl FnOnce() + Send + 'static {
        self.finished = Arc::default();
        let finished = self.finished.clone();
        move || _ = finished.set(())
    }

    /// Only once the frame is finished: until then, Metal's timestamps read as zero.
    fn resolve(&mut self, gpu: &Gpu) {
        if let Some(Block { set, first, .. }) = &self.queries {
            gpu.submit("timestamps", |encoder| {
                let written = *first..first + self.passes.len() as u32 * 2;
                encoder.resolve_query_set(set, written, &self.resolved, 0);
                encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, None);
            });
        }
        let signal = self.new_signal();
        self.readback.map_async(wgpu::MapMode::Read, .., |_| signal());
    }

    fn close_pass(&mut self) {
        if let Some(tally) = self.passes.last_mut() {
            tally.profile.cpu_ms = tally.opened.elapsed().as_secs_f32() * 1e3;
        }
    }

    fn read(&mut self, gpu: &Gpu) -> Option<Profile> {
        let bytes = self.readback.get_mapped_range(..).ok()?;
        let tick = |index: usize| bytemuck::pod_read_unaligned::<u64>(&bytes[index * 8..][..8]);
        let between =
            |from, to| milliseconds(tick(from), tick(to), gpu.queue.get_timestamp_period());
        // Lavapipe stamps a compute pass's start only after running it.
        // It never idles, so the last pass's end serves.
        let start = |pass: usize| (pass * 2).saturating_sub(gpu.software.into());
        let draws = &bytes[TIMESTAMP_BYTES as usize..];
        let draws: &[DrawIndexedIndirectArgs] =
            bytemuck::cast_slice(&draws[..draws.len() / 20 * 20]);

        let gpu_ms = between(0, (self.passes.len() * 2).checked_sub(1)?);
        let passes = self.passes.drain(..).enumerate().map(|(index, mut tally)| {
            let indirect = std::mem::take(&mut tally.indirect)
                .into_iter()
                .flatten()
                .map(|draw| draws[draw as usize]);
            for draw in indirect.filter(|draw| draw.instance_count > 0) {
                tally.count(u64::from(draw.index_count / 3) * u64::from(draw.instance_count));
            }
            PassProfile {
                start_ms: between(0, start(index)),
                gpu_ms: between(start(index), index * 2 + 1),
                ..tally.profile
            }
        });
        Some(Profile { frame: 0, gpu_ms, cpu_ms: self.cpu_ms, passes: passes.collect() })
    }
}

/// Drivers report a timestamp that was never written as 0, and a counter can be reset between two
/// of them.
fn milliseconds(start: u64, end: u64, nanoseconds_per_tick: f32) -> Option<f32> {
    let elapsed = end.checked_sub(start)? as f32 * nanoseconds_per_tick / 1e6;
    (start > 0 && elapsed < 600_000.0).then_some(elapsed)
}

#[test]
fn nonsensical_timestamps_are_unavailable() {
    assert_eq!(milliseconds(1_000, 1_501_000, 2.0), Some(3.0));
    assert_eq!(
        [(0, 0), (0, 5), (9, 5), (1, u64::MAX)].map(|(start, end)| milliseconds(start, end, 1.0)),
        [None; 4]
    );
}

//! Gathers what each frame cost.

use std::collections::VecDeque;

use web_time::Instant;

use super::report::Pipelined;
use super::{Footprint, Spread};
use crate::render::{Error, PassProfile, Profile, Renderer};

/// As many as a swap chain allows.
const FRAMES_IN_FLIGHT: usize = 2;
/// Measuring memory takes a while, so only one frame in this many does.
const FRAMES_PER_FOOTPRINT: usize = 30;

/// One measured frame.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// From the frame's start until the GPU had finished it; in a window, until the next frame.
    pub frame_ms: f32,
    /// Moving the scene, uploading, recording and submitting.
    pub cpu_ms: f32,
    /// Each view that was drawn, by name.
    pub views: Vec<(String, Profile)>,
    /// What was going on, for whoever wonders why this frame was slow.
    pub note: String,
    /// Buffers and textures made during the frame.
    pub allocations: u64,
}

impl Sample {
    /// `None` if no view was timed, or one had no sensible time.
    pub fn gpu_ms(&self) -> Option<f32> {
        self.views
            .iter()
            .map(|(_, profile)| profile.gpu_ms)
            .reduce(|sum, ms| Some(sum? + ms?))
            .flatten()
    }

    /// Each pass, with the name of its view.
    pub fn passes(&self) -> impl Iterator<Item = (&str, &PassProfile)> {
        self.views.iter().flat_map(|(view, profile)| {
            profile.passes.iter().map(move |pass| (view.as_str(), pass))
        })
    }
}

#[derive(Default)]
pub struct Recording {
    pub samples: VecDeque<Sample>,
    pub footprints: Vec<Footprint>,
    /// Each view's last frame that was taken.
    taken: Vec<(String, u64)>,
    allocations: Option<u64>,
}

impl Recording {
    /// Call once all of a frame is submitted. Waits for the GPU, and keeps what the frame cost.
    pub fn await_frame(
        &mut self,
        renderer: &mut Renderer,
        started: Instant,
        note: String,
    ) -> Result<(), Error> {
        let cpu_ms = since(started);
        let frame_ms = renderer.wait_timed(started)?;
        if self.samples.len().is_multiple_of(FRAMES_PER_FOOTPRINT) {
            self.footprints.push(Footprint::now(renderer));
        }
        self.add(renderer, Sample { frame_ms, cpu_ms, note, ..Sample::default() });
        Ok(())
    }

    /// Keeps a frame, with whatever timings the GPU has delivered since the last. Never waits.
    pub fn add(&mut self, renderer: &Renderer, mut sample: Sample) {
        let before = std::mem::take(&mut self.taken);
        for (view, profile) in renderer.profiles() {
            let latest = (view.to_owned(), profile.frame);
            sample
                .views
                .extend((!before.contains(&latest)).then(|| (view.to_owned(), profile.clone())));
            self.taken.push(latest);
        }
        let allocations = renderer.allocations();
        sample.allocations =
            allocations - self.allocations.replace(allocations).unwrap_or(allocations);
        self.samples.push_back(sample);
    }

    /// Forgets the frames so far, such as a warm-up's.
    pub fn clear(&mut self) {
        self.samples.clear();
        self.footprints.clear();
    }
}

/// Times frames that overlap: the CPU prepares the next while the GPU draws the last.
#[derive(Default)]
pub struct Pipeline {
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    /// Each frame's whole time, and the part before it was submitted.
    frames: Vec<[f32; 2]>,
}

impl Pipeline {
    /// Call once all of a frame is submitted. Waits only if the GPU has fallen too far behind.
    pub fn end_frame(&mut self, renderer: &Renderer, started: Instant) -> Result<(), Error> {
        let gpu = renderer.gpu();
        let cpu_ms = since(started);
        self.in_flight.push_back(gpu.queue.submit([]));
        if self.in_flight.len() > FRAMES_IN_FLIGHT {
            let oldest = wgpu::PollType::Wait {
                submission_index: self.in_flight.pop_front(),
                timeout: None,
            };
            gpu.device.poll(oldest).map_err(|error| Error::Gpu(error.to_string()))?;
        }
        self.frames.push([since(started), cpu_ms]);
        Ok(())
    }

    /// Over the last `frames`.
    /// Those before must have filled the pipeline, or the first would seem to cost nothing.
    pub fn rate(&self, frames: usize) -> Option<Pipelined> {
        let spread = |part: usize| {
            Spread::of(self.frames.iter().rev().take(frames).map(|frame| frame[part]))
        };
        let frame_ms = spread(0)?;
        Some(Pipelined { frames_per_second: 1e3 / frame_ms.mean, frame_ms, cpu_ms: spread(1)? })
    }
}

pub(super) fn since(instant: Instant) -> f32 {
    instant.elapsed().as_secs_f32() * 1e3
}

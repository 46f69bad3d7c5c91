//! Many frames' timings as one table.

use std::fmt::{self, Display};
use std::path::Path;

use ferrite::render::{PassProfile, Settings, View};
use serde::Serialize;

use super::Sample;

#[derive(Serialize)]
pub struct Report {
    adapter: String,
    scene: String,
    size: [u32; 2],
    frames: usize,
    frame_ms: Option<Spread>,
    cpu_ms: Option<Spread>,
    gpu_ms: Option<Spread>,
    passes: Vec<Pass>,
    settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Spread {
    median: f32,
    p99: f32,
    mean: f32,
}

#[derive(Serialize)]
struct Pass {
    name: String,
    /// The mean over all frames, those that skipped the pass too, so that the passes add up to the frame.
    gpu_ms: Option<f32>,
    /// How many frames ran it. The figures below are medians over those.
    frames: usize,
    gpu_ms_when_run: Option<f32>,
    draws: u64,
    triangles: u64,
}

impl Spread {
    /// By nearest rank. `None` with no values.
    fn of(values: impl Iterator<Item = f32>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f32::total_cmp);
        let rank = |percent: usize| values.get((values.len() * percent).div_ceil(100).checked_sub(1)?).copied();
        Some(Self { median: rank(50)?, p99: rank(99)?, mean: values.iter().sum::<f32>() / values.len() as f32 })
    }
}

impl Report {
    pub(super) fn new(adapter: &str, scene: &Path, view: &View, samples: &[Sample]) -> Self {
        Self {
            adapter: adapter.to_owned(),
            scene: scene.display().to_string(),
            size: view.size,
            frames: samples.len(),
            frame_ms: Spread::of(samples.iter().map(|sample| sample.frame_ms)),
            cpu_ms: Spread::of(samples.iter().map(|sample| sample.cpu_ms)),
            gpu_ms: Spread::of(samples.iter().filter_map(|sample| sample.profile.gpu_ms)),
            passes: by_pass(samples).iter().map(|runs| Pass::new(runs, samples.len())).collect(),
            settings: view.settings,
        }
    }
}

/// Each pass's runs. A pass that only some frames have goes in after the one that it followed.
fn by_pass(samples: &[Sample]) -> Vec<Vec<&PassProfile>> {
    let mut passes: Vec<Vec<&PassProfile>> = Vec::new();
    for sample in samples {
        let mut next = 0;
        for pass in &sample.profile.passes {
            let index = passes[next..].iter().position(|runs| runs[0].name == pass.name).map_or_else(
                || {
                    let numbered_before = |runs: &&Vec<&PassProfile>| is_earlier_of_a_series(&runs[0].name, &pass.name);
                    let place = next + passes[next..].iter().take_while(numbered_before).count();
                    passes.insert(place, Vec::new());
                    place
                },
                |found| next + found,
            );
            passes[index].push(pass);
            next = index + 1;
        }
    }
    passes
}

/// As "shadows 0" is to "shadows 2".
fn is_earlier_of_a_series(name: &str, other: &str) -> bool {
    let number = |name: &str| name.rsplit(' ').next()?.parse::<u32>().ok();
    number(name).zip(number(other)).is_some_and(|(number, other)| number < other)
}

impl Pass {
    fn new(runs: &[&PassProfile], frames: usize) -> Self {
        let times = Spread::of(runs.iter().filter_map(|run| run.gpu_ms));
        let median = |count: fn(&PassProfile) -> u64| {
            let mut counts: Vec<_> = runs.iter().map(|run| count(run)).collect();
            *counts.select_nth_unstable(runs.len() / 2).1
        };
        Self {
            name: runs[0].name.clone(),
            gpu_ms: times.map(|times| times.mean * runs.len() as f32 / frames as f32),
            frames: runs.len(),
            gpu_ms_when_run: times.map(|times| times.median),
            draws: median(|run| run.draws.into()),
            triangles: median(|run| run.triangles),
        }
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let time = |ms: Option<f32>| ms.map_or("unavailable".to_owned(), |ms| format!("{ms:.3}"));
        let [width, height] = self.size;
        writeln!(out, "{}, {width}x{height}, {} frames, on {}\n", self.scene, self.frames, self.adapter)?;
        writeln!(
            out,
            "{:<20}{:>12}{:>8}{:>12}{:>7}{:>12}",
            "pass", "ms a frame", "frames", "ms when run", "draws", "triangles"
        )?;
        for Pass { name, gpu_ms, frames, gpu_ms_when_run, draws, triangles } in &self.passes {
            writeln!(
                out,
                "{name:<20}{:>12}{frames:>8}{:>12}{draws:>7}{triangles:>12}",
                time(*gpu_ms),
                time(*gpu_ms_when_run)
            )?;
        }
        writeln!(out, "{:<20}{:>12}\n", "all passes", time(self.passes.iter().map(|pass| pass.gpu_ms).sum()))?;
        write!(out, "{:<20}{:>12}{:>12}{:>12}", "ms", "median", "p99", "mean")?;
        for (name, spread) in [("frame, awaited", self.frame_ms), ("CPU", self.cpu_ms), ("GPU", self.gpu_ms)] {
            let [median, p99, mean] =
                spread.map_or([None; 3], |spread| [spread.median, spread.p99, spread.mean].map(Some)).map(time);
            write!(out, "\n{name:<20}{median:>12}{p99:>12}{mean:>12}")?;
        }
        Ok(())
    }
}

#[test]
fn percentiles_are_by_nearest_rank() {
    assert_eq!(
        Spread::of((1..=200).rev().map(|value| value as f32)),
        Some(Spread { median: 100.0, p99: 198.0, mean: 100.5 })
    );
    assert_eq!(Spread::of(std::iter::empty()), None);
}

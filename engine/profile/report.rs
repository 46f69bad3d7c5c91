//! A run summed up. As JSON it is a stored format, which later versions must be able to compare
//! against.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Findings, Footprint, Memory, Recording, Sample};
use crate::asset::{self, typed};
use crate::render::{PassProfile, Renderer, View};

const VERSION: u64 = 1;
/// A run is cut into this many stretches, and how their means scatter is its noise.
pub(super) const BLOCKS: usize = 10;
const WORST_FRAMES: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub version: u64,
    pub adapter: String,
    /// The scene file, or the stretch of play.
    pub scene: String,
    pub size: [u32; 2],
    pub frames: usize,
    /// With each frame awaited.
    pub frame_ms: Option<Spread>,
    pub cpu_ms: Option<Spread>,
    pub gpu_ms: Option<Spread>,
    pub pipelined: Option<Pipelined>,
    pub passes: Vec<Pass>,
    pub worst_frames: Vec<WorstFrame>,
    /// From the start of the process until the GPU had finished its first frame.
    pub launch_ms: Option<f32>,
    /// Reading a scene file, and making or finding its levels of detail and compressed textures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_ms: Option<f32>,
    /// The wall time that bounced light took to bake, before any frame was timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bake_ms: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub techniques: Option<Findings>,
    pub memory: Memory,
    /// As they were spelt then, since settings come and go.
    pub settings: Value,
    /// The engine's shader files that differed from the binary's, each with a hash of its text.
    pub edited_shaders: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub median: f32,
    pub p99: f32,
    pub mean: f32,
    pub max: f32,
    /// The mean of each tenth of the run.
    pub blocks: Vec<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pipelined {
    pub frames_per_second: f32,
    pub frame_ms: Spread,
    pub cpu_ms: Spread,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pass {
    pub view: String,
    pub name: String,
    /// Means over all frames, those that skipped the pass too, so that the passes add up to the
    /// frame.
    pub gpu_ms: Option<f32>,
    pub cpu_ms: f32,
    /// The GPU's mean in each tenth of the run.
    pub gpu_ms_blocks: Vec<f32>,
    /// How many frames ran it. The figures below are over those: medians, but for the p99.
    pub frames: usize,
    pub gpu_ms_when_run: Option<f32>,
    pub gpu_ms_p99: Option<f32>,
    pub draws: u64,
    pub triangles: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorstFrame {
    pub frame: usize,
    pub frame_ms: f32,
    pub cpu_ms: f32,
    pub gpu_ms: Option<f32>,
    /// The pass that took longest beyond its usual, on the CPU and the GPU together, and by how
    /// much.
    pub culprit: Option<(String, f32)>,
    pub allocations: u64,
    pub note: String,
}

impl Spread {
    /// By nearest rank. `None` with no values.
    pub fn of(values: impl Iterator<Item = f32>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        let count = values.len();
        let cuts = values.len().min(BLOCKS);
        let blocks = (0..cuts)
            .map(|block| mean(&values[block * count / cuts..(block + 1) * count / cuts]))
            .collect();
        values.sort_by(f32::total_cmp);
        let rank =
            |percent: usize| values.get((count * percent).div_ceil(100).checked_sub(1)?).copied();
        Some(Self {
            median: rank(50)?,
            p99: rank(99)?,
            max: rank(100)?,
            mean: mean(&values),
            blocks,
        })
    }
}

pub(super) fn mean(values: &[f32]) -> f32 {
    (values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64) as f32
}

impl Recording {
    /// `view` is the main one: it gives the size and the settings.
    pub fn report(&self, renderer: &Renderer, view: &View, scene: &str) -> Report {
        let footprints = [self.footprints.as_slice(), &[Footprint::now(renderer)]].concat();
        Report {
            adapter: renderer.adapter().name.clone(),
            scene: scene.to_owned(),
            size: view.size,
            memory: Memory::new(&footprints, renderer.memory(view)),
            // By way of text, or 0.8 would be stored as 0.800000011920929.
            settings: serde_json::to_string(&view.settings)
                .ok()
                .and_then(|text| text.parse().ok())
                .unwrap_or_default(),
            edited_shaders: renderer.edited_shaders(),
            ..self.timings()
        }
    }

    pub(crate) fn timings(&self) -> Report {
        let samples = &self.samples;
        // In a window, some frames bring no timings from the GPU.
        // They must not dilute the passes' means.
        let timed: Vec<_> = samples.iter().filter(|sample| !sample.views.is_empty()).collect();
        let passes: Vec<_> = by_pass(&timed).iter().map(|runs| runs.summary(timed.len())).collect();
        let mut slowest: Vec<_> = samples.iter().enumerate().collect();
        slowest.sort_by(|(_, a), (_, b)| b.frame_ms.total_cmp(&a.frame_ms));
        Report {
            version: VERSION,
            frames: samples.len(),
            frame_ms: Spread::of(samples.iter().map(|sample| sample.frame_ms)),
            cpu_ms: Spread::of(samples.iter().map(|sample| sample.cpu_ms)),
            gpu_ms: Spread::of(samples.iter().filter_map(Sample::gpu_ms)),
            worst_frames: slowest
                .iter()
                .take(WORST_FRAMES)
                .map(|&(at, it)| WorstFrame::new(at, it, &passes))
                .collect(),
            passes,
            ..Report::default()
        }
    }
}

impl Report {
    pub fn open(path: &Path) -> Result<Self, asset::Error> {
        let refuse = |cause: String| asset::Error::new(path, cause);
        let json: Value = typed::read(path)?
            .parse()
            .map_err(|error| refuse(format!("not a saved profile: {error}")))?;
        match json["version"].as_u64().filter(|_| json["passes"].is_array()) {
            Some(VERSION) => {
                serde_json::from_value(json).map_err(|error| refuse(error.to_string()))
            }
            Some(newer) if newer > VERSION => Err(refuse(format!(
                "it is version {newer}, from a newer Ferrite; this one reads version {VERSION}"
            ))),
            _ => Err(refuse("not a saved profile: make one with `profile --save FILE`".to_owned())),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string")
    }

    pub fn save(&self, path: &Path) -> Result<(), asset::Error> {
        asset::write_atomically(path, self.to_json() + "\n")
    }
}

impl Pass {
    /// With its view's name, unless that is the usual one.
    pub fn label(&self) -> String {
        label(&self.view, &self.name)
    }
}

pub(super) fn label(view: &str, pass: &str) -> String {
    if view == "main" { pass.to_owned() } else { format!("{view}: {pass}") }
}

impl WorstFrame {
    fn new(frame: usize, sample: &Sample, passes: &[Pass]) -> Self {
        let excess = |(view, run): (&str, &PassProfile)| {
            let usual = passes.iter().find(|pass| pass.view == view && pass.name == run.name)?;
            let ms =
                run.gpu_ms.unwrap_or(0.0) + run.cpu_ms - usual.gpu_ms.unwrap_or(0.0) - usual.cpu_ms;
            (ms > 0.0).then(|| (usual.label(), ms))
        };
        let culprit = sample.passes().filter_map(excess).max_by(|a, b| a.1.total_cmp(&b.1));
        let Sample { frame_ms, cpu_ms, allocations, .. } = *sample;
        Self {
            frame,
            frame_ms,
            cpu_ms,
            gpu_ms: sample.gpu_ms(),
            culprit,
            allocations,
            note: sample.note.clone(),
        }
    }
}

/// One pass of one view, in each frame that had it.
struct Runs<'a> {
    view: &'a str,
    name: &'a str,
    runs: Vec<(usize, &'a PassProfile)>,
}

/// In the frame's order. A pass that only some frames have goes in after the one that it followed.
fn by_pass<'a>(samples: &[&'a Sample]) -> Vec<Runs<'a>> {
    let mut passes: Vec<Runs> = Vec::new();
    for (frame, (view, profile)) in
        samples.iter().enumerate().flat_map(|(at, it)| it.views.iter().map(move |view| (at, view)))
    {
        let mut next = passes.iter().position(|runs| runs.view == view).unwrap_or(passes.len());
        for pass in &profile.passes {
            let index = passes
                .iter()
                .position(|runs| runs.view == view && runs.name == pass.name)
                .unwrap_or_else(|| {
                    let earlier = |runs: &&Runs| {
                        runs.view == view && is_earlier_of_a_series(runs.name, &pass.name)
                    };
                    let place = next + passes[next..].iter().take_while(earlier).count();
                    passes.insert(place, Runs { view, name: &pass.name, runs: Vec::new() });
                    place
                });
            passes[index].runs.push((frame, pass));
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

impl Runs<'_> {
    fn summary(&self, frames: usize) -> Pass {
        let runs = || self.runs.iter().map(|&(_, run)| run);
        let when_run = Spread::of(runs().filter_map(|run| run.gpu_ms));
        let each_frame = when_run.as_ref().and_then(|usual| {
            let mut times = vec![0.0; frames];
            // A run with no sensible time counts as an ordinary one, not as a free one.
            self.runs
                .iter()
                .for_each(|&(frame, run)| times[frame] += run.gpu_ms.unwrap_or(usual.mean));
            Spread::of(times.into_iter())
        });
        let median = |count: fn(&PassProfile) -> u64| {
            *runs().map(count).collect::<Vec<_>>().select_nth_unstable(self.runs.len() / 2).1
        };
        Pass {
            view: self.view.to_owned(),
            name: self.name.to_owned(),
            gpu_ms: each_frame.as_ref().map(|times| times.mean),
            cpu_ms: runs().map(|run| run.cpu_ms).sum::<f32>() / frames as f32,
            gpu_ms_blocks: each_frame.map(|times| times.blocks).unwrap_or_default(),
            frames: self.runs.chunk_by(|a, b| a.0 == b.0).count(),
            gpu_ms_when_run: when_run.as_ref().map(|times| times.median),
            gpu_ms_p99: when_run.map(|times| times.p99),
            draws: median(|run| run.draws.into()),
            triangles: median(|run| run.triangles),
        }
    }
}

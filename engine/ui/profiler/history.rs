//! The last few seconds of frames, summed up often enough to be live and seldom enough to be read.

use egui::Color32;
use egui::ecolor::Hsva;

use crate::profile::{Comparison, Recording, Report, Sample};
use crate::render::Renderer;

pub(super) const FRAMES: usize = 180;
const REFRESH_MS: f32 = 250.0;
/// After an edit, this many frames were drawn before it or are compiling its pipelines.
const SETTLING_FRAMES: usize = 5;

#[derive(Default)]
pub(super) struct History {
    pub recording: Recording,
    pub report: Report,
    /// Against the baseline, if there is one.
    pub comparison: Option<Comparison>,
    /// The graph's frames and the one chosen among them, held still since a click.
    pub held: Option<(Vec<Sample>, usize)>,
    /// The view and the name of the pass that the pointer is on.
    pub highlight: Option<(String, String)>,
    pub main_view: String,
    baseline: Option<Report>,
    /// The baseline was asked for, and so outlasts the edits.
    pinned: bool,
    settling: usize,
    stale_ms: f32,
    /// In the order first seen, which gives each its colour for good.
    pass_names: Vec<String>,
}

impl History {
    pub fn add(&mut self, renderer: &Renderer, sample: Sample) {
        self.stale_ms += sample.frame_ms;
        self.recording.add(renderer, sample);
        let samples = &mut self.recording.samples;
        // Views report at their own pace.
        // Without the main one, the others would pass for a very cheap frame.
        if let Some(partial) =
            samples.back_mut().filter(|last| last.views.iter().all(|view| view.0 != self.main_view))
        {
            partial.views.clear();
        }
        for (_, pass) in samples.back().into_iter().flat_map(Sample::passes) {
            if !self.pass_names.contains(&pass.name) {
                self.pass_names.push(pass.name.clone());
            }
        }
        if self.settling > 0 {
            self.settling -= 1;
            samples.clear();
            return;
        }
        samples.drain(..samples.len().saturating_sub(FRAMES));
        if self.stale_ms >= REFRESH_MS {
            self.report = self.recording.timings();
            self.stale_ms = 0.0;
            self.comparison =
                self.baseline.as_ref().map(|baseline| Comparison::new(baseline, &self.report));
        }
    }

    /// The frames so far no longer say what a frame costs.
    /// They become the baseline at the `first` edit, and the baseline goes with the `last`.
    pub fn restart(&mut self, first: bool, last: bool) {
        if !self.pinned && (first || last) {
            self.baseline = first.then(|| self.report.clone());
        }
        self.settling = SETTLING_FRAMES;
    }

    pub fn pin(&mut self) {
        self.baseline = Some(self.report.clone());
        self.pinned = true;
        self.recording.clear();
    }

    pub fn color(&self, pass: &str) -> Color32 {
        let index = self.pass_names.iter().position(|name| name == pass).unwrap_or(0);
        // Steps of the golden angle keep neighbours apart, however many there are.
        Hsva::new((0.55 + index as f32 * 0.381_966).fract(), 0.78, [0.72, 0.5][index % 2], 1.0)
            .into()
    }
}

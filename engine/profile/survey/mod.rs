//! What each technique costs, and how much nearer it brings the picture to the path tracer's.
//!
//! A survey goes a frame at a time, in views of its own, so a window can stay alive meanwhile.
//! One view keeps the user's settings and another flips each technique. They are timed in turns,
//! so that a machine that speeds up or slows down does so for both.

mod findings;
mod technique;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

pub use self::findings::{Finding, Findings};
pub use self::technique::{TECHNIQUES, Technique};
use web_time::Instant;

use super::Spread;
use super::flip::Seen;
use super::slow_work::{rehearse, twin};
use crate::asset::Image;
use crate::render::{AntiAliasing, Error, Quality, Renderer, Settings, Show, View};
use crate::scene::Scene;

/// As many as `Renderer::render_still` draws.
const TEMPORAL_FRAMES: u32 = 25;

/// How much a survey spends.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Larger pictures are compared at this size.
    pub longest_side: u32,
    /// These pairs of frames fill caches and raise the GPU's clocks, and are not counted.
    pub warm_up: u32,
    pub frames: u32,
}

impl Effort {
    pub fn suited_to(renderer: &Renderer) -> Self {
        match renderer.adapter().software {
            true => Self { longest_side: 320, warm_up: 2, frames: 7 },
            false => Self { longest_side: 960, warm_up: 10, frames: 50 },
        }
    }
}

/// A real-time picture, and where it differs from the reference.
pub struct Judged {
    pub picture: Image,
    pub error_map: Image,
}

/// `Some` is the index of the technique that is flipped, and `None` the user's own settings.
pub type Variant = Option<usize>;

#[derive(Clone, Copy)]
enum Task {
    Trace,
    /// Compiles what the variant needs, and finishes its bounced light.
    Bake(Variant),
    Judge(Variant),
    Time(usize),
}

pub struct Survey {
    findings: Findings,
    effort: Effort,
    /// The scene's objects and its clock, which must hold still.
    moment: (Arc<()>, f32),
    own: View,
    /// The path tracer's at first.
    other: View,
    tasks: VecDeque<Task>,
    task_count: usize,
    /// Of the first task: its steps so far, their wall time, and how much of it is done.
    steps: u32,
    spent_ms: f32,
    share: f32,
    pairs: Vec<[f32; 2]>,
    own_times: Vec<f32>,
    reference: Option<(Image, Seen)>,
    judged: Vec<(Variant, Judged)>,
}

/// The final picture, with the path tracer off.
pub(crate) fn real_time(mut settings: Settings) -> Settings {
    settings.show = Show::Final;
    settings.reference.enabled = false;
    settings
}

impl Survey {
    pub fn new(scene: &Scene, view: &View, effort: Effort) -> Self {
        let settings = real_time(view.settings);
        let row = |technique: &Technique| Finding {
            name: technique.name.to_owned(),
            key: technique.key.to_owned(),
            on: technique.is_on(&settings),
            skipped: technique.lack(scene, view).map(str::to_owned),
            ..Finding::default()
        };
        let rows: Vec<_> = TECHNIQUES.iter().map(row).collect();
        let mut busy: Vec<_> = (0..rows.len()).filter(|&at| rows[at].skipped.is_none()).collect();
        busy.sort_by_key(|&at| TECHNIQUES[at].turn());
        let weigh = |at| [Task::Bake(Some(at)), Task::Time(at), Task::Judge(Some(at))];
        let mut tasks = VecDeque::from([Task::Trace, Task::Bake(None), Task::Judge(None)]);
        tasks.extend(busy.into_iter().flat_map(weigh));

        let longest = view.size[0].max(view.size[1]);
        let scale = (effort.longest_side as f32 / longest as f32).min(1.0);
        let findings = Findings {
            timed_size: view.size,
            timed_frames: effort.frames,
            compared_size: view.size.map(|side| ((side as f32 * scale).round() as u32).max(1)),
            samples: settings.reference.samples,
            rows,
            ..Findings::default()
        };
        let mut traced = settings;
        traced.set_quality(Quality::Reference);
        traced.material_layers = true;
        let small = |settings| View { size: findings.compared_size, ..twin(view, settings) };
        Self {
            own: small(settings),
            other: small(traced),
            findings,
            effort,
            moment: (scene.objects.identity.clone(), scene.time()),
            task_count: tasks.len(),
            tasks,
            steps: 0,
            spent_ms: 0.0,
            share: 0.0,
            pairs: Vec::new(),
            own_times: Vec::new(),
            reference: None,
            judged: Vec::new(),
        }
    }

    /// Draws a frame or two and waits for them. It turns the renderer's profiling on.
    pub fn step(&mut self, renderer: &mut Renderer, scene: &Scene) -> Result<(), Error> {
        let Some(&task) = self.tasks.front() else { return Ok(()) };
        if !Arc::ptr_eq(&self.moment.0, &scene.objects.identity) || self.moment.1 != scene.time() {
            return Err(scene_changed());
        }
        renderer.set_profiling(true);
        // Other views' frames are no part of these times.
        renderer.wait()?;
        let share = match task {
            Task::Trace => self.trace(renderer, scene)?,
            Task::Bake(variant) => self.bake(renderer, scene, variant)?,
            Task::Judge(variant) => self.judge(renderer, scene, variant)?,
            Task::Time(technique) => self.time(renderer, scene, technique)?,
        };
        // The tracer or the bake began again, and might do so for ever.
        if share <= self.share {
            return Err(scene_changed());
        }
        self.share = share;
        self.steps += 1;
        if self.share >= 1.0 {
            self.tasks.pop_front();
            self.steps = 0;
            self.spent_ms = 0.0;
            self.share = 0.0;
        }
        Ok(())
    }

    fn trace(&mut self, renderer: &mut Renderer, scene: &Scene) -> Result<f32, Error> {
        // Only the last frame needs smoothing.
        self.other.settings.reference.denoise = false;
        if self.steps == 0 {
            rehearse(renderer, scene, &self.other)?;
        }
        self.findings.reference_ms += draw(renderer, scene, &self.other)?;
        let share = renderer.progress(&self.other);
        if share >= 1.0 {
            self.other.settings.reference = self.own.settings.reference;
            self.other.settings.reference.enabled = true;
            draw(renderer, scene, &self.other)?;
            let picture = renderer.read(&self.other)?;
            let seen = Seen::new(&picture);
            self.reference = Some((picture, seen));
            // This frees the tracer's targets.
            self.other = twin(&self.own, self.own.settings);
        }
        Ok(share)
    }

    fn bake(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        variant: Variant,
    ) -> Result<f32, Error> {
        if let Some(at) = variant.filter(|_| self.steps == 0) {
            self.other.settings = self.own.settings;
            for (key, value) in TECHNIQUES[at].edits(!self.findings.rows[at].on) {
                self.other.settings.set(key, value)?;
            }
        }
        let view = if variant.is_some() { &self.other } else { &self.own };
        let is_timed = view.settings.bounced_light.enabled && self.findings.bake_ms.is_none();
        if is_timed && self.steps == 0 {
            rehearse(renderer, scene, view)?;
        }
        self.spent_ms += draw(renderer, scene, view)?;
        let share = renderer.progress(view);
        if is_timed && share >= 1.0 {
            self.findings.bake_ms = Some(self.spent_ms);
        }
        Ok(share)
    }

    fn judge(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        variant: Variant,
    ) -> Result<f32, Error> {
        let view = if variant.is_some() { &mut self.other } else { &mut self.own };
        // Every picture gets the same jitter and noise, so that only the technique differs.
        if self.steps == 0 {
            view.size = self.findings.compared_size;
            view.cut();
        }
        draw(renderer, scene, view)?;
        let is_temporal = view.settings.anti_aliasing == AntiAliasing::Taa;
        let frames = if is_temporal { TEMPORAL_FRAMES } else { 1 };
        if self.steps + 1 < frames {
            return Ok((self.steps + 1) as f32 / frames as f32);
        }
        let picture = renderer.read(view)?;
        let (_, reference) = self.reference.as_ref().ok_or(Error::NotDrawn)?;
        let errors = reference.errors(&Seen::new(&picture));
        match variant {
            Some(at) => self.findings.rows[at].set_errors(self.findings.error, errors.mean()),
            None => self.findings.error = errors.mean(),
        }
        self.judged.push((variant, Judged { picture, error_map: errors.picture() }));
        Ok(1.0)
    }

    fn time(&mut self, renderer: &mut Renderer, scene: &Scene, at: usize) -> Result<f32, Error> {
        let Effort { warm_up, frames, .. } = self.effort;
        let mut times = [None; 2];
        // Each goes first in turn, in case going first costs something.
        for side in [0, 1].map(|side| (side + self.steps as usize) % 2) {
            let view = if side == 0 { &mut self.own } else { &mut self.other };
            view.size = self.findings.timed_size;
            if self.steps == 0 {
                view.cut();
            }
            draw(renderer, scene, view)?;
            times[side] = renderer.profile(view).and_then(|profile| profile.gpu_ms);
        }
        if self.steps >= warm_up {
            self.own_times.extend(times[0]);
            self.pairs.extend(times[0].zip(times[1]).map(<[f32; 2]>::from));
        }
        let share = (self.steps + 1) as f32 / (warm_up + frames) as f32;
        if share >= 1.0 {
            self.findings.rows[at].set_times(&std::mem::take(&mut self.pairs));
            self.findings.gpu_ms = Spread::of(self.own_times.iter().copied()).map(|it| it.median);
        }
        Ok(share)
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty()
    }

    /// From 0 to 1. The reference counts for a third.
    pub fn progress(&self) -> f32 {
        let finished = (self.task_count - self.tasks.len()) as f32 + self.share;
        (finished.min(1.0) + 2.0 * (finished - 1.0).max(0.0) / (self.task_count - 1) as f32) / 3.0
    }

    /// What the next step works on.
    pub fn activity(&self) -> String {
        match self.tasks.front() {
            None => "done".to_owned(),
            Some(Task::Trace) => "tracing the reference".to_owned(),
            Some(Task::Bake(None) | Task::Judge(None)) => {
                "drawing the real-time picture".to_owned()
            }
            Some(&(Task::Bake(Some(at)) | Task::Judge(Some(at)) | Task::Time(at))) => {
                format!("weighing {}", TECHNIQUES[at].name)
            }
        }
    }

    /// They fill in as it goes.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The path tracer's view, while its picture is still refining.
    pub fn tracer(&self) -> Option<&View> {
        self.reference.is_none().then_some(&self.other)
    }

    pub fn reference(&self) -> Option<&Image> {
        self.reference.as_ref().map(|(picture, _)| picture)
    }

    pub fn judged(&self, variant: Variant) -> Option<&Judged> {
        self.judged.iter().find(|(other, _)| *other == variant).map(|(_, judged)| judged)
    }

    /// The real-time picture, the reference and the error map, from left to right.
    pub fn side_by_side(&self) -> Option<Image> {
        let Judged { picture, error_map } = self.judged(None)?;
        let panels = [picture, self.reference()?, error_map];
        let [width, height] = picture.size();
        let pixel = |x: u32, y| panels[(x / width) as usize].pixel(x % width, y);
        Some(Image::from_fn([3 * width, height], pixel))
    }
}

fn scene_changed() -> Error {
    Error::Setting("the scene changed while it was being measured".to_owned())
}

/// Returns the frame's wall time in milliseconds.
fn draw(renderer: &mut Renderer, scene: &Scene, view: &View) -> Result<f32, Error> {
    let started = Instant::now();
    renderer.render(scene, view)?;
    renderer.wait_timed(started)
}

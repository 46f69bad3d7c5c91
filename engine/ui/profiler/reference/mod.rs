//! The Reference tab: runs a survey a little in each frame, and shows what it has so far.

mod gallery;
mod table;

use std::time::Duration;

use egui::{Button, ProgressBar, Ui};
use web_time::Instant;

use self::gallery::Gallery;
use super::edits::Edits;
use crate::asset::Image;
use crate::profile::{Effort, Findings, PAGE, Survey, Variant, real_time};
use crate::render::{Error, Renderer, Settings, View};
use crate::scene::{Camera, Scene};

/// How long a frame goes on taking steps.
const TURN: Duration = Duration::from_millis(25);
const ABOUT: &str = "Pauses the scene, path-traces this view, and finds what each technique costs \
    and how much of the difference it removes.";

#[derive(Default)]
pub(super) struct Reference {
    is_asked_for: bool,
    /// It goes once it is done, with all that its views hold on the GPU.
    survey: Option<Survey>,
    findings: Option<Findings>,
    /// What was measured.
    subject: Option<(Camera, [u32; 2], Settings)>,
    gallery: Gallery,
    /// The row under the pointer, whose pictures are shown.
    pointed_at: Variant,
    failure: String,
}

impl Reference {
    pub fn is_running(&self) -> bool {
        self.is_asked_for || self.survey.is_some()
    }

    /// The survey is of `view` as it stands, so drawing that again would show nothing new.
    pub fn is_measuring(&self, view: &View) -> bool {
        self.survey.is_some() && self.subject == Some((view.camera, view.size, view.settings))
    }

    pub fn advance(&mut self, renderer: &mut Renderer, scene: &Scene, view: &View) {
        if std::mem::take(&mut self.is_asked_for) {
            self.survey = Some(Survey::new(scene, view, Effort::suited_to(renderer)));
            self.subject = Some((view.camera, view.size, view.settings));
        }
        let Some(mut survey) = self.survey.take() else { return };
        match take_turn(&mut survey, renderer, scene) {
            Err(error) => *self = Self { failure: format!("Stopped: {error}."), ..Self::default() },
            Ok(refining) => {
                self.gallery.update(&survey, refining);
                self.findings = Some(survey.findings().clone());
                self.survey = (!survey.is_done()).then_some(survey);
            }
        }
    }

    /// Those so far, while the survey runs.
    pub fn findings(&self) -> Option<&Findings> {
        self.findings.as_ref()
    }

    pub fn show_pictures(&mut self, ui: &mut Ui) {
        self.findings.iter().for_each(|findings| self.gallery.show(ui, findings, self.pointed_at));
    }

    /// Starting a survey sets `paused`.
    pub fn show(&mut self, ui: &mut Ui, edits: &mut Edits, view: &View, paused: &mut bool) {
        ui.horizontal(|ui| self.controls(ui, edits, view, paused));
        if !self.failure.is_empty() {
            ui.colored_label(ui.visuals().error_fg_color, &self.failure);
        }
        let Some(findings) = &self.findings else {
            ui.label(ABOUT);
            return;
        };
        self.pointed_at = table::show(ui, findings, edits, &view.settings);
    }

    fn controls(&mut self, ui: &mut Ui, edits: &Edits, view: &View, paused: &mut bool) {
        if cfg!(target_family = "wasm") {
            ui.weak("Not in a browser, which cannot wait for the GPU.");
            return;
        }
        if let Some(survey) = &self.survey {
            let bar = ProgressBar::new(survey.progress()).text(survey.activity());
            if ui.button("Stop").clicked() {
                *self = Self::default();
            }
            ui.add(bar);
            return;
        }
        let label = if self.findings.is_some() { "Measure again" } else { "Measure" };
        let button = ui.add_enabled(view.name != PAGE, Button::new(label));
        if button.on_disabled_hover_text("No scene is shown").clicked() {
            *self = Self { is_asked_for: true, ..Self::default() };
            *paused = true;
        }
        let now = real_time(edits.over(view.settings));
        if self.subject.is_some_and(|(.., then)| real_time(then) != now) {
            ui.colored_label(ui.visuals().warn_fg_color, "The settings have changed since.");
        }
    }
}

/// Returns the reference so far, while that is being traced.
fn take_turn(
    survey: &mut Survey,
    renderer: &mut Renderer,
    scene: &Scene,
) -> Result<Option<Image>, Error> {
    let started = Instant::now();
    survey.step(renderer, scene)?;
    while !survey.is_done() && started.elapsed() < TURN {
        survey.step(renderer, scene)?;
    }
    survey.tracer().map(|view| renderer.read(view)).transpose()
}

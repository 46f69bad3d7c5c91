//! The profiler: one widget that is both an app's overlay and Studio's panel.
//!
//! Each frame, its host calls [`Profiler::begin_frame`], draws the main view through
//! [`Profiler::render`], and shows [`Profiler::ui`] and [`Profiler::over_picture`].
//! Other views are timed by being drawn at all.

mod edits;
mod graph;
mod history;
#[cfg(feature = "markup")]
mod inspector;
mod memory;
mod overlay;
mod passes;
mod picture;
mod probe;
mod reference;
mod reloads;
mod rows;
mod settings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use egui::{Button, RichText, Ui};
use web_time::Instant;

use self::edits::Edits;
use self::history::History;
#[cfg(feature = "markup")]
pub(crate) use self::inspector::{Outline, outline_elements};
pub use self::overlay::Claims;
use self::probe::Probe;
use self::reference::Reference;
use self::reloads::Reloads;
use crate::asset::{Folder, write_atomically};
use crate::profile::{Sample, milliseconds};
use crate::render::{Error, Renderer, View};
use crate::scene::Scene;

const STEP_SECONDS: f32 = 1.0 / 60.0;
const LEAST_ABSENCE_SECONDS: f32 = 1.0;
/// Wider than this, the tabs stand beside the summary and not under it.
const SIDE_BY_SIDE: f32 = 700.0;

#[derive(Default)]
pub struct Profiler {
    /// Where "Save run" writes. Empty is the working folder.
    pub folder: PathBuf,
    /// The project that holds that folder, if one does.
    pub project: Option<Folder>,
    /// The scene's clock stands still. Frames are still drawn and timed.
    pub paused: bool,
    stepping: bool,
    #[cfg(feature = "markup")]
    inspecting: bool,
    history: History,
    edits: Edits,
    tab: Tab,
    probe: Probe,
    reference: Reference,
    /// When this frame began, and how long it had taken when the profiler last heard from the host.
    frame: Option<(Instant, f32)>,
    last_seconds: f32,
    reloads: Reloads,
    message: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Passes,
    Picture,
    Memory,
    Settings,
    Reference,
}

impl Profiler {
    /// `seconds` have passed since the last frame. Returns how many should pass in the scene.
    pub fn begin_frame(&mut self, renderer: &mut Renderer, seconds: f32) -> f32 {
        renderer.set_profiling(true);
        // No time passes when egui repeats a frame.
        if seconds == 0.0 {
            return 0.0;
        }
        let before = std::mem::replace(&mut self.last_seconds, seconds);
        let idle = seconds - self.frame.map_or(0.0, |(_, cpu_ms)| cpu_ms / 1e3);
        // A window that is minimised or behind a system dialog draws nothing for a while.
        if idle > LEAST_ABSENCE_SECONDS.max(10.0 * before) {
            self.interrupt();
        }
        let last = self.frame.replace((Instant::now(), 0.0));
        // A survey's frames say nothing of the host's.
        if self.reference.is_running() {
            self.history.restart(false, false);
        } else if let Some((_, cpu_ms)) = last {
            self.history
                .add(renderer, Sample { frame_ms: seconds * 1e3, cpu_ms, ..Sample::default() });
        }
        match (std::mem::take(&mut self.stepping), self.paused) {
            (true, _) => STEP_SECONDS,
            (_, true) => 0.0,
            _ => seconds,
        }
    }

    /// Neither the time since the last frame nor the next few frames say what a frame costs: the
    /// profiler was hidden, or the scene has been built again.
    pub fn interrupt(&mut self) {
        self.frame = None;
        self.history.restart(false, false);
    }

    /// Pauses, and lets the next frame take a sixtieth of a second.
    pub fn step(&mut self) {
        self.paused = true;
        self.stepping = true;
    }

    /// Draws `view` with the profiler's edits, and leaves it as it was.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        view: &mut View,
    ) -> Result<(), Error> {
        self.history.main_view.clone_from(&view.name);
        let (outcome, is_recovering) = self.edits.lend(view, |view| {
            let shaders = reloads::own_shaders(view);
            self.reference.advance(renderer, scene, view);
            let outcome = match self.tab == Tab::Reference && self.reference.is_measuring(view) {
                true => Ok(()),
                false => renderer.render(scene, view),
            };
            (outcome, self.reloads.is_recovering(renderer, view, &shaders))
        });
        if is_recovering {
            self.interrupt();
        }
        outcome
    }

    /// Counts the time since the frame began as the CPU's. The last call in a frame stands.
    pub(crate) fn note_cpu_time(&mut self) {
        if let Some((began, cpu_ms)) = &mut self.frame {
            *cpu_ms = began.elapsed().as_secs_f32() * 1e3;
        }
    }

    /// The summary and the tabs, in whatever room `ui` has.
    pub fn ui(&mut self, ui: &mut Ui, renderer: &mut Renderer, view: &mut View) {
        self.note_cpu_time();
        let before = self.edits.clone();
        ui.spacing_mut().item_spacing.y = 3.0;
        if ui.available_width() > SIDE_BY_SIDE {
            ui.columns_const(|[left, right]| {
                egui::ScrollArea::vertical()
                    .id_salt("summary")
                    .show(left, |ui| self.summary(ui, renderer, view));
                self.tabs(right, renderer, view);
            });
        } else {
            self.summary(ui, renderer, view);
            self.tabs(ui, renderer, view);
        }
        if self.edits != before {
            self.history.restart(before == Edits::default(), self.edits == Edits::default());
        }
        ui.ctx().request_repaint();
    }

    /// Draws the pixel probe and the frozen frustum.
    /// `picture` is where the view is shown, on the painter's layer.
    pub fn over_picture(
        &mut self,
        painter: &egui::Painter,
        picture: egui::Rect,
        renderer: &mut Renderer,
        view: &View,
    ) {
        self.edits.frozen.iter().for_each(|frozen| frozen.outline(painter, picture, view.camera));
        if self.tab == Tab::Picture {
            self.probe.show(painter, picture, self.edits.target.as_deref(), renderer, view);
        }
    }

    fn summary(&mut self, ui: &mut Ui, renderer: &mut Renderer, view: &mut View) {
        self.toolbar(ui, renderer, view);
        // Here the pictures stay in sight while their table scrolls.
        if self.tab == Tab::Reference && self.reference.findings().is_some() {
            return self.reference.show_pictures(ui);
        }
        self.headline(ui, renderer, view);
        graph::show(ui, &mut self.history);
    }

    fn tabs(&mut self, ui: &mut Ui, renderer: &mut Renderer, view: &mut View) {
        ui.horizontal_wrapped(|ui| {
            // Close enough for the undo button to share their line.
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for tab in [Tab::Passes, Tab::Picture, Tab::Memory, Tab::Settings, Tab::Reference] {
                ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
            }
            let undo = Button::new(RichText::new("Undo edits").color(ui.visuals().warn_fg_color));
            if self.edits != Edits::default() && ui.add(undo).clicked() {
                self.edits = Edits::default();
            }
        });
        ui.separator();
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink([false, true]).show(
            ui,
            |ui| match self.tab {
                Tab::Passes => {
                    passes::show(ui, &mut self.history, &mut self.edits.skipped, &view.name)
                }
                Tab::Picture => picture::show(ui, &mut self.edits, renderer, view),
                Tab::Memory => memory::show(ui, renderer, view),
                Tab::Settings => settings::show(ui, &mut self.edits, &view.settings),
                Tab::Reference => self.reference.show(ui, &mut self.edits, view, &mut self.paused),
            },
        );
    }

    fn toolbar(&mut self, ui: &mut Ui, renderer: &mut Renderer, view: &mut View) {
        ui.horizontal_wrapped(|ui| {
            let pause = ui.add(Button::new("Pause").selected(self.paused));
            self.paused ^=
                pause.on_hover_text("Stop the scene's clock, and keep drawing").clicked();
            if ui.button("Step").on_hover_text("One sixtieth of a second").clicked() {
                self.step();
            }
            if ui.button("Set baseline").on_hover_text("Show each pass's change from now").clicked()
            {
                self.history.pin();
            }
            // A page has no folder to save in, and no RenderDoc.
            if !cfg!(target_family = "wasm") {
                let about = "The graph's frames, as a report and a Perfetto trace";
                if ui.button("Save run").on_hover_text(about).clicked() {
                    let saved = self.save(renderer, view);
                    self.message = saved.unwrap_or_else(|error| error.to_string());
                }
                if ui.button("RenderDoc").on_hover_text("Capture the next frame").clicked() {
                    self.capture(renderer);
                }
            }
            #[cfg(feature = "markup")]
            inspector::switch(ui, &mut self.inspecting);
        });
        if self.reloads.is_baking() {
            ui.small("A shader has changed. Timing resumes once the bounced light is baked again.");
        }
        if !self.message.is_empty() {
            ui.small(&self.message);
        }
    }

    pub fn capture(&mut self, renderer: &mut Renderer) {
        renderer.capture_next_frame();
        self.message =
            "Asked for a capture. It is taken only if RenderDoc launched this program.".to_owned();
    }

    fn save(
        &mut self,
        renderer: &Renderer,
        view: &mut View,
    ) -> Result<String, crate::asset::Error> {
        let mut paths = (1..).map(|number| self.folder.join(format!("run-{number:03}.json")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        let recording = &self.history.recording;
        let report = self.edits.lend(view, |view| recording.report(renderer, view, ""));
        let write = |file: &Path, text: String| match &self.project {
            Some(project) => project.write(file, text),
            None => write_atomically(file, text),
        };
        write(&path, report.to_json() + "\n")?;
        write(&path.with_extension("trace.json"), recording.trace(&report).to_string())?;
        Ok(format!("Saved {} and its trace", path.display()))
    }

    fn headline(&self, ui: &mut Ui, renderer: &Renderer, view: &View) {
        let report = &self.history.report;
        let [width, height] = view.size;
        let rate = milliseconds(report.frame_ms.as_ref().map(|frame| 1e3 / frame.mean), 0);
        ui.add(
            egui::Label::new(format!(
                "{rate} fps · {width}×{height} · {}",
                renderer.adapter().name
            ))
            .truncate(),
        );
        rows::heading(ui, "ms", &["median", "mean", "p99", "max"]);
        for (name, spread) in
            [("Frame", &report.frame_ms), ("CPU", &report.cpu_ms), ("GPU", &report.gpu_ms)]
        {
            let figures =
                spread.as_ref().map(|spread| [spread.median, spread.mean, spread.p99, spread.max]);
            let cells = figures.map_or(vec![rows::time(None)], |figures| {
                figures.map(Some).map(rows::time).to_vec()
            });
            rows::Row::new(ui).name(name).cells(cells);
        }
    }
}

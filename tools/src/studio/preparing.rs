//! Models being prepared on a thread, so that the window stays alive meanwhile.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{ProgressBar, RichText, Ui};
use ferrite::asset::Pack;
use ferrite::render::prepare_model;
use ferrite::scene::Scene;

use super::theme;
use crate::prepare;

const BAR_WIDTH: f32 = 160.0;
const REFRESH: Duration = Duration::from_millis(100);

pub struct Preparing {
    thread: JoinHandle<()>,
    /// The bits of a share, from 0 to 1.
    done: Arc<AtomicU32>,
}

impl Preparing {
    pub fn imported(packs: &[Pack], paths: Vec<String>) -> Self {
        let packs = packs.to_vec();
        Self::start(move |progress| prepare::imported(&packs, &paths, progress))
    }

    pub fn scene(scene: &Scene) -> Self {
        let mut seen = HashSet::new();
        let models = scene.objects.iter().map(|(_, object)| &object.model);
        let models =
            Vec::from_iter(models.filter(|model| seen.insert(Arc::as_ptr(model))).cloned());
        Self::start(move |progress| {
            prepare::each(&models, progress, |model, progress| prepare_model(model, progress));
        })
    }

    pub fn start(work: impl FnOnce(&dyn Fn(f32)) + Send + 'static) -> Self {
        let done = Arc::new(AtomicU32::default());
        let shared = done.clone();
        let progress = move |share: f32| shared.store(share.to_bits(), Ordering::Relaxed);
        Self { thread: std::thread::spawn(move || work(&progress)), done }
    }

    pub fn is_busy(&self) -> bool {
        !self.thread.is_finished()
    }

    pub fn show(&self, ui: &mut Ui) {
        let done = f32::from_bits(self.done.load(Ordering::Relaxed));
        show_progress(ui, "Preparing models and textures", done);
    }
}

pub fn show_progress(ui: &mut Ui, activity: &str, done: f32) {
    ui.scope(|ui| {
        // The usual track is the colour of what lies behind this one.
        ui.visuals_mut().extreme_bg_color = theme::RAISED;
        let bar = ProgressBar::new(done).desired_width(BAR_WIDTH).desired_height(6.0);
        ui.add(bar.fill(theme::ACCENT));
    });
    ui.label(RichText::new(activity).small().color(theme::MUTED));
    ui.request_repaint_after(REFRESH);
}

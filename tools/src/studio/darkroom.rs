//! Pictures that take long are drawn on a thread, with a renderer of their own, so that the window
//! stays alive meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, anyhow};
use egui::{RichText, Ui};
use ferrite::locker::Recipe;
use ferrite::render::{Quality, Renderer};

use super::session::Session;
use super::theme;

/// A picture of more pixels than this is slow at any quality.
const MOST_QUICK_PIXELS: u64 = 1024 * 1024;
const REFRESH: Duration = Duration::from_millis(250);

/// What is left to do once the pictures are drawn. It returns whether it worked.
pub type Saving = Box<dyn FnOnce(&mut Session) -> bool + Send>;

/// Dropping it stops the work.
pub struct Darkroom {
    label: String,
    thread: Option<JoinHandle<anyhow::Result<Saving>>>,
    watch: Arc<Watch>,
}

#[derive(Default)]
pub struct Watch {
    percent: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Watch {
    /// Takes how much is done, from 0 to 1, and returns whether to go on.
    pub fn report(&self, done: f32) -> bool {
        self.percent.store((100.0 * done) as u32, Ordering::Relaxed);
        !self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Drop for Darkroom {
    fn drop(&mut self) {
        self.watch.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Session {
    /// Draws at once if `recipe` is quick. Returns whether the work is done or under way.
    pub fn develop(
        &mut self,
        renderer: &mut Renderer,
        label: String,
        recipe: &Recipe,
        draw: impl FnOnce(&mut Renderer, &Watch) -> anyhow::Result<Saving> + Send + 'static,
    ) -> bool {
        let pixels = u64::from(recipe.size[0]) * u64::from(recipe.size[1]);
        if pixels <= MOST_QUICK_PIXELS && recipe.quality < Some(Quality::High) {
            let drawn = draw(renderer, &Watch::default());
            return self.report(drawn).is_some_and(|save| save(self));
        }
        if let Some(Darkroom { label, .. }) = &self.darkroom {
            let busy = anyhow!("{label}: wait for that, or cancel it");
            return self.report::<()>(Err(busy)).is_some();
        }
        let options = renderer.options().clone();
        let watch = Arc::new(Watch::default());
        let shared = watch.clone();
        let thread =
            std::thread::spawn(move || draw(&mut Renderer::with_options(&options)?, &shared));
        self.darkroom = Some(Darkroom { label, thread: Some(thread), watch });
        self.message = None;
        self.revision += 1;
        true
    }

    /// Shows the progress in the status bar, and saves what has been drawn.
    pub fn tend_darkroom(&mut self, ui: &mut Ui) {
        let Some(darkroom) = &mut self.darkroom else { return };
        ui.request_repaint_after(REFRESH);
        if let Some(thread) = darkroom.thread.take_if(|thread| thread.is_finished()) {
            let drawn = thread.join().ok().with_context(|| format!("{} failed", darkroom.label));
            self.darkroom = None;
            if let Some(save) = self.report(drawn.flatten()) {
                save(self);
            }
            return;
        }
        let is_cancelled = ui.small_button("Cancel").clicked();
        let percent = darkroom.watch.percent.load(Ordering::Relaxed);
        let text = RichText::new(format!("{}: {percent}%", darkroom.label));
        ui.label(text.small().color(theme::ACCENT));
        if is_cancelled {
            self.darkroom = None;
            self.inform("Cancelled, and nothing was saved".to_owned());
        }
    }
}

//! Feeds Automatic quality with the world's frame times, and follows what it chooses.

use ferrite::render::Renderer;

use super::Game;
use crate::quality::Quality;

/// With no timestamps, a frame that is on time counts as fitting, with no room for more.
const UNTIMED_WORLD_SHARE: f32 = 0.75;

impl Game {
    /// `None` for Automatic.
    pub(super) fn fixed_quality(&self) -> Option<Quality> {
        self.forced_quality.or(self.store.settings().quality)
    }

    pub(super) fn choose_quality(&mut self) {
        let wanted = self.fixed_quality().unwrap_or(self.automatic.rung().quality);
        self.quality = wanted.min(self.best_compiled);
    }

    /// Hears how the shaders that compile behind the title are getting on.
    pub(super) fn follow_compiler(&mut self, renderer: &mut Renderer) {
        if renderer.compiled() == 1.0 && self.best_compiled < Quality::High {
            tracing::debug!("High quality is ready");
            self.best_compiled = Quality::High;
            self.world_is_still = false;
        }
    }

    /// The share of the world's resolution that is drawn: all of it, unless the pace is kept.
    pub fn render_scale(&self) -> f32 {
        let is_paced = self.fixed_quality().is_none() && self.measured_frame.is_some();
        if is_paced { self.automatic.rung().render_scale } else { 1.0 }
    }

    /// Call it once a frame, with the renderer profiling. `seconds` is how long the last one took.
    pub fn keep_pace(&mut self, renderer: &Renderer, seconds: f32, display_seconds: f32) {
        // Behind a menu the world costs less than it will, and a profiler is owed a steady subject.
        let is_typical = self.blur == 0.0 && self.profiling.profiler.is_none();
        let is_typical = is_typical && self.best_compiled == Quality::High;
        let Some(profile) = renderer.profile(&self.world.view) else { return };
        let is_new = self.measured_frame.replace(profile.frame) != Some(profile.frame);
        if is_new && is_typical && self.fixed_quality().is_none() {
            let display_ms = display_seconds * 1e3;
            let by_the_clock = seconds * 1e3 * UNTIMED_WORLD_SHARE;
            self.automatic.measure(profile.gpu_ms.unwrap_or(by_the_clock), display_ms);
            self.choose_quality();
        }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }
}

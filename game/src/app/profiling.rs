//! The profiler's overlay, and the keys for graphics programmers. These keys cannot be rebound.

use std::path::PathBuf;

use anyhow::Result;
use egui::Context;
use ferrite::app::{Button, Frame, Input, Key};
use ferrite::scene::SceneFile;
use ferrite::ui::{Claims, Profiler};

use super::Game;
use crate::run::Run;
use crate::ui::screens::Screen;
use crate::world::World;

const KEYS: &str = if cfg!(target_family = "wasm") {
    // There F5 reloads the page.
    "F3 close · F4 pause"
} else {
    "F3 close · F4 pause · F5 step · F6 save this moment as a scene · F7 RenderDoc"
};

#[derive(Default)]
pub struct Profiling {
    /// Where moments and runs are saved. Empty is the working folder.
    pub folder: PathBuf,
    /// While the overlay is open.
    pub(super) profiler: Option<Profiler>,
}

/// What is left of a frame for the game, once the profiler has taken its part.
pub(super) struct Leftovers {
    pub seconds: f32,
    pub input: Input,
    /// The pointer is not on the overlay.
    pub pointer: bool,
}

impl Game {
    pub(super) fn begin_profiling(&mut self, context: &Context, frame: &mut Frame) -> Leftovers {
        let input = frame.input;
        for &button in input.presses().iter() {
            self.press_profiling_key(button, frame);
        }
        let is_automatic = self.fixed_quality().is_none();
        let Some(profiler) = &mut self.profiling.profiler else {
            frame.renderer.set_profiling(is_automatic);
            return Leftovers { seconds: frame.seconds, input: input.clone(), pointer: true };
        };
        let claims = Claims::of_overlay(context);
        Leftovers {
            seconds: profiler.begin_frame(frame.renderer, frame.seconds),
            input: input.without(claims),
            pointer: !claims.pointer,
        }
    }

    fn press_profiling_key(&mut self, button: Button, frame: &mut Frame) {
        let Button::Key(key) = button else { return };
        let Profiling { folder, profiler } = &mut self.profiling;
        match (key, profiler) {
            (Key::F3, closed @ None) => {
                closed.insert(Profiler::default()).folder = folder.join("profiles")
            }
            (Key::F3, open) => *open = None,
            (Key::F4, Some(profiler)) => profiler.paused ^= true,
            (Key::F5, Some(profiler)) => profiler.step(),
            (Key::F6, _) => self.save_moment(),
            (Key::F7, Some(profiler)) => profiler.capture(frame.renderer),
            (Key::F7, None) => frame.renderer.capture_next_frame(),
            _ => {}
        }
    }

    fn save_moment(&mut self) {
        let stem = self.profiling.folder.join("moments").join("moment");
        match SceneFile::save_moment(&self.world.scene, &self.world.view, &stem) {
            Ok(path) => {
                tracing::info!("saved {}", path.display());
                self.notices.say(format!("Saved {}", path.display()), ferrite::Color::WHITE);
            }
            Err(error) => self.report_error("The moment was not saved", &error.into()),
        }
    }

    pub(super) fn render_world(&mut self, frame: &mut Frame) -> Result<()> {
        let World { scene, view, .. } = &mut self.world;
        Ok(match &mut self.profiling.profiler {
            Some(profiler) => profiler.render(frame.renderer, scene, view),
            None => frame.renderer.render(scene, view),
        }?)
    }

    pub(super) fn show_profiler(&mut self, context: &Context, frame: &mut Frame) {
        let Some(profiler) = &mut self.profiling.profiler else { return };
        context.set_cursor_icon(egui::CursorIcon::Default);
        profiler.overlay(context, Some(KEYS), frame.renderer, &mut self.world.view);
    }

    /// Plays `run` from where it stands.
    pub fn replace_run(&mut self, run: Run) -> Result<()> {
        let size = self.world.view.size;
        self.world = World::new(&self.content, &run)?;
        self.run = run;
        self.world.view.size = size;
        self.steps_since_outcome = 0;
        self.world_is_still = false;
        self.appraiser = Default::default();
        self.notices = Default::default();
        self.show(Screen::Playing);
        Ok(())
    }

    pub fn world_view(&self) -> &ferrite::render::View {
        &self.world.view
    }
}

//! The window's first seconds: a bar fills while the game rehearses, and then the game takes over.

use anyhow::Result;
use ferrite::app::{App, Failure, Frame};
use ferrite::render::{Adapter, GraphicsApi, Renderer};

use super::Game;
use crate::quality::Quality;
use crate::ui::{self, Icons, loading_screen};
use crate::world::Rehearsal;

/// The bar needs no more frames than this, and the compilers need the processor.
const SECONDS_BETWEEN_FRAMES: f32 = 0.05;

pub struct Launch {
    /// Called after the game's own first frame.
    pub when_ready: Option<Box<dyn FnOnce()>>,
    game: Game,
    /// `None` once it is over.
    rehearsal: Option<Rehearsal>,
    has_begun: bool,
    /// What is compiled behind the title, in case the quality changes.
    later: Vec<Quality>,
}

impl Launch {
    /// FXC takes many times longer over High than over the rest, and keeps nothing for the next
    /// launch. So on DX12, play begins at Medium at best, and High follows when it is ready.
    pub fn new(mut game: Game, adapter: &Adapter) -> Self {
        let is_slow = adapter.api == GraphicsApi::Dx12;
        let mut later = Vec::new();
        if !adapter.software && (is_slow || game.fixed_quality().is_none()) {
            later.extend([Quality::Low, Quality::Medium]);
        }
        if is_slow && (!adapter.software || game.quality == Quality::High) {
            later.push(Quality::High);
            game.best_compiled = Quality::Medium;
        }
        game.choose_quality();
        let rehearsal = Some(Rehearsal::new(game.quality));
        Self { when_ready: None, game, rehearsal, has_begun: false, later }
    }
}

impl App for Launch {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        let Self { game, rehearsal: Some(rehearsal), has_begun, later, .. } = self else {
            self.game.frame(frame)?;
            self.when_ready.take().into_iter().for_each(|tell| tell());
            return Ok(());
        };
        // The first frame is shown before any work is done.
        if std::mem::replace(has_begun, true) {
            rehearsal.advance(&game.content, &game.run, frame.renderer)?;
        }
        let context = frame.egui();
        game.arrange_window(&context, frame);
        context.set_zoom_factor(ui::scale(frame.size) / frame.scale());
        let icons = Icons::new();
        let mut canvas = game.canvas(&context, &icons);
        let (activity, done) = rehearsal.progress();
        tracing::trace!("loading: {activity}, {done:.2}");
        loading_screen(&mut canvas, activity, done);
        context.layer_painter(egui::LayerId::background()).extend(canvas.into_shapes());

        if rehearsal.is_waiting() && !cfg!(target_family = "wasm") {
            frame.sleep_until_input();
            context.request_repaint_after_secs(SECONDS_BETWEEN_FRAMES);
        } else if rehearsal.is_over() {
            later.iter().try_for_each(|&quality| rehearsal.start_on(quality, frame.renderer))?;
            self.rehearsal = None;
        }
        Ok(())
    }

    fn closing(&mut self) {
        self.game.closing();
    }

    fn hidden(&mut self) {
        self.game.hidden();
    }
}

impl Game {
    /// What a launch does, with no window. Call it once, before the first frame.
    pub fn rehearse(&self, renderer: &mut Renderer) -> Result<()> {
        let mut rehearsal = Rehearsal::new(self.quality);
        while !rehearsal.is_over() {
            rehearsal.advance(&self.content, &self.run, renderer)?;
            if rehearsal.is_waiting() {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
        }
        Ok(())
    }
}

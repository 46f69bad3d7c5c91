//! Compiling a frame's pipelines before it is drawn, while a loading screen keeps moving.

use super::Renderer;
use crate::render::{Error, View};
use crate::scene::Scene;

impl Renderer {
    /// Starts compiling, on every core, the pipelines that the first frame of `view` lacks, and
    /// draws nothing. Otherwise a frame compiles them one by one, which on DX12 takes seconds.
    ///
    /// A frame that needs one sooner waits for it, and reports any error in it.
    /// The view forgets its earlier frames, so call this before it is shown.
    pub fn compile_ahead(&mut self, scene: &Scene, view: &View) -> Result<(), Error> {
        self.check(scene, view)?;
        let was_filtered = self.environments.has(&scene.sky);
        self.pipelines.is_planning = true;
        let planned = self.draw(scene, view, false);
        self.pipelines.is_planning = false;
        // These took the plan's passes for done.
        if !was_filtered {
            self.environments.forget(&scene.sky);
        }
        self.forget_history(view);
        planned
    }

    /// How much of what [`Self::compile_ahead`] started is done, from 0 to 1. It does not wait.
    /// A browser has no threads, so there each call hands it one more pipeline.
    pub fn compiled(&mut self) -> f32 {
        self.pipelines.progress()
    }
}

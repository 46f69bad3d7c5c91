//! Drawing a page, which is profiled as a view of its own.

use std::sync::{Mutex, PoisonError};

use web_time::Instant;

use super::{Renderer, ViewState};
use crate::asset::ViewTarget;
use crate::gpu::{Binder, Recorder, Target, key_of};
use crate::render::Error;
use crate::render::canvas::{self, Canvas, PageTimes, Painter, Repaint};

impl Renderer {
    /// What the canvas is painted into. One that is not the last is blank.
    pub(crate) fn canvas_target(&mut self, canvas: &Canvas) -> Result<Target, Error> {
        canvas::target(&self.gpu, &mut self.content.textures, canvas)
    }

    /// How many frames a view or a page has drawn.
    pub(crate) fn frames_of(&self, view: &ViewTarget) -> u64 {
        self.views.get(key_of(&view.0)).map_or(0, |state| state.frames)
    }

    /// With no parts, it submits nothing, unless the times are wanted.
    pub(crate) fn paint(
        &mut self,
        canvas: &Canvas,
        repaint: &Repaint,
        times: PageTimes,
    ) -> Result<(), Error> {
        let parts = &repaint.parts;
        if parts.is_empty() && !self.profiling {
            return Ok(());
        }
        let started = Instant::now();
        let target = self.canvas_target(canvas)?;
        self.sweep();
        let Self { gpu, content, .. } = self;
        let state = self.views.get_or_insert(&canvas.target.0, ViewState::default);
        state.name.clone_from(&canvas.name);
        if self.profiling {
            state.timer.begin_frame(gpu);
        }
        state.pool.next_frame();
        let binder = Binder::new(gpu, &mut self.library, &mut self.pipelines);
        let mut recorder = Recorder::new(&canvas.name, binder, &mut state.pool, &mut state.timer);
        if self.profiling {
            for (name, time) in [("script", times.script), ("layout", times.layout)] {
                recorder.copy(name, |_| {});
                recorder.add_cpu_time(time);
            }
        }
        if !parts.is_empty() {
            let painter = self.painter.get_or_insert_with(|| Mutex::new(Painter::new(gpu)));
            let painter = painter.get_mut().unwrap_or_else(PoisonError::into_inner);
            painter.paint(
                &mut recorder,
                &mut content.textures,
                canvas,
                &target,
                repaint,
                times.paint,
            )?;
        }
        let no_draws = recorder.scratch("no draws", 4, wgpu::BufferUsages::COPY_SRC);
        recorder.submit(&no_draws)?;
        let all = times.script + times.layout + times.paint + started.elapsed();
        state.timer.end_frame(gpu, all.as_secs_f32() * 1e3);
        state.frames += u64::from(!parts.is_empty());
        Ok(())
    }
}

//! Gives each dispatch and draw its pipeline and its resources.

use std::sync::Arc;

use super::pipelines::Compiled;
use super::{Gpu, Input, Inputs, Pipelines, Program};
use crate::error::Error;
use crate::wgsl::{Library, Module};

/// Finds pipelines, and binds their resources by name.
pub(crate) struct Binder<'a> {
    pub(super) gpu: &'a Gpu,
    library: &'a mut Library,
    pipelines: &'a mut Pipelines,

    /// The first thing to go wrong.
    /// It is kept for the frame's end, so that passes need not check each step.
    pub(super) failure: Option<Error>,
}

impl<'a> Binder<'a> {
    pub fn new(gpu: &'a Gpu, library: &'a mut Library, pipelines: &'a mut Pipelines) -> Self {
        Self { gpu, library, pipelines, failure: None }
    }

    pub(super) fn is_planning(&self) -> bool {
        self.pipelines.is_planning
    }

    fn keep_failure<T>(failure: &mut Option<Error>, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| _ = failure.get_or_insert(error)).ok()
    }

    pub(super) fn module(&mut self, shader: &'static str) -> Option<Arc<Module>> {
        Self::keep_failure(&mut self.failure, self.library.module(shader))
    }

    pub(super) fn bind(
        &mut self,
        module: &Arc<Module>,
        program: Program,
        inputs: Inputs,
    ) -> Option<(&Compiled, wgpu::BindGroup)> {
        if self.is_planning() {
            self.pipelines.start_compiling(self.gpu, module, program);
            return None;
        }
        let find = |name: &str| inputs.find(name);
        let pipeline =
            Self::keep_failure(&mut self.failure, self.pipelines.get(self.gpu, module, program))?;
        let group = Self::keep_failure(&mut self.failure, pipeline.bind_group(self.gpu, find))?;
        Some((&pipeline.compiled, group))
    }
}

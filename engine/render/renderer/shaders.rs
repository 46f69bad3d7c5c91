//! Keeping shaders up to date with their files, and never stopping for a bad edit.

use std::collections::BTreeMap;

use super::Renderer;
use crate::render::{Error, Shader, View};

impl Renderer {
    /// What is wrong with shader files that were edited while in use, as `file:line: cause`.
    pub fn shader_errors(&self) -> Vec<String> {
        let of_views = self.views.values().flat_map(|state| state.shader_errors.clone());
        let mut errors: Vec<_> = self.library.errors().chain(of_views).collect();
        // One mistake in a shared file breaks several passes, and is listed once.
        errors.sort();
        errors.dedup();
        errors
    }

    /// The fingerprint of each of the engine's shader files that is not as the binary has it.
    #[doc(hidden)]
    pub fn edited_shaders(&self) -> BTreeMap<String, String> {
        self.library.root.differences()
    }

    /// Changes whenever one of the engine's shaders is reloaded.
    pub(crate) fn shader_generation(&self) -> u32 {
        self.library.generation
    }

    /// Draws with every edit so far. If that fails, draws without those that are new.
    pub(super) fn with_latest_shaders(
        &mut self,
        view: &View,
        draw: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let known = self.shader_errors();
        self.library.reload();
        view.shaders().try_for_each(|shader| shader.reload(&self.library.root))?;
        let mut outcome = draw(self);
        if let Err(error) = &outcome {
            let of_view = view.shaders().filter(|shader| shader.roll_back(error)).count();
            if self.library.roll_back(error) > 0 || of_view > 0 {
                outcome = draw(self);
            }
        }
        if outcome.is_ok() {
            self.library.confirm();
            view.shaders().for_each(Shader::confirm);
        }
        let state = self.views.get_or_insert(&view.target.0, Default::default);
        state.shader_errors = view.shaders().filter_map(Shader::error).collect();
        for error in self.shader_errors().iter().filter(|error| !known.contains(error)) {
            tracing::error!("{error}");
        }
        outcome
    }
}

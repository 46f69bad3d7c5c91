//! Checking a project in full. Its scene files can be loaded only from this layer.

use crate::asset::{Entry, Error, Findings, Project};
use crate::scene::SceneFile;

impl Project {
    /// The scan's [`problems`](Self::problems), and every error and warning from loading each of
    /// the project's assets.
    pub fn check(&self) -> Vec<Error> {
        let Findings { errors, warnings } = self.examine(|_| true);
        errors.into_iter().chain(warnings).collect()
    }

    /// As [`check`](Self::check), loading only the chosen assets.
    pub fn examine(&self, chosen: impl Fn(&Entry) -> bool) -> Findings {
        self.examine_with(chosen, |packs, file| SceneFile::open_in(packs, file).err())
    }
}

//! Finding what needs attention.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{Entry, Event, Project};
use crate::asset::{Assets, Error, Kind, Pack};
use crate::scene::SceneFile;

impl Project {
    /// The project as it would be after a scan, and what that scan would do.
    /// Nothing is written, so do not edit it.
    pub fn preview(
        folder: impl AsRef<Path>,
        beneath: Vec<Pack>,
    ) -> Result<(Self, Vec<Event>), Error> {
        let mut project = Self::unscanned(folder.as_ref(), beneath)?;
        let plan = project.plan();
        let drafted = project.own_pack().with_drafts(plan.drafts());
        project.assets = Arc::new(Assets::new(
            project.assets.packs()[..project.beneath.len()].iter().cloned().chain([drafted]),
        ));
        project.has_unwritten_moves = plan
            .events
            .iter()
            .any(|event| matches!(event, Event::Moved { .. } | Event::Relinked { .. }));
        Ok((project, plan.events))
    }

    /// The scan's [`problems`](Self::problems), and every error and warning from loading each of
    /// the project's assets.
    pub fn check(&self) -> Vec<Error> {
        let (errors, warnings) = self.examine(|_| true);
        errors.into_iter().chain(warnings).collect()
    }

    /// As [`check`](Self::check), loading only the chosen assets, and with the warnings apart from
    /// the errors.
    pub fn examine(&self, chosen: impl Fn(&Entry) -> bool) -> (BTreeSet<Error>, BTreeSet<Error>) {
        let mut errors = BTreeSet::from_iter(self.problems().iter().cloned());
        let mut warnings = BTreeSet::new();
        // A cache of its own, emptied as it goes, so that a large project needs no more memory than
        // its largest asset.
        let assets = Assets::new(self.assets.packs().iter().cloned());
        assets.refresh_knowing(Some(self.catalogue.whereabouts.clone()));
        for entry in self.entries().iter().filter(|entry| !entry.read_only && chosen(entry)) {
            let (mut error, remarks) = assets.examine(&entry.path, entry.kind);
            if entry.kind == Kind::Scene && !self.has_unwritten_moves {
                error =
                    SceneFile::open_in(self.assets.packs(), &self.root().join(&entry.path)).err();
            }
            // One message for a missing file is enough.
            errors.extend(
                error.filter(|error| {
                    !self.problems().iter().any(|known| known.file() == error.file())
                }),
            );
            warnings.extend(remarks);
            assets.trim();
        }
        (errors, warnings)
    }
}

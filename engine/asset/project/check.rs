//! Finding what needs attention.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{Entry, Event, Project};
use crate::asset::{Assets, Error, Kind, Model, Pack};

/// What loading a project's assets turned up.
pub struct Findings {
    /// These include the scan's problems.
    pub errors: BTreeSet<Error>,
    /// About assets that load all the same.
    pub warnings: BTreeSet<Error>,
}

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
        let beneath = project.assets.packs()[..project.beneath.len()].iter().cloned();
        project.assets = Arc::new(Assets::new(beneath.chain([drafted])));
        project.has_unwritten_moves = plan
            .events
            .iter()
            .any(|event| matches!(event, Event::Moved { .. } | Event::Relinked { .. }));
        Ok((project, plan.events))
    }

    /// Loads the chosen assets. `scene_error` says why a scene file in these packs will not load.
    pub(crate) fn examine_with(
        &self,
        chosen: impl Fn(&Entry) -> bool,
        scene_error: impl Fn(&[Pack], &Path) -> Option<Error>,
    ) -> Findings {
        self.examine_each(chosen, |assets, entry, error| match entry.kind {
            Kind::Scene if !self.has_unwritten_moves => {
                scene_error(assets.packs(), &self.root().join(&entry.path))
            }
            _ => error,
        })
    }

    /// Loads the chosen models, and lends `visit` each sound one while it is in memory.
    pub fn examine_models(
        &self,
        chosen: impl Fn(&Entry) -> bool,
        mut visit: impl FnMut(&Arc<Model>),
    ) -> Findings {
        let chosen = |entry: &Entry| entry.kind == Kind::Model && chosen(entry);
        self.examine_each(chosen, |assets, entry, error| {
            assets.model_unlogged(&entry.path).iter().for_each(&mut visit);
            error
        })
    }

    /// `review` follows each load, and has the last word on its error.
    fn examine_each(
        &self,
        chosen: impl Fn(&Entry) -> bool,
        mut review: impl FnMut(&Assets, &Entry, Option<Error>) -> Option<Error>,
    ) -> Findings {
        let mut errors = BTreeSet::from_iter(self.problems().iter().cloned());
        let mut warnings = BTreeSet::new();
        // A cache of its own, emptied as it goes, so that a large project needs no more memory than
        // its largest asset.
        let assets = Assets::new(self.assets.packs().iter().cloned());
        assets.refresh_knowing(Some(self.catalogue.whereabouts.clone()));
        for entry in self.entries().iter().filter(|entry| !entry.read_only && chosen(entry)) {
            let (error, remarks) = assets.examine(&entry.path, entry.kind);
            let error = review(&assets, entry, error);
            // One message for a missing file is enough.
            let is_known =
                |error: &Error| self.problems().iter().any(|known| known.file() == error.file());
            errors.extend(error.filter(|error| !is_known(error)));
            warnings.extend(
                remarks.into_iter().filter(|it| !(it.is_missing_texture() && is_known(it))),
            );
            assets.trim();
        }
        Findings { errors, warnings }
    }
}

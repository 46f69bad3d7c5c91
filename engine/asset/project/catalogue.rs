//! Every asset in the project and beneath it, and what each one uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::survey::{Facts, Survey};
use crate::asset::sidecar::{self, RECIPE_PICTURES, Sidecar};
use crate::asset::store::Whereabouts;
use crate::asset::{AssetId, Error, Kind, Pack, path, reference};

/// One asset, as the last scan saw it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Made from its path if it has no `.asset` file.
    pub id: AssetId,
    /// From the top of its pack.
    pub path: String,
    /// Unlike [`Kind::of`], this tells a scene from data.
    pub kind: Kind,
    /// From its `.asset` file.
    pub tags: Vec<String>,
    /// Its place in [`Assets::packs`](crate::asset::Assets::packs).
    pub pack: usize,
    /// Whether it is in a pack beneath the project.
    pub read_only: bool,
    /// The paths of the files that it names.
    pub uses: Vec<String>,
}

#[derive(Default)]
pub struct Catalogue {
    pub entries: Vec<Entry>,
    pub folders: Vec<(usize, String)>,
    pub whereabouts: Arc<Whereabouts>,
    pub problems: Vec<Error>,
    /// The project's own pack.
    pub survey: Survey,
}

/// The asset that shows, of those with one path.
struct Topmost<'a> {
    pack: usize,
    kind: Kind,
    facts: &'a Facts,
    sidecar: Option<&'a Sidecar>,
}

impl Catalogue {
    pub fn new(packs: &[Pack], beneath: &[Survey], mut own: Survey) -> Self {
        let mut catalogue = Self { problems: std::mem::take(&mut own.problems), ..Self::default() };
        let mut whereabouts = Whereabouts::default();
        let mut topmost = BTreeMap::new();
        for (pack, survey) in beneath.iter().chain([&own]).enumerate() {
            let sidecar = |path: &str| survey.sidecar(path).map(Arc::as_ref);
            whereabouts.add(survey.assets().map(|(path, ..)| (path.as_str(), sidecar(path))));
            for (path, kind, facts) in survey.assets() {
                topmost.insert(path, Topmost { pack, kind, facts, sidecar: sidecar(path) });
            }
            let folders = survey.folders.iter().filter(|folder| *folder != "thumbnails");
            catalogue.folders.extend(folders.map(|folder| (pack, folder.clone())));
        }
        catalogue.whereabouts = Arc::new(whereabouts);

        let unset = Sidecar::default();
        for (path, Topmost { pack, kind, facts, sidecar }) in topmost {
            let sidecar = sidecar.unwrap_or(&unset);
            let id = sidecar.id.unwrap_or_else(|| AssetId::of_path(path));
            let tags = sidecar.tags.clone();
            let mut entry = Entry {
                id,
                path: path.clone(),
                kind,
                tags,
                pack,
                read_only: pack < beneath.len(),
                uses: Vec::new(),
            };
            catalogue.trace_uses(&mut entry, facts, sidecar, &packs[pack]);
            catalogue.entries.push(entry);
        }
        let pack = &packs[beneath.len()];
        let is_gone =
            |asset: &&String| !own.files.contains_key(*asset) && pack.stamp(asset).is_none();
        for asset in own.sidecars.keys().filter(is_gone) {
            let advice =
                "its asset is gone; put that back to keep its id and edits, or delete this file";
            catalogue.problems.push(Error::new(pack.locate(&sidecar::beside(asset)), advice));
        }
        Self { survey: own, ..catalogue }
    }

    pub fn at(&self, path: &str) -> Option<&Entry> {
        let index = self.entries.binary_search_by(|entry| entry.path.as_str().cmp(path)).ok()?;
        Some(&self.entries[index])
    }

    fn trace_uses(&mut self, entry: &mut Entry, facts: &Facts, sidecar: &Sidecar, pack: &Pack) {
        entry.uses.extend(sidecar.links.values().map(|link| link.path.clone()));
        let typed = facts.names.iter().flatten().filter(|_| entry.kind.is_toml()).cloned();
        let overriding = sidecar.materials.values().cloned().flat_map(reference::all);
        let pictures = RECIPE_PICTURES.iter().filter_map(|keys| sidecar.recipe_picture(keys));
        for name in typed.chain(overriding).chain(pictures.map(str::to_owned)) {
            let is_relative = entry.kind == Kind::Scene
                && AssetId::parse(&name).is_none()
                && !path::is_absolute(&name);
            let target = if is_relative {
                path::join(path::folder(&entry.path), &name)
            } else {
                name.clone()
            };
            let fault = match self.whereabouts.find(&target) {
                Some(used) => {
                    entry.uses.push(used.to_owned());
                    continue;
                }
                None if entry.read_only => continue,
                // A scene may name the pack beneath by a path, and loading it tells whether it
                // does.
                None if entry.kind != Kind::Scene && pack.leads_out(&path::clean(&target)) => {
                    "outside the project; import it"
                }
                None if pack.stamp(&target).is_none() => "missing",
                None => continue,
            };
            let cause = format!("it names {name}, which is {fault}");
            self.problems.push(Error::new(pack.locate(&entry.path), cause));
        }
        entry.uses.sort();
        entry.uses.dedup();
    }
}

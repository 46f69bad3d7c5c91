//! Where assets are now.

use std::collections::{HashMap, HashSet};

use crate::asset::sidecar::{self, Sidecar};
use crate::asset::{AssetId, Kind, Pack, path};

#[derive(Default)]
pub struct Whereabouts {
    paths: HashSet<String>,
    by_id: HashMap<AssetId, String>,
    by_former_path: HashMap<String, String>,
}

impl Whereabouts {
    pub fn read(packs: &[Pack]) -> Self {
        let mut whereabouts = Self::default();
        for pack in packs {
            let paths = pack.list("").files.into_iter().map(|(path, _)| path);
            let assets = paths.filter(|path| Kind::of(path).is_some());
            let read = |asset: &str| Sidecar::parse(&pack.read(&sidecar::beside(asset)).ok()?).ok();
            let assets: Vec<_> = assets.map(|asset| (read(&asset), asset)).collect();
            whereabouts
                .add(assets.iter().map(|(sidecar, asset)| (asset.as_str(), sidecar.as_ref())));
        }
        whereabouts
    }

    /// The assets of the next pack up.
    pub fn add<'a>(&mut self, assets: impl Iterator<Item = (&'a str, Option<&'a Sidecar>)>) {
        let mut assets: Vec<_> = assets.collect();
        // Until a scan gives a copy an id of its own, the id means the original.
        assets.sort_by_key(|(asset, sidecar)| sidecar.is_none_or(|sidecar| sidecar.path != *asset));
        for (asset, sidecar) in assets {
            self.paths.insert(asset.to_owned());
            let id =
                sidecar.and_then(|sidecar| sidecar.id).unwrap_or_else(|| AssetId::of_path(asset));
            let is_original = sidecar.is_some_and(|sidecar| sidecar.path == asset);
            if is_original || !self.by_id.contains_key(&id) {
                self.by_id.insert(id, asset.to_owned());
            }
            let known_as = sidecar
                .into_iter()
                .flat_map(|sidecar| sidecar.former_paths.iter().chain([&sidecar.path]));
            for former in known_as.filter(|former| *former != asset && !former.is_empty()) {
                self.by_former_path.entry(former.clone()).or_insert_with(|| asset.to_owned());
            }
        }
    }

    pub fn find(&self, reference: &str) -> Option<&str> {
        let found = match AssetId::parse(reference) {
            Some(id) => self.by_id.get(&id),
            None => {
                let path = path::clean(reference);
                self.paths.get(&path).or_else(|| self.by_former_path.get(&path))
            }
        };
        found.map(String::as_str)
    }
}

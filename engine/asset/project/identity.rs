//! Which file is which asset, after files have been renamed, moved and copied.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::time::SystemTime;

use super::survey::Survey;
use crate::asset::disk;
use crate::asset::{AssetId, Pack, path};

/// An `.asset` file that has lost its asset, and the file that the asset has become.
pub struct MovedAsset {
    /// The path that the `.asset` file is still named after.
    pub old: String,
    pub new: String,
}

pub fn moved_without_sidecars(pack: &Pack, survey: &Survey) -> Vec<MovedAsset> {
    let mut orphans: Vec<_> =
        survey.sidecars.keys().filter(|asset| !survey.files.contains_key(*asset)).collect();
    orphans.retain(|asset| pack.stamp(asset).is_none());
    if orphans.is_empty() {
        return Vec::new();
    }
    let mut strays: Vec<_> =
        survey.assets().filter(|(path, ..)| !survey.sidecars.contains_key(*path)).collect();
    strays.sort_by_cached_key(|(path, ..)| birth(pack, path));

    // Surest first: the very path that it was last seen at; then its content, under its name, in
    // its folder, anywhere.
    let clues: [fn(&str, &str) -> String; 4] = [
        |path, _| path.to_owned(),
        |path, hash| format!("{hash} {}", path::name(path)),
        |path, hash| format!("{hash} {}", path::folder(path)),
        |_, hash| hash.to_owned(),
    ];
    let mut pairs = Vec::new();
    for clue in clues {
        let mut waiting: HashMap<String, VecDeque<&String>> = HashMap::new();
        for (path, _, facts) in &strays {
            waiting.entry(clue(path, &facts.hash)).or_default().push_back(path);
        }
        orphans.retain(|&orphan| {
            let found = survey
                .sidecar(orphan)
                .and_then(|seen| waiting.get_mut(&clue(&seen.path, &seen.hash))?.pop_front());
            pairs.extend(found.map(|stray| MovedAsset { old: orphan.clone(), new: stray.clone() }));
            found.is_none()
        });
        let taken: HashSet<_> = pairs.iter().map(|moved| &moved.new).collect();
        strays.retain(|(path, ..)| !taken.contains(path));
    }
    pairs
}

/// The assets that carry another's id, each with the path of the original.
/// `own_ids` were here at the last scan.
pub fn copies(
    pack: &Pack,
    survey: &Survey,
    beneath: &[Survey],
    own_ids: &HashSet<AssetId>,
) -> HashMap<String, String> {
    let mut holders: HashMap<AssetId, Vec<&String>> = HashMap::new();
    ids(survey).for_each(|(id, path)| holders.entry(id).or_default().push(path));
    let foreign: BTreeMap<_, _> = beneath.iter().flat_map(ids).collect();
    let mut copies = HashMap::new();
    for (id, paths) in holders {
        // The original is where its `.asset` file says; failing that it is the oldest, since a move
        // keeps a file's age.
        let has_left = |path: &&String| survey.sidecar(path).is_none_or(|seen| seen.path != **path);
        let eldest = if paths.len() > 1 {
            paths.iter().min_by_key(|path| (has_left(path), birth(pack, path)))
        } else {
            None
        };
        let just_arrived = !own_ids.contains(&id) && paths.iter().all(has_left);
        let original = foreign.get(&id).filter(|_| just_arrived).or(eldest).unwrap_or(&paths[0]);
        for path in paths.iter().filter(|path| *path != original) {
            copies.insert(path.to_string(), original.to_string());
        }
    }
    copies
}

pub fn ids(survey: &Survey) -> impl Iterator<Item = (AssetId, &String)> {
    survey.assets().filter_map(|(path, ..)| Some((survey.sidecar(path)?.id?, path)))
}

fn birth(pack: &Pack, path: &str) -> Option<SystemTime> {
    let metadata = pack.files()?.metadata(path).ok()?;
    metadata.created().or_else(|_| metadata.modified()).ok().map(disk::std_time)
}

//! Opening a file by its own path, within the project that it belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Assets;
use crate::asset::error::{Context, Error};
use crate::asset::sidecar::Sidecar;
use crate::asset::{Kind, Model, Pack, disk, gltf, limits, path};

impl Model {
    /// Reads the default scene of a `.gltf` or `.glb` file, and logs its
    /// [`warnings`](Self::warnings).
    /// If it has an `.asset` file, the settings and overrides there apply.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if !path.with_added_extension("asset").is_file() {
            return gltf::open(path);
        }
        let (assets, path) = Assets::around(path)?;
        assets.try_model(&path).map(Arc::unwrap_or_clone)
    }
}

impl Assets {
    /// The project that a file lies in, or failing that its folder, and the file's path there.
    #[doc(hidden)]
    pub fn around(file: impl AsRef<Path>) -> Result<(Self, String), Error> {
        let given = file.as_ref();
        let absolute =
            std::fs::metadata(given).and_then(|_| std::path::absolute(given)).in_file(given)?;
        let parts = absolute.parent().zip(absolute.file_name());
        let (folder, name) = parts.ok_or("not a regular file").in_file(given)?;
        let folder = folder.canonicalize().in_file(given)?;
        let file = folder.join(name);
        let project = project_of(&file);
        let root = project.as_ref().unwrap_or(&folder);
        let path = path::from_disk(&file, root).ok_or("its name is not Unicode").in_file(given)?;
        // Skins and materials name files from the top of a pack, so they are never loose.
        let is_loose =
            project.is_none() && !matches!(Kind::of(&path), Some(Kind::Skin | Kind::Material));
        let pack = if is_loose { Pack::loose(root)? } else { Pack::folder(root)? };
        Ok((Self::new([pack]), path))
    }

    /// For a file that the user opened by its own path.
    /// If it lies in a project, no link there may lead out. A path that climbs out says so plainly,
    /// and Studio writes such paths to reach the pack beneath, so those are followed.
    pub(crate) fn check_named_by(file: &Path, name: &str) -> Result<(), Error> {
        let Ok((assets, own_path)) = Self::around(file) else { return Ok(()) };
        let pack = &assets.packs[0];
        let Some(files) = pack.files().filter(|_| !pack.is_loose()) else { return Ok(()) };
        let path = path::join(path::folder(&own_path), name);
        if !path::is_absolute(name) && path::inside(&path, "..").is_none() {
            return files.check_inside(&path);
        }
        let named = file.with_file_name(name).canonicalize();
        if named.is_ok_and(|named| project_of(&named).is_none()) {
            let cause = format!("it names {name}, which is outside its project");
            tracing::warn!("{}", Error::new(file, cause));
        }
        Ok(())
    }

    /// The last of the packs that a file lies in, and its path there.
    pub(crate) fn among(packs: &[Pack], file: &Path) -> Result<(Self, String), Error> {
        let (folder, name) =
            file.parent().zip(file.file_name()).ok_or("not a regular file").in_file(file)?;
        let place = folder.canonicalize().in_file(file)?.join(name);
        let path_in = |pack: &Pack| {
            path::from_disk(&place, pack.root()?).filter(|path| !pack.leads_out(path))
        };
        let found =
            packs.iter().rev().find_map(|pack| Some((Self::new([pack.clone()]), path_in(pack)?)));
        found
            .ok_or("it is outside the project and the pack beneath it; import it, or give --base")
            .in_file(file)
    }
}

/// A fresh clone has no `.ferrite` folder, so the path in the `.asset` file counts too.
/// That path is the mod's own word, though, and cannot make the folder around a project into one.
fn project_of(file: &Path) -> Option<PathBuf> {
    let sidecar = disk::read(&file.with_added_extension("asset"), limits::TEXT_BYTES).ok();
    let recorded =
        sidecar.and_then(|bytes| Sidecar::parse(&bytes).ok()).map(|sidecar| sidecar.path);
    let is_recorded = |root: &&Path| recorded.as_ref().is_some_and(|path| root.join(path) == file);
    let is_marked = |root: &&Path| disk::is_project(root);
    let folders = || file.ancestors().skip(1);
    let surest = folders().find(is_recorded).filter(is_marked);
    surest
        .or_else(|| folders().find(|root| is_recorded(root) || is_marked(root)))
        .map(Path::to_owned)
}

//! A set of files, in a folder or built into the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::error::{Context, Error};
use super::{Kind, disk, limits, path};

/// One source of assets. [`Assets`](super::Assets) stacks several.
#[derive(Clone)]
pub struct Pack {
    name: String,
    source: Source,
    /// Files to show in place of those on disk, to try a change out.
    drafts: Arc<BTreeMap<String, Vec<u8>>>,
}

#[derive(Clone)]
enum Source {
    Folder(PathBuf),
    Embedded(&'static [(&'static str, &'static [u8])]),
}

/// Changes whenever a file does, and is much quicker to get than its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    bytes: u64,
    /// Tells apart two atomic writes within one tick of the clock.
    inode: u64,
    /// In nanoseconds since 1970.
    pub touched: u64,
}

/// Everything in a pack but what is hidden.
#[derive(Default)]
pub(crate) struct Listing {
    pub files: Vec<(String, Stamp)>,
    pub folders: Vec<String>,
    pub problems: Vec<Error>,
    /// Left by writes that were killed.
    pub litter: Vec<PathBuf>,
}

impl Pack {
    pub fn folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let root = fs::read_dir(&folder).and_then(|_| fs::canonicalize(&folder)).in_file(folder)?;
        let name = root.file_name().unwrap_or(root.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { name, source: Source::Folder(root), drafts: Arc::default() })
    }

    /// From each file's path and content.
    pub fn embedded(name: &str, files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { name: name.to_owned(), source: Source::Embedded(files), drafts: Arc::default() }
    }

    /// The mod in `folder`; or, if it holds nothing that a pack would, each folder in it as a mod, by name.
    pub fn mods(folder: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        const CONTENT: &str =
            ".ferrite audio data effects materials models scenes shop skins stage textures thumbnails ui";
        let folder = folder.as_ref();
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).in_file(folder)?;
        let mut names: Vec<_> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        if names.iter().any(|name| CONTENT.split(' ').any(|folder| folder == name) || Kind::of(name).is_some()) {
            return Ok(vec![Self::folder(folder)?]);
        }
        names.sort();
        let mods = names.iter().filter(|name| !path::is_hidden(name)).map(|name| folder.join(name));
        mods.filter(|folder| folder.is_dir()).map(Self::folder).collect()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its folder, unless it is embedded.
    pub fn root(&self) -> Option<&Path> {
        match &self.source {
            Source::Folder(root) => Some(root),
            Source::Embedded(_) => None,
        }
    }

    pub(crate) fn with_drafts(&self, drafts: BTreeMap<String, Vec<u8>>) -> Self {
        Self { drafts: Arc::new(drafts), ..self.clone() }
    }

    /// What to call one of its files in a message.
    pub(crate) fn locate(&self, path: &str) -> PathBuf {
        self.root().map_or_else(|| path.into(), |root| root.join(path))
    }

    pub(crate) fn read(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        match &self.source {
            _ if self.drafts.contains_key(path) => Ok(Cow::Owned(self.drafts[path].clone())),
            Source::Folder(root) => disk::read(&root.join(path), limits::FILE_BYTES).map(Cow::Owned),
            Source::Embedded(files) => {
                let found = files.iter().find(|file| file.0 == path);
                found.map(|file| Cow::Borrowed(file.1)).ok_or(io::ErrorKind::NotFound.into())
            }
        }
    }

    /// `None` if there is no such file.
    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        match &self.source {
            _ if self.drafts.contains_key(path) => Some(Stamp::default()),
            Source::Folder(root) => fs::metadata(root.join(path)).ok().as_ref().map(Stamp::of),
            Source::Embedded(_) => self.read(path).ok().map(|_| Stamp::default()),
        }
    }

    /// What is in `folder`, at any depth.
    pub(crate) fn list(&self, folder: &str) -> Listing {
        let mut listing = Listing::default();
        match &self.source {
            Source::Folder(root) if root.join(folder).is_dir() => listing.walk(root, folder),
            Source::Folder(_) => {}
            Source::Embedded(files) => {
                for (file, _) in files.iter().filter(|file| path::inside(file.0, folder).is_some()) {
                    listing.files.push((file.to_string(), Stamp::default()));
                    listing.folders.extend(file.match_indices('/').map(|(end, _)| file[..end].to_owned()));
                }
            }
        }
        listing.files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        listing.folders.sort_unstable();
        listing.folders.dedup();
        listing
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Pack({:?})", self.locate(""))
    }
}

impl Listing {
    fn walk(&mut self, root: &Path, folder: &str) {
        // Build tools, cargo among them, mark their output with this file.
        let wanted = |entry: &walkdir::DirEntry| {
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".") && !is_draft(entry);
            !(hidden || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists())
        };
        // A link to a file counts as that file. A link to a folder does not, or its assets would be there twice.
        for entry in walkdir::WalkDir::new(root.join(folder)).min_depth(1).into_iter().filter_entry(wanted) {
            match entry {
                Ok(entry) if is_draft(&entry) => self.litter.extend(is_abandoned(&entry).then(|| entry.into_path())),
                Ok(entry) => self.add(&entry, root),
                Err(error) => self.problems.push(Error::new(error.path().unwrap_or(root), &error)),
            }
        }
    }

    fn add(&mut self, entry: &walkdir::DirEntry, root: &Path) {
        match path::from_disk(entry.path(), root).filter(|path| !path.contains('\\')) {
            Some(path) if entry.file_type().is_dir() => self.folders.push(path),
            Some(path) => {
                let metadata = fs::metadata(entry.path()).ok().filter(Metadata::is_file);
                self.files.extend(metadata.map(|metadata| (path, Stamp::of(&metadata))));
            }
            None => self.problems.push(Error::new(entry.path(), "rename it: use Unicode, and no backslash")),
        }
    }
}

fn is_draft(entry: &walkdir::DirEntry) -> bool {
    entry.file_type().is_file() && entry.file_name().as_encoded_bytes().starts_with(disk::DRAFT.as_bytes())
}

/// No live writer goes a minute without touching its file.
fn is_abandoned(draft: &walkdir::DirEntry) -> bool {
    let age = draft.metadata().ok().and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
    age.is_some_and(|age| age > Duration::from_secs(60))
}

impl Stamp {
    /// Copying tools put back a file's time of modification, but cannot put back its time of change.
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        let changed = Duration::new(metadata.ctime().try_into().unwrap_or(0), metadata.ctime_nsec() as u32);
        Self { bytes: metadata.len(), inode: metadata.ino(), touched: changed.as_nanos() as u64 }
    }

    #[cfg(not(unix))]
    fn of(metadata: &Metadata) -> Self {
        Self { bytes: metadata.len(), inode: 0, touched: metadata.modified().map_or(0, nanoseconds) }
    }

    /// File clocks are coarse, so a file touched after this may change again and keep its stamp.
    pub fn settled_before() -> u64 {
        nanoseconds(SystemTime::now() - Duration::from_millis(50))
    }
}

fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64
}

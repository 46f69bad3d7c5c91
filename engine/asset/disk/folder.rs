//! The one way to the files of a project or a mod. No link or `..` leads out of it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) use cap_std::fs::Metadata;
use cap_std::fs::{Dir, OpenOptions};
use soft_canonicalize::soft_canonicalize;

pub(crate) use super::draft::Draft;
use super::{check_readable, draft, once_let_go};
use crate::asset::error::{Context, Error};
use crate::asset::limits;

/// A path starts at its top, or is absolute. Links are followed as long as they end inside.
///
/// Every file is opened through `cap-std`, which holds even if a link appears meanwhile.
/// Paths are also resolved here, to allow for absolute links and to give a clear message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    /// Absolute, and with no link in it.
    root: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("it leads out of {}, and a project or a mod may use only its own files", .0.display())]
struct LeadsOut(PathBuf);

impl Folder {
    /// The folder must exist and be readable.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let root = std::fs::read_dir(&folder)
            .and_then(|_| std::fs::canonicalize(&folder))
            .in_file(folder)?;
        Ok(Self { root })
    }

    /// The folder that a file named by the user really lies in, made if need be, and the file's
    /// name there.
    pub fn around(file: &Path) -> io::Result<(Self, PathBuf)> {
        let file = soft_canonicalize(file)?;
        let (folder, name) =
            file.parent().zip(file.file_name()).ok_or(io::Error::other("not a regular file"))?;
        std::fs::create_dir_all(folder)?;
        Ok((Self { root: std::fs::canonicalize(folder)? }, name.into()))
    }

    /// Absolute, and with no link in it.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Refuses what is not a regular file, or is over 512 MiB.
    pub fn read(&self, path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        self.look_up(path.as_ref(), |dir, path| {
            let metadata = dir.metadata(path)?;
            check_readable(metadata.is_file(), metadata.len(), limits::FILE_BYTES)?;
            dir.read(path)
        })
    }

    /// Whether anything has this name, even a link that leads nowhere.
    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.resolve_name(path.as_ref()).and_then(|path| self.dir()?.symlink_metadata(path)).is_ok()
    }

    /// Whether the path would lead out, even if nothing is there.
    pub fn leads_out(&self, path: impl AsRef<Path>) -> bool {
        self.resolve(path.as_ref()).is_err_and(|error| Self::is_refusal(&error))
    }

    pub(crate) fn check_inside(&self, path: &str) -> Result<(), Error> {
        if self.leads_out(path) {
            Err(LeadsOut(self.root.clone())).in_file(self.root.join(path))
        } else {
            Ok(())
        }
    }

    /// Leaves the old file or the new one, whenever the process dies. Creates the folders above it.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = path.as_ref();
        self.stage(path, bytes.as_ref()).and_then(Draft::publish).in_file(self.root.join(path))
    }

    /// Removes a link, and not the file that it leads to.
    pub fn remove_file(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.dir()?.remove_file(self.name_to_change(path.as_ref())?)
    }

    /// Does the part of a write that can run out of space.
    pub(crate) fn stage(&self, path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        Draft::write(self, self.path_to_change(path)?, bytes)
    }

    pub(crate) fn metadata(&self, path: &str) -> io::Result<Metadata> {
        self.look_up(path.as_ref(), |dir, path| dir.metadata(path))
    }

    pub(crate) fn create_folder(&self, path: &str) -> io::Result<()> {
        self.dir()?.create_dir_all(self.path_to_change(path.as_ref())?)
    }

    pub(crate) fn remove_empty_folder(&self, path: &str) -> io::Result<()> {
        self.dir()?.remove_dir(self.name_to_change(path.as_ref())?)
    }

    /// Moves a link, and not the file that it leads to.
    pub(crate) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let dir = self.dir()?;
        let from = self.name_to_change(from.as_ref())?;
        let to = self.name_to_change(to.as_ref())?;
        once_let_go(|| dir.rename(&from, &dir, &to))
    }

    /// Waits for the system's lock on a file, which is made if need be.
    pub(crate) fn lock(&self, path: &str) -> io::Result<File> {
        let path = self.path_to_change(path.as_ref())?;
        let dir = self.dir()?;
        check_replaceable(&dir, &path)?;
        // Windows will not lock a file that is open only for appending.
        let file = dir.open_with(path, OpenOptions::new().create(true).read(true).append(true))?;
        let file = file.into_std();
        file.lock().map(|()| file).inspect_err(|cause| {
            let cause = format!("cannot be locked ({cause}), so use it in one program at a time");
            tracing::warn!("{}", Error::new(&self.root, cause));
        })
    }

    /// Removes the drafts that killed writers left in one of its folders.
    pub(crate) fn sweep(&self, folder: &str) {
        if let Ok(dir) =
            self.path_to_change(folder.as_ref()).and_then(|path| self.dir()?.open_dir(path))
        {
            draft::sweep(&dir);
        }
    }

    pub(crate) fn is_refusal(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<LeadsOut>())
    }

    /// Where a write to `path` would land. A link may not join visible files to hidden ones such as
    /// `.git`, nor send a cache over a model.
    pub(crate) fn path_to_change(&self, path: &Path) -> io::Result<PathBuf> {
        let path = path.strip_prefix(&self.root).unwrap_or(path);
        let real = self.resolve(path)?;
        let is_hidden = |path: &Path| {
            path.iter().any(|part| part != "." && part.as_encoded_bytes().starts_with(b"."))
        };
        let is_linked = || path.ancestors().any(|above| self.root.join(above).is_symlink());
        if (is_hidden(path) || is_hidden(&real)) && is_linked() {
            return Err(io::Error::other(
                "a link into or out of a hidden folder is never written through",
            ));
        }
        Ok(Path::new(".").join(real))
    }

    /// Opened each time, so that a folder which is replaced, as by a checkout, is followed.
    pub(super) fn dir(&self) -> io::Result<Dir> {
        Dir::open_ambient_dir(&self.root, cap_std::ambient_authority())
    }

    /// Resolving takes a system call for each part of the path, so a read does that only once
    /// `cap-std` has refused.
    fn look_up<T>(
        &self,
        path: &Path,
        look: impl Fn(&Dir, &Path) -> io::Result<T>,
    ) -> io::Result<T> {
        let dir = self.dir()?;
        match look(&dir, &Path::new(".").join(path)) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                look(&dir, &self.resolve_existing(path)?)
            }
            found => found,
        }
    }

    fn name_to_change(&self, path: &Path) -> io::Result<PathBuf> {
        let (folder, name) =
            path.parent().zip(path.file_name()).ok_or(ErrorKind::InvalidFilename)?;
        Ok(self.path_to_change(folder)?.join(name))
    }

    /// Follows every link but the last part.
    fn resolve_name(&self, path: &Path) -> io::Result<PathBuf> {
        let (folder, name) =
            path.parent().zip(path.file_name()).ok_or(ErrorKind::InvalidFilename)?;
        Ok(self.resolve_existing(folder)?.join(name))
    }

    fn resolve_existing(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(Path::new(".").join(self.relative(&std::fs::canonicalize(self.root.join(path))?)?))
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.relative(&soft_canonicalize(self.root.join(path))?)
    }

    fn relative(&self, real: &Path) -> io::Result<PathBuf> {
        let refuse = |_| io::Error::new(ErrorKind::PermissionDenied, LeadsOut(self.root.clone()));
        real.strip_prefix(&self.root).map(Path::to_owned).map_err(refuse)
    }
}

pub(crate) fn metadata_from(metadata: std::fs::Metadata) -> Metadata {
    Metadata::from_just_metadata(metadata)
}

pub(crate) fn std_time(time: cap_std::time::SystemTime) -> std::time::SystemTime {
    time.into_std()
}

/// Gives what is there now, unless that is a folder, a pipe or a device.
pub(super) fn check_replaceable(dir: &Dir, path: &Path) -> io::Result<Option<Metadata>> {
    match dir.metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("not a regular file")),
        old => Ok(old.ok()),
    }
}

#[test]
fn a_lock_keeps_others_out_until_it_is_dropped() {
    let place = tempfile::tempdir().unwrap();
    let lock = Folder::open(&place).unwrap().lock("lock").unwrap();
    let other = File::open(place.path().join("lock")).unwrap();
    assert!(matches!(other.try_lock(), Err(std::fs::TryLockError::WouldBlock)));
    drop(lock);
    other.lock().unwrap();
}

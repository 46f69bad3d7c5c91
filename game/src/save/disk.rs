//! Where a desktop keeps what is saved: files in the data folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use ferrite::asset::{Folder, note_input, once_let_go, write_atomically};

use super::files::names_aside;

/// The right to write in a data folder. The system ends it with the process, however that ends.
pub struct Files {
    folder: PathBuf,
    _lock: File,
}

impl Files {
    pub fn lock(folder: &Path, stem: &str) -> Result<Self, String> {
        let unwritable =
            |error: io::Error| format!("{} cannot be written to: {error}", folder.display());
        fs::create_dir_all(folder).map_err(unwritable)?;
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(folder.join(format!("{stem}.lock")))
            .map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { folder: folder.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                Err(format!("another copy of the game is using this {stem}"))
            }
            Err(TryLockError::Error(error)) => Err(unwritable(error)),
        }
    }

    /// Gives the file's new name, which no other file has.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let free = names_aside(name)
            .find(|name| !self.folder.join(name).exists())
            .ok_or(io::ErrorKind::AlreadyExists)?;
        let file = self.folder.join(name);
        let aside = self.folder.join(&free);
        // The player's link has to stay where it is.
        match file.is_symlink() {
            true => fs::copy(file, aside).map(drop)?,
            false => once_let_go(|| fs::rename(&file, &aside))?,
        }
        Ok(free)
    }

    /// If the file is the player's link to a synced folder, the file there is the one replaced.
    pub fn replace(&self, name: &str, draft_name: &str, text: &str) -> io::Result<()> {
        let file = &self.folder.join(name);
        if let Some(folder) = missing_folder_of_link(file) {
            return Err(io::Error::other(format!("{} is missing", folder.display())));
        }
        let (folder, name) = Folder::around(file)?;
        let draft = folder.root().join(draft_name);
        let publish = || {
            let mut writer = File::create(&draft)?;
            writer.write_all(text.as_bytes())?;
            writer.sync_all()?;
            drop(writer);
            once_let_go(|| fs::rename(&draft, folder.root().join(&name)))
        };
        publish().inspect_err(|_| _ = fs::remove_file(&draft))?;
        // A rename survives a power cut only once its folder is on the disk.
        // Windows cannot open a folder to ask.
        File::open(folder.root()).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

/// At most `most` bytes of a file, or why it cannot be used.
pub fn read(path: &Path, most: u64) -> Result<Option<Vec<u8>>, String> {
    note_input(path);
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let Some(folder) = missing_folder_of_link(path) else { return Ok(None) };
            Err(format!("is a link into {}, which is missing", folder.display()))
        }
        Err(error) => Err(format!("cannot be read ({error})")),
    }
}

/// A synced folder or a drive that is away for now still holds the document.
fn missing_folder_of_link(link: &Path) -> Option<PathBuf> {
    let target = link.parent()?.join(link.read_link().ok()?);
    target.parent().filter(|folder| !folder.exists()).map(PathBuf::from)
}

pub fn keep_replay(file: &Path, json: &str) -> anyhow::Result<()> {
    Ok(write_atomically(file, json)?)
}

/// For a folder that holds a token, so the computer's other users are kept out.
pub fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

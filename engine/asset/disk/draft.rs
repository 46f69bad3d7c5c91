//! A file's next content, which waits beside it until one rename puts it in place.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use cap_std::fs::{Dir, DirEntry, OpenOptions};
use uuid::Uuid;

use super::folder::{Folder, check_replaceable};
use super::{DRAFT_PREFIX, is_draft, once_let_go};

/// No live writer goes this long without touching its file.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Dropping it unpublished leaves nothing behind.
pub(crate) struct Draft {
    folder: Folder,
    file: PathBuf,
    draft: PathBuf,
    is_published: bool,
}

impl Draft {
    /// `file` has been resolved by the folder.
    pub(super) fn write(folder: &Folder, file: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        let dir = folder.dir()?;
        let old = check_replaceable(&dir, &file)?;
        let above = file.parent().unwrap_or(Path::new("."));
        dir.create_dir_all(above)?;
        if is_first_write_in(folder.root().join(above)) {
            dir.open_dir(above).iter().for_each(sweep);
        }
        let draft = above.join(format!("{DRAFT_PREFIX}-{}", Uuid::new_v4().simple()));
        let mut writer = dir.open_with(&draft, OpenOptions::new().write(true).create_new(true))?;
        let draft = Self { folder: folder.clone(), file, draft, is_published: false };
        writer.write_all(bytes)?;
        if let Some(old) = old {
            writer.set_permissions(old.permissions())?;
        }
        writer.sync_data()?;
        Ok(draft)
    }

    pub fn publish(mut self) -> io::Result<()> {
        let dir = self.folder.dir()?;
        once_let_go(|| dir.rename(&self.draft, &dir, &self.file))?;
        self.is_published = true;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_published {
            self.folder.dir().and_then(|dir| dir.remove_file(&self.draft)).ok();
        }
    }
}

pub(super) fn sweep(dir: &Dir) {
    let drafts =
        dir.entries().into_iter().flatten().flatten().filter(|entry| is_draft(&entry.file_name()));
    for draft in drafts.filter(is_abandoned) {
        draft.remove_file().ok();
    }
}

fn is_abandoned(draft: &DirEntry) -> bool {
    let modified = draft.metadata().and_then(|metadata| metadata.modified());
    modified
        .is_ok_and(|modified| modified.into_std().elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
}

/// Sweeping before every write would make a batch take the square of its size.
fn is_first_write_in(folder: PathBuf) -> bool {
    static WRITTEN_IN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    WRITTEN_IN.lock().unwrap_or_else(PoisonError::into_inner).insert(folder)
}

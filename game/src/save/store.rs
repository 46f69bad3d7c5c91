//! The one way to a document.
//! Edits happen in memory at once; a thread writes them out, so no frame waits on a disk.

use std::io;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Save;
use super::files::{self, Document, Opened};

/// How soon a save that failed is tried again.
const RETRY: Duration = Duration::from_millis(500);

/// The default keeps an empty document in memory only.
#[derive(Default)]
pub struct Store<T = Save> {
    /// What the player should be told about how the document was found, if anything.
    pub note: Option<String>,
    document: T,
    revision: u64,
    status: SharedStatus,
    writer: Option<Writer<T>>,
}

struct Snapshot<T> {
    document: T,
    revision: u64,
}

/// The thread that saves, and the way to it.
struct Writer<T> {
    snapshots: Sender<Snapshot<T>>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct Status {
    /// The last revision that reached the disk.
    saved: u64,
    /// Why the latest has not.
    trouble: Option<String>,
}

#[derive(Clone, Default)]
struct SharedStatus(Arc<Mutex<Status>>);

impl SharedStatus {
    fn get(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Document> Store<T> {
    /// Never fails: where the folder cannot be used, play goes on from memory and [`Self::trouble`]
    /// says why.
    pub fn open(folder: &Path) -> Self {
        let Opened { document, files, notes } = files::open(folder);
        let mut store = Self::in_memory(document).noting(folder, &notes);
        match files {
            Ok(files) => store.write_with(move |document| files.write(document)),
            Err(cause) => store.refuse(folder, cause),
        }
        if store.note.is_some() {
            store.save();
        }
        store
    }

    /// The document in `folder`, in memory only.
    pub fn peek(folder: &Path) -> Self {
        let Opened { document, files, notes } = files::peek(folder);
        let store = Self::in_memory(document).noting(folder, &notes);
        if let Err(cause) = files
            && !cause.is_empty()
        {
            store.refuse(folder, cause);
        }
        store
    }

    pub fn in_memory(document: T) -> Self {
        Self { note: None, document, revision: 0, status: SharedStatus::default(), writer: None }
    }

    pub fn get(&self) -> &T {
        &self.document
    }

    /// Whatever `change` does is saved together or not at all.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let before = self.document.clone();
        let result = change(&mut self.document);
        if self.document != before {
            self.save();
        }
        result
    }

    /// Counts the edits that changed something.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether an edit is still on its way to the disk.
    pub fn is_saving(&self) -> bool {
        self.writer.is_some() && self.status.get().saved < self.revision
    }

    /// Why progress is not being saved, while that is so.
    pub fn trouble(&self) -> Option<String> {
        self.status.get().trouble.clone()
    }

    pub(super) fn write_with(&mut self, write: impl FnMut(&T) -> io::Result<()> + Send + 'static) {
        let (sender, snapshots) = channel();
        let status = self.status.clone();
        let thread = std::thread::spawn(move || keep_writing(&snapshots, &status, write));
        self.writer = Some(Writer { snapshots: sender, thread });
    }

    fn noting(mut self, folder: &Path, notes: &[String]) -> Self {
        self.note = (!notes.is_empty()).then(|| notes.join(" "));
        if let Some(note) = &self.note {
            tracing::warn!("{}: {note}", folder.display());
        }
        self
    }

    fn refuse(&self, folder: &Path, cause: String) {
        tracing::warn!("{}: progress will not be saved: {cause}", folder.display());
        self.status.get().trouble = Some(cause);
    }

    fn save(&mut self) {
        self.revision += 1;
        if let Some(writer) = &self.writer {
            // The thread listens until the sender is dropped.
            let snapshot = Snapshot { document: self.document.clone(), revision: self.revision };
            writer.snapshots.send(snapshot).ok();
        }
    }
}

/// Waits for the last save.
impl<T> Drop for Store<T> {
    fn drop(&mut self) {
        if let Some(Writer { snapshots, thread }) = self.writer.take() {
            drop(snapshots);
            thread.join().ok();
        }
    }
}

/// Writes the newest snapshot, skipping any that it has overtaken.
/// One that fails is kept and tried again.
fn keep_writing<T: Document>(
    snapshots: &Receiver<Snapshot<T>>,
    status: &SharedStatus,
    mut write: impl FnMut(&T) -> io::Result<()>,
) {
    let mut unsaved = None;
    let mut open = true;
    while open {
        match snapshots.recv_timeout(if unsaved.is_some() { RETRY } else { Duration::MAX }) {
            Ok(next) => unsaved = Some(snapshots.try_iter().last().unwrap_or(next)),
            Err(error) => open = error == RecvTimeoutError::Timeout,
        }
        let Some(Snapshot { document, revision }) = &unsaved else { continue };
        match write(document) {
            Ok(()) => {
                *status.get() = Status { saved: *revision, trouble: None };
                unsaved = None;
            }
            Err(error) => {
                let cause = format!("{} cannot be written: {error}", T::file_name());
                if status.get().trouble.replace(cause.clone()).is_none() || !open {
                    tracing::warn!("progress is not saved: {cause}");
                }
            }
        }
    }
}

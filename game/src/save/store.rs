//! The one way to a document.
//! Edits happen in memory at once; a [`Writer`] saves them, so no frame waits on a disk.

use std::io;
use std::path::Path;

use super::Save;
use super::files::{self, Document, Opened};
use super::writer::{SharedStatus, Snapshot, Writer};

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
        self.writer = Some(Writer::new(self.status.clone(), write));
    }

    /// Waits for the last save, as dropping it does. Later edits are not saved.
    pub fn finish_saving(&mut self) {
        self.writer = None;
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
        if let Some(writer) = &mut self.writer {
            writer.save(Snapshot { document: self.document.clone(), revision: self.revision });
        }
    }
}

//! Writing a store's edits out, and how far that has got.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Document;

pub struct Snapshot<T> {
    pub document: T,
    pub revision: u64,
}

#[derive(Default)]
pub struct Status {
    /// The last revision that reached the disk.
    pub saved: u64,
    /// Why the latest has not.
    pub trouble: Option<String>,
}

#[derive(Clone, Default)]
pub struct SharedStatus(Arc<Mutex<Status>>);

impl SharedStatus {
    pub fn get(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A failure is logged if it is news, or if it is the last try. True for a success.
    fn note<T: Document>(&self, revision: u64, outcome: io::Result<()>, is_last: bool) -> bool {
        let Err(error) = outcome else {
            *self.get() = Status { saved: revision, trouble: None };
            return true;
        };
        let cause = format!("{} cannot be written: {error}", T::file_name());
        if self.get().trouble.replace(cause.clone()).is_none() || is_last {
            tracing::warn!("progress is not saved: {cause}");
        }
        false
    }
}

#[cfg(target_family = "wasm")]
pub use at_once::Writer;
#[cfg(not(target_family = "wasm"))]
pub use on_a_thread::Writer;

#[cfg(not(target_family = "wasm"))]
mod on_a_thread {
    use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
    use std::thread::JoinHandle;
    use std::time::Duration;

    use super::{Document, SharedStatus, Snapshot, io};

    /// How soon a save that failed is tried again.
    const RETRY: Duration = Duration::from_millis(500);

    /// The thread that saves, and the way to it. Dropping it waits for the last save.
    pub struct Writer<T>(Option<(Sender<Snapshot<T>>, JoinHandle<()>)>);

    impl<T: Document> Writer<T> {
        pub fn new(
            status: SharedStatus,
            write: impl FnMut(&T) -> io::Result<()> + Send + 'static,
        ) -> Self {
            let (sender, snapshots) = channel();
            let thread = std::thread::spawn(move || keep_writing(&snapshots, &status, write));
            Self(Some((sender, thread)))
        }

        pub fn save(&mut self, snapshot: Snapshot<T>) {
            if let Some((snapshots, _)) = &self.0 {
                // The thread listens until the sender is dropped.
                snapshots.send(snapshot).ok();
            }
        }
    }

    impl<T> Drop for Writer<T> {
        fn drop(&mut self) {
            if let Some((snapshots, thread)) = self.0.take() {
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
            unsaved.take_if(|it| status.note::<T>(it.revision, write(&it.document), !open));
        }
    }
}

/// A browser has no thread to spare, and its storage waits on no disk.
#[cfg(target_family = "wasm")]
mod at_once {
    use super::{Document, SharedStatus, Snapshot, io};

    pub struct Writer<T>(Box<dyn FnMut(Snapshot<T>)>);

    impl<T: Document> Writer<T> {
        pub fn new(
            status: SharedStatus,
            mut write: impl FnMut(&T) -> io::Result<()> + 'static,
        ) -> Self {
            Self(Box::new(move |it| _ = status.note::<T>(it.revision, write(&it.document), false)))
        }

        pub fn save(&mut self, snapshot: Snapshot<T>) {
            self.0(snapshot);
        }
    }
}

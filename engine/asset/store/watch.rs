//! Noticing changes on disk.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use web_time::Instant;

use super::{Assets, lock};
use crate::asset::error::{Context, Error};
use crate::asset::{Pack, path};

/// An export is many writes, and should be read once, after the last.
const QUIET: Duration = Duration::from_millis(120);
/// A folder that never falls quiet still gets its changes shown.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Watcher {
    /// Dropping it ends the thread that gathers its events.
    _source: RecommendedWatcher,
    settled: Arc<Mutex<BTreeSet<String>>>,
}

impl Assets {
    /// Watches the packs' folders for [`poll`](Self::poll).
    /// `wake` is called, on another thread, when there is news.
    pub fn watch(&self, wake: impl Fn() + Send + 'static) -> Result<(), Error> {
        let roots: Vec<PathBuf> =
            self.packs.iter().filter_map(Pack::root).map(PathBuf::from).collect();
        let Some(first) = roots.first() else { return Ok(()) };
        let (sender, changes) = mpsc::channel();
        let known = roots.clone();
        let forward = move |event| {
            changed_paths(event, &known).into_iter().for_each(|path| drop(sender.send(path)))
        };
        let within_the_packs = notify::Config::default().with_follow_symlinks(false);
        let mut source = RecommendedWatcher::new(forward, within_the_packs)
            .within("cannot watch it")
            .in_file(first)?;
        for root in &roots {
            source.watch(root, RecursiveMode::Recursive).within("cannot watch it").in_file(root)?;
        }
        let settled = Arc::<Mutex<BTreeSet<String>>>::default();
        *lock(&self.watcher) = Some(Watcher { _source: source, settled: settled.clone() });
        std::thread::spawn(move || {
            while let Ok(first) = changes.recv() {
                let start = Instant::now();
                let more = || {
                    let may_wait = start.elapsed() < LONGEST_WAIT;
                    if may_wait { changes.recv_timeout(QUIET).ok() } else { None }
                };
                let burst: Vec<_> = std::iter::from_fn(more).chain([first]).collect();
                lock(&settled).extend(burst);
                wake();
            }
        });
        Ok(())
    }

    /// The files that changed since the last call, and the loaded assets that depend on them: ask
    /// for those again to get the new ones.
    /// It touches no disk when there is no news, so call it every frame.
    pub fn poll(&self) -> Vec<String> {
        let settled = lock(&self.watcher)
            .as_ref()
            .map(|watcher| std::mem::take(&mut *lock(&watcher.settled)));
        let mut changed = settled.unwrap_or_default();
        if !changed.is_empty() {
            changed.extend(self.refresh());
        }
        changed.into_iter().collect()
    }
}

fn changed_paths(event: notify::Result<notify::Event>, roots: &[PathBuf]) -> Vec<String> {
    match event {
        Ok(event) if event.kind.is_access() => Vec::new(),
        Ok(event) if !event.need_rescan() => {
            let in_a_pack =
                |file: &PathBuf| roots.iter().find_map(|root| path::from_disk(file, root));
            let paths = event.paths.iter().filter_map(in_a_pack);
            paths.filter(|path| !path::is_hidden(path)).collect()
        }
        // Events were lost, so anything under the top folder may have changed.
        _ => vec![String::new()],
    }
}

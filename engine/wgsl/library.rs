//! The engine's shaders, reloaded when their files change. A bad edit never replaces a good shader.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Module, ShaderRoot};
use crate::asset::typed;
use crate::error::Error;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Notices when any of a module's files has been saved with other text.
#[derive(Debug)]
pub(crate) struct Watch {
    files: Vec<(PathBuf, Option<String>)>,
    polled: Instant,
}

impl Watch {
    pub fn new(module: &Module) -> Self {
        let files = module
            .sources
            .iter()
            .filter_map(|source| Some((source.path.clone()?, Some(source.text.clone()))));
        Self { files: files.collect(), polled: Instant::now() }
    }

    /// Compares text rather than times, which can be too coarse to tell two quick saves apart.
    pub fn changed(&mut self) -> bool {
        if self.polled.elapsed() < POLL_INTERVAL {
            return false;
        }
        self.polled = Instant::now();
        let mut changed = false;
        for (path, seen) in &mut self.files {
            let text = typed::read(path).ok();
            changed |= text != std::mem::replace(seen, text.clone());
        }
        changed
    }
}

struct Entry {
    module: Arc<Module>,
    watch: Watch,
    /// Kept until `module` has drawn a frame: valid WGSL can still disagree with the pass that uses
    /// it.
    last_good: Option<Arc<Module>>,
    used: bool,
    error: Option<String>,
}

pub(crate) struct Library {
    root: ShaderRoot,
    entries: BTreeMap<&'static str, Entry>,
    /// Changes whenever a shader does, so that cached results can be redrawn.
    pub generation: u32,
}

impl Library {
    pub fn new(root: ShaderRoot) -> Self {
        Self { root, entries: BTreeMap::new(), generation: 0 }
    }

    /// `name` is a file in `passes/`, without its extension.
    pub fn module(&mut self, name: &'static str) -> Result<Arc<Module>, Error> {
        if let Some(entry) = self.entries.get_mut(name) {
            entry.used = true;
            return Ok(entry.module.clone());
        }
        let module = build(&self.root, name)?;
        let watch = Watch::new(&module);
        self.entries.insert(
            name,
            Entry { module: module.clone(), watch, last_good: None, used: true, error: None },
        );
        Ok(module)
    }

    pub fn reload(&mut self) {
        let known = self.errors();
        for (name, entry) in &mut self.entries {
            entry.used = false;
            if !entry.watch.changed() {
                continue;
            }
            match build(&self.root, name) {
                Ok(module) => {
                    entry.watch = Watch::new(&module);
                    entry.last_good.get_or_insert(std::mem::replace(&mut entry.module, module));
                    entry.error = None;
                    self.generation += 1;
                }
                Err(error) => entry.error = Some(error.to_string()),
            }
        }
        self.log_errors(&known);
    }

    /// The frame was drawn, so the shaders that it used are good.
    pub fn confirm(&mut self) {
        self.entries
            .values_mut()
            .filter(|entry| entry.used)
            .for_each(|entry| entry.last_good = None);
    }

    /// The frame failed. Goes back on the edits that it was first to use, and says whether there
    /// were any.
    pub fn roll_back(&mut self, error: &Error) -> bool {
        let known = self.errors();
        let generation = self.generation;
        for entry in self.entries.values_mut().filter(|entry| entry.used) {
            if let Some(last_good) = entry.last_good.take() {
                entry.error = Some(match error {
                    Error::Shader(message) => message.clone(),
                    other => format!("{}: {other}", entry.module.name()),
                });
                entry.module = last_good;
                self.generation += 1;
            }
        }
        self.log_errors(&known);
        self.generation != generation
    }

    /// One mistake in a shared file breaks several passes, and is listed once.
    pub fn errors(&self) -> Vec<String> {
        let mut errors: Vec<_> =
            self.entries.values().filter_map(|entry| entry.error.clone()).collect();
        errors.sort();
        errors.dedup();
        errors
    }

    fn log_errors(&self, known: &[String]) {
        self.errors()
            .iter()
            .filter(|error| !known.contains(error))
            .for_each(|error| tracing::error!("{error}"));
    }
}

fn build(root: &ShaderRoot, name: &str) -> Result<Arc<Module>, Error> {
    Module::build(root, vec![root.source(&format!("passes/{name}"))?]).map(Arc::new)
}

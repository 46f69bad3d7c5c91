//! A shader that follows its files. A bad edit never replaces a good shader.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::{Module, Origin, ShaderRoot, Source};
use crate::error::Error;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(crate) struct Reloading<T> {
    pub current: Arc<T>,
    /// What is wrong with the latest edit.
    pub error: Option<String>,
    /// Kept until `current` has drawn a frame: valid WGSL can still disagree with its pass.
    last_good: Option<Arc<T>>,
    /// Each file, with its text when last read.
    watched: Vec<(Source, Option<String>)>,
    polled: Instant,
}

impl<T: AsRef<Module>> Reloading<T> {
    pub fn new(built: T) -> Self {
        let files = built.as_ref().sources.iter();
        let files = files.filter(|source| !matches!(source.origin, Origin::Memory));
        Self {
            watched: files.map(|source| (source.clone(), Some(source.text.clone()))).collect(),
            current: Arc::new(built),
            error: None,
            last_good: None,
            polled: Instant::now(),
        }
    }

    /// The file that was asked for, as `current` has it.
    pub fn source(&self) -> &Source {
        &(*self.current).as_ref().sources[0]
    }

    /// Builds again if any file has been saved. Says whether `current` changed.
    pub fn reload(
        &mut self,
        root: &ShaderRoot,
        build: impl FnOnce(&ShaderRoot, Source) -> Result<T, Error>,
    ) -> bool {
        if !self.was_edited(root) {
            return false;
        }
        match self.source().read_again(root).and_then(|source| build(root, source)) {
            Ok(built) => {
                let replaced = std::mem::replace(self, Self::new(built));
                self.last_good = replaced.last_good.or(Some(replaced.current));
            }
            Err(error) => self.error = Some(error.to_string()),
        }
        self.error.is_none()
    }

    /// Compares text rather than times, which can be too coarse to tell two quick saves apart.
    fn was_edited(&mut self, root: &ShaderRoot) -> bool {
        if self.polled.elapsed() < POLL_INTERVAL {
            return false;
        }
        self.polled = Instant::now();
        let mut edited = false;
        for (source, seen) in &mut self.watched {
            let text = source.read_again(root).ok().map(|source| source.text);
            edited |= text != *seen;
            *seen = text;
        }
        edited
    }

    /// A frame was drawn with `current`, so it is good.
    pub fn confirm(&mut self) {
        self.last_good = None;
    }

    /// A frame failed. Goes back on an edit that it was first to use, and says whether there was
    /// one.
    pub fn roll_back(&mut self, error: &Error) -> bool {
        let Some(last_good) = self.last_good.take() else { return false };
        self.error = Some(match error {
            Error::Shader(message) => message.clone(),
            other => format!("{}: {other}", self.source().name),
        });
        self.current = last_good;
        true
    }
}

//! What went wrong, and in which file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::terminal::escape;

/// A file that cannot be used, and why. It prints as `FILE: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, thiserror::Error)]
#[error("{}: {cause}", escape(&dunce::simplified(file).to_string_lossy()))]
pub struct Error {
    file: PathBuf,
    cause: String,
}

impl Error {
    #[doc(hidden)]
    pub fn new(file: impl AsRef<Path>, cause: impl Display) -> Self {
        Self { file: file.as_ref().to_owned(), cause: cause.to_string() }
    }

    /// The file at fault, or the reference or name that stood for one.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The message without the file, such as `node 0: mesh 3 does not exist`.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Says where a failure happened: first inside a file, then in which file.
pub(crate) trait Context<T> {
    fn within(self, place: impl Display) -> Result<T, String>;
    fn in_file(self, file: impl AsRef<Path>) -> Result<T, Error>;
}

impl<T, Cause: Display> Context<T> for Result<T, Cause> {
    fn within(self, place: impl Display) -> Result<T, String> {
        self.map_err(|cause| format!("{place}: {cause}"))
    }

    fn in_file(self, file: impl AsRef<Path>) -> Result<T, Error> {
        self.map_err(|cause| Error::new(file, cause))
    }
}

/// Returns the formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        if let false = $condition {
            return Err(format!($($cause)+));
        }
    };
}
pub(crate) use ensure;

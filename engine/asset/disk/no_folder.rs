//! A browser has no folders. None can be opened, so the rest is never called.

use std::fs::File;
pub(crate) use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::asset::error::{Context, Error};

/// There is none in a browser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {}

pub(crate) enum Draft {}

impl Draft {
    pub fn publish(self) -> io::Result<()> {
        match self {}
    }
}

pub(crate) fn metadata_from(metadata: Metadata) -> Metadata {
    metadata
}

pub(crate) fn std_time(time: std::time::SystemTime) -> std::time::SystemTime {
    time
}

fn refusal() -> io::Error {
    io::Error::new(ErrorKind::Unsupported, "a page in a browser has no folders")
}

/// Methods of a folder, which there never is.
macro_rules! never_called {
    ($($visibility:vis fn $name:ident($($argument:ty),*) -> $output:ty;)*) => {
        $($visibility fn $name(&self, $(_: $argument),*) -> $output { match *self {} })*
    };
}

#[doc(hidden)]
impl Folder {
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Err(refusal()).in_file(folder)
    }

    pub fn around(_: &Path) -> io::Result<(Self, PathBuf)> {
        Err(refusal())
    }

    pub(crate) fn is_refusal(_: &io::Error) -> bool {
        false
    }

    never_called! {
        pub fn root() -> &Path;
        pub fn read(impl AsRef<Path>) -> io::Result<Vec<u8>>;
        pub fn has(impl AsRef<Path>) -> bool;
        pub fn leads_out(impl AsRef<Path>) -> bool;
        pub fn write(impl AsRef<Path>, impl AsRef<[u8]>) -> Result<(), Error>;
        pub fn remove_file(impl AsRef<Path>) -> io::Result<()>;
        pub(crate) fn check_inside(&str) -> Result<(), Error>;
        pub(crate) fn stage(&Path, &[u8]) -> io::Result<Draft>;
        pub(crate) fn metadata(&str) -> io::Result<Metadata>;
        pub(crate) fn create_folder(&str) -> io::Result<()>;
        pub(crate) fn remove_empty_folder(&str) -> io::Result<()>;
        pub(crate) fn rename(&str, &str) -> io::Result<()>;
        pub(crate) fn lock(&str) -> io::Result<File>;
        pub(crate) fn sweep(&str) -> ();
        pub(crate) fn path_to_change(&Path) -> io::Result<PathBuf>;
    }
}

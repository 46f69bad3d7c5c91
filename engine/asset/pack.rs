//! A set of files, in a folder or built into the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use super::disk::{self, Folder};
use super::error::{Context, Error};
use super::listing::Listing;
use super::stamp::Stamp;
use super::{Kind, limits, path};

/// One source of assets. [`Assets`](super::Assets) stacks several.
#[derive(Clone)]
pub struct Pack {
    name: String,
    source: Source,
    /// Files to show in place of those on disk, to try a change out.
    drafts: Arc<BTreeMap<String, Vec<u8>>>,
}

#[derive(Clone)]
enum Source {
    Folder(Folder),
    /// Around a file that the user named, and that is in no project.
    /// Its links and `../textures` may lead anywhere.
    Loose(Folder),
    Embedded(&'static [(&'static str, &'static [u8])]),
    /// Every path is known from the start, and the content comes as it is downloaded.
    Arriving(Arc<BTreeMap<String, OnceLock<Vec<u8>>>>),
}

impl Pack {
    /// Nothing outside the folder is read, whatever links or `..` its files hold.
    pub fn folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let pack = Self::on_disk(Folder::open(folder)?, Source::Folder);
        pack.root().into_iter().for_each(disk::keep_outputs_inside);
        Ok(pack)
    }

    pub(crate) fn loose(folder: &Path) -> Result<Self, Error> {
        Ok(Self::on_disk(Folder::open(folder)?, Source::Loose))
    }

    fn on_disk(folder: Folder, source: fn(Folder) -> Source) -> Self {
        let root = folder.root();
        let name = root.file_name().unwrap_or(root.as_os_str()).to_string_lossy().into_owned();
        Self { name, source: source(folder), drafts: Arc::default() }
    }

    /// From each file's path and content.
    pub fn embedded(name: &str, files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { name: name.to_owned(), source: Source::Embedded(files), drafts: Arc::default() }
    }

    /// From each file's path and content, as they were downloaded.
    #[doc(hidden)]
    pub fn in_memory(name: &str, files: BTreeMap<String, Vec<u8>>) -> Self {
        Self::embedded(name, &[]).with_drafts(files)
    }

    /// Its files are listed at once, and can be read once they are [delivered](Self::deliver).
    #[doc(hidden)]
    pub fn arriving(name: &str, paths: impl IntoIterator<Item = String>) -> Self {
        let files = paths.into_iter().map(|path| (path, OnceLock::new())).collect();
        Self { source: Source::Arriving(Arc::new(files)), ..Self::embedded(name, &[]) }
    }

    /// To it and all its clones. A file that is not awaited is left as it is.
    #[doc(hidden)]
    pub fn deliver(&self, path: &str, content: Vec<u8>) {
        self.awaited(path).inspect(|place| _ = place.set(content));
    }

    pub(crate) fn awaited(&self, path: &str) -> Option<&OnceLock<Vec<u8>>> {
        let Source::Arriving(files) = &self.source else { return None };
        files.get(path).filter(|content| content.get().is_none())
    }

    /// The mod in `folder`; or, if it holds nothing that a pack would, each folder in it as a mod,
    /// by name.
    pub fn mods(folder: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        const CONTENT: &str = ".ferrite audio data effects materials models scenes shop skins \
            stage textures thumbnails ui";
        let folder = folder.as_ref();
        let entries = fs::read_dir(folder)
            .and_then(Iterator::collect::<io::Result<Vec<_>>>)
            .in_file(folder)?;
        let mut names: Vec<_> =
            entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        let is_content = |name: &String| {
            CONTENT.split(' ').any(|folder| folder == name) || Kind::of(name).is_some()
        };
        if names.iter().any(is_content) {
            return Ok(vec![Self::folder(folder)?]);
        }
        names.sort();
        let mods = names.iter().filter(|name| !path::is_hidden(name)).map(|name| folder.join(name));
        mods.filter(|folder| folder.is_dir()).map(Self::folder).collect()
    }

    /// Its folder's name, or the one that it was embedded under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its folder, unless it is embedded.
    pub fn root(&self) -> Option<&Path> {
        self.files().map(Folder::root)
    }

    #[doc(hidden)]
    pub fn files(&self) -> Option<&Folder> {
        match &self.source {
            Source::Folder(folder) | Source::Loose(folder) => Some(folder),
            Source::Embedded(_) | Source::Arriving(_) => None,
        }
    }

    pub(crate) fn is_loose(&self) -> bool {
        matches!(self.source, Source::Loose(_))
    }

    /// Whether a link or `..` would take the path out of its folder.
    pub(crate) fn leads_out(&self, path: &str) -> bool {
        self.files().is_some_and(|files| files.leads_out(path))
    }

    /// The links and folders that listing it passes over, each with the reason.
    #[doc(hidden)]
    pub fn skipped(&self) -> Vec<Error> {
        let Listing { skipped, problems, .. } = self.list("");
        [skipped, problems].concat()
    }

    pub(crate) fn with_drafts(&self, drafts: BTreeMap<String, Vec<u8>>) -> Self {
        Self { drafts: Arc::new(drafts), ..self.clone() }
    }

    /// What to call one of its files in a message.
    pub(crate) fn locate(&self, path: &str) -> PathBuf {
        self.root().map_or_else(|| path.into(), |root| root.join(path))
    }

    pub(crate) fn read(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        self.root().into_iter().for_each(|root| disk::note_input(&root.join(path)));
        self.peek(path)
    }

    /// Reads a file without making it one of the command's inputs, as a scan does to every file.
    pub(crate) fn peek(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        match &self.source {
            _ if self.drafts.contains_key(path) => Ok(Cow::Owned(self.drafts[path].clone())),
            Source::Folder(folder) => folder.read(path).map(Cow::Owned),
            Source::Loose(_) => disk::read(&self.locate(path), limits::FILE_BYTES).map(Cow::Owned),
            Source::Embedded(files) => {
                let found = files.iter().find(|file| file.0 == path);
                found.map(|file| Cow::Borrowed(file.1)).ok_or(io::ErrorKind::NotFound.into())
            }
            Source::Arriving(files) => {
                let content = files.get(path).ok_or(io::ErrorKind::NotFound)?.get().cloned();
                content.map(Cow::Owned).ok_or(io::Error::other("it has not been downloaded yet"))
            }
        }
    }

    /// `None` if there is no such file.
    /// One that lies outside has a stamp, so that reading it says what is wrong.
    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        match &self.source {
            _ if self.drafts.contains_key(path) => Some(Stamp::default()),
            Source::Folder(folder) => match folder.metadata(path) {
                Ok(metadata) => Some(Stamp::of(&metadata)),
                Err(error) => Folder::is_refusal(&error).then(Stamp::default),
            },
            Source::Loose(_) => {
                Some(Stamp::of(&disk::metadata_from(self.locate(path).metadata().ok()?)))
            }
            Source::Embedded(_) => self.peek(path).ok().map(|_| Stamp::default()),
            Source::Arriving(files) => files.contains_key(path).then(Stamp::default),
        }
    }

    /// What is in `folder`, at any depth.
    pub(crate) fn list(&self, folder: &str) -> Listing {
        match &self.source {
            Source::Folder(files) | Source::Loose(files) => Listing::of_folder(files, folder),
            Source::Embedded(files) => {
                let built_in = files.iter().map(|&(path, _)| path);
                let built_in = built_in.filter(|path| !self.drafts.contains_key(*path));
                let paths = built_in.chain(self.drafts.keys().map(String::as_str));
                Listing::of_paths(paths.filter(|path| path::inside(path, folder).is_some()))
            }
            Source::Arriving(files) => {
                let paths = files.keys().map(String::as_str);
                Listing::of_paths(paths.filter(|path| path::inside(path, folder).is_some()))
            }
        }
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Pack({:?})", self.locate(""))
    }
}

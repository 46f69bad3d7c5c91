//! Finding the files in a pack.

use walkdir::{DirEntry, WalkDir};

use super::disk::{Folder, is_draft, metadata_from};
use super::stamp::Stamp;
use super::{Error, path, sidecar};

/// Everything in a pack but what is hidden.
#[derive(Default)]
pub(crate) struct Listing {
    pub files: Vec<(String, Stamp)>,
    pub folders: Vec<String>,
    pub problems: Vec<Error>,
    /// Links and folders that were passed over, each with the reason.
    pub skipped: Vec<Error>,
    /// The folders that hold drafts, which a killed write may have left.
    pub littered: Vec<String>,
}

impl Listing {
    /// What is under `start`, at any depth.
    pub fn of_folder(folder: &Folder, start: &str) -> Self {
        let mut listing = Self::default();
        if !folder.metadata(start).is_ok_and(|metadata| metadata.is_dir()) {
            return listing;
        }
        let is_shown = |entry: &DirEntry| {
            !entry.file_name().as_encoded_bytes().starts_with(b".")
                || entry.file_type().is_file() && is_draft(entry.file_name())
        };
        let mut entries =
            WalkDir::new(folder.root().join(start)).min_depth(1).into_iter().filter_entry(is_shown);
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if is_build_output(&entry) => {
                    let cause = "it holds a CACHEDIR.TAG, so it is not read";
                    listing.skipped.push(Error::new(entry.path(), cause));
                    entries.skip_current_dir();
                }
                Ok(entry) => listing.add(&entry, folder),
                Err(error) => {
                    listing.problems.push(Error::new(error.path().unwrap_or(folder.root()), &error))
                }
            }
        }
        listing.sorted()
    }

    pub fn of_paths<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut listing = Self::default();
        for path in paths {
            listing.files.push((path.to_owned(), Stamp::default()));
            listing.folders.extend(path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
        }
        listing.sorted()
    }

    fn sorted(mut self) -> Self {
        self.files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for folders in [&mut self.folders, &mut self.littered] {
            folders.sort_unstable();
            folders.dedup();
        }
        self
    }

    fn add(&mut self, entry: &DirEntry, folder: &Folder) {
        let path = path::from_disk(entry.path(), folder.root());
        let Some(path) = path.filter(|path| !path.contains('\\')) else {
            let advice = "rename it: use Unicode, and no backslash";
            return self.problems.push(Error::new(entry.path(), advice));
        };
        let is_file = || entry.file_type().is_file() || entry.path().is_file();
        if path.ends_with(sidecar::SUFFIX) && !is_file() {
            // Reading it will fail, which keeps a scan from trying to write there.
            self.files.push((path, Stamp::default()));
        } else if entry.file_type().is_dir() {
            self.folders.push(path);
        } else if is_draft(entry.file_name()) {
            self.littered.push(path::folder(&path).to_owned());
        } else if entry.file_type().is_symlink() {
            self.add_link(entry, path, folder);
        } else if let Some(metadata) = entry.metadata().ok().filter(|metadata| metadata.is_file()) {
            self.files.push((path, Stamp::of(&metadata_from(metadata))));
        }
    }

    /// A link to a file counts as that file.
    /// A link to a folder does not, or its assets would be there twice.
    fn add_link(&mut self, entry: &DirEntry, path: String, folder: &Folder) {
        let mut skip = |cause| self.skipped.push(Error::new(entry.path(), cause));
        match folder.metadata(&path) {
            _ if entry.path().is_dir() => {
                skip("it is a link to a folder, which is not followed; put the folder there")
            }
            Ok(metadata) if metadata.is_file() => self.files.push((path, Stamp::of(&metadata))),
            // Reading it will say what is wrong.
            Err(error) if Folder::is_refusal(&error) => self.files.push((path, Stamp::default())),
            _ => skip("it is a link that leads to no file"),
        }
    }
}

/// Build tools, cargo among them, mark their output with this file.
fn is_build_output(entry: &DirEntry) -> bool {
    entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists()
}

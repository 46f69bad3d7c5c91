//! The user's cache of what takes long to make from a model or a picture.
//!
//! An entry is named by a hash of all that went into it, so it is never out of date. Any entry may
//! be lost or damaged at any time, and is then made again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Once};
use std::time::SystemTime;

use uuid::Uuid;

/// The format's name and version. Then come a hash of the key and the content, and the content.
const HEADER: &[u8] = b"ferrite prepared 1\n";
const EXTENSION: &str = "prepared";
/// Past this, the entries that have gone longest unused are deleted.
const MOST_BYTES: u64 = 4 << 30;
/// That is checked after each entry of at least this many times fewer bytes.
const TRIMMING_SHARE: u64 = 1 << 14;

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let usual = || Some(directories::BaseDirs::new()?.cache_dir().join("ferrite").join("prepared"));
    let named = std::env::var_os("FERRITE_CACHE").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(usual)
});

/// What `make` gave for this key before, or gives now.
pub(crate) fn cached(key: blake3::Hash, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    match &*FOLDER {
        Some(folder) => cached_in(folder, MOST_BYTES, key, make),
        None => make(),
    }
}

fn cached_in(
    folder: &Path,
    most_bytes: u64,
    key: blake3::Hash,
    make: impl FnOnce() -> Vec<u8>,
) -> Vec<u8> {
    let file = folder.join(key.to_hex().as_str()).with_extension(EXTENSION);
    if let Some(content) = read(&file, key) {
        return content;
    }
    let content = make();
    // Listing the folder costs more than a small entry is worth.
    let is_large = content.len() as u64 >= most_bytes / TRIMMING_SHARE;
    let trim = |()| if is_large { trim(folder, most_bytes) } else { Ok(()) };
    if let Err(error) = write(folder, &file, key, &content).and_then(trim) {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            tracing::warn!(
                "{}: {error}; models will be prepared again next time. \
                 FERRITE_CACHE names another folder",
                folder.display()
            );
        });
    }
    content
}

fn checksum(key: blake3::Hash, content: &[u8]) -> [u8; 32] {
    blake3::keyed_hash(key.as_bytes(), content).into()
}

fn read(file: &Path, key: blake3::Hash) -> Option<Vec<u8>> {
    let bytes = fs::read(file).ok()?;
    let (stated, content) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
    // Marks it as used, which a cache that may only be read does without.
    let opened = File::options().write(true).open(file);
    opened.and_then(|file| file.set_modified(SystemTime::now())).ok();
    (*stated == checksum(key, content)).then(|| content.to_vec())
}

/// It need not reach the disk, since a torn entry fails its checksum. The draft is named like an
/// entry, so that one left behind is trimmed in its turn.
fn write(folder: &Path, file: &Path, key: blake3::Hash, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = folder.join(Uuid::new_v4().to_string()).with_extension(EXTENSION);
    let written = fs::write(&draft, [HEADER, &checksum(key, content), content].concat());
    written.and_then(|()| fs::rename(&draft, file)).inspect_err(|_| _ = fs::remove_file(&draft))
}

fn trim(folder: &Path, most_bytes: u64) -> io::Result<()> {
    let files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let ours = files.filter(|file| file.extension().is_some_and(|ending| ending == EXTENSION));
    let dated = ours.filter_map(|file| {
        let metadata = file.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), file))
    });
    let mut entries: Vec<_> = dated.collect();
    entries.sort();
    let mut total = 0;
    for (_, bytes, file) in entries.iter().rev() {
        total += bytes;
        if total > most_bytes {
            // Another program may have been quicker.
            fs::remove_file(file).ok();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn get(folder: &Path, most_bytes: u64, key: &str, fresh: u8) -> u8 {
        cached_in(folder, most_bytes, blake3::hash(key.as_bytes()), || vec![fresh; 1000])[999]
    }

    fn files(folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn an_entry_is_made_once_and_again_if_it_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let get = |fresh| get(folder.path(), MOST_BYTES, "a", fresh);
        assert_eq!([get(1), get(2)], [1, 1]);

        let damages: [fn(&mut Vec<u8>); 4] = [
            |bytes| bytes[500] ^= 1,
            |bytes| bytes.truncate(700),
            |bytes| bytes[HEADER.len() - 2] = b'2',
            Vec::clear,
        ];
        for (fresh, damage) in (3..).zip(damages) {
            let file = &files(folder.path())[0];
            let mut bytes = fs::read(file).unwrap();
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
            assert_eq!([get(fresh), get(99)], [fresh; 2]);
        }
    }

    #[test]
    fn a_full_cache_loses_what_was_used_longest_ago_and_no_file_of_others() {
        let folder = tempfile::tempdir().unwrap();
        let get = |key, fresh| get(folder.path(), 2500, key, fresh);
        let notes = folder.path().join("notes.txt");
        fs::write(&notes, [0; 5000]).unwrap();
        assert_eq!([get("a", 1), get("b", 1)], [1, 1]);
        for file in files(folder.path()) {
            let file = File::options().write(true).open(file).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
        }

        assert_eq!([get("a", 2), get("c", 2)], [1, 2]);
        assert_eq!([get("a", 3), get("c", 3), get("b", 3)], [1, 2, 3]);
        assert!(notes.exists());
    }

    #[test]
    fn a_folder_that_cannot_be_made_costs_only_time() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let folder = file.path().join("cache");
        assert_eq!([1, 2].map(|fresh| get(&folder, MOST_BYTES, "a", fresh)), [1, 2]);
    }
}

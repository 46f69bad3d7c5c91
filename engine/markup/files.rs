//! A page's only way to the outside: the files of its packs. It also keeps what is wrong with them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use blitz_traits::net::Url;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::limits;
use crate::asset::stamp::Stamp;
use crate::asset::{Error, Pack, path, text};

const ROOT: &str = "pack://packs/";

/// For each path that was asked for, the stamp that it has in each pack.
pub type Stamps = BTreeMap<String, Vec<Option<Stamp>>>;

/// What one loading of a page has read.
pub struct Files {
    packs: Arc<[Pack]>,
    /// The page's own path.
    pub page: String,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    stamps: Stamps,
    reads: usize,
    bytes: usize,
    mistakes: Vec<Error>,
    /// How many of them have been handed on.
    reported: usize,
}

impl Files {
    pub fn new(packs: Arc<[Pack]>, page: &str) -> Self {
        Self { packs, page: path::clean(page), log: Mutex::default() }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The packs that have the file, from the lowest.
    pub fn holders(&self, path: &str) -> Vec<usize> {
        let stamps = stamps_of(&self.packs, path);
        let holders = (0..stamps.len()).filter(|&pack| stamps[pack].is_some()).collect();
        let mut log = self.log();
        if log.stamps.len() < limits::FILES {
            log.stamps.insert(path.to_owned(), stamps);
        }
        holders
    }

    /// What to call a file in a message. With no `pack`, it is the highest that has it.
    pub fn locate(&self, path: &str, pack: Option<usize>) -> PathBuf {
        let highest = || self.packs.iter().rfind(|pack| pack.stamp(path).is_some());
        let holder = pack.and_then(|pack| self.packs.get(pack)).or_else(highest);
        holder.map_or_else(|| path.into(), |pack| pack.locate(path))
    }

    /// What to call the page itself.
    pub fn page_file(&self) -> PathBuf {
        self.locate(&self.page, None)
    }

    pub fn read(&self, path: &str, pack: Option<usize>) -> Result<Vec<u8>, Error> {
        let holder = pack.or(self.holders(path).pop()).and_then(|pack| self.packs.get(pack));
        let holder = holder.ok_or_else(|| Error::new(path, "no such file"))?;
        let refuse = |cause: String| Error::new(holder.locate(path), cause);
        self.spend(1, 0).map_err(refuse)?;
        let bytes = holder.read(path).map_err(|error| refuse(error.to_string()))?;
        self.spend(0, bytes.len()).map_err(refuse)?;
        Ok(bytes.into_owned())
    }

    pub fn text(&self, path: &str, pack: Option<usize>) -> Result<String, Error> {
        let bytes = self.read(path, pack)?;
        text::decode(&bytes).map_err(|cause| Error::new(self.locate(path, pack), cause))
    }

    pub fn spend(&self, reads: usize, bytes: usize) -> Result<(), String> {
        let mut log = self.log();
        log.reads += reads;
        log.bytes += bytes;
        if log.reads > limits::FILES || log.bytes > limits::FILE_BYTES {
            let mebibytes = limits::FILE_BYTES >> 20;
            let files = limits::FILES;
            return Err(format!("a page may read {files} files and {mebibytes} MiB in all"));
        }
        Ok(())
    }

    /// An artist's saves must not use up the limits.
    pub fn renew_allowance(&self) {
        let mut log = self.log();
        log.reads = 0;
        log.bytes = 0;
    }

    pub fn reads(&self) -> usize {
        self.log().reads
    }

    /// Something that the page goes on without.
    pub fn note(&self, mistake: Error) {
        let cause: String = mistake.cause().chars().take(limits::MESSAGE_CHARACTERS).collect();
        let mistake = Error::new(mistake.file(), cause);
        let mistakes = &mut self.log().mistakes;
        if mistakes.len() < limits::MISTAKES && !mistakes.contains(&mistake) {
            mistakes.push(mistake);
        }
    }

    pub fn take_mistakes(&self) -> Vec<Error> {
        let mut log = self.log();
        let all = log.mistakes.len();
        let from = std::mem::replace(&mut log.reported, all);
        log.mistakes[from..].to_vec()
    }

    /// Whether it has been noted, on this line or another.
    pub fn knows(&self, mistake: &Error) -> bool {
        let is_same = |known: &Error| {
            known.file() == mistake.file() && without_line(known) == without_line(mistake)
        };
        self.log().mistakes.iter().any(is_same)
    }

    pub fn stamps(&self) -> Stamps {
        self.log().stamps.clone()
    }
}

pub fn stamps_of(packs: &[Pack], path: &str) -> Vec<Option<Stamp>> {
    packs.iter().map(|pack| pack.stamp(path)).collect()
}

pub fn at_line(file: PathBuf, line: impl Display, cause: impl Display) -> Error {
    Error::new(file, format!("line {line}: {cause}"))
}

fn without_line(mistake: &Error) -> &str {
    let numbered = mistake.cause().strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    numbered.map_or(mistake.cause(), |(_, cause)| cause)
}

pub fn url_of(path: &str) -> Url {
    const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'"');
    let url: String = [ROOT].into_iter().chain(utf8_percent_encode(path, RESERVED)).collect();
    Url::parse(&url).expect("any path can follow the root")
}

pub fn path_of(url: &Url) -> Result<String, String> {
    let path = path::clean(&percent_decode_str(url.path()).decode_utf8_lossy());
    if !url.as_str().starts_with(ROOT) || path::inside(&path, "..").is_some() {
        return Err(format!("a page reads only its packs' files, and not {url}"));
    }
    Ok(path)
}

/// Where `reference` leads, as it is written in the file `from`.
pub fn resolve(from: &str, reference: &str) -> Result<String, String> {
    let joined = url_of(from).join(&reference.replace('\\', "/"));
    path_of(&joined.map_err(|error| format!("{reference:?} is not a path: {error}"))?)
}

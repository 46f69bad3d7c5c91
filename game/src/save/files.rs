//! A document's files in its folder: reading, recovering and writing them.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Unknown;
use super::mending::Loss;
use super::place::{self, Files};

const VERSION: u64 = 1;

/// What a store keeps, as JSON: the profile, or an account on a server.
pub trait Document: Clone + Default + PartialEq + Serialize + Send + 'static {
    /// Its files' names begin with this.
    const STEM: &str;
    const LARGEST_FILE: u64;

    /// From all of a file's keys but `version`, with the values that had to be left out.
    fn read(keys: Unknown) -> serde_json::Result<(Self, Vec<Loss>)>;

    fn file_name() -> String {
        format!("{}.json", Self::STEM)
    }

    /// A second copy of the last save, so that damage to either file loses nothing.
    fn backup_name() -> String {
        format!("{}.backup.json", Self::STEM)
    }

    /// Only the holder of the lock writes, so one name serves and a crash leaves no litter.
    fn draft_name() -> String {
        format!("{}.draft", Self::STEM)
    }
}

pub struct Opened<T> {
    pub document: T,
    /// Where to save, or why nothing may be saved.
    pub files: Result<Files, String>,
    /// What the player should be told about how the document was found.
    pub notes: Vec<String>,
}

/// What could be read of a file, and what could not.
struct Reading<T> {
    document: T,
    losses: Vec<Loss>,
}

enum Found<T> {
    Nothing,
    /// Perhaps without some settings.
    Intact(Reading<T>),
    /// With what could be read of it.
    Damaged(String, Option<Reading<T>>),
    /// It may be perfectly good, so it must not be written over.
    Unusable(String),
}

/// Takes the lock and reads the document, setting aside what is damaged.
/// Without the lock, no file is touched.
pub fn open<T: Document>(folder: &Path) -> Opened<T> {
    recover(folder, Files::lock(folder, T::STEM))
}

/// Reads the document as [`open`] would, and touches nothing.
pub fn peek<T: Document>(folder: &Path) -> Opened<T> {
    recover(folder, Err(String::new()))
}

fn recover<T: Document>(folder: &Path, mut files: Result<Files, String>) -> Opened<T> {
    let main = T::file_name();
    let backup = T::backup_name();
    let found = [&main, &backup].map(|name| (name, read(&folder.join(name))));
    for (name, found) in &found {
        if let Found::Unusable(cause) = found {
            files = Err(format!("{name} {cause}, so it is left as it is"));
        }
    }
    let mut intact = None;
    let mut salvaged = None;
    let mut notes = Vec::new();
    for (name, found) in found {
        match found {
            Found::Intact(reading) => _ = intact.get_or_insert((name, reading)),
            Found::Damaged(cause, rest) => {
                salvaged = salvaged.or(rest);
                notes.push(format!("{name} is damaged: {cause}."));
                match files.as_ref().map(|files| files.set_aside(name)) {
                    Ok(Ok(kept)) => notes.push(format!("It was set aside as {kept}.")),
                    Ok(Err(error)) => {
                        files = Err(format!("{name} could not be set aside: {error}"))
                    }
                    Err(_) => {}
                }
            }
            Found::Nothing | Found::Unusable(_) => {}
        }
    }
    match (&intact, &salvaged) {
        (Some((name, _)), _) if **name == backup => {
            notes.push("Your progress was restored from the backup.".to_owned())
        }
        (None, Some(reading)) => notes.push(reading.summary()),
        (None, None) if !notes.is_empty() => {
            notes.push("There is no sound backup, so this is a fresh start.".to_owned())
        }
        _ => {}
    }
    let Some(Reading { document, losses }) = intact.map(|(_, reading)| reading).or(salvaged) else {
        return Opened { document: T::default(), files, notes };
    };
    for Loss { key, cause } in losses.iter().filter(|loss| loss.is_a_setting()) {
        notes.push(format!("In {main}, `{key}` is back at its default: {cause}."));
    }
    Opened { document, files, notes }
}

fn read<T: Document>(path: &Path) -> Found<T> {
    match place::read(path, T::LARGEST_FILE + 1) {
        Ok(None) => Found::Nothing,
        Err(cause) => Found::Unusable(cause),
        Ok(Some(bytes)) if bytes.len() as u64 > T::LARGEST_FILE => {
            Found::Unusable(format!("is over {} MB", T::LARGEST_FILE >> 20))
        }
        Ok(Some(bytes)) => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            parse(bytes).unwrap_or_else(|error| Found::Damaged(error.to_string(), None))
        }
    }
}

fn parse<T: Document>(bytes: &[u8]) -> serde_json::Result<Found<T>> {
    #[derive(Deserialize)]
    struct Header {
        version: f64,
    }
    let Header { version } = serde_json::from_slice(bytes)?;
    if version > VERSION as f64 {
        let cause = format!("is from a newer game (version {version}; this one reads {VERSION})");
        return Ok(Found::Unusable(cause));
    }
    let mut keys: Unknown = serde_json::from_slice(bytes)?;
    keys.remove("version");
    let (document, losses) = T::read(keys)?;
    let damage = losses
        .iter()
        .find(|loss| !loss.is_a_setting())
        .map(|Loss { key, cause }| format!("`{key}`: {cause}"));
    Ok(match damage {
        Some(cause) => Found::Damaged(cause, Some(Reading { document, losses })),
        None => Found::Intact(Reading { document, losses }),
    })
}

impl<T> Reading<T> {
    fn summary(&self) -> String {
        let name = |loss: &Loss| {
            if loss.key == "run" { "the unfinished run".into() } else { format!("`{}`", loss.key) }
        };
        let lost: Vec<_> =
            self.losses.iter().filter(|loss| !loss.is_a_setting()).map(name).collect();
        format!("Everything but {} was recovered.", lost.join(" and "))
    }
}

impl Files {
    /// At every instant, each file is either as it was or wholly new.
    pub fn write<T: Document>(&self, document: &T) -> io::Result<()> {
        #[derive(Serialize)]
        struct Stored<'a, T> {
            version: u64,
            #[serde(flatten)]
            document: &'a T,
        }
        let text = serde_json::to_string_pretty(&Stored { version: VERSION, document })? + "\n";
        let write = |name: String| self.replace(&name, &T::draft_name(), &text);
        [T::file_name(), T::backup_name()].into_iter().try_for_each(write)
    }
}

/// What a damaged file may be called, in the order to try.
pub(super) fn names_aside(name: &str) -> impl Iterator<Item = String> {
    (1..=u32::MAX).map(move |number| name.replace(".json", &format!(".damaged-{number}.json")))
}

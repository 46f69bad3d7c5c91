//! The career's files in the data folder: reading, recovering, locking and replacing them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use ferrite::asset::{Folder, note_input};
use serde::{Deserialize, Serialize};

use super::mending::{Loss, mend};
use super::{Career, Unknown};

const VERSION: u64 = 1;
pub const MAIN: &str = "profile.json";
/// A second copy of the last save, so that damage to either file loses nothing.
pub const BACKUP: &str = "profile.backup.json";
/// Only the holder of the lock writes, so one name serves and a crash leaves no litter.
pub const DRAFT: &str = "profile.draft";
const LOCK: &str = "profile.lock";
const LARGEST_FILE: u64 = 4 << 20;

/// The right to write in a data folder. The system ends it with the process, however that ends.
pub struct Files {
    folder: PathBuf,
    _lock: File,
}

pub struct Opened {
    pub career: Career,
    /// Where to save, or why nothing may be saved.
    pub files: Result<Files, String>,
    /// What the player should be told about how the career was found.
    pub notes: Vec<String>,
}

/// What could be read of a file, and what could not.
struct Reading {
    career: Box<Career>,
    losses: Vec<Loss>,
}

enum Found {
    Nothing,
    /// Perhaps without some settings.
    Intact(Reading),
    /// With what could be read of it.
    Damaged(String, Option<Reading>),
    /// It may be perfectly good, so it must not be written over.
    Unusable(String),
}

/// Takes the lock and reads the career, setting aside what is damaged.
/// Without the lock, no file is touched.
pub fn open(folder: &Path) -> Opened {
    recover(folder, Files::lock(folder))
}

/// Reads the career as [`open`] would, and touches nothing.
pub fn peek(folder: &Path) -> Opened {
    recover(folder, Err(String::new()))
}

fn recover(folder: &Path, mut files: Result<Files, String>) -> Opened {
    let found = [MAIN, BACKUP].map(|name| (name, read(&folder.join(name))));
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
        (Some((BACKUP, _)), _) => {
            notes.push("Your progress was restored from the backup.".to_owned())
        }
        (None, Some(reading)) => notes.push(reading.summary()),
        (None, None) if !notes.is_empty() => {
            notes.push("There is no sound backup, so this is a fresh start.".to_owned())
        }
        _ => {}
    }
    let Some(Reading { career, losses }) = intact.map(|(_, reading)| reading).or(salvaged) else {
        return Opened { career: Career::default(), files, notes };
    };
    for Loss { key, cause } in losses.iter().filter(|loss| loss.is_a_setting()) {
        notes.push(format!("In {MAIN}, `{key}` is back at its default: {cause}."));
    }
    Opened { career: *career, files, notes }
}

fn read(path: &Path) -> Found {
    note_input(path);
    let mut bytes = Vec::new();
    let length =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    match length {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let Some(folder) = missing_folder_of_link(path) else { return Found::Nothing };
            Found::Unusable(format!("is a link into {}, which is missing", folder.display()))
        }
        Err(error) => Found::Unusable(format!("cannot be read ({error})")),
        Ok(length) if length as u64 > LARGEST_FILE => {
            Found::Unusable(format!("is over {} MB", LARGEST_FILE >> 20))
        }
        Ok(_) => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            parse(bytes).unwrap_or_else(|error| Found::Damaged(error.to_string(), None))
        }
    }
}

/// A synced folder or a drive that is away for now still holds the career.
fn missing_folder_of_link(link: &Path) -> Option<PathBuf> {
    let target = link.parent()?.join(link.read_link().ok()?);
    target.parent().filter(|folder| !folder.exists()).map(PathBuf::from)
}

fn parse(bytes: &[u8]) -> serde_json::Result<Found> {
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
    let losses = mend(&mut keys, &[]);
    let mut career: Box<Career> = serde_json::from_value(keys.into())?;
    career.settings.clamp();
    let damage = losses
        .iter()
        .find(|loss| !loss.is_a_setting())
        .map(|Loss { key, cause }| format!("`{key}`: {cause}"));
    Ok(match damage {
        Some(cause) => Found::Damaged(cause, Some(Reading { career, losses })),
        None => Found::Intact(Reading { career, losses }),
    })
}

impl Reading {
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
    fn lock(folder: &Path) -> Result<Self, String> {
        let unwritable =
            |error: io::Error| format!("{} cannot be written to: {error}", folder.display());
        fs::create_dir_all(folder).map_err(unwritable)?;
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(folder.join(LOCK))
            .map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { folder: folder.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                Err("another copy of the game is using this profile".to_owned())
            }
            Err(TryLockError::Error(error)) => Err(unwritable(error)),
        }
    }

    /// Gives the file's new name, which no other file has.
    fn set_aside(&self, name: &str) -> io::Result<String> {
        let mut names =
            (1..=u32::MAX).map(|number| name.replace(".json", &format!(".damaged-{number}.json")));
        let free = names
            .find(|name| !self.folder.join(name).exists())
            .ok_or(io::ErrorKind::AlreadyExists)?;
        let file = self.folder.join(name);
        let aside = self.folder.join(&free);
        // The player's link has to stay where it is.
        if file.is_symlink() { fs::copy(file, aside).map(drop) } else { fs::rename(file, aside) }?;
        Ok(free)
    }

    /// At every instant, each file is either as it was or wholly new.
    pub fn write(&self, career: &Career) -> io::Result<()> {
        #[derive(Serialize)]
        struct Stored<'a> {
            version: u64,
            #[serde(flatten)]
            career: &'a Career,
        }
        let text = serde_json::to_string_pretty(&Stored { version: VERSION, career })? + "\n";
        [MAIN, BACKUP].into_iter().try_for_each(|name| replace(&self.folder.join(name), &text))
    }
}

/// If `file` is the player's link to a synced folder, the file there is the one replaced.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = missing_folder_of_link(file) {
        return Err(io::Error::other(format!("{} is missing", folder.display())));
    }
    let (folder, name) = Folder::around(file)?;
    let draft = folder.root().join(DRAFT);
    let publish = || {
        let mut writer = File::create(&draft)?;
        writer.write_all(text.as_bytes())?;
        writer.sync_all()?;
        fs::rename(&draft, folder.root().join(name))
    };
    publish().inspect_err(|_| _ = fs::remove_file(&draft))?;
    // A rename survives a power cut only once its folder is on the disk.
    // Windows cannot open a folder to ask.
    File::open(folder.root()).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

//! Copies of the engine's shaders for a user to edit, and the record of how they began.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::asset::{Error, Folder, typed};

const RECORD: &str = "exported.toml";
const VERSION: u32 = 1;
const HEADING: &str =
    "# Each file as it was exported, so that Ferrite can tell which you have edited.\n";

/// The fingerprint that each file had when it was exported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Exported {
    version: u32,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

impl Exported {
    /// Empty for a folder that was filled by hand.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(RECORD);
        if !path.exists() {
            return Ok(Self { version: VERSION, ..Self::default() });
        }
        let refuse = |cause: String| Error::new(&path, cause);
        let record: Self = typed::parse(&typed::read(&path)?, &[]).map_err(refuse)?;
        match record.version {
            VERSION => Ok(record),
            other => Err(refuse(format!("it is version {other}; this Ferrite reads {VERSION}"))),
        }
    }

    pub fn holds(&self, file: &str, text: &str) -> bool {
        self.files.get(file) == Some(&fingerprint(text))
    }
}

pub(super) fn fingerprint(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}

/// Writes the engine's shaders into `folder`, to be edited and named by
/// [`Options::shaders`](crate::render::Options::shaders).
///
/// Files there that have been edited are kept, and returned.
pub fn export_shaders(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    let path = folder.as_ref();
    std::fs::create_dir_all(path).map_err(|error| Error::new(path, error))?;
    let folder = Folder::open(path)?;
    let mut record = Exported::open(path)?;
    let mut edited = Vec::new();
    for &(file, text) in ferrite_shaders::FILES {
        let copy = path.join(file);
        let present = copy.exists().then(|| typed::read(&copy)).transpose()?;
        match present {
            Some(present) if present == text => {}
            Some(present) if !record.holds(file, &present) => {
                edited.push(copy);
                continue;
            }
            _ => folder.write(file, text)?,
        }
        record.files.insert(file.to_owned(), fingerprint(text));
    }
    let record = toml::to_string(&record).expect("it is a number and a table of strings");
    folder.write(RECORD, HEADING.to_owned() + &record)?;
    Ok(edited)
}

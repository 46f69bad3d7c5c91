//! Where WGSL comes from.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::export::{Exported, fingerprint};
use crate::asset::{checkout, typed};
use crate::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// What errors call it.
    pub name: String,
    pub origin: Origin,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Memory,
    File(PathBuf),
    /// One of the engine's own, named as in an import: `common/view`.
    Engine(String),
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), origin: Origin::Memory, text: text.to_owned() }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let text = typed::read(path).map_err(|error| Error::Shader(error.to_string()))?;
        Ok(Self { name: path.display().to_string(), origin: Origin::File(path.to_owned()), text })
    }

    /// The same source, as it stands now.
    pub fn read_again(&self, root: &ShaderRoot) -> Result<Self, Error> {
        match &self.origin {
            Origin::Memory => Ok(self.clone()),
            Origin::File(path) => Self::open(path),
            Origin::Engine(name) => root.source(name),
        }
    }
}

/// Where the engine's own shaders are looked for: among the user's edits, then in a checkout, then
/// in the binary.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ShaderRoot {
    edits: Option<(PathBuf, Exported)>,
    checkout: Option<PathBuf>,
}

impl ShaderRoot {
    pub fn from_env() -> Self {
        // Another program's `FERRITE_ROOT`, or a stale one, need not hold shaders.
        // Our commands refuse one at launch.
        Self { edits: None, checkout: checkout::folder("shaders") }
    }

    pub fn with_edits(folder: &Path) -> Result<Self, Error> {
        let refuse = |cause| Error::Shader(format!("{}: {cause}", folder.display()));
        folder.read_dir().map_err(|error| refuse(format!("no folder of shaders: {error}")))?;
        let exported = Exported::open(folder).map_err(|error| Error::Shader(error.to_string()))?;
        warn_of_misnamed_files(folder);
        Ok(Self { edits: Some((folder.to_owned(), exported)), ..Self::from_env() })
    }

    /// `name` is as in an import: `common/view`.
    pub fn source(&self, name: &str) -> Result<Source, Error> {
        let file = format!("{name}.wgsl");
        let embedded = || embedded(&file).map(|text| Source::new(&file, text));
        let missing = || Error::Shader(format!("{file}: there is no such built-in shader"));
        let source = self.on_disk(&file)?.or_else(embedded).ok_or_else(missing)?;
        Ok(Source { origin: Origin::Engine(name.to_owned()), ..source })
    }

    fn on_disk(&self, file: &str) -> Result<Option<Source>, Error> {
        // A mod's shader chooses the name.
        if !Path::new(file).components().all(|part| matches!(part, Component::Normal(_))) {
            return Ok(None);
        }
        let open = |folder: &Path| {
            let path = folder.join(file);
            path.exists().then(|| Source::open(&path)).transpose()
        };
        if let Some((folder, exported)) = &self.edits
            && let Some(source) = open(folder)?
            // An untouched copy may be an earlier release's, which would no longer fit.
            && !(exported.holds(file, &source.text) && embedded(file).is_some())
        {
            return Ok(Some(source));
        }
        self.checkout.as_deref().map_or(Ok(None), open)
    }

    /// The fingerprint of each file that differs from the binary's, or that the binary lacks.
    pub fn differences(&self) -> BTreeMap<String, String> {
        let ours = ferrite_shaders::FILES.iter().map(|&(file, _)| file.to_owned());
        let theirs = self.edits.iter().flat_map(|(folder, _)| wgsl_files(folder));
        let difference = |file: String| {
            let text = self.on_disk(&file).ok()??.text;
            (embedded(&file) != Some(&text)).then(|| (file, fingerprint(&text)))
        };
        ours.chain(theirs).filter_map(difference).collect()
    }
}

fn embedded(file: &str) -> Option<&'static str> {
    ferrite_shaders::FILES.iter().find(|(other, _)| *other == file).map(|&(_, text)| text)
}

/// As deep as the engine's own lie, by their paths within the folder.
fn wgsl_files(folder: &Path) -> impl Iterator<Item = String> {
    let entries = walkdir::WalkDir::new(folder).max_depth(2).into_iter().flatten();
    let within = move |entry: walkdir::DirEntry| {
        Some(entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
    };
    entries.filter_map(within).filter(|file| file.ends_with(".wgsl"))
}

/// Such a file replaces nothing, and whoever edits it would wonder why.
fn warn_of_misnamed_files(folder: &Path) {
    for file in wgsl_files(folder).filter(|file| embedded(file).is_none()) {
        let name = Path::new(&file).file_name();
        let ours = ferrite_shaders::FILES.iter().map(|&(ours, _)| ours);
        let is_meant = |ours: &&str| {
            Path::new(ours).file_name() == name || strsim::damerau_levenshtein(ours, &file) == 1
        };
        let places: Vec<_> = ours.filter(is_meant).collect();
        if !places.is_empty() {
            let path = folder.join(&file);
            let places = places.join(" or ");
            tracing::warn!("{}: to replace the engine's, move it to {places}", path.display());
        }
    }
}

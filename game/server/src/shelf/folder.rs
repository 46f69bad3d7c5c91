//! Reading the folder that is to be published, and checking each file as far as a server can.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use circuitmind_career::Version;
use circuitmind_career::pack::{self, Files, MOST_BYTES, MOST_FILES};
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use super::library::{Library, has_ending, parse};

/// Whoever put one of these in a pack expects it to run, so it is an error and no mere warning.
const CODE: [&str; 10] =
    [".wgsl", ".glsl", ".hlsl", ".spv", ".js", ".mjs", ".wasm", ".html", ".css", ".svg"];

#[derive(Default)]
pub struct Folder {
    pub files: Files,
    /// The text of each, by its path. They stay on the server.
    pub price_lists: BTreeMap<String, String>,
    pub warnings: Vec<String>,
}

impl Folder {
    /// Errors name files by their paths in it.
    pub fn read(root: &Path) -> Result<Self> {
        let root = root.canonicalize()?;
        ensure!(root.is_dir(), "a pack is a folder");
        let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
        let mut folder = Self::default();
        let mut bytes_left = MOST_BYTES as u64;
        for entry in entries.filter_entry(is_shown) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                continue;
            }
            let path = entry.path().strip_prefix(&root)?;
            let path = path.to_str().with_context(|| format!("{path:?} is not Unicode"))?;
            let path = path.replace(std::path::MAIN_SEPARATOR, "/");
            folder.add(&root, &path, &mut bytes_left).context(path)?;
        }
        Ok(folder)
    }

    fn add(&mut self, root: &Path, path: &str, bytes_left: &mut u64) -> Result<()> {
        let is_in = |folder: &str| path.to_ascii_lowercase().starts_with(folder);
        let is_a_price_list = is_in("shop/") && has_ending(path, ".toml");
        if CODE.iter().any(|ending| has_ending(path, ending)) {
            bail!("a published pack never holds shaders, scripts or pages");
        } else if is_in("data/") && has_ending(path, ".toml") {
            bail!("a published pack cannot change the rules");
        } else if let Err(cause) = pack::check_path(path)
            && !is_a_price_list
        {
            if !path.ends_with(".asset") {
                self.warnings.push(format!("{path} is left out: {cause}"));
            }
            return Ok(());
        }

        let file = root.join(path).canonicalize()?;
        ensure!(file.starts_with(root), "it is a link that leads out of the pack; copy it in");
        ensure!(file.is_file(), "it is not a plain file");
        ensure!(self.files.len() < MOST_FILES, "a pack has at most {MOST_FILES} files");
        *bytes_left = bytes_left
            .checked_sub(file.metadata()?.len())
            .with_context(|| format!("it takes the pack over {} MB", MOST_BYTES >> 20))?;
        let bytes = std::fs::read(file)?;
        if is_a_price_list {
            let text = String::from_utf8(bytes).context("save it as UTF-8")?;
            self.price_lists.insert(path.to_owned(), text);
        } else {
            self.files.insert(path.to_owned(), bytes);
        }
        Ok(())
    }
}

/// That it can be decoded, and that what it names is there.
pub fn check_file(path: &str, bytes: &[u8], library: &Library) -> Result<()> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(rename = "version")]
        _version: Option<Version>,
    }
    let is = |endings: &[&str]| endings.iter().any(|ending| has_ending(path, ending));
    if is(&[".toml"]) {
        parse::<Header>(path, bytes)?;
        check_references(&parse(path, bytes)?, library).context(path.to_owned())?;
    } else if is(&[".png", ".jpg", ".jpeg", ".webp"]) {
        image::load_from_memory(bytes).context(path.to_owned())?;
    } else if is(&[".glb", ".gltf"]) {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        gltf::Gltf::from_slice_without_validation(bytes)
            .with_context(|| format!("{path}: it is not a glTF model"))?;
    }
    Ok(())
}

fn check_references(table: &toml::Table, library: &Library) -> Result<()> {
    for (key, value) in table {
        if let Some(inner) = value.as_table() {
            check_references(inner, library)?;
        }
        let names_a_file = key == "parent" || key.ends_with("_map");
        let Some(reference) = value.as_str().filter(|text| names_a_file && !text.is_empty()) else {
            continue;
        };
        // A parent may be MODEL#MATERIAL.
        let before_a_mark = reference.match_indices('#').map(|(at, _)| &reference[..at]);
        ensure!(
            before_a_mark.chain([reference]).any(|file| library.find(file).is_some()),
            "`{key}` names {reference}, which is neither in the pack nor in the game"
        );
    }
    Ok(())
}

//! Reading the folder that is to be published.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use circuitmind_career::pack::{self, Files, MOST_BYTES, MOST_FILES};
use ferrite::asset::Folder;
use walkdir::{DirEntry, WalkDir};

/// Whoever put one of these in a pack expects it to run, so it is an error and no mere warning.
const CODE: [&str; 7] = [".wgsl", ".glsl", ".hlsl", ".spv", ".js", ".mjs", ".wasm"];

#[derive(Default)]
pub struct PackFolder {
    pub files: Files,
    /// The text of each, by its path. They stay on the server.
    pub price_lists: BTreeMap<String, String>,
    pub warnings: Vec<String>,
}

impl PackFolder {
    /// Errors name files by their paths in it.
    pub fn read(root: &Path) -> Result<Self> {
        let root = root.canonicalize()?;
        ensure!(root.is_dir(), "a pack is a folder");
        let disk = Folder::open(&root)?;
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
            folder.add(&disk, &path, &mut bytes_left).context(path)?;
        }
        Ok(folder)
    }

    fn add(&mut self, disk: &Folder, path: &str, bytes_left: &mut u64) -> Result<()> {
        let lower_case = path.to_ascii_lowercase();
        let is_a = |folder, ending| lower_case.starts_with(folder) && lower_case.ends_with(ending);
        let is_a_price_list = is_a("shop/", ".toml");
        if CODE.iter().any(|ending| is_a("", ending)) || is_a("ui/", ".html") {
            bail!("a published pack never holds shaders, scripts or pages");
        } else if is_a("data/", ".toml") {
            bail!("a published pack cannot change the rules");
        } else if let Err(cause) = pack::check_path(path)
            && !is_a_price_list
        {
            if !path.ends_with(".asset") {
                self.warnings.push(format!("{path} is left out: {cause}"));
            }
            return Ok(());
        }

        ensure!(!disk.leads_out(path), "it is a link that leads out of the pack; copy it in");
        ensure!(self.files.len() < MOST_FILES, "a pack has at most {MOST_FILES} files");
        *bytes_left = bytes_left
            .checked_sub(disk.root().join(path).metadata()?.len())
            .with_context(|| format!("it takes the pack over {} MB", MOST_BYTES >> 20))?;
        let bytes = disk.read(path)?;
        if is_a_price_list {
            let text = String::from_utf8(bytes).context("save it as UTF-8")?;
            self.price_lists.insert(path.to_owned(), text);
        } else {
            self.files.insert(path.to_owned(), bytes);
        }
        Ok(())
    }
}

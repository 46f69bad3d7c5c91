//! The game's own data files. The benchmark reads them through this too.

use std::path::{Path, PathBuf};

/// Each TOML file under a folder of the checkout, as its path and its text.
pub fn files(folder: &str) -> Vec<(String, String)> {
    let checkout =
        PathBuf::from(std::env::var_os("FERRITE_ROOT").expect("cargo sets FERRITE_ROOT"));
    let mut paths = Vec::new();
    collect(&checkout.join(folder), &mut paths);
    paths.sort();
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&checkout).unwrap().to_string_lossy().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap())
    };
    paths.into_iter().map(read).collect()
}

fn collect(folder: &Path, paths: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect(&path, paths);
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            paths.push(path);
        }
    }
}

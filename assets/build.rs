//! Lists this folder's files for `lib.rs` to embed.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // A checkout's game reads the folder itself, so there an art edit need not link it again.
    println!("cargo::rerun-if-env-changed=FERRITE_KEEP_EMBEDDED");
    println!(
        "cargo::rerun-if-changed={}",
        if env::var_os("FERRITE_KEEP_EMBEDDED").is_some() { "build.rs" } else { "." }
    );

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let mut paths = Vec::new();
    collect("", &mut paths)?;
    paths.sort();
    let mut table = String::new();
    for (number, path) in paths.iter().enumerate() {
        // A copy, since cargo watches every file that `include_bytes!` names.
        fs::write(out.join(number.to_string()), fs::read(path)?)?;
        writeln!(table, r#"({path:?}, include_bytes!("{number}")),"#)?;
    }
    Ok(fs::write(out.join("files.rs"), format!("&[\n{table}]"))?)
}

fn collect(folder: &str, paths: &mut Vec<String>) -> Result<(), Box<dyn Error>> {
    for entry in fs::read_dir(Path::new(".").join(folder))? {
        let name =
            entry?.file_name().into_string().map_err(|name| format!("{name:?} is not Unicode"))?;
        let path = format!("{folder}{name}");
        if name.starts_with('.')
            || path.starts_with("Cargo.")
            || path.ends_with(".rs")
            || path == "target"
            // The town is a benchmark that the game never draws.
            || path.starts_with("scenes/town")
        {
            continue;
        }
        if Path::new(&path).is_dir() {
            collect(&format!("{path}/"), paths)?
        } else {
            paths.push(path)
        }
    }
    Ok(())
}

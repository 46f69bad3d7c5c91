//! Lists the WGSL files, so that adding one takes no edit here.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let mut entries = Vec::new();
    for folder in ["common", "effects", "locker", "passes", "rays"] {
        println!("cargo::rerun-if-changed={folder}");
        for file in fs::read_dir(folder)? {
            let name = format!("{folder}/{}", file?.file_name().display());
            if name.ends_with(".wgsl") {
                let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {name:?})"#);
                entries.push(format!("({name:?}, include_str!({path})),"));
            }
        }
    }
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("files.rs"), format!("&[{}]", entries.concat()))
}

//! A published pack as it travels: its files in one blob, named by that blob's hash.
//! The server checks what goes into one, and the game checks again what comes out.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::version::Version;

pub const MOST_FILES: usize = 5_000;
/// Of the files together.
pub const MOST_BYTES: usize = 64 << 20;
/// Base64 makes four bytes of three, and the paths need some room.
pub const LARGEST_BLOB: usize = MOST_BYTES / 3 * 4 + (4 << 20);

const LONGEST_PATH: usize = 500;
const ENDINGS: [&str; 10] = [
    ".glb",
    ".gltf",
    ".bin",
    ".png",
    ".jpg",
    ".jpeg",
    ".webp",
    ".ktx2",
    ".material.toml",
    ".skin.toml",
];

/// Each file's content, by its path.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Serialize, Deserialize)]
struct Blob<V> {
    version: V,
    files: BTreeMap<String, String>,
}

/// BLAKE3, in hex.
pub fn hash(blob: &[u8]) -> String {
    blake3::hash(blob).to_string()
}

pub fn is_hash(text: &str) -> bool {
    blake3::Hash::from_hex(text).is_ok()
}

/// The same files always give the same blob.
pub fn encode(files: &Files) -> Vec<u8> {
    let files = files.iter().map(|(path, bytes)| (path.clone(), BASE64_STANDARD.encode(bytes)));
    serde_json::to_vec(&Blob { version: 1, files: files.collect() }).expect("its keys are strings")
}

pub fn decode(blob: &[u8], expected_hash: &str) -> Result<Files, String> {
    if hash(blob) != expected_hash {
        return Err("its content does not match its hash".into());
    }
    let blob: Blob<Version> = serde_json::from_slice(blob).map_err(|error| error.to_string())?;
    if blob.files.len() > MOST_FILES {
        return Err(format!("it has more than {MOST_FILES} files"));
    }
    let file = |(path, text): (String, String)| {
        check_path(&path).map_err(|cause| format!("{path}: {cause}"))?;
        let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("{path}: {error}"))?;
        Ok((path, bytes))
    };
    blob.files.into_iter().map(file).collect()
}

/// Whether a pack may hold a file at this path.
pub fn check_path(path: &str) -> Result<(), &'static str> {
    let is_odd = |part: &str| {
        part.is_empty() || part.starts_with('.') || part.contains(|c: char| c.is_control())
    };
    if path.len() > LONGEST_PATH || path.contains('\\') || path.split('/').any(is_odd) {
        return Err("this is no plain path inside the pack");
    }
    let asset = path.strip_suffix(".asset").unwrap_or(path).to_ascii_lowercase();
    if !ENDINGS.iter().any(|ending| asset.ends_with(ending)) {
        return Err("a published pack holds only models, images, materials, skins and prices");
    }
    Ok(())
}

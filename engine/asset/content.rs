//! Hashes of what a file holds, which are the same in every checkout.

use super::Kind;

pub fn is_text(path: &str, bytes: &[u8]) -> bool {
    match Kind::of(path) {
        Some(Kind::Model) => !bytes.starts_with(b"glTF"),
        Some(kind) => kind.is_toml() || kind == Kind::Shader,
        None => false,
    }
}

/// Git gives text files the line ends of each system, so those do not count.
pub fn hash(path: &str, bytes: &[u8]) -> blake3::Hash {
    match is_text(path, bytes).then(|| str::from_utf8(bytes)) {
        Some(Ok(text)) => blake3::hash(text.replace("\r\n", "\n").as_bytes()),
        _ => blake3::hash(bytes),
    }
}

/// As an `.asset` file has it.
pub fn shortened(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}

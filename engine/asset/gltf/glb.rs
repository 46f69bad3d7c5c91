//! The GLB container, as the `gltf` crate splits it.

use std::borrow::Cow;

use gltf::binary::{Error, Glb};

use crate::asset::error::ensure;

const HEADER_BYTES: usize = 12;
const NO_JSON: &str = "the GLB has no JSON chunk";
const CUT_SHORT: &str = "a GLB chunk is cut short";

/// What a model's file holds.
pub struct Chunks<'a> {
    pub json: Cow<'a, [u8]>,
    pub binary: Option<Cow<'a, [u8]>>,
}

/// A file with no GLB signature is all JSON.
pub fn split(bytes: &[u8]) -> Result<Chunks<'_>, String> {
    if !bytes.starts_with(b"glTF") {
        return Ok(Chunks { json: bytes.into(), binary: None });
    }
    let glb = to_stated_length(bytes)?;
    match Glb::from_slice(glb) {
        Ok(Glb { json, bin, .. }) => Ok(Chunks { json, binary: bin }),
        Err(gltf::Error::Binary(Error::ChunkLength { .. })) => Err(CUT_SHORT.into()),
        // The crate takes JSON and then BIN, but a reader has to pass over chunks of other kinds.
        Err(_) => Ok(Chunks {
            json: find_chunk(glb, b"JSON")?.ok_or(NO_JSON)?.into(),
            binary: find_chunk(glb, b"BIN\0")?.map(Cow::from),
        }),
    }
}

/// The crate reads on past the length in the header, and overflows if that is less than a header.
fn to_stated_length(bytes: &[u8]) -> Result<&[u8], String> {
    let [_, version, length, ..] = *bytes.as_chunks().0 else {
        return Err("the GLB header is cut short".into());
    };
    let version = u32::from_le_bytes(version);
    let length = u32::from_le_bytes(length) as usize;
    let held = bytes.len();
    ensure!(version == 2, "GLB version {version} is not supported; export as glTF 2.0");
    ensure!(
        length <= held,
        "the file is cut short: its header says {length} bytes, and it has {held}"
    );
    ensure!(length >= HEADER_BYTES, "{NO_JSON}");
    Ok(&bytes[..length])
}

fn find_chunk<'a>(glb: &'a [u8], wanted: &[u8; 4]) -> Result<Option<&'a [u8]>, String> {
    let mut rest = &glb[HEADER_BYTES..];
    while let [length, kind, ..] = rest.as_chunks().0 {
        let length = u32::from_le_bytes(*length) as usize;
        let (chunk, after) = rest[8..].split_at_checked(length).ok_or(CUT_SHORT)?;
        if kind == wanted {
            return Ok(Some(chunk));
        }
        rest = after;
    }
    Ok(None)
}

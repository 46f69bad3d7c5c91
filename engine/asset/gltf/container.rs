//! From a file's bytes to its document: the GLB wrapper and the JSON inside.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::each;
use super::schema::Document;
use crate::asset::error::{Context, ensure};
use crate::asset::limits;

/// The document, and a GLB's binary chunk.
pub fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>), String> {
    ensure!(!bytes.is_empty(), "the file is empty");
    ensure!(
        !bytes.starts_with(b"version https://git-lfs"),
        "this is a Git LFS pointer; run `git lfs pull`"
    );
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii_start();
    ensure!(
        json.starts_with(b"{"),
        "not glTF: it starts with neither the GLB signature nor a JSON object"
    );
    // Some exporters pad with zeros in place of spaces.
    let json = &json[..=json.iter().rposition(|&byte| byte != 0).unwrap_or(0)];

    let count = |wanted: u8| json.iter().filter(|&&byte| byte == wanted).count();
    limits::at_most(count(b'{') + count(b'[') / 4, limits::JSON_OBJECTS, "JSON objects")?;
    limits::at_most(count(b','), limits::JSON_VALUES, "JSON values")?;
    let mut root: Value = serde_json::from_slice(json).within("invalid JSON")?;
    check_version(&root["asset"])?;
    normalize(&mut root);
    Ok((document(&root)?, binary))
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let (version, length) =
        word(bytes, 4).zip(word(bytes, 8)).ok_or("the GLB header is cut short")?;
    ensure!(version == 2, "GLB version {version} is not supported; export as glTF 2.0");
    ensure!(
        length <= bytes.len(),
        "the file is cut short: its header says {length} bytes, and it has {}",
        bytes.len()
    );
    let mut rest = bytes.get(12..length).unwrap_or_default();
    let mut json = None;
    let mut binary = None;
    while let Some(length) = word(rest, 0).filter(|_| rest.len() >= 8) {
        let (chunk, after) =
            rest[8..].split_at_checked(length).ok_or("a GLB chunk is cut short")?;
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or("the GLB has no JSON chunk")?, binary))
}

fn word(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn check_version(asset: &Value) -> Result<(), String> {
    let version = asset["version"].as_str().ok_or("not glTF: it has no asset.version")?;
    ensure!(
        version.split('.').next() == Some("2"),
        "glTF version {version} is not supported; export as glTF 2.0"
    );
    let least = asset["minVersion"].as_str().unwrap_or("2.0");
    ensure!(least == "2.0", "it needs a reader of glTF version {least}, and this one reads 2.0");
    Ok(())
}

/// The specification lets an integer be written as `1.0`, and some exporters write `null` for what
/// is absent.
fn normalize(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(normalize),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(normalize);
        }
        _ => {
            if let Some(number) =
                value.as_f64().filter(|&number| number == f64::from(number as u32))
            {
                *value = Value::from(number as u32);
            }
        }
    }
}

fn document(root: &Value) -> Result<Document, String> {
    Ok(Document {
        scene: serde::Deserialize::deserialize(&root["scene"]).within("scene")?,
        extensions_used: list(&root["extensionsUsed"], "used extension")?,
        extensions_required: list(&root["extensionsRequired"], "required extension")?,
        accessors: list(&root["accessors"], "accessor")?,
        animations: list(&root["animations"], "animation")?,
        buffers: list(&root["buffers"], "buffer")?,
        views: list(&root["bufferViews"], "buffer view")?,
        images: list(&root["images"], "image")?,
        materials: list(&root["materials"], "material")?,
        meshes: list(&root["meshes"], "mesh")?,
        nodes: list(&root["nodes"], "node")?,
        samplers: list(&root["samplers"], "sampler")?,
        scenes: list(&root["scenes"], "scene")?,
        skins: list(&root["skins"], "skin")?,
        textures: list(&root["textures"], "texture")?,
        variants: list(&root["extensions"]["KHR_materials_variants"]["variants"], "variant")?,
    })
}

/// Entry by entry, so that a message can say which one is wrong.
fn list<T: DeserializeOwned>(value: &Value, kind: &str) -> Result<Vec<T>, String> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) => {
            each(items, kind, |_, item| T::deserialize(item).map_err(|error| error.to_string()))
        }
        _ => Err(format!("the {kind} list is not an array")),
    }
}

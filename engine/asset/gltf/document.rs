//! From a file's bytes to the `gltf` crate's document.
//!
//! The crate's validation rejects quantised and compressed files, and its wrappers panic on a bad
//! index without it. So only its plain JSON types are used.

use std::borrow::Cow;

use gltf::json::Root;
use gltf::json::extensions::root::{KhrMaterialsVariants, Root as Extensions};
use gltf::json::validation::USize64;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::adapt::{self, Adapter};
use super::fixtures::Fixtures;
use super::{glb, text};
use crate::asset::error::{Context, ensure};

pub struct Parsed<'a> {
    pub document: Root,
    pub fixtures: Fixtures,
    /// A GLB's binary chunk.
    pub binary: Option<Cow<'a, [u8]>>,
}

pub fn parse(bytes: &[u8]) -> Result<Parsed<'_>, String> {
    ensure!(!bytes.is_empty(), "the file is empty");
    ensure!(
        !bytes.starts_with(b"version https://git-lfs"),
        "this is a Git LFS pointer; run `git lfs pull`"
    );
    let chunks = glb::split(bytes)?;
    let mut root = text::parse(&chunks.json)?;
    check_version(&root["asset"])?;
    let fixtures = Fixtures::take(&mut root);
    Ok(Parsed { document: document(root)?, fixtures, binary: chunks.binary })
}

/// Reads one of the extensions that the crate passes on.
pub fn extension<T: DeserializeOwned>(
    others: Option<&Map<String, Value>>,
    name: &str,
) -> Result<Option<T>, String> {
    let found = others.and_then(|others| others.get(name));
    found.map(T::deserialize).transpose().map_err(cause)
}

/// A size that this machine cannot count to is past every limit.
pub fn size(size: USize64) -> usize {
    size.0.try_into().unwrap_or(usize::MAX)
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

fn document(mut root: Value) -> Result<Root, String> {
    let mut take = |pointer: &str| root.pointer_mut(pointer).map(Value::take).unwrap_or_default();
    let variants = take("/extensions/KHR_materials_variants/variants");
    let variants = KhrMaterialsVariants { variants: list(variants, "variant", adapt::variant)? };
    let extensions = Extensions { khr_materials_variants: Some(variants), ..Default::default() };
    Ok(Root {
        scene: serde_json::from_value(take("/scene")).map_err(cause).within("scene")?,
        extensions_used: list(take("/extensionsUsed"), "used extension", |_| Ok(()))?,
        extensions_required: list(take("/extensionsRequired"), "required extension", |_| Ok(()))?,
        accessors: list(take("/accessors"), "accessor", adapt::accessor)?,
        animations: list(take("/animations"), "animation", adapt::animation)?,
        buffers: list(take("/buffers"), "buffer", adapt::buffer)?,
        buffer_views: list(take("/bufferViews"), "buffer view", adapt::drop_unread)?,
        images: list(take("/images"), "image", adapt::drop_unread)?,
        materials: list(take("/materials"), "material", adapt::material)?,
        meshes: list(take("/meshes"), "mesh", adapt::mesh)?,
        nodes: list(take("/nodes"), "node", adapt::node)?,
        samplers: list(take("/samplers"), "sampler", adapt::drop_unread)?,
        scenes: list(take("/scenes"), "scene", adapt::scene)?,
        skins: list(take("/skins"), "skin", adapt::drop_unread)?,
        textures: list(take("/textures"), "texture", adapt::drop_unread)?,
        extensions: Some(extensions),
        ..Root::default()
    })
}

/// Entry by entry, so that a message can say which one is wrong.
fn list<T: DeserializeOwned>(value: Value, kind: &str, adapt: Adapter) -> Result<Vec<T>, String> {
    let entries = match value {
        Value::Null => Vec::new(),
        Value::Array(entries) => entries,
        _ => return Err(format!("the {kind} list is not an array")),
    };
    let read = |mut entry: Value| {
        adapt(&mut entry)?;
        serde_json::from_value(entry).map_err(cause)
    };
    let numbered = entries.into_iter().enumerate();
    numbered.map(|(index, entry)| read(entry).within(format_args!("{kind} {index}"))).collect()
}

fn cause(error: serde_json::Error) -> String {
    let cause = error.to_string();
    let found = cause.strip_prefix("invalid type: ");
    match found.and_then(|found| found.strip_suffix(", expected index into child of root")) {
        Some(found) => format!("invalid value: {found}, expected an index"),
        None => cause,
    }
}

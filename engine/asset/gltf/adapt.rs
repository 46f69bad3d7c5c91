//! Where the `gltf` crate is stricter or looser than the importer should be.
//! Each function adjusts one entry of the document's list of that name, before the crate reads it.

use gltf::json::accessor::VALID_COMPONENT_TYPES;
use gltf::json::accessor::{BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::material::VALID_ALPHA_MODES;
use serde_json::{Value, json};

use crate::asset::error::ensure;

/// Stands for an index that the file leaves out. The crate does the same for a texture's source.
pub const ABSENT: usize = u32::MAX as usize;

/// Where `KHR_materials_volume` is moved to. If a program turned on the crate's own reader of it,
/// that would refuse every file that leaves out an optional key.
pub const VOLUME: &str = "_volume";

pub type Adapter = fn(&mut Value) -> Result<(), String>;

pub fn accessor(accessor: &mut Value) -> Result<(), String> {
    ignore(accessor, &["name", "min", "max"]);
    keep_spelling(accessor, "type");
    check_component_type(accessor)?;
    if let Some(indices) = accessor.pointer_mut("/sparse/indices") {
        check_component_type(indices)?;
        // Only their width matters, and the crate knows only the unsigned ones.
        let unsigned = match component_type(indices) {
            Some(BYTE) => UNSIGNED_BYTE,
            Some(SHORT) => UNSIGNED_SHORT,
            Some(FLOAT) => UNSIGNED_INT,
            other => other.unwrap_or(0),
        };
        set(indices, "componentType", unsigned.into());
    }
    Ok(())
}

pub fn animation(animation: &mut Value) -> Result<(), String> {
    for channel in entries(animation, "channels") {
        if let Some(target) = channel.get_mut("target") {
            // As with `KHR_animation_pointer`.
            or_default(target, "node", ABSENT.into());
        }
    }
    entries(animation, "samplers").for_each(|sampler| keep_spelling(sampler, "interpolation"));
    Ok(())
}

pub fn buffer(buffer: &mut Value) -> Result<(), String> {
    let has_no_length = fields(buffer).is_some_and(|fields| !fields.contains_key("byteLength"));
    ensure!(!has_no_length, "missing field `byteLength`");
    ignore(buffer, &["name"]);
    Ok(())
}

pub fn material(material: &mut Value) -> Result<(), String> {
    if let Some(mode) = material["alphaMode"].as_str() {
        ensure!(VALID_ALPHA_MODES.contains(&mode), "{mode:?} is not an alpha mode");
    }
    // Exporters mix these two up.
    alias(material.get_mut("normalTexture"), "scale", "strength");
    alias(material.get_mut("occlusionTexture"), "strength", "scale");
    if let Some(extensions) = material.get_mut("extensions") {
        alias(Some(extensions), VOLUME, "KHR_materials_volume");
        ignore(extensions, &["KHR_materials_volume"]);
        if let Some(unlit) = extensions.get_mut("KHR_materials_unlit") {
            *unlit = json!({});
        }
    }
    Ok(())
}

pub fn mesh(mesh: &mut Value) -> Result<(), String> {
    ignore(mesh, &["name"]);
    for primitive in entries(mesh, "primitives") {
        or_default(primitive, "attributes", json!({}));
        keep_spelling(primitive, "mode");
        // The crate would take `TEXCOORD_00` for `TEXCOORD_0`.
        if let Some(Value::Object(attributes)) = primitive.get_mut("attributes") {
            attributes.retain(|name, _| {
                let set = name.rsplit('_').next().unwrap_or_default();
                set.parse::<u32>().ok().is_none_or(|number| number.to_string() == set)
            });
        }
    }
    Ok(())
}

/// Its camera and its light have been read already, into the document's `Fixtures`.
pub fn node(node: &mut Value) -> Result<(), String> {
    ignore(node, &["camera"]);
    if let Some(extensions) = node.get_mut("extensions") {
        ignore(extensions, &["KHR_lights_punctual"]);
    }
    Ok(())
}

pub fn scene(scene: &mut Value) -> Result<(), String> {
    ignore(scene, &["name"]);
    or_default(scene, "nodes", json!([]));
    Ok(())
}

pub fn variant(variant: &mut Value) -> Result<(), String> {
    or_default(variant, "name", json!(""));
    Ok(())
}

/// For buffer views, images, samplers, skins and textures.
pub fn drop_unread(entry: &mut Value) -> Result<(), String> {
    ignore(entry, &["name", "target", "mimeType", "minFilter", "skeleton"]);
    Ok(())
}

fn component_type(entry: &Value) -> Option<u32> {
    entry["componentType"].as_u64()?.try_into().ok()
}

fn check_component_type(entry: &Value) -> Result<(), String> {
    let Some(code) = component_type(entry) else { return Ok(()) };
    ensure!(VALID_COMPONENT_TYPES.contains(&code), "{code} is not a component type");
    Ok(())
}

/// Languages with one type for lists and tables write an empty object as `[]`.
fn fields(entry: &mut Value) -> Option<&mut serde_json::Map<String, Value>> {
    if entry.as_array().is_some_and(Vec::is_empty) {
        *entry = json!({});
    }
    entry.as_object_mut()
}

/// A mistake in what the importer never reads is no reason to refuse a model.
fn ignore(entry: &mut Value, keys: &[&str]) {
    if let Some(fields) = fields(entry) {
        fields.retain(|key, _| !keys.contains(&key.as_str()));
    }
}

fn set(entry: &mut Value, key: &str, value: Value) {
    if let Some(fields) = fields(entry) {
        fields.insert(key.into(), value);
    }
}

fn or_default(entry: &mut Value, key: &str, default: Value) {
    if entry.get(key).is_none() {
        set(entry, key, default);
    }
}

fn alias(entry: Option<&mut Value>, key: &str, other_key: &str) {
    if let Some(entry) = entry
        && let Some(value) = entry.get(other_key).cloned()
    {
        or_default(entry, key, value);
    }
}

/// The items of a list that may be left out.
fn entries<'a>(entry: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    or_default(entry, key, json!([]));
    entry.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// The crate forgets a value that it does not know, and that is a fault only if the entry is used.
/// A copy in its `extras` lets [`spelling`] name it then.
fn keep_spelling(entry: &mut Value, key: &str) {
    let value = entry[key].clone();
    set(entry, "extras", value);
}

/// An accessor's type, a primitive's mode or a curve's interpolation, as the file has it.
pub fn spelling(extras: &gltf::json::Extras) -> &str {
    extras.as_ref().map_or("", |value| value.get())
}

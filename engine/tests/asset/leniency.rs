//! Files that the `gltf` crate alone would refuse or misread.

use ferrite::asset::{Model, Shading};
use glam::Vec2;
use serde_json::{Value, json};

use crate::support::*;

/// [`Gltf::busy`] with one field set, in the object that `pointer` leads to.
fn busy_with(pointer: &str, key: &str, value: Value) -> Gltf {
    let mut gltf = Gltf::busy();
    gltf.json.pointer_mut(pointer).unwrap()[key] = value;
    gltf
}

fn open(bytes: &[u8]) -> Result<Model, ferrite::asset::Error> {
    Model::from_bytes("model.glb", bytes)
}

fn glb(chunks: &[(&[u8; 4], &[u8])], tail: &[u8]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunk = |&(kind, data): &(&[u8; 4], &[u8])| [&word(data.len()), kind, data].concat();
    let body: Vec<u8> = chunks.iter().flat_map(chunk).chain(tail.iter().copied()).collect();
    [b"glTF", &word(2), &word(12 + body.len()), &body[..]].concat()
}

#[test]
fn a_fault_in_what_is_never_read_changes_nothing() {
    let cases = [
        ("", "cameras", json!([{ "type": 5 }])),
        ("/asset", "generator", json!(1)),
        ("/extensions", "KHR_lights_punctual", json!({ "lights": [{}] })),
        ("/accessors/0", "name", json!(7)),
        ("/accessors/0", "extensions", json!([])),
        ("/accessors/9/sparse/indices", "componentType", json!(5120)),
        ("/bufferViews/0", "target", json!("ARRAY_BUFFER")),
        ("/images/0", "mimeType", json!(false)),
        ("/samplers/0", "minFilter", json!(-1)),
        ("/skins/0", "skeleton", json!("hip")),
        ("/meshes/0/primitives/0/attributes", "TEXCOORD_00", json!(99)),
        ("/meshes/0/primitives/0/attributes", "_BATCH", json!(u64::MAX)),
    ];
    let expected = format!("{:?}", Gltf::busy().open().unwrap());
    for (pointer, key, value) in cases {
        let model = busy_with(pointer, key, value).open();
        assert!(format!("{:?}", model.unwrap()) == expected, "{pointer}/{key}");
    }
}

#[test]
fn entries_may_be_empty_and_unused_ones_may_hold_unknown_values() {
    let mut gltf = Gltf::busy();
    gltf.push("scenes", json!({}));
    gltf.push("nodes", json!([]));
    gltf.push("animations", json!({}));
    gltf.push("meshes", json!({}));
    gltf.push("meshes", json!({ "primitives": [{ "mode": 9 }] }));
    gltf.push("accessors", json!({ "type": "VEC5", "componentType": 5126, "count": 1 }));
    gltf.json["extensions"]["KHR_materials_variants"]["variants"][0] = json!({});
    let aimless = json!({ "sampler": 9, "target": { "path": "scale" } });
    gltf.json["animations"][0]["channels"][1] = aimless;
    let model = gltf.open().unwrap();
    assert_eq!(model.triangles(), 3);
    assert_eq!(Vec::from_iter(model.animations()), [("sway", 2.0), ("animation-1", 0.0)]);
    assert_eq!(Vec::from_iter(model.variants()), ["variant-0"]);
}

#[test]
fn an_unknown_value_that_is_used_is_quoted() {
    let cases = [
        ("/accessors/0", "type", json!("VEC5"), "its type \"VEC5\" does not suit its use"),
        ("/accessors/0", "type", json!("MAT3"), "its type \"MAT3\" does not suit its use"),
        ("/materials/1", "alphaMode", json!("mask"), "material 1: \"mask\" is not an alpha mode"),
        ("/animations/0/samplers/0", "interpolation", json!("EASE"), "\"EASE\" is not an interp"),
        ("/nodes/0", "mesh", json!(1u64 << 32), "does not exist"),
        ("/textures/0", "source", json!(u32::MAX), "does not exist"),
        ("", "buffers", json!([{}]), "buffer 0: missing field `byteLength`"),
    ];
    for (pointer, key, value, cause) in cases {
        assert_says(busy_with(pointer, key, value).open().unwrap_err(), &[cause]);
    }
}

#[test]
fn normal_and_occlusion_maps_keep_their_transforms_and_either_word_for_strength() {
    let mut gltf = Gltf::busy();
    let moved = |x: f32| json!({ "KHR_texture_transform": { "offset": [x, 0] } });
    gltf.json["materials"][0] = json!({
        "normalTexture": { "index": 0, "strength": 0.25, "extensions": moved(1.0) },
        "occlusionTexture": { "index": 0, "scale": 0.5, "extensions": moved(2.0) },
        "extensions": { "KHR_materials_unlit": true },
    });
    let model = gltf.open().unwrap();
    let material = &model.materials()[0];
    assert_eq!((material.normal_scale, material.occlusion_strength), (0.25, 0.5));
    assert_eq!(material.normal_map.as_ref().unwrap().transform.translation, Vec2::X);
    assert_eq!(material.occlusion_map.as_ref().unwrap().transform.translation, Vec2::X * 2.0);
    assert_eq!(material.shading, Shading::Unlit);
}

#[test]
fn other_chunks_and_bytes_after_the_end_are_passed_over() {
    let mut gltf = Gltf::triangle(3.0);
    let embedded = format!("\u{feff}{}\0\0", gltf.embedded());
    gltf.json["buffers"] = json!([{ "byteLength": gltf.buffer.len() }]);
    let text = gltf.json.to_string();
    let alone = (b"JSON", embedded.as_bytes());
    let json = (b"JSON", text.as_bytes());
    let binary = (b"BIN\0", &gltf.buffer[..]);
    let other = (b"XTRA", &b"1234"[..]);
    let files = [
        glb(&[json, binary, other], b""),
        glb(&[json, other, binary], b""),
        glb(&[binary, json], b""),
        glb(&[alone, other], b""),
        glb(&[alone], b"    "),
        [&glb(&[alone], b"")[..], b"\xff\xff\xff\xffBIN\0"].concat(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(width(open(file).unwrap()), 3.0, "file {index}");
    }
    assert_says(open(&glb(&[binary], b"")).unwrap_err(), &["no JSON chunk"]);
}

#[test]
fn a_header_that_claims_too_little_is_refused() {
    let mut file = Gltf::triangle(1.0).glb();
    for (length, cause) in [(0, "no JSON"), (11, "no JSON"), (12, "no JSON"), (40, "cut short")] {
        file[8..12].copy_from_slice(&u32::to_le_bytes(length));
        assert_says(open(&file).unwrap_err(), &[cause]);
    }
}

#[test]
fn json_hidden_in_a_string_is_not_parsed() {
    let hidden = json!({ "$serde_json::private::RawValue": r#"{ "shading": "unlit" }"# });
    let model = busy_with("/materials/0", "extras", hidden).open().unwrap();
    assert_eq!(model.materials()[0].shading, Shading::Standard);
}

//! A small glTF file to draw: a box, with `grip` and `muzzle` nodes at its two ends along Z.

use std::path::Path;

use serde_json::json;

/// `color` is linear. An unlit box shows exactly that colour.
pub fn write(file: &Path, size: [f32; 3], color: [f32; 3], unlit: bool) {
    const FACES: [[u8; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let reach = size.map(|side| side / 2.0);
    let corner = |index: u8| {
        [0, 1, 2].map(|axis| if index >> axis & 1 == 1 { reach[axis] } else { -reach[axis] })
    };
    let corners = FACES.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).flat_map(corner);
    let buffer: Vec<u8> = corners.flat_map(f32::to_le_bytes).collect();
    let mut text = serde_json::to_vec(&json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{ "nodes": [0, 1, 2] }],
        "nodes": [
            { "mesh": 0 },
            { "name": "grip", "translation": [0, 0, -reach[2]] },
            { "name": "muzzle", "translation": [0, 0, reach[2]] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{
            "name": "paint",
            "pbrMetallicRoughness": {
                "baseColorFactor": [color[0], color[1], color[2], 1],
                "metallicFactor": 0,
            },
            "extensions": if unlit { json!({ "KHR_materials_unlit": {} }) } else { json!({}) },
        }],
        "accessors": [{
            "bufferView": 0,
            "componentType": 5126,
            "count": 36,
            "type": "VEC3",
            "min": corner(0),
            "max": corner(7),
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
        "buffers": [{ "byteLength": buffer.len() }],
    }))
    .unwrap();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let total = word(28 + text.len() + buffer.len());
    let parts: [&[u8]; 9] = [
        b"glTF",
        &word(2),
        &total,
        &word(text.len()),
        b"JSON",
        &text,
        &word(buffer.len()),
        b"BIN\0",
        &buffer,
    ];
    ferrite::asset::write_atomically(file, parts.concat()).unwrap();
}

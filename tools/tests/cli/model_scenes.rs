//! `render`, `profile` and `thumb` on a model that has a light and a camera of its own.

use ferrite::asset::Image;
use serde_json::json;

use crate::sandbox::Sandbox;

/// A white square of 2 m that faces +Z, in `lit.gltf` with a camera and a green lamp, and in
/// `bare.gltf` with neither.
fn squares() -> Sandbox {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_ferrite"));
    let corners = [[-1f32, -1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let buffer: Vec<_> = corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    sandbox.write("square.bin", buffer);
    let primitive = json!({ "attributes": { "POSITION": 0 }, "mode": 5, "material": 0 });
    let mut gltf = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [primitive] }],
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0 } }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "uri": "square.bin", "byteLength": 48 }],
    });
    sandbox.write("bare.gltf", gltf.to_string());

    let lamp = json!({ "type": "point", "color": [0, 1, 0], "intensity": 54_000 });
    let lens = json!({ "xmag": 2, "ymag": 2, "znear": 0.1, "zfar": 20 });
    let carries_lamp = json!({ "KHR_lights_punctual": { "light": 0 } });
    gltf["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    gltf["extensions"] = json!({ "KHR_lights_punctual": { "lights": [lamp] } });
    gltf["cameras"] = json!([{ "type": "orthographic", "orthographic": lens }]);
    gltf["nodes"] = json!([
        { "mesh": 0 },
        { "translation": [1, 0, 7], "camera": 0, "extensions": carries_lamp },
    ]);
    sandbox.write("lit.gltf", gltf.to_string());
    sandbox
}

fn picture(sandbox: &Sandbox, command: &str) -> Image {
    sandbox.run(0, &format!("{command} --size 32 --out out.png"));
    Image::open(sandbox.at("out.png")).unwrap()
}

#[test]
fn a_model_is_drawn_by_its_own_camera_under_its_own_lamp() {
    let sandbox = squares();
    let image = picture(&sandbox, "render lit.gltf --set bloom=false");
    let is_green = |x: &u32| {
        let [red, green, ..] = image.pixel(*x, 16);
        (200..255).contains(&green) && red < 150
    };
    // The picture spans 4 m from x = -1, so the square fills its left half.
    assert_eq!(Vec::from_iter((0..32).filter(is_green)), Vec::from_iter(0..16));
    let report = sandbox.run(0, "profile lit.gltf --size 32 --frames 2 --json").printed;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&report).unwrap()["frames"], 2);
}

#[test]
fn a_thumbnail_ignores_them() {
    let sandbox = squares();
    assert_eq!(picture(&sandbox, "thumb lit.gltf"), picture(&sandbox, "thumb bare.gltf"));
}

#[test]
fn a_binary_model_is_profiled_and_another_binary_file_is_told_what_is_wanted() {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_ferrite"));
    crate::boxes::write(&sandbox.at("box.glb"), [1.0; 3], [0.5; 3], false);
    assert!(sandbox.run(0, "profile box.glb --size 32 --frames 1").printed.contains("lighting"));
    sandbox.write("box.fbx", [0xff, 0xfe, 0x80]);
    for command in ["profile box.fbx", "render box.fbx --out box.png"] {
        assert!(sandbox.run(1, command).said.contains("box.fbx: neither a scene file"));
    }
}

//! Files that are wrong get a message that names the file and the cause.

use ferrite::asset::{Image, Model};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn each_broken_reference_and_size_is_named() {
    let chain: Vec<_> =
        (1..=2000).map(|next| json!({ "children": [next] })).chain([json!({})]).collect();
    let cases = [
        ("/asset/version", json!("1.0"), "version 1.0"),
        ("/asset", json!({ "version": "2.1", "minVersion": "2.1" }), "version 2.1"),
        ("/scenes/0/nodes", json!([1]), "nothing to draw"),
        ("/scenes/0/nodes/0", json!(9), "node 9 does not exist"),
        ("/nodes/0/mesh", json!(3), "node 0: mesh 3 does not exist"),
        ("/nodes/0/mesh", json!(-1), "node 0: invalid value"),
        ("/nodes/0/translation/0", json!(1e60), "too large"),
        ("/nodes/1", json!({ "children": [2] }), "loop"),
        ("/nodes/0", json!({ "children": [1] }), "two parents"),
        ("/nodes", json!(chain), "levels of nested nodes is over the limit of 1000"),
        ("/skins/0/joints", json!([2]), "uses joint 1, and skin 0 has 1"),
        ("/accessors/0/count", json!(2), "TEXCOORD_0 has 3 elements for 2 vertices"),
        (
            "/accessors/0/count",
            json!(4),
            "accessor 0: it ends at byte 48 of buffer view 0, which has 36",
        ),
        ("/accessors/0/count", json!(4_000_000_000u32), "over the limit"),
        ("/accessors/0/bufferView", Value::Null, "has no data"),
        ("/accessors/0/componentType", json!(1), "accessor 0: 1 is not a component type"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "buffer view 0: it ends at byte"),
        ("/meshes/0/primitives/0/mode", json!(7), "7 is not a primitive mode"),
        ("/meshes/0/primitives/0/material", json!(2), "material 2 does not exist"),
        ("/animations/0/samplers/0/output", json!(0), "keys need 6 numbers"),
        ("/images/0", json!({ "uri": "." }), "not a regular file"),
        (
            "/images/0",
            json!({ "uri": "scheme:picture.png" }),
            "not a relative path to a local file",
        ),
        ("/images/0", json!({ "bufferView": 0 }), "image 0: not a PNG"),
    ];
    for (pointer, value, cause) in cases {
        let mut gltf = Gltf::busy();
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        assert_says(
            gltf.open().err().unwrap_or_else(|| panic!("{pointer} should fail")),
            &["model.glb: ", cause],
        );
    }
}

#[test]
fn bad_data_is_named() {
    let mut gltf = Gltf::triangle(f32::NAN);
    assert_says(gltf.open().unwrap_err(), &["POSITION", "NaN"]);
    gltf = Gltf::triangle(1.0);
    gltf.primitive()["indices"] = gltf.accessor("SCALAR", 5121, 3, &[0, 1, 3]).into();
    assert_says(gltf.open().unwrap_err(), &["index 3 is past its 3 vertices"]);
    gltf.json["extensionsRequired"] = json!(["KHR_gaussian_splatting"]);
    assert_says(gltf.open().unwrap_err(), &["requires the extension KHR_gaussian_splatting"]);
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let folder = Folder::new();
    let whole = Gltf::triangle(1.0).glb();
    for length in 0..whole.len() {
        assert_says(
            Model::open(folder.write("half.glb", &whole[..length])).unwrap_err(),
            &["half.glb: "],
        );
    }
    assert_says(Model::open(folder.at("absent.glb")).unwrap_err(), &["absent.glb: "]);
    assert_says(Model::open(folder.root()).unwrap_err(), &["not a regular file"]);
    assert_says(Image::open(folder.write("a.png", &png(RED)[..40])).unwrap_err(), &["a.png: "]);
}

#[test]
fn a_bad_asset_file_is_reported_and_never_overwritten() {
    let cases = [
        ("version = 2", "version 2, from a newer Ferrite"),
        ("id = 'nonsense'", "id"),
        ("version = 1\ntags = [", "line 2"),
        ("[import]\nscale = 0", "import.scale"),
    ];
    for (text, cause) in cases {
        let folder = Folder::new();
        folder.write("a.glb", Gltf::triangle(1.0).glb());
        folder.write("a.glb.asset", text);
        assert_says(Model::open(folder.at("a.glb")).unwrap_err(), &["a.glb.asset: ", cause]);
        let mut project = folder.project();
        assert_says(format!("{:?}", project.check()), &["a.glb.asset", cause]);
        assert!(
            project.set_tags("a.glb", &["new".into()]).is_err()
                && project.rename("a.glb", "b.glb").is_err()
        );
        assert_eq!(folder.text("a.glb.asset"), text);
    }
}

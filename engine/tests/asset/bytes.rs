//! Models and pictures made from bytes, with no file.

use ferrite::asset::{Assets, HdrImage, Image, Model, Pack};
use glam::Vec3;
use serde_json::json;

use crate::support::*;

#[test]
fn a_self_contained_model_is_the_same_as_from_a_file() {
    let mut gltf = Gltf::busy();
    gltf.json["extensionsUsed"] = json!(["ACME_sparkle"]);
    let opened = format!("{:?}", gltf.open().unwrap());
    for bytes in [gltf.glb(), gltf.embedded().into_bytes()] {
        let model = Model::from_bytes("busy", &bytes).unwrap();
        assert_eq!((model.triangles(), model.warnings().len()), (3, 1));
        assert!(format!("{model:?}") == opened);
    }
}

#[test]
fn a_model_that_names_a_file_is_refused_even_if_that_exists_and_loads_from_a_pack() {
    let folder = Folder::new();
    folder.write_gun(".", 2.0, RED);
    let name = folder.at("gun.gltf");
    let error = Model::from_bytes(name.to_str().unwrap(), &folder.bytes("gun.gltf")).unwrap_err();
    assert_eq!(error.file(), name);
    assert_says(error.cause(), &["buffer 0", "\"gun.bin\"", "no other files", "Pack::embedded"]);

    let files =
        ["gun.gltf", "gun.bin", "paint.png"].map(|path| (path, &*folder.bytes(path).leak()));
    let assets = Assets::new([Pack::embedded("built-in", Vec::from(files).leak())]);
    assert_eq!(gun(assets.try_model("gun.gltf").unwrap()), (2.0, RED));
}

#[test]
fn pictures_decode() {
    assert_eq!(Image::from_bytes("red", &png(RED)).unwrap().pixels(), [RED; 4]);
    let radiance = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x00\x83";
    let sky = HdrImage::from_bytes("sky", radiance).unwrap();
    assert_says(format!("{sky:?}"), &[&format!("{:?}", Vec3::new(4.0, 2.0, 0.0))]);
}

#[test]
fn bad_bytes_and_too_many_are_refused_by_name() {
    // Never touched, so it takes no memory.
    let huge = vec![0; (512 << 20) + 1];
    let cases = [(&huge[..], "bytes is over the limit of 536870912"), (b"nonsense", "not ")];
    for (bytes, cause) in cases {
        assert_says(Model::from_bytes("a", bytes).unwrap_err(), &["a: ", cause]);
        assert_says(Image::from_bytes("b", bytes).unwrap_err(), &["b: ", cause]);
        assert_says(HdrImage::from_bytes("c", bytes).unwrap_err(), &["c: ", cause]);
    }
}

//! KTX2 pictures, alone and in models.

use base64::prelude::*;
use ferrite::asset::{Error, Image};
use serde_json::json;

use crate::support::*;

/// The colours of a picture of 8 by 8, a quarter each.
const QUARTERS: [[u8; 4]; 4] =
    [[220, 30, 30, 255], [30, 170, 70, 255], [50, 50, 210, 128], [120, 120, 120, 0]];
/// That picture, encoded by Basis Universal 1.15.
const ETC1S: &str = "\
    q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAADwAAACkAAAAJAAAAMgAAAAA\
    AAAAmAAAAAAAAABgAQAAAAAAAAMAAAAAAAAAAAAAAAAAAAA8AAAAAAAAAAIAOACjAQIAAwMAAAAAAAAAAAAAAAA/AAAA\
    AAAAAAAA/////0AAPw8AAAAAAAAAAP////8fAAAAS1RYd3JpdGVyAEJhc2lzIFVuaXZlcnNhbCAxLjE1AAAHAAMANAAA\
    AA0AAAAvAAAAAAAAAAAAAAAAAAAAAgAAAAIAAAABAAAAH8DUgAEAAEAYdkItggwDmAEAAAAAAIJ8yo4AJgIAAAAAAJAE\
    EIApAAAAAAAQiJUwYPxJc1RVVVUFAAAAqKqqqgIAwUQAAAAAAADy3yvAATAFQAAAAACAlIEImBAgAAAAAIKoawYAEwAA\
    AAAAAAggAJ8BcA==";
const UASTC: &str = "\
    q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAAAAAAAaAAAACwAAACUAAAALAAAAAAAAAAA\
    AAAAAAAAAAAAAADAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAAAsAAAAAAAAAAIAKACmAQIAAwMAABAAAAAAAAAAAAB/AwAA\
    AAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDEuMTUAAAQAAAB/fwAAl9vD4z/ahAAAAAAAAAAA\
    ANdD1eh/HBQBAAAAAAAAAABXRkYaMDQmAwAAAAAAAAAAFw8PDwA1xgAAAAAAAAAAAA==";
const UASTC_ZSTANDARD: &str = "\
    q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAACAAAAaAAAACwAAACUAAAAJAAAAAAAAAAA\
    AAAAAAAAAAAAAAC4AAAAAAAAADMAAAAAAAAAQAAAAAAAAAAsAAAAAAAAAAIAKACmAQIAAwMAAAAAAAAAAAAAAAB/AwAA\
    AAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDEuMTUAACi1L/0gQFUBAAQCl9vD4z/ahADXQ9Xo\
    fxwUAVdGRhowNCYDFw8PDwA1xgAERAgFAMwEAQ==";

const RGB8: u32 = 23;
const RGBA8: u32 = 43;

fn quarters() -> Image {
    Image::from_fn([8, 8], |x, y| QUARTERS[(x / 4 + y / 4 * 2) as usize])
}

/// `notes` is the key and value data.
fn container(format: u32, scheme: u32, notes: &[u8], level: &[u8], unpacked: usize) -> Vec<u8> {
    let header = [format, 1, 8, 8, 0, 0, 1, 1, scheme, 0, 0, 104, notes.len() as u32];
    let index = [0, 0, 104 + notes.len(), level.len(), unpacked].map(|number| number as u64);
    let magic = b"\xabKTX 20\xbb\r\n\x1a\n";
    [magic, bytemuck::cast_slice(&header), bytemuck::cast_slice(&index), notes, level].concat()
}

fn plain() -> Vec<u8> {
    container(RGBA8, 0, &[], quarters().pixels().as_flattened(), 256)
}

/// A Zstandard frame of one stored block. `window` is the frame's code for its window's size.
fn zstandard(window: u8) -> Vec<u8> {
    let start = [0x28, 0xb5, 0x2f, 0xfd, 0, window, 1, 8, 0];
    container(RGBA8, 2, &[], &[&start, quarters().pixels().as_flattened()].concat(), 256)
}

/// Each encoding of the quarters, with how far a channel may stray.
pub fn samples() -> [(Vec<u8>, u8); 5] {
    let [etc1s, uastc, packed] =
        [ETC1S, UASTC, UASTC_ZSTANDARD].map(|text| BASE64_STANDARD.decode(text).unwrap());
    [(etc1s, 8), (uastc, 0), (packed, 0), (plain(), 0), (zstandard(0), 0)]
}

fn open(bytes: &[u8]) -> Result<Image, Error> {
    Image::from_bytes("paint.ktx2", bytes)
}

#[track_caller]
fn assert_quarters(image: &Image, tolerance: u8) {
    assert_eq!(image.size(), [8, 8]);
    let expected = quarters();
    let pairs = image.pixels().as_flattened().iter().zip(expected.pixels().as_flattened());
    let worst = pairs.map(|(found, expected)| found.abs_diff(*expected)).max().unwrap();
    assert!(worst <= tolerance, "a channel is off by {worst}");
}

#[test]
fn every_encoding_decodes_alone_and_in_a_model() {
    for (bytes, tolerance) in samples() {
        assert_quarters(&open(&bytes).unwrap(), tolerance);
        let mut gltf = Gltf::triangle(1.0);
        gltf.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
        gltf.json["images"] = json!([{ "bufferView": gltf.view(&bytes) }]);
        gltf.json["textures"] =
            json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
        gltf.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
        assert_quarters(picture(&gltf.open().unwrap().materials()[0].emission_map), tolerance);
    }
}

#[test]
fn rgb_is_opaque_and_rows_may_run_upward() {
    let rgb: Vec<_> = quarters().pixels().iter().flat_map(|pixel| pixel[..3].to_vec()).collect();
    let upward = b"\x12\0\0\0KTXorientation\0ru\0\0\0";
    let image = open(&container(RGB8, 0, upward, &rgb, 192)).unwrap();
    assert_eq!([image.pixel(0, 0), image.pixel(7, 7)], [[50, 50, 210, 255], QUARTERS[1]]);
}

#[test]
fn a_ktx2_file_is_an_image_asset_and_a_missing_one_gives_way_to_its_fallback() {
    let folder = Folder::new();
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["images"] = json!([{ "uri": data_uri(&png(BLUE)) }, { "uri": "paint.ktx2" }]);
    gltf.json["textures"] =
        json!([{ "source": 0, "extensions": { "KHR_texture_basisu": { "source": 1 } } }]);
    gltf.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
    folder.write("gun.glb", gltf.glb());
    let model = folder.assets().try_model("gun.glb").unwrap();
    assert_eq!(picture(&model.materials()[0].emission_map).pixel(0, 0), BLUE);
    assert_says(&model.warnings()[0], &["paint.ktx2", "fallback"]);

    folder.write("paint.ktx2", plain());
    folder.write("painted.material.toml", "albedo_map = 'paint.ktx2'");
    let assets = folder.assets();
    assert_quarters(picture(&assets.model("gun.glb").materials()[0].emission_map), 0);
    assert_quarters(picture(&assets.material("painted.material.toml").albedo_map), 0);
    assert_eq!(folder.project().entry("paint.ktx2").unwrap().kind, ferrite::asset::Kind::Image);
}

#[test]
fn what_cannot_be_decoded_is_refused_before_it_is_allocated() {
    let with = |mut bytes: Vec<u8>, offset: usize, word: u32| {
        bytes[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
        bytes
    };
    let packed = BASE64_STANDARD.decode(UASTC_ZSTANDARD).unwrap();
    let cases = [
        (with(plain(), 20, 1 << 30), "1073741824x8 is over the limit"),
        (with(plain(), 24, 0), "no pixels"),
        (with(plain(), 36, 6), "cube"),
        (with(plain(), 12, 145), "BC7_UNORM_BLOCK is not supported"),
        (with(plain(), 44, 3), "ZLIB"),
        (with(packed, 100, 1 << 20), "not 64"),
        (zstandard(0xa0), "asks for 1073741824 bytes"),
        (plain()[..300].to_vec(), "cut short"),
        (plain()[..40].to_vec(), "cut short"),
    ];
    for (bytes, cause) in cases {
        assert_says(open(&bytes).unwrap_err(), &["paint.ktx2", cause]);
    }
}

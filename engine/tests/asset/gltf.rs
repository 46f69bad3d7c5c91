//! Well-formed glTF, as exporters write it.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use ferrite::asset::{AlphaMode, HdrImage, Image, Model, Shading, Wrap};
use ferrite::scene::Pose;
use glam::{Mat4, Quat, Vec2, Vec3};
use serde_json::json;

use crate::support::*;

const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

#[track_caller]
fn assert_near(found: &[Vec3], expected: &[Vec3]) {
    let near = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, 1e-3));
    assert!(near, "{found:?} should be {expected:?}");
}

fn vertices(gltf: &Gltf) -> Vec<Vec3> {
    object(gltf.open().unwrap()).vertices()
}

#[test]
fn every_container_and_spelling_gives_the_same_model() {
    let folder = Folder::new();
    let gltf = Gltf::triangle(1.0);
    folder.write("dätä/a b.bin", &gltf.buffer);
    let files = [
        folder.write("a.GLB", gltf.glb()),
        folder.write("binary under the wrong name.gltf", gltf.glb()),
        folder.write("embedded.gltf", gltf.embedded()),
        folder.write("marked.gltf", format!("\u{feff}\r\n{}\r\n", gltf.embedded())),
        folder.write(
            "decimal.gltf",
            gltf.embedded().replace("\"count\":3", "\"count\":3.0,\"sparse\":null"),
        ),
        folder.write("encoded.gltf", gltf.linked_to("d%C3%A4t%C3%A4/a%20b.bin")),
        folder.write("raw.gltf", gltf.linked_to("./dätä/a b.bin")),
        folder.write("deep/windows.gltf", gltf.linked_to("..\\dätä\\a b.bin")),
    ];
    for file in files {
        assert_eq!(object(Model::open(&file).unwrap()).vertices(), TRIANGLE, "{file:?}");
    }
}

#[test]
fn interleaved_quantised_and_sparse_positions_decode() {
    let mut gltf = Gltf::triangle(1.0);
    let shorts: [[i16; 6]; 3] =
        [[9, 9, -32768, 0, 0, 9], [9, 9, 32767, 0, 0, 9], [9, 9, 0, 16384, 0, 9]];
    let accessor = gltf.accessor("VEC3", 5122, 3, bytemuck::cast_slice(&shorts));
    gltf.json["bufferViews"][1]["byteStride"] = 12.into();
    gltf.json["accessors"][accessor]["byteOffset"] = 4.into();
    gltf.primitive()["attributes"]["POSITION"] = accessor.into();
    assert_near(&vertices(&gltf), &[Vec3::X * -32768.0, Vec3::X * 32767.0, Vec3::Y * 16384.0]);

    gltf.json["accessors"][accessor]["normalized"] = true.into();
    let place = gltf.view(&[1, 0]);
    let value = gltf.view(bytemuck::bytes_of(&[0i16, 0, 32767]));
    gltf.json["accessors"][accessor]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": place, "componentType": 5123 },
        "values": { "bufferView": value },
    });
    assert_near(&vertices(&gltf), &[-Vec3::X, Vec3::Z, Vec3::Y / 2.0]);
}

#[test]
fn strips_and_fans_unroll_with_one_winding() {
    let square = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(1.0, 1.0, 0.0)];
    for (mode, indices) in [(4, &[0, 1, 2, 2, 1, 3][..]), (5, &[0, 1, 2, 3]), (6, &[0, 1, 3, 2])] {
        let mut gltf = Gltf::triangle(1.0);
        let positions = gltf.floats("VEC3", &square);
        let indices = gltf.accessor("SCALAR", 5121, indices.len(), indices);
        *gltf.primitive() =
            json!({ "attributes": { "POSITION": positions }, "indices": indices, "mode": mode });
        let areas: Vec<_> =
            vertices(&gltf).as_chunks().0.iter().map(|&[a, b, c]| (b - a).cross(c - a)).collect();
        assert_eq!(areas, [Vec3::Z; 2], "mode {mode}");
    }
}

#[test]
fn a_primitive_restart_splits_the_strip_with_a_warning() {
    let mut gltf = Gltf::triangle(1.0);
    gltf.primitive()["indices"] = gltf.accessor("SCALAR", 5121, 7, &[0, 1, 2, 255, 2, 1, 0]).into();
    gltf.primitive()["mode"] = 5.into();
    let model = gltf.open().unwrap();
    assert_eq!(model.triangles(), 2);
    assert_says(model.warnings().join(""), &["restart"]);
}

#[test]
fn only_the_default_scene_shows_and_matrices_may_mirror_or_flatten() {
    let turn = Quat::from_rotation_y(0.7) * Quat::from_rotation_x(0.4);
    for scale in [Vec3::new(2.0, -3.0, 4.0), Vec3::new(2.0, 3.0, 0.0)] {
        let mut gltf = Gltf::triangle(1.0);
        let matrix = Mat4::from_scale_rotation_translation(scale, turn, Vec3::ONE);
        gltf.json["nodes"] = json!([
            { "mesh": 0 },
            { "mesh": 0, "translation": [5, 0, 0] },
            { "matrix": matrix, "children": [1] },
        ]);
        gltf.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [2] }]);
        gltf.json["scene"] = 1.into();
        assert_near(
            &vertices(&gltf),
            &TRIANGLE.map(|corner| matrix.transform_point3(corner + Vec3::X * 5.0)),
        );
    }
}

#[test]
fn skins_morphs_animation_and_instances_move_the_vertices() {
    let mut posed = object(Gltf::busy().open().unwrap());
    assert_eq!(posed.model.animations().collect::<Vec<_>>(), [("sway", 2.0)]);
    let mut pose = Pose::rest(&posed.model);
    assert!(pose.blend(&posed.model, "sway", 1.0, 1.0));
    posed.pose = Some(pose);
    // The tip has gone 2 along Z and the morph is half on.
    // The skinned node's own place does not count.
    let skinned = [Vec3::ZERO, Vec3::new(1.0, 0.5, 1.0), Vec3::new(0.0, 1.0, 2.0)];
    assert_near(
        &posed.vertices(),
        &[skinned, TRIANGLE, TRIANGLE.map(|corner| corner + Vec3::Z * 4.0)].concat(),
    );
}

#[test]
fn the_four_strongest_joints_of_eight_are_kept() {
    let mut gltf = Gltf::busy();
    let attributes = [
        ("JOINTS_0", gltf.accessor("VEC4", 5121, 3, &[0, 0, 0, 200].repeat(3))),
        ("WEIGHTS_0", gltf.floats("VEC4", &[[0.1f32, 0.1, 0.2, 0.0]; 3])),
        ("JOINTS_1", gltf.accessor("VEC4", 5121, 3, &[1, 1, 0, 0].repeat(3))),
        ("WEIGHTS_1", gltf.floats("VEC4", &[[0.3f32, 0.3, 0.0, 0.0]; 3])),
    ];
    attributes
        .into_iter()
        .for_each(|(name, accessor)| gltf.primitive()["attributes"][name] = accessor.into());
    gltf.json["nodes"][1]["translation"] = json!([0, 0, 9]);
    assert_near(&vertices(&gltf)[..1], &[Vec3::Z * 9.0 * 0.6 / 0.9]);
}

#[test]
fn draco_and_meshopt_decode() {
    let tetrahedron = object(Gltf::draco().open().unwrap());
    assert_eq!(tetrahedron.model.triangles(), 4);
    let volume: f32 =
        tetrahedron.vertices().as_chunks().0.iter().map(|&[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert!((volume - 4.0).abs() < 0.01, "{volume}");

    let corners = [
        0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 0, 4, 6, 40, 41, 42, 42, 41, 43, 43, 41, 42, 9, 300, 5,
        0, 1, 2, 7, 2, 40,
    ];
    let found: Vec<_> = vertices(&Gltf::meshopt()).iter().map(|corner| corner.x as u32).collect();
    // The encoder may start a triangle at any corner.
    let same = |(&[a, b, c], found): (&[u32; 3], &[u32; 3])| {
        [[a, b, c], [b, c, a], [c, a, b]].contains(found)
    };
    assert!(
        found.len() == 33 && corners.as_chunks().0.iter().zip(found.as_chunks().0).all(same),
        "{found:?}"
    );
}

#[test]
fn material_extensions_and_extras_are_read() {
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["images"] = json!([{ "uri": data_uri(&png([51, 0, 0, 255])) }]);
    gltf.json["samplers"] = json!([{ "wrapS": 33071, "wrapT": 33648, "magFilter": 9728 }]);
    gltf.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    let transform =
        json!({ "offset": [1, 2], "rotation": FRAC_PI_2, "scale": [3, 1], "texCoord": 1 });
    gltf.json["materials"] = json!([{
        "alphaMode": "MASK",
        "alphaCutoff": 0.25,
        "doubleSided": true,
        "emissiveFactor": [1, 0.5, 0],
        "emissiveTexture": { "index": 0, "extensions": { "KHR_texture_transform": transform } },
        "occlusionTexture": { "index": 0, "strength": 0.5 },
        "extras": { "shading": "character", "pulse": [2, 8] },
        "extensions": {
            "KHR_materials_emissive_strength": { "emissiveStrength": 4 },
            "KHR_materials_ior": { "ior": 1.25 },
            "KHR_materials_specular": { "specularFactor": 0.5, "specularColorFactor": [1, 0, 0] },
            "KHR_materials_clearcoat": { "clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.125 },
            "KHR_materials_transmission": {
                "transmissionFactor": 1,
                "transmissionTexture": { "index": 0 },
            },
        },
    }, { "extensions": { "KHR_materials_unlit": {} }, "extras": "anything" }]);
    let model = gltf.open().unwrap();
    let [rich, unlit] = model.materials() else { panic!("two materials") };
    assert_eq!(
        (rich.name.as_str(), rich.shading, unlit.shading),
        ("material-0", Shading::Character, Shading::Unlit)
    );
    assert_eq!(
        (rich.alpha_mode, rich.double_sided, rich.pulse),
        (AlphaMode::Mask(0.25), true, Some([2.0, 8.0]))
    );
    assert_eq!(
        (rich.emission.rgb(), rich.specular_color.rgb()),
        (Vec3::new(4.0, 2.0, 0.0), Vec3::X)
    );
    let factors = [
        rich.ior,
        rich.specular,
        rich.coat,
        rich.coat_roughness,
        rich.transmission,
        rich.occlusion_strength,
    ];
    assert_eq!(
        (factors, rich.metalness, rich.roughness),
        ([1.25, 0.5, 1.0, 0.125, 1.0, 0.5], 1.0, 1.0)
    );
    let map = rich.emission_map.as_ref().unwrap();
    assert_eq!((map.uv_set, map.wrap, map.nearest), (1, [Wrap::Clamp, Wrap::Mirror], true));
    assert!(map.transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(1.0, -1.0), 1e-5));
    assert!(
        Arc::ptr_eq(picture(&rich.emission_map), picture(&rich.occlusion_map)),
        "an image is decoded once"
    );
}

#[test]
fn specular_glossiness_gives_back_the_surface_that_it_describes() {
    let albedo = Vec3::new(0.8, 0.4, 0.1);
    for metalness in [0.0, 0.5, 1.0] {
        let specular = Vec3::splat(0.04).lerp(albedo, metalness);
        let diffuse = albedo * 0.96 * (1.0 - metalness) / (1.0 - specular.max_element());
        let glossy = json!({
            "diffuseFactor": diffuse.extend(1.0),
            "specularFactor": specular,
            "glossinessFactor": 0.75,
        });
        let mut gltf = Gltf::triangle(1.0);
        gltf.json["materials"][0]["extensions"] =
            json!({ "KHR_materials_pbrSpecularGlossiness": glossy });
        let material = gltf.open().unwrap().materials()[0].clone();
        let found = material.albedo.rgb().extend(material.metalness);
        assert!(
            found.abs_diff_eq(albedo.extend(metalness), 1e-3) && material.roughness == 0.25,
            "{found}"
        );
    }
}

#[test]
fn webp_is_preferred_and_large_textures_are_scaled_down() {
    let mut webp = Vec::new();
    let pixels = BLUE.repeat(8192 * 2);
    image::codecs::webp::WebPEncoder::new_lossless(&mut webp)
        .encode(&pixels, 8192, 2, image::ExtendedColorType::Rgba8)
        .unwrap();
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["images"] = json!([{ "uri": "absent.png" }, { "bufferView": gltf.view(&webp) }]);
    gltf.json["textures"] =
        json!([{ "source": 0, "extensions": { "EXT_texture_webp": { "source": 1 } } }]);
    gltf.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
    let model = gltf.open().unwrap();
    let texture = picture(&model.materials()[0].emission_map);
    assert_eq!((texture.size(), texture.pixel(7, 0)), ([4096, 1], BLUE));
}

#[test]
fn an_unknown_optional_extension_gets_one_warning() {
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["extensionsUsed"] = json!(["ACME_sparkle", "KHR_texture_transform", "ACME_sparkle"]);
    let model = gltf.open().unwrap();
    assert_eq!(model.warnings().len(), 1);
    assert_says(&model.warnings()[0], &["ACME_sparkle"]);
}

#[test]
fn pictures_survive_saving() {
    let folder = Folder::new();
    let image = Image::from_fn([3, 2], |x, y| [x as u8, y as u8, 188, 128]);
    image.save(folder.at("new/folder/é.PNG")).unwrap();
    assert_eq!(Image::open(folder.at("new/folder/é.PNG")).unwrap(), image);
    assert_eq!(folder.assets().list(""), ["new/folder/é.PNG"]);
    assert_says(image.save(folder.at("new")).unwrap_err(), &["new", "not a regular file"]);

    let radiance =
        [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n"[..], &[128, 64, 0, 131]].concat();
    let sky = HdrImage::open(folder.write("sky.hdr", radiance)).unwrap();
    assert_says(format!("{sky:?}"), &[&format!("{:?}", Vec3::new(4.0, 2.0, 0.0))]);
}

//! The layers of a material, from glTF's extensions and from typed files.

use std::f32::consts::PI;

use ferrite::Color;
use ferrite::asset::{Map, Material};
use ferrite::scene::{Light, SceneFile};
use glam::{Vec2, Vec3};
use serde_json::json;

use crate::support::*;

type Field = fn(&Material) -> &Option<Map>;

/// Each map's extension, its key there, its key in typed files and its field.
const MAPS: [(&str, &str, &str, Field); 14] = [
    ("specular", "specularTexture", "specular_map", |it| &it.specular_map),
    ("specular", "specularColorTexture", "specular_color_map", |it| &it.specular_color_map),
    ("clearcoat", "clearcoatTexture", "coat_map", |it| &it.coat_map),
    ("clearcoat", "clearcoatRoughnessTexture", "coat_roughness_map", |it| &it.coat_roughness_map),
    ("clearcoat", "clearcoatNormalTexture", "coat_normal_map", |it| &it.coat_normal_map),
    ("sheen", "sheenColorTexture", "sheen_color_map", |it| &it.sheen_color_map),
    ("sheen", "sheenRoughnessTexture", "sheen_roughness_map", |it| &it.sheen_roughness_map),
    ("anisotropy", "anisotropyTexture", "anisotropy_map", |it| &it.anisotropy_map),
    ("iridescence", "iridescenceTexture", "iridescence_map", |it| &it.iridescence_map),
    ("iridescence", "iridescenceThicknessTexture", "iridescence_thickness_map", |it| {
        &it.iridescence_thickness_map
    }),
    ("transmission", "transmissionTexture", "transmission_map", |it| &it.transmission_map),
    ("volume", "thicknessTexture", "thickness_map", |it| &it.thickness_map),
    ("diffuse_transmission", "diffuseTransmissionTexture", "diffuse_transmission_map", |it| {
        &it.diffuse_transmission_map
    }),
    (
        "diffuse_transmission",
        "diffuseTransmissionColorTexture",
        "diffuse_transmission_color_map",
        |it| &it.diffuse_transmission_color_map,
    ),
];

/// The values of [`layered`], as they are typed.
const TYPED: &str = "coat_normal_scale = 2
sheen_color = '#ff0000'
sheen_roughness = 0.125
anisotropy = 0.25
anisotropy_degrees = 90
iridescence = 0.375
iridescence_ior = 1.75
iridescence_thickness_nm = [50, 600]
transmission = 0.5
thickness = 3
attenuation_color = '#00ff00'
attenuation_distance = 4
dispersion = 5
diffuse_transmission = 0.625
diffuse_transmission_color = '#0000ff'
";

/// The red of each map's picture is its place in [`MAPS`], as is its offset along u.
fn layered() -> Gltf {
    let mut gltf = Gltf::triangle(1.0);
    let mut extensions = json!({
        "KHR_materials_sheen": { "sheenColorFactor": [1, 0, 0], "sheenRoughnessFactor": 0.125 },
        "KHR_materials_anisotropy": { "anisotropyStrength": 0.25, "anisotropyRotation": 2.5 * PI },
        "KHR_materials_iridescence": {
            "iridescenceFactor": 0.375,
            "iridescenceIor": 1.75,
            "iridescenceThicknessMinimum": 50,
            "iridescenceThicknessMaximum": 600,
        },
        "KHR_materials_transmission": { "transmissionFactor": 0.5 },
        "KHR_materials_volume": {
            "thicknessFactor": 3,
            "attenuationColor": [0, 1, 0],
            "attenuationDistance": 4,
        },
        "KHR_materials_dispersion": { "dispersion": 5 },
        "KHR_materials_diffuse_transmission": {
            "diffuseTransmissionFactor": 0.625,
            "diffuseTransmissionColorFactor": [0, 0, 1],
        },
    });
    for (index, (extension, key, ..)) in MAPS.into_iter().enumerate() {
        gltf.push("images", json!({ "uri": data_uri(&png([index as u8, 0, 0, 255])) }));
        gltf.push("textures", json!({ "source": index }));
        let moved = json!({ "KHR_texture_transform": { "offset": [index, 0] } });
        extensions[format!("KHR_materials_{extension}")][key] =
            json!({ "index": index, "texCoord": index % 2, "extensions": moved });
    }
    extensions["KHR_materials_clearcoat"]["clearcoatNormalTexture"]["scale"] = 2.into();
    gltf.json["extensionsRequired"] = extensions.as_object().unwrap().keys().cloned().collect();
    gltf.json["materials"][0]["extensions"] = extensions;
    gltf
}

#[track_caller]
fn assert_layered(material: &Material) {
    let shares = [
        material.sheen_roughness,
        material.anisotropy,
        material.iridescence,
        material.transmission,
        material.diffuse_transmission,
    ];
    assert_eq!(shares, [0.125, 0.25, 0.375, 0.5, 0.625]);
    assert_eq!([material.coat_normal_scale, material.iridescence_ior], [2.0, 1.75]);
    assert_eq!([material.thickness, material.dispersion], [3.0, 5.0]);
    assert_eq!(material.attenuation_distance, Some(4.0));
    assert_eq!(material.iridescence_thickness_nm, [50.0, 600.0]);
    assert!((material.anisotropy_degrees - 90.0).abs() < 1e-3);
    let colors =
        [material.sheen_color, material.attenuation_color, material.diffuse_transmission_color];
    assert_eq!(colors.map(Color::rgb), Vec3::AXES);
    for (index, (.., key, field)) in MAPS.into_iter().enumerate() {
        assert_eq!(picture(field(material)).pixel(0, 0)[0], index as u8, "{key}");
    }
}

#[track_caller]
fn assert_laid_out(material: &Material) {
    for (index, (.., key, field)) in MAPS.into_iter().enumerate() {
        let map = field(material).as_ref().unwrap();
        assert_eq!(usize::from(map.uv_set), index % 2, "{key}");
        assert_eq!(map.transform.translation, Vec2::X * index as f32, "{key}");
    }
}

#[test]
fn every_factor_and_map_is_imported() {
    let model = layered().open().unwrap();
    assert_layered(&model.materials()[0]);
    assert_laid_out(&model.materials()[0]);
}

#[test]
fn an_empty_extension_has_the_specifications_defaults_and_a_faulty_one_is_named() {
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["materials"][0]["extensions"] =
        json!({ "KHR_materials_iridescence": {}, "KHR_materials_volume": {} });
    let material = gltf.open().unwrap().materials()[0].clone();
    assert_eq!((material.iridescence_ior, material.iridescence_thickness_nm), (1.3, [100., 400.]));
    assert_eq!((material.attenuation_color, material.attenuation_distance), (Color::WHITE, None));
    gltf.json["materials"][0]["extensions"]["KHR_materials_volume"]["thicknessFactor"] = "1".into();
    gltf.json["extensionsRequired"] = json!(["KHR_materials_volume"]);
    assert_says(gltf.open().unwrap_err(), &["model.glb", "material 0: KHR_materials_volume"]);
}

#[test]
fn gltfs_unlit_is_the_base_colour_alone_and_ferrites_own_still_glows() {
    let mut gltf = layered();
    let material = &mut gltf.json["materials"][0];
    material["emissiveFactor"] = json!([1, 1, 1]);
    material["extensions"]["KHR_materials_unlit"] = json!({});
    let plain = gltf.open().unwrap().materials()[0].clone();
    assert_eq!((plain.emission, plain.transmission), (Color::BLACK, 0.0));
    gltf.json["materials"][0]["extras"] = json!({ "shading": "unlit" });
    assert_eq!(gltf.open().unwrap().materials()[0].emission, Color::WHITE);
}

#[test]
fn every_kind_of_typed_file_holds_the_layers_and_follows_their_maps() {
    let folder = Folder::new();
    let mut values = TYPED.to_owned();
    for (index, (.., key, _)) in MAPS.into_iter().enumerate() {
        folder.write(&format!("{key}.png"), png([index as u8, 0, 0, 255]));
        values += &format!("{key} = '{key}.png'\n");
    }
    folder.write("gun.glb", Gltf::triangle(1.0).glb());
    folder.write("other.glb", Gltf::triangle(2.0).glb());
    folder.write("other.glb.asset", format!("[materials.body]\n{values}"));
    folder.write("a.material.toml", &values);
    folder.write("b.material.toml", "parent = 'a.material.toml'");
    folder.write("a.skin.toml", format!("model = 'gun.glb'\n[materials.body]\n{values}"));
    let scene = format!("version = 1\n[[object]]\nmodel = 'gun.glb'\n[object.material]\n{values}");
    let scene = folder.write("scene.toml", scene);
    drop(folder.project());
    folder.rename("thickness_map.png", "moved/depth.png");
    assert_eq!(folder.project().check(), []);
    assert_says(folder.text("a.material.toml"), &["moved/depth.png"]);

    let assets = folder.assets();
    assert_layered(&assets.try_model("other.glb").unwrap().materials()[0]);
    assert_layered(&assets.try_material("b.material.toml").unwrap());
    assert_layered(&assets.try_skin("a.skin.toml").unwrap().materials[0]);
    let file = SceneFile::open(scene).unwrap();
    assert_layered(&file.scene.objects[file.objects[0][0]].materials[0]);
}

#[test]
fn an_override_can_remove_absorption_and_a_value_out_of_range_is_refused() {
    let folder = Folder::new();
    folder.write("gun.glb", layered().glb());
    let with = |values: &str| {
        folder.write("a.material.toml", format!("parent = 'gun.glb#body'\n{values}"));
        folder.assets().try_material("a.material.toml")
    };
    let clear = with("attenuation_distance = 0\nthickness_map = ''").unwrap();
    assert!(clear.attenuation_distance.is_none() && clear.thickness_map.is_none());
    let cases = [
        ("anisotropy = 2", "anisotropy must be from 0 to 1"),
        ("dispersion = nan", "dispersion must be from 0 to 100"),
        ("attenuation_distance = -1", "attenuation_distance must be from 0 to 1000000"),
        ("iridescence_thickness_nm = [1, -1]", "iridescence_thickness_nm must be from 0 to"),
    ];
    for (values, cause) in cases {
        assert_says(with(values).unwrap_err(), &["a.material.toml", cause]);
    }
}

#[test]
fn a_saved_moment_keeps_the_layers_and_the_lights_sizes() {
    let folder = Folder::new();
    let text = "version = 1\n[sun]\ndiameter_degrees = 4\n[[object]]\nmodel = 'gun.glb'\n\
        [[light]]\nradius = 0.5\ncasts_shadows = false\n\
        [[light]]\nmotion = { circle = 1 }\n[[light]]\ndynamic = true";
    folder.write("gun.glb", layered().glb());
    let file = SceneFile::open(folder.write("scene.toml", text)).unwrap();
    let saved = SceneFile::save_moment(&file.scene, &file.view([8, 8]), &folder.at("moment"));
    let again = SceneFile::open(saved.unwrap()).unwrap();
    for SceneFile { scene, objects, .. } in [file, again] {
        assert_layered(&scene.objects[objects[0][0]].materials[0]);
        assert_laid_out(&scene.objects[objects[0][0]].materials[0]);
        let keys = |(_, light): (_, &Light)| (light.radius, light.casts_shadows, light.dynamic);
        let lights: Vec<_> = scene.lights.iter().map(keys).collect();
        assert_eq!(lights, [(0.5, false, false), (0.03, true, true), (0.03, true, true)]);
        assert_eq!(scene.sun.diameter_degrees, 4.0);
    }
    for (text, key) in [("[sun]", "diameter_degrees"), ("[[light]]", "radius")] {
        let scene = folder.write("scene.toml", format!("version = 1\n{text}\n{key} = -1"));
        assert_says(SceneFile::open(scene).unwrap_err(), &["scene.toml", key, "must be from 0"]);
    }
}

#[test]
fn anisotropy_gets_tangents_that_follow_u() {
    let folder = Folder::new();
    let mut gltf = Gltf::triangle(1.0);
    let uvs = gltf.floats("VEC2", &[Vec2::ZERO, Vec2::Y, Vec2::X]);
    gltf.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
    gltf.json["materials"][0]["extensions"] =
        json!({ "KHR_materials_anisotropy": { "anisotropyStrength": 1 } });
    // A saved model is the one place where a program can read its tangents.
    let file = SceneFile::open(folder.write("gun.glb", gltf.glb())).unwrap();
    SceneFile::save_moment(&file.scene, &file.view([8, 8]), &folder.at("moment")).unwrap();
    let saved = folder.bytes("moment-001/models/root.glb");
    let is_along_y = |bytes: &[u8]| {
        bytemuck::pod_read_unaligned::<[[f32; 4]; 3]>(bytes) == [[0.0, 1.0, 0.0, 1.0]; 3]
    };
    assert!(saved.windows(48).any(is_along_y));
}

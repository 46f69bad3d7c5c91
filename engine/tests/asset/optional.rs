//! Release 0.1.0 ignored these extensions, so a fault in one refuses only a file that requires it.

use ferrite::asset::{Material, Model};
use serde_json::json;

use crate::support::*;

const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Opens it with a warning that says `cause`, and is refused for that cause once it is required.
#[track_caller]
fn open_without(mut gltf: Gltf, extension: &str, cause: &str) -> Model {
    let model = gltf.open().unwrap();
    assert_says(model.warnings().join("\n"), &[cause, "left out"]);
    gltf.json["extensionsRequired"] = json!([extension]);
    assert_says(gltf.open().unwrap_err(), &[cause]);
    model
}

/// Its textures are sound, missing, and cut short after the header.
fn textured() -> Gltf {
    let mut gltf = Gltf::triangle(1.0);
    let sound = png(BLUE);
    let uris = [data_uri(&sound), "gone.png".to_owned(), data_uri(&sound[..45])];
    for (index, uri) in uris.into_iter().enumerate() {
        gltf.push("images", json!({ "uri": uri }));
        gltf.push("textures", json!({ "source": index }));
    }
    gltf
}

#[test]
fn a_faulty_layer_is_left_out_whole_and_the_others_stay() {
    let layers = [
        ("sheen", "sheenRoughnessFactor", "sheenColorTexture"),
        ("anisotropy", "anisotropyStrength", "anisotropyTexture"),
        ("iridescence", "iridescenceFactor", "iridescenceTexture"),
        ("volume", "thicknessFactor", "thicknessTexture"),
        ("diffuse_transmission", "diffuseTransmissionFactor", "diffuseTransmissionTexture"),
    ];
    for (layer, factor, texture) in layers {
        let name = format!("KHR_materials_{layer}");
        let with_texture = |index| json!({ factor: 0.5, texture: { "index": index } });
        for fault in [json!(7), json!({ factor: "1" })].into_iter().chain([2, 9].map(with_texture))
        {
            let mut gltf = textured();
            gltf.json["materials"][0]["extensions"] =
                json!({ &name: fault, "KHR_materials_dispersion": { "dispersion": 5 } });
            let model = open_without(gltf, &name, &format!("material 0: {name}"));
            let Material {
                sheen_roughness,
                anisotropy,
                iridescence,
                thickness,
                diffuse_transmission,
                ..
            } = *model.materials()[0];
            let factors =
                [sheen_roughness, anisotropy, iridescence, thickness, diffuse_transmission];
            assert!(!factors.contains(&0.5), "{name}");
            assert_eq!(model.materials()[0].dispersion, 5.0);
        }
    }
}

#[test]
fn a_coat_outlasts_its_normal_map_and_a_surfaces_own_map_is_still_needed() {
    let mut gltf = textured();
    let coat = json!({ "clearcoatFactor": 1, "clearcoatNormalTexture": { "index": 2 } });
    gltf.json["materials"][0]["extensions"] = json!({ "KHR_materials_clearcoat": coat });
    let model = gltf.open().unwrap();
    assert_eq!(model.materials()[0].coat, 1.0);
    assert_says(&model.warnings()[0], &["clearcoatNormalTexture", "image 2"]);
    gltf.json["materials"][0]["emissiveTexture"] = json!({ "index": 2 });
    assert_says(gltf.open().unwrap_err(), &["image 2"]);
}

#[test]
fn a_faulty_ktx2_source_gives_way_to_the_fallback_or_to_no_map() {
    let with = |texture| {
        let mut gltf = textured();
        gltf.json["textures"][0] = texture;
        gltf.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
        gltf
    };
    let ktx2 = |source| json!({ "KHR_texture_basisu": { "source": source } });
    for source in [json!("x"), json!(1), json!(2), json!(9)] {
        let model = with(json!({ "source": 0, "extensions": ktx2(source) })).open().unwrap();
        assert_eq!(picture(&model.materials()[0].emission_map).pixel(0, 0), BLUE);
        assert_eq!(model.warnings().len(), 1);
    }
    let alone = with(json!({ "extensions": ktx2(json!(2)) }));
    let model = open_without(alone, "KHR_texture_basisu", "image 2");
    assert!(model.materials()[0].emission_map.is_none());
}

#[test]
fn a_node_does_without_a_faulty_light_or_visibility() {
    for (name, fault, cause) in [
        ("KHR_lights_punctual", json!({ "light": "sun" }), "its light is not an index"),
        ("KHR_lights_punctual", json!({ "light": 3 }), "light 3 does not exist"),
        ("KHR_node_visibility", json!({ "visible": "no" }), "node 0: KHR_node_visibility"),
    ] {
        let mut gltf = Gltf::triangle(1.0);
        gltf.json["nodes"][0]["extensions"] = json!({ name: fault });
        assert_eq!(open_without(gltf, name, cause).triangles(), 1);
    }
}

#[test]
fn a_missing_texture_has_a_stand_in_that_suits_its_map() {
    let mut gltf = textured();
    let gone = json!({ "index": 1 });
    let material = &mut gltf.json["materials"][0];
    for key in ["emissiveTexture", "normalTexture"] {
        material[key] = gone.clone();
    }
    material["occlusionTexture"] = json!({ "index": 0 });
    material["pbrMetallicRoughness"] =
        json!({ "baseColorTexture": gone, "metallicRoughnessTexture": gone });
    let folder = Folder::new();
    folder.write("gun.glb", gltf.glb());
    let assets = folder.assets();
    for model in [gltf.open().unwrap().into(), assets.try_model("gun.glb").unwrap()] {
        let material = &model.materials()[0];
        let color = |map| picture(map).pixel(0, 0);
        assert_eq!(color(&material.albedo_map), [255, 0, 255, 255]);
        assert_eq!(color(&material.emission_map), [0, 0, 0, 255]);
        assert_eq!(color(&material.roughness_metalness_map)[1..3], [128, 0]);
        assert_eq!(color(&material.occlusion_map), BLUE);
        assert!(material.normal_map.is_none());
        assert_says(model.warnings().concat(), &["cannot read \"gone.png\"", "stand-in"]);
    }

    let lacking = assets.fingerprint("gun.glb").unwrap();
    folder.write("gone.png", png(BLUE));
    assets.refresh();
    assert_eq!(picture(&assets.model("gun.glb").materials()[0].albedo_map).pixel(0, 0), BLUE);
    assert_ne!(assets.fingerprint("gun.glb").unwrap(), lacking);
}

#[test]
fn a_layer_does_without_a_missing_texture() {
    let mut gltf = textured();
    let sheen = json!({ "sheenRoughnessFactor": 0.5, "sheenColorTexture": { "index": 1 } });
    gltf.json["materials"][0]["extensions"] = json!({ "KHR_materials_sheen": sheen });
    gltf.json["extensionsRequired"] = json!(["KHR_materials_sheen"]);
    let model = gltf.open().unwrap();
    let material = &model.materials()[0];
    assert!(material.sheen_roughness == 0.5 && material.sheen_color_map.is_none());
    assert_eq!(model.missing_textures().count(), 1);
}

#[test]
fn an_override_or_a_skin_outlasts_the_loss_of_its_map() {
    let folder = Folder::new();
    folder.write_gun("models", 1.0, RED);
    folder.write("models/gun.gltf.asset", "materials.body.normal_map = 'dents.png'");
    folder.write("a.skin.toml", "model = 'models/gun.gltf'\nmaterials.body.albedo_map = 'a.png'");
    let project = folder.project();
    let skin = project.assets().try_skin("a.skin.toml").unwrap();
    assert_eq!(picture(&skin.materials[0].albedo_map).pixel(0, 0), [255, 0, 255, 255]);
    assert!(skin.materials[0].normal_map.is_none());
    let errors = project.examine(|_| true).errors;
    assert_says(format!("{errors:?}"), &["a.png, which is missing", "dents.png, which is missing"]);
}

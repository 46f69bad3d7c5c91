//! Overrides, material instances and skins.

use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::Model;
use glam::Vec3;
use serde_json::json;

use crate::support::*;

fn armoury() -> Folder {
    let folder = Folder::new();
    folder.write_gun("models", 1.0, RED);
    folder.write("blue.png", png(BLUE));
    folder
        .write("metal.material.toml", "metalness = 1\nemission = '#800000'\nemission_strength = 3");
    folder.write(
        "gold.material.toml",
        "parent = 'metal.material.toml'\nalbedo = '#ffcc00'\nemission = '#00ff00'",
    );
    folder.write(
        "gold.skin.toml",
        "model = 'models/gun.gltf'\n[materials.body]\nparent = 'gold.material.toml'\ncoat = 0.5",
    );
    folder
}

#[test]
fn a_skin_lays_its_line_of_parents_over_the_models_own_material() {
    let folder = armoury();
    let assets = folder.assets();
    let skin = assets.try_skin("gold.skin.toml").unwrap();
    let body = &skin.materials[0];
    assert_eq!(
        (skin.name.as_str(), body.name.as_str(), body.albedo),
        ("gold", "body", Color::hex(0xffcc00))
    );
    assert_eq!(
        (body.coat, body.metalness, body.roughness, body.emission.rgb()),
        (0.5, 1.0, 0.25, Vec3::Y * 3.0)
    );
    assert_eq!(picture(&body.albedo_map).pixel(0, 0), RED);
    assert!(Arc::ptr_eq(&skin.model, &assets.model("models/gun.gltf")));
    assert_eq!(assets.skins("models/gun.gltf"), ["gold.skin.toml"]);

    folder.write("metal.material.toml", "metalness = 0.75\nalbedo_map = 'blue.png'");
    assert!(assets.refresh().contains(&"gold.skin.toml".to_owned()));
    let edited = assets.skin("gold.skin.toml");
    assert_eq!(
        (edited.materials[0].metalness, picture(&edited.materials[0].albedo_map).pixel(0, 0)),
        (0.75, BLUE)
    );
    assert!(
        Arc::ptr_eq(&edited.model, &skin.model),
        "the model did not change, so it is not loaded again"
    );
}

#[test]
fn a_models_material_can_be_a_parent_and_its_overrides_flow_down() {
    let folder = armoury();
    folder.write("models/gun.gltf.asset", "[materials.body]\nior = 2");
    folder.write("bare.material.toml", "parent = 'models/gun.gltf#body'\nalbedo_map = ''");
    let bare = folder.assets().try_material("bare.material.toml").unwrap();
    assert_eq!((bare.roughness, bare.ior, bare.albedo_map.is_none()), (0.25, 2.0, true));
}

#[test]
fn cycles_and_bad_values_are_errors_and_stray_keys_are_warnings() {
    let cases = [
        (
            "parent = 'gold.material.toml'",
            "cycle: gold.material.toml -> metal.material.toml -> gold.material.toml",
        ),
        ("parent = 'absent.material.toml'", "absent.material.toml: no such asset"),
        ("parent = 'blue.png'", "ends in .material.toml"),
        ("parent = 'models/gun.gltf#trim'", "no material \"trim\""),
        ("roughness = 7", "metal.material.toml: roughness must be from 0 to 1"),
        ("albedo = 'gold'", "not a colour"),
        ("version = 2", "newer"),
    ];
    let folder = armoury();
    for (text, cause) in cases {
        folder.write("metal.material.toml", text);
        assert_says(
            folder.assets().try_skin("gold.skin.toml").unwrap_err(),
            &["gold.skin.toml: ", cause],
        );
    }
    folder.write("metal.material.toml", "roughnes = 1");
    let problems = folder.project().check();
    assert_eq!(problems.len(), 1);
    assert_says(&problems[0], &["metal.material.toml", "did you mean \"roughness\"?"]);
}

#[test]
fn a_reexport_keeps_every_edit_and_an_override_with_no_target_is_kept_and_reported() {
    let folder = Folder::new();
    let mut export = Gltf::triangle(1.0);
    folder.write("gun.glb", export.glb());
    let mut project = folder.project();
    let id = project.entry("gun.glb").unwrap().id;
    project.set_setting("gun.glb", &["materials", "body", "roughness"], Some(0.5.into())).unwrap();
    project.set_setting("gun.glb", &["import", "scale"], Some(2.into())).unwrap();

    export = Gltf::triangle(3.0);
    export.json["materials"][0]["name"] = json!("body2");
    folder.write("gun.glb", export.glb());
    project.scan().unwrap();
    assert_says(&project.check()[0], &["gun.glb.asset", "no material \"body\"", "\"body2\""]);

    folder.write("gun.glb", Gltf::triangle(4.0).glb());
    project.scan().unwrap();
    let model = project.assets().model(&id.to_string());
    assert_eq!((model.materials()[0].roughness, width(model), project.check()), (0.5, 8.0, vec![]));
    assert_eq!(width(Model::open(folder.at("gun.glb")).unwrap()), 8.0);
}

#[test]
fn import_settings_turn_skinned_models_and_choose_variants() {
    let folder = Folder::new();
    folder.write("busy.glb", Gltf::busy().glb());
    let before = object(folder.assets().model("busy.glb")).vertices();
    folder.write(
        "busy.glb.asset",
        "[import]\nscale = 2\nrotation_degrees = [90, 0, 0]\ntexture_size = 1\nvariant = 'gilt'",
    );
    let model = folder.assets().try_model("busy.glb").unwrap();
    assert_eq!(picture(&model.materials()[0].normal_map).size(), [1, 1]);
    assert_says(format!("{model:?}"), &["material: 1 }"]);
    let turned = |(after, before): (&Vec3, Vec3)| {
        after.abs_diff_eq(Vec3::new(before.x, -before.z, before.y) * 2.0, 1e-5)
    };
    assert!(object(model).vertices().iter().zip(before).all(turned));
}

#[test]
fn the_fingerprint_follows_the_look_and_nothing_else() {
    let folder = armoury();
    let mut project = folder.project();
    let skin = project.entry("gold.skin.toml").unwrap().id.to_string();
    let first = project.assets().fingerprint(&skin).unwrap();
    project.rename("models/paint.png", "red.png").unwrap();
    project.rename("models", "guns").unwrap();
    project.rename("metal.material.toml", "steel.material.toml").unwrap();
    project.set_tags("guns/gun.gltf", &["gun".into()]).unwrap();
    project.set_setting("guns/gun.gltf", &["thumbnail", "yaw"], Some(9.into())).unwrap();
    project.set_value(&skin, &["name"], Some("Gilded".into())).unwrap();
    assert_eq!(folder.assets().fingerprint(&skin).unwrap(), first);

    let mut seen = vec![first];
    let settings = folder.text("guns/gun.gltf.asset") + "[materials.body]\nior = 2";
    let edits: [(&str, Vec<u8>); 4] = [
        ("red.png", png(BLUE)),
        ("guns/gun.bin", Gltf::triangle(2.0).buffer),
        ("steel.material.toml", "metalness = 0".into()),
        ("guns/gun.gltf.asset", settings.into()),
    ];
    for (path, bytes) in edits {
        folder.write(path, bytes);
        let now = folder.assets().fingerprint(&skin).unwrap();
        assert!(!seen.contains(&now), "{path} should count");
        seen.push(now);
    }
}

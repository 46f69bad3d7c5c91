//! A model's lights and cameras: when it stands for a scene, and when a scene places it.

use std::f32::consts::FRAC_PI_2;

use ferrite::scene::{Light, Projection, SceneFile, Sun};
use glam::{Quat, Vec2, Vec3};
use serde_json::{Value, json};

use crate::support::*;

/// A triangle that faces +Z, with each light on a node 100 m in front of it.
fn lit(lights: &[Value]) -> Gltf {
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    gltf.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": lights } });
    for light in 0..lights.len() {
        let extensions = json!({ "KHR_lights_punctual": { "light": light } });
        add(&mut gltf, json!({ "translation": [0, 0, 100], "extensions": extensions }));
    }
    gltf
}

fn add(gltf: &mut Gltf, node: Value) {
    let index = gltf.push("nodes", node);
    gltf.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(index.into());
}

fn open(gltf: &Gltf) -> SceneFile {
    SceneFile::open(Folder::new().write("model.GLB", gltf.glb())).unwrap()
}

fn lamps(file: &SceneFile) -> Vec<Light> {
    file.scene.lights.iter().map(|(_, light)| *light).collect()
}

#[track_caller]
fn assert_close(found: f32, expected: f32) {
    assert!((found / expected - 1.0).abs() < 0.01, "{found} should be {expected}");
}

#[test]
fn a_bare_model_is_framed_under_the_default_sun_whatever_its_size_and_place() {
    for scale in [1e-3, 1.0, 1e4] {
        let mut gltf = Gltf::triangle(2.0);
        gltf.json["nodes"][0]["scale"] = json!([scale, scale, scale]);
        gltf.json["nodes"][0]["translation"] = json!([50.0 * scale, 0, 0]);
        let file = SceneFile::open(Folder::new().write("a.gltf", gltf.embedded())).unwrap();
        let vertices = file.scene.objects[file.objects[0][0]].vertices();
        let off_center = |vertex| file.camera.project(vertex, [100, 100]).unwrap() - 50.0;
        let reach = vertices.into_iter().map(off_center).map(Vec2::abs).reduce(Vec2::max);
        assert_close(reach.unwrap().max_element(), 45.0);
        assert_eq!(file.scene.sun.intensity, Sun::default().intensity);
    }
}

#[test]
fn the_first_camera_in_the_scene_is_used_even_if_it_is_hidden() {
    let mut gltf = Gltf::triangle(1.0);
    gltf.json["cameras"] = json!([
        { "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } },
        { "type": "perspective", "perspective": { "yfov": FRAC_PI_2, "znear": 0.25 } },
        { "type": "orthographic", "orthographic": { "ymag": 3, "znear": 0, "zfar": 9 } },
    ]);
    gltf.push("nodes", json!({ "camera": 0 }));
    add(&mut gltf, json!({ "camera": 2 }));
    assert_eq!(open(&gltf).camera.projection, Projection::Orthographic { height: 6.0, far: 9.0 });

    let rotation = Quat::from_rotation_y(1.0) * Quat::from_rotation_z(0.5);
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    let child = gltf.push("nodes", json!({ "camera": 1, "rotation": rotation }));
    add(&mut gltf, json!({ "translation": [1, 2, 3], "children": [child], "extensions": hidden }));
    let camera = open(&gltf).camera;
    assert!(camera.position.abs_diff_eq(Vec3::new(1.0, 2.0, 3.0), 1e-5));
    assert!(camera.rotation.angle_between(rotation) < 1e-2);
    assert_eq!(camera.projection, Projection::Perspective { fov_degrees: 90.0 });
    assert_eq!(camera.near, 0.25);
}

#[test]
fn lights_in_any_unit_are_scaled_together_until_the_model_is_well_lit() {
    // At 100 m these give 0.002, 2 and 1,366 lux between them.
    for (candela, expected) in [(5.0, 1.0), (5e3, 2.0), (683.0 * 5e3, 3.0)] {
        let point = |share: f32| json!({ "type": "point", "intensity": candela * share });
        let file = open(&lit(&[point(1.0), point(3.0)]));
        let [weak, strong] = lamps(&file)[..] else { panic!("two lamps") };
        assert_close(weak.intensity / 1e4, expected / 4.0);
        assert_close(strong.intensity, weak.intensity * 3.0);
        assert_eq!((weak.position, file.scene.sun.intensity), (Vec3::Z * 100.0, 0.0));
        // Far enough to lose under 1% at the model, with a floor on distance of under 20 m.
        assert!((400.0..2000.0).contains(&weak.range), "{}", weak.range);
    }
}

#[test]
fn the_brightest_directional_light_is_the_sun_and_another_is_a_distant_lamp() {
    let mut gltf = lit(&[
        json!({ "type": "directional", "intensity": 4, "color": [0, 0, 1] }),
        json!({ "type": "directional", "intensity": 2 }),
    ]);
    gltf.json["nodes"][1]["rotation"] = json!(Quat::from_rotation_x(-FRAC_PI_2));
    let file = open(&gltf);
    assert_eq!((file.scene.sun.direction, file.scene.sun.intensity), (Vec3::NEG_Z, 2.0));
    let [lamp] = lamps(&file)[..] else { panic!("one lamp") };
    let offset = lamp.position - Vec3::new(0.5, 0.5, 0.0);
    assert!(offset.normalize().abs_diff_eq(Vec3::Y, 1e-4) && lamp.color.rgb() == Vec3::Z);
    assert_close(lamp.intensity / offset.length_squared(), 4.0);
}

#[test]
fn a_hidden_node_hides_the_meshes_and_lights_beneath_it_and_keeps_their_names() {
    let mut gltf = lit(&[json!({ "type": "point" })]);
    gltf.json["extensionsRequired"] = json!(["KHR_node_visibility"]);
    let visible = |visible| json!({ "KHR_node_visibility": { "visible": visible } });
    let child =
        gltf.push("nodes", json!({ "name": "tip", "mesh": 0, "extensions": visible(true) }));
    let parent =
        gltf.push("nodes", json!({ "children": [1, child], "extensions": visible(false) }));
    gltf.json["scenes"][0]["nodes"] = json!([0, parent]);
    let model = gltf.open().unwrap();
    assert_eq!((model.triangles(), Vec::from_iter(model.node_names())), (1, vec!["root", "tip"]));
    assert_eq!(lamps(&open(&gltf)), []);
}

#[test]
fn a_faulty_light_or_camera_is_left_out_with_a_warning() {
    let mut gltf = lit(&[json!({ "type": "area" }), json!({ "type": "point", "intensity": -1 })]);
    add(&mut gltf, json!({ "camera": 3 }));
    add(&mut gltf, json!({ "camera": -1 }));
    assert_says(gltf.open().unwrap_err(), &["light 0: \"area\""]);
    gltf.json["extensionsRequired"] = json!([]);
    let warnings = gltf.open().unwrap().warnings().join("\n");
    assert_says(&warnings, &["its camera is not an index"]);
    assert_says(warnings, &["light 0: \"area\"", "light 1: its intensity", "camera 3 does not"]);
    assert_eq!(open(&gltf).scene.sun.intensity, Sun::default().intensity);
}

#[test]
fn import_settings_resize_the_lights_with_the_model() {
    let folder = Folder::new();
    let gltf = lit(&[json!({ "type": "point", "intensity": 1e6, "range": 300 })]);
    folder.write("a.glb.asset", "import.scale = 0.5");
    let lamp = lamps(&SceneFile::open(folder.write("a.glb", gltf.glb())).unwrap())[0];
    assert_eq!((lamp.position, lamp.range), (Vec3::Z * 50.0, 150.0));
}

#[test]
fn a_placed_model_brings_its_lamps_only_when_asked_and_they_follow_it() {
    let folder = Folder::new();
    let cone = json!({ "innerConeAngle": FRAC_PI_2 / 9.0 });
    let spot = json!({ "type": "spot", "intensity": 2e4, "range": 300, "spot": cone });
    folder.write("a.glb", lit(&[spot, json!({ "type": "directional", "intensity": 0.5 })]).glb());
    let placed = |keys: &str| {
        let text = format!("version = 1\n[[object]]\nmodel = 'a.glb'\nscale = 2\n{keys}");
        SceneFile::open(folder.write("scene.toml", text)).unwrap()
    };
    assert_eq!(lamps(&placed("")), []);

    let mut file =
        placed("lights = true\nlight_strength = 3\nmotion = { spin_degrees_per_second = 90 }");
    file.set_time(1.0);
    let [lamp] = lamps(&file)[..] else { panic!("one lamp") };
    let spot = lamp.spot.unwrap();
    assert!(lamp.dynamic && lamp.position.abs_diff_eq(Vec3::X * 200.0, 1e-3));
    assert!(spot.direction.abs_diff_eq(Vec3::NEG_X, 1e-5));
    assert_close(spot.inner_degrees, 10.0);
    assert_close(spot.outer_degrees, 45.0);
    assert_close(lamp.intensity, 2e4 * 3.0 * 4.0);
    assert_close(lamp.range, 600.0);
    assert_eq!(file.scene.sun, Sun::default());
}

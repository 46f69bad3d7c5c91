//! A skin's finishes, stickers and parts, as they are typed.

use ferrite::Color;
use ferrite::asset::Skin;
use ferrite::scene::{Ray, Scene};
use glam::{Vec3, vec3};
use serde_json::json;

use crate::support::*;

/// A floor from x = 0 to 1, a wall that rises from its far end, and a lone tile from 3 to 4.
fn armoury() -> Folder {
    let strips = [[[0., 0.], [1., 0.]], [[1., 0.], [1.2, 1.]], [[3., 0.], [4., 0.]]];
    let corners = [(0, 0.0), (1, 0.0), (1, 1.0), (0, 0.0), (1, 1.0), (0, 1.0)];
    let quad = |ends: [[f32; 2]; 2]| corners.map(|(end, y)| vec3(ends[end][0], y, ends[end][1]));
    let mut model = Gltf::triangle(1.0);
    let positions = model.floats("VEC3", strips.map(quad).as_flattened());
    *model.primitive() = json!({ "attributes": { "POSITION": positions }, "material": 0 });
    let folder = Folder::new();
    folder.write("gun.glb", model.glb());
    folder.write("red.png", png(RED));
    folder
}

fn write_skin(folder: &Folder, text: &str) {
    folder.write("a.skin.toml", format!("model = 'gun.glb'\n{text}"));
}

fn skin(text: &str) -> std::sync::Arc<Skin> {
    let folder = armoury();
    write_skin(&folder, text);
    folder.assets().try_skin("a.skin.toml").unwrap()
}

/// Of the floor, the wall and the tile.
fn names(skin: &Skin) -> [String; 3] {
    let mut scene = Scene::default();
    scene.objects.add(object(skin.model.clone()));
    [0.5, 1.1, 3.5].map(|x| {
        let hit = scene.cast_ray(Ray::new(vec3(x, 0.3, 5.0), -Vec3::Z)).unwrap();
        skin.materials[hit.material].name.clone()
    })
}

#[test]
fn a_part_is_the_piece_under_each_of_its_points_and_may_stop_at_seams() {
    let whole = skin("parts.blade.at = [[0.5, 0.5, 0.01]]\nmaterials.blade.roughness = 0.9");
    assert_eq!(names(&whole), ["blade", "blade", "body"]);
    assert_eq!(Vec::from_iter(whole.materials.iter().map(|it| it.roughness)), [0.25, 0.9]);
    assert_eq!((whole.model.triangles(), width(whole.model.clone())), (6, 4.0));

    let parts = "[parts.blade]\nat = [[0.5, 0.5, 0]]\nstop_at_seams = true\n\
                 [parts.tip]\nat = [[4, 1, 0]]";
    assert_eq!(names(&skin(parts)), ["blade", "body", "tip"]);
}

#[test]
fn a_finish_replaces_the_models_surface_and_gives_way_to_any_value() {
    let velvet = skin("[materials.body]\nfinish = 'velvet'\nalbedo = '#102030'");
    let body = &velvet.materials[0];
    assert_eq!((body.albedo, body.roughness), (Color::hex(0x102030), 1.0));
    assert!(body.albedo_map.is_none() && body.sheen_color.rgb().max_element() > 0.5);
    assert_eq!(skin("materials.body.finish = 'glass'").materials[0].transmission, 1.0);
    assert_eq!(skin("materials.body.finish = 'none'").materials[0].roughness, 0.25);
}

#[test]
fn a_skins_stickers_go_on_every_part_and_follow_their_images() {
    let folder = armoury();
    let text = "parts.tip.at = [[4, 1, 0]]\n\
                [[sticker]]\nimage = 'red.png'\nposition = [1, 2, 3]\nwidth = 2\nmetalness = 1";
    write_skin(&folder, text);
    let mut project = folder.project();
    let before = project.assets().fingerprint("a.skin.toml").unwrap();
    project.rename("red.png", "stickers/flame.png").unwrap();
    let skin = folder.assets().try_skin("a.skin.toml").unwrap();
    assert_eq!(skin.materials.len(), 2);
    for material in &skin.materials {
        let [sticker] = &material.stickers[..] else { panic!("{material:?}") };
        let placing = sticker.placing;
        assert_eq!(sticker.image.pixel(0, 0), RED);
        assert_eq!((placing.position, placing.width), (vec3(1.0, 2.0, 3.0), 2.0));
    }
    folder.write("stickers/flame.png", png(BLUE));
    assert_ne!(folder.assets().fingerprint("a.skin.toml").unwrap(), before);
}

#[test]
fn each_mistake_names_the_file_and_the_cause() {
    let sticker = "[[sticker]]\nimage = 'red.png'\n";
    let errors = [
        (format!("{sticker}width = 0"), "sticker 1: width must be"),
        (format!("{sticker}facing = [0, 0, 0]"), "facing must be a direction"),
        (format!("{sticker}position = [0, 1,5, 6]"), "line"),
        (sticker.repeat(17), "17 stickers is over the limit of 16"),
        ("[[sticker]]\nwidth = 1".into(), "image"),
        ("parts.body.at = []".into(), "has the name of one of the model's materials"),
        ("materials.body.finish = 'perl'".into(), "pearl"),
        ("materials.body.wear = 2".into(), "wear must be from 0 to 1"),
    ];
    let folder = armoury();
    for (text, cause) in errors {
        write_skin(&folder, &text);
        assert_says(folder.assets().try_skin("a.skin.toml").unwrap_err(), &["a.skin.toml", cause]);
    }
    let warnings = [
        (format!("{sticker}widht = 1"), "did you mean \"width\""),
        ("[[sticker]]\nimage = 'gone.png'".into(), "gone.png"),
        ("parts.tip.at = [[9, 9, 9]]".into(), "is not on the model"),
    ];
    for (text, cause) in warnings {
        write_skin(&folder, &text);
        assert_says(&folder.project().check()[0], &["a.skin.toml", cause]);
    }
}

use ferrite::asset::Image;
use ferrite::glam::{Vec3, vec3};
use ferrite::render::Show;
use ferrite::scene::SceneFile;

use crate::support::*;

const SCENE: &str = r##"version = 1
[camera]
position = [0, 10, 0]
look_at = [0, 0, 0]
orthographic_height = 8
[[object]]
model = "builtin:plane"
scale = [40, 1, 40]
material = { albedo = "#204060", roughness = 0.8 }
[[decal]]
position = [2, 0, 0]
size = [2, 1, 2]
albedo_map = "märk one.PNG"
lifetime = 5
"##;

fn open(text: &str) -> Result<SceneFile, String> {
    let folder = tempfile::tempdir().unwrap();
    Image::new([1, 1], vec![[255, 128, 0, 255]]).save(folder.path().join("märk one.PNG")).unwrap();
    std::fs::write(folder.path().join("my scene.toml"), text).unwrap();
    SceneFile::open(folder.path().join("my scene.toml")).map_err(|error| error.to_string())
}

fn albedo(file: &SceneFile) -> Image {
    draw(
        &file.scene,
        &file.view([8, 8]).with(|view| {
            view.settings.show = Show::Albedo;
            view.settings.shadows.enabled = false;
        }),
    )
}

#[test]
fn a_scene_file_draws_what_it_says_however_it_was_saved() {
    for text in [SCENE.to_owned(), format!("\u{feff}{}", SCENE.replace('\n', "\r\n"))] {
        let mut file = open(&text).unwrap();
        assert_eq!(
            [1, 6].map(|x| albedo(&file).pixel(x, 4)),
            [[0x20, 0x40, 0x60, 255], [255, 128, 0, 255]]
        );
        file.set_time(9.0);
        assert_eq!(albedo(&file).pixel(6, 4), [0x20, 0x40, 0x60, 255]);
        file.set_time(1.0);
        assert_eq!(albedo(&file).pixel(6, 4), [255, 128, 0, 255]);
    }
}

#[test]
fn rotations_go_about_x_then_y_then_z_and_things_move_with_time() {
    let text = "version = 1\n[camera]\nposition = [0, 1, 5]\norbit_degrees_per_second = 45\n\
         [[object]]\nmodel = 'builtin:cube'\nrotation_degrees = [90, 90, 0]\nmotion = { velocity \
         = [1, 0, 0], sway = [0, 3, 0], period = 8 }";
    let mut file = open(text).unwrap();
    file.set_time(2.0);
    let transform = file.scene.objects.iter().next().unwrap().1.transform;
    // X takes +Y to +Z, and Y takes that to +X.
    assert!(transform.transform_vector3(Vec3::Y).abs_diff_eq(Vec3::X, 1e-5));
    assert!(transform.transform_point3(Vec3::ZERO).abs_diff_eq(vec3(2.0, 3.0, 0.0), 1e-5));
    assert!(file.camera.position.abs_diff_eq(vec3(5.0, 1.0, 0.0), 1e-5));
}

#[test]
fn a_scatter_is_even_and_the_same_every_time() {
    let text = "version = 1\n[[object]]\nmodel = 'builtin:cube'\n\
        scatter = { count = 4000, seed = 7, \
         area = [20, 10], variants = 8 }";
    let places = |file: &SceneFile| {
        file.scene
            .objects
            .iter()
            .map(|(_, object)| object.transform.w_axis.truncate())
            .collect::<Vec<_>>()
    };
    let file = open(text).unwrap();
    assert_eq!(places(&file), places(&open(text).unwrap()));
    assert!(places(&file).iter().all(|place| place.abs().cmple(vec3(10.0, 0.0, 5.0)).all()));
    assert!(
        (900..1100)
            .contains(&places(&file).iter().filter(|place| place.x > 0.0 && place.z > 0.0).count())
    );
    let materials =
        file.scene.objects.iter().map(|(_, object)| std::sync::Arc::as_ptr(&object.materials[0]));
    assert_eq!(materials.collect::<std::collections::HashSet<_>>().len(), 8);
}

#[test]
fn a_broken_scene_names_the_file_the_place_and_the_cause() {
    let cases = [
        ("version = 1", "version = 2\nnew_key = 1", "version 2, from a newer Ferrite"),
        ("version = 1", "", "starts with `version = 1`"),
        ("scale = [40, 1, 40]", "scale = [40, 1, 40", "line 9"),
        ("scale = [40, 1, 40]", "scael = 2", "line 8: unknown field `scael`"),
        ("scale = [40, 1, 40]", "scale = [40, 0, 40]", "line 6: a scale of zero"),
        ("scale = [40, 1, 40]", "scale = [nan, 1, 1]", "object.scale holds NaN"),
        ("scale = [40, 1, 40]", "scatter = { count = 4000000000 }", "over the limit of 1000000"),
        ("builtin:plane", "builtin:teapot", "line 6: there is no model builtin:teapot"),
        ("builtin:plane", "gone.glb", "gone.glb"),
        ("roughness = 0.8", "roughnes = 0.8", "did you mean \"roughness\""),
        ("#204060", "blue", "not a colour"),
        ("lifetime = 5", "opacity = 80", "line 10: opacity is 80"),
        ("position = [0, 10, 0]", "position = [0, 0, 0]", "the same point"),
    ];
    for (good, bad, cause) in cases {
        let message = open(&SCENE.replace(good, bad)).unwrap_err();
        assert!(
            message.contains("my scene.toml: ")
                && message.contains(cause)
                && !message.contains('\n'),
            "{message}"
        );
    }
}

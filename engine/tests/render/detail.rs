//! What keeps a heavy scene's cost near that of its pixels: levels of detail, the depth prepass,
//! the depth pyramid and instanced transparency.

use ferrite::Color;
use ferrite::asset::{AlphaMode, Material, Model};
use ferrite::glam::{Mat4, Quat, Vec3, vec3};
use ferrite::render::{PassProfile, Show, View};
use ferrite::scene::{Camera, Object, Scene};

use crate::support::*;

/// Of the built-in sphere.
const SPHERE_TRIANGLES: u64 = 2 * 64 * 31;

fn profile(scene: &Scene, view: &View, prefix: &str) -> Vec<PassProfile> {
    let mut renderer = renderer();
    renderer.wait().and(renderer.render(scene, view)).and(renderer.wait()).unwrap();
    let passes = renderer.profile(view).unwrap().passes.iter();
    passes.filter(|pass| pass.name.starts_with(prefix)).cloned().collect()
}

fn triangles(scene: &Scene, view: &View, prefix: &str) -> u64 {
    profile(scene, view, prefix).iter().map(|pass| pass.triangles).sum()
}

/// 8 million triangles that no view sees.
fn add_ballast(scene: &mut Scene) {
    for _ in 0..2100 {
        let far_behind = Mat4::from_translation(Vec3::splat(9000.0));
        let sphere = Object::new(Model::sphere(), far_behind);
        scene.objects.add(sphere.with(|sphere| sphere.casts_shadows = false));
    }
}

fn ahead() -> Camera {
    Camera::looking_at(Vec3::ZERO, Vec3::NEG_Z)
}

#[test]
fn a_sphere_loses_triangles_with_distance_and_keeps_its_outline() {
    let mut scene = Scene::default();
    let id = scene.objects.add(Object::new(Model::sphere(), Mat4::IDENTITY));
    add_ballast(&mut scene);
    let mut view = showing(Show::Albedo, ahead(), [256, 256]);
    let mut counts = Vec::new();
    // Twice the size at twice the distance must be the same.
    for (size, distance) in [(1.0, 1.5), (2.0, 3.0), (1.0, 5.0), (1.0, 20.0)] {
        let center = Vec3::NEG_Z * distance;
        scene.objects[id].transform =
            Mat4::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, center);
        counts.push(triangles(&scene, &view, "g-buffer"));
        let picture = draw(&scene, &view);
        let [one, next] = [128, 129].map(|x| Ray::through(&view, (x, 128)).at(distance.into()));
        for (x, y) in pixels(view.size) {
            let miss = center.reject_from(Ray::through(&view, (x, y)).direction.as_vec3()).length();
            let pixels_inside = (size / 2.0 - miss) / one.distance(next);
            let is_drawn = picture.pixel(x, y)[0] > 0;
            assert!(if is_drawn { pixels_inside > -0.1 } else { pixels_inside < 2.0 }, "{x}, {y}");
        }
    }
    assert!(counts[0] == counts[1] && counts[0] < SPHERE_TRIANGLES / 2, "{counts:?}");
    assert!(counts[2] * 2 < counts[1] && counts[3] * 2 < counts[2] && counts[3] > 0, "{counts:?}");

    view.settings.lod = false;
    assert_eq!(triangles(&scene, &view, "g-buffer"), SPHERE_TRIANGLES);
}

#[test]
fn a_light_scene_is_drawn_whole_until_it_grows() {
    let mut scene = Scene::default();
    scene.objects.add(Object::new(Model::sphere(), Mat4::from_translation(Vec3::NEG_Z * 9.0)));
    let view = plain_view(ahead(), [64, 64]);
    assert_eq!(triangles(&scene, &view, "g-buffer"), SPHERE_TRIANGLES);
    add_ballast(&mut scene);
    assert!((4..200).contains(&triangles(&scene, &view, "g-buffer")));
}

#[test]
fn each_cascade_and_lamp_takes_the_detail_that_its_texels_show() {
    let mut scene = Scene::default();
    scene.objects.add(Object::new(Model::sphere(), Mat4::from_translation(Vec3::NEG_Z * 3.0)));
    scene.lights.add(ferrite::scene::Light::point(vec3(0.0, 3.0, -3.0), Color::WHITE, 9.0, 9.0));
    add_ballast(&mut scene);
    let view = || {
        plain_view(ahead(), [32, 32]).with(|view| {
            view.settings.shadows.enabled = true;
            view.settings.lamp_shadows.enabled = true;
        })
    };
    let cascades = profile(&scene, &view(), "shadows");
    let counts: Vec<_> = cascades.iter().map(|pass| pass.triangles).collect();
    assert!(counts[0] > 2 * counts[1] && counts[1] > 2 * counts[3] && counts[3] > 0, "{counts:?}");
    assert!((20..SPHERE_TRIANGLES / 2).contains(&triangles(&scene, &view(), "atlas")));
}

#[test]
fn preparing_tells_of_its_progress_and_simplifies_a_skinned_model() {
    let mut scene = Scene::default();
    let robot = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/models/characters/player.glb");
    let robot = std::sync::Arc::new(Model::open(robot).unwrap());
    let whole = robot.triangles() as u64;
    scene.objects.add(Object::new(robot, Mat4::from_translation(vec3(0.0, -1.0, -8.0))));
    add_ballast(&mut scene);
    let view = plain_view(ahead(), [96, 96]);
    let mut heard = Vec::new();
    renderer().prepare(&scene, &view, |done| heard.push(done)).unwrap();
    assert!(heard.len() > 3 && heard.is_sorted(), "{heard:?}");
    assert_eq!([heard[0], heard[heard.len() - 1]], [0.0, 1.0]);
    let drawn = triangles(&scene, &view, "g-buffer");
    assert!(drawn > 0 && drawn * 4 < whole, "a skinned model has levels: {drawn} of {whole}");
}

#[test]
fn the_depth_prepass_takes_what_is_large_and_solid_and_changes_nothing() {
    let (mut scene, camera) = world();
    let holed = Material::default().with(|material| {
        material.albedo = Color::WHITE.with_alpha(0.1);
        material.alpha_mode = AlphaMode::Mask(0.5);
    });
    let around = Mat4::from_scale(Vec3::splat(3.0));
    scene.objects.add(Object::new(Model::cube(), around).with_material(holed));
    scene.objects.add(Object::new(Model::sphere(), Mat4::from_translation(Vec3::X)));
    let views = [true, false].map(|prepass| {
        plain_view(camera, [128, 128]).with(|view| view.settings.depth_prepass = prepass)
    });
    assert_eq!(triangles(&scene, &views[0], "depth prepass"), 2 + 12, "the ground and the cube");
    assert!(light(&scene, &views[0]) == light(&scene, &views[1]));
}

#[test]
fn of_two_surfaces_at_one_depth_the_prepass_does_not_change_which_shows() {
    let mut scene = darkness();
    for color in [Color::WHITE, Color::BLACK] {
        scene.objects.add(ground(unlit(color)));
    }
    let view = plain_view(Camera::looking_at(vec3(0.0, 2.0, 1.0), Vec3::ZERO), [32, 32]);
    assert!(light(&scene, &view).iter().all(|pixel| pixel.x == 1.0));
}

#[test]
fn a_box_that_fills_the_picture_is_skipped_until_any_of_it_shows() {
    let mut scene = Scene::default();
    let slab = |center, size| {
        let transform = Mat4::from_scale_rotation_translation(size, Quat::IDENTITY, center);
        Object::new(Model::cube(), transform)
    };
    scene.objects.add(slab(Vec3::NEG_Z * 20.0, vec3(60.0, 60.0, 1.0)));
    scene.objects.add(slab(vec3(-10.0, 0.0, -5.0), vec3(20.0, 20.0, 0.01)));
    let door = scene.objects.add(slab(vec3(10.0, 0.0, -5.0), vec3(20.01, 20.0, 0.01)));
    add_ballast(&mut scene);
    let view = plain_view(ahead(), [333, 277]);
    // The first frame has no depth to test against.
    (0..2).for_each(|_| _ = draw(&scene, &view));
    assert_eq!(triangles(&scene, &view, "g-buffer"), 2 * 12);
    // A slit of two pixels.
    scene.objects[door].transform.w_axis.x += 0.05;
    assert_eq!(triangles(&scene, &view, "g-buffer"), 3 * 12);
}

#[test]
fn thousands_of_panes_take_few_draws_and_the_nearest_stay_in_order() {
    let colors = [Color::linear(1.0, 0.0, 0.0), Color::linear(0.0, 0.0, 1.0)];
    let panes = [0, 1].map(|index| {
        let pane = unlit(colors[index].with_alpha(0.5)).with(|material| {
            material.alpha_mode = AlphaMode::Blend;
            material.double_sided = index == 1;
        });
        Object::new(Model::plane(), Mat4::IDENTITY).with_material(pane)
    });
    let mut scene = darkness();
    for depth in 0..2000 {
        let transform = Mat4::from_translation(Vec3::NEG_Y * depth as f32 / 100.0);
        scene.objects.add(panes[depth % 2].clone().with(|pane| pane.transform = transform));
    }
    let mut view = plain_view(from_above(0.5), [4, 4]);
    for (lod, draws) in [(true, 1..40), (false, 3000..3001)] {
        view.settings.lod = lod;
        assert!(draws.contains(&profile(&scene, &view, "forward")[0].draws));
        // Red, on top, gives 1/2 + 1/8 + ..., and blue 1/4 + 1/16 + ...
        let found = light(&scene, &view)[5].truncate();
        assert!(found.abs_diff_eq(vec3(2.0, 0.0, 1.0) / 3.0, 0.003), "{found}");
    }
}

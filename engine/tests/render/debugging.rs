//! What the profiler can do to a view.

use ferrite::Color;
use ferrite::asset::{Material, Model};
use ferrite::glam::{Mat4, Vec2, Vec3, vec3};
use ferrite::render::Show;
use ferrite::scene::{Decal, Object, Scene};

use crate::support::*;

/// Two sheets over the left half, one over the right, and a black decal in the middle.
fn sheets() -> Scene {
    let mut scene = Scene::default();
    scene.objects.add(ground(Material::default().with(|material| material.roughness = 0.8)));
    scene.objects.add(Object::new(
        Model::plane(),
        Mat4::from_translation(vec3(-2.0, 1.0, 0.0)) * Mat4::from_scale(Vec3::splat(4.0)),
    ));
    scene.decals.add(
        Decal::new(Vec3::ZERO, vec3(2.1, 0.5, 2.1)).with(|decal| decal.albedo = Some(Color::BLACK)),
    );
    scene
}

#[test]
fn overdraw_counts_surfaces_and_decal_boxes_are_outlined() {
    let overdraw = draw(&sheets(), &showing(Show::Overdraw, from_above(4.0), [16, 16]));
    assert_eq!([3, 12].map(|x| overdraw.pixel(x, 8)[0]), [64, 32]);
    let boxes = draw(&sheets(), &showing(Show::DecalBoxes, from_above(4.0), [16, 16]));
    let outlined: Vec<_> =
        (0..16).filter(|&x| boxes.pixel(x, 8)[0] > boxes.pixel(x, 8)[2]).collect();
    assert_eq!(outlined, [3, 12]);
}

#[test]
fn any_target_can_be_shown_and_probed() {
    let scene = sheets();
    let mut view = plain_view(from_above(4.0), [16, 16]);
    view.debug.target = Some("gbuffer_roughness".to_owned());
    assert_eq!(draw(&scene, &view).pixel(15, 8), [204, 0, 0, 255]);
    let mut renderer = renderer();
    let depth = renderer.probe(&view, "depth", Vec2::new(0.1, 0.5)).unwrap().x;
    assert!((depth - (400.0 - 9.0) / (400.0 - 0.1)).abs() < 1e-5, "{depth}");
    for (name, ..) in renderer.targets(&view) {
        assert!(renderer.probe(&view, &name, Vec2::ONE).unwrap().is_finite());
    }
    assert!(renderer.memory(&view).contains(&("light".to_owned(), 16 * 16 * 8)));
}

#[test]
fn a_pass_can_be_skipped_and_the_culling_camera_left_behind() {
    let scene = sheets();
    let mut view = showing(Show::Albedo, from_above(4.0), [16, 16]);
    assert_eq!(draw(&scene, &view).pixel(10, 8)[0], 0);
    view.debug.skipped.push("decals".to_owned());
    assert_eq!(draw(&scene, &view).pixel(10, 8)[0], 255);

    view.settings.show = Show::Overdraw;
    view.debug.culling_camera = Some(view.camera.with(|camera| camera.position.x += 9.0));
    assert_eq!(draw(&scene, &view).pixel(3, 8)[0], 32);
}

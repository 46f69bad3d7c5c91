//! The scene in glossy surfaces, against mirror images.

use ferrite::Color;
use ferrite::glam::{Vec3, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Camera, Decal, Light, Scene};

use crate::sets::*;
use crate::support::*;

const RED: Vec3 = Vec3::X;
const CENTER: Vec3 = vec3(0.0, 1.0, -1.0);
const IMAGE: Vec3 = vec3(0.0, -1.0, -1.0);

fn reflecting(target: Vec3) -> View {
    let camera = Camera::looking_at(vec3(0.0, 1.5, 4.0), target);
    plain_view(camera, [48, 48]).with(|view| view.settings.reflections.enabled = true)
}

fn red_cube_over(floor: ferrite::asset::Material) -> Scene {
    let mut scene = furnace();
    scene.objects.add(ground(floor));
    scene.objects.add(block(CENTER, Vec3::ONE, unlit(Color(RED.extend(1.0)))));
    scene
}

#[test]
fn a_mirror_shows_a_thing_where_its_image_is_whether_it_is_in_view_or_moves() {
    let mut scene = red_cube_over(metal(0.0));
    let mut view = reflecting(Vec3::ZERO);
    let check = |scene: &Scene, view: &View| {
        let still = Still::next_frame(scene, view);
        assert_light(still.at(IMAGE), RED, 0.02);
        assert_light(still.at(IMAGE + Vec3::X), 1.0, 0.02);
    };
    check(&scene, &view);

    let looking_down = reflecting(IMAGE - Vec3::Y);
    assert!(looking_down.camera.project(CENTER, looking_down.size).unwrap().y < 0.0);
    check(&scene, &looking_down);

    let cube = scene.objects.iter().last().unwrap().0;
    scene.objects[cube].dynamic = true;
    check(&scene, &view);
    // It leaves no ghost.
    scene.objects[cube].layers = 0;
    assert_light(Still::next_frame(&scene, &view).at(IMAGE), 1.0, 0.02);

    scene.objects[cube].layers = 1;
    view.settings.show = Show::Reflections;
    let pixel = view.camera.project(IMAGE, view.size).unwrap().as_uvec2();
    assert_near(draw(&scene, &view).pixel(pixel.x, pixel.y), [255.0, 0.0, 0.0], 2.0);
}

#[test]
fn a_glossy_decal_and_a_coat_reflect_on_a_rough_floor() {
    let mut scene = red_cube_over(metal(1.0));
    let view = reflecting(Vec3::ZERO);
    assert!(Still::of(&scene, &view).at(IMAGE).y > 0.9);
    scene.decals.add(Decal::new(Vec3::Z, vec3(3.0, 0.2, 3.0)).with(|it| it.roughness = Some(0.0)));
    assert_light(Still::of(&scene, &view).at(IMAGE), RED, 0.02);

    let scene = red_cube_over(matte(Color::BLACK).with(|material| material.coat = 1.0));
    let cosine = (view.camera.position - IMAGE).normalize().y;
    let schlick = 0.04 + 0.96 * (1.0 - cosine).powi(5);
    assert_light(Still::of(&scene, &view).at(IMAGE), RED * schlick, 0.01);
}

#[test]
fn a_rough_floor_blurs_a_lit_and_shadowed_thing_as_the_path_tracer_does() {
    let mut scene = darkness();
    scene.objects.add(ground(metal(0.25)));
    scene.objects.add(block(CENTER, Vec3::splat(1.6), matte(Color::WHITE)));
    scene.objects.add(block(vec3(0.5, 2.0, 1.5), vec3(1.0, 2.0, 0.1), matte(Color::BLACK)));
    scene.lights.add(Light::point(vec3(0.0, 2.5, 3.0), Color::WHITE, 30.0, 50.0));
    let mut view = reflecting(IMAGE);
    view.camera.projection = ferrite::scene::Projection::Perspective { fov_degrees: 22.0 };
    view.settings.lamp_shadows.enabled = true;
    let mut traced = traced_view(view.camera, view.size, 48);
    traced.settings.reference.bounces = 1;
    let truth = Still::of(&scene, &traced);
    let error = Still::of(&scene, &view).error_against(&truth);
    view.settings.lamp_shadows.enabled = false;
    let unshadowed = Still::of(&scene, &view).error_against(&truth);
    assert!(error < 0.35 && unshadowed > 0.7, "{error}, and {unshadowed} with no shadow");
}

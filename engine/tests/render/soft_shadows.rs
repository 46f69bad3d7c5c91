//! Penumbras, and the shadows of a panorama's bright parts.

use ferrite::Color;
use ferrite::glam::{Vec3, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Light, Scene};

use crate::sets::*;
use crate::support::*;

/// A floor, under a roof whose edge is over x = 0.
fn under_an_edge(height: f32) -> Scene {
    let mut scene = darkness();
    scene.objects.add(ground(matte(Color::WHITE)));
    scene.objects.add(block(vec3(-5.0, height, 0.0), vec3(10.0, 0.01, 20.0), matte(Color::BLACK)));
    scene
}

/// Two metres of the floor, from below the roof.
fn across_the_edge(show: Show) -> View {
    showing(show, orthographic(Vec3::Y * 0.3, Vec3::ZERO, 0.2), [200, 20]).with(|view| {
        view.settings.shadows.soft = true;
    })
}

/// From a tenth lit to nine tenths, in metres. For an even disc, that is 0.69 of its diameter.
fn penumbra(scene: &Scene, view: &View) -> f32 {
    let picture = draw(scene, view);
    let column = |x| (0..20).map(|y| f32::from(picture.pixel(x, y)[0])).sum::<f32>() / 20.0 / 255.0;
    assert!(column(0) < 0.01 && column(199) > 0.99);
    (0..200).filter(|&x| (0.1..0.9).contains(&column(x))).count() as f32 / 100.0
}

#[test]
fn the_suns_penumbra_grows_with_the_casters_height() {
    let mut view = across_the_edge(Show::Shadow);
    view.settings.shadows.enabled = true;
    view.settings.shadows.resolution = 512;
    for height in [2.0, 8.0] {
        let mut scene = under_an_edge(height);
        scene.sun.intensity = 1.0;
        scene.sun.direction = Vec3::NEG_Y;
        scene.sun.diameter_degrees = 1.0;
        scene.sun.shadow_distance = 2.0;
        let expected = 0.69 * height * 1_f32.to_radians();
        let found = penumbra(&scene, &view);
        assert!((found - expected).abs() <= 0.015, "{found}, not {expected}");
    }
}

#[test]
fn a_lamps_penumbra_follows_its_radius_and_the_similar_triangles() {
    let mut view = across_the_edge(Show::LampShadow);
    view.settings.lamp_shadows.enabled = true;
    for (height, radius) in [(1.0, 0.6), (2.0, 0.6), (2.0, 0.3)] {
        let mut scene = under_an_edge(height);
        let lamp = Light::point(Vec3::Y * 5.0, Color::WHITE, 1.0, 50.0);
        scene.lights.add(lamp.with(|lamp| lamp.radius = radius));
        let expected = 0.69 * 2.0 * radius * height / (5.0 - height);
        let found = penumbra(&scene, &view);
        assert!((found - expected).abs() < 0.1 + 0.1 * expected, "{found}, not {expected}");
    }
}

#[test]
fn a_bright_part_of_the_panorama_casts_a_shadow_and_is_counted_once() {
    let (sky, from_disc) = sky_with_a_disc();
    let mut scene = darkness().with(|scene| scene.sky = sky);
    scene.objects.add(ground(matte(Color::WHITE)));
    scene.objects.add(block(Vec3::Y * 2.0, vec3(2.0, 0.01, 2.0), matte(Color::BLACK)));
    let mut view = plain_view(from_above(8.0), [64, 64]);
    view.settings.sky_shadows.enabled = true;
    view.settings.lamp_shadows.atlas = 1024;
    for (degrees, away) in [(0.0, Vec3::NEG_X), (90.0, Vec3::Z)] {
        scene.sky.rotation_degrees = degrees;
        let still = Still::of(&scene, &view);
        assert_light(still.at(away * -2.0), 0.25 + from_disc, 0.05);
        assert_light(still.at(away * 2.0), 0.25, 0.05);
    }
    view.settings.show = Show::SkyShadow;
    let picture = draw(&scene, &view);
    assert_eq!([picture.pixel(32, 16)[0], picture.pixel(32, 48)[0]], [255, 0]);

    // A mirror still shows the disc as it is.
    let mut scene = darkness().with(|scene| scene.sky = sky_with_a_disc().0);
    scene.objects.add(ground(metal(0.0)));
    let mut view = plain_view(orthographic(vec3(-1.0, 1.0, 0.0), Vec3::ZERO, 1.0), [4, 4]);
    view.settings.sky_shadows.enabled = true;
    assert_light(Still::of(&scene, &view).mean(), 32.0, 2.0);
}

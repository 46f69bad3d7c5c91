//! The probes, against closed forms and the path tracer.

use ferrite::Color;
use ferrite::glam::{Vec3, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Camera, Light, Scene};

use crate::sets::*;
use crate::support::*;

fn bouncing(camera: Camera, size: [u32; 2]) -> View {
    plain_view(camera, size).with(|view| {
        view.settings.bounced_light.enabled = true;
        view.settings.bounced_light.probes = 1000;
        view.settings.bounced_light.rounds = 2;
    })
}

#[test]
fn a_glowing_room_sums_to_its_series() {
    let mut scene = darkness();
    add_room(&mut scene, &matte(grey(0.5)).with(|material| material.emission = grey(0.25)));
    let mut view = bouncing(in_the_room(), [24, 16]);
    for light in Still::of(&scene, &view).pixels {
        assert_light(light.truncate(), 0.5, 0.03);
    }
    view.settings.show = Show::BouncedLight;
    assert_near(draw(&scene, &view).pixel(12, 8), [srgb_byte(0.5); 3], 6.0);
}

#[test]
fn no_light_of_the_sun_or_the_sky_leaks_into_a_closed_room() {
    let mut scene = furnace().with(|scene| scene.sun.intensity = 10.0);
    add_room(&mut scene, &matte(grey(0.8)));
    scene.objects.add(sheet(Vec3::Y * -0.2, 9.0, matte(Color::WHITE)));
    let mut view = bouncing(in_the_room(), [48, 32]);
    view.settings.shadows.enabled = true;
    let brightest = Still::of(&scene, &view).pixels.iter().map(|light| light.x).fold(0.0, f32::max);
    assert!(brightest < 0.01, "{brightest}");
}

#[test]
fn a_wall_hides_its_share_of_the_sky() {
    let mut scene = furnace();
    scene.objects.add(sheet(Vec3::ZERO, 24.0, matte(Color::WHITE)));
    scene.objects.add(block(vec3(-0.5, 4.0, 0.0), vec3(1.0, 8.0, 24.0), matte(Color::BLACK)));
    let mut view = bouncing(from_above(20.0), [40, 40]);
    view.settings.bounced_light.probes = 3000;
    let still = Still::of(&scene, &view);
    for x in [1.25_f32, 3.25, 6.25] {
        // The form factor of an endless wall. This one's ends let a little more in.
        let open = (1.0 + x / x.hypot(8.0)) / 2.0;
        assert_light(still.at(Vec3::X * x), open + 0.02, 0.04);
    }
}

fn lit_room() -> Scene {
    let mut scene = darkness();
    add_room(&mut scene, &matte(grey(0.6)));
    let red = matte(Color::linear(0.8, 0.05, 0.05));
    scene.objects.add(block(vec3(-1.95, 2.0, 0.0), vec3(0.1, 4.0, 4.0), red));
    scene.lights.add(Light::point(vec3(0.0, 2.5, 0.0), Color::WHITE, 4.0, 50.0));
    scene
}

#[test]
fn colour_bleeds_as_it_does_for_the_path_tracer() {
    let scene = lit_room();
    let truth = Still::of(&scene, &traced_view(in_the_room(), [24, 16], 128));
    let error = |view| Still::of(&scene, &view).error_against(&truth);
    let with = error(bouncing(in_the_room(), [24, 16]));
    let without = error(plain_view(in_the_room(), [24, 16]));
    assert!(with < 0.08 && without > 0.4, "{with} with, and {without} without");
}

#[test]
fn a_change_is_baked_over_frames_to_what_a_new_view_bakes_at_once() {
    let mut scene = lit_room();
    let view = bouncing(in_the_room(), [12, 8])
        .with(|view| view.settings.bounced_light.probes_per_frame = 400);
    let before = Still::of(&scene, &view);
    scene.objects.add(block(vec3(-1.0, 0.5, -1.0), Vec3::ONE, matte(Color::BLACK)));
    scene.lights.add(Light::point(Vec3::Y, Color::linear(0.0, 0.0, 1.0), 4.0, 50.0));
    let mut frames = 0;
    let after = loop {
        let frame = Still::next_frame(&scene, &view);
        frames += 1;
        if renderer().progress(&view) == 1.0 {
            break frame;
        }
    };
    let fresh = Still::of(&scene, &bouncing(in_the_room(), [12, 8]));
    assert!(frames > 3 && before.error_against(&fresh) > 0.2);
    assert!(after.error_against(&fresh) < 0.002, "{}", after.error_against(&fresh));
}

#[test]
fn dynamic_things_take_the_light_and_start_no_bake() {
    let mut scene = darkness();
    add_room(&mut scene, &matte(grey(0.5)).with(|material| material.emission = grey(0.25)));
    let view = bouncing(in_the_room(), [24, 16]);
    Still::of(&scene, &view);
    let center = vec3(-0.5, 1.4, -0.5);
    scene.objects.add(block(center, Vec3::ONE, matte(Color::WHITE)).with(|it| it.dynamic = true));
    let far_off = Light::point(Vec3::Y * 50.0, Color::WHITE, 1.0, 1.0);
    scene.lights.add(far_off.with(|light| light.dynamic = true));
    assert!(passes(&scene, &view).iter().all(|(name, _)| name != "probe bake"));
    assert_light(Still::next_frame(&scene, &view).at(center), 0.5, 0.03);
}

#[test]
fn in_a_large_scene_the_fine_grid_follows_the_camera() {
    let mut scene = furnace();
    let black = matte(Color::BLACK);
    scene.objects.add(sheet(Vec3::ZERO, 400.0, matte(Color::WHITE)));
    for x in [-150.0, 150.0] {
        scene.objects.add(block(vec3(x, 3.1, 0.0), vec3(6.0, 0.2, 6.0), black.clone()));
    }
    let mut view = bouncing(Camera::default(), [9, 9]);
    view.settings.bounced_light.widest_spacing = 0.6;
    for x in [-150.0, 150.0] {
        let under = Vec3::X * x;
        view.camera = Camera::looking_at(under + vec3(0.0, 1.0, 0.3), under);
        // A square whose half side is its height hides 55% of the sky.
        assert_light(Still::of(&scene, &view).at(under), 0.446, 0.07);
    }
}

//! The path tracer, against cases that have a closed form.

use std::f32::consts::PI;
use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Material, Model, Wrap};
use ferrite::glam::{Affine2, Mat4, Quat, Vec2, Vec3, vec3};
use ferrite::scene::{Camera, Decal, Light, Object, Pose};

use crate::sets::*;
use crate::support::*;

#[test]
fn what_absorbs_nothing_vanishes_in_a_furnace() {
    let thick = glass().with(|material| material.thickness = 1.0);
    let coated = Material::default().with(|material| material.coat = 1.0);
    let velvet = Material::default().with(|material| {
        material.sheen_color = Color::WHITE;
        material.sheen_roughness = 0.5;
    });
    let leaf = Material::default().with(|material| material.diffuse_transmission = 0.5);
    let materials =
        [matte(Color::WHITE), metal(0.2), metal(0.9), glass(), thick, coated, velvet, leaf];
    for (index, material) in materials.into_iter().enumerate() {
        let mut scene = furnace();
        scene.objects.add(ball(material));
        let mut view = traced_view(from_above(1.3), [12, 12], 32);
        view.settings.reference.bounces = 24;
        let mean = Still::of(&scene, &view).mean();
        assert!(mean.abs_diff_eq(Vec3::ONE, 0.03), "material {index}: {mean}");
    }
}

#[test]
fn each_bounce_in_a_glowing_room_adds_the_next_term_of_the_series() {
    let mut scene = darkness();
    add_room(&mut scene, &matte(grey(0.5)).with(|material| material.emission = grey(1.0)));
    for bounces in [0, 1, 8] {
        let mut view = traced_view(in_the_room(), [16, 12], 64);
        view.settings.reference.bounces = bounces;
        let expected: f32 = (0..bounces as i32 + 2).map(|term| 0.5_f32.powi(term)).sum();
        assert_light(Still::of(&scene, &view).mean(), expected, 0.02);
    }
}

#[test]
fn the_sun_and_a_lamp_light_by_their_formulas_and_are_blocked() {
    let mut scene = darkness();
    scene.objects.add(ground(matte(grey(0.5))));
    scene.objects.add(block(vec3(-2.0, 1.0, 0.0), vec3(1.0, 0.01, 1.0), matte(Color::BLACK)));
    scene.sun.intensity = 2.0;
    scene.sun.color = Color::linear(1.0, 0.0, 0.0);
    scene.sun.direction = vec3(0.0, -1.0, -1.5);
    scene.lights.add(Light::point(Vec3::Y * 2.0, Color::linear(0.0, 1.0, 0.0), 8.0, 100.0));
    let still = Still::of(&scene, &traced_view(from_above(10.0), [41, 41], 8));

    let sun = 0.5 / PI * 2.0 / 1.5_f32.hypot(1.0);
    let lamp = |point: Vec3| 0.5 / PI * 8.0 * 2.0 / point.distance(Vec3::Y * 2.0).powi(3);
    let pixel = 10.0 / 41.0;
    let [open, sunless, lampless] =
        [vec3(4.0, 0.0, 0.0), vec3(-8.0, 0.0, -6.0), vec3(-16.0, 0.0, 0.0)].map(|at| at * pixel);
    assert_light(still.at(open), vec3(sun, lamp(open), 0.0), 0.004);
    assert_light(still.at(sunless), vec3(0.0, lamp(sunless), 0.0), 0.004);
    assert_light(still.at(lampless), vec3(sun, 0.0, 0.0), 0.004);
}

#[test]
fn a_small_bright_part_of_the_sky_is_found_with_few_samples_however_it_is_turned() {
    let (sky, from_disc) = sky_with_a_disc();
    let mut scene = darkness().with(|scene| scene.sky = sky);
    scene.objects.add(ground(matte(Color::WHITE)));
    let view = traced_view(from_above(1.0), [8, 8], 32);
    for degrees in [0.0, 70.0] {
        scene.sky.rotation_degrees = degrees;
        let still = Still::of(&scene, &view);
        assert_light(still.mean(), 0.25 + from_disc, 0.03);
        still.pixels.iter().for_each(|light| assert_light(light.truncate(), still.mean(), 0.2));
    }
}

#[test]
fn rays_meet_what_the_cpu_finds_among_many_turned_and_mirrored_boxes() {
    let mut dice = Dice(5);
    let mut scene = darkness();
    let mut boxes = Vec::new();
    for _ in 0..150 {
        let turn = Quat::from_scaled_axis(dice.within(Vec3::splat(3.0)));
        let size = dice.within(Vec3::splat(1.2)).map(|side| side + 0.2 * side.signum());
        let transform =
            Mat4::from_scale_rotation_translation(size, turn, dice.within(Vec3::splat(4.0)));
        let color = dice.color();
        scene.objects.add(Object::new(Model::cube(), transform).with_material(unlit(color)));
        boxes.push((transform, color.rgb()));
    }
    let view = traced_view(Camera::looking_at(vec3(3.0, 4.0, 12.0), Vec3::ZERO), [96, 96], 1);
    // A sample lies anywhere in its pixel, so only pixels well inside one box are compared.
    let seen = |x: u32, y: u32| {
        let ray = Ray::through(&view, (x, y));
        let hits =
            boxes.iter().filter_map(|&(transform, color)| Some((ray.to_cube(transform)?, color)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ZERO, |(_, color)| color)
    };
    let expected: Vec<_> = pixels(view.size).map(|(x, y)| seen(x, y)).collect();
    let still = Still::of(&scene, &view);
    let plain = (97..95 * 96 - 1).filter(|&at| {
        [at - 97, at - 95, at + 95, at + 97].iter().all(|&other| expected[other] == expected[at])
    });
    let plain: Vec<_> = plain.filter(|&at| expected[at] != Vec3::ZERO).collect();
    let wrong =
        plain.iter().filter(|&&at| !still.pixels[at].truncate().abs_diff_eq(expected[at], 0.002));
    assert!(plain.len() > 1500 && wrong.count() < plain.len() / 200);
}

#[test]
fn it_shows_the_same_maps_cut_outs_decals_and_poses_as_the_g_buffer() {
    let texels = vec![[255, 0, 0, 255], [0, 255, 0, 0], [0, 0, 255, 255], [200; 4]];
    let mut map = Map::new(Image::new([2, 2], texels));
    map.nearest = true;
    map.wrap = [Wrap::Mirror, Wrap::Clamp];
    map.transform = Affine2::from_scale(Vec2::splat(2.0));
    let painted = unlit(Color::WHITE).with(|material| {
        material.albedo_map = Some(map);
        material.alpha_mode = AlphaMode::Mask(0.5);
    });
    let mut scene = darkness();
    scene.objects.add(ground(unlit(grey(0.3))));
    scene.objects.add(sheet(vec3(-2.0, 0.2, -2.0), 4.0, painted));
    for (x, color, priority) in [(1.0, Color::hex(0xff8000), 1), (2.0, Color::hex(0x0080ff), 0)] {
        scene.decals.add(Decal::new(vec3(x, 0.0, -2.0), vec3(2.0, 1.0, 2.0)).with(|decal| {
            decal.albedo = Some(color);
            decal.opacity = 0.75;
            decal.priority = priority;
        }));
    }
    let strip = rigged_strip();
    let mut pose = Pose::rest(&strip);
    pose.blend(&strip, "lean", 1.0, 1.0);
    let lying = Mat4::from_translation(vec3(0.0, 0.5, 3.5))
        * Mat4::from_rotation_x(-PI / 2.0)
        * Mat4::from_scale(vec3(3.0, 1.5, 1.0));
    let posed = Object::new(strip, lying).with_material(unlit(Color::WHITE));
    scene.objects.add(posed.with(|object| object.pose = Some(pose)));

    let drawn = Still::of(&scene, &plain_view(from_above(8.0), [64, 64]));
    let traced = Still::of(&scene, &traced_view(from_above(8.0), [64, 64], 8));
    assert!(traced.error_against(&drawn) < 0.02, "{}", traced.error_against(&drawn));
    assert_light(traced.at(vec3(2.5, 0.0, 1.0)), 1.0, 0.001);
}

#[test]
fn it_refines_from_frame_to_frame_and_starts_again_only_when_something_changes() {
    let mut scene = furnace();
    let floor = scene.objects.add(ground(matte(grey(0.5))));
    let view = traced_view(from_above(1.0), [4, 4], 96);
    let mut renderer = renderer();
    let mut frame = |scene: &_| {
        renderer.render(scene, &view).unwrap();
        (renderer.progress(&view), (renderer.read_light(&view).unwrap()[0].x * 100.0).round())
    };
    assert_eq!(frame(&scene).0, 1.0 / 3.0);
    scene.objects[floor].layers = 1;
    assert_eq!(frame(&scene).0, 2.0 / 3.0);
    scene.objects[floor].materials = vec![Arc::new(matte(grey(0.25)))];
    assert_eq!(frame(&scene), (1.0 / 3.0, 25.0));
    scene.sky.intensity = 2.0;
    assert_eq!(frame(&scene), (1.0 / 3.0, 50.0));
}

#[test]
fn the_denoiser_brings_a_few_samples_nearer_to_many() {
    let mut scene = darkness();
    add_room(&mut scene, &matte(grey(0.6)));
    scene.lights.add(Light::point(vec3(0.5, 3.0, 0.5), Color::WHITE, 4.0, 50.0));
    let many = Still::of(&scene, &traced_view(in_the_room(), [32, 24], 192));
    let mut view = traced_view(in_the_room(), [32, 24], 8);
    let noisy = Still::of(&scene, &view).error_against(&many);
    view.settings.reference.denoise = true;
    let smooth = Still::of(&scene, &view).error_against(&many);
    assert!(smooth < 0.6 * noisy, "{smooth} against {noisy}");
}

#[test]
fn an_empty_scene_and_a_blend_over_nothing_keep_their_alpha() {
    let mut scene = furnace();
    let mut view = traced_view(from_above(1.0), [4, 4], 64);
    view.clear = Some(Color::TRANSPARENT);
    assert!(Still::of(&scene, &view).pixels.iter().all(|pixel| pixel.w == 0.0));
    let veil = unlit(Color::WHITE.with_alpha(0.25)).with(|veil| veil.alpha_mode = AlphaMode::Blend);
    scene.objects.add(ground(veil));
    assert!(Still::of(&scene, &view).pixels.iter().all(|pixel| (pixel.w - 0.25).abs() < 0.02));
}

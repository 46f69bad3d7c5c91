//! What is thinner than a pixel, or lies at the edge of a texture's clear part.

use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Mesh, Model, Topology};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::Show;
use ferrite::scene::{Decal, Object};

use crate::sets::*;
use crate::support::*;

/// White inside, and clear black around.
fn white_disc() -> Arc<Image> {
    let inside = |x: u32, y: u32| (x as f32 - 9.5).hypot(y as f32 - 9.5) < 7.0;
    Arc::new(Image::from_fn([20, 20], |x, y| if inside(x, y) { [255; 4] } else { [0; 4] }))
}

#[test]
fn a_fence_covers_as_much_at_every_size() {
    let wire =
        |x: u32, y: u32| if x.is_multiple_of(8) || y.is_multiple_of(8) { [255; 4] } else { [0; 4] };
    let fence = unlit(Color::WHITE).with(|material| {
        material.albedo_map = Some(Map::new(Image::from_fn([256, 256], wire)));
        material.alpha_mode = AlphaMode::Mask(0.5);
    });
    let scene = darkness().with(|scene| _ = scene.objects.add(sheet(Vec3::ZERO, 1.0, fence)));
    for side in [8, 24, 64, 100, 180, 256] {
        let mean = Still::of(&scene, &plain_view(from_above(1.0), [side; 2])).mean();
        assert!(mean.abs_diff_eq(Vec3::splat(15.0 / 64.0), 0.04), "at {side}: {mean}");
    }
}

#[test]
fn a_point_covers_a_pixel_and_a_line_is_a_pixel_wide_however_they_are_sampled() {
    for (topology, count, expected) in [(Topology::Points, 1, 1.0), (Topology::Lines, 2, 8.0)] {
        let mut mesh = Mesh::new([vec3(-3.97, 0.0, 0.03), vec3(4.03, 0.0, 0.03)], 0..count);
        mesh.topology = topology;
        let model = Model::from_mesh(&mesh, unlit(Color::WHITE)).unwrap();
        let scene =
            darkness().with(|scene| _ = scene.objects.add(Object::new(model, Mat4::IDENTITY)));
        for supersample in 1..=4 {
            let mut view = plain_view(from_above(16.0), [16, 16]);
            view.clear = Some(Color::TRANSPARENT);
            view.settings.supersample = supersample;
            let picture = draw(&scene, &view);
            let covered: f32 =
                picture.pixels().iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum();
            assert!(
                (covered / expected - 1.0).abs() < 0.15,
                "{topology:?} x{supersample}: {covered}"
            );
        }
    }
}

#[test]
fn white_decals_and_blends_leave_no_ring_on_white() {
    let mut scene = darkness();
    scene.objects.add(ground(unlit(Color::WHITE)));
    let decal = Decal::new(Vec3::NEG_X, vec3(2.0, 0.2, 2.0));
    scene.decals.add(decal.with(|decal| decal.albedo_map = Some(white_disc())));
    for (z, alpha_mode) in [(-1.0, AlphaMode::Blend), (1.0, AlphaMode::Mask(0.3))] {
        let material = unlit(Color::WHITE).with(|material| {
            material.albedo_map = Some(Map::new(white_disc()));
            material.alpha_mode = alpha_mode;
        });
        scene.objects.add(sheet(vec3(1.0, 1.0, z), 2.0, material));
    }
    for side in [12, 128] {
        let picture = draw(&scene, &plain_view(from_above(4.0), [side; 2]));
        assert!(picture.pixels().iter().all(|pixel| pixel[0] >= 254), "at {side}");
    }
}

#[test]
fn alpha_does_not_weight_the_mips_of_an_opaque_or_a_glowing_map() {
    let checks =
        |x: u32, y: u32| if (x + y).is_multiple_of(2) { [255, 0, 0, 0] } else { [0, 0, 255, 255] };
    let map = Some(Map::new(Image::from_fn([64, 64], checks)));
    let painted = unlit(Color::WHITE).with(|material| material.albedo_map = map.clone());
    let glowing = matte(Color::BLACK).with(|material| {
        material.emission = Color::WHITE;
        material.emission_map = map;
    });
    for material in [painted, glowing] {
        let scene =
            darkness().with(|scene| _ = scene.objects.add(sheet(Vec3::ZERO, 1.0, material)));
        let mean = Still::of(&scene, &plain_view(from_above(1.0), [4, 4])).mean();
        assert_light(mean, vec3(0.5, 0.0, 0.5), 0.01);
    }
}

#[test]
fn a_flat_normal_map_in_a_decal_leaves_a_coarse_ball_smooth() {
    let mut scene = darkness();
    let mut mesh = Mesh::new(
        [Vec3::Y, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z],
        [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1],
    );
    mesh.normals = mesh.positions.clone();
    scene
        .objects
        .add(Object::new(Model::from_mesh(&mesh, matte(Color::WHITE)).unwrap(), Mat4::IDENTITY));
    let view = showing(Show::Normal, from_above(1.0), [16, 16]);
    let bare = draw(&scene, &view);
    let decal = Decal::new(Vec3::ZERO, Vec3::splat(4.0));
    scene.decals.add(decal.with(|decal| decal.normal_map = Some(solid([128, 128, 255, 255]))));
    for (found, expected) in draw(&scene, &view).pixels().iter().zip(bare.pixels()) {
        assert_near(*found, expected.map(f32::from), 1.0);
    }
}

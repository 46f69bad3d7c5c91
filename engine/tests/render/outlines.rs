//! Hulls that are turned inside out, as toon models have for their ink lines.

use std::f32::consts::PI;

use ferrite::Color;
use ferrite::asset::{Material, Mesh, Model};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::{Quality, View};
use ferrite::scene::{Object, Scene};

use crate::sets::*;
use crate::support::*;

/// A grey sheet of 2 m in an inward-facing octahedron of 6 m, under a sun that makes it 0.5.
fn sheet_in_a_hull(hull: Material) -> Scene {
    let corners = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z, Vec3::Y, Vec3::NEG_Y];
    let faces = (0..4).flat_map(|side| [side, 4, (side + 1) % 4, side, (side + 1) % 4, 5]);
    let mesh = Mesh::new(corners.map(|corner| corner * 3.0), faces);
    let mut scene = darkness();
    scene.objects.add(Object::new(Model::from_mesh(&mesh, hull).unwrap(), Mat4::IDENTITY));
    scene.objects.add(sheet(Vec3::ZERO, 2.0, matte(grey(0.5))));
    scene.sun.direction = Vec3::NEG_Y;
    scene.sun.color = Color::WHITE;
    scene.sun.intensity = PI;
    scene
}

fn views() -> [View; 3] {
    let mut high = plain_view(from_above(8.0), [16, 16]);
    high.settings.set_quality(Quality::High);
    [plain_view(from_above(8.0), [16, 16]), high, traced_view(from_above(8.0), [16, 16], 32)].map(
        |view| {
            view.with(|view| {
                view.settings.shadows.enabled = true;
                view.settings.shadows.resolution = 256;
            })
        },
    )
}

#[test]
fn an_ink_outline_is_seen_around_its_model_and_keeps_no_light_from_it() {
    let mut scene = sheet_in_a_hull(matte(Color::BLACK));
    scene.sky = furnace().sky;
    for view in views() {
        let still = Still::of(&scene, &view);
        assert_light(still.at(Vec3::ZERO), 1.0, 0.06);
        assert_light(still.at(vec3(1.8, 0.0, 0.1)), 0.0, 0.05);
    }
}

#[test]
fn a_room_that_faces_inward_still_keeps_the_sun_out() {
    let scene = sheet_in_a_hull(matte(grey(0.3)));
    for view in views() {
        assert_light(Still::of(&scene, &view).at(Vec3::ZERO), 0.0, 0.02);
    }
}

//! The shadows of point and spot lights, against rays cast on the CPU.

use ferrite::Color;
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Camera, Id, Light, Object, Scene, Spot};

use crate::sets::*;
use crate::support::*;

fn shadowing(camera: Camera, size: [u32; 2]) -> View {
    plain_view(camera, size).with(|view| {
        view.settings.lamp_shadows.enabled = true;
        view.settings.lamp_shadows.atlas = 1024;
    })
}

fn has_pass(scene: &Scene, view: &View, name: &str) -> bool {
    passes(scene, view).iter().any(|(other, _)| other == name)
}

#[test]
fn a_point_and_a_spot_are_blocked_where_a_ray_is_on_every_side() {
    let mut dice = Dice(3);
    let lamp = vec3(0.2, 2.1, -0.1);
    let mut scene = darkness();
    add_room(&mut scene, &matte(Color::WHITE));
    let mut blockers = Vec::new();
    for index in 0..14 {
        let center = lamp + dice.within(Vec3::ONE).normalize() * 0.8;
        let blocker = block(center, Vec3::splat(0.25), matte(Color::WHITE));
        blockers.push(blocker.transform);
        scene.objects.add(blocker.with(|object| object.dynamic = index % 2 == 0));
    }
    let light = scene.lights.add(Light::point(lamp, Color::WHITE, 5.0, 10.0));
    let cone = Spot::default().with(|spot| spot.outer_degrees = 55.0);
    let views = Vec3::AXES.into_iter().flat_map(|axis| [(axis, None), (-axis, None)]);
    let mut shadowed = 0;
    for (outward, spot) in views.chain([(Vec3::NEG_Y, Some(cone))]) {
        scene.lights[light].spot = spot;
        let wall = Vec3::Y * 2.0 + outward * 2.0;
        let mut view = shadowing(orthographic(wall - outward * 0.3, wall, 3.8), [128, 128]);
        view.settings.show = Show::LampShadow;
        let picture = draw(&scene, &view);
        let mut wrong = 0;
        for (x, y) in pixels(view.size) {
            let point = Ray::through(&view, (x, y)).at(0.3);
            let ray = Ray { origin: point.as_dvec3(), direction: (lamp - point).as_dvec3() };
            let is_blocked = blockers.iter().any(|&it| ray.to_cube(it).is_some_and(|at| at < 1.0));
            shadowed += u32::from(is_blocked);
            wrong += u32::from((picture.pixel(x, y)[0] < 128) != is_blocked);
        }
        assert!(wrong < 128 * 128 / 50, "toward {outward}: {wrong}");
    }
    assert!(shadowed > 8000, "{shadowed}");
}

/// A floor, and a lamp over a lid that shadows the origin.
fn lamp_over_a_lid() -> (Scene, Id<Object>, Id<Light>, View) {
    let mut scene = darkness();
    scene.objects.add(ground(matte(Color::WHITE)));
    let lid = scene.objects.add(block(Vec3::Y * 1.5, vec3(0.5, 0.02, 0.5), matte(Color::WHITE)));
    let lamp = scene.lights.add(Light::point(
        Vec3::Y * 2.0,
        Color::WHITE,
        4.0 * std::f32::consts::PI,
        50.0,
    ));
    (scene, lid, lamp, shadowing(Camera::looking_at(vec3(0.0, 1.0, 1.0), Vec3::ZERO), [33, 33]))
}

#[test]
fn still_casters_are_drawn_once_and_again_only_when_one_or_the_lamp_changes() {
    let (mut scene, lid, lamp, view) = lamp_over_a_lid();
    let at_origin = |scene: &Scene| Still::next_frame(scene, &view).at(Vec3::ZERO);
    assert_light(at_origin(&scene), 0.0, 0.001);
    assert!(!has_pass(&scene, &view, "atlas shadows"));

    scene.objects.add(block(Vec3::X * 80.0, Vec3::ONE, matte(Color::WHITE)));
    let same = scene.lights.remove(lamp).unwrap();
    let lamp = scene.lights.add(same);
    assert!(!has_pass(&scene, &view, "atlas shadows"));

    scene.objects[lid].transform *= Mat4::from_translation(Vec3::X * 2.0);
    assert_light(at_origin(&scene), 1.0, 0.01);
    scene.lights[lamp].position.x = 4.0 / 3.0;
    assert_light(at_origin(&scene), 0.0, 0.001);
}

#[test]
fn a_moving_caster_leaves_no_trace_and_redraws_no_still_one() {
    let (mut scene, lid, _, view) = lamp_over_a_lid();
    scene.objects[lid].dynamic = true;
    assert_light(Still::next_frame(&scene, &view).at(Vec3::ZERO), 0.0, 0.001);
    scene.objects[lid].transform *= Mat4::from_translation(Vec3::X * 1.5);
    assert!(!has_pass(&scene, &view, "atlas shadows"));
    assert_light(Still::next_frame(&scene, &view).at(Vec3::ZERO), 1.0, 0.01);
}

#[test]
fn a_shadow_fades_in_and_out_and_never_pops() {
    let (mut scene, _, lamp, view) = lamp_over_a_lid();
    // With no caster of shadows left, the atlas would be freed, and start afresh.
    scene.lights.add(Light::point(Vec3::X * 100.0, Color::WHITE, 1.0, 1.0));
    Still::next_frame(&scene, &view);
    for (casts_shadows, end) in [(false, 1.0), (true, 0.0)] {
        scene.lights[lamp].casts_shadows = casts_shadows;
        let frames = (0..14).map(|_| Still::next_frame(&scene, &view).at(Vec3::ZERO).x);
        let levels: Vec<_> = std::iter::once(1.0 - end).chain(frames).collect();
        assert!(levels.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1), "{levels:?}");
        assert!((levels[14] - end).abs() < 0.01, "{levels:?}");
    }
}

#[test]
fn a_frame_redraws_no_more_tiles_than_its_budget() {
    let (mut scene, _, _, mut view) = lamp_over_a_lid();
    view.settings.lamp_shadows.redraws = 6;
    Still::next_frame(&scene, &view);
    for x in 1..4 {
        scene.lights.add(Light::point(vec3(x as f32, 1.0, 0.0), Color::WHITE, 1.0, 9.0));
    }
    let drawing_frames = (0..6).filter(|_| has_pass(&scene, &view, "atlas shadows")).count();
    assert_eq!(drawing_frames, 3);
}

use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{Image, Map, Material, Model};
use ferrite::glam::{Mat4, Quat, Vec3, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Camera, Decal, Object, Scene};

use crate::support::*;

const RED: Color = Color::linear(1.0, 0.0, 0.0);

fn on_black_ground(decals: impl IntoIterator<Item = Decal>) -> Scene {
    let mut scene = Scene::default();
    scene.objects.add(ground(matte(Color::BLACK)));
    decals.into_iter().for_each(|decal| _ = scene.decals.add(decal));
    scene
}

fn patch(color: Color) -> Decal {
    Decal::new(Vec3::ZERO, Vec3::splat(4.0)).with(|decal| decal.albedo = Some(color))
}

fn middle(scene: &Scene, show: Show) -> [u8; 4] {
    draw(scene, &showing(show, from_above(2.0), [8, 8])).pixel(4, 4)
}

/// The G-buffer's own ten-bit normals.
fn normals(scene: &Scene, view: &View) -> Vec<Vec3> {
    draw(scene, view);
    let packed = renderer().read_raw(view, "gbuffer_normal").unwrap();
    let unpack = |bytes: &[u8]| {
        [0, 10, 20].map(|shift| (bytemuck::pod_read_unaligned::<u32>(bytes) >> shift & 1023) as f32)
    };
    packed.chunks(4).map(|bytes| (Vec3::from(unpack(bytes)) / 511.5 - 1.0).normalize()).collect()
}

#[test]
fn channels_that_no_decal_names_stay_bit_identical() {
    const TARGETS: [&str; 6] =
        ["albedo", "normal", "emission", "roughness", "metalness", "material"];
    let noise = Map::new(Image::from_fn([64, 64], |x, y| {
        (x * 7919 + y).wrapping_mul(2_654_435_761).to_le_bytes()
    }));
    let mut scene = Scene::default();
    let material = Material::default().with(|material| {
        material.roughness = 1.0;
        material.metalness = 1.0;
        material.emission = Color::WHITE * 3.0;
        let maps = [&mut material.albedo_map, &mut material.normal_map, &mut material.emission_map];
        let maps = maps
            .into_iter()
            .chain([&mut material.roughness_metalness_map, &mut material.occlusion_map]);
        maps.for_each(|map| *map = Some(noise.clone()));
    });
    scene.objects.add(
        Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(10.0))).with_material(material),
    );
    let view = plain_view(from_above(10.0), [96, 96]);
    let read = |scene: &Scene| {
        draw(scene, &view);
        TARGETS.map(|name| renderer().read_raw(&view, &format!("gbuffer_{name}")).unwrap())
    };
    let bare = read(&scene);

    let mut dice = Dice(1);
    let tilted = solid([200, 100, 230, 255]);
    for spared in 0..5 {
        scene.decals.clear();
        for _ in 0..2000 {
            let mut decal = Decal::new(dice.within(vec3(5.0, 0.0, 5.0)), vec3(0.4, 1.0, 0.4));
            let names: [bool; 5] =
                std::array::from_fn(|channel| channel != spared && dice.chance(0.5));
            decal.opacity = dice.between(0.1, 1.0);
            decal.albedo = names[0].then(|| dice.color());
            decal.normal_map = names[1].then(|| tilted.clone());
            decal.emission = names[2].then(|| dice.color());
            decal.roughness = names[3].then(|| dice.between(0.0, 1.0));
            decal.metalness = names[4].then(|| dice.between(0.0, 1.0));
            scene.decals.add(decal);
        }
        let marked = read(&scene);
        for (channel, name) in TARGETS.iter().enumerate() {
            assert_eq!(
                marked[channel] == bare[channel],
                channel == spared || channel >= 5,
                "{name}, sparing {spared}"
            );
        }
        let occlusion =
            |albedo: &[u8]| albedo.iter().skip(3).step_by(4).copied().collect::<Vec<_>>();
        assert!(
            occlusion(&marked[0]) == occlusion(&bare[0]),
            "occlusion shares the albedo's target"
        );
    }
}

#[test]
fn one_opacity_fades_every_channel() {
    let scene = on_black_ground([patch(RED).with(|decal| {
        decal.roughness = Some(0.0);
        decal.metalness = Some(1.0);
        decal.emission = Some(Color::linear(0.0, 2.0, 0.0));
        decal.opacity = 0.5;
        decal.shape_map = Some(solid([0, 0, 0, 128]));
    })]);
    assert_near(middle(&scene, Show::Albedo), [srgb_byte(0.25), 0.0, 0.0], 1.5);
    assert_near(middle(&scene, Show::Roughness), [0.5 * 0.75 * 255.0], 1.5);
    assert_near(middle(&scene, Show::Metalness), [0.25 * 255.0], 1.5);
    assert_near(middle(&scene, Show::Emission), [0.0, 0.5 * 255.0, 0.0], 1.5);
}

#[test]
fn the_frame_from_depth_is_right_up_to_a_silhouettes_last_pixel() {
    let turn = Quat::from_rotation_y(0.5) * Quat::from_rotation_z(0.2) * Quat::from_rotation_x(1.2);
    let wall =
        Mat4::from_scale_rotation_translation(vec3(3.0, 1.0, 40.0), turn, vec3(0.0, 2.0, 0.0));
    let mut scene = Scene::default();
    scene.objects.add(ground(Material::default()));
    scene.objects.add(Object::new(Model::plane(), wall));
    scene.decals.add(Decal::new(Vec3::ZERO, Vec3::splat(300.0)).with(|decal| {
        // Leaning toward the image's right, which only depth can say the way to.
        decal.normal_map = Some(solid([204, 128, 229, 255]));
        decal.angle_fade_degrees = [179.0, 180.0];
    }));

    let eye = vec3(0.0, 8.0, 8.0);
    let target = vec3(0.0, 1.0, 0.0);
    for camera in [Camera::looking_at(eye, target), orthographic(eye, target, 8.0)] {
        let view = plain_view(camera, [160, 120]);
        let on_wall = |x: i32, y: i32| {
            let inside = (0..160).contains(&x) && (0..120).contains(&y);
            let ray = inside.then(|| Ray::through(&view, (x as u32, y as u32)))?;
            Some(ray.to_plane(wall).is_some_and(|distance| ray.at(distance).y > 0.0))
        };
        let mut beside_an_edge = 0;
        let mut skipped = 0;
        for ((x, y), normal) in
            pixels(view.size).map(|(x, y)| (x as i32, y as i32)).zip(normals(&scene, &view))
        {
            let same = |dx, dy| on_wall(x + dx, y + dy) == on_wall(x, y);
            // Two points do not fix a slope that can be checked: in a corner, a surface must be
            // three pixels across.
            if ![(1, 0), (0, 1)].iter().all(|&(dx, dy)| {
                [1, -1].iter().any(|s| same(dx * s, dy * s) && same(2 * dx * s, 2 * dy * s))
            }) {
                skipped += 1;
                continue;
            }
            beside_an_edge += u32::from(on_wall(x + 1, y).is_some() && !same(1, 0));
            let up = if on_wall(x, y) == Some(true) { turn * Vec3::Y } else { Vec3::Y };
            let expected = 0.6 * up.cross(Vec3::Z).normalize() + 0.8 * up;
            assert!(
                normal.angle_between(expected).to_degrees() < 1.0,
                "({x}, {y}): {normal}, not {expected}"
            );
        }
        assert!(
            beside_an_edge > 100 && skipped < 30,
            "{beside_an_edge} at an edge, {skipped} skipped"
        );
    }
}

#[test]
fn a_normal_map_keeps_its_tilt_under_every_mirroring_and_roll() {
    let texel = [204, 90, 223, 255];
    let bent = vec3(204.0, 90.0, 223.0) / 127.5 - 1.0;
    let view = plain_view(Camera::looking_at(vec3(1.0, 4.0, 2.0), Vec3::ZERO), [16, 16]);
    for receiver in [Quat::IDENTITY, Quat::from_rotation_z(0.6) * Quat::from_rotation_x(0.4)] {
        for (mirror_x, mirror_z) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
            for roll in [0.0_f32, 37.0, 90.0, 215.0] {
                let rotation = receiver * Quat::from_rotation_y(roll.to_radians());
                let mut scene = Scene::default();
                scene.objects.add(Object::new(
                    Model::plane(),
                    Mat4::from_quat(receiver) * Mat4::from_scale(Vec3::splat(50.0)),
                ));
                scene.decals.add(
                    Decal::new(Vec3::ZERO, vec3(3.0 * mirror_x, 1.0, 5.0 * mirror_z)).with(
                        |decal| {
                            decal.rotation = rotation;
                            decal.normal_map = Some(solid(texel));
                        },
                    ),
                );
                let expected = rotation * vec3(bent.x * mirror_x, bent.z, -bent.y * mirror_z);
                let found = normals(&scene, &view)[8 * 16 + 8];
                assert!(
                    found.angle_between(expected).to_degrees() < 1.0,
                    "{mirror_x} {mirror_z} {roll}: {found}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn the_images_right_is_x_and_its_top_is_minus_z() {
    let top_right = Arc::new(Image::from_fn([8, 8], |x, y| {
        [255, 255, 255, if x >= 4 && y < 4 { 255 } else { 0 }]
    }));
    for (size_x, lit_column) in [(2.0, 12), (-2.0, 3)] {
        let decal = Decal::new(Vec3::ZERO, vec3(size_x, 1.0, 2.0))
            .with(|decal| decal.albedo_map = Some(top_right.clone()));
        let picture =
            draw(&on_black_ground([decal]), &showing(Show::Albedo, from_above(2.0), [16, 16]));
        let corners = [(lit_column, 3), (15 - lit_column, 3), (lit_column, 12)]
            .map(|(x, y)| picture.pixel(x, y)[0]);
        assert_eq!(corners, [255, 0, 0]);
    }
}

#[test]
fn a_thin_pole_in_front_does_not_change_the_mip_level_beside_it() {
    // Each level's alpha is its own number, so the roughness that the decal leaves says which level
    // was read.
    let level =
        |level: u32| Image::from_fn([512 >> level; 2], |_, _| [255, 255, 255, (level * 25) as u8]);
    let mut scene = Scene::default();
    scene.objects.add(ground(Material::default().with(|material| material.roughness = 0.0)));
    scene.decals.add(Decal::new(Vec3::ZERO, vec3(8.0, 1.0, 8.0)).with(|decal| {
        decal.roughness = Some(1.0);
        decal.shape_map = Some(Arc::new(level(0).with_mips((1..10).map(level).collect())));
    }));
    let view =
        showing(Show::Roughness, Camera::looking_at(vec3(0.0, 8.0, 0.0), Vec3::ZERO), [128, 128]);
    let open = draw(&scene, &view);
    let texels_a_pixel = 2.0 * 8.0 * 22.5_f32.to_radians().tan() / 128.0 * 512.0 / 8.0;
    assert_near(open.pixel(64, 64), [texels_a_pixel.log2() * 25.0], 0.25 * 25.0);

    let pole = Mat4::from_scale_rotation_translation(
        vec3(0.05, 0.01, 9.0),
        Quat::from_rotation_y(0.3),
        vec3(0.9, 4.0, 0.0),
    );
    scene.objects.add(
        Object::new(Model::cube(), pole)
            .with_material(Material::default().with(|pole| pole.roughness = 1.0)),
    );
    let crossed = draw(&scene, &view);
    assert!(
        crossed.pixels().iter().filter(|pixel| pixel[0] == 255).count() > 150,
        "the pole is in view"
    );
    for (with, without) in
        crossed.pixels().iter().zip(open.pixels()).filter(|(with, _)| with[0] != 255)
    {
        assert!(
            f32::from(with[0].abs_diff(without[0])) / 25.0 <= 0.5,
            "level {} became {}",
            without[0] / 25,
            with[0] / 25
        );
    }
}

#[test]
fn coverage_holds_as_the_camera_passes_through_the_box() {
    let size = vec3(3.0, 4.0, 10.0);
    let rotation = Quat::from_rotation_y(0.2);
    let scene = on_black_ground([patch(RED).with(|decal| {
        decal.size = size;
        decal.rotation = rotation;
    })]);
    for step in 0..14 {
        let eye = vec3(0.3, 1.0, 8.0 - step as f32 * 0.8);
        let view =
            showing(Show::Albedo, Camera::looking_at(eye, eye + vec3(0.0, -0.6, -1.0)), [128, 96]);
        let picture = draw(&scene, &view);
        let inside = |pixel| {
            Ray::through(&view, pixel)
                .on_ground()
                .is_some_and(|at| (rotation.inverse() * at).abs().cmple(size / 2.0).all())
        };
        let expected = pixels(view.size).filter(|&pixel| inside(pixel)).count();
        let wrong = pixels(view.size)
            .filter(|&(x, y)| inside((x, y)) != (picture.pixel(x, y)[0] > 127))
            .count();
        assert!(
            expected > 500 && wrong * 100 <= expected,
            "from {eye}: {wrong} of {expected} pixels are wrong"
        );
    }
}

#[test]
fn opposed_normals_and_degenerate_boxes_leave_no_nan() {
    let marking = |size| {
        patch(RED).with(|decal| {
            decal.size = size;
            decal.normal_map = Some(solid([128, 128, 0, 255]));
        })
    };
    let opposed = marking(Vec3::splat(50.0)).with(|decal| {
        decal.opacity = 0.5;
        decal.albedo = Some(Color::WHITE);
    });
    let mut scene = on_black_ground([opposed]);
    let view = plain_view(Camera::looking_at(vec3(0.0, 3.0, 3.0), Vec3::ZERO), [64, 64]);
    // Nothing is left of the two normals, so the ground is lit as if it were flat.
    let cancelled = light(&scene, &view);
    scene.decals.clear();
    scene.decals.add(patch(Color::WHITE).with(|decal| {
        decal.size = Vec3::splat(50.0);
        decal.opacity = 0.5;
    }));
    assert!(
        cancelled
            .iter()
            .zip(light(&scene, &view))
            .all(|(found, flat)| found.abs_diff_eq(flat, 0.02))
    );

    // Emission is the one channel whose target can hold a NaN.
    let marking = |size| marking(size).with(|decal| decal.emission = Some(RED));
    let sizes = [
        Vec3::ZERO,
        vec3(0.0, 1.0, 1.0),
        vec3(1.0, 0.0, 1.0),
        vec3(1e-7, 1.0, 1e9),
        Vec3::NAN,
        Vec3::INFINITY,
    ];
    let edge_on = marking(Vec3::splat(2.0)).with(|decal| {
        decal.rotation = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
        decal.angle_fade_degrees = [180.0; 2];
    });
    let unturnable =
        marking(Vec3::ONE).with(|decal| decal.rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0));
    let no_normal =
        marking(Vec3::ONE).with(|decal| decal.normal_map = Some(solid([128, 127, 128, 255])));
    sizes
        .map(marking)
        .into_iter()
        .chain([edge_on, unturnable, no_normal])
        .for_each(|decal| _ = scene.decals.add(decal));
    assert!(light(&scene, &view).iter().all(|pixel| pixel.is_finite()));
}

#[test]
fn a_decal_fades_with_angle_and_depth_and_skips_surfaces_that_refuse_it() {
    let metal =
        || Decal::new(Vec3::ZERO, Vec3::splat(8.0)).with(|decal| decal.metalness = Some(1.0));
    let share = |decal| f32::from(middle(&on_black_ground([decal]), Show::Metalness)[0]) / 255.0;
    let tilted = |degrees: f32| {
        share(metal().with(|decal| decal.rotation = Quat::from_rotation_x(degrees.to_radians())))
    };
    let halfway =
        ((60.0_f32.to_radians().cos() + 80.0_f32.to_radians().cos()) / 2.0).acos().to_degrees();
    assert_eq!(
        [tilted(55.0), (tilted(halfway) * 20.0).round() / 20.0, tilted(85.0)],
        [1.0, 0.5, 0.0]
    );
    // The fade takes the last fifth of the 4 m to the box's bottom.
    assert!((share(metal().with(|decal| decal.position.y = 3.6)) - 0.5).abs() < 0.01);

    let mut scene = on_black_ground([metal()]);
    scene
        .objects
        .add(Object::new(Model::cube(), Mat4::IDENTITY).with(|cube| cube.receives_decals = false));
    let picture = draw(&scene, &showing(Show::Metalness, from_above(2.0), [8, 8]));
    assert_eq!([picture.pixel(4, 4)[0], picture.pixel(0, 0)[0]], [0, 255]);
}

#[test]
fn order_is_by_priority_then_age_even_when_slots_are_reused() {
    let mut scene = on_black_ground([]);
    let first = scene.decals.add(patch(Color::WHITE));
    let red = scene.decals.add(patch(RED));
    scene.decals.remove(first);
    scene.decals.add(patch(Color::linear(0.0, 1.0, 0.0)));
    assert_eq!(middle(&scene, Show::Albedo), [0, 255, 0, 255]);
    scene.decals.get_mut(red).unwrap().priority = 1;
    assert_eq!(middle(&scene, Show::Albedo), [255, 0, 0, 255]);
}

#[test]
fn a_decal_fades_out_and_goes_and_a_full_pool_drops_the_oldest() {
    let mut scene = on_black_ground([]);
    scene.set_time(10.0);
    scene.decals.add(patch(RED).with(|decal| {
        decal.metalness = Some(1.0);
        decal.lifetime = Some(5.0);
        decal.fade_seconds = 2.0;
    }));
    for (seconds, expected) in [(12.9, 255.0), (14.5, 255.0 / 4.0), (15.0, 0.0)] {
        scene.set_time(seconds);
        assert_near(middle(&scene, Show::Metalness), [expected], 1.0);
    }
    assert!(scene.decals.is_empty());

    scene.decals.set_capacity(2);
    let ids = [RED; 3].map(|color| scene.decals.add(patch(color)));
    assert_eq!(ids.map(|id| scene.decals.get(id).is_some()), [false, true, true]);
}

#[test]
fn the_bayer_mode_covers_whole_pixels_in_order() {
    const BAYER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    for sixteenths in [1, 5, 8, 13] {
        let scene = on_black_ground([patch(RED).with(|decal| {
            decal.dither = true;
            decal.opacity = sixteenths as f32 / 16.0;
        })]);
        let picture = draw(&scene, &showing(Show::Albedo, from_above(2.0), [8, 8]));
        for (x, y) in pixels([8, 8]) {
            assert_eq!(
                picture.pixel(x, y)[0],
                if BAYER[y as usize % 4][x as usize % 4] < sixteenths { 255 } else { 0 }
            );
        }
    }
}

#[test]
fn ten_thousand_decals_take_no_more_draws_than_ten() {
    let maps = [solid([255; 4]), Arc::new(Image::from_fn([30, 70], |_, _| [255; 4]))];
    let view = showing(Show::Albedo, from_above(100.0), [100, 100]);
    let [few, many] = [10, 10_000].map(|count| {
        let scene = on_black_ground(pixels([100, 100]).take(count).map(|(x, y)| {
            Decal::new(vec3(x as f32 - 49.5, 0.0, y as f32 - 49.5), Vec3::splat(0.9)).with(
                |decal| {
                    decal.albedo_map = Some(maps[x as usize % 2].clone());
                    decal.roughness = (x % 3 == 0).then_some(0.1);
                },
            )
        }));
        assert_eq!(
            draw(&scene, &view).pixels().iter().filter(|pixel| pixel[0] == 255).count(),
            count
        );
        passes(&scene, &view)
    });
    assert!(few == many && many.contains(&("decals".to_owned(), 1)), "{few:?}, {many:?}");
}

//! Bloom, blur, tone mapping, grading and anti-aliasing.

use ferrite::Color;
use ferrite::asset::{Image, Material, Model};
use ferrite::glam::{Mat4, Quat, Vec3, vec3};
use ferrite::render::{AntiAliasing, Settings, View};
use ferrite::scene::{Object, Particle, ParticleShape, Scene};

use crate::support::*;

fn glowing(light: Color, transform: Mat4) -> Object {
    Object::new(Model::plane(), transform)
        .with_material(unlit(Color::BLACK).with(|material| material.emission = light))
}

/// What a field of even light becomes.
fn developed(light: Vec3, edit: impl FnOnce(&mut Settings)) -> Image {
    let mut scene = darkness();
    scene.objects.add(glowing(Color(light.extend(1.0)), Mat4::from_scale(Vec3::splat(9.0))));
    draw(&scene, &plain_view(from_above(1.0), [65, 65]).with(|view| edit(&mut view.settings)))
}

fn linear(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

#[test]
fn the_neutral_curve_gives_the_values_of_its_specification() {
    let neutral = |light| developed(light, |settings| settings.tone_map.enabled = true).pixel(0, 0);
    // Below the shoulder it only takes off the 4% that a non-metal reflects.
    assert_near(neutral(vec3(0.54, 0.24, 0.14)), [0.5, 0.2, 0.1].map(srgb_byte), 1.0);
    // A peak of 2 compresses to 1 - 0.24² / 1.48, and 13.5% of the colour goes to white.
    assert_near(neutral(vec3(2.04, 1.04, 0.24)), [0.9611, 0.5453, 0.2127].map(srgb_byte), 1.0);
    let exposed = developed(vec3(0.1, 0.2, 0.7), |settings| settings.tone_map.exposure = 2.0);
    assert_near(exposed.pixel(0, 0), [0.2, 0.4, 1.0].map(srgb_byte), 1.0);
}

#[test]
fn the_grade_sets_contrast_saturation_ends_and_corners() {
    let graded = |light, key: &str, value: &str| {
        developed(light, |settings| {
            settings.set("grade", "true").and(settings.set(key, value)).unwrap()
        })
    };
    assert_near(
        graded(vec3(0.18, 0.36, 0.09), "grade.contrast", "2").pixel(32, 32),
        [0.18, 0.72, 0.045].map(srgb_byte),
        1.0,
    );
    assert_near(
        graded(vec3(1.0, 0.0, 0.0), "grade.saturation", "0").pixel(32, 32),
        [srgb_byte(0.2126); 3],
        1.0,
    );
    assert_near(graded(Vec3::ZERO, "grade.lift", "#102030").pixel(32, 32), [16.0, 32.0, 48.0], 1.0);
    assert_near(
        graded(Vec3::ONE, "grade.gain", "#ffe0c0").pixel(32, 32),
        [255.0, 224.0, 192.0],
        1.0,
    );
    let vignetted = graded(Vec3::ONE, "grade.vignette", "0.5");
    assert_near(
        [vignetted.pixel(32, 32)[0], vignetted.pixel(0, 0)[0], 0, 0],
        [255.0, srgb_byte(0.5)],
        2.0,
    );
}

#[test]
fn blur_spreads_an_edge_by_a_gaussian_of_the_given_radius() {
    let mut scene = darkness();
    scene.objects.add(glowing(
        Color::WHITE,
        Mat4::from_translation(Vec3::X * 50.0) * Mat4::from_scale(Vec3::splat(100.0)),
    ));
    for radius in [1.5, 5.0, 17.0] {
        let view = plain_view(from_above(1.0), [192, 32]).with(|view| {
            view.settings.blur.enabled = true;
            view.settings.blur.radius_px = radius;
        });
        let picture = draw(&scene, &view);
        let mut expected = 0.0;
        for (x, offset) in (0..192).zip(-96..) {
            expected += (-0.5 * (offset as f32 / radius).powi(2)).exp()
                / (radius * std::f32::consts::TAU.sqrt());
            let found = linear(picture.pixel(x, 16)[0]);
            assert!(
                (found - expected).abs() < 0.025,
                "radius {radius}, column {x}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn bloom_spreads_the_light_above_its_threshold_and_raises_alpha() {
    let view = plain_view(from_above(8.0), [128, 128]).with(|view| {
        view.settings.bloom.enabled = true;
        view.clear = Some(Color::TRANSPARENT);
    });
    let around = |brightness: f32| {
        let mut scene = darkness();
        scene.objects.add(glowing(Color::WHITE * brightness, Mat4::IDENTITY));
        let picture = draw(&scene, &view);
        [73, 80, 96].map(|x| picture.pixel(x, 64)[3])
    };
    assert_eq!(around(0.45), [0; 3]);
    let [near, middle, far] = around(20.0);
    assert!(near > middle && middle > far && far > 0, "{near} {middle} {far}");
    // An even field blurs to itself, so it gains exactly its excess times the strength.
    let even = developed(Vec3::splat(0.5), |settings| {
        settings.bloom.enabled = true;
        settings.bloom.threshold = 0.2;
        settings.bloom.strength = 0.5;
    });
    assert_near(even.pixel(32, 32), [srgb_byte(0.5 + 0.3 * 0.5)], 1.0);
}

#[test]
fn every_kind_of_anti_aliasing_brings_an_edge_closer_to_its_true_coverage() {
    let mut scene = darkness();
    let angle = 0.12_f32;
    scene.objects.add(glowing(
        Color::WHITE,
        Mat4::from_rotation_y(angle)
            * Mat4::from_translation(Vec3::Z * 500.0)
            * Mat4::from_scale(Vec3::splat(1000.0)),
    ));
    let error = |anti_aliasing, supersample, frames| {
        let view = plain_view(from_above(64.0), [64, 64]).with(|view| {
            view.settings.anti_aliasing = anti_aliasing;
            view.settings.supersample = supersample;
        });
        (1..frames).for_each(|_| drop(draw(&scene, &view)));
        let picture = draw(&scene, &view);
        // How much of each column is lit says where the edge is.
        // Supersampling averages light, and the others pictures.
        let share = |byte| if supersample > 1 { linear(byte) } else { f32::from(byte) / 255.0 };
        let lit = |x| (0..64).map(|y| share(picture.pixel(x, y)[0])).sum::<f32>();
        (8..56).map(|x| (lit(x) - 32.0 - (x as f32 - 31.5) * angle.tan()).abs()).sum::<f32>() / 48.0
    };
    let errors = [
        (AntiAliasing::Off, 1, 1),
        (AntiAliasing::Fxaa, 1, 1),
        (AntiAliasing::Taa, 1, 32),
        (AntiAliasing::Off, 4, 1),
    ];
    let errors = errors.map(|(kind, supersample, frames)| error(kind, supersample, frames));
    assert!(
        errors[0] > 0.2 && errors[1..].iter().all(|&error| error < 0.1),
        "pixels off: {errors:?}"
    );
}

/// How much the picture's total brightness in each block varies, against its mean, as the camera
/// drifts along +X.
fn crawl(scene: &Scene, mut view: View, metres_a_frame: f32) -> f32 {
    let totals: Vec<Vec<f32>> = (0..64)
        .map(|_| {
            view.camera.position.x += metres_a_frame;
            let picture = draw(scene, &view);
            (8..view.size[1] - 8)
                .map(|y| (0..view.size[0]).map(|x| f32::from(picture.pixel(x, y)[0])).sum())
                .collect()
        })
        .skip(24)
        .collect();
    let change: f32 = totals
        .windows(2)
        .flat_map(|pair| pair[0].iter().zip(&pair[1]))
        .map(|(a, b)| (a - b).abs())
        .sum();
    change / totals.concat().iter().sum::<f32>()
}

#[test]
fn a_trace_thinner_than_a_pixel_does_not_crawl_under_temporal_anti_aliasing() {
    let mut scene = darkness();
    scene.objects.add(ground(unlit(Color::BLACK)));
    let trace = Mat4::from_scale_rotation_translation(
        vec3(0.4, 1.0, 90.0),
        Quat::from_rotation_y(0.05),
        Vec3::Y * 0.01,
    );
    scene.objects.add(glowing(Color::WHITE, trace));
    let crawl = |kind| {
        crawl(
            &scene,
            plain_view(from_above(48.0), [48, 48]).with(|view| view.settings.anti_aliasing = kind),
            0.23,
        )
    };
    let raw = crawl(AntiAliasing::Off);
    let steadied = crawl(AntiAliasing::Taa);
    assert!(raw > 1.0 && steadied < 0.2, "{raw} and {steadied}");
}

#[test]
fn a_glossy_bevel_keeps_a_steady_highlight() {
    // A rod four pixels wide, whose highlight would be a twentieth of one.
    let mut scene = darkness();
    scene.sun.direction = vec3(-0.5, -1.0, 0.0);
    scene.sun.intensity = 3.0;
    let chrome = Material::default().with(|material| {
        material.metalness = 1.0;
        material.roughness = 0.1;
    });
    scene.objects.add(
        Object::new(Model::sphere(), Mat4::from_scale(vec3(4.0, 4.0, 40_000.0)))
            .with_material(chrome),
    );
    let crawl = |widen, kind| {
        let view = plain_view(from_above(48.0), [48, 48]).with(|view| {
            view.settings.specular_anti_aliasing = widen;
            view.settings.anti_aliasing = kind;
        });
        crawl(&scene, view, 0.23)
    };
    let raw = crawl(false, AntiAliasing::Off);
    let widened = crawl(true, AntiAliasing::Off);
    let both = crawl(true, AntiAliasing::Taa);
    assert!(widened < raw / 3.0 && both < 0.05, "{raw}, {widened} and {both}");
}

#[test]
fn temporal_anti_aliasing_leaves_no_ghost_behind_a_moving_thing_or_a_cut() {
    let mut scene = darkness();
    scene.objects.add(ground(unlit(Color::BLACK)));
    let place =
        |x: f32| Mat4::from_translation(vec3(x, 1.0, 0.0)) * Mat4::from_scale(Vec3::splat(8.0));
    let id = scene.objects.add(glowing(Color::WHITE, place(-24.0)));
    let mut view = plain_view(from_above(32.0), [64, 32])
        .with(|view| view.settings.anti_aliasing = AntiAliasing::Taa);
    for frame in 0..20 {
        scene.objects[id].transform = place(-24.0 + 2.5 * frame as f32);
        let picture = draw(&scene, &view);
        let behind = (2.5 * frame as f32) as u32;
        assert!(
            (0..behind).all(|x| picture.pixel(x, 16)[0] < 24)
                && picture.pixel(behind + 8, 16)[0] > 240,
            "frame {frame}"
        );
    }
    scene.objects.remove(id);
    view.cut();
    assert!(draw(&scene, &view).pixels().iter().all(|pixel| pixel[0] == 0));
}

#[test]
fn sparks_and_moving_shadows_keep_their_strength_and_leave_no_trail() {
    let mut scene = darkness();
    scene.objects.add(ground(matte(Color::linear(0.0, 1.0, 0.0))));
    scene.sun.direction = Vec3::NEG_Y;
    scene.sun.color = Color::WHITE;
    scene.sun.intensity = std::f32::consts::PI;
    let roof = scene.objects.add(Object::new(Model::plane(), Mat4::IDENTITY));
    let mut view = plain_view(from_above(32.0), [64, 32]);
    view.settings.anti_aliasing = AntiAliasing::Taa;
    view.settings.shadows.enabled = true;
    view.settings.shadows.resolution = 512;
    for step in 0..14 {
        // The roof is above the camera, so only its shadow shows.
        let x = 4 * step + 6;
        scene.objects[roof].transform = Mat4::from_translation(vec3(x as f32 - 31.5, 20.0, 8.0))
            * Mat4::from_scale(Vec3::splat(8.0));
        scene.set_time(step as f32);
        let spark =
            Particle::new(vec3(x as f32 - 31.5, 3.0, -7.5), 4.0, Color::linear(1.0, 0.0, 0.0), 0.0);
        scene.particles.add(spark.with(|spark| spark.shape = ParticleShape::Spark));
        let picture = draw(&scene, &view);
        assert!(picture.pixel(x, 8)[0] > 240 && picture.pixel(x, 24)[1] < 15, "step {step}");
        assert!(
            (0..x - 6).all(|x| picture.pixel(x, 8)[0] < 15 && picture.pixel(x, 24)[1] > 240),
            "step {step}"
        );
    }
}

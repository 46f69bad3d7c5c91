use std::f32::consts::PI;

use ferrite::Color;
use ferrite::asset::{Material, Model, Shading};
use ferrite::glam::{Mat4, Vec3, Vec4, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Camera, Light, Object, Scene, Sky, Spot};

use crate::sets::*;
use crate::support::*;

/// The ball of radius 1 fills this view, so a pixel's place is its normal.
fn ball_view() -> View {
    plain_view(orthographic(Vec3::Z * 5.0, Vec3::ZERO, 2.0), [64, 64])
        .with(|view| view.settings.specular_anti_aliasing = false)
}

/// The normal and the light at each pixel well inside the ball's rim.
fn on_ball(scene: &Scene) -> Vec<(Vec3, Vec4)> {
    let places = pixels([64, 64]).map(|(x, y)| vec3(x as f32 - 31.5, 31.5 - y as f32, 0.0) / 32.0);
    let inside = places.zip(light(scene, &ball_view())).filter(|(place, _)| place.length() < 0.95);
    inside
        .map(|(place, light)| (place.with_z((1.0 - place.length_squared()).sqrt()), light))
        .collect()
}

#[test]
fn white_surfaces_vanish_in_a_white_furnace() {
    for roughness in [0.0, 0.25, 0.5, 0.75, 1.0] {
        for (metalness, coat) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.5, 0.0)] {
            let mut scene = darkness().with(|scene| scene.sky = Sky::uniform(Color::WHITE));
            scene.objects.add(ball(metal(roughness).with(|material| {
                material.metalness = metalness;
                material.coat = coat;
            })));
            for pixel in light(&scene, &ball_view()) {
                assert!(
                    pixel.abs_diff_eq(Vec4::ONE, 0.03),
                    "roughness {roughness}, metalness {metalness}, coat {coat}: {pixel}"
                );
            }
        }
    }
}

/// The glTF specification's appendix B, with the height-correlated form of visibility, for a white
/// metal.
fn single_bounce(roughness: f32, normal: Vec3, to_light: Vec3, to_camera: Vec3) -> f32 {
    let a2 = roughness.powi(4);
    let nl = normal.dot(to_light);
    let nv = normal.dot(to_camera);
    let distribution = a2
        / (PI
            * (normal.dot((to_light + to_camera).normalize()).powi(2) * (a2 - 1.0) + 1.0).powi(2));
    let visibility =
        0.5 / (nl * (nv * nv * (1.0 - a2) + a2).sqrt() + nv * (nl * nl * (1.0 - a2) + a2).sqrt());
    if nl > 0.0 { distribution * visibility * nl } else { 0.0 }
}

#[test]
fn a_rough_metal_reflects_the_sun_by_ggx_with_its_lost_energy_put_back() {
    let eye = vec3(0.0, 0.8, 0.6);
    let toward_sun = vec3(0.3, 0.7, -0.5).normalize();
    for roughness in [0.4, 0.7, 1.0] {
        let hemisphere = pixels([256, 256]).map(|(around, up)| {
            let height = (up as f32 + 0.5) / 256.0;
            let angle = around as f32 / 128.0 * PI;
            (vec3(angle.cos(), 0.0, angle.sin()) * (1.0 - height * height).sqrt()).with_y(height)
        });
        let reflected =
            hemisphere.map(|light| single_bounce(roughness, Vec3::Y, light, eye)).sum::<f32>()
                * 2.0
                * PI
                / 65_536.0;
        let expected = single_bounce(roughness, Vec3::Y, toward_sun, eye) / reflected;

        let mut scene = darkness();
        scene.sun.direction = -toward_sun;
        scene.sun.color = Color::WHITE;
        scene.sun.intensity = 1.0;
        scene.objects.add(ground(metal(roughness)));
        let found =
            light(&scene, &plain_view(orthographic(eye * 9.0, Vec3::ZERO, 1.0), [8, 8]))[36].x;
        assert!(
            (found / expected - 1.0).abs() < 0.05,
            "roughness {roughness}: {found}, not {expected}"
        );
    }
}

#[test]
fn clustered_light_equals_a_loop_over_all_lights() {
    let mut scene = darkness();
    let mut dice = Dice(4);
    scene.objects.add(ground(matte(Color::WHITE)));
    for _ in 0..300 {
        let position = dice.within(vec3(20.0, 0.7, 25.0)) + vec3(0.0, 1.2, -15.0);
        let mut light =
            Light::point(position, dice.color(), dice.between(1.0, 9.0), dice.between(1.0, 7.0));
        let direction = dice.within(vec3(1.0, 0.0, 1.0)).with_y(-1.0);
        light.spot = dice.chance(0.3).then(|| {
            Spot::default().with(|spot| {
                spot.direction = direction;
                spot.outer_degrees = 50.0;
            })
        });
        scene.lights.add(light);
    }
    let arriving = |light: &Light, point: Vec3| {
        let (toward, distance) = (light.position - point).normalize_and_length();
        let cone = light.spot.map_or(1.0, |spot| {
            let [inner, outer] =
                [spot.inner_degrees, spot.outer_degrees].map(|degrees| degrees.to_radians().cos());
            ((-toward.dot(spot.direction.normalize()) - outer) / (inner - outer))
                .clamp(0.0, 1.0)
                .powi(2)
        });
        let window = (1.0 - (distance / light.range).powi(4)).max(0.0).powi(2);
        light.color.rgb() * light.intensity * window * cone * toward.y / (PI * distance * distance)
    };
    let eye = vec3(0.0, 3.0, 4.0);
    let target = vec3(0.0, 0.0, -3.0);
    for camera in [Camera::looking_at(eye, target), orthographic(eye * 9.0, target, 18.0)] {
        let mut view = plain_view(camera, [96, 64]);
        let clustered = light(&scene, &view);
        for (pixel, found) in pixels(view.size).zip(&clustered) {
            let Some(point) = Ray::through(&view, pixel).on_ground() else { continue };
            let expected: Vec3 = scene.lights.iter().map(|(_, light)| arriving(light, point)).sum();
            assert!(
                found.truncate().abs_diff_eq(expected, 0.003 + 0.01 * expected.max_element()),
                "{pixel:?}: {found}, not {expected}"
            );
        }
        assert!(clustered.iter().filter(|pixel| pixel.x > 0.05).count() > 1000);
        view.settings.show = Show::Lights;
        let crowded = draw(&scene, &view).pixels().iter().filter(|count| count[0] == 255).count();
        assert!(crowded < 600, "{crowded} pixels visit 32 or more of the 300");
        view.settings.show = Show::Final;
        view.settings.light_clusters = false;
        assert!(clustered == light(&scene, &view));
    }
}

/// Red toward +X, green toward +Y and blue toward -Z: each is 1 plus that part of the direction.
fn compass_sky() -> Sky {
    panorama(|toward| 1.0 + toward * vec3(1.0, 1.0, -1.0))
}

#[test]
fn an_hdr_sky_lights_matte_and_mirror_surfaces_from_the_right_side() {
    let flip = vec3(1.0, 1.0, -1.0);
    let check = |sky: Sky, material: Material, expected: &dyn Fn(Vec3) -> Vec3| {
        let mut scene = darkness().with(|scene| scene.sky = sky);
        scene.objects.add(ball(material));
        for (normal, found) in on_ball(&scene) {
            assert!(
                found.truncate().abs_diff_eq(expected(normal), 0.05),
                "facing {normal}: {found}, not {}",
                expected(normal)
            );
        }
    };
    // The cosine lobe keeps two thirds of a linear gradient.
    check(compass_sky(), matte(Color::WHITE), &|normal| 1.0 + normal * flip * 2.0 / 3.0);
    check(compass_sky(), metal(0.0), &|normal| 1.0 + Vec3::NEG_Z.reflect(normal) * flip);
    // A quarter turn about +Y takes what was toward +X to -Z, and what was toward -Z to -X.
    let turned = compass_sky().with(|sky| sky.rotation_degrees = 90.0);
    check(turned, matte(Color::WHITE), &|normal| {
        1.0 + vec3(-normal.z, normal.y, -normal.x) * 2.0 / 3.0
    });

    let behind = light(&darkness().with(|scene| scene.sky = compass_sky()), &ball_view())[0];
    assert!(behind.abs_diff_eq(Vec4::new(1.0, 1.0, 2.0, 1.0), 0.03), "{behind}");
}

#[test]
fn a_rough_reflection_is_blurred_as_far_as_its_lobe() {
    let mut scene = darkness().with(|scene| scene.sky = compass_sky());
    scene.objects.add(ground(metal(1.0)));
    // At roughness 1, seen head-on, the lobe is the cosine lobe.
    let found = light(&scene, &plain_view(from_above(1.0), [8, 8]))[0];
    assert!(found.abs_diff_eq(Vec4::new(1.0, 1.0 + 2.0 / 3.0, 1.0, 1.0), 0.08), "{found}");
}

#[test]
fn ambient_occlusion_darkens_a_crease_and_leaves_open_ground_alone() {
    let mut scene = darkness().with(|scene| scene.sky = Sky::uniform(Color::WHITE));
    scene.objects.add(ground(matte(Color::WHITE)));
    scene.objects.add(Object::new(
        Model::cube(),
        Mat4::from_translation(vec3(0.0, 0.0, -5.0)) * Mat4::from_scale(vec3(50.0, 9.0, 10.0)),
    ));
    let view = plain_view(Camera::looking_at(vec3(0.0, 3.0, 4.0), vec3(0.0, 0.0, 0.5)), [160, 160])
        .with(|view| view.settings.ambient_occlusion.enabled = true);
    let mut in_crease = 0;
    for (pixel, found) in pixels(view.size).zip(light(&scene, &view)) {
        match Ray::through(&view, pixel).on_ground().unwrap().z {
            1.0.. => assert!(found.x > 0.99, "{pixel:?} is past the radius: {found}"),
            // At its foot, a wall hides half the sky.
            0.0..0.1 if (20..140).contains(&pixel.0) => {
                assert!((0.35..0.75).contains(&found.x), "{pixel:?} is in the crease: {found}");
                in_crease += 1;
            }
            _ => {}
        }
    }
    assert!(in_crease > 100);
}

#[test]
fn fog_matches_a_march_along_each_ray() {
    let mut scene = darkness();
    scene.objects.add(ground(unlit(Color::BLACK)));
    let fog = &mut scene.fog;
    fog.color = Color::WHITE;
    fog.density = 0.03;
    fog.height = 2.0;
    fog.falloff = 0.15;
    fog.start = 12.0;
    let view = plain_view(Camera::looking_at(vec3(0.0, 12.0, 0.0), vec3(0.0, 0.0, -25.0)), [8, 32]);
    for (pixel, found) in pixels(view.size).zip(light(&scene, &view)) {
        let ray = Ray::through(&view, pixel);
        let step =
            (f64::from(ray.on_ground().unwrap().distance(view.camera.position)) - 12.0) / 500.0;
        let density =
            |index| 0.03 * (-0.15 * (ray.at(12.0 + (f64::from(index) + 0.5) * step).y - 2.0)).exp();
        let expected = 1.0 - (-(0..500).map(density).sum::<f32>() * step as f32).exp();
        assert!((found.x - expected).abs() < 0.005, "{pixel:?}: {found}, not {expected}");
    }
}

#[test]
fn a_character_has_wrapped_light_a_rim_a_coat_and_a_flash() {
    let lit = |shading, toward_sun: Vec3, flash| {
        let mut scene = darkness();
        scene.sun.direction = -toward_sun;
        scene.sun.color = Color::WHITE;
        scene.sun.intensity = PI;
        scene.objects.add(
            ball(matte(Color::WHITE).with(|material| material.shading = shading))
                .with(|ball| ball.flash = flash),
        );
        on_ball(&scene)
    };
    let nearest = |ball: &[(Vec3, Vec4)], normal: Vec3| {
        *ball.iter().max_by(|a, b| a.0.dot(normal).total_cmp(&b.0.dot(normal))).unwrap()
    };
    let [standard, character] = [Shading::Standard, Shading::Character]
        .map(|shading| lit(shading, Vec3::X, Color::TRANSPARENT));

    let (normal, past_terminator) = nearest(&character, vec3(-0.15, 0.0, 1.0));
    assert_eq!(nearest(&standard, normal).1.x, 0.0);
    // Wrapped by 0.4, under a coat that reflects 4%.
    assert!((past_terminator.x - (normal.x + 0.4) / 1.96 * 0.96).abs() < 0.01, "{past_terminator}");
    assert!(
        nearest(&character, Vec3::NEG_X).1.x > 0.01
            && nearest(&character, vec3(-0.6, 0.0, 0.8)).1.x == 0.0,
        "only the rim glows"
    );
    assert!(
        nearest(&character, vec3(1.0, 0.0, 1.0)).1.x > 5.0
            && nearest(&standard, vec3(1.0, 0.0, 1.0)).1.x < 1.0,
        "the coat glints"
    );

    let (normal, flashing) = nearest(
        &lit(Shading::Standard, Vec3::Z, Color::linear(4.0, 0.0, 0.0).with_alpha(0.5)),
        Vec3::Z,
    );
    assert!(
        flashing.truncate().abs_diff_eq(vec3(2.0, 0.0, 0.0) + 0.5 * normal.z, 0.02),
        "{flashing}"
    );
}

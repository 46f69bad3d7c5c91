//! Geometry and materials on their way to the G-buffer, and what is drawn forward.

use std::f32::consts::PI;

use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Material, Model};
use ferrite::glam::{Affine2, Mat4, Vec2, Vec3, Vec4, vec3};
use ferrite::render::Show;
use ferrite::scene::{Camera, Light, Object, Particle, ParticleShape, Pose, Scene};

use crate::support::*;

fn sheet(height: f32, material: Material) -> Object {
    Object::new(
        Model::plane(),
        Mat4::from_translation(Vec3::Y * height) * Mat4::from_scale(Vec3::splat(9.0)),
    )
    .with_material(material)
}

fn blended(material: Material) -> Material {
    material.with(|material| material.alpha_mode = AlphaMode::Blend)
}

fn middle(scene: &Scene) -> Vec4 {
    light(scene, &plain_view(from_above(1.0), [9, 9]))[40]
}

#[test]
fn skins_and_morphs_move_vertices_and_their_bounds() {
    let strip = rigged_strip();
    let mut pose = Pose::rest(&strip);
    assert!(pose.blend(&strip, "lean", 1.0, 1.0) && pose.blend(&strip, "grow", 0.5, 1.0));
    let mut scene = Scene::default();
    let id = scene
        .objects
        .add(Object::new(strip, Mat4::IDENTITY).with(|object| object.pose = Some(pose)));
    assert!(scene.objects[id].bounds().max.abs_diff_eq(vec3(1.2, 2.5, 0.0), 1e-5));
    // The second camera sees none of where the strip is at rest.
    for (center, height) in [(vec3(0.5, 1.3, 0.0), 3.0), (vec3(0.9, 2.3, 0.0), 0.5)] {
        let view = showing(Show::Albedo, orthographic(center + Vec3::Z, center, height), [96, 96]);
        let picture = draw(&scene, &view);
        let inside = |at: Vec3| (at.x - at.y / 2.5).abs() < 0.2 && (0.0..2.5).contains(&at.y);
        let wrong = pixels(view.size).filter(|&(x, y)| {
            inside(Ray::through(&view, (x, y)).at(1.0)) != (picture.pixel(x, y)[0] > 0)
        });
        assert!(wrong.count() < 10);
    }
}

#[test]
fn motion_vectors_follow_objects_joints_and_the_camera_and_then_stop() {
    let strip = rigged_strip();
    let mut scene = Scene::default();
    let id = scene.objects.add(Object::new(strip.clone(), Mat4::IDENTITY));
    // 100 pixels to the metre, on the strip's middle.
    let mut view =
        showing(Show::Motion, orthographic(vec3(0.0, 1.0, 1.0), Vec3::Y, 0.16), [16, 16]);
    let moved = |scene: &Scene, view: &_, [x, y]: [f32; 2]| {
        assert_near(draw(scene, view).pixel(8, 8), [127.5 + x * 8.0, 127.5 + y * 8.0], 1.5)
    };
    moved(&scene, &view, [0.0, 0.0]);
    scene.objects[id].transform = Mat4::from_translation(vec3(0.04, 0.0, 0.0));
    moved(&scene, &view, [4.0, 0.0]);
    moved(&scene, &view, [0.0, 0.0]);
    scene.objects[id].pose =
        Some(Pose::rest(&strip).with(|pose| _ = pose.blend(&strip, "lean", 0.1, 1.0)));
    draw(&scene, &plain_view(view.camera, [4, 4]));
    moved(&scene, &view, [5.0, 0.0]);
    view.camera.position.y += 0.03;
    moved(&scene, &view, [0.0, 3.0]);
}

#[test]
fn a_mirrored_object_still_shows_its_outside() {
    for scale in [vec3(-1.0, 2.0, 1.0), vec3(1.0, -1.0, 3.0), vec3(-1.0, -1.0, -1.0)] {
        let mut scene = Scene::default();
        scene.objects.add(Object::new(Model::cube(), Mat4::from_scale(scale)));
        assert_near(
            draw(&scene, &showing(Show::Normal, from_above(0.5), [4, 4])).pixel(2, 2),
            [127.5, 255.0, 127.5],
            1.0,
        );
    }
}

#[test]
fn a_transformed_texture_reads_the_same_mip_along_triangle_edges() {
    let stripes = Map::new(Image::from_fn([64, 64], |x, _| [if x < 32 { 255 } else { 0 }; 4]));
    let map = stripes.with(|map| {
        map.transform =
            Affine2::from_scale_angle_translation(Vec2::splat(0.2), 0.0, Vec2::new(0.15, 0.3))
    });
    let mut scene = Scene::default();
    scene.objects.add(
        Object::new(Model::cube(), Mat4::from_rotation_y(0.5))
            .with_material(Material::default().with(|material| material.albedo_map = Some(map))),
    );
    let picture = draw(&scene, &showing(Show::Albedo, from_above(2.0), [64, 64]));
    assert!(
        picture.pixels().iter().all(|pixel| pixel[0] == 255 || pixel[0] == 0)
            && picture.pixel(32, 32)[0] == 255
    );
}

#[test]
fn draws_follow_meshes_and_not_objects_or_materials() {
    let mut scene = Scene::default();
    for (x, y) in pixels([20, 20]) {
        let material = Material::default().with(|material| {
            material.albedo_map = Some(Map::new(solid([x as u8 * 10, y as u8 * 10, 0, 255])))
        });
        let place = Mat4::from_translation(vec3(x as f32 - 9.5, 0.0, y as f32 - 9.5));
        scene.objects.add(
            Object::new(if x % 2 == 0 { Model::cube() } else { Model::plane() }, place)
                .with_material(material),
        );
    }
    let view = showing(Show::Albedo, from_above(20.0), [20, 20]);
    assert!(passes(&scene, &view).contains(&("g-buffer".to_owned(), 2)));
    assert!(
        draw(&scene, &view)
            == Image::from_fn([20, 20], |x, y| [x as u8 * 10, y as u8 * 10, 0, 255])
    );
}

#[test]
fn an_object_that_is_not_finite_or_has_no_size_is_left_out() {
    let mut scene = darkness();
    scene.objects.add(sheet(0.0, unlit(Color::WHITE)));
    for transform in
        [Mat4::NAN, Mat4::from_scale(Vec3::ZERO), Mat4::from_translation(Vec3::INFINITY)]
    {
        scene.objects.add(Object::new(Model::cube(), transform));
    }
    scene.lights.add(Light::point(Vec3::NAN, Color::WHITE, 1.0, 5.0));
    assert_eq!(middle(&scene), Vec4::ONE);
}

#[test]
fn transparent_meshes_and_particles_blend_from_back_to_front_whatever_their_order() {
    let half = |red, green, blue| Color::linear(red, green, blue).with_alpha(0.5);
    for order in [[0, 1], [1, 0]] {
        let mut scene = darkness();
        let sheets = [
            sheet(1.0, blended(unlit(half(1.0, 0.0, 0.0)))),
            sheet(5.0, blended(unlit(half(0.0, 0.0, 1.0)))),
        ];
        order.into_iter().for_each(|index| _ = scene.objects.add(sheets[index].clone()));
        scene.particles.add(
            Particle::new(Vec3::Y * 3.0, 1.0, half(0.0, 1.0, 0.0), 1.0)
                .with(|spark| spark.shape = ParticleShape::Spark),
        );
        scene.objects.add(sheet(0.5, unlit(Color::BLACK)));
        scene.objects.add(sheet(0.0, blended(unlit(Color::WHITE))));
        assert!(
            middle(&scene).abs_diff_eq(Vec4::new(0.125, 0.25, 0.5, 1.0), 0.002),
            "{}",
            middle(&scene)
        );
    }
}

#[test]
fn a_transparent_surface_is_lit_and_shadowed_as_an_opaque_one_is() {
    let view =
        plain_view(Camera::looking_at(vec3(0.0, 4.0, 2.0), Vec3::ZERO), [48, 48]).with(|view| {
            view.clear = Some(Color::TRANSPARENT);
            view.settings.shadows.enabled = true;
            view.settings.shadows.resolution = 512;
        });
    let [opaque, veiled] = [AlphaMode::Opaque, AlphaMode::Blend].map(|mode| {
        let mut scene = Scene::default();
        scene.lights.add(Light::point(vec3(1.0, 1.0, 0.0), Color::hex(0xff8040), 4.0, 5.0));
        scene.objects.add(Object::new(Model::cube(), Mat4::from_translation(vec3(5.0, 8.0, 3.0))));
        scene.objects.add(sheet(
            0.0,
            Material::default().with(|material| {
                material.alpha_mode = mode;
                material.albedo = Color::WHITE.with_alpha(0.5);
            }),
        ));
        light(&scene, &view)
    });
    assert!(opaque[24 * 48 + 24].z < opaque[0].z / 2.0, "the middle is in shadow");
    assert!(
        opaque.iter().zip(veiled).all(|(opaque, veiled)| (opaque * 0.5).abs_diff_eq(veiled, 0.01))
    );
}

#[test]
fn a_particle_follows_its_forces_and_smoke_takes_the_light() {
    let mut scene = darkness();
    let mut position = vec3(-2.0, 1.0, 0.0);
    let mut velocity = vec3(6.0, 0.0, -3.0);
    let acceleration = vec3(0.0, 0.0, 5.0);
    scene.particles.add(Particle::new(position, 0.6, Color::WHITE, 2.0).with(|spark| {
        spark.velocity = velocity;
        spark.acceleration = acceleration;
        spark.drag = 1.5;
    }));
    for _ in 0..1000 {
        velocity += (acceleration - 1.5 * velocity) / 1000.0;
        position += velocity / 1000.0;
    }
    scene.set_time(1.0);
    let view = plain_view(from_above(6.0), [96, 96]);
    let glow = pixels(view.size)
        .zip(light(&scene, &view))
        .map(|(pixel, light)| Ray::through(&view, pixel).at(9.0).extend(1.0) * light.x);
    let total: Vec4 = glow.sum();
    assert!(
        (total.truncate() / total.w).abs_diff_eq(position, 0.02),
        "{}, not {position}",
        total / total.w
    );
    scene.set_time(2.0);
    assert!(light(&scene, &view).iter().all(|pixel| pixel.x == 0.0));

    scene.particles.add(
        Particle::new(Vec3::ZERO, 1.0, Color::WHITE, 1.0)
            .with(|smoke| smoke.shape = ParticleShape::Smoke),
    );
    assert_eq!(middle(&scene).x, 0.0);
    scene.sun.color = Color::linear(1.0, 0.0, 0.0);
    scene.sun.intensity = PI;
    assert!(middle(&scene).abs_diff_eq(Vec4::new(0.5, 0.0, 0.0, 1.0), 0.01));
}

#[test]
fn occlusion_culling_draws_far_less_and_the_same_picture() {
    let mut scene = Scene::default();
    let mut dice = Dice(5);
    for _ in 0..2500 {
        let place = Mat4::from_translation(dice.within(vec3(12.0, 8.0, 20.0)) + Vec3::NEG_Z * 22.0);
        scene.objects.add(
            Object::new(Model::cube(), place * Mat4::from_scale(Vec3::splat(1.5)))
                .with(|cube| cube.tint = dice.color()),
        );
    }
    let mut views = [true, false].map(|on| {
        showing(Show::Depth, Camera::default(), [192, 128])
            .with(|view| view.settings.occlusion_culling = on)
    });
    for step in 0..10 {
        let moved = dice.within(Vec3::ONE);
        let turned = dice.within(Vec3::splat(0.1));
        for view in &mut views {
            view.camera.position += moved;
            view.camera.rotation = ferrite::glam::Quat::from_scaled_axis(turned);
        }
        assert!(draw(&scene, &views[0]) == draw(&scene, &views[1]), "step {step}");
    }
    let [culled, whole] = views.map(|view| {
        passes(&scene, &view);
        renderer().profile(&view).unwrap().passes.iter().map(|pass| pass.triangles).sum::<u64>()
    });
    assert!(culled * 3 < whole, "{culled} triangles of {whole}");
}

//! What users' shaders read of the scene, against rays cast by hand.

use ferrite::Color;
use ferrite::asset::{AlphaMode, Material, Model};
use ferrite::glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3};
use ferrite::render::{Effect, Pass, PassTarget, Placement, Quad, Shader, Stage, View};
use ferrite::render::{TargetFormat, TargetSize};
use ferrite::scene::{Camera, Decal, Object, Scene, Sky};

use crate::support::*;

/// The value of a WGSL expression in `uv` at each pixel, after the view's next frame.
fn evaluate(scene: &Scene, view: &mut View, stage: Stage, expression: &str) -> Vec<Vec4> {
    let wgsl = format!("fn effect(p: Pixel) -> vec4f {{ let uv = p.uv; return {expression}; }}");
    let target = PassTarget::new("values", TargetFormat::Rgba32Float, TargetSize::Full);
    let pass = Pass::new(stage, "evaluate.wgsl", &wgsl).unwrap();
    view.passes = vec![pass.with(|pass| pass.output = Some(target.clone()))];
    let mut renderer = renderer();
    renderer.render(scene, view).unwrap();
    renderer.read_target(view, &target).unwrap()
}

fn floor() -> Scene {
    darkness().with(|scene| _ = scene.objects.add(ground(Material::default())))
}

/// How far along the view the floor is at a pixel, if it is seen there.
fn floor_distance(view: &View, pixel: (u32, u32)) -> Option<f32> {
    let point = Ray::through(view, pixel).on_ground()?;
    Some((point - view.camera.position).dot(view.camera.forward()))
}

#[test]
fn positions_and_distances_are_where_rays_meet_the_floor() {
    let eye = vec3(3.0, 4.0, 5.0);
    let level = Camera::looking_at(eye, vec3(3.0, 4.0, 0.0));
    for camera in [Camera::looking_at(eye, Vec3::ZERO), orthographic(eye, Vec3::ZERO, 3.0), level] {
        let view = &mut plain_view(camera, [24, 16]);
        let mut find = |expression| evaluate(&floor(), view, Stage::BeforeLighting, expression);
        let places = find("vec4f(ferrite_position(uv), ferrite_distance(uv))");
        let normals = find("vec4f(ferrite_normal(uv), 0.0)");
        let back =
            find("vec4f(ferrite_project(ferrite_position(uv)), ferrite_camera_position().y)");
        for (index, pixel) in pixels(view.size).enumerate() {
            let Some(distance) = floor_distance(view, pixel) else {
                assert_eq!((places[index].w, normals[index]), (1e9, Vec4::ZERO));
                continue;
            };
            let point = Ray::through(view, pixel).on_ground().unwrap();
            let tolerance = 2e-3 * distance;
            assert!(places[index].abs_diff_eq(point.extend(distance), tolerance), "{pixel:?}");
            assert!(normals[index].abs_diff_eq(Vec4::Y, 2e-3), "{}", normals[index]);
            let uv = (vec2(pixel.0 as f32, pixel.1 as f32) + 0.5) / vec2(24.0, 16.0);
            assert!(back[index].truncate().truncate().abs_diff_eq(uv, 1e-4), "{pixel:?}");
            assert!((back[index].z - distance).abs() < tolerance && back[index].w == 4.0);
        }
    }
}

#[test]
fn a_2d_shader_reads_the_surface_behind_its_own_pixels() {
    let wgsl = "fn effect(pixel: Pixel) -> vec4f {
        return vec4f(ferrite_distance(pixel.uv) / 20.0, ferrite_normal(pixel.uv).yz, 1.0);
    }";
    let effect = Effect::new(Shader::new("depth.wgsl", wgsl).unwrap());
    let camera = Camera::looking_at(vec3(0.0, 4.0, 4.0), Vec3::ZERO);
    let lower_half = Placement::Screen { position_px: vec2(0.0, 32.0), size_px: vec2(16.0, 32.0) };
    for (supersample, placement) in [(1, None), (2, None), (1, Some(lower_half))] {
        let mut view = plain_view(camera, [16, 64]);
        view.settings.supersample = supersample;
        match placement {
            Some(placement) => view.quads.push(Quad::new(effect.clone(), placement)),
            None => view.effects.push(effect.clone()),
        }
        let picture = draw(&floor(), &view);
        for pixel in pixels(view.size).filter(|&(_, y)| y >= 32) {
            let red = floor_distance(&view, pixel).unwrap() / 20.0 * 255.0;
            assert_near(picture.pixel(pixel.0, pixel.1), [red, 255.0, 0.0], 1.0);
        }
    }
}

#[test]
fn a_pass_reads_the_material_with_its_decals() {
    let mut scene = darkness();
    scene.objects.add(ground(Material::default().with(|material| {
        material.albedo = Color::linear(0.5, 0.25, 0.125);
        material.emission = Color::linear(3.0, 2.0, 1.0);
        material.roughness = 0.8;
        material.metalness = 0.4;
    })));
    scene.decals.add(Decal::new(Vec3::ZERO, Vec3::ONE).with(|decal| decal.roughness = Some(0.2)));
    let view = &mut plain_view(from_above(9.0), [9, 9]);
    let mut find = |expression| evaluate(&scene, view, Stage::BeforeLighting, expression);
    let colors = find("vec4f(ferrite_albedo(uv), ferrite_roughness(uv))");
    assert!(colors[0].abs_diff_eq(Vec4::new(0.5, 0.25, 0.125, 0.8), 0.005), "{}", colors[0]);
    assert!((colors[4 * 9 + 4].w - 0.2).abs() < 0.005);
    let glow = find("vec4f(ferrite_emission(uv), ferrite_metalness(uv))")[0];
    assert!(glow.abs_diff_eq(Vec4::new(3.0, 2.0, 1.0, 0.4), 0.005), "{glow}");
}

#[test]
fn each_stage_offers_the_picture_that_it_names() {
    // A floor of albedo 0.5 under a sky of 4 gives 2. Black glass of alpha 0.75 leaves 0.5 of that.
    let mut scene = darkness().with(|scene| scene.sky = Sky::uniform(Color::WHITE * 4.0));
    scene.objects.add(ground(matte(Color::linear(0.5, 0.5, 0.5))));
    let mut glass = unlit(Color::BLACK.with_alpha(0.75));
    glass.alpha_mode = AlphaMode::Blend;
    scene.objects.add(ground(glass).with(|glass| glass.transform.w_axis.y = 1.0));
    let view = &mut plain_view(from_above(1.0), [2, 2]);
    let expected = [
        (Stage::BeforeLighting, "source(uv)", 0.5),
        (Stage::BeforeTransparents, "source(uv)", 2.0),
        (Stage::BeforeTransparents, "ferrite_light(uv)", 2.0),
        (Stage::BeforeToneMap, "source(uv)", 0.5),
        (Stage::AfterToneMap, "source(uv)", srgb_byte(0.5) / 255.0),
        (Stage::AfterToneMap, "ferrite_light(uv)", 0.5),
    ];
    for (stage, expression, red) in expected {
        let found = evaluate(&scene, view, stage, expression)[0].x;
        assert!((found / red - 1.0).abs() < 0.02, "{stage:?}, {expression}: {found}");
    }
}

#[test]
fn motion_is_there_for_a_pass_that_asks() {
    let mut scene = darkness();
    let slab = Object::new(Model::cube(), Mat4::from_scale(vec3(9.0, 1.0, 9.0)));
    let slab = scene.objects.add(slab.with(|slab| slab.dynamic = true));
    let view = &mut plain_view(from_above(4.0), [4, 4]);
    let motion = "vec4f(ferrite_motion(uv), 0.0, 0.0)";
    evaluate(&scene, view, Stage::BeforeToneMap, motion);
    // The view is 4 m square, with +X on the right and +Z down.
    scene.objects[slab].transform.w_axis += Vec4::new(1.0, 0.0, 0.5, 0.0);
    let moved = evaluate(&scene, view, Stage::BeforeToneMap, motion)[5].truncate().truncate();
    assert!(moved.abs_diff_eq(Vec2::new(0.25, 0.125), 1e-3), "{moved}");
}

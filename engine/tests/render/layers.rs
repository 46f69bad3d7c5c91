//! Sheen, anisotropy, iridescence, translucency and the layers' maps, against their formulas.

use std::f32::consts::PI;

use base64::prelude::*;
use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Material, Model};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::Show;
use ferrite::scene::{Decal, Object, Scene};
use serde_json::json;

use crate::sets::*;
use crate::support::*;

/// A sheet of it, under a sun of 1 from `toward`.
fn sunlit(material: Material, toward: Vec3) -> Scene {
    let mut scene = darkness();
    scene.sun.intensity = 1.0;
    scene.sun.color = Color::WHITE;
    scene.sun.direction = -toward;
    scene.objects.add(sheet(Vec3::ZERO, 2.0, material));
    scene
}

/// From straight above. The G-buffer, the forward pass and the path tracer must all agree.
#[track_caller]
fn seen(material: &Material, toward: Vec3) -> Vec3 {
    let view = plain_view(from_above(1.0), [2, 2]);
    let scene = sunlit(material.clone(), toward);
    let deferred = Still::of(&scene, &view).mean();
    let tolerance = 0.03 * deferred.max_element() + 1e-4;
    assert_light(
        Still::of(&scene, &traced_view(view.camera, view.size, 16)).mean(),
        deferred,
        tolerance,
    );

    let blended = material.clone().with(|material| {
        material.alpha_mode = AlphaMode::Blend;
        material.albedo.0.w = 0.5;
    });
    assert_light(Still::of(&sunlit(blended, toward), &view).mean() * 2.0, deferred, tolerance);
    deferred
}

fn texel(values: [u8; 4]) -> Option<Map> {
    Some(Map::new(solid(values)))
}

fn leaning(degrees: f32, way: Vec3) -> Vec3 {
    Vec3::Y * degrees.to_radians().cos() + way * degrees.to_radians().sin()
}

#[test]
fn sheen_follows_the_charlie_lobe_with_its_maps() {
    let velvet = matte(Color::BLACK).with(|material| {
        material.sheen_color = Color::linear(1.0, 1.0, 0.0);
        material.sheen_color_map = texel([255, 188, 255, 255]);
        material.sheen_roughness = 1.0;
        material.sheen_roughness_map = texel([0, 0, 0, 204]);
    });
    let sharpness = 1.0 / 0.8_f32.powi(2);
    let density = (2.0 + sharpness) * 30_f32.to_radians().sin().powf(sharpness) / (2.0 * PI);
    let expected = vec3(1.0, 0.5, 0.0) * density / 4.0 * 0.5;
    assert_light(seen(&velvet, leaning(60.0, Vec3::X)), expected, 0.0005);
}

#[test]
fn anisotropy_stretches_the_highlight_along_the_tangent_as_it_is_turned() {
    let brushed = |degrees: f32, map| {
        metal(0.3).with(|material| {
            material.anisotropy = 0.8;
            material.anisotropy_degrees = degrees;
            material.anisotropy_map = map;
        })
    };
    // KHR_materials_anisotropy, with the light 30 degrees along one axis.
    let lobe = |along: f32, across: f32| {
        let (sine, cosine) = 15_f32.to_radians().sin_cos();
        let density =
            1.0 / (PI * along * across * ((sine / along).powi(2) + cosine.powi(2)).powi(2));
        let to_light = 30_f32.to_radians().cos();
        density * to_light / (2.0 * (to_light + (0.5 * along).hypot(to_light)))
    };
    let wide = 0.09 + 0.91 * 0.64;
    let [by_x, by_z] = [Vec3::X, Vec3::Z].map(|way| leaning(30.0, way));
    assert_light(seen(&brushed(0.0, None), by_x), lobe(wide, 0.09), 0.04);
    assert_light(seen(&brushed(0.0, None), by_z), lobe(0.09, wide), 0.002);
    assert_light(seen(&brushed(90.0, None), by_z), lobe(wide, 0.09), 0.04);
    assert_light(seen(&brushed(0.0, texel([128, 255, 255, 255])), by_z), lobe(wide, 0.09), 0.04);
    // Anticlockwise from the picture's right is toward its top, which is -Z.
    let diagonal = leaning(30.0, vec3(1.0, 0.0, -1.0).normalize());
    assert_light(seen(&brushed(45.0, None), diagonal), lobe(wide, 0.09), 0.04);
}

#[test]
fn a_film_reflects_as_airys_sum_says() {
    let green_of = |nanometres: f32| {
        let filmed = Material::default().with(|material| {
            material.albedo = Color::BLACK;
            material.roughness = 0.0;
            material.iridescence = 1.0;
            material.iridescence_ior = 2.0;
            material.iridescence_thickness_nm = [0.0, 2.0 * nanometres];
            material.iridescence_thickness_map = texel([0, 128, 0, 255]);
        });
        let scene = furnace().with(|scene| _ = scene.objects.add(ground(filmed)));
        Still::of(&scene, &plain_view(from_above(1.0), [2, 2])).mean().y
    };
    for nanometres in [35.0, 68.0, 136.0] {
        let [top, bottom]: [f32; 2] = [-1.0 / 3.0, 0.5 / 3.5];
        let swing = 2.0 * top * bottom * (4.0 * PI * 2.0 * nanometres / 545.0).cos();
        let airy = (top * top + bottom * bottom + swing) / (1.0 + (top * bottom).powi(2) + swing);
        let found = green_of(nanometres);
        assert!((found - airy).abs() < 0.015, "{nanometres} nm: {found}, not {airy}");
    }
}

#[test]
fn a_leaf_passes_its_share_of_the_light_behind_it() {
    let leaf = matte(Color::WHITE).with(|material| {
        material.diffuse_transmission = 0.4;
        material.diffuse_transmission_color = Color::linear(0.25, 1.0, 0.0);
    });
    assert_light(seen(&leaf, leaning(120.0, Vec3::X)), vec3(0.25, 1.0, 0.0) * 0.2 / PI, 0.002);
    assert_light(seen(&leaf, Vec3::Y), 0.6 / PI, 0.002);
}

#[test]
fn maps_of_the_coat_and_of_specular_act_as_their_factors_do() {
    let toward = leaning(20.0, Vec3::X);
    let black = Material::default().with(|material| material.albedo = Color::BLACK);
    let by_factors = black.clone().with(|material| {
        material.specular = 0.6;
        material.specular_color = Color::linear(1.0, 0.503, 0.0);
        material.coat = 0.4;
        material.coat_roughness = 0.6;
    });
    let by_maps = black.with(|material| {
        material.specular_map = texel([0, 0, 0, 153]);
        material.specular_color_map =
            Some(Map::new(Image::from_fn([4, 2], |_, _| [255, 188, 0, 0])));
        material.coat = 1.0;
        material.coat_map = texel([102, 0, 0, 0]);
        material.coat_roughness = 1.0;
        material.coat_roughness_map = texel([0, 153, 0, 0]);
    });
    assert_light(seen(&by_maps, toward), seen(&by_factors, toward), 0.0005);
}

#[test]
fn a_coat_has_its_own_normal() {
    let coated = matte(Color::BLACK).with(|material| {
        material.coat = 1.0;
        material.coat_roughness = 0.4;
    });
    // Twenty degrees toward the picture's right.
    let tilt = || texel([171, 128, 247, 255]);
    let peak = 0.04 / (4.0 * PI * 0.16 * 0.16);
    let over_bumps = coated.clone().with(|material| material.normal_map = tilt());
    assert_light(seen(&over_bumps, Vec3::Y), peak, 0.004);
    let bumpy = coated.with(|material| material.coat_normal_map = tilt());
    assert_light(seen(&bumpy, leaning(40.0, Vec3::X)), peak / 20_f32.to_radians().cos(), 0.005);
}

#[test]
fn a_layered_material_takes_decals_and_a_plain_one_pays_no_pass() {
    let view = plain_view(from_above(1.0), [2, 2]);
    let has_pass =
        |scene: &Scene| passes(scene, &view).iter().any(|(name, _)| name == "material layers");
    assert!(!has_pass(&sunlit(matte(Color::BLACK), Vec3::Y)));

    let velvet =
        matte(Color::BLACK).with(|material| material.sheen_color = Color::linear(0.0, 0.0, 1.0));
    let mut scene = sunlit(velvet, Vec3::Y);
    scene
        .decals
        .add(Decal::new(Vec3::ZERO, Vec3::splat(2.0)).with(|it| it.albedo = Some(Color::WHITE)));
    assert!(has_pass(&scene));
    assert_light(Still::of(&scene, &view).mean(), 1.0 / PI, 0.005);
    assert_eq!(
        draw(&scene, &showing(Show::Layers, view.camera, [2, 2])).pixel(0, 0),
        [0, 255, 0, 255]
    );
}

#[test]
fn a_skin_under_a_mirrored_joint_keeps_its_normal_maps_up() {
    let floats: [&[f32]; 5] = [
        &[-4.0, 0.0, 4.0, 4.0, 0.0, 4.0, 0.0, 0.0, -4.0],
        &[0.0, 1.0, 0.0].repeat(3),
        &[1.0, 0.0, 0.0, 1.0].repeat(3),
        &[1.0, 0.0, 0.0, 0.0].repeat(3),
        &[0.0; 6],
    ];
    let bytes = floats.concat().iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let accessor = |offset: usize, kind: &str, component: u32| {
        json!({
            "bufferView": 0, "byteOffset": offset,
            "type": kind, "componentType": component, "count": 3,
        })
    };
    let attributes = json!({
        "POSITION": 0, "NORMAL": 1, "TANGENT": 2, "WEIGHTS_0": 3, "TEXCOORD_0": 4, "JOINTS_0": 5,
    });
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [{ "mesh": 0, "skin": 0 }, { "scale": [-1, 1, 1] }],
        "skins": [{ "joints": [1] }],
        "meshes": [{ "primitives": [{ "attributes": attributes }] }],
        "accessors": [
            accessor(0, "VEC3", 5126),
            accessor(36, "VEC3", 5126),
            accessor(72, "VEC4", 5126),
            accessor(120, "VEC4", 5126),
            accessor(168, "VEC2", 5126),
            accessor(168, "VEC4", 5121),
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{
            "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes)),
            "byteLength": bytes.len(),
        }],
    });
    let model = Model::from_bytes("mirrored.gltf", document.to_string().as_bytes()).unwrap();
    // Leaning right and up. The mirror turns the first to the left, and leaves the second.
    let bumpy =
        matte(Color::WHITE).with(|material| material.normal_map = texel([189, 204, 209, 255]));
    let expected = vec3(-0.48, 0.64, -0.6);
    let mut scene = darkness();
    scene.sun.intensity = PI;
    scene.sun.color = Color::WHITE;
    scene.sun.direction = -expected;
    scene.objects.add(Object::new(model.into(), Mat4::IDENTITY).with_material(bumpy));
    for view in [plain_view(from_above(1.0), [2, 2]), traced_view(from_above(1.0), [2, 2], 4)] {
        assert_light(Still::of(&scene, &view).mean(), 1.0, 0.01);
    }
}

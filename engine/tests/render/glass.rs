//! Transparency in any order, and glass that tints, absorbs, bends and blurs.

use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Material, Model};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::{Show, View};
use ferrite::scene::{Camera, Light, Object, Particle, ParticleShape, Scene};

use crate::sets::*;
use crate::support::*;

/// What one face of glass lets in, head-on.
const ENTERING: f32 = 0.96;

fn refracting(camera: Camera, size: [u32; 2]) -> View {
    plain_view(camera, size).with(|view| view.settings.transparency.refraction = true)
}

fn veil(color: Vec3, alpha: f32) -> Material {
    unlit(Color(color.extend(alpha))).with(|material| material.alpha_mode = AlphaMode::Blend)
}

fn over_white() -> Scene {
    darkness().with(|scene| _ = scene.objects.add(ground(unlit(Color::WHITE))))
}

#[test]
fn two_crossing_sheets_are_each_in_front_where_they_are_whichever_is_drawn_first() {
    let tilted = |angle: f32, color| {
        let transform = Mat4::from_translation(Vec3::Y) * Mat4::from_rotation_z(angle);
        Object::new(Model::plane(), transform).with_material(veil(color, 0.6))
    };
    let mut sheets = [tilted(0.4, Vec3::X), tilted(-0.4, Vec3::Z)];
    for _ in 0..2 {
        let mut scene = over_white();
        sheets.reverse();
        sheets.iter().for_each(|sheet| _ = scene.objects.add(sheet.clone()));
        let still = Still::of(&scene, &refracting(from_above(1.0), [16, 16]));
        let over = |front: Vec3, back: Vec3| 0.6 * front + 0.4 * (0.6 * back + 0.4);
        assert_light(still.at(Vec3::X * 0.25), over(Vec3::X, Vec3::Z), 0.003);
        assert_light(still.at(Vec3::X * -0.25), over(Vec3::Z, Vec3::X), 0.003);
    }
}

#[test]
fn many_layers_give_one_picture_in_any_order_and_let_the_right_share_through() {
    let mut layers: Vec<_> =
        (1..6).map(|level| (level as f32, vec3(level as f32 / 5.0, 0.5, 0.0))).collect();
    let mut picture = |turn| {
        layers.rotate_left(turn);
        let mut scene = over_white();
        for &(height, color) in &layers {
            scene.objects.add(sheet(Vec3::Y * height, 4.0, veil(color, 0.3)));
        }
        Still::of(&scene, &refracting(from_above(1.0), [2, 2])).mean()
    };
    let first = picture(0);
    assert_light(picture(2), first, 0.002);
    let through = 0.7_f32.powi(5);
    assert_light(first.with_x(0.0), vec3(0.0, 0.5 + 0.5 * through, through), 0.003);
}

#[test]
fn a_blend_whose_alpha_is_full_is_opaque_and_hides_itself() {
    let mut scene = darkness();
    let solid = |color: Vec3| veil(color, 1.0);
    // By their centres, the far and wide one would be drawn last.
    scene.objects.add(block(vec3(0.0, 2.0, 0.0), vec3(4.0, 1.0, 4.0), solid(Vec3::Z)));
    scene.objects.add(block(vec3(0.0, 1.0, 0.0), vec3(0.5, 4.0, 0.5), solid(Vec3::X)));
    assert_light(
        Still::of(&scene, &plain_view(from_above(2.0), [8, 8])).at(Vec3::ZERO),
        Vec3::X,
        0.0,
    );
}

#[test]
fn thin_glass_tints_by_its_colour_and_thick_glass_by_beer_and_lambert() {
    let amber = vec3(0.9, 0.4, 0.1);
    let mut scene = over_white();
    let pane = glass().with(|material| material.albedo = Color(amber.extend(1.0)));
    scene.objects.add(sheet(vec3(-1.0, 1.0, 0.0), 1.5, pane));
    let ruby = glass().with(|material| {
        material.thickness = 1.0;
        material.attenuation_color = Color(amber.extend(1.0));
        material.attenuation_distance = Some(0.75);
    });
    scene.objects.add(block(vec3(1.0, 1.0, 0.0), Vec3::splat(1.5), ruby));
    let mut view = refracting(from_above(4.0), [8, 8]);
    let mut traced = traced_view(view.camera, view.size, 256);
    traced.settings.reference.bounces = 0;
    for view in [&view, &traced] {
        let still = Still::of(&scene, view);
        assert_light(still.at(vec3(-1.2, 0.0, 0.2)), amber * ENTERING, 0.02);
        assert_light(still.at(vec3(1.2, 0.0, 0.2)), amber * amber * ENTERING * ENTERING, 0.02);
    }
    view.settings.show = Show::Transparency;
    assert_near(draw(&scene, &view).pixel(1, 4), (amber * ENTERING * 255.0).to_array(), 2.0);
}

/// Glass from y = 0 to 1, on a floor that is white where x > 0.
fn slab_on_an_edge(change: impl FnOnce(&mut Material)) -> Scene {
    let mut scene = darkness();
    scene.objects.add(sheet(vec3(50.0, -0.001, 0.0), 100.0, unlit(Color::WHITE)));
    let slab = glass().with(|material| material.thickness = 1.0).with(change);
    let transform = Mat4::from_translation(Vec3::Y * 0.5);
    scene.objects.add(Object::new(Model::cube(), transform).with_material(slab));
    scene
}

/// Where on the slab's top each colour's edge is seen, from 45 degrees toward +X.
fn edges(scene: &Scene, view: &View) -> Vec3 {
    let still = Still::of(scene, view);
    let row = (0..900).map(|step| still.at(vec3(step as f32 / 1000.0 - 0.45, 1.0, 0.0)));
    let white = still.at(vec3(0.45, 1.0, 0.0));
    0.45 - row.map(|light| light / white).sum::<Vec3>() / 1000.0
}

#[test]
fn glass_bends_by_snells_law_and_parts_the_colours() {
    let view = refracting(orthographic(vec3(3.0, 4.0, 0.0), Vec3::Y, 2.0), [8, 256]);
    let shift = |ior: f32| (0.5_f32.sqrt() / ior).asin().tan();
    // It is taken to be as deep along the ray as it is thick.
    let expected = |ior: f32| {
        let sine = 0.5_f32.sqrt() / ior;
        sine + (1.0 - (1.0 - sine * sine).sqrt())
    };
    for ior in [2.0, 2.4] {
        let scene = slab_on_an_edge(|material| material.ior = ior);
        assert_light(edges(&scene, &view), expected(ior), 0.02);
        let traced = traced_view(view.camera, view.size, 32);
        assert_light(edges(&scene, &traced), shift(ior), 0.03);
    }
    let scene = slab_on_an_edge(|material| {
        material.ior = 2.4;
        material.dispersion = 10.0;
    });
    let parted = edges(&scene, &view);
    assert!(parted.x > parted.y + 0.03 && parted.y > parted.z + 0.03, "{parted}");
}

#[test]
fn rough_glass_blurs_what_is_behind_it_and_keeps_its_light() {
    let stripes =
        Image::from_fn([32, 1], |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let mut map = Map::new(stripes);
    map.nearest = true;
    let floor = unlit(Color::WHITE).with(|material| material.albedo_map = Some(map));
    let contrast_and_mean = |roughness: f32| {
        let mut scene = darkness();
        scene.objects.add(sheet(Vec3::ZERO, 4.0, floor.clone()));
        scene.objects.add(sheet(Vec3::Y, 4.0, glass().with(|pane| pane.roughness = roughness)));
        let still = Still::of(&scene, &refracting(from_above(4.0), [64, 64]));
        let difference = still.at(Vec3::X * 0.03).x - still.at(Vec3::X * 0.16).x;
        (difference.abs(), still.mean())
    };
    let (sharp, _) = contrast_and_mean(0.0);
    let (blurred, mean) = contrast_and_mean(0.7);
    assert!(sharp > 0.9 && blurred < 0.05, "{sharp} and {blurred}");
    assert_light(mean, 0.5 * ENTERING, 0.02);
}

#[test]
fn over_nothing_glass_keeps_its_hue_and_is_neither_solid_nor_invisible() {
    let mut scene = furnace();
    scene.objects.add(ground(glass().with(|pane| pane.albedo = Color::linear(0.9, 0.6, 0.4))));
    let mut view = refracting(from_above(1.0), [2, 2]);
    let mut traced = traced_view(view.camera, view.size, 128);
    for view in [&mut view, &mut traced] {
        view.clear = Some(Color::TRANSPARENT);
        let light = Still::of(&scene, view).pixels[0];
        let over_white = light.truncate() + (1.0 - light.w);
        assert_light(over_white, vec3(0.9, 0.6, 0.4) * ENTERING + 0.04, 0.02);
        assert!((0.6..0.8).contains(&light.w), "{light}");
    }
}

#[test]
fn a_veil_casts_as_much_shadow_as_it_is_opaque() {
    let mut scene = darkness();
    scene.sun.intensity = 1.0;
    scene.sun.direction = Vec3::NEG_Y;
    scene.objects.add(ground(matte(Color::WHITE)));
    let veil = scene.objects.add(sheet(Vec3::Y * 20.0, 8.0, veil(Vec3::ONE, 0.5)));
    let mut view = showing(Show::Shadow, from_above(1.0), [4, 4]);
    view.settings.shadows.enabled = true;
    assert_eq!(draw(&scene, &view).pixel(1, 1)[0], 255);
    view.settings.transparency.shadows = true;
    assert_near(draw(&scene, &view).pixel(1, 1), [127.5], 2.0);
    scene.objects[veil].tint = Color::WHITE.with_alpha(0.5);
    assert_near(draw(&scene, &view).pixel(1, 1), [191.0], 2.0);
}

#[test]
fn a_particle_behind_a_veil_is_dimmed_by_it() {
    let mut scene = darkness();
    scene.objects.add(sheet(Vec3::Y * 2.0, 8.0, veil(Vec3::ZERO, 0.75)));
    for (x, height) in [(-1.0, 1.0), (1.0, 3.0)] {
        let spark = Particle::new(vec3(x, height, 0.0), 1.5, Color::WHITE, 9.0);
        scene.particles.add(spark.with(|spark| spark.shape = ParticleShape::Spark));
    }
    let still = Still::of(&scene, &refracting(from_above(4.0), [32, 32]));
    assert_light(still.at(Vec3::NEG_X), still.at(Vec3::X) / 4.0, 0.01);
    assert!(still.at(Vec3::X).x > 0.9);
}

#[test]
fn in_the_locker_glass_is_as_dark_as_at_its_true_size() {
    let tinted = glass().with(|material| {
        material.thickness = 1.0;
        material.attenuation_color = Color::linear(1.0, 0.25, 0.25);
        material.attenuation_distance = Some(1.0);
    });
    let subject = Subject::new(Model::cube(), vec![tinted.into()]);
    let recipe = Recipe::default().with(|recipe| {
        recipe.size = [16, 16];
        recipe.yaw = 0.0;
        recipe.pitch = 0.0;
    });
    let picture = Locker::default().capture(&mut renderer(), &subject, &recipe).unwrap();
    // A quarter of the green gets through a metre, less what each face and the body keep.
    let alpha = 1.0 - 0.25 * ENTERING * ENTERING * 0.75;
    assert!(
        (f32::from(picture.pixel(8, 8)[3]) - 255.0 * alpha).abs() < 3.0,
        "{:?}",
        picture.pixel(8, 8)
    );
}

#[test]
fn a_frosted_sheet_glows_before_a_lamp() {
    let mut scene = darkness();
    scene.objects.add(sheet(Vec3::ZERO, 4.0, glass().with(|pane| pane.roughness = 0.7)));
    scene.lights.add(Light::point(Vec3::NEG_Y, Color::WHITE, 1.0, 50.0));
    let peak = 1.0 / (4.0 * std::f32::consts::PI * 0.7_f32.powi(4));
    let camera = from_above(0.02);
    for view in [refracting(camera, [2, 2]), traced_view(camera, [2, 2], 16)] {
        assert_light(Still::of(&scene, &view).mean(), peak * 0.97, 0.01);
    }
}

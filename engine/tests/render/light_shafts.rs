//! Lit fog, against the integral of single scattering.

use std::f32::consts::PI;

use ferrite::Color;
use ferrite::glam::{Vec3, vec3};
use ferrite::render::{Show, View};
use ferrite::scene::{Light, Scene};

use crate::sets::*;
use crate::support::*;

const DENSITY: f32 = 0.05;
const FOG: f32 = 0.5;

/// Henyey and Greenstein's, with a mean cosine of a half.
fn phase(cosine: f32) -> f32 {
    0.75 / (4.0 * PI * (1.25 - cosine).powf(1.5))
}

/// Ten metres of even fog before a black wall, with a roof over the left half.
fn foggy() -> (Scene, View) {
    let mut scene = darkness();
    scene.fog.density = DENSITY;
    scene.fog.falloff = 0.0;
    scene.fog.color = grey(FOG);
    scene.objects.add(block(Vec3::Z * -10.5, vec3(40.0, 2.0, 1.0), unlit(Color::BLACK)));
    scene.objects.add(block(vec3(-10.0, 1.5, -5.0), vec3(20.0, 0.1, 12.0), unlit(Color::BLACK)));
    let mut view = plain_view(orthographic(Vec3::ZERO, Vec3::NEG_Z, 1.0), [65, 9]);
    view.settings.light_shafts.enabled = true;
    view.settings.shadows.enabled = true;
    view.settings.shadows.resolution = 256;
    view.settings.lamp_shadows.enabled = true;
    view.settings.lamp_shadows.atlas = 1024;
    (scene, view)
}

fn check(scene: &Scene, view: &View, scattered: f32) {
    let mut traced = traced_view(view.camera, view.size, 64);
    traced.settings.light_shafts.enabled = true;
    let unlit_fog = FOG * (1.0 - (-DENSITY * 10.0).exp());
    for view in [view, &traced] {
        let still = Still::of(scene, view);
        assert_light(still.at(vec3(2.0, 0.0, -5.0)), unlit_fog + scattered, 0.06 * scattered);
        assert_light(still.at(vec3(-3.0, 0.0, -5.0)), unlit_fog, 0.002);
    }
}

#[test]
fn the_sun_lights_the_fog_except_in_shadow() {
    let (mut scene, mut view) = foggy();
    scene.sun.intensity = 20.0;
    scene.sun.color = Color::WHITE;
    scene.sun.direction = Vec3::NEG_Y;
    scene.sun.shadow_distance = 20.0;
    let scattered = 20.0 * FOG * phase(0.0) * (1.0 - (-DENSITY * 10.0).exp());
    check(&scene, &view, scattered);

    view.settings.show = Show::LightShafts;
    assert_near(draw(&scene, &view).pixel(50, 4), [srgb_byte(scattered); 3], 3.0);
}

#[test]
fn so_does_a_lamp() {
    let (mut scene, view) = foggy();
    let lamp = vec3(0.0, 3.0, -5.0);
    scene.lights.add(Light::point(lamp, Color::WHITE, 400.0, 100.0));
    let steps = (0..1000).map(|step| {
        let along = (step as f32 + 0.5) / 100.0;
        let toward = lamp - vec3(2.0, 0.0, -along);
        let arriving = 400.0 / toward.length_squared();
        arriving * FOG * DENSITY * phase(-toward.normalize().z) * (-DENSITY * along).exp() / 100.0
    });
    check(&scene, &view, steps.sum());
}

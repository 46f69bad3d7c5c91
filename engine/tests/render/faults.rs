//! What the renderer does when the device, or the numbers that it is given, let it down.

use ferrite::Color;
use ferrite::app::{App, Failure, Frame, Headless};
use ferrite::asset::{Material, Model};
use ferrite::glam::{Mat4, Vec3, Vec4};
use ferrite::render::{AntiAliasing, Effect, Error, GraphicsApi, Options, Quality};
use ferrite::render::{Renderer, Shader, View};
use ferrite::scene::{Decal, Light, Object, Particle, Scene, Spot};

use crate::sets::*;
use crate::support::*;

/// A scene and a view that use every pass.
fn everything() -> (Scene, View) {
    let (scene, camera) = world();
    (scene, View::new(camera, [48, 32]).with(|view| view.settings.shadows.resolution = 256))
}

fn own_renderer(change: impl FnOnce(&mut Options)) -> Renderer {
    let options = Options::default().with(|options| options.validation = true).with(change);
    Renderer::with_options(&options).unwrap().with(|renderer| renderer.set_profiling(true))
}

#[test]
fn a_lost_device_says_so_and_a_new_renderer_draws_the_same_scene() {
    let (scene, view) = everything();
    let mut lost = own_renderer(|_| {});
    lost.render(&scene, &view).unwrap();
    let before = lost.read(&view).unwrap();

    lost.gpu().device.destroy();
    for _ in 0..2 {
        assert!(matches!(lost.render(&scene, &view), Err(Error::DeviceLost(_))));
        assert!(matches!(lost.read(&view), Err(Error::DeviceLost(_))));
        assert!(matches!(lost.wait(), Err(Error::DeviceLost(_))));
    }
    assert_eq!(draw(&scene, &view).pixels(), before.pixels());
}

#[test]
fn an_interface_stops_with_a_message_when_its_device_is_lost() {
    struct Label;
    impl App for Label {
        fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
            frame.egui().root_ui(|ui| ui.label("Still here"));
            Ok(())
        }
    }
    let mut screen = Headless::new(own_renderer(|_| {}), [64, 32]);
    screen.frame(&mut Label, 0.1).and_then(|()| screen.read()).unwrap();
    screen.renderer.gpu().device.destroy();
    let message =
        screen.frame(&mut Label, 0.1).and_then(|()| screen.read()).err().unwrap().to_string();
    assert!(message.starts_with("the graphics device was lost"), "{message}");
}

#[test]
fn the_least_adapter_draws_the_same_picture_and_has_no_timings() {
    let (scene, mut view) = everything();
    let mut least = own_renderer(|options| options.baseline = true);
    // With motion, the G-buffer is at its widest.
    view.settings.anti_aliasing = AntiAliasing::Taa;
    least.render(&scene, &view).and_then(|()| least.wait()).unwrap();
    assert_eq!(least.read(&view).unwrap().pixels(), draw(&scene, &view).pixels());

    let profile = least.profile(&view).unwrap();
    assert!(profile.gpu_ms.is_none() && profile.passes.iter().all(|pass| pass.gpu_ms.is_none()));
    assert!(profile.passes.iter().any(|pass| pass.draws > 0));

    view.size = [8193, 8];
    assert!(
        least.render(&scene, &view).unwrap_err().to_string().contains("sides run from 1 to 8192")
    );
}

fn add_sphere(scene: &mut Scene, change: impl FnOnce(&mut Object)) {
    scene.objects.add(Object::new(Model::sphere(), Mat4::from_translation(Vec3::ONE)).with(change));
}

fn add_material(scene: &mut Scene, change: impl FnOnce(&mut Material)) {
    add_sphere(scene, |sphere| {
        *sphere = sphere.clone().with_material(Material::default().with(change))
    });
}

fn add_decal(scene: &mut Scene, change: impl FnOnce(&mut Decal)) {
    scene.decals.add(Decal::new(Vec3::ZERO, Vec3::splat(3.0)).with(change));
}

fn add_light(scene: &mut Scene, change: impl FnOnce(&mut Light)) {
    scene.lights.add(Light::point(Vec3::ONE, Color::WHITE, 1.0, 4.0).with(change));
}

fn add_particle(scene: &mut Scene, change: impl FnOnce(&mut Particle)) {
    scene.particles.add(Particle::new(Vec3::ONE, 1.0, Color::WHITE, 9.0).with(change));
}

fn grey(level: f32) -> Color {
    Color(Vec3::splat(level).extend(1.0))
}

/// One bad pixel would spread to all through bloom, and stay through temporal anti-aliasing.
#[test]
fn no_number_that_is_not_finite_reaches_the_picture() {
    type Poison = fn(&mut Scene, f32);
    let poisons: [(&str, Poison); 24] = [
        ("sun direction", |scene, bad| scene.sun.direction.x = bad),
        ("sun intensity", |scene, bad| scene.sun.intensity = bad),
        ("sun colour", |scene, bad| scene.sun.color = grey(bad)),
        ("shadow distance", |scene, bad| scene.sun.shadow_distance = bad),
        ("sky colour", |scene, bad| scene.sky.horizon = grey(bad)),
        ("sky intensity", |scene, bad| scene.sky.intensity = bad),
        ("sky rotation", |scene, bad| scene.sky.rotation_degrees = bad),
        ("fog density", |scene, bad| scene.fog.density = bad),
        ("fog height", |scene, bad| {
            scene.fog.density = 0.1;
            scene.fog.height = bad;
        }),
        ("tint", |scene, bad| add_sphere(scene, |it| it.tint = grey(bad))),
        ("flash", |scene, bad| add_sphere(scene, |it| it.flash = Color(Vec4::splat(bad)))),
        ("albedo", |scene, bad| add_material(scene, |it| it.albedo = grey(bad))),
        ("emission", |scene, bad| add_material(scene, |it| it.emission = grey(bad))),
        ("roughness", |scene, bad| add_material(scene, |it| it.roughness = bad)),
        ("index of refraction", |scene, bad| add_material(scene, |it| it.ior = bad)),
        ("coat", |scene, bad| add_material(scene, |it| it.coat = bad)),
        ("decal albedo", |scene, bad| add_decal(scene, |it| it.albedo = Some(grey(bad)))),
        ("decal emission", |scene, bad| add_decal(scene, |it| it.emission = Some(grey(bad)))),
        ("decal fade", |scene, bad| {
            add_decal(scene, |it| {
                it.emission = Some(Color::WHITE);
                it.depth_fade = bad;
            })
        }),
        ("light range", |scene, bad| add_light(scene, |it| it.range = bad)),
        ("light cone", |scene, bad| {
            add_light(scene, |it| it.spot = Some(Spot::default().with(|it| it.outer_degrees = bad)))
        }),
        ("particle colour", |scene, bad| add_particle(scene, |it| it.color = [grey(bad); 2])),
        ("particle size", |scene, bad| add_particle(scene, |it| it.size = [bad; 2])),
        ("particle velocity", |scene, bad| add_particle(scene, |it| it.velocity.x = bad)),
    ];
    let mut spoilt = Vec::new();
    for ((name, poison), bad) in
        poisons.into_iter().flat_map(|it| [(it, f32::NAN), (it, f32::INFINITY)])
    {
        let (mut scene, view) = everything();
        let mut renderer = renderer();
        poison(&mut scene, bad);
        match renderer.render(&scene, &view) {
            Ok(()) if renderer.read_light(&view).unwrap().iter().all(|light| light.is_finite()) => {
            }
            Err(Error::Setting(message)) if message.contains("finite") => {}
            outcome => spoilt.push(format!("{name} of {bad}: {outcome:?}")),
        }
    }
    assert_eq!(spoilt, [""; 0]);
}

#[test]
fn every_quality_fits_the_least_adapter_and_survives_an_empty_scene() {
    let (mut scene, mut view) = everything();
    scene.fog.density = 0.01;
    scene.sky = sky_with_a_disc().0;
    let layered = |material: Material| material.with(|material| material.anisotropy = 0.5);
    scene.objects.add(ball(layered(glass())));
    scene.objects.add(block(Vec3::NEG_X, Vec3::ONE, layered(metal(0.1))));
    view.settings.bounced_light.probes = 256;
    view.settings.lamp_shadows.atlas = 512;
    view.settings.reference.samples = 1;
    let mut least = own_renderer(|options| options.baseline = true);
    for scene in [&scene, &Scene::default()] {
        for quality in [Quality::Low, Quality::Medium, Quality::High, Quality::Reference] {
            view.settings.set_quality(quality);
            least.render(scene, &view).unwrap();
            let light = least.read_light(&view).unwrap();
            assert!(light.iter().all(|light| light.is_finite()), "{quality:?}");
            assert!(light.iter().any(|light| light.x > 0.1), "{quality:?}");
        }
    }
}

#[test]
fn a_shader_that_only_fxc_refuses_is_named_with_what_fxc_said() {
    let wgsl = "fn effect(pixel: Pixel) -> vec4f {
        var color = vec4f(0.0, 0.0, 0.0, 1.0);
        for (var lit = 0u; f32(lit) < pixel.uv.x * 3.0; lit++) { color[lit] = 1.0; }
        return color;
    }";
    let mut view = View::new(from_above(10.0), [3, 1]);
    view.effects.push(Effect::new(Shader::new("bars.wgsl", wgsl).unwrap()));
    let mut renderer = own_renderer(|_| {});
    let outcome = renderer.render(&Scene::default(), &view);
    if renderer.adapter().api == GraphicsApi::Dx12 {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("bars.wgsl") && message.contains("error X35"), "{message}");
    } else {
        outcome.unwrap();
        let bars = [[255, 0, 0, 255], [255, 255, 0, 255], [255; 4]];
        assert_eq!(renderer.read(&view).unwrap().pixels(), bars);
    }
}

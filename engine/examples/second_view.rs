//! Draws `second_view.png`: a camera overhead sees the scene, and its picture appears on a screen
//! in that scene and again in the corner.

use ferrite::Color;
use ferrite::asset::{Map, Material, Model, Shading};
use ferrite::glam::{Mat4, Quat, Vec3, vec2, vec3};
use ferrite::render::{Effect, Placement, Quad, Renderer, Settings, Shader, View};
use ferrite::scene::{Camera, Object, Scene};

const WORLD: u32 = 1;
const SCREEN: u32 = 2;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paint = |rgb| Material::default().with(|material| material.albedo = Color::hex(rgb));
    let mut scene = Scene::default();
    scene.objects.add(
        Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(400.0)))
            .with_material(paint(0x6f7f88)),
    );
    for (x, rgb) in [(-1.4, 0xe8503a), (0.0, 0xf2c14e), (1.4, 0x2fb8a8)] {
        scene.objects.add(
            Object::new(Model::sphere(), Mat4::from_translation(vec3(x, 0.5, 0.0)))
                .with_material(paint(rgb)),
        );
    }

    // The overhead view has its own size, selection and post chain.
    let mut overhead = View::new(Camera::looking_at(Vec3::Y * 4.0, Vec3::ZERO), [320, 180]);
    overhead.layers = WORLD;
    overhead.settings = Settings::plain().with(|settings| settings.supersample = 2);

    let screen = Material::default().with(|material| {
        material.shading = Shading::Unlit;
        material.albedo_map = Some(Map::new(overhead.texture()));
    });
    let upright = Quat::from_rotation_x(90_f32.to_radians());
    let place =
        Mat4::from_scale_rotation_translation(vec3(3.2, 1.0, 1.8), upright, vec3(0.0, 1.9, -2.0));
    scene.objects.add(
        Object::new(Model::plane(), place)
            .with_material(screen)
            .with(|object| object.layers = SCREEN),
    );

    let mut main = View::new(Camera::looking_at(vec3(2.0, 2.0, 5.0), Vec3::Y), [640, 360]);
    main.layers = WORLD | SCREEN;
    let corner = Placement::Screen { position_px: vec2(12.0, 12.0), size_px: vec2(160.0, 90.0) };
    let inset = Quad::new(Effect::new(Shader::builtin("sprite")?), corner);
    main.quads.push(inset.with(|quad| quad.texture = Some(overhead.texture())));

    let mut renderer = Renderer::new()?;
    renderer.render(&scene, &overhead)?;
    renderer.render(&scene, &main)?;
    Ok(renderer.read(&main)?.save("second_view.png")?)
}

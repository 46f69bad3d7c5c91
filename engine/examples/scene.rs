//! Draws a scene to `scene.png`: a floor, two shapes, a lamp and a wet patch.

use ferrite::Color;
use ferrite::asset::{Material, Model};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::{Renderer, View};
use ferrite::scene::{Camera, Decal, Light, Object, Scene};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paint = |rgb, roughness, metalness| {
        Material::default().with(|material| {
            material.albedo = Color::hex(rgb);
            material.roughness = roughness;
            material.metalness = metalness;
        })
    };
    let mut scene = Scene::default();
    let shapes = [
        (Model::plane(), Mat4::from_scale(Vec3::splat(400.0)), paint(0x2f7f78, 0.8, 0.0)),
        (Model::cube(), Mat4::from_translation(vec3(-1.0, 0.5, 0.0)), paint(0xe8eef2, 0.4, 0.0)),
        (Model::sphere(), Mat4::from_translation(vec3(0.8, 0.5, 0.3)), paint(0xf0a070, 0.2, 1.0)),
    ];
    for (model, transform, material) in shapes {
        scene.objects.add(Object::new(model, transform).with_material(material));
    }
    scene.lights.add(Light::point(vec3(0.0, 0.6, -1.5), Color::hex(0xff7030), 8.0, 5.0));

    // This decal names only roughness, so the floor keeps its colour and turns glossy.
    scene.decals.add(
        Decal::new(vec3(0.0, 0.0, 0.5), vec3(1.5, 0.4, 2.0))
            .with(|decal| decal.roughness = Some(0.1)),
    );

    let view = View::new(Camera::looking_at(vec3(1.5, 2.0, 4.5), vec3(0.0, 0.4, 0.0)), [640, 360]);
    let mut renderer = Renderer::new()?;
    renderer.render(&scene, &view)?;
    Ok(renderer.read(&view)?.save("scene.png")?)
}

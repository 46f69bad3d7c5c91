//! Draws `mesh.png`: a sheet made from vertices, which ripples from frame to frame, and a ball that
//! a ray cast keeps on it.

use ferrite::Color;
use ferrite::asset::{Material, Mesh, Model};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::{Renderer, View};
use ferrite::scene::{Camera, Object, Ray, Scene};

/// Vertices along each side.
const SIDE: u32 = 128;
const BALL_RADIUS: f32 = 0.3;
/// The rays look at layer 1, so they pass through the ball.
const BALL_LAYER: u32 = 2;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::default();
    scene.sun.direction = vec3(0.8, -0.6, -0.2);
    scene.sun.shadow_distance = 20.0;
    let floor = Mat4::from_translation(Vec3::NEG_Y * 0.6) * Mat4::from_scale(Vec3::splat(400.0));
    scene.objects.add(Object::new(Model::plane(), floor).with_material(paint(0x9aa3ad, 0.9)));

    let mut mesh = grid(5.0);
    let mut sheet = Object::new(Model::from_mesh(&mesh, paint(0xffffff, 0.3))?, Mat4::IDENTITY);
    sheet.dynamic = true;
    let sheet = scene.objects.add(sheet);

    let mut ball = Object::new(Model::sphere(), Mat4::IDENTITY).with_material(paint(0xff7030, 0.2));
    ball.dynamic = true;
    ball.layers = BALL_LAYER;
    let ball = scene.objects.add(ball);

    let camera = Camera::looking_at(vec3(3.4, 3.2, 4.6), vec3(0.2, -0.6, 0.2));
    let mut view = View::new(camera, [960, 540]);
    view.layers |= BALL_LAYER;
    let mut renderer = Renderer::new()?;
    for frame in 0..30 {
        ripple(&mut mesh, frame as f32 / 60.0);
        scene.objects[sheet].set_mesh(&mesh)?;

        if let Some(hit) = scene.cast_ray(Ray::new(vec3(1.3, 5.0, 0.2), Vec3::NEG_Y)) {
            let center = hit.position + hit.normal * BALL_RADIUS;
            scene.objects[ball].transform =
                Mat4::from_translation(center) * Mat4::from_scale(Vec3::splat(2.0 * BALL_RADIUS));
        }
        renderer.render(&scene, &view)?;
    }
    Ok(renderer.read(&view)?.save("mesh.png")?)
}

fn paint(rgb: u32, roughness: f32) -> Material {
    Material::default().with(|material| {
        material.albedo = Color::hex(rgb);
        material.roughness = roughness;
    })
}

/// A level square that faces up.
fn grid(metres: f32) -> Mesh {
    let across = |step: u32| (step as f32 / (SIDE - 1) as f32 - 0.5) * metres;
    let positions = (0..SIDE * SIDE).map(|at| vec3(across(at % SIDE), 0.0, across(at / SIDE)));
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE != SIDE - 1);
    let indices = cells.flat_map(|at| [at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1]);
    Mesh::new(positions, indices)
}

/// Rings spread from the middle, and their crests are paler.
fn ripple(mesh: &mut Mesh, seconds: f32) {
    mesh.colors.clear();
    for position in &mut mesh.positions {
        let radius = position.with_y(0.0).length();
        let wave = (radius * 5.0 - seconds * 2.0).cos();
        position.y = wave * 0.3 / (1.0 + radius * radius * 0.6);
        let paleness = (0.5 + position.y * 2.0).clamp(0.0, 1.0).powi(2);
        mesh.colors.push(Color(Color::hex(0x0a4f7a).0.lerp(Color::hex(0x58dcd0).0, paleness)));
    }
    mesh.smooth_normals();
}

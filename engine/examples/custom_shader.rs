//! Draws `custom_shader.png`: a scene through a 2D shader of our own, which prints it in halftone
//! dots.

use ferrite::asset::Model;
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::{Effect, Renderer, Shader, View};
use ferrite::scene::{Camera, Object, Scene};

/// `Shader::open` would read this from a file, and follow its edits.
const HALFTONE: &str = "
struct Parameters {
    pitch_px: f32, // 8 in 3..32
    ink: vec3f, // 0.05 0.1 0.25
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let cell = pixel.uv * pixel.resolution / parameters.pitch_px;
    let color = source((floor(cell) + 0.5) * parameters.pitch_px / pixel.resolution);
    let radius = 0.6 * sqrt(1.0 - min(dot(color.rgb, vec3f(0.3, 0.6, 0.1)), 1.0));
    let paper = saturate((distance(fract(cell), vec2f(0.5)) - radius) * parameters.pitch_px + 0.5);
    return vec4f(mix(parameters.ink, vec3f(0.98, 0.95, 0.88), paper), 1.0) * color.a;
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::default();
    scene.objects.add(Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(400.0))));
    scene.objects.add(Object::new(Model::sphere(), Mat4::from_translation(Vec3::Y * 0.5)));

    let mut halftone = Effect::new(Shader::new("halftone.wgsl", HALFTONE)?);
    halftone.set("pitch_px", &[6.0])?;
    let mut view = View::new(Camera::looking_at(vec3(-1.6, 1.0, 1.4), Vec3::Y * 0.4), [640, 360]);
    view.effects.push(halftone);

    let mut renderer = Renderer::new()?;
    renderer.render(&scene, &view)?;
    Ok(renderer.read(&view)?.save("custom_shader.png")?)
}

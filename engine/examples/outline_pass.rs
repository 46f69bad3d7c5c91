//! Ink outlines from two passes of our own: a compute pass finds the edges, and a full-screen pass
//! draws them. Writes `outline_pass.png`, and prints what each pass cost.

use ferrite::Color;
use ferrite::asset::Model;
use ferrite::glam::{Mat4, Quat, Vec3, vec3};
use ferrite::render::{Pass, PassTarget, Renderer, Stage, TargetFormat, TargetSize, View};
use ferrite::scene::{Camera, Object, Scene};

/// `Pass::open` would read these from files, and follow their edits.
const EDGES: &str = "
    // The inverse of distance changes evenly across a flat surface, so a bend in it is an edge.
    fn edge_across(uv: vec2f, step: vec2f) -> f32 {
        let here = 1.0 / ferrite_distance(uv);
        let sides = 1.0 / ferrite_distance(uv - step) + 1.0 / ferrite_distance(uv + step);
        let silhouette = smoothstep(0.02, 0.04, abs(2.0 * here - sides) / max(here, 0.03));
        let turn = distance(ferrite_normal(uv - step), ferrite_normal(uv + step));
        return max(silhouette, smoothstep(0.6, 0.9, turn));
    }

    @compute @workgroup_size(8, 8)
    fn main(@builtin(global_invocation_id) id: vec3u) {
        let pixel = ferrite_pixel(id.xy);
        let step = 1.0 / pixel.resolution;
        let sideways = edge_across(pixel.uv, vec2f(step.x, 0.0));
        let upright = edge_across(pixel.uv, vec2f(0.0, step.y));
        ferrite_store(id.xy, vec4f(max(sideways, upright)));
    }";

const INK: &str = "
    struct Parameters {
        color: vec3f, // 0.01 0.01 0.03
        spread_px: f32, // 1 in 0..3
    }

    var edges: texture_2d<f32>;

    fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
        var cover = 0.0;
        for (var tap = 0.0; tap < 8.0; tap += 1.0) {
            let angle = radians(45.0 * tap);
            let offset = vec2f(cos(angle), sin(angle)) * parameters.spread_px / pixel.resolution;
            cover = max(cover, textureSample(edges, ferrite_sampler, pixel.uv + offset).r);
        }
        return mix(source(pixel.uv), vec4f(parameters.color, 1.0), cover);
    }";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let edges = PassTarget::new("edges", TargetFormat::Rgba16Float, TargetSize::Full);
    let mut find = Pass::new(Stage::BeforeLighting, "edges.wgsl", EDGES)?;
    find.output = Some(edges.clone());
    // Before the transparents, so that glass and smoke would lie over the lines.
    let mut ink = Pass::new(Stage::BeforeTransparents, "ink.wgsl", INK)?;
    ink.bind("edges", &edges)?;
    ink.set("spread_px", &[1.5])?;

    let mut view =
        View::new(Camera::looking_at(vec3(-2.8, 2.6, 4.6), vec3(-0.2, 0.9, 0.0)), [960, 540]);
    view.settings.supersample = 2;
    view.passes = vec![find, ink];

    let mut renderer = Renderer::new()?;
    renderer.set_profiling(true);
    renderer.render(&toys(), &view)?;
    renderer.wait()?;
    for pass in renderer.profile(&view).iter().flat_map(|profile| &profile.passes) {
        println!("{:20} {:8.3} ms", pass.name, pass.gpu_ms.unwrap_or(f32::NAN));
    }
    Ok(renderer.read(&view)?.save("outline_pass.png")?)
}

fn toys() -> Scene {
    let toys = [
        // The shape, its size, the middle of its base, its turn and its colour.
        (Model::plane(), vec3(9e3, 1.0, 9e3), Vec3::NEG_Y * 0.5, 0.0, 0xf4e9d0),
        (Model::cube(), vec3(0.7, 1.4, 0.7), vec3(-0.9, 0.0, -0.4), 0.0, 0x2aa9e0),
        (Model::cube(), vec3(0.7, 1.4, 0.7), vec3(0.9, 0.0, -0.4), 0.0, 0x2aa9e0),
        (Model::cube(), vec3(2.9, 0.45, 0.9), vec3(0.0, 1.4, -0.4), 0.0, 0xffc428),
        (Model::sphere(), Vec3::splat(0.8), vec3(0.6, 1.85, -0.4), 0.0, 0xf0503c),
        (Model::sphere(), Vec3::splat(1.2), vec3(1.5, 0.0, 1.5), 0.0, 0x58c470),
        (Model::cube(), Vec3::splat(0.8), vec3(-2.1, 0.0, 0.6), 0.5, 0xf0503c),
        (Model::cube(), Vec3::splat(0.5), vec3(-2.1, 0.8, 0.6), 1.1, 0xffffff),
    ];
    let mut scene = Scene::default();
    scene.sun.direction = vec3(0.6, -0.75, -0.45);
    scene.sun.shadow_distance = 20.0;
    for (model, size, base, turn, rgb) in toys {
        let center = base + Vec3::Y * size.y / 2.0;
        let place =
            Mat4::from_scale_rotation_translation(size, Quat::from_rotation_y(turn), center);
        scene.objects.add(Object::new(model, place).with(|toy| toy.tint = Color::hex(rgb)));
    }
    scene
}

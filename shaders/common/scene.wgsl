// What a 2D shader or a user's pass can ask about the opaque surface behind a point of the picture.
// Every name starts with "ferrite", to keep out of that shader's way.

struct FerriteCamera {
    // Jittered, and from positions relative to the camera.
    clip_from_relative: mat4x4f,
    // Half the picture's width and height: at one metre away, for a perspective camera.
    right: vec3f,
    near: f32,
    up: vec3f,
    // 0 for a perspective camera.
    far: f32,
    forward: vec3f,
    position: vec3f,
    jitter_ndc: vec2f,
}

var<uniform> ferrite_camera: FerriteCamera;
var ferrite_depth: texture_depth_2d;
var ferrite_gbuffer_normal: texture_2d<f32>;
// What `uv` spans: its top left corner and its size, as shares of the view.
var<private> ferrite_rectangle: vec4f = vec4f(0.0, 0.0, 1.0, 1.0);

// The distance where nothing is drawn.
const ferrite_sky = 1e9;

fn ferrite_view_uv(uv: vec2f) -> vec2f {
    return ferrite_rectangle.xy + ferrite_rectangle.zw * uv;
}

// The nudge settles a supersampled pixel's centre, which lies just between two texels.
fn ferrite_texel(uv: vec2f) -> vec2i {
    let size = vec2f(textureDimensions(ferrite_depth));
    return vec2i(clamp(ferrite_view_uv(uv) * size + 0.01, vec2f(0.0), size - 1.0));
}

// Metres along the view.
fn ferrite_distance(uv: vec2f) -> f32 {
    let depth = textureLoad(ferrite_depth, ferrite_texel(uv), 0);
    let perspective = ferrite_camera.near / max(depth, 1e-12);
    let orthographic = mix(ferrite_camera.far, ferrite_camera.near, depth);
    let surface = select(orthographic, perspective, ferrite_camera.far == 0.0);
    return select(surface, ferrite_sky, depth == 0.0);
}

// In the world's axes, with normal maps and decals. Zero where nothing is drawn.
fn ferrite_normal(uv: vec2f) -> vec3f {
    let texel = ferrite_texel(uv);
    let normal = textureLoad(ferrite_gbuffer_normal, texel, 0).xyz * 2.0 - 1.0;
    return select(normalize(normal), vec3f(0.0), textureLoad(ferrite_depth, texel, 0) == 0.0);
}

fn ferrite_camera_position() -> vec3f {
    return ferrite_camera.position;
}

// In the world.
fn ferrite_position(uv: vec2f) -> vec3f {
    let along = ferrite_distance(uv);
    let center = (vec2f(ferrite_texel(uv)) + 0.5) / vec2f(textureDimensions(ferrite_depth));
    let ndc = (center * 2.0 - 1.0) * vec2f(1.0, -1.0) - ferrite_camera.jitter_ndc;
    let across = ndc * select(1.0, along, ferrite_camera.far == 0.0);
    let aside = ferrite_camera.right * across.x + ferrite_camera.up * across.y;
    return ferrite_camera.position + aside + ferrite_camera.forward * along;
}

// The `uv` at which a point in the world appears, and its distance along the view.
fn ferrite_project(position: vec3f) -> vec3f {
    let relative = position - ferrite_camera.position;
    let clip = ferrite_camera.clip_from_relative * vec4f(relative, 1.0);
    let in_view = clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
    let uv = (in_view - ferrite_rectangle.xy) / ferrite_rectangle.zw;
    return vec3f(uv, dot(relative, ferrite_camera.forward));
}

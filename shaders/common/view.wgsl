// The camera. "Relative" positions have the world's axes and the camera's origin, so they stay
// precise far out.
#import common/math

struct ViewUniform {
    // Jittered.
    clip_from_relative: mat4x4f,
    // Not jittered, and from this frame's relative positions.
    previous_clip_from_relative: mat4x4f,
    right: vec3f,
    near: f32,
    up: vec3f,
    // 0 for a perspective camera, which has no far plane.
    far: f32,
    forward: vec3f,
    time: f32,
    position: vec3f,
    // Counts the frames that temporal anti-aliasing blends, and is 0 without it.
    phase: f32,
    size_px: vec2f,
    // Half the picture's width and height in metres: at one metre away, for a perspective camera.
    half_extent: vec2f,
    jitter_ndc: vec2f,
    // A pixel of the finished picture, as a share of one of these. Maps are as sharp as that needs.
    footprint_scale: f32,
    // How far a level of detail may be from its mesh.
    stray_px: f32,
}

var<uniform> view: ViewUniform;

fn is_perspective() -> bool {
    return view.far == 0.0;
}

fn is_outside(pixel: vec2u) -> bool {
    return any(pixel >= vec2u(view.size_px));
}

// Metres along the view, from a reversed-Z depth.
// The sky, at depth 0, is very far rather than infinitely.
fn distance_from_depth(depth: f32) -> f32 {
    return select(mix(view.far, view.near, depth), view.near / max(depth, 1e-12), is_perspective());
}

fn extent_at(distance: f32) -> vec2f {
    return view.half_extent * select(1.0, distance, is_perspective());
}

// `pixel` counts from the top left corner, so the first pixel's centre is at 0.5.
fn position_at(pixel: vec2f, distance: f32) -> vec3f {
    let ndc = (pixel / view.size_px * 2.0 - 1.0) * vec2f(1.0, -1.0) - view.jitter_ndc;
    let across = ndc * extent_at(distance);
    return view.right * across.x + view.up * across.y + view.forward * distance;
}

fn toward_camera(position: vec3f) -> vec3f {
    return select(-view.forward, -normalize_or(position, view.forward), is_perspective());
}

// Two numbers from 0 to 1, which neighbouring pixels and frames cover evenly between them
// (Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare", 2014; and
// Roberts's R2 sequence).
fn noise_at(pixel: vec2f) -> vec2f {
    let gradient = 52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)));
    let lattice = dot(pixel, vec2f(0.7548777, 0.5698403));
    return fract(vec2f(gradient, lattice) + view.phase * vec2f(0.618034, 0.4142136));
}

// The pixel that a point lands on.
fn pixel_of(position: vec3f) -> vec2f {
    let clip = view.clip_from_relative * vec4f(position, 1.0);
    return (clip.xy / max(clip.w, 1e-9) * vec2f(0.5, -0.5) + 0.5) * view.size_px;
}

// How far a point has moved across the picture since the last frame, in texture coordinates.
fn motion_at(pixel: vec2f, previous_clip: vec4f) -> vec2f {
    let flip = vec2f(0.5, -0.5);
    let previous = previous_clip.xy / max(previous_clip.w, 1e-9) * flip + 0.5;
    return clamp(pixel / view.size_px - view.jitter_ndc * flip - previous, vec2f(-2.0), vec2f(2.0));
}

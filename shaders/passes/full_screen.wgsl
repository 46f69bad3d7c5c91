// Runs a user's `effect` for each pixel of a pass's output.
// The engine appends the user's file, and a `ferrite_effect` that hands it its parameters.
#import common/custom

@vertex
fn ferrite_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn ferrite_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return ferrite_effect(ferrite_pixel(vec2u(position.xy)));
}

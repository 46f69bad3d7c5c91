// Copies rectangles of a cascade's static casters over the map that also had dynamic ones.
#import common/math

// Each rectangle's two corners, in texture coordinates.
var<storage> runs: array<vec4f>;
// All of them, since DX12 cannot see one layer of an array as a texture alone.
var static_maps: texture_depth_2d_array;

override CASCADE: u32 = 0u;

@vertex
fn vertex(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) run: u32,
) -> @builtin(position) vec4f {
    let uv = mix(runs[run].xy, runs[run].zw, strip_corner(vertex));
    return vec4f((uv * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) texel: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(static_maps, vec2i(texel.xy), CASCADE, 0);
}

// Runs a 2D shader over rectangles. The engine appends the shader, and a `ferrite_effect` that
// unpacks its parameters. Names here start with "ferrite" to keep out of that shader's way.
#import common/effect

struct FerriteQuad {
    values: array<vec4f, 4>,
    // The top left corner and the size, as shares of the view.
    rectangle: vec4f,
    size_px: vec2f,
    time: f32,
    layer: u32,
}

var<storage> ferrite_quads: array<FerriteQuad>;

struct FerriteCorner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) quad: u32,
}

@vertex
fn ferrite_vertex(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) quad: u32,
) -> FerriteCorner {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    let rectangle = ferrite_quads[quad].rectangle;
    let ndc = ((rectangle.xy + rectangle.zw * uv) * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return FerriteCorner(vec4f(ndc, 0.0, 1.0), uv, quad);
}

@fragment
fn ferrite_fragment(corner: FerriteCorner) -> @location(0) vec4f {
    let quad = ferrite_quads[corner.quad];
    ferrite_layer = quad.layer;
    ferrite_rectangle = quad.rectangle;
    // One level for the whole quad lets `source` be called in any branch, and keeps distortions
    // from blurring.
    ferrite_level = log2(f32(textureDimensions(ferrite_source).y) / quad.size_px.y);
    return saturate(ferrite_effect(Pixel(corner.uv, quad.size_px, quad.time), quad.values));
}

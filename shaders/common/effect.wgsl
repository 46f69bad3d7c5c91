// What a 2D shader is given. Colours here are sRGB, as displayed, with premultiplied alpha.
#import common/scene

struct Pixel {
    // 0 to 1 across the view or the quad, y down.
    uv: vec2f,
    // The size of the view or the quad, in pixels.
    resolution: vec2f,
    // In seconds.
    time: f32,
}

var ferrite_source: texture_2d_array<f32>;
var ferrite_sampler: sampler;
var<private> ferrite_layer: u32;
var<private> ferrite_level: f32;

// The picture so far, or the quad's texture. Outside 0 to 1 its edge repeats.
fn source(uv: vec2f) -> vec4f {
    return textureSampleLevel(ferrite_source, ferrite_sampler, uv, ferrite_layer, ferrite_level);
}

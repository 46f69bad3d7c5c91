// What every picture-to-picture compute pass binds.
#import common/math

var source: texture_2d<f32>;
var destination: texture_storage_2d<rgba16float, write>;
var linear_sampler: sampler;

fn is_past_destination(pixel: vec2u) -> bool {
    return any(pixel >= textureDimensions(destination));
}

fn destination_uv(pixel: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) / vec2f(textureDimensions(destination));
}

// `offset` is in the source's texels.
fn source_near(uv: vec2f, offset: vec2f) -> vec4f {
    let near = uv + offset / vec2f(textureDimensions(source));
    return textureSampleLevel(source, linear_sampler, near, 0.0);
}

fn source_texel(pixel: vec2i) -> vec4f {
    return textureLoad(source, clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0);
}

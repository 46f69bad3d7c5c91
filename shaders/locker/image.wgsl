// A background of a picture, which keeps its shape and fills the frame.
#import common/finishing
#import common/math

struct Parameters {
    // The shares of its width and its height that are in the frame.
    shown: vec2f,
    brightness: f32,
}

var image: texture_2d<f32>;

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let texels = vec2f(textureDimensions(image)) * parameters.shown / pixel.resolution;
    let uv = 0.5 + (pixel.uv - 0.5) * parameters.shown;
    let texel = textureSampleLevel(image, ferrite_sampler, uv, log2(min(texels.x, texels.y)));
    let color = srgb_from_linear(saturate(linear_from_srgb(texel.rgb) * parameters.brightness));
    return picture_over(vec4f(color, 1.0) * texel.a, pixel.uv);
}

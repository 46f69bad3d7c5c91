// The path tracer averages light before the tone curve, which makes a pixel opaque if the little of
// the model that it holds is very bright. This dims those, so that the outline stays smooth.
#import common/finishing
#import common/math

struct Parameters {
    exposure: f32,
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let light = source(pixel.uv);
    let brightest = greatest(light.rgb) * parameters.exposure;
    if light.a > 0.999 || brightest <= light.a || solid_distance(pixel) == ferrite_sky {
        return light;
    }
    return vec4f(light.rgb * light.a / brightest, light.a);
}

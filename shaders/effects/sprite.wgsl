// The texture as it is.

struct Parameters {
    tint: vec3f, // 1 1 1
    opacity: f32, // 1
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    return source(pixel.uv) * vec4f(parameters.tint, 1.0) * parameters.opacity;
}

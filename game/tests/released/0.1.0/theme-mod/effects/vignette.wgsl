struct Parameters {
    strength: f32, // 0.7
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let picture = source(pixel.uv);
    let amber = dot(picture.rgb, vec3f(0.299, 0.587, 0.114)) * vec3f(1.0, 0.7, 0.2);
    return vec4f(mix(picture.rgb, amber, parameters.strength), picture.a);
}

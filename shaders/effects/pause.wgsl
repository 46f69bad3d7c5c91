// Behind a menu: the picture goes soft, dim and cool.
// With the view's blur on as well, it turns to frosted glass.

struct Parameters {
    strength: f32, // 1
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    const TAPS = 8;
    let radius = vec2f(pixel.resolution.y / pixel.resolution.x, 1.0) * 0.004 * parameters.strength;
    var picture = vec4f(0.0);
    for (var tap = 0; tap < TAPS; tap++) {
        let angle = f32(tap) * 2.39996;
        let offset = vec2f(cos(angle), sin(angle)) * sqrt((f32(tap) + 0.5) / f32(TAPS)) * radius;
        picture += source(pixel.uv + offset) / f32(TAPS);
    }
    let grey = dot(picture.rgb, vec3f(0.299, 0.587, 0.114));
    let corner = 1.0 - 0.7 * dot(pixel.uv - 0.5, pixel.uv - 0.5);
    let quiet = mix(picture.rgb, grey * vec3f(0.8, 0.95, 1.1), 0.45) * 0.55 * corner;
    return vec4f(mix(picture.rgb, quiet, parameters.strength), picture.a);
}

// Taking damage: rows of the picture tear sideways and their colours split.

struct Parameters {
    strength: f32, // 0.7
}

fn noise(at: vec2f) -> f32 {
    return fract(sin(dot(at, vec2f(41.37, 17.93))) * 9137.21);
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let beat = floor(pixel.time * 24.0) % 64.0;
    let row = floor(pixel.uv.y * mix(14.0, 40.0, noise(vec2f(beat, floor(pixel.uv.y * 5.0)))));
    let torn = step(1.0 - 0.35 * parameters.strength, noise(vec2f(row, beat)));
    let uv =
        pixel.uv + vec2f((noise(vec2f(beat, row)) - 0.5) * 0.05 * torn * parameters.strength, 0.0);

    // The middle, where the player is, stays the most readable.
    let split =
        vec2f((0.001 + 0.008 * abs(pixel.uv.x - 0.5) + 0.005 * torn) * parameters.strength, 0.0);
    let red = source(uv - split);
    let green = source(uv);
    let blue = source(uv + split);
    return vec4f(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}

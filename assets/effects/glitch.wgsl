// Taking damage: the edges of the picture tear and redden. The middle is left alone, since the
// next attack must be read there.

struct Parameters {
    strength: f32, // 0.7
}

fn noise(at: vec2f) -> f32 {
    return fract(sin(dot(at, vec2f(41.37, 17.93))) * 9137.21);
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let outward = pow(abs(pixel.uv * 2.0 - 1.0), vec2f(4.0));
    let strength = parameters.strength * smoothstep(0.35, 1.0, outward.x + outward.y);
    let beat = floor(pixel.time * 24.0) % 64.0;
    let row = floor(pixel.uv.y * 36.0);
    let torn = step(0.55, noise(vec2f(row, beat)));
    let uv = pixel.uv + vec2f((noise(vec2f(beat, row)) - 0.5) * 0.05 * torn * strength, 0.0);
    let split = vec2f((0.003 + 0.005 * torn) * strength, 0.0);
    let middle = source(uv);
    let color = vec3f(source(uv - split).r, middle.g, source(uv + split).b);
    let red = vec3f(0.9, 0.12, 0.08) * middle.a;
    return vec4f(mix(color, red, (0.2 + 0.15 * torn) * strength), middle.a);
}

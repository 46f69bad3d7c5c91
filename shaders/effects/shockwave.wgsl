// A ring whose outer edge is the quad's: grow the quad with the radius that damages.

struct Parameters {
    color: vec3f, // 0.55 0.9 1
    // The ring thins as this goes from 0 to 1.
    progress: f32, // 0.3
    opacity: f32, // 1
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    const OUTER = 0.5;
    let thickness = mix(0.2, 0.025, parameters.progress);
    let inner = OUTER - thickness;
    let radius = distance(pixel.uv, vec2f(0.5));
    // A hard front and a long trailing edge; the front is never sharper than a pixel and a half.
    let front =
        1.0 - smoothstep(OUTER - max(0.15 * thickness, 1.5 / pixel.resolution.y), OUTER, radius);
    let back = smoothstep(inner, inner + 0.75 * thickness, radius);
    return vec4f(parameters.color, 1.0) * front * back * parameters.opacity;
}

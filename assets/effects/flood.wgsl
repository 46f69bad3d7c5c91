// A rising flood, seen from the side: a bright crest over a deep body with bubbles in it.

struct Parameters {
    color: vec3f, // 0.1 0.8 0.8
    rim: vec3f, // 1 0.5 0.39
    // Of the quad's top left corner: its place along the room, and its depth under the level.
    corner: vec2f, // 0 -0.4
    metres: vec2f, // 8 4
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let at = parameters.corner + pixel.uv * parameters.metres;
    let time = pixel.time;
    let depth = at.y + 0.09 * sin(at.x * 1.3 + time * 2.4) + 0.05 * sin(at.x * 3.1 - time * 3.3);
    let behind = at.y + 0.18 + 0.12 * sin(at.x * 0.9 - time * 1.7);

    let rising = vec2f(at.x + 0.1 * sin(at.y * 2.0), at.y + time * 1.2) * 0.9;
    let cell = floor(rising);
    let chance = fract(sin(dot(cell, vec2f(12.99, 78.23))) * 437.585);
    let from_middle = length(rising - cell - vec2f(0.25 + 0.5 * fract(chance * 7.0), 0.5));
    let bubble = smoothstep(0.035, 0.015, abs(from_middle - 0.16 * chance)) * step(0.55, chance);
    let ripple = smoothstep(0.8, 0.9, sin(depth * 5.0 + sin(at.x * 0.7 + time))) * exp(-depth);

    // Deeper is richer as well as darker, or a warm colour would turn to mud.
    let deep = 1.0 - exp(-0.7 * max(depth, 0.0));
    var color = pow(parameters.color, vec3f(1.0 + 3.0 * deep)) * (1.0 - 0.3 * deep);
    color += 0.3 * max(bubble, saturate(ripple));
    color = mix(parameters.rim, color, smoothstep(0.2, 0.24, depth));
    color = mix(vec3f(1.0, 0.97, 0.9), color, smoothstep(0.06, 0.09, depth));
    let body = vec4f(color, 1.0) * mix(0.97, 0.9, smoothstep(0.2, 0.5, depth));
    let far_wave = vec4f(parameters.rim, 1.0) * 0.45 * smoothstep(0.0, 0.03, behind);
    return mix(far_wave, body, smoothstep(0.0, 0.03, depth));
}

// A blade's trail: a crescent that sweeps round the middle of the quad, out to its edge, and thins
// away.

struct Parameters {
    color: vec3f, // 0.45 0.95 1
    progress: f32, // 0.4
    // -1 mirrors the cut: to the left, and upward.
    facing: f32, // 1 in -1..1
    falling: f32, // 1 in -1..1
}

const HALF_SWEEP = 1.75;

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let at = (pixel.uv * 2.0 - 1.0) * vec2f(parameters.facing, parameters.falling);
    let along = 0.5 + 0.5 * atan2(at.y, at.x) / HALF_SWEEP;
    let head = min(0.55 + 2.2 * parameters.progress, 1.0);
    let tail = head * parameters.progress * parameters.progress;
    let trail = saturate((along - tail) / max(head - tail, 1e-3));

    // Widest just behind the head, and pointed at both ends.
    let width = 0.3 * (1.0 - 0.75 * parameters.progress) * sin(3.14159265 * trail * trail);
    let depth = 1.0 - length(at);
    let inward = depth / max(width, 1e-4);
    let cover =
        smoothstep(0.0, 3.0 / pixel.resolution.y, depth) * (1.0 - smoothstep(0.35, 1.0, inward));
    let color = mix(vec3f(1.0), parameters.color, smoothstep(0.05, 0.25, inward));
    return vec4f(color, 0.8) * cover * (1.0 - pow(parameters.progress, 4.0));
}

// Builds a picture behind a leaning line that sweeps across it. Ahead of the line is its hologram.

struct Parameters {
    tint: vec3f, // 0.25 0.89 1
    progress: f32, // 1
}

const LEAN = 0.11;
const SCAN_LINES = 70.0;

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let color = source(pixel.uv);
    let ahead = mix(1.1, -0.1, parameters.progress) - pixel.uv.x + LEAN * (0.5 - pixel.uv.y);

    let step = 2.0 / pixel.resolution;
    let brightness = dot(color.rgb, vec3f(0.33));
    let beside = source(pixel.uv + step);
    let contour = saturate(4.0 * abs(brightness - dot(beside.rgb, vec3f(0.33))));
    let stripes = 0.75 + 0.25 * sin(pixel.uv.y * SCAN_LINES * 6.2831853);
    let glow = saturate(color.a * (0.22 + 0.3 * brightness) * stripes + contour);
    let hologram = vec4f(parameters.tint * glow, max(glow, 0.5 * color.a));

    let seam = exp(-pow(abs(ahead) * 45.0, 2.0));
    let built = mix(color, hologram, smoothstep(-0.004, 0.004, ahead));
    return mix(built, vec4f(mix(parameters.tint, vec3f(1.0), 0.6), 1.0) * color.a, seam);
}

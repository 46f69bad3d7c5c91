// A drop's hologram, over the item's thumbnail. Its clock is the quad's own time.

struct Parameters {
    tint: vec3f, // 1 1 1
    // 0 is common, 1 magic and 2 rare.
    signal: f32, // 2 in 0..2
    flicker: f32, // 1
    opacity: f32, // 1
}

const PI = 3.14159265;
// The picture leaves this much of the quad free on each side, for the largest shift and fringe.
const PADDING = 0.1;
const MAX_SHIFT = 0.04;
const FRINGE = 0.015;
const CYCLE_SECONDS = 2.0;
const BAND_HEIGHT = 0.25;
const MOST_SCANLINES = 24.0;
// Thinner scanlines would alias.
const LEAST_SCANLINE_PX = 5.0;

fn stretch(v: f32, elapsed: f32, signal: f32) -> f32 {
    let t = (v - fract(elapsed / CYCLE_SECONDS)) / BAND_HEIGHT;
    if t < 0.0 || t > 1.0 || signal < 0.5 {
        return 0.0;
    }
    let x = t + elapsed;
    return MAX_SHIFT * select(sin(PI * t), 2.0 * sin(10.5 * x) * cos(3.2 * x), signal < 1.5);
}

// The thumbnail's brightness, lifted so that dark items still glow, and its alpha.
fn projected(uv: vec2f) -> vec2f {
    let u = (uv.x - PADDING) / (1.0 - 2.0 * PADDING);
    let texel = source(vec2f(u, uv.y)) * f32(u >= 0.0 && u <= 1.0);
    return vec2f(
        min(0.35 * texel.a + dot(texel.rgb, vec3f(0.299, 0.587, 0.114)), texel.a),
        texel.a,
    );
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let uv = pixel.uv + vec2f(stretch(pixel.uv.y, pixel.time, parameters.signal), 0.0);

    // Reading from the left makes red appear to the right.
    let red = projected(uv - vec2f(FRINGE, 0.0));
    let green = projected(uv);
    let blue = projected(uv + vec2f(FRINGE, 0.0));
    let color = vec3f(red.x, green.x, blue.x) * parameters.tint;
    let alpha = max(green.y, max(red.y, blue.y));

    let scanlines = clamp(floor(pixel.resolution.y / LEAST_SCANLINE_PX), 1.0, MOST_SCANLINES);
    let scanline = select(0.5, 1.0, fract(pixel.uv.y * scanlines) <= 0.8);

    let dimmed = parameters.flicker > 0.5 && sin(12.0 * pixel.time) >= 0.8;
    return vec4f(color * scanline, alpha) * select(1.0, 0.5, dimmed) * parameters.opacity;
}

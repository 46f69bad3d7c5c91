// A dial on the floor, seen from a low angle, with a shadow under whatever floats over it.

struct Parameters {
    tint: vec3f, // 0.25 0.89 1
    yaw: f32, // 0 in -180..180
}

const TICKS = 72.0;
const TAU = 6.2831853;
// Of the element's half size.
const RADIUS = vec2f(0.78, 0.62);

// 1 within half a line's width of where `field` is zero.
fn line(field: f32, slope: vec2f, width_px: f32) -> f32 {
    return saturate(width_px / 2.0 + 0.5 - abs(field) / max(length(slope), 1e-6));
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let at = (pixel.uv * 2.0 - 1.0) / RADIUS;
    let per_pixel = 2.0 / (pixel.resolution * RADIUS);
    let reach = max(length(at), 1e-4);
    let outward = at / reach;
    let width_px = max(pixel.resolution.x / 520.0, 1.0);

    let turn = (atan2(at.y, at.x) - radians(parameters.yaw)) / TAU * TICKS;
    let tick = round(turn);
    let inner = select(0.94, 0.86, fract(tick / 6.0) < 0.01);
    let around = vec2f(-outward.y, outward.x) * per_pixel / reach / TAU * TICKS;
    let ticks = line(turn - tick, around, 0.7 * width_px) * step(inner, reach) * step(reach, 1.0);
    let rim = line(reach - 1.0, outward * per_pixel, width_px);

    let light = max(rim, ticks) * (0.5 + 0.35 * outward.y);
    let shadow = 0.85 * pow(saturate(1.0 - reach * reach / 1.6), 3.0);
    return vec4f(parameters.tint * light, light + shadow * (1.0 - light));
}

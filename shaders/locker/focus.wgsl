// Depth of field. Each pixel is spread over its circle of confusion, by way of each gathering from
// those whose circles reach it.
#import common/finishing
#import common/math

struct Parameters {
    // The distance that is sharp.
    focus: f32,
    // A circle's radius in pixels, one metre from that.
    radius_px: f32,
    widest_px: f32,
}

const SEARCH_STEPS = 10;
const MOST_TAPS = 160.0;
// Stands for the circle where there is no model. It is behind all others.
const EMPTY = 30000.0;

var<uniform> parameters: Parameters;
// A pixel's radius, which is negative before the focus; then the widest that reaches along its row.
var circles: texture_2d<f32>;

fn circles_at(place: vec2f) -> vec2f {
    let last = vec2f(textureDimensions(circles)) - 1.0;
    return textureLoad(circles, vec2i(clamp(place, vec2f(0.0), last)), 0).xy;
}

// The widest circle that reaches `place` from along an axis.
fn widest_along(place: vec2f, axis: vec2f) -> f32 {
    let stride = max(parameters.widest_px / f32(SEARCH_STEPS), 1.0);
    let steps = i32(ceil(parameters.widest_px / stride));
    var widest = 0.0;
    for (var step = -steps; step <= steps; step++) {
        let radius = circles_at(place + axis * f32(step) * stride).y;
        widest = max(widest, select(0.0, radius, radius >= (abs(f32(step)) - 1.0) * stride));
    }
    return widest;
}

@compute @workgroup_size(8, 8)
fn find_circles(@builtin(global_invocation_id) id: vec3u) {
    let pixel = ferrite_pixel(id.xy);
    var found = vec2f(EMPTY, 0.0);
    if source(pixel.uv).a > 0.0 {
        let radius = (model_distance(pixel) - parameters.focus) * parameters.radius_px;
        found = vec2f(radius, min(abs(radius), parameters.widest_px));
    }
    ferrite_store(id.xy, vec4f(found, 0.0, 0.0));
}

@compute @workgroup_size(8, 8)
fn widen_rows(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2f(id.xy) + 0.5;
    let widest = widest_along(place, vec2f(1.0, 0.0));
    ferrite_store(id.xy, vec4f(circles_at(place).x, widest, 0.0, 0.0));
}

// Near enough to linear light that a highlight spreads into a disc.
fn light_at(uv: vec2f) -> vec4f {
    let color = source(uv);
    return vec4f(color.rgb * color.rgb / max(color.a, 1e-4), color.a);
}

fn effect(pixel: Pixel) -> vec4f {
    let place = pixel.uv * pixel.resolution;
    let reach = widest_along(place, vec2f(0.0, 1.0));
    if reach < 0.5 {
        return source(pixel.uv);
    }
    let own = circles_at(place).x;
    let own_light = light_at(pixel.uv);
    let taps = floor(clamp(4.0 * reach * reach, 12.0, MOST_TAPS));
    let turn = bayer(vec2u(place));
    var sum = vec4f(0.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let radius = reach * sqrt(tap / taps);
        let other = place + around(turn + tap * 0.381966) * radius;
        // What is behind shows only as far as this pixel's own blur lets it.
        let circle = abs(min(circles_at(other).x, own));
        let share = saturate(circle - radius + 0.5);
        sum += mix(own_light, light_at(other / pixel.resolution), share);
    }
    let light = sum / taps;
    return vec4f(sqrt(light.rgb * light.a), light.a);
}

// The picture's own shape, moved and blurred: first along rows, and then down columns.
#import common/finishing

struct Parameters {
    // Premultiplied.
    color: vec4f,
    offset_px: vec2f,
    radius_px: f32,
}

const MOST_STEPS = 24.0;

var<uniform> parameters: Parameters;
var rows: texture_2d<f32>;

fn steps() -> f32 {
    return min(ceil(parameters.radius_px), MOST_STEPS);
}

// A bell that comes down to zero just past the last step.
fn weight(step: f32) -> f32 {
    let along = step / (steps() + 1.0);
    return pow(1.0 - along * along, 3.0);
}

// Where a step looks, in pixels.
fn stride() -> f32 {
    return parameters.radius_px / max(steps(), 1.0);
}

fn is_inside(share: f32) -> f32 {
    return f32(share >= 0.0 && share <= 1.0);
}

@compute @workgroup_size(8, 8)
fn blur_rows(@builtin(global_invocation_id) id: vec3u) {
    let pixel = ferrite_pixel(id.xy);
    var sum = vec2f(0.0);
    for (var step = -steps(); step <= steps(); step += 1.0) {
        let x = pixel.uv.x + (step * stride() - parameters.offset_px.x) / pixel.resolution.x;
        sum += vec2f(source(vec2f(x, pixel.uv.y)).a * is_inside(x), 1.0) * weight(step);
    }
    ferrite_store(id.xy, vec4f(sum.x / sum.y));
}

fn effect(pixel: Pixel) -> vec4f {
    var sum = vec2f(0.0);
    for (var step = -steps(); step <= steps(); step += 1.0) {
        let y = pixel.uv.y + (step * stride() - parameters.offset_px.y) / pixel.resolution.y;
        let row = textureSampleLevel(rows, ferrite_sampler, vec2f(pixel.uv.x, y), 0.0);
        sum += vec2f(row.x * is_inside(y), 1.0) * weight(step);
    }
    return picture_over(parameters.color * sum.x / sum.y, pixel.uv);
}

// A line around the model, from the distance to it: first along rows, and then down columns.
#import common/finishing

struct Parameters {
    // Premultiplied.
    color: vec4f,
    width_px: f32,
}

// Anything fainter, such as a glow, gets no line.
const FAINTEST = 0.2;
const FAR = 30000.0;

var<uniform> parameters: Parameters;
// How far along its row the model is, and how much of that pixel it leaves empty.
var rows: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn search_rows(@builtin(global_invocation_id) id: vec3u) {
    let pixel = ferrite_pixel(id.xy);
    var nearest = vec2f(FAR, 0.0);
    let furthest = parameters.width_px + 1.0;
    for (var step = 0.0; step <= min(furthest, nearest.x + nearest.y); step += 1.0) {
        let aside = vec2f(step / pixel.resolution.x, 0.0);
        let alpha = max(source(pixel.uv - aside).a, source(pixel.uv + aside).a);
        let gap = (1.0 - alpha) / (1.0 - FAINTEST);
        if alpha > FAINTEST && step + gap < nearest.x + nearest.y {
            nearest = vec2f(step, gap);
        }
    }
    ferrite_store(id.xy, vec4f(nearest, 0.0, 0.0));
}

fn effect(pixel: Pixel) -> vec4f {
    let place = vec2i(pixel.uv * pixel.resolution);
    let last = i32(pixel.resolution.y) - 1;
    let steps = i32(parameters.width_px) + 1;
    var nearest = FAR;
    for (var step = -steps; step <= steps; step++) {
        let row = textureLoad(rows, vec2i(place.x, clamp(place.y + step, 0, last)), 0);
        nearest = min(nearest, length(vec2f(row.x, f32(step))) + row.y);
    }
    return picture_over(parameters.color * saturate(parameters.width_px + 1.0 - nearest), pixel.uv);
}

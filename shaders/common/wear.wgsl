// Paint that has chipped off along a model's ridges.
#import common/pattern

// At full wear, in lengths of the model.
const WIDEST_WEAR = 0.022;

// Trees of boxes, depth first, in pairs of words. A branch is its low corner and how many words it
// takes with all that is in it, then its high corner and 0. A ridge is its two ends, each with the
// normal of one of its faces.
var<storage> ridges: array<vec4u>;

// Whether a point is on one of the faces that fall away from a ridge, and not on something near it.
fn is_below_ridge(offset: vec3f, normal: vec3f, one: vec3f, other: vec3f) -> bool {
    let is_behind = max(dot(offset, one), dot(offset, other)) <= 0.2 * length(offset) + 1e-4;
    return is_behind && max(dot(normal, one), dot(normal, other)) > 0.5;
}

// In lengths of the model, and at most `reach`.
fn distance_to_ridge(rest: RestPoint, reach: f32) -> f32 {
    var nearest = reach;
    var at = rest.body.ridges.x;
    while at < rest.body.ridges.y {
        let first = ridges[at];
        let second = ridges[at + 1u];
        let start = (bitcast<vec3f>(first.xyz) - rest.position) / rest.body.length;
        let end = (bitcast<vec3f>(second.xyz) - rest.position) / rest.body.length;
        if second.w == 0u {
            let is_near = length(clamp(vec3f(0.0), start, end)) < nearest;
            at += select(first.w, 2u, is_near);
            continue;
        }
        let line = end - start;
        let offset = -start - line * saturate(-dot(start, line) / dot(line, line));
        let one = unpack4x8snorm(first.w).xyz;
        let other = unpack4x8snorm(second.w).xyz;
        if is_below_ridge(offset, rest.normal, one, other) {
            nearest = min(nearest, length(offset));
        }
        at += 2u;
    }
    return nearest;
}

// Four corners of a cell's face, each from 0 to 1.
fn corner_noise(cell: vec3u) -> vec4f {
    let columns = (vec4u(cell.x) + vec4u(0u, 1u, 0u, 1u)) * 0x9e3779b1u;
    let rows = (vec4u(cell.y) + vec4u(0u, 0u, 1u, 1u)) * 0x85ebca77u;
    var bits = columns ^ rows ^ vec4u(cell.z * 0xc2b2ae3du);
    bits = (bits ^ (bits >> vec4u(15u))) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> vec4u(13u))) * 0x297a2d39u;
    return vec4f(bits >> vec4u(8u)) / 16777216.0;
}

// From -0.5 to 0.5, in blobs about a unit wide. `pixel` is in those units, and smooths it away.
fn blobs(point: vec3f, pixel: f32) -> f32 {
    let cell = bitcast<vec3u>(vec3i(floor(point)));
    let share = smoothstep(vec3f(0.0), vec3f(1.0), fract(point));
    let face = mix(corner_noise(cell), corner_noise(cell + vec3u(0u, 0u, 1u)), share.z);
    let side = mix(face.xy, face.zw, share.y);
    return (mix(side.x, side.y, share.x) - 0.5) * saturate(2.0 - 2.0 * pixel);
}

// In lengths of the model.
fn pixel_width(rest: RestPoint) -> f32 {
    return max(length(rest.steps[0]), length(rest.steps[1])) * rest.filtering / rest.body.length;
}

// How much of the pixel is bare, and how much has lost only its top coat.
fn worn_shares(rest: RestPoint, wear: f32) -> vec2f {
    let point = rest.position / rest.body.length;
    let pixel = pixel_width(rest);
    // Skewed, so that no flat side lies along the noise's grid.
    let skewed = mat3x3f(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6) * point;
    let patches = blobs(skewed * 17.0, 0.0);
    let chips = blobs(skewed * 70.0, pixel * 70.0)
        + 0.7 * blobs(skewed.yzx * 190.0, pixel * 190.0)
        + 0.45 * blobs(skewed.zxy * 520.0, pixel * 520.0);
    let widest = WIDEST_WEAR * wear;
    let width = widest * min(0.08 + 0.2 * wear + 0.6 * patches + 0.45 * chips, 0.85);
    let blur = max(pixel, 1e-5);
    let distance = distance_to_ridge(rest, widest + blur);
    let widths = max(width + vec2f(0.0, 0.1 * widest), vec2f(0.0));
    // A line that is narrower than a pixel fades.
    return min(saturate((widths - distance) / blur + 0.5), 2.0 * widths / blur);
}

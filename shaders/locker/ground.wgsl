// A ground that cannot be seen, but for the shadow and the reflection on it.
#import common/finishing

struct Parameters {
    // Each gives a number for a point, by its dot product with (x, y, z, 1): its height, and its
    // column and row in `shadow`.
    ground: vec4f,
    column: vec4f,
    row: vec4f,
    cells: vec2f,
    // Both fade out over this share of the picture, so that its edge never cuts them.
    border: f32,
}

var<storage> shadow: array<f32>;
// Right to left.
var reflection: texture_2d<f32>;

fn shadow_at(place: vec2f, cells: vec2f) -> f32 {
    if any(place < vec2f(0.5)) || any(place >= cells - 0.5) {
        return 0.0;
    }
    let first = vec2u(place - 0.5);
    let share = fract(place - 0.5);
    let near = first.y * u32(cells.x) + first.x;
    let far = near + u32(cells.x);
    return mix(
        mix(shadow[near], shadow[near + 1u], share.x),
        mix(shadow[far], shadow[far + 1u], share.x),
        share.y,
    );
}

fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
    let start = vec4f(point_behind(pixel.uv, 0.0), 1.0);
    let ray = vec4f(point_behind(pixel.uv, 1.0), 1.0) - start;
    let fall = -dot(parameters.ground, ray);
    let middle = vec4f(point_behind(vec2f(0.5), 0.0), 1.0);
    if fall < 1e-5 || dot(parameters.ground, middle) <= 0.0 {
        return source(pixel.uv);
    }
    let point = start + ray * dot(parameters.ground, start) / fall;
    let place = vec2f(dot(parameters.column, point), dot(parameters.row, point));
    let dark = vec4f(0.0, 0.0, 0.0, shadow_at(place, parameters.cells));

    let across = vec2f(1.0 - pixel.uv.x, pixel.uv.y);
    let mirrored = textureSampleLevel(reflection, ferrite_sampler, across, 0.0);
    let from_edge = min(pixel.uv, 1.0 - pixel.uv) - 0.5 / pixel.resolution;
    let kept = smoothstep(vec2f(-1e-6), vec2f(parameters.border), from_edge);
    // The shadow takes half as much from the reflection as from the ground.
    let layer = vec4f(mirrored.rgb * (1.0 - 0.5 * dark.a), mirrored.a) + dark * (1.0 - mirrored.a);
    return picture_over(layer * kept.x * kept.y, pixel.uv);
}

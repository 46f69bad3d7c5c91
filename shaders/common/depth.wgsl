// Recovers the surface under a pixel from the depth buffer alone.
#import common/view

var depth: texture_depth_2d;

// The plane that a pixel shows.
struct Facet {
    position: vec3f,
    // The step along the surface to the next pixel on the right, and to the next one down.
    across: vec3f,
    down: vec3f,
    // Faces the camera.
    normal: vec3f,
}

// Beyond the picture's edge this is far from any real depth, so that side is never chosen.
fn depth_at(pixel: vec2i) -> f32 {
    let inside = clamp(pixel, vec2i(0), vec2i(view.size_px) - 1);
    return select(8.0, textureLoad(depth, inside, 0), all(pixel == inside));
}

fn position_from_depth(pixel: vec2i, stored: f32) -> vec3f {
    return position_at(vec2f(pixel) + 0.5, distance_from_depth(stored));
}

// At a silhouette one neighbour lies on another surface, and a plain difference draws a halo there. Depth is linear
// across a plane, so each side's two taps predict the centre; the side that predicts it best is on our surface.
fn step_along(axis: vec2i, pixel: vec2i, center: f32, position: vec3f) -> vec3f {
    let before = depth_at(pixel - axis);
    let after = depth_at(pixel + axis);
    let rise = abs(vec2f(before, after) - center);
    let miss = abs(2.0 * vec2f(before, after) - vec2f(depth_at(pixel - 2 * axis), depth_at(pixel + 2 * axis)) - center);
    // On a sliver under three pixels wide neither side predicts anything, and the nearer in depth is the best guess.
    let lost = all(miss > 0.5 * rise);
    let use_after = select(miss.y < miss.x, rise.y < rise.x, lost);
    let side = select(-1, 1, use_after);
    let distance = distance_from_depth(center);
    let neighbour = distance_from_depth(select(before, after, use_after));
    // If even that one is over a cliff, take the sliver to face the camera.
    let alone = lost && abs(neighbour - distance) > 64.0 * extent_at(distance).y / view.size_px.y;
    return (position_at(vec2f(pixel + axis * side) + 0.5, select(neighbour, distance, alone)) - position) * f32(side);
}

fn facet_at(pixel: vec2i, center: f32) -> Facet {
    let position = position_from_depth(pixel, center);
    let across = step_along(vec2i(1, 0), pixel, center, position);
    let down = step_along(vec2i(0, 1), pixel, center, position);
    // Normalised first: on a model a millimetre wide, the product of two steps would underflow.
    let normal = cross(normalize_or(down, -view.up), normalize_or(across, view.right));
    return Facet(position, across, down, normalize_or(normal, -view.forward));
}

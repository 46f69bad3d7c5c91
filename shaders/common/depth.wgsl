// Recovers the surface under a pixel from the depth buffer alone.
#import common/view

var depth: texture_depth_2d;
// From passes/neighbours: on each axis, the distance of the neighbour that lies on this pixel's
// surface. It is negative for the one before, and positive for the one after.
var neighbours: texture_2d<f32>;

// The plane that a pixel shows.
struct Facet {
    position: vec3f,
    // The step along the surface to the next pixel on the right, and to the next one down.
    across: vec3f,
    down: vec3f,
    // Faces the camera.
    normal: vec3f,
}

fn position_from_depth(pixel: vec2i, stored: f32) -> vec3f {
    return position_at(vec2f(pixel) + 0.5, distance_from_depth(stored));
}

fn step_to(pixel: vec2i, axis: vec2f, neighbour: f32, position: vec3f) -> vec3f {
    let side = select(1.0, -1.0, neighbour < 0.0);
    return (position_at(vec2f(pixel) + 0.5 + axis * side, abs(neighbour)) - position) * side;
}

fn facet_at(pixel: vec2i, stored: f32) -> Facet {
    let position = position_from_depth(pixel, stored);
    let neighbour = textureLoad(neighbours, pixel, 0).xy;
    let across = step_to(pixel, vec2f(1.0, 0.0), neighbour.x, position);
    let down = step_to(pixel, vec2f(0.0, 1.0), neighbour.y, position);
    // Normalised first: on a model a millimetre wide, the product of two steps would underflow.
    let normal = cross(normalize_or(down, -view.up), normalize_or(across, view.right));
    return Facet(position, across, down, normalize_or(normal, -view.forward));
}

// Picks, on each axis, the neighbour that lies on the same surface as a pixel.
//
// At a silhouette one neighbour lies on another surface, and a plain difference of positions draws
// a halo there.
// Depth is linear across a plane, so each side's two taps predict the centre; the side that
// predicts it best is ours.
// Decals, occlusion and shadows all need the answer, so it is found once.
#import common/depth
#import common/gbuffer

// Decals cannot read the normals that they blend into, so those that bend them need a copy.
override KEEPS_NORMALS: bool = false;

var destination: texture_storage_2d<rg32float, write>;
var kept_normals: texture_storage_2d<rgba8unorm, write>;

// Beyond the picture's edge this is far from any real depth, so that side is never chosen.
fn depth_at(pixel: vec2i) -> f32 {
    let inside = clamp(pixel, vec2i(0), vec2i(view.size_px) - 1);
    return select(8.0, textureLoad(depth, inside, 0), all(pixel == inside));
}

fn neighbour_along(axis: vec2i, pixel: vec2i, center: f32) -> f32 {
    let near = vec2f(depth_at(pixel - axis), depth_at(pixel + axis));
    let far = vec2f(depth_at(pixel - 2 * axis), depth_at(pixel + 2 * axis));
    let rise = abs(near - center);
    let miss = abs(2.0 * near - far - center);
    // On a sliver under three pixels wide neither side predicts anything, and the nearer in depth
    // is the best guess.
    let lost = all(miss > 0.5 * rise);
    let use_after = select(miss.y < miss.x, rise.y < rise.x, lost);

    // If even that one is over a cliff, take the sliver to face the camera.
    let distance = distance_from_depth(center);
    let neighbour = distance_from_depth(select(near.x, near.y, use_after));
    let alone = lost && abs(neighbour - distance) > 64.0 * extent_at(distance).y / view.size_px.y;
    return select(neighbour, distance, alone) * select(-1.0, 1.0, use_after);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy) {
        return;
    }
    let pixel = vec2i(id.xy);
    let center = textureLoad(depth, pixel, 0);
    let across = neighbour_along(vec2i(1, 0), pixel, center);
    let down = neighbour_along(vec2i(0, 1), pixel, center);
    textureStore(destination, pixel, vec4f(across, down, 0.0, 0.0));
    if KEEPS_NORMALS {
        let normal = textureLoad(gbuffer_normal, pixel, 0).xyz * 2.0 - 1.0;
        textureStore(kept_normals, pixel, unpack4x8unorm(pack2x16snorm(octahedral(normal))));
    }
}

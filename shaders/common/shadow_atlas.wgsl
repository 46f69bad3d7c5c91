// How much of a lamp, or of a bright part of the sky, a point sees.
#import common/lamps
#import common/sky
#import common/soft_shadow

override LAMP_SHADOWS: bool = false;

// The sky's lights come first.
var<storage> shadow_tiles: array<ShadowTile>;
// Still casters, then moving ones.
var shadow_atlas: texture_depth_2d_array;

// +X, -X, +Y, -Y, +Z, -Z.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

fn lamp_tile(lamp: Lamp, position: vec3f) -> ShadowTile {
    let face = select(0u, cube_face(position - lamp.position), lamp.tile_count > 1u);
    return shadow_tiles[lamp.first_tile + face];
}

fn lamp_visibility(lamp: Lamp, position: vec3f, facet_normal: vec3f, noise: vec2f) -> f32 {
    if !LAMP_SHADOWS || lamp.shadow_strength == 0.0 {
        return 1.0;
    }
    let toward = normalize_or(lamp.position - position, facet_normal);
    let tile = lamp_tile(lamp, position);
    let receiver = receiver_in(tile, position, facet_normal, toward);
    let lit = soft_visibility(shadow_atlas, 0u, tile, receiver, SHARPEST, noise);
    return mix(1.0, lit, lamp.shadow_strength);
}

// One tap: for the air, and for what is seen in a reflection.
fn coarse_lamp_visibility(lamp: Lamp, position: vec3f, facet_normal: vec3f) -> f32 {
    if !LAMP_SHADOWS || lamp.shadow_strength == 0.0 {
        return 1.0;
    }
    let toward = normalize_or(lamp.position - position, facet_normal);
    let tile = lamp_tile(lamp, position);
    let receiver = receiver_in(tile, position, facet_normal, toward);
    return mix(1.0, shadow_tap(shadow_atlas, 0u, tile, receiver, vec2f(0.0)), lamp.shadow_strength);
}

// 1 within a tile, and falling to 0 at its edge.
fn within_tile(tile: ShadowTile, receiver: Receiver) -> f32 {
    let inward = min(receiver.center.xy - tile.low, tile.high - receiver.center.xy);
    return saturate(min(inward.x, inward.y) / (0.05 * (tile.high.x - tile.low.x)));
}

fn sky_light_visibility(index: u32, position: vec3f, facet_normal: vec3f, noise: vec2f) -> f32 {
    let tile = shadow_tiles[index];
    let receiver = receiver_in(tile, position, facet_normal, sky.lights[index].toward);
    let share = within_tile(tile, receiver);
    if share == 0.0 {
        return 1.0;
    }
    return mix(1.0, soft_visibility(shadow_atlas, 0u, tile, receiver, SHARPEST, noise), share);
}

fn coarse_sky_light_visibility(index: u32, position: vec3f, facet_normal: vec3f) -> f32 {
    let tile = shadow_tiles[index];
    let receiver = receiver_in(tile, position, facet_normal, sky.lights[index].toward);
    let lit = shadow_tap(shadow_atlas, 0u, tile, receiver, vec2f(0.0));
    return mix(1.0, lit, within_tile(tile, receiver));
}

// Shadows that blur with the distance from their caster (Fernando, "Percentage-Closer Soft
// Shadows", 2005). With reversed depth, a penumbra's width in the map is in proportion to the
// difference in depth, whether the light is a point or far away.
#import common/math

override SEARCH_TAPS: i32 = 8;
override FILTER_TAPS: i32 = 12;

// A bilinear tap compares texels up to a diagonal away, which on a slope are nearer the light than
// the point is.
const TAP_REACH = 1.42;
// Covers rounding in the depth buffer and the rasteriser, in texels.
const DEPTH_BIAS = 0.3;
// The filter's least radius in texels: just enough to hide their steps.
const SHARPEST = 1.2;

var shadow_sampler: sampler_comparison;

struct ShadowTile {
    // To texture coordinates and reversed depth.
    map_from_relative: mat4x4f,
    // The corners that taps stay within.
    low: vec2f,
    high: vec2f,
    // In metres: at one metre away, for a lamp.
    texel: f32,
    // A penumbra's radius in texture coordinates, for each unit of depth, and at most.
    spread: f32,
    widest: f32,
    // 1 if the next layer holds moving casters.
    moving: u32,
}

// Where a point lands in a map, and how the depth of its plane changes across it.
struct Receiver {
    center: vec3f,
    slope: vec2f,
}

// `toward` points at the light.
fn receiver_in(tile: ShadowTile, position: vec3f, normal: vec3f, toward: vec3f) -> Receiver {
    let facing = dot(normal, toward);
    let texel = tile.texel * (tile.map_from_relative * vec4f(position, 1.0)).w;
    let lift = normal * TAP_REACH * sqrt(saturate(1.0 - facing * facing)) + toward * DEPTH_BIAS;
    let clip = tile.map_from_relative * vec4f(position + lift * texel, 1.0);
    let center = clip.xyz / clip.w;

    // A plane seen edge-on has no slope to speak of, so it is tipped a little toward the light.
    let frame = any_frame(normalize(normal + toward * max(0.05 - facing, 0.0) * 1.001));
    let first = tile.map_from_relative * vec4f(frame[0], 0.0);
    let second = tile.map_from_relative * vec4f(frame[1], 0.0);
    let in_map = cross(first.xyz - center * first.w, second.xyz - center * second.w);
    return Receiver(center, -in_map.xy / in_map.z);
}

// Never deeper than the centre: a convex surface falls away from its plane, but a crease rises out
// of it.
fn depth_beside(receiver: Receiver, offset: vec2f) -> f32 {
    return max(receiver.center.z + max(dot(receiver.slope, offset), 0.0), 0.0);
}

fn shadow_tap(
    maps: texture_depth_2d_array,
    layer: u32,
    tile: ShadowTile,
    receiver: Receiver,
    offset: vec2f,
) -> f32 {
    let uv = clamp(receiver.center.xy + offset, tile.low, tile.high);
    let depth = depth_beside(receiver, offset);
    var lit = textureSampleCompareLevel(maps, shadow_sampler, uv, layer, depth);
    if tile.moving != 0u {
        lit = min(lit, textureSampleCompareLevel(maps, shadow_sampler, uv, layer + 1u, depth));
    }
    return lit;
}

fn next_on_spiral(direction: vec2f) -> vec2f {
    const GOLDEN_TURN = mat2x2f(-0.737369, 0.675490, -0.675490, -0.737369);
    return GOLDEN_TURN * direction;
}

// The mean penumbra of the casters that could hide some of the light, or 0 if there are none.
fn penumbra_radius(
    maps: texture_depth_2d_array,
    layer: u32,
    tile: ShadowTile,
    receiver: Receiver,
    noise: vec2f,
) -> f32 {
    let size = vec2f(textureDimensions(maps));
    var direction = around(noise.x);
    var total = vec2f(0.0);
    for (var tap = 0; tap < SEARCH_TAPS; tap++) {
        // Crowded at the centre, where thin casters are found.
        let along = (f32(tap) + noise.y * f32(tap > 0)) / f32(max(SEARCH_TAPS, 1));
        let reach = tile.widest * along * along;
        let uv = clamp(receiver.center.xy + direction * reach, tile.low, tile.high);
        let texel = vec2i(fract(uv) * size);
        var depth = textureLoad(maps, texel, layer, 0);
        if tile.moving != 0u {
            depth = max(depth, textureLoad(maps, texel, layer + 1u, 0));
        }
        let radius = (depth - receiver.center.z) * tile.spread;
        let hides = depth > depth_beside(receiver, direction * reach) && 1.5 * radius >= reach;
        total += vec2f(radius, 1.0) * f32(hides);
        direction = next_on_spiral(direction);
    }
    return min(total.x / max(total.y, 1.0), tile.widest);
}

// `sharpest` is the filter's least radius, in texels.
fn soft_visibility(
    maps: texture_depth_2d_array,
    layer: u32,
    tile: ShadowTile,
    receiver: Receiver,
    sharpest: f32,
    noise: vec2f,
) -> f32 {
    let texel_uv = 1.0 / f32(textureDimensions(maps).x);
    var radius = sharpest * texel_uv;
    if SEARCH_TAPS > 0 && tile.widest > radius {
        radius = max(radius, penumbra_radius(maps, layer, tile, receiver, noise));
    }
    var direction = around(noise.x);
    var lit = 0.0;
    for (var tap = 0; tap < FILTER_TAPS; tap++) {
        let reach = radius * sqrt((f32(tap) + noise.y) / f32(FILTER_TAPS));
        lit += shadow_tap(maps, layer, tile, receiver, direction * reach);
        direction = next_on_spiral(direction);
    }
    return lit / f32(FILTER_TAPS);
}

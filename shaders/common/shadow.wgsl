// How much of the sun a point sees, from the cascades.
#import common/soft_shadow
#import common/view

override SOFT_SHADOWS: bool = false;

struct Cascade {
    // To texture coordinates and reversed depth.
    map_from_relative: mat4x4f,
    // The distances along the view at which the filter starts to widen, the next cascade starts to
    // blend in, and this one ends.
    widen: f32,
    blend: f32,
    end: f32,
    // In metres.
    texel: f32,
}

struct ShadowUniform {
    cascades: array<Cascade, 4>,
    // In xy, where each one's top left lies in its map, which wraps around.
    corners: array<vec4f, 4>,
    toward_sun: vec3f,
    count: u32,
    texel_uv: f32,
    taps: u32,
    // The tangent of the sun's radius.
    spread: f32,
}

var<uniform> shadows: ShadowUniform;
var shadow_maps: texture_depth_2d_array;

// Casters farther than this many metres blur no more.
const FARTHEST_BLUR = 20.0;
// Past this, in texels, gaps open between the taps.
const WIDEST_SPACING = 2.0;

// A tent of taps `spacing` texels apart, each compared with the depth that the receiver's plane has
// there. So the filter can be wide while the offset, which detaches shadows, stays that of one tap.
fn filtered_visibility(index: u32, position: vec3f, facet_normal: vec3f, spacing: f32) -> f32 {
    let cascade = shadows.cascades[index];
    let facing = dot(facet_normal, shadows.toward_sun);
    let lift = facet_normal * TAP_REACH * sqrt(saturate(1.0 - facing * facing))
        + shadows.toward_sun * DEPTH_BIAS;
    let center = (cascade.map_from_relative * vec4f(position + lift * cascade.texel, 1.0)).xyz;

    // Per texel, the plane falls away from the sun by the normal's sideways part over its sunward
    // part.
    let normal_in_map = cascade.map_from_relative * vec4f(facet_normal * cascade.texel, 0.0);
    let sideways = normal_in_map.xy / shadows.texel_uv;
    let depth_per_texel =
        (cascade.map_from_relative * vec4f(shadows.toward_sun * cascade.texel, 0.0)).z;
    let slope = -sideways / max(facing, 0.05) * depth_per_texel;

    let middle = f32(shadows.taps - 1u) / 2.0;
    var total = vec2f(0.0);
    for (var tap = 0u; tap < shadows.taps * shadows.taps; tap++) {
        let row = floor((f32(tap) + 0.5) / f32(shadows.taps));
        let cell = vec2f(f32(tap) - row * f32(shadows.taps), row) - middle;
        let weights = middle + 1.0 - abs(cell);
        let offset = cell * spacing;
        // Never deeper than the centre: a convex surface falls away from its plane, but a crease
        // rises out of it.
        let reference = center.z + max(dot(slope, offset), 0.0);
        let lit = textureSampleCompareLevel(
            shadow_maps,
            shadow_sampler,
            center.xy + offset * shadows.texel_uv,
            index,
            reference,
        );
        total += vec2f(lit, 1.0) * weights.x * weights.y;
    }
    return total.x / total.y;
}

fn cascade_tile(index: u32) -> ShadowTile {
    let cascade = shadows.cascades[index];
    let uv_per_metre = shadows.texel_uv / cascade.texel;
    let depth_per_metre = (cascade.map_from_relative * vec4f(shadows.toward_sun, 0.0)).z;
    return ShadowTile(
        cascade.map_from_relative,
        shadows.corners[index].xy + shadows.texel_uv / 2.0,
        shadows.corners[index].xy + 1.0 - shadows.texel_uv / 2.0,
        cascade.texel,
        shadows.spread * uv_per_metre / depth_per_metre,
        min(shadows.spread * FARTHEST_BLUR * uv_per_metre, 0.03),
        0u,
    );
}

// One tap of the finest cascade that holds the point, which may be out of view: for the air, and
// for what is seen in a reflection.
fn coarse_sun_visibility(position: vec3f, facet_normal: vec3f) -> f32 {
    for (var index = 0u; index < shadows.count; index++) {
        let place = (shadows.cascades[index].map_from_relative * vec4f(position, 1.0)).xyz;
        if all(abs(place.xy - shadows.corners[index].xy - 0.5) < vec2f(0.49)) && place.z > 0.0 {
            let tile = cascade_tile(index);
            let receiver = receiver_in(tile, position, facet_normal, shadows.toward_sun);
            return shadow_tap(shadow_maps, index, tile, receiver, vec2f(0.0));
        }
    }
    return 1.0;
}

// `shadows.count` past the last.
fn cascade_at(distance: f32) -> u32 {
    let ends = vec4f(
        shadows.cascades[0].end,
        shadows.cascades[1].end,
        shadows.cascades[2].end,
        shadows.cascades[3].end,
    );
    return min(u32(dot(step(ends, vec4f(distance)), vec4f(1.0))), shadows.count);
}

// `facet_normal` is the true surface's: normal maps and decals must not move shadows.
fn sun_visibility(position: vec3f, facet_normal: vec3f, noise: vec2f) -> f32 {
    let distance = dot(position, view.forward);
    var visibility = 0.0;
    var remaining = 1.0;
    for (var index = cascade_at(distance); index < shadows.count && remaining > 0.0; index++) {
        let cascade = shadows.cascades[index];
        // The filter widens toward the next cascade's width in metres, so that the two match where
        // they meet.
        let next_texel = shadows.cascades[min(index + 1u, shadows.count - 1u)].texel;
        let widened = min(next_texel / cascade.texel, WIDEST_SPACING);
        let spacing = mix(1.0, widened, smoothstep(cascade.widen, cascade.blend, distance));
        let share = remaining * (1.0 - smoothstep(cascade.blend, cascade.end, distance));
        if SOFT_SHADOWS {
            let tile = cascade_tile(index);
            let receiver = receiver_in(tile, position, facet_normal, shadows.toward_sun);
            let sharpest = SHARPEST * spacing;
            let lit = soft_visibility(shadow_maps, index, tile, receiver, sharpest, noise);
            visibility += share * lit;
        } else {
            visibility += share * filtered_visibility(index, position, facet_normal, spacing);
        }
        remaining -= share;
    }
    // What the last cascade leaves is lit, so shadows fade out.
    return visibility + remaining;
}

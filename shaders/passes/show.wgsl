// Shows one of the frame's intermediate values in place of the picture.
#import common/decal
#import common/depth
#import common/gbuffer
#import common/instance
#import common/lamps
#import common/occlusion
#import common/shadow

// In the order of `Show`.
const ALBEDO = 1u;
const NORMAL = 2u;
const ROUGHNESS = 3u;
const METALNESS = 4u;
const EMISSION = 5u;
const SHADOW = 6u;
const CASCADES = 7u;
const DEPTH = 8u;
const OCCLUSION = 9u;
const MOTION = 10u;
const LIGHTS = 11u;
const DECAL_BOXES = 13u;

override SHOW: u32 = ALBEDO;

struct ShowUniform {
    white_distance: f32,
}

var<uniform> show: ShowUniform;
var destination: texture_storage_2d<rgba16float, write>;

fn cascade_color(index: u32) -> vec3f {
    let colors = array(
        vec3f(1.0, 0.2, 0.2),
        vec3f(0.2, 1.0, 0.2),
        vec3f(0.2, 0.4, 1.0),
        vec3f(1.0, 1.0, 0.2),
    );
    return select(colors[min(index, 3u)], vec3f(0.5), index == shadows.count);
}

fn lamp_count(cluster: u32) -> u32 {
    var count = 0u;
    for (var word = 0u; word < clusters.words; word++) {
        count += countOneBits(cluster_masks[cluster + word]);
    }
    return count;
}

fn value_at(pixel: vec2i) -> vec3f {
    let stored = textureLoad(depth, pixel, 0);
    if stored == 0.0 {
        return vec3f(f32(SHOW == SHADOW || SHOW == DEPTH || SHOW == OCCLUSION));
    }
    let distance = distance_from_depth(stored);
    let facet = facet_at(pixel, stored);
    let surface = unpack_surface(pixel, facet.normal);
    switch SHOW {
        case ALBEDO: { return srgb_from_linear(surface.albedo); }
        case NORMAL: { return pack_normal(surface.normal); }
        case ROUGHNESS: { return vec3f(surface.roughness); }
        case METALNESS: { return vec3f(surface.metalness); }
        case EMISSION: { return surface.emission; }
        case SHADOW: { return vec3f(sun_visibility(facet.position, facet.normal)); }
        case CASCADES: {
            return cascade_color(cascade_at(distance))
                * (0.5 + 0.5 * sun_visibility(facet.position, facet.normal));
        }
        case DEPTH: { return vec3f(distance / show.white_distance); }
        case OCCLUSION: { return vec3f(min(surface.occlusion, openness_at(pixel, distance))); }
        case MOTION: {
            return vec3f(textureLoad(gbuffer_motion, pixel, 0).xy * view.size_px / 32.0, 0.0) + 0.5;
        }
        case LIGHTS: {
            return vec3f(f32(lamp_count(cluster_at(vec2f(pixel) + 0.5, facet.position))) / 32.0);
        }
        case DECAL_BOXES: {
            return srgb_from_linear(surface.albedo) * (0.35 + 0.15 * surface.normal.y);
        }
        default: { return vec3f(0.0); }
    }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if !is_outside(id.xy) {
        textureStore(destination, id.xy, vec4f(saturate(value_at(vec2i(id.xy))), 1.0));
    }
}

@vertex
fn overdraw_vertex(placement: Placement) -> @builtin(position) vec4f {
    return view.clip_from_relative * vec4f(posed_position(placement, view.position), 1.0);
}

@fragment
fn overdraw_fragment() -> @location(0) vec4f {
    return vec4f(1.0 / 8.0, 1.0 / 20.0, 1.0 / 48.0, 0.0);
}

// Four edges along each axis in turn.
@vertex
fn box_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) index: u32,
) -> @builtin(position) vec4f {
    let bits = vec3u(vertex) >> ((vec3u(0u, 1u, 2u) + vertex / 8u) % 3u);
    return clip_from_box(decals[index], vec3f(bits & vec3u(1u)) - 0.5);
}

@fragment
fn box_fragment() -> @location(0) vec4f {
    return vec4f(0.6, 0.5, 0.0, 0.0);
}

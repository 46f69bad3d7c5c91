// Shows one of the frame's intermediate values in place of the picture.
#import common/decal
#import common/depth
#import common/gbuffer
#import common/indirect
#import common/instance
#import common/lamps
#import common/layers_buffer
#import common/shadow
#import common/shadow_atlas
#import common/transparent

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
const LAMP_SHADOW = 14u;
const SKY_SHADOW = 15u;
const BOUNCED = 16u;
const REFLECTED = 17u;
const SHAFTS = 18u;
const LAYERS = 20u;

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

// Each lamp counts by how brightly it would light the point.
fn lamps_seen(facet: Facet, pixel: vec2f) -> f32 {
    let cluster = cluster_at(pixel, facet.position);
    var total = vec2f(1e-20);
    for (var word = 0u; word < clusters.words; word++) {
        for (var mask = cluster_masks[cluster + word]; mask != 0u; mask &= mask - 1u) {
            let lamp = lamps[word * 32u + firstTrailingBit(mask)];
            let arrival = arrival_from(lamp, facet.position);
            let seen = lamp_visibility(lamp, facet.position, facet.normal, noise_at(pixel));
            let facing = saturate(dot(arrival.toward, facet.normal));
            total += vec2f(seen, 1.0) * luminance(arrival.light) * facing;
        }
    }
    return total.x / total.y;
}

fn sky_lights_seen(facet: Facet, pixel: vec2f) -> f32 {
    var total = vec2f(1e-20);
    for (var index = 0u; index < sky.light_count; index++) {
        let light = sky.lights[index];
        let seen = sky_light_visibility(index, facet.position, facet.normal, noise_at(pixel));
        let facing = saturate(dot(light.toward, facet.normal));
        total += vec2f(seen, 1.0) * luminance(light.light) * facing;
    }
    return total.x / total.y;
}

fn value_at(pixel: vec2i) -> vec3f {
    let center = vec2f(pixel) + 0.5;
    if SHOW == SHAFTS {
        return srgb_from_linear(shafts_of_pixel(pixel));
    }
    let stored = textureLoad(depth, pixel, 0);
    if stored == 0.0 {
        let is_visibility = SHOW == SHADOW || SHOW == LAMP_SHADOW || SHOW == SKY_SHADOW;
        return vec3f(f32(is_visibility || SHOW == DEPTH || SHOW == OCCLUSION));
    }
    let distance = distance_from_depth(stored);
    let facet = facet_at(pixel, stored);
    let surface = unpack_surface(pixel, facet.normal);
    let layers = unpack_layers(pixel, surface);
    let response = response_of(surface, layers, toward_camera(facet.position));
    let ambient = ambient_of_pixel(response, pixel, distance, surface.occlusion);
    let sun = sun_visibility(facet.position, facet.normal, noise_at(center));
    switch SHOW {
        case ALBEDO: { return srgb_from_linear(surface.albedo); }
        case NORMAL: { return pack_normal(surface.normal); }
        case ROUGHNESS: { return vec3f(surface.roughness); }
        case METALNESS: { return vec3f(surface.metalness); }
        case EMISSION: { return surface.emission; }
        case SHADOW: { return vec3f(sun); }
        case CASCADES: { return cascade_color(cascade_at(distance)) * (0.5 + 0.5 * sun); }
        case DEPTH: { return vec3f(distance / show.white_distance); }
        case OCCLUSION: { return vec3f(min(surface.occlusion, openness_at(pixel, distance))); }
        case MOTION: {
            return vec3f(textureLoad(gbuffer_motion, pixel, 0).xy * view.size_px / 32.0, 0.0) + 0.5;
        }
        case LIGHTS: {
            return vec3f(f32(lamp_count(cluster_at(center, facet.position))) / 32.0);
        }
        case DECAL_BOXES: {
            return srgb_from_linear(surface.albedo) * (0.35 + 0.15 * surface.normal.y);
        }
        case LAMP_SHADOW: { return vec3f(lamps_seen(facet, center)); }
        case SKY_SHADOW: { return vec3f(sky_lights_seen(facet, center)); }
        case BOUNCED: { return srgb_from_linear(ambient.matte); }
        case REFLECTED: {
            return srgb_from_linear(select(ambient.gloss, ambient.coat, response.coat > 0.0));
        }
        case LAYERS: {
            let others = max(layers.anisotropy, layers.iridescence);
            return vec3f(layers.coat, max(greatest(layers.sheen), layers.translucency), others);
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

// Apart from the rest, which use as many textures as one entry point may.
@compute @workgroup_size(8, 8)
fn transparency(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy) {
        return;
    }
    let is_veiled = AMONG_GLASS && textureLoad(nearest_depth, id.xy, 0) > 0.0;
    let through = select(vec3f(1.0), 1.0 - textureLoad(nearest_opacity, id.xy, 0).rgb, is_veiled);
    textureStore(destination, id.xy, vec4f(saturate(through), 1.0));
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

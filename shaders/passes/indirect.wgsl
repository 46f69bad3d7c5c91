// Gathers the light that reaches each pixel from all around: from the probes, and from the rays
// that it and its neighbours have reflected. The light of the air before it goes along.
#import common/depth
#import common/gbuffer
#import common/layers_buffer
#import common/occlusion
#import common/probes
#import common/shafts
#import common/soft_shadow
#import common/traced_lobe

override REFLECTIONS: bool = false;
override LIGHT_SHAFTS: bool = false;

const TAPS = 12;
// As a share of the picture's height.
const WIDEST_BLUR = 0.02;

var traced: texture_2d<f32>;
var gathered: texture_storage_2d_array<rgba16float, write>;

// A rough lobe is blurred anyway, so neighbours that face the same way can lend it their rays.
fn shared_rays(pixel: vec2i, facet: Facet, normal: vec3f, lobe: TracedLobe) -> vec4f {
    let alpha = lobe.roughness * lobe.roughness;
    let not_a_mirror = smoothstep(0.06, 0.1, lobe.roughness);
    let radius = min(0.5 * alpha, WIDEST_BLUR) * view.size_px.y * not_a_mirror;
    let pixel_metres = 2.0 * extent_at(dot(facet.position, view.forward)).y / view.size_px.y;
    let noise = noise_at(vec2f(pixel.yx));
    var total = textureLoad(traced, pixel, 0);
    var weights = 1.0;
    var direction = around(noise.x);
    for (var tap = 0; tap < TAPS && radius > 0.5; tap++) {
        let reach = 0.7 + radius * (f32(tap) + noise.y) / f32(TAPS);
        let offset = vec2i(round(direction * reach));
        let other = clamp(pixel + offset, vec2i(0), vec2i(view.size_px) - 1);
        let texel = textureLoad(traced, other, 0);
        let position = position_from_depth(other, textureLoad(depth, other, 0));
        let off_plane = dot(position - facet.position, facet.normal) / (pixel_metres * reach);
        let other_normal = textureLoad(gbuffer_normal, other, 0).xyz * 2.0 - 1.0;
        let turn = distance(other_normal, normal) / select(alpha + 0.01, 1.0, lobe.is_coat);
        let weight = exp(-4.0 * off_plane * off_plane - turn * turn) * f32(texel.a >= 0.0);
        total += texel * weight;
        weights += weight;
        direction = next_on_spiral(direction);
    }
    return max(total / weights, vec4f(0.0));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_outside(id.xy) {
        return;
    }
    let stored = textureLoad(depth, pixel, 0);
    if LIGHT_SHAFTS {
        let distance = min(distance_from_depth(stored), SKY_DISTANCE);
        textureStore(gathered, pixel, 3, vec4f(shafts_around(pixel / 2, 2, distance), 0.0));
    }
    if stored == 0.0 {
        return;
    }
    let facet = facet_at(pixel, stored);
    let surface = unpack_surface(pixel, facet.normal);
    let layers = unpack_layers(pixel, surface);
    let response = response_of(surface, layers, toward_camera(facet.position));
    let nearby = openness_at(pixel, distance_from_depth(stored));
    var ambient = ambient_at(response, facet.position, facet.normal, nearby, surface.occlusion);

    let lobe = traced_lobe(response);
    if REFLECTIONS && lobe.share > 0.0 {
        let found = shared_rays(pixel, facet, surface.normal, lobe);
        let direction = select(gloss_direction(response), coat_direction(response), lobe.is_coat);
        let light = found.rgb + found.a * sky_reflection(direction, lobe.roughness);
        ambient.gloss = mix(ambient.gloss, light, select(lobe.share, 0.0, lobe.is_coat));
        ambient.coat = mix(ambient.coat, light, lobe.share);
        ambient.mirrored_sky = mix(ambient.mirrored_sky, found.a, lobe.share);
    }
    textureStore(gathered, pixel, 0, vec4f(storable(ambient.matte), ambient.openness));
    textureStore(gathered, pixel, 1, vec4f(storable(ambient.gloss), ambient.mirrored_sky));
    textureStore(gathered, pixel, 2, vec4f(storable(ambient.coat), 0.0));
}

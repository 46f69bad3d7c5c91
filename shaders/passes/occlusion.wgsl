// Ambient occlusion from depth, at half size.
// After McGuire, Mara and Luebke, "Scalable Ambient Obscurance", 2012.
#import common/depth
#import common/occlusion

const SAMPLES = 10;
const GOLDEN_ANGLE = 2.39996;

struct OcclusionUniform {
    radius: f32,
    strength: f32,
}

var<uniform> occlusion: OcclusionUniform;
var destination: texture_storage_2d<rg32float, write>;

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(destination)) {
        return;
    }
    let pixel = vec2i(id.xy * 2u);
    let stored = textureLoad(depth, pixel, 0);
    let distance = distance_from_depth(stored);
    let facet = facet_at(pixel, stored);
    // Capped, so that a wall at arm's length does not scatter taps over the whole picture.
    let radius_px = min(occlusion.radius / extent_at(distance).y, 0.3) * view.size_px.y / 2.0;
    // Each pixel of a 4 x 4 tile turns the spiral differently, and the blur gathers exactly one
    // tile.
    let noise = bayer(id.xy);

    var blocked = 0.0;
    for (var index = 0; index < SAMPLES && stored > 0.0; index++) {
        let angle = f32(index) * GOLDEN_ANGLE + noise * 2.0 * PI;
        let along = (f32(index) + fract(noise * 5.0)) / f32(SAMPLES);
        let tap = pixel + vec2i(round(vec2f(cos(angle), sin(angle)) * (1.0 + along * radius_px)));
        let inside = clamp(tap, vec2i(0), vec2i(view.size_px) - 1);
        let neighbour = position_from_depth(inside, textureLoad(depth, inside, 0));
        let offset = (neighbour - facet.position) / occlusion.radius;
        // The 0.1 keeps the facets of a curved mesh from shading each other.
        let elevation = dot(normalize_or(offset, vec3f(0.0)), facet.normal) - 0.1;
        blocked += saturate(elevation) * saturate(1.5 - dot(offset, offset));
    }
    let openness = pow(max(1.0 - blocked / f32(SAMPLES), 1e-3), 3.0 * occlusion.strength);
    textureStore(destination, id.xy, vec4f(openness, distance, 0.0, 0.0));
}

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(destination);
    if any(id.xy >= size) {
        return;
    }
    let distance = textureLoad(ambient_occlusion, id.xy, 0).g;
    var total = vec2f(0.0);
    for (var index = 0; index < 16; index++) {
        let tap =
            clamp(vec2i(id.xy) + vec2i(index & 3, index >> 2u) - 2, vec2i(0), vec2i(size) - 1);
        let texel = textureLoad(ambient_occlusion, tap, 0);
        total += vec2f(texel.r, 1.0) * same_surface(distance, texel.g);
    }
    textureStore(destination, id.xy, vec4f(total.x / total.y, distance, 0.0, 0.0));
}

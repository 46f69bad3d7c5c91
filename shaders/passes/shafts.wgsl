// The light of the sun and the lamps that the fog scatters toward the camera, at half size.
#import common/depth
#import common/shadow
#import common/shadow_atlas
#import common/shafts

struct ShaftsUniform {
    strength: f32,
    steps: u32,
}

var<uniform> shafts: ShaftsUniform;
var destination: texture_storage_2d<rgba16float, write>;

// `step` is the length that the point stands for.
fn scattered_at(position: vec3f, pixel: vec2f, step: f32) -> vec3f {
    var light = sky.sun_light
        * air_scattering(position, sky.toward_sun)
        * coarse_sun_visibility(position, sky.toward_sun);
    let cluster = cluster_at(pixel, position);
    for (var word = 0u; word < clusters.words; word++) {
        for (var mask = cluster_masks[cluster + word]; mask != 0u; mask &= mask - 1u) {
            let lamp = lamps[word * 32u + firstTrailingBit(mask)];
            let arrival = arrival_from(lamp, position);
            if greatest(arrival.light) > 0.0 {
                // A step that lands beside a lamp must not stand for more than its length.
                let squared = dot(lamp.position - position, lamp.position - position);
                light += arrival.light
                    * (squared / (squared + step * step / 8.0))
                    * air_scattering(position, arrival.toward)
                    * coarse_lamp_visibility(lamp, position, arrival.toward);
            }
        }
    }
    return light * fog_transmittance(position);
}

@compute @workgroup_size(8, 8)
fn march(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(destination)) {
        return;
    }
    let pixel = vec2f(id.xy * 2u) + 0.5;
    let away = min(distance_from_depth(textureLoad(depth, id.xy * 2u, 0)), SKY_DISTANCE);
    let air = air_before(position_at(pixel, away));
    // Each pixel of a 4 x 4 tile starts elsewhere, and the blur gathers exactly one tile.
    let noise = fract(bayer(id.xy) + view.phase * 0.618034);
    let length = distance(air.start, air.end);
    // Over a long way, steps crowd toward the camera.
    let crowding = smoothstep(20.0, 100.0, length);
    var light = vec3f(0.0);
    for (var index = 0u; index < shafts.steps; index++) {
        let along = (f32(index) + noise) / f32(shafts.steps);
        let step = mix(1.0, 2.0 * along, crowding) * length / f32(shafts.steps);
        let position = mix(air.start, air.end, mix(along, along * along, crowding));
        light += scattered_at(position, pixel, step) * step;
    }
    textureStore(destination, id.xy, vec4f(storable(light * shafts.strength), away));
}

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(destination)) {
        let distance = textureLoad(marched, id.xy, 0).a;
        let light = shafts_around(vec2i(id.xy) - 2, 4, distance);
        textureStore(destination, id.xy, vec4f(light, distance));
    }
}

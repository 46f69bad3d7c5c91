// Bloom as a pyramid, with the dual filter of Bjørge, "Bandwidth-Efficient Rendering", 2015.
#import common/image

struct BloomUniform {
    exposure: f32,
    threshold: f32,
}

var<uniform> bloom: BloomUniform;
// The level that `widen` adds to.
var finer: texture_2d<f32>;

fn diagonal(index: u32) -> vec2f {
    return strip_corner(index) * 2.0 - 1.0;
}

// Keeps what is brighter than the threshold, with a soft knee. Each tap counts for less the
// brighter it is, so that one glinting pixel does not make a whole halo flicker.
@compute @workgroup_size(8, 8)
fn select_bright(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let reach = vec2f(textureDimensions(source)) / vec2f(textureDimensions(destination)) / 2.0;
    var total = vec4f(0.0);
    for (var index = 0u; index < 4u; index++) {
        let light =
            source_near(destination_uv(id.xy), diagonal(index) * reach).rgb * bloom.exposure;
        total += vec4f(light, 1.0) / (4.0 + greatest(light));
    }
    let light = total.rgb / total.a;
    let brightness = max(greatest(light), 1e-4);
    let knee = clamp(brightness - 0.5 * bloom.threshold, 0.0, bloom.threshold);
    let excess = max(knee * knee / (2.0 * bloom.threshold + 1e-4), brightness - bloom.threshold);
    textureStore(destination, id.xy, vec4f(min(light * excess / brightness, vec3f(1000.0)), 0.0));
}

@compute @workgroup_size(8, 8)
fn narrow(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    var total = source_near(destination_uv(id.xy), vec2f(0.0)) * 4.0;
    for (var index = 0u; index < 4u; index++) {
        total += source_near(destination_uv(id.xy), diagonal(index) * 1.25);
    }
    textureStore(destination, id.xy, total / 8.0);
}

@compute @workgroup_size(8, 8)
fn widen(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    var wider = vec4f(0.0);
    for (var index = 0u; index < 4u; index++) {
        wider += source_near(destination_uv(id.xy), diagonal(index) * 0.6) / 4.0;
    }
    // A mix rather than a sum, so the glow's total does not depend on the number of levels.
    textureStore(destination, id.xy, mix(textureLoad(finer, id.xy, 0), wider, 0.7));
}

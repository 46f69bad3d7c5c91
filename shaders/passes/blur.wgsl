// A Gaussian blur: halve the picture until the radius is a few texels, then one pass along each
// axis.
#import common/image

struct BlurUniform {
    axis: vec2f,
    // In texels.
    deviation: f32,
}

var<uniform> blur: BlurUniform;

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    if !is_past_destination(id.xy) {
        textureStore(destination, id.xy, source_near(destination_uv(id.xy), vec2f(0.0)));
    }
}

@compute @workgroup_size(8, 8)
fn along_axis(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let reach = i32(ceil(3.0 * blur.deviation));
    var total = vec4f(0.0);
    var weights = 0.0;
    for (var offset = -reach; offset <= reach; offset++) {
        let weight = exp(-0.5 * f32(offset * offset) / (blur.deviation * blur.deviation));
        total += source_texel(vec2i(id.xy) + vec2i(blur.axis) * offset) * weight;
        weights += weight;
    }
    textureStore(destination, id.xy, total / weights);
}

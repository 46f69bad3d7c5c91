// The mean of frames drawn a little apart, for a picture that is too large to supersample.

struct Parameters {
    // Of this frame in the mean.
    share: f32,
}

var<uniform> parameters: Parameters;
var earlier: texture_2d<f32>;
var mean: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(mean)) {
        let frame = source(ferrite_pixel(id.xy).uv);
        let color = mix(textureLoad(earlier, id.xy, 0), frame, parameters.share);
        textureStore(mean, id.xy, color);
        ferrite_store(id.xy, color);
    }
}

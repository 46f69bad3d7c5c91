// Smooths the path tracer's noise, and only as much as there is: wavelets that stop at edges and
// at differences that noise cannot explain (Schied et al., "Spatiotemporal Variance-Guided
// Filtering", 2017). Albedo is taken out first, so that textures stay sharp.
#import common/image

const LIGHT = 0;
const ALBEDO = 1;
const SHAPE = 2;
// How many deviations apart two pixels may be, and still be mixed.
const TOLERANCE = 1.5;

// The step between taps.
override STRIDE: i32 = 1;
override FILTERED: bool = true;

struct DenoiseUniform {
    samples: f32,
}

var<uniform> denoise: DenoiseUniform;
var means: texture_2d_array<f32>;

// Never near zero, for a highlight on black is no brighter for it.
fn tint_at(pixel: vec2i) -> vec3f {
    return textureLoad(means, pixel, ALBEDO, 0).rgb + 0.1;
}

fn within(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2i(0), vec2i(textureDimensions(means)) - 1);
}

fn deviation_at(pixel: vec2i) -> f32 {
    let mean = min(luminance(textureLoad(means, pixel, LIGHT, 0).rgb), 4.0);
    let variance = max(textureLoad(means, pixel, ALBEDO, 0).a - mean * mean, 0.0);
    // One sample has no spread, and says nothing.
    let unknown = f32(denoise.samples < 2.0);
    return sqrt(variance / denoise.samples + unknown) / luminance(tint_at(pixel));
}

// Light without its albedo, and the deviation of its luminance.
@compute @workgroup_size(8, 8)
fn prepare(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let pixel = vec2i(id.xy);
    var variance = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let deviation = deviation_at(within(pixel + vec2i(tap % 3, tap / 3) - 1));
        variance += deviation * deviation / 9.0;
    }
    let light = textureLoad(means, pixel, LIGHT, 0).rgb / tint_at(pixel);
    textureStore(destination, pixel, vec4f(storable(light), sqrt(variance)));
}

@compute @workgroup_size(8, 8)
fn smooth_once(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let pixel = vec2i(id.xy);
    let center = source_texel(pixel);
    let shape = textureLoad(means, pixel, SHAPE, 0);
    let alpha = textureLoad(means, pixel, LIGHT, 0).a;
    var total = vec4f(0.0);
    var weights = 0.0;
    for (var tap = 0; tap < 25; tap++) {
        let offset = vec2i(tap % 5, tap / 5) - 2;
        let other = within(pixel + offset * STRIDE);
        let texel = source_texel(other);
        let other_shape = textureLoad(means, other, SHAPE, 0);
        let reach = length(vec2f(offset * STRIDE)) + 1.0;
        let noise = TOLERANCE * length(vec2f(center.a, texel.a)) + 1e-5;
        let unlike = length(texel.rgb - center.rgb) / (1.7 * noise)
            + 8.0 * distance(shape.xyz, other_shape.xyz)
            + abs(shape.w - other_shape.w) / (0.02 * reach * shape.w + 1e-9)
            + 16.0 * abs(alpha - textureLoad(means, other, LIGHT, 0).a);
        let weight = exp(-unlike - 0.45 * f32(dot(offset, offset)));
        total += vec4f(texel.rgb * weight, texel.a * texel.a * weight * weight);
        weights += weight;
    }
    textureStore(destination, pixel, vec4f(total.rgb, sqrt(total.a)) / weights);
}

@compute @workgroup_size(8, 8)
fn finish(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let pixel = vec2i(id.xy);
    let mean = textureLoad(means, pixel, LIGHT, 0);
    let light = select(mean.rgb, source_texel(pixel).rgb * tint_at(pixel), FILTERED);
    textureStore(destination, pixel, vec4f(storable(light), mean.a));
}

// Brightens a dark model until it reads against a dark slot. White stays white, and a model that
// is bright enough is left as it is.
#import common/curves

// The mean brightness to reach, in sRGB.
const LEGIBLE = 0.38;
const MOST_GAIN = 48.0;
// Added before the gain, so that even pure black comes up.
const FLOOR = 0.003;
const BINS = 128u;
const SAMPLES_ACROSS = 192u;

var<storage, read_write> found_gain: f32;
var<storage> gain: f32;
// Of the square root of luminance.
var<workgroup> histogram: array<atomic<u32>, BINS>;

fn lifted(color: vec3f, by: f32) -> vec3f {
    let raised = color + FLOOR * (1.0 - 1.0 / by);
    return raised * by / (1.0 + (by - 1.0) * saturate(greatest(raised)));
}

fn mean_brightness(by: f32) -> f32 {
    var sum = 0.0;
    var count = 0.0;
    for (var bin = 0u; bin < BINS; bin++) {
        let samples = f32(atomicLoad(&histogram[bin]));
        let root = (f32(bin) + 0.5) / f32(BINS);
        sum += samples * srgb_from_linear(neutral(lifted(vec3f(root * root), by))).x;
        count += samples;
    }
    return select(1.0, sum / count, count > 0.0);
}

@compute @workgroup_size(64)
fn measure(@builtin(local_invocation_index) thread: u32) {
    for (var index = thread; index < SAMPLES_ACROSS * SAMPLES_ACROSS; index += 64u) {
        let cell = vec2f(vec2u(index % SAMPLES_ACROSS, index / SAMPLES_ACROSS));
        let light = source((cell + 0.5) / f32(SAMPLES_ACROSS));
        if light.a > 0.5 {
            // A deep red or blue reads better than its luminance says.
            let color = saturate(light.rgb / light.a);
            let root = sqrt(max(luminance(color), 0.5 * greatest(color)));
            atomicAdd(&histogram[min(u32(root * f32(BINS)), BINS - 1u)], 1u);
        }
    }
    workgroupBarrier();
    if thread == 0u {
        var low = 1.0;
        var high = MOST_GAIN;
        for (var step = 0; step < 10; step++) {
            let middle = sqrt(low * high);
            let is_too_dark = mean_brightness(middle) < LEGIBLE;
            low = select(low, middle, is_too_dark);
            high = select(middle, high, is_too_dark);
        }
        found_gain = low;
    }
}

fn effect(pixel: Pixel) -> vec4f {
    let light = source(pixel.uv);
    if light.a <= 0.0 || gain == 1.0 {
        return light;
    }
    return vec4f(lifted(light.rgb / light.a, gain), 1.0) * light.a;
}

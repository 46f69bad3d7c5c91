// From light to a picture: exposure, bloom, the tone curve, the grade and the clear colour, in one
// trip to memory.
// The result is sRGB with premultiplied alpha.
#import common/curves
#import common/image

const CLIP = 0u;
const NEUTRAL = 1u;

override CURVE: u32 = NEUTRAL;
override BLOOM: bool = false;
override GRADE: bool = false;
// A blurred source is smaller than the picture, and has to be filtered up.
override BLURRED: bool = false;
override SUPERSAMPLE: u32 = 1u;

struct ToneUniform {
    // Premultiplied.
    clear: vec4f,
    lift: vec3f,
    exposure: f32,
    gain: vec3f,
    bloom_strength: f32,
    contrast: f32,
    saturation: f32,
    vignette: f32,
}

var<uniform> tone: ToneUniform;
var glow: texture_2d<f32>;

fn graded(color: vec3f, uv: vec2f) -> vec3f {
    const MIDDLE_GREY = 0.18;
    let contrasted = MIDDLE_GREY * pow(max(color, vec3f(1e-6)) / MIDDLE_GREY, vec3f(tone.contrast));
    let saturated = saturate(mix(vec3f(luminance(contrasted)), contrasted, tone.saturation));
    let corner = smoothstep(0.2, 1.0, 2.0 * dot(uv - 0.5, uv - 0.5));
    return mix(tone.lift, tone.gain, saturated) * (1.0 - tone.vignette * corner);
}

// Premultiplied and linear, in and out.
fn develop(light: vec4f, uv: vec2f) -> vec4f {
    // Light that only adds, such as a glow, covers nothing; unless it raises alpha, a PNG loses it.
    let alpha = saturate(max(light.a, greatest(light.rgb)));
    // The curve and the grade act on straight colour, so that edges keep their hue.
    var color = max(light.rgb, vec3f(0.0)) / max(alpha, 1e-6);
    if CURVE != CLIP {
        color = select(filmic(color), neutral(color), CURVE == NEUTRAL);
    }
    color = saturate(color);
    if GRADE {
        color = graded(color, uv);
    }
    return vec4f(color, 1.0) * alpha;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let uv = destination_uv(id.xy);
    var added = vec3f(0.0);
    if BLOOM {
        added = textureSampleLevel(glow, linear_sampler, uv, 0.0).rgb * tone.bloom_strength;
    }
    // Each sample is developed before the average, or one bright sample would turn the whole edge
    // pixel white.
    var color = vec4f(0.0);
    for (var index = 0u; index < SUPERSAMPLE * SUPERSAMPLE; index++) {
        var light: vec4f;
        if BLURRED {
            light = source_near(uv, vec2f(0.0));
        } else {
            light = textureLoad(
                source,
                id.xy * SUPERSAMPLE + vec2u(index % SUPERSAMPLE, index / SUPERSAMPLE),
                0,
            );
        }
        color += develop(
            vec4f(light.rgb * tone.exposure + added, light.a),
            uv,
        ) / f32(SUPERSAMPLE * SUPERSAMPLE);
    }
    // Last, so that it comes out exactly as given, and a transparent one leaves no dark fringe.
    color += tone.clear * (1.0 - color.a);
    textureStore(
        destination,
        id.xy,
        vec4f(srgb_from_linear(color.rgb / max(color.a, 1e-6)), 1.0) * color.a,
    );
}

// Shows any intermediate target, or reads one texel of it. An array's layers lie side by side.
#import common/math

const COLOR = 0u;
const ID = 1u;

// Which of the three bindings holds the target.
override KIND: u32 = COLOR;

struct InspectUniform {
    probe_uv: vec2f,
    // What data is multiplied by for display.
    scale: f32,
    // 1 for linear colour, which is shown as sRGB; 0 for anything else, which is shown as it is.
    is_light: u32,
}

var<uniform> inspect: InspectUniform;
var colors: texture_2d_array<f32>;
var ids: texture_2d_array<u32>;
var depths: texture_depth_2d_array;
var destination: texture_storage_2d<rgba16float, write>;
var<storage, read_write> probed: vec4f;

fn texel_at(place: vec2f) -> vec4f {
    let uv = clamp(place, vec2f(0.0), vec2f(0.99999));
    switch KIND {
        case COLOR: {
            return textureLoad(colors, vec2u(uv * vec2f(textureDimensions(colors))), 0, 0);
        }
        case ID: {
            return vec4f(textureLoad(ids, vec2u(uv * vec2f(textureDimensions(ids))), 0, 0));
        }
        default: {
            let across = uv.x * f32(textureNumLayers(depths));
            let pixel = vec2u(vec2f(fract(across), uv.y) * vec2f(textureDimensions(depths)));
            return vec4f(textureLoad(depths, pixel, u32(across), 0), 0.0, 0.0, 1.0);
        }
    }
}

@compute @workgroup_size(8, 8)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(destination);
    if any(id.xy >= size) {
        return;
    }
    let texel = texel_at((vec2f(id.xy) + 0.5) / vec2f(size));
    var color =
        select(abs(texel.rgb) * inspect.scale, srgb_from_linear(texel.rgb), inspect.is_light == 1u);
    if KIND == ID {
        color = fract((texel.x % 32768.0 + 1.0) * vec3f(0.8192, 0.6710, 0.5497));
    } else if KIND != COLOR {
        // Depths span many orders of magnitude, so each doubling gets a band of its own.
        let doublings = log2(max(texel.x, 1e-12));
        color = vec3f(
            f32(texel.x > 0.0)
                * (0.25 + 0.5 * saturate(1.0 + doublings / 16.0) + 0.25 * fract(doublings)),
        );
    }
    textureStore(destination, id.xy, vec4f(saturate(color), 1.0));
}

@compute @workgroup_size(1)
fn probe() {
    probed = texel_at(inspect.probe_uv);
}

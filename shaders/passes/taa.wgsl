// Temporal anti-aliasing: each frame samples a different spot in the pixel, and is blended into the
// frames before, which are fetched from where the surface was.
// The frame may have fewer pixels than the picture, whose detail then builds up over several.
// After Karis, "High-Quality Temporal Supersampling", 2014.
#import common/depth
#import common/gbuffer
#import common/image

struct TemporalUniform {
    // The new frame's share: all of it after a cut, then less and less.
    share: f32,
}

var<uniform> temporal: TemporalUniform;
// From the forward pass.
var unsteady: texture_2d<f32>;
var history: texture_2d<f32>;
var next_history: texture_storage_2d<rgba16float, write>;
// The thin detail lately seen around each pixel, then its last motion in pixels, and its distance.
var envelope: texture_2d<f32>;
var next_envelope: texture_storage_2d<rgba16float, write>;

// The motion and distance of the nearest surface around, so that an edge's blend travels with the
// thing in front.
fn nearest_surface(uv: vec2f) -> vec3f {
    let center = vec2i(uv * view.size_px);
    var nearest = center;
    var nearest_depth = textureLoad(depth, center, 0);
    for (var corner = 0u; corner < 4u; corner++) {
        let tap =
            clamp(center + vec2i(strip_corner(corner)) * 2 - 1, vec2i(0), vec2i(view.size_px) - 1);
        let stored = textureLoad(depth, tap, 0);
        nearest = select(nearest, tap, stored > nearest_depth);
        nearest_depth = max(nearest_depth, stored);
    }
    let pixel = vec2f(center) + 0.5;
    let of_sky = motion_at(
        pixel,
        view.previous_clip_from_relative * vec4f(position_from_depth(center, 0.0), 1.0),
    );
    let motion = select(textureLoad(gbuffer_motion, nearest, 0).xy, of_sky, nearest_depth == 0.0);
    return vec3f(motion, min(distance_from_depth(nearest_depth), BRIGHTEST));
}

// Catmull-Rom in five bilinear taps.
// A plain bilinear fetch would blur a moving picture a little more each frame.
fn sharp_history(uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(history));
    let texel = floor(uv * size - 0.5) + 0.5;
    let t = uv * size - texel;
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let between = 1.0 - before - after;
    let middle = texel + t * (0.5 + t * (2.0 - 1.5 * t)) / between;
    let taps = array(
        vec3f(middle, between.x * between.y),
        vec3f(texel.x - 1.0, middle.y, before.x * between.y),
        vec3f(texel.x + 2.0, middle.y, after.x * between.y),
        vec3f(middle.x, texel.y - 1.0, between.x * before.y),
        vec3f(middle.x, texel.y + 2.0, between.x * after.y),
    );
    var total = vec4f(0.0);
    var weights = 0.0;
    for (var index = 0; index < 5; index++) {
        total +=
            textureSampleLevel(history, linear_sampler, taps[index].xy / size, 0.0) * taps[index].z;
        weights += taps[index].z;
    }
    return total / weights;
}

// How far the middle of three lines stands out from both the others.
// An edge, such as a moving shadow's, scores 0.
fn ridge(lines: vec3f) -> f32 {
    return max(max(lines.y - max(lines.x, lines.z), min(lines.x, lines.z) - lines.y), 0.0);
}

fn nearness(from_center: vec2f) -> f32 {
    return exp(-3.5 * dot(from_center, from_center));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_past_destination(id.xy) {
        return;
    }
    let size = vec2f(textureDimensions(destination));
    let uv = destination_uv(id.xy);
    let source_size = vec2f(textureDimensions(source));
    let enlargement = size / source_size;
    let middle = vec2i(uv * source_size);
    // From this pixel's centre to where the middle texel was sampled, in texels.
    let to_middle =
        vec2f(middle) + 0.5 - (uv + view.jitter_ndc * vec2f(0.5, -0.5)) * source_size;
    var low = vec4f(1.0);
    var high = vec4f(0.0);
    var current = vec4f(0.0);
    var weights = 0.0;
    // The same with a filter as narrow as this pixel, which some frames miss.
    var sharp = vec4f(0.0);
    var sharp_weights = 0.0;
    var rows = vec3f(0.0);
    var columns = vec3f(0.0);
    for (var index = 0; index < 9; index++) {
        let offset = vec2i(index % 3, index / 3) - 1;
        let color = source_texel(middle + offset);
        let from_center = vec2f(offset) + to_middle;
        let weight = nearness(from_center);
        current += color * weight;
        weights += weight;
        let sharp_weight = nearness(from_center * enlargement) + 1e-6 * weight;
        sharp += color * sharp_weight;
        sharp_weights += sharp_weight;
        low = min(low, color);
        high = max(high, color);
        rows += vec3f(vec3i(offset.y) == vec3i(-1, 0, 1)) * luminance(color.rgb) / 3.0;
        columns += vec3f(vec3i(offset.x) == vec3i(-1, 0, 1)) * luminance(color.rgb) / 3.0;
    }

    let surface = nearest_surface(uv);
    let motion_px = surface.xy * size;
    let previous_uv = uv - surface.xy;
    let known = temporal.share < 1.0 && all(previous_uv == saturate(previous_uv));

    // History outside the colours now around the pixel is stale, and is clamped away. But a trace
    // thinner than a pixel is missed by some frames altogether, and clamping then makes it blink.
    // So having lately seen something thin loosens the clamp, unless this is by now another
    // surface, where slack would leave a ghost.
    let reacting = textureSampleLevel(unsteady, linear_sampler, uv, 0.0).x;
    let lately = textureSampleLevel(envelope, linear_sampler, previous_uv, 0.0);
    let same_surface =
        distance(lately.yz, motion_px) < 1.0 && abs(lately.w - surface.z) < 0.05 * surface.z;
    let remembered = select(0.0, 0.9 * lately.x, known && same_surface);
    let thin = max(max(ridge(rows), ridge(columns)), remembered) * f32(reacting < 0.02);
    let kept = clamp(sharp_history(previous_uv), low - 0.5 * remembered, high + 0.5 * remembered);

    let share = select(1.0, max(temporal.share, reacting), known);
    // A sample counts for as much as it lies in this pixel. Where there is little to keep, a
    // blurred frame is better than a blocky one.
    let aim = sharp_weights / weights * enlargement.x * enlargement.y;
    let aimed = mix(kept, sharp / sharp_weights, saturate(share * aim));
    let doubt = saturate(2.0 * share - 0.3);
    let color = saturate(mix(aimed, mix(kept, current / weights, share), doubt));
    textureStore(destination, id.xy, color);
    textureStore(next_history, id.xy, color);
    textureStore(next_envelope, id.xy, vec4f(thin, motion_px, surface.z));
}

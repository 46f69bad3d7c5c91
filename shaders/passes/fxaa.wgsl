// Smooths stair-steps within one frame: find the edge through a pixel, walk to its two ends, and
// blend across it by how near an end is. After Lottes, "FXAA", 2009.
#import common/image

// Alpha counts, so that a black shape on a transparent picture still has edges.
fn brightness(color: vec4f) -> f32 {
    return dot(color, vec4f(0.299, 0.587, 0.114, 0.25));
}

fn brightness_near(pixel: vec2i, x: i32, y: i32) -> f32 {
    return brightness(source_texel(pixel + vec2i(x, y)));
}

// The distance to where the edge ends, and how the brightness there differs from the edge's.
fn edge_end(uv: vec2f, start: vec2f, along: vec2f, level: f32, tolerance: f32) -> vec2f {
    var end = vec2f(0.0);
    for (var index = 0; index < 8 && abs(end.y) < tolerance; index++) {
        let distance = end.x + 1.0 + 0.4 * f32(index);
        end = vec2f(distance, brightness(source_near(uv, start + along * distance)) - level);
    }
    return end;
}

fn smoothed(pixel: vec2i) -> vec4f {
    let color = source_texel(pixel);
    let center = brightness(color);
    let before = vec2f(brightness_near(pixel, -1, 0), brightness_near(pixel, 0, -1));
    let after = vec2f(brightness_near(pixel, 1, 0), brightness_near(pixel, 0, 1));
    let highest = max(max(center, before.x), greatest(vec3f(before.y, after)));
    let range = highest - min(min(center, before.x), least(vec3f(before.y, after)));
    if range < max(0.04, 0.1 * highest) {
        return color;
    }

    let top = vec2f(brightness_near(pixel, -1, -1), brightness_near(pixel, 1, -1));
    let bottom = vec2f(brightness_near(pixel, -1, 1), brightness_near(pixel, 1, 1));
    let bend = 2.0 * abs(before + after - 2.0 * center)
        + abs(top.x + vec2f(top.y, bottom.x) - 2.0 * before.yx)
        + abs(bottom.y + vec2f(bottom.x, top.y) - 2.0 * after.yx);
    let axis = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), bend.y >= bend.x);
    let steps = vec2f(dot(before, axis), dot(after, axis)) - center;
    let forward = abs(steps.y) > abs(steps.x);
    let across = select(-axis, axis, forward);
    let contrast = select(steps.x, steps.y, forward);

    let uv = destination_uv(vec2u(pixel));
    let one = edge_end(uv, across / 2.0, axis.yx, center + contrast / 2.0, abs(contrast) / 4.0);
    let other = edge_end(uv, across / 2.0, -axis.yx, center + contrast / 2.0, abs(contrast) / 4.0);
    let nearer = select(other, one, one.x < other.x);
    let by_length = select(0.0, 0.5 - nearer.x / (one.x + other.x), nearer.y * contrast > 0.0);

    // A lone pixel has no ends to find; it is blended by how much it stands out.
    let mean = dot(2.0 * (before + after) + top + bottom, vec2f(1.0 / 12.0));
    let lone = smoothstep(0.0, 1.0, abs(mean - center) / range);
    return source_near(uv, across * max(by_length, 0.5 * lone * lone));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if !is_past_destination(id.xy) {
        textureStore(destination, id.xy, smoothed(vec2i(id.xy)));
    }
}
